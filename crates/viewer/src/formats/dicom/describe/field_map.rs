//! Maps of the field in hertz, which GE and Philips store in one series with a magnitude.

use crate::formats::dicom::parse::{FrameElements, tags};

pub fn is_field_map(image: &FrameElements) -> bool {
    match image.maker() {
        // The map is the first of two volumes, and nothing else tells them apart.
        "GE" => {
            let is_mapping = image.text(tags::GE_SEQUENCE).contains("b0map")
                || image.text(tags::GE_INNER_SEQUENCE) == "B0map";
            is_mapping && super::polarity::volume_by_instance(image) == Some(1.0)
        }
        "Philips" => image.file.has_term(tags::IMAGE_TYPE, &["B0"]),
        _ => false,
    }
}
