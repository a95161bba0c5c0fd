//! GE's `epi_pepolar`, which takes some volumes with their phase encoding reversed. It stores
//! those with their rows reversed too, under the same position and orientation as the others.

use super::encoding::CONVERT;
use crate::formats::dicom::parse::{FrameElements, tags};
use crate::scan::Fault;

pub fn is_reversed(image: &FrameElements) -> Result<bool, Fault> {
    let sequence = image.text(tags::GE_SEQUENCE).to_lowercase();
    if image.maker() != "GE" || !sequence.contains("epi_pepolar") {
        return Ok(false);
    }
    let volume = image.hint(tags::TEMPORAL_POSITION).or_else(|| volume_by_instance(image));
    let is_odd = volume.map(|number| number % 2.0 == 1.0);
    // Its modes are forward, reversed, reversed first, and forward first.
    let is_reversed = match image.hint(tags::GE_POLARITY_MODE) {
        Some(0.0) => Some(false),
        Some(1.0) => Some(true),
        Some(2.0) => is_odd,
        Some(3.0) => is_odd.map(|is_odd| !is_odd),
        _ => None,
    };
    let what = match is_reversed {
        None => "GE's epi_pepolar with no sign of which volumes are mirrored",
        Some(true) if image.text(tags::PHASE_DIRECTION) == "ROW" => {
            "a reversed volume of GE's epi_pepolar with phase along the rows"
        }
        Some(is_reversed) => return Ok(is_reversed),
    };
    Err(Fault::unsupported(what, CONVERT))
}

/// From 1. Images are numbered on from one volume to the next.
pub fn volume_by_instance(image: &FrameElements) -> Option<f64> {
    let slices = image.file.short(tags::GE_SLICES).filter(|&slices| slices > 0)?;
    Some((image.hint(tags::INSTANCE_NUMBER)? / f64::from(slices)).ceil())
}
