//! Where a volume is not empty.

use std::ops::Range;
use std::sync::OnceLock;

use common::{Axis, Grid, Volume};
use hw5_grids::maximum_intensity_projection;
use itertools::{Itertools, iproduct};

use super::ball::Ball;
use super::voxels::{Voxel, Voxels, with_volumes};

#[derive(Clone, Debug)]
pub struct Bounds {
    /// The indices along each axis. They are all of them if the whole volume is empty.
    pub spans: [Range<usize>; 3],
    /// Of a ball about the volume's centre that holds it, in the unit of the grid's proportions.
    pub radius: f64,
    /// A closer one, which only a rendering needs.
    pub(super) ball: OnceLock<Ball>,
}

impl Bounds {
    /// Stored values up to `empty` are background.
    pub(super) fn of(voxels: &Voxels, empty: f64, proportions: [f64; 3]) -> Self {
        let shape = voxels.shape();
        let shadow = |axis| with_volumes!(voxels, |volumes| filled_rays(&volumes[0], axis, empty));
        let (from_above, from_front) = (shadow(Axis::Z), shadow(Axis::Y));
        let span =
            |filled: Vec<bool>| match filled.iter().positions(|&is| is).minmax().into_option() {
                Some((first, last)) => first..last + 1,
                None => 0..filled.len(),
            };
        let spans = [
            span(from_above.iter_cols().map(|mut col| col.contains(&true)).collect()),
            span(from_above.iter_rows().map(|row| row.contains(&true)).collect()),
            span(from_front.iter_rows().map(|row| row.contains(&true)).collect()),
        ];

        let extents = [0, 1, 2].map(|axis| shape[axis] as f64 * proportions[axis]);
        let from_centre = |index: [usize; 3]| {
            let along =
                |axis: usize| (index[axis] as f64 + 0.5) * proportions[axis] - extents[axis] / 2.0;
            along(0).hypot(along(1)).hypot(along(2))
        };
        let [cols, rows, slices] = shape.map(|side| (0..side).step_by(side.div_ceil(48)));
        let sampled = iproduct!(slices, rows, cols).map(|(slice, row, col)| [col, row, slice]);
        let furthest = sampled
            .filter(|&index| voxels.stored(0, index) > empty)
            .map(from_centre)
            .fold(0.0, f64::max);
        let coarsest = proportions.into_iter().fold(0.0, f64::max);
        Self {
            spans,
            ball: OnceLock::new(),
            radius: (furthest + coarsest).max(extents.into_iter().fold(0.0, f64::max) / 2.0),
        }
    }
}

fn filled_rays<T: Voxel>(volume: &Volume<T>, axis: Axis, empty: f64) -> Grid<bool> {
    maximum_intensity_projection(volume, axis).map(|&greatest| greatest.into() > empty)
}
