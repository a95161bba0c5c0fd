//! From a PET series' values to body-weight SUV: activity times weight, over what is left of the dose.
//!
//! A wrong SUV is worse than none, so a fact that is missing or absurd is refused. A refusal names
//! the fact, and never its value.

mod body;
mod decay;

use itertools::Itertools;

use crate::formats::dicom::describe::{Exam, Image, Pet, units};
use crate::scan::{NoSuv, SUV, SuvFactors};
use decay::Decay;

/// `frames` has the slices of each frame. It is `None` for what is not PET.
pub fn suv_factors(frames: &[Vec<Image>]) -> Option<Result<SuvFactors, NoSuv>> {
    let images = frames.iter().flatten().map(|image| Some((image, image.pet.as_deref()?)));
    let images: Vec<_> = images.collect::<Option<_>>()?;
    Some(factors(&images).map(|all| match all.iter().all_equal_value() {
        Ok(&factor) => SuvFactors::One(factor),
        Err(_) => SuvFactors::BySlice(all.chunks(frames[0].len()).map(Vec::from).collect()),
    }))
}

fn factors(images: &[(&Image, &Pet)]) -> Result<Vec<f64>, NoSuv> {
    let exam = images.iter().map(|(_, pet)| &pet.exam).all_equal_value();
    let exam =
        exam.or(Err("its files differ in the patient's size, the injection or the corrections"))?;
    if !images.iter().map(|(image, _)| &image.mapping.unit).all_equal() {
        return Err("its images differ in their unit");
    }
    if exam.is_corrected("ATTN") == Some(false) {
        return Err("it is not corrected for attenuation");
    }
    // Only activity needs this, so its refusal waits until then.
    let decay = Decay::of(exam, images);
    let factor = |&(image, pet): &(&Image, &Pet)| {
        if image.mapping.rescale.intercept != 0.0 && !image.file.is_enhanced {
            return Err("its Rescale Intercept is not 0, as a PET's must be");
        }
        let of_activity = || Ok(grams_a_becquerel(exam, image)? / decay?.share_left(image, pet)?);
        let is_by_weight = matches!(exam.suv_type.as_str(), "" | "BW");
        let suv_scale = pet.suv_scale.filter(|&scale| scale > 0.0 && is_by_weight);
        match (image.mapping.unit.as_str(), suv_scale) {
            (SUV, _) => Ok(1.0),
            (units::ACTIVITY, _) => of_activity(),
            (units::COUNTS, Some(scale)) => Ok(scale),
            (units::COUNTS | units::COUNT_RATE, _) => {
                Ok(activity_of_a_count(image, pet)? * of_activity()?)
            }
            (unit, _) => body::weight_over_norm(unit, exam),
        }
    };
    images.iter().map(factor).collect()
}

/// The weight over the injected dose.
fn grams_a_becquerel(exam: &Exam, image: &Image) -> Result<f64, NoSuv> {
    let kilograms = body::kilograms(exam)?;
    if exam.tracers > 1 {
        return Err("it lists more than one injection");
    }
    // Classic files should have Bq and enhanced ones MBq, but writers mix them up. No dose could be both.
    let megabecquerels = match exam.dose.ok_or("it has no Radionuclide Total Dose")? {
        dose @ 0.1..1e4 if dose < 0.5 * kilograms && !image.file.is_enhanced => {
            return Err("its Radionuclide Total Dose is not in Bq, and could be in MBq or in mCi");
        }
        dose @ 0.1..1e4 => dose,
        dose @ 1e5..1e10 => dose / 1e6,
        _ => return Err("its Radionuclide Total Dose is absurd, both in Bq and in MBq"),
    };
    // A mouse gets far more for its weight than a person does.
    if !(0.02 * kilograms..=50.0 * kilograms.max(2.0)).contains(&megabecquerels) {
        return Err("its Radionuclide Total Dose is absurd for its Patient's Weight");
    }
    Ok(1e3 * kilograms / (1e6 * megabecquerels))
}

/// The Bq/ml that one count, or one count a second, stands for.
fn activity_of_a_count(image: &Image, pet: &Pet) -> Result<f64, NoSuv> {
    let is_rate = image.mapping.unit == units::COUNT_RATE;
    if !is_rate && pet.activity_scale.or(pet.suv_scale).is_some() {
        let scale = pet.activity_scale.filter(|&scale| scale > 0.0);
        return scale.ok_or("it is in counts, and Philips's scale factors give no body-weight SUV");
    }
    let is_corrected = |term| pet.exam.is_corrected(term) == Some(true);
    // Writers that have no calibration put 1 there.
    let stated = pet.dose_calibration.filter(|&factor| factor > 0.0 && factor != 1.0);
    let calibration = if is_corrected("DCAL") { Some(1.0) } else { stated };
    let calibration =
        calibration.ok_or("it is in counts, with no scale factor or Dose Calibration Factor")?;
    if !["ATTN", "SCAT", "NORM", "DTIM"].into_iter().all(is_corrected) {
        return Err(
            "its counts are not corrected for all of attenuation, scatter, detectors and dead time",
        );
    }
    let seconds = if is_rate { 1.0 } else { decay::duration(image)? };
    let ([across, down], thickness) =
        image.spacing.zip(image.thickness).ok_or("it is in counts, and its voxels have no size")?;
    Ok(calibration / seconds / (across * down * thickness.abs() / 1e3))
}
