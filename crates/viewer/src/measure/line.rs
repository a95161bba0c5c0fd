//! An image's values between its voxels, along straight lines in the world.

use hw5_grids::{Sampling, sample_line};

use super::source::Source;
use crate::scan::{Error, Voxels, with_volumes};
use crate::space::{Affine, Place, Vec3};

pub struct LineReader<'a> {
    source: &'a Source,
    voxels: &'a Voxels,
    to_index: Affine,
}

impl<'a> LineReader<'a> {
    /// A sheared scan is read from its file's own voxels, so that they are mixed only once.
    pub fn new(source: &'a Source) -> Self {
        let to_grid = source.affine.inverse();
        let (voxels, to_index) = match source.scan.to_acquired() {
            Some(to_acquired) => (source.frame.acquired(), to_grid.then(&to_acquired)),
            None => (source.frame.voxels(), to_grid),
        };
        Self { source, voxels, to_index }
    }

    /// Fills `out` with the trilinear real values at `start`, `start + step` and so on, hidden ones
    /// too. They are NaN outside the image.
    pub fn read(&self, start: Vec3, step: Vec3, out: &mut [f64]) {
        let (rescale, padding) = (self.source.scan.rescale(), self.source.scan.details().padding);
        let sampling = Sampling::TRILINEAR.skipping(padding.low..=padding.high);
        let (start, step) = (self.to_index.apply(start).0, self.to_index.apply_to_step(step).0);
        with_volumes!(self.voxels, |volumes| sample_line(&volumes[0], start, step, sampling, out));
        out.iter_mut().for_each(|value| *value = rescale.apply(*value));
    }
}

/// The distance from a line's start, and the value there, four times in each voxel. What is hidden is NaN.
pub fn profile(source: &Source, [from, to]: [Place; 2]) -> Result<Vec<[f64; 2]>, Error> {
    const MOST_STEPS: f64 = 4000.0;
    source.scan.check_is_grey()?;
    let length = (to.0 - from.0).length();
    let steps = (4.0 * length / source.scan.grid().finest()).ceil().clamp(1.0, MOST_STEPS);
    let mut values = vec![0.0; steps as usize + 1];
    LineReader::new(source).read(from.0, (to.0 - from.0) * (1.0 / steps), &mut values);
    let point = |(step, value): (u32, f64)| {
        [length * f64::from(step) / steps, if source.hides(value) { f64::NAN } else { value }]
    };
    Ok((0..).zip(values).map(point).collect())
}
