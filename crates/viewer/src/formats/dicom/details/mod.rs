//! What a series says beside its voxels: its window, its frames, its facts and its protocol.

mod display;
pub mod facts;
mod frames;
mod protocol;
mod sources;
mod suv;

pub use display::{edges_of, in_real_values, window_of};
pub use frames::frame_axis;
pub use protocol::protocol;
pub use sources::source_images;
pub use suv::suv_factors;
