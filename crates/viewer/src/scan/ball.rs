//! The ball that a rendering turns about, and fills its picture with.

use itertools::{Itertools, iproduct};

use super::voxels::Voxels;

/// A ball is found from a grid of samples, unless too few of them are filled.
const SAMPLES_A_SIDE: usize = 48;
const LEAST_SAMPLES: usize = 200;
/// The least share of the furthest sample's distance that it reaches.
const LEAST_REACH: f64 = 0.85;

#[derive(Clone, Copy, Debug)]
pub struct Ball {
    /// An index on the grid.
    pub middle: [f64; 3],
    /// In the unit of the grid's proportions.
    pub radius: f64,
}

impl Ball {
    /// A square of its diameter holds the stored values above `empty`, however they are turned
    /// about axis 2. Thin or light things beside a body, such as a head holder, may reach beyond.
    pub(super) fn around(voxels: &Voxels, empty: f64, proportions: [f64; 3]) -> Option<Self> {
        let shape = voxels.shape();
        let steps = shape.map(|side| side.div_ceil(SAMPLES_A_SIDE));
        let [cols, rows, slices] = [0, 1, 2].map(|axis| (0..shape[axis]).step_by(steps[axis]));
        let sampled = iproduct!(slices, rows, cols).map(|(slice, row, col)| [col, row, slice]);
        let filled = sampled.filter(|&index| voxels.stored(0, index) > empty).collect_vec();
        if filled.len() < LEAST_SAMPLES {
            return None;
        }
        let mut values = filled.iter().map(|&index| voxels.stored(0, index)).collect_vec();
        let dense =
            empty.midpoint(*values.select_nth_unstable_by(filled.len() / 2, f64::total_cmp).1);
        let is_deep = |index: &[usize; 3]| {
            iproduct!(0..3, [-2, -1, 1, 2]).all(|(axis, way)| {
                let mut near = *index;
                near[axis] = near[axis]
                    .saturating_add_signed(way * steps[axis] as isize)
                    .min(shape[axis] - 1);
                voxels.stored(0, near) > dense
            })
        };
        // Vessels have next to no inside. The margin is how many samples off the surface may be.
        let deep = filled.iter().copied().filter(is_deep).collect_vec();
        let (held, margin) =
            if 3 * deep.len() > filled.len() { (deep, 3.0) } else { (filled, 1.0) };

        let middle = [0, 1, 2].map(|axis| {
            let ends = held.iter().map(|index| index[axis] as f64).minmax().into_option();
            ends.map_or(0.0, |(first, last)| first.midpoint(last))
        });
        let reach = |index: &[usize; 3]| {
            let along = |axis: usize| (index[axis] as f64 - middle[axis]) * proportions[axis];
            let (across, up) = (along(0).hypot(along(1)), along(2).abs());
            across.max(up).max(LEAST_REACH * across.hypot(up))
        };
        let step = (0..3).map(|axis| steps[axis] as f64 * proportions[axis]).fold(0.0, f64::max);
        Some(Self { middle, radius: held.iter().map(reach).fold(0.0, f64::max) + margin * step })
    }
}
