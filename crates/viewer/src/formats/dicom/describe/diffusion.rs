//! An image's b-value and its direction in the world, from the standard tags or its maker's own.
//!
//! A wrong direction is worse than none, so one is given only where its convention is known.

use std::collections::HashMap;

use itertools::Itertools;

use super::contrast::GREATEST_REFERENCE;
use super::header::is_enhanced;
use super::images::Pose;
use crate::formats::dicom::parse::{FrameElements, csa, tags};
use crate::scan::Weighting;
use crate::space::Vec3;

pub fn weighting(image: &FrameElements, pose: Option<Pose>) -> Weighting {
    let directionality = image.text(tags::DIRECTIONALITY);
    let is_among = |kinds| image.with(tags::IMAGE_TYPE).has_term(tags::IMAGE_TYPE, kinds);
    if is_among(&["ADC", "EADC", "FA", "COLFA", "TENSOR"]) {
        return Weighting::Derived;
    }
    let is_trace = is_among(&["TRACEW"]) || directionality == "ISOTROPIC";
    // Toshiba's references, and some of Canon's, have no b-value at all.
    let is_unweighted = directionality == "NONE"
        || (matches!(image.maker(), "Canon" | "Toshiba")
            && !is_trace
            && image.gradient().is_none());
    let Some(b_value) = b_value(image).or(is_unweighted.then_some(0.0)) else {
        return if is_trace { Weighting::Derived } else { Weighting::Unknown(None, "") };
    };
    // Where Canon's references have no direction, dcm2niix and its own page differ on the others' axes.
    if image.maker() == "Canon"
        && !is_enhanced(image.file)
        && !is_trace
        && image.gradient().is_none()
    {
        let why =
            "Canon's classic files are known only where each has the standard tag of direction";
        return Weighting::Unknown(Some(b_value), why);
    }
    let is_reference = b_value <= GREATEST_REFERENCE;
    match direction(image, pose) {
        _ if b_value == 0.0 => Weighting::Directed(0.0, Vec3::default()),
        _ if is_trace && b_value >= 1.0 => Weighting::Trace(b_value),
        // GE gives the greatest b-value to every shell, and shortens the directions of the others.
        Ok(way) if image.maker() == "GE" && (0.01..0.97).contains(&way.length()) => {
            Weighting::Directed((b_value * way.dot(way)).round(), way.unit())
        }
        Ok(way) if way.length() > 0.01 => Weighting::Directed(b_value, way.unit()),
        _ if is_reference => Weighting::Directed(b_value, Vec3::default()),
        // GE's extra references have the series' b-value, with no direction.
        Ok(_) if image.maker() == "GE" => {
            Weighting::Unknown(None, "a weighted frame has no direction")
        }
        Ok(_) => Weighting::Trace(b_value),
        Err(why) => Weighting::Unknown(Some(b_value), why),
    }
}

/// Philips follows the directions of a shell with their trace. Where the shell is as low as a
/// reference, only they show that it is none.
pub fn find_low_traces(weightings: &mut [Weighting]) {
    let mut directions = HashMap::<u64, usize>::new();
    for weighting in weightings {
        let Weighting::Directed(b_value, _) = *weighting else { continue };
        let in_shell = directions.entry(b_value.round() as u64).or_default();
        if weighting.is_along_one_direction() {
            *in_shell += 1;
        } else if b_value >= 1.0 && *in_shell >= 3 {
            *weighting = Weighting::Trace(b_value);
        }
    }
}

fn b_value(image: &FrameElements) -> Option<f64> {
    let own = || match image.maker() {
        "Siemens" => image
            .hint(tags::SIEMENS_B_VALUE)
            .or_else(|| Some(csa::numbers(image.file, "B_value")?[0])),
        // Some of its software adds a thousand million.
        "GE" => image.hint(tags::GE_B_VALUE).map(|value| value % 1e5),
        "Philips" => image.file.float(tags::PHILIPS_B_VALUE),
        "UIH" => image.file.double(tags::UIH_B_VALUE),
        _ => None,
    };
    image.double(tags::B_VALUE).or_else(own).filter(|&value| value >= 0.0)
}

fn direction(image: &FrameElements, pose: Option<Pose>) -> Result<Vec3, &'static str> {
    let (file, pose) = (image.file, pose.ok_or("the images have no place in the patient")?);
    let three = |parts: [Option<f64>; 3]| parts.into_iter().flatten().collect_array::<3>();
    let own = match image.maker() {
        "GE" if !is_enhanced(file) => {
            let parts = three(
                [tags::GE_GRADIENT_X, tags::GE_GRADIENT_Y, tags::GE_GRADIENT_Z]
                    .map(|tag| file.hint(tag)),
            );
            return along_ge_axes(parts.ok_or("the files give no direction")?, image, pose);
        }
        "UIH" if !is_enhanced(file) => {
            let parts = file.vector(tags::UIH_GRADIENT).ok_or("the files give no direction")?;
            return Ok(along_image_axes(parts, pose));
        }
        "Siemens" => file
            .vector(tags::SIEMENS_GRADIENT)
            .or_else(|| csa::numbers(file, "DiffusionGradientDirection")?.try_into().ok()),

        "Philips" => image.philips_gradient(),
        _ => None,
    };
    image.gradient().or(own).map(Vec3::from_lps).ok_or("the files give no direction")
}

/// GE's are along the axes of frequency, phase and slice, whose signs depend on the plane. The signs
/// are dcm2niix's, for the positions in which they have been checked on a scanner.
fn along_ge_axes(parts: [f64; 3], image: &FrameElements, pose: Pose) -> Result<Vec3, &'static str> {
    if !matches!(image.text(tags::PATIENT_POSITION).as_str(), "HFS" | "FFS") {
        return Err("GE's are known only for a patient who is supine");
    }
    let signs = match pose.plane() {
        0 => [1.0, 1.0, -1.0],
        1 => [-1.0, 1.0, 1.0],
        _ => [-1.0, -1.0, 1.0],
    };
    let [frequency, phase, slice] = [0, 1, 2].map(|axis| signs[axis] * parts[axis]);
    match image.text(tags::PHASE_DIRECTION).as_str() {
        "COL" => Ok(along_image_axes([frequency, phase, slice], pose)),
        "ROW" => Ok(along_image_axes([phase, -frequency, slice], pose)),
        _ => Err("the files do not say along which axis phase is encoded"),
    }
}

fn along_image_axes([across, down, through]: [f64; 3], pose: Pose) -> Vec3 {
    pose.across * across + pose.down * down + pose.normal() * through
}
