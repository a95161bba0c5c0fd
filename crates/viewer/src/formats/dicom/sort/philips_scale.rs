//! Philips may scale each image of a series to fill its stored range, so that the rescaled values
//! of two frames are not comparable. The signal is the rescaled value over the product of the
//! rescale slope and a private scale slope.

use crate::formats::dicom::describe::{Image, Part};

/// Brings the images of each part of the signal to the scale of the first that was taken.
pub fn bring_to_one_scale(images: &mut [Image]) {
    for part in [Part::Magnitude, Part::Real, Part::Imaginary] {
        let scale_of = |image: &Image| {
            let is_comparable = image.contrast.part == part && image.mapping.unit.is_empty();
            image.mapping.philips_scale.filter(|scale| scale.is_of_signal && is_comparable)
        };
        let time = |image: &Image| image.moment.temporal_position.unwrap_or(0.0);
        let scaled = images.iter().filter(|image| scale_of(image).is_some());
        let first = scaled.min_by(|a, b| time(a).total_cmp(&time(b)).then(a.by_number(b)));
        let Some(wanted) = first.and_then(scale_of) else { continue };
        for image in &mut *images {
            if let Some(own) = scale_of(image) {
                let [new, old] = [wanted, own].map(|scale| scale.slope * scale.rescale.slope);
                image.mapping.multiply(new / old);
                image.mapping.philips_scale = Some(wanted);
            }
        }
    }
}
