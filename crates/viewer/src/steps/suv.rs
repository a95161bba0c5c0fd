//! `--suv`: PET as body-weight SUV.

use std::sync::Arc;

use super::reals::Reals;
use super::step::{Input, Made, Operation, StepRow, Work};
use crate::scan::{Error, ErrorKind, Recipe, SUV, SuvFactors, Voxels};

pub static TO_SUV: StepRow = StepRow {
    flag: "--suv",
    value: "",
    help: "PET as body-weight SUV, from the weight, the dose and the times in its DICOM files",
    work: Work::Unit,
    repeats: false,
    parse: |_| Some((String::new(), Arc::new(ToSuv))),
};

struct ToSuv;

impl Operation for ToSuv {
    fn apply(&self, input: &Input) -> Result<Made, Error> {
        let (scan, factors) = (Arc::clone(input.scan()), factors_of(input)?);
        let mut recipe = Recipe::like(&scan).of_real_values(size_of::<f32>());
        let details = &mut recipe.details;
        (details.unit, details.suv) = (SUV.into(), Some(Ok(SuvFactors::One(1.0))));
        details.window = details.window.and_then(|window| window.times(factors.typical()));
        let make = move |frame: usize| {
            let stored = scan.stored_frame(frame)?;
            let reals = Reals::stored(&stored, &scan).to_volume();
            let mut volume = reals.map_err(|fault| fault.in_file(scan.path()))?;
            let [cols, rows, _] = scan.shape();
            for (slice, values) in volume.as_mut_slice().chunks_mut(cols * rows).enumerate() {
                let factor = factors.of(frame, slice);
                values.iter_mut().for_each(|value| *value = (f64::from(*value) * factor) as f32);
            }
            Ok(Voxels::F32(vec![volume]))
        };
        recipe.scan(Box::new(make), input.progress).map(Made::new)
    }
}

/// One factor for every voxel is still true after a step that keeps the unit. Those of slices are not.
fn factors_of(input: &Input) -> Result<SuvFactors, Error> {
    let (scan, details) = (input.scan(), input.scan().details());
    let cause = match &details.suv {
        Some(Err(why)) => format!("gives no SUV, as {why}"),
        Some(Ok(SuvFactors::BySlice(_))) if input.follows_a_step => {
            "has a factor to SUV for each slice or frame; put --suv before the other steps".into()
        }
        Some(Ok(factors)) if !details.unit.is_empty() => return Ok(factors.clone()),
        _ if input.follows_a_step || details.format.is_none() => {
            "does not have a PET's own values here; put --suv straight after a DICOM PET".into()
        }
        _ => "is not a DICOM PET, so it has no weight and no dose for --suv".into(),
    };
    Err(scan.error(ErrorKind::Unsupported, cause))
}
