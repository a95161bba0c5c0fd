//! A synthetic head in Hounsfield units, as if scanned with contrast in its vessels.

mod anatomy;
mod head;
mod layers;
mod sculpt;

pub(super) use head::acquisition;
pub use head::volume;
pub use layers::{LABEL_NAMES, labels, map};
