//! SUV's peak: the highest mean of a ball of 1 ml, over the balls that are centred on a region's voxels.
//!
//! A ball has the voxels whose centres are in it, as `--sphere` does. It may reach out of the region.

use std::f64::consts::PI;
use std::ops::RangeInclusive;

use common::Volume;
use common::internal::for_each_in_parallel;
use hw5_grids::{Run, VoxelSet};
use itertools::Itertools;

use crate::measure::Source;
use crate::scan::{Voxel, with_volumes};
use crate::space::{Affine, Stack, Vec3};

const CUBIC_MILLIMETRES: f64 = 1000.0;

/// One row of a ball. Its row and its columns count from the centre's.
struct Chord {
    slice: usize,
    row: isize,
    cols: RangeInclusive<isize>,
}

/// No ball is centred on what the image hides, but that counts in the others. With no ball it is NaN.
pub fn peak_in(set: &VoxelSet, image: &Source) -> f64 {
    let (voxels, stack) = (image.frame.acquired(), image.scan.acquired_stack());
    let mut peaks = set.slices().map(|slice| (slice, f64::NAN)).collect_vec();
    for_each_in_parallel(peaks.iter_mut(), 64 * set.len(), |(slice, peak)| {
        let ball = ball_on(*slice, &stack, set.shape());
        let along =
            |run: Run| with_volumes!(voxels, |volumes| peak_along(run, &ball, &volumes[0], image));
        *peak = set.runs_in_slice(*slice).map(along).fold(f64::NAN, f64::max);
    });
    peaks.into_iter().map(|(_, peak)| peak).fold(f64::NAN, f64::max)
}

/// Slices may be tilted or uneven, so each has a ball of its own.
fn ball_on(own: usize, stack: &Stack, [cols, rows, _]: [usize; 3]) -> Vec<Chord> {
    let radius = (CUBIC_MILLIMETRES * 3.0 / (4.0 * PI)).cbrt();
    let ([across, down, _], normal) = (stack.affine.steps, stack.basis()[2]);
    let mut ball = Vec::new();
    for (slice, &origin) in stack.origins.iter().enumerate() {
        let plane = Affine { steps: [across, down, normal], origin: origin - stack.origins[own] };
        let centre = plane.inverse().apply(Vec3::default());
        if centre[2].abs() > radius {
            continue;
        }
        let near = |axis: usize, side: usize| {
            let reach = (radius / plane.steps[axis].length()).min(side as f64) as isize + 2;
            centre[axis] as isize - reach..=centre[axis] as isize + reach
        };
        for row in near(1, rows) {
            let is_inside =
                |&col: &isize| plane.apply(Vec3([col as f64, row as f64, 0.0])).length() <= radius;
            if let Some((first, last)) = near(0, cols).filter(is_inside).minmax().into_option() {
                ball.push(Chord { slice, row, cols: first..=last });
            }
        }
    }
    ball
}

/// Each chord slides along its row, taking in one voxel and letting one go.
fn peak_along<T: Voxel>(run: Run, ball: &[Chord], volume: &Volume<T>, image: &Source) -> f64 {
    let rows = image.scan.acquired_shape()[1];
    let mut totals = vec![(0.0, 0.0); run.cols.len()];
    for Chord { slice, row, cols } in ball {
        let Some(row) = run.row.checked_add_signed(*row).filter(|&row| row < rows) else {
            continue;
        };
        let voxels = volume.row(row, *slice);
        let value_and_count = |centre: usize, offset: isize| {
            let voxel = centre.checked_add_signed(offset).and_then(|col| voxels.get(col));
            let value = voxel.map(|&voxel| image.scan.real(voxel.into()));
            value.filter(|value| value.is_finite()).map_or((0.0, 0.0), |value| (value, 1.0))
        };
        let (mut sum, mut count) = (0.0, 0.0);
        for offset in *cols.start()..*cols.end() {
            let (value, one) = value_and_count(run.cols.start, offset);
            (sum, count) = (sum + value, count + one);
        }
        for (centre, total) in run.cols.clone().zip(&mut totals) {
            let (new, old) =
                (value_and_count(centre, *cols.end()), value_and_count(centre, *cols.start()));
            *total = (total.0 + sum + new.0, total.1 + count + new.1);
            (sum, count) = (sum + new.0 - old.0, count + new.1 - old.1);
        }
    }
    let centres = &volume.row(run.row, run.slice)[run.cols];
    let shown =
        totals.into_iter().zip(centres).filter(|&(_, &voxel)| !image.value(voxel.into()).is_nan());
    shown.map(|((sum, count), _)| sum / count).fold(f64::NAN, f64::max)
}
