//! From the elements of one file to its 2D images: where, when and how each was taken.

mod contrast;
mod diffusion;
mod encoding;
mod field_map;
mod header;
mod images;
mod mapping;
mod moment;
mod mosaic;
mod pet;
mod polarity;
mod real_world;
mod region_file;
pub mod units;

pub use contrast::{Contrast, Part};
pub use diffusion::{find_low_traces, weighting};
pub use encoding::{Bits, Compression, Encoding, Photometric};
pub use header::{Filing, Header, class_of};
pub use images::{Image, Pose, images_of};
pub use pet::{DecayCorrection, Exam, Pet};
pub use region_file::RegionFile;
