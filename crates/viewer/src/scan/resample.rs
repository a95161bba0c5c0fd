//! Tilted, sheared and unevenly spaced stacks, interpolated onto a regular grid.
//!
//! The grid keeps the plane and the pixel size of the slices, so the view that the scan was taken
//! in stays sharp. Each new row is then a weighted mean of a few shifted old rows.

use common::Volume;
use common::internal::for_each_in_parallel;
use itertools::{Itertools, izip};

use super::error::{ErrorKind, Fault};
use super::memory::{check_size, zeroed};
use super::reorder::FileRows;
use super::voxels::{Interval, Voxel};
use crate::space::{Affine, Reordering, Stack, Vec3};

/// A grid that is more times the scan's size than this comes from a wrong position.
const MAX_GROWTH: f64 = 32.0;
/// The most new slices for each old one that are spent on reaching a few thin gaps.
const MAX_REFINEMENT: f64 = 6.0;
/// Every old voxel has at least this weight in some new one, so none is lost among missing ones.
const LEAST_WEIGHT: f64 = 0.124;
/// Larger values are sentinels for "no data", such as the least `f32`.
const LARGEST_MEASUREMENT: f64 = 1e30;

/// The new grid, in the file's order, and where the old slices lie in it.
pub struct Plan {
    pub shape: [usize; 3],
    pub affine: Affine,
    /// Where each old slice's first voxel is, in new voxels.
    places: Vec<Vec3>,
    /// How many columns each old row lies to the right of the one above it.
    skew: f64,
}

/// How old voxels are combined.
#[derive(Clone, Copy)]
pub struct Blend {
    /// Labels are copied from the nearest voxel, as a mean of two would be a third.
    pub is_nearest: bool,
    pub padding: Interval,
}

impl Blend {
    fn accepts(self, value: f64) -> bool {
        value.abs() < LARGEST_MEASUREMENT && !self.padding.contains(value)
    }

    /// The whole numbers around `place`, with their weights.
    fn neighbours(self, place: f64) -> impl Iterator<Item = (isize, f64)> {
        let nearest = (place + 0.5).floor();
        let place = if self.is_nearest || (place - nearest).abs() < 1e-3 { nearest } else { place };
        let below = place.floor() as isize;
        let share = place - place.floor();
        [(below, 1.0 - share), (below + 1, share)].into_iter().filter(|&(_, weight)| weight > 0.0)
    }

    /// The value for where there is no measurement: the volume's own mark for that, or its least.
    fn background<T: Voxel>(self, volume: &Volume<T>) -> f64 {
        let values = || volume.as_slice().iter().map(|&voxel| -> f64 { voxel.into() });
        if self.padding.exists() {
            self.padding.low
        } else if values().any(f64::is_nan) {
            f64::NAN
        } else {
            values().filter(|&value| self.accepts(value)).reduce(f64::min).unwrap_or(0.0)
        }
    }
}

impl Plan {
    pub fn new([cols, rows, slices]: [usize; 3], stack: &Stack) -> Result<Self, Fault> {
        let [across, down, through] = stack.affine.steps;
        let basis = stack.basis();
        let heights = stack.offsets().map(|offset| offset.dot(basis[2])).collect_vec();
        let gap = new_gap(&heights).unwrap_or(through.dot(basis[2]));
        let spacing = [across.length(), down.dot(basis[1]), gap];
        let skew = down.dot(basis[0]) / spacing[0];

        let in_voxels = |offset: Vec3| Vec3([0, 1, 2].map(|i| offset.dot(basis[i]) / spacing[i]));
        let places = stack.offsets().map(in_voxels).collect_vec();
        let drift = skew * (rows - 1) as f64;
        let least_reach = [drift.min(0.0), 0.0, 0.0];
        let most_reach = [drift.max(0.0) + cols as f64, rows as f64, 1.0];
        let (mut first, mut sides) = (Vec3::default(), [0.0; 3]);
        for axis in 0..3 {
            let along = places.iter().map(|place| place[axis]);
            let (low, high) = along.minmax().into_option().unwrap_or_default();
            first[axis] = (low + least_reach[axis]).round();
            sides[axis] = (high + most_reach[axis]).round() - first[axis];
        }
        let growth = sides.iter().product::<f64>() / (cols * rows * slices) as f64;
        if !(0.0..=MAX_GROWTH).contains(&growth) {
            let cause = "has slices that lie too far apart to be resampled into one volume";
            return Err(Fault::new(ErrorKind::Unsupported, cause));
        }
        let steps = [0, 1, 2].map(|axis| basis[axis] * spacing[axis]);
        let origin = Affine { steps, origin: stack.origins[0] }.apply(first);
        Ok(Self {
            shape: sides.map(|side| side as usize),
            affine: Affine { steps, origin },
            places: places.into_iter().map(|place| place - first).collect(),
            skew,
        })
    }

    /// Each volume on the new grid, and in the viewer's order.
    pub fn apply<T: Voxel>(
        &self,
        volumes: &[Volume<T>],
        blend: Blend,
        order: Reordering,
    ) -> Result<Vec<Volume<T>>, Fault> {
        /// Slices are made this many at a time and then moved into place, which needs no third volume.
        const BATCH: usize = 4;
        check_size(self.shape, volumes.len())?;
        let [cols, rows, slices] = self.shape;
        let targets = FileRows::new(order.permute(self.shape), order);
        let resample = |old: &Volume<T>| {
            let mut new = zeroed::<T>(order.permute(self.shape))?;
            let mut batch = zeroed::<T>([cols, rows, BATCH.min(slices)])?;
            let background = blend.background(old);
            for first in (0..slices).step_by(BATCH) {
                let steps = 8 * batch.len();
                let jobs = (first..slices).zip(batch.as_mut_slice().chunks_mut(cols * rows));
                for_each_in_parallel(jobs, steps, |(slice, voxels)| {
                    self.make_slice(old, slice, voxels, blend, background);
                });
                let lines = (first..slices).cartesian_product(0..rows);
                for ((slice, row), line) in lines.zip(batch.as_slice().chunks(cols)) {
                    for (offset, &voxel) in targets.offsets(row, slice).zip(line) {
                        new.as_mut_slice()[offset] = voxel;
                    }
                }
            }
            Ok(new)
        };
        volumes.iter().map(resample).collect()
    }

