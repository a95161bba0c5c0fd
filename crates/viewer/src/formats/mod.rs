//! Files. Each reader gives raw voxels and their geometry, and [`load`] makes a scan of those.

pub mod board;
mod body;
mod csv;
#[cfg(feature = "scans")]
mod dicom;
#[cfg(feature = "scans")]
mod gzip;
pub mod label_files;
mod load;
mod meta_image;
mod mgh;
mod nifti;
mod nrrd;
pub mod paths;
pub mod phantom;
mod request;
mod sample;
mod scratch;
mod signatures;
mod spelled;
mod stream;
pub mod text;
mod text_header;

#[cfg(feature = "scans")]
pub use dicom::is_decoding;
pub use load::{companions, is_dicom_file, list_series, load};
pub use request::LoadOptions;
pub use scratch::scratch_file;
