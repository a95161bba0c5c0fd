//! What the inside of the head tells: its noise, its shading, its contrast, its skull, and wrap-around.

use itertools::Itertools;

use super::coarse::Coarse;
use super::head::{Cell, Head, line_starts, moved, percentile_at};
use crate::measure::measures::Measure;
use crate::measure::percentile::percentile;

pub fn measures(coarse: &Coarse, head: &Head) -> [(Measure, f64); 2] {
    let noise = Coarse::noise_for(percentile_at(&coarse.details, head.core(), 50.0));
    [(Measure::Snr, head.signal / noise), (Measure::Skull, skull(coarse, head))]
}

pub fn measures_of_mri(coarse: &Coarse, head: &Head) -> [(Measure, f64); 6] {
    // The upper quartile follows the brightest tissue, however large the ventricles are.
    let level = |cells: &mut dyn Iterator<Item = Cell>| percentile_at(&coarse.values, cells, 75.0);
    // The grid runs to the left, the back and the feet.
    let bias = |axis: usize| {
        let is_first = |cell: &Cell| (cell[axis] as f64) < head.centre[axis];
        let second = level(&mut head.core().filter(|cell| !is_first(cell)));
        (Measure::Bias(axis), level(&mut head.core().filter(is_first)) / second)
    };
    let wrap = (0..3).map(|axis| wrap_along(axis, coarse, head)).fold(0.0, f64::max);
    let centre = level(&mut head.between(0.6, 1.0)) / level(&mut head.between(Head::CORE, 0.45));
    [
        bias(0),
        bias(1),
        bias(2),
        (Measure::Centre, centre),
        (Measure::Contrast, skew(coarse, head)),
        (Measure::Wrap, wrap),
    ]
}

/// What wraps around is alike on opposite faces of the grid. A head that only touches both, as with
/// its crown and its neck, is not. So each line through tissue has a vote, from 1 if its
/// ends are equal to -1 if one is air.
fn wrap_along(axis: usize, coarse: &Coarse, head: &Head) -> f64 {
    let vote = |start: Cell| {
        let level = |at: usize| coarse.level_at(moved(coarse.voxel_of(start), axis, at));
        let (first, last) = (level(0), level(coarse.last_voxel(axis)));
        let (darker, brighter) = (first.min(last), first.max(last));
        if brighter > head.threshold { 2.0 * darker / brighter - 1.0 } else { 0.0 }
    };
    line_starts(coarse.values.shape(), axis).map(vote).sum::<f64>() / head.widest_section(axis)
}

/// The share of the rim that is far darker or brighter than the core, as bone and fat are.
fn skull(coarse: &Coarse, head: &Head) -> f64 {
    // In a CT, the core is about 1000 above the air, and bone is 200 more.
    let margin = if coarse.base.scan.is_ct() { 0.2 } else { 0.5 };
    let rim = head.between(head.skin, 0.4);
    let is_unlike =
        |&cell: &Cell| (f64::from(coarse.values[cell]) / head.signal - 1.0).abs() > margin;
    rim.clone().filter(is_unlike).count() as f64 / rim.count() as f64
}

/// Kelly's skewness of the cells against their neighbours, which no bias field changes. The fluid
/// in the sulci makes it negative in T1, and positive in T2.
fn skew(coarse: &Coarse, head: &Head) -> f64 {
    let ratios = head.core().map(|cell| coarse.values[cell] / coarse.local_means[cell]);
    let mut ratios = ratios.filter(|ratio| ratio.is_finite()).collect_vec();
    let [low, middle, high] = [10.0, 50.0, 90.0].map(|percent| percentile(&mut ratios, percent));
    (high + low - 2.0 * middle) / (high - low)
}