    fn make_slice<T: Voxel>(
        &self,
        old: &Volume<T>,
        slice: usize,
        voxels: &mut [T],
        blend: Blend,
        background: f64,
    ) {
        let cols = self.shape[0];
        let between = blend.neighbours(self.old_slice_at(slice as f64));
        let between = between.map(|(old_slice, weight)| (old_slice as usize, weight)).collect_vec();
        let crowded_out = self.crowded_out(slice);
        let mut means = Means { sums: vec![0.0; cols], weights: vec![0.0; cols] };
        for (row, line) in voxels.chunks_mut(cols).enumerate() {
            self.gather(&mut means, row, old, &between, blend);
            for (voxel, mean) in line.iter_mut().zip(means.iter()) {
                *voxel = T::nearest(mean.unwrap_or(background));
            }
            for &old_slice in &crowded_out {
                self.gather(&mut means, row, old, &[(old_slice, 1.0)], blend);
                for (voxel, mean) in line.iter_mut().zip(means.iter()) {
                    *voxel = T::nearest(mean.unwrap_or(f64::NAN).max((*voxel).into()));
                }
            }
        }
    }

    /// The old slices nearest to the new `slice` that are not the main source of any new one. They
    /// are folded in by their maximum, so that nothing bright is lost.
    fn crowded_out(&self, slice: usize) -> Vec<usize> {
        let first_above = |height: f64| self.places.partition_point(|place| place[2] < height);
        let nearby = first_above(slice as f64 - 0.5)..first_above(slice as f64 + 0.5);
        let is_source = |&old: &usize| {
            let around = [self.places[old][2].floor(), self.places[old][2].ceil()];
            around.iter().any(|&height| (self.old_slice_at(height) - old as f64).abs() < 0.5)
        };
        nearby.filter(|old| !is_source(old)).collect()
    }

    /// Sums up a new `row` from old slices with these weights.
    fn gather<T: Voxel>(
        &self,
        means: &mut Means,
        row: usize,
        old: &Volume<T>,
        slices: &[(usize, f64)],
        blend: Blend,
    ) {
        means.sums.fill(0.0);
        means.weights.fill(0.0);
        let old_rows = 0..old.shape()[1] as isize;
        for &(slice, slice_weight) in slices {
            let Some(&Vec3([left, top, _])) = self.places.get(slice) else { continue };
            let rows = blend.neighbours(row as f64 - top).filter(|(row, _)| old_rows.contains(row));
            for (old_row, row_weight) in rows {
                let source = old.row(old_row as usize, slice);
                for (shift, weight) in blend.neighbours(left + self.skew * old_row as f64) {
                    means.add(source, shift, weight * row_weight * slice_weight, blend);
                }
            }
        }
    }

    /// The old slices' index, with a fraction, at the height of a new slice.
    fn old_slice_at(&self, height: f64) -> f64 {
        let above = self.places.partition_point(|place| place[2] <= height).max(1);
        let low = self.places[above - 1][2];
        let share = self.places.get(above).map_or(0.0, |high| (height - low) / (high[2] - low));
        (above - 1) as f64 + share
    }
}

/// The weighted means of one new row, over the old voxels that hold a measurement.
struct Means {
    sums: Vec<f64>,
    weights: Vec<f64>,
}

impl Means {
    fn add<T: Voxel>(&mut self, source: &[T], shift: isize, weight: f64, blend: Blend) {
        let start = (shift.max(0) as usize).min(self.sums.len());
        let source = &source[((-shift).max(0) as usize).min(source.len())..];
        for (sum, total, &voxel) in
            izip!(&mut self.sums[start..], &mut self.weights[start..], source)
        {
            let value: f64 = voxel.into();
            let is_measured = blend.accepts(value);
            *sum += if is_measured { weight * value } else { 0.0 };
            *total += if is_measured { weight } else { 0.0 };
        }
    }

    fn iter(&self) -> impl Iterator<Item = Option<f64>> {
        let pairs = self.sums.iter().zip(&self.weights);
        pairs.map(|(sum, &weight)| (weight >= LEAST_WEIGHT).then(|| sum / weight))
    }
}

/// The gap between new slices, stretched so that they end on the last old one.
///
/// It is the finest old gap. A lone thin gap counts as half the usual one, which still leaves
/// each of its two slices a new one of its own.
fn new_gap(heights: &[f64]) -> Option<f64> {
    let gaps = heights.iter().tuple_windows().map(|(a, b)| b - a);
    let gaps = gaps.sorted_by(f64::total_cmp).collect_vec();
    let finest = *gaps.first()?;
    let span = heights[heights.len() - 1];
    let relaxed = finest.max(gaps[gaps.len() / 2] / 2.0);
    let is_crowded = heights.iter().tuple_windows().any(|(a, _, c)| c - a < 2.0 * relaxed * 0.999)
        || gaps.iter().any(|&gap| gap < relaxed / 2.0);
    let affordable = span / (MAX_REFINEMENT * heights.len() as f64);
    let wanted = if is_crowded { finest.max(affordable).min(relaxed) } else { relaxed };
    Some(span / (span / wanted).round())
}
