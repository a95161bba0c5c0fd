//! What the air around an MRI's head holds: noise, ghosts and ringing.

use common::Volume;
use hw5_grids::{VoxelSet, box_blur_volume};
use itertools::Itertools;

use super::coarse::Coarse;
use super::head::{Cell, Head, moved, percentile_at};
use crate::measure::measures::Measure;

/// The standard deviation of the air's magnitudes, over that of the noise that they come from.
const RAYLEIGH: f64 = 0.655;
/// A mean of fewer cells tells too little.
const FEWEST_CELLS: usize = 100;

pub fn measures(coarse: &Coarse, head: &Head) -> Vec<(Measure, f64)> {
    let inside = head.set.to_volume().map(|&is_inside| f32::from(is_inside));
    let [beside, near] = [1, 3].map(|reach| box_blur_volume(&inside, [reach; 3]));
    let air = VoxelSet::from_volume(&beside, |&share| share == 0.0);
    let air = air.runs().flat_map(|run| run.voxels().step_by(2)).collect_vec();

    // A ghost is a copy of the head along the phase's axis, so it misses the corners of the field.
    let shadows = [0, 1, 2].map(|axis| shadow_of(head, axis));
    let is_in_line = |axis: usize, cell: Cell| shadows[axis][moved(cell, axis, 0)];
    let mean_where = |is_wanted: &dyn Fn(Cell) -> bool| {
        let cells = air.iter().filter(|&&cell| is_wanted(cell));
        let (count, sum) = cells.fold((0, 0.0), |(count, sum), &cell| {
            (count + 1, sum + f64::from(coarse.values[cell]))
        });
        if count < FEWEST_CELLS { f64::NAN } else { sum / count as f64 }
    };
    let clean = mean_where(&|cell| (0..3).all(|axis| !is_in_line(axis, cell)));
    let in_line = [0, 1, 2].map(|axis| mean_where(&|cell| is_in_line(axis, cell)));
    let ghost = in_line.into_iter().fold(f64::NAN, f64::max);
    let ringing = mean_where(&|cell| near[cell] > 0.0);

    let noise = Coarse::noise_for(percentile_at(&coarse.details, air.iter().copied(), 50.0));
    vec![
        (Measure::AirSnr, RAYLEIGH * head.signal / noise),
        (Measure::Ghost, (ghost - clean) / head.signal),
        (Measure::Ringing, (ringing - clean) / head.signal),
    ]
}

/// Whether each line along an axis meets the head.
fn shadow_of(head: &Head, axis: usize) -> Volume<bool> {
    let mut shadow = Volume::filled(moved(head.set.shape(), axis, 1), false);
    head.between(0.0, 1.0).for_each(|cell| shadow[moved(cell, axis, 0)] = true);
    shadow
}
