//! Where a volume is not empty.

use std::ops::Range;

use common::{Axis, Grid, Volume};
use hw5_grids::maximum_intensity_projection;
use itertools::{Itertools, iproduct};

use super::voxels::Voxel;

#[derive(Clone, Debug)]
pub struct Anatomy {
    /// The indices along each axis. They are all of them if the whole volume is empty.
    pub spans: [Range<usize>; 3],
    /// Of a ball about the volume's centre that holds it, in the unit of the grid's proportions.
    pub radius: f64,
}

impl Anatomy {
    /// Stored values up to `empty` are background.
    pub(super) fn of<T: Voxel>(volume: &Volume<T>, empty: f64, proportions: [f64; 3]) -> Self {
        let shape = volume.shape();
        let is_filled = |voxel: &T| (*voxel).into() > empty;
        let shadow =
            |axis| -> Grid<bool> { maximum_intensity_projection(volume, axis).map(is_filled) };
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
        let furthest =
            sampled.filter(|&index| is_filled(&volume[index])).map(from_centre).fold(0.0, f64::max);
        let coarsest = proportions.into_iter().fold(0.0, f64::max);
        Self {
            spans,
            radius: (furthest + coarsest).max(extents.into_iter().fold(0.0, f64::max) / 2.0),
        }
    }
}
