//! Tilted, sheared and unevenly spaced stacks, interpolated onto a regular grid.
//!
//! The grid keeps the plane and the pixel size of the slices, so the view that the scan was taken
//! in stays sharp. Each new row is then a weighted sum of a few shifted old rows.

use common::Volume;
use common::internal::for_each_in_parallel;
use itertools::Itertools;

use super::geometry::{Geometry, Vec3};
use super::voxels::{Voxel, check_size, range, zeroed};

/// A grid that is more times the scan's size than this comes from a wrong position.
const MAX_GROWTH: f64 = 32.0;

/// The new frames, and their steps.
pub fn resample<T: Voxel>(
    frames: Vec<Volume<T>>,
    geometry: &Geometry,
) -> Result<(Vec<Volume<T>>, [Vec3; 3]), String> {
    let plan = Plan::new(frames[0].shape(), geometry)?;
    check_size(plan.shape, frames.len())?;
    let background = Some(range(&frames).0).filter(|least| least.is_finite()).unwrap_or(0.0);
    let frames = frames.into_iter().map(|frame| plan.apply(&frame, background)).try_collect()?;
    Ok((frames, plan.steps))
}

struct Plan {
    shape: [usize; 3],
    steps: [Vec3; 3],
    /// Where each old slice's first voxel is, in new voxels.
    places: Vec<[f64; 3]>,
    /// How many columns each old row lies to the right of the one above it.
    skew: f64,
}

impl Plan {
    fn new([cols, rows, slices]: [usize; 3], geometry: &Geometry) -> Result<Self, String> {
        let ([across, down, through], basis) = (geometry.steps, geometry.basis());
        let heights = geometry.origins.iter().map(|origin| origin.dot(basis[2])).collect_vec();
        let gaps = heights
            .iter()
            .tuple_windows()
            .map(|(a, b)| b - a)
            .sorted_by(f64::total_cmp)
            .collect_vec();
        // The finest gap, unless that is a rare one, and stretched to end on the last slice.
        let gap = gaps.first().map_or(through.dot(basis[2]), |finest| {
            let (wanted, span) = (finest.max(gaps[gaps.len() / 2] / 2.0), heights[slices - 1]);
            span / (span / wanted).round()
        });
        let spacing = [across.length(), down.dot(basis[1]), gap];
        let skew = down.dot(basis[0]) / spacing[0];

        let in_voxels =
            |origin: &Vec3| [0, 1, 2].map(|axis| origin.dot(basis[axis]) / spacing[axis]);
        let mut places = geometry.origins.iter().map(in_voxels).collect_vec();
        let drift = skew * (rows - 1) as f64;
        let reach =
            [(drift.min(0.0), drift.max(0.0) + cols as f64), (0.0, rows as f64), (0.0, 1.0)];
        let shape = [0, 1, 2].map(|axis| {
            let (low, high) =
                places.iter().map(|place| place[axis]).minmax().into_option().unwrap_or_default();
            let first = (low + reach[axis].0).round();
            places.iter_mut().for_each(|place| place[axis] -= first);
            (high + reach[axis].1).round() - first
        });
        let growth = shape.iter().product::<f64>() / (cols * rows * slices) as f64;
        if !(0.0..=MAX_GROWTH).contains(&growth) {
            return Err(
                "is damaged: its slices' positions are too far apart to be one volume".into()
            );
        }
        let steps = [0, 1, 2].map(|axis| basis[axis] * spacing[axis]);
        Ok(Self { shape: shape.map(|side| side as usize), steps, places, skew })
    }

    fn apply<T: Voxel>(&self, old: &Volume<T>, background: f64) -> Result<Volume<T>, String> {
        let [cols, rows, _] = self.shape;
        let mut new = zeroed(self.shape)?;
        let steps = 8 * new.len();
        let slices = new.as_mut_slice().chunks_mut(cols * rows).enumerate();
        for_each_in_parallel(slices, steps, |(slice, voxels)| {
            let old_slices = neighbours(self.old_slice_at(slice as f64)).collect_vec();
            let mut sums = vec![0.0; cols];
            for (row, line) in voxels.chunks_mut(cols).enumerate() {
                sums.fill(0.0);
                for &(old_slice, weight) in &old_slices {
                    self.add_slice(&mut sums, row, old, old_slice as usize, weight, background);
                }
                line.iter_mut()
                    .zip(&sums)
                    .for_each(|(voxel, sum)| *voxel = T::nearest(background + sum));
            }
        });
        Ok(new)
    }

    /// Adds one old slice's share of a new `row`. The sums are of differences from the background,
    /// which fills in for what is missing.
    fn add_slice<T: Voxel>(
        &self,
        sums: &mut [f64],
        row: usize,
        old: &Volume<T>,
        slice: usize,
        slice_weight: f64,
        background: f64,
    ) {
        let Some(&[left, top, _]) = self.places.get(slice) else { return };
        let rows = 0..old.shape()[1] as isize;
        for (old_row, row_weight) in
            neighbours(row as f64 - top).filter(|(row, _)| rows.contains(row))
        {
            let source = old.row(old_row as usize, slice);
            for (shift, weight) in neighbours(left + self.skew * old_row as f64) {
                let weight = weight * row_weight * slice_weight;
                let sums = sums.iter_mut().skip(shift.max(0) as usize);
                for (sum, &voxel) in sums.zip(source.iter().skip((-shift).max(0) as usize)) {
                    *sum += weight * (voxel.into() - background);
                }
            }
        }
    }

    /// The old slices' index, with a fraction, at the height of a new slice.
    fn old_slice_at(&self, height: f64) -> f64 {
        let above = self.places.partition_point(|place| place[2] <= height).max(1);
        let low = self.places[above - 1][2];
        (above - 1) as f64
            + self.places.get(above).map_or(0.0, |high| (height - low) / (high[2] - low))
    }
}

/// The whole numbers on either side of `place` and their weights, or just one that it all but hits.
fn neighbours(place: f64) -> impl Iterator<Item = (isize, f64)> {
    let place = if (place - place.round()).abs() < 1e-3 { place.round() } else { place };
    let (below, share) = (place.floor() as isize, place - place.floor());
    [(below, 1.0 - share), (below + 1, share)].into_iter().filter(|(_, weight)| *weight > 0.0)
}
