//! A scan: its voxels, where they lie, and what they mean. Nothing here knows a file format.

mod ball;
mod bounds;
#[cfg_attr(not(feature = "scans"), expect(dead_code, reason = "only DICOM has codes"))]
mod coding;
mod content;
mod details;
mod error;
mod fact;
mod frame;
mod frame_axis;
mod labels;
mod locking;
pub mod memory;
mod model;
mod pick;
mod probabilities;
mod progress;
#[cfg_attr(not(feature = "scans"), expect(dead_code, reason = "only DICOM has a protocol"))]
mod protocol;
mod regions;
mod regular_grid;
pub mod reorder;
mod store;
mod supply;
#[cfg_attr(not(feature = "scans"), expect(dead_code, reason = "only DICOM gives an SUV"))]
mod suv;
mod timing;
mod tracing;
#[allow(missing_docs, reason = "`Voxel` bounds a public function, but cannot be named outside")]
mod voxels;
mod window;

pub use coding::Coding;
#[cfg(feature = "scans")]
pub use coding::{Code, Concept, ImageLister, SourceImage, SourceImages};
pub use content::{Content, LABEL_SLACK};
pub use details::{Details, Note, NoteKind, SeriesSummary, Summary};
pub use error::{Error, ErrorKind, Fault};
pub use fact::{Fact, Facts};
pub use frame::{Arrangement, Frame};
pub use frame_axis::{FrameAxis, Intent};
pub use labels::{Label, LabelTable, plain_name};
pub use locking::lock;
pub use model::{Acquisition, Adjustments, Make, Recipe, Scan};
pub use pick::{Pick, label_of};
pub use progress::Progress;
pub use protocol::ProtocolReader;
pub use protocol::{FrameProtocol, Protocol, Weighting, shared_facts};
pub use regions::{Region, Regions, gather, sets_of_values};
pub use store::Holding;
pub use supply::{Extent, FrameReader, Supply};
#[cfg(feature = "scans")]
pub use suv::NoSuv;
pub use suv::{SUV, SuvFactors};
pub use timing::{Slices, Timing};
pub use tracing::{MAX_LABEL, Tracing};
pub(crate) use voxels::with_volumes;
pub use voxels::{Interval, Voxel, Voxels, equal_runs, sample};
#[cfg(feature = "scans")]
pub use window::Curve;
pub use window::{Rescale, Window};
