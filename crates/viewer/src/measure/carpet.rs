//! A series as an image with a row for each voxel and a column for each frame, which Power (2017) calls a carpet.

use common::Grid;
use hw5_grids::{Run, VoxelSet};
use itertools::Itertools;

use super::source::Source;
use super::time::changes_while_visiting;
use crate::scan::{Error, Progress};

/// No picture shows more, so memory does not grow with the series.
const MOST_ROWS: usize = 1000;
const MOST_COLUMNS: usize = 4000;

pub struct Carpet {
    /// Each row is in standard deviations from its own straight trend, and is 0 where it has no value.
    pub values: Grid<f32>,
    /// How many of the rows are of each set, in order.
    pub groups: Vec<usize>,
    /// For each frame, as [`changes`](super::changes) gives them, but of all the sets' voxels alone.
    pub changes: Vec<f64>,
}

impl Carpet {
    /// Of voxels that are evenly spread through these sets. It reads the series once.
    pub fn new(series: &Source, sets: &[VoxelSet], progress: &Progress) -> Result<Self, Error> {
        let total: usize = sets.iter().map(VoxelSet::len).sum();
        let voxels_of = |(group, set)| {
            VoxelSet::runs(set).flat_map(|run| run.voxels()).map(move |voxel| (group, voxel))
        };
        let all = sets.iter().enumerate().flat_map(voxels_of);
        let picked = all.step_by(total.div_ceil(MOST_ROWS).max(1)).collect_vec();

        let frames = series.scan.frames();
        let column_of = |frame: usize| frame * frames.min(MOST_COLUMNS) / frames;
        let frames_in = (0..frames).map(column_of).dedup_with_count().collect_vec();
        let mut means = Grid::filled(picked.len(), frames_in.len(), 0.0);
        let shape @ [cols, rows, _] = series.scan.acquired_shape();
        let union = sets.iter().fold(VoxelSet::new(shape), |union, set| union.union(set));
        let offsets = |Run { cols: own, row, slice }| {
            let start = (slice * rows + row) * cols;
            start + own.start..start + own.end
        };
        let within = union.runs().map(offsets).collect_vec();
        let changes = changes_while_visiting(&series.scan, &within, progress, &mut |frame| {
            let (source, column) = (series.at_frame(frame)?, column_of(frame.number));
            let voxels = source.frame.acquired();
            for (row, &(_, voxel)) in picked.iter().enumerate() {
                means[(row, column)] +=
                    source.value(voxels.stored(0, voxel)) / frames_in[column].0 as f64;
            }
            Ok(())
        })?;
        (0..means.rows()).for_each(|row| standardise(means.row_mut(row)));

        let mut groups = vec![0; sets.len()];
        picked.iter().for_each(|&(group, _)| groups[group] += 1);
        Ok(Self { values: means.map(|&value| value as f32), groups, changes })
    }
}

/// Takes away the straight line that fits best, and divides by the standard deviation of the rest.
fn standardise(values: &mut [f64]) {
    let known = (0..).map(f64::from).zip(values.iter().copied());
    let known = known.filter(|(_, value)| value.is_finite()).collect_vec();
    let mean = |of: &dyn Fn(f64, f64) -> f64| {
        known.iter().map(|&(time, value)| of(time, value)).sum::<f64>() / known.len() as f64
    };
    let (middle, level) = (mean(&|time, _| time), mean(&|_, value| value));
    let slope = mean(&|time, value| (time - middle) * (value - level))
        / mean(&|time, _| (time - middle).powi(2));
    let rest = |time: f64, value: f64| value - level - slope * (time - middle);
    let deviation = mean(&|time, value| rest(time, value).powi(2)).sqrt();
    // What rounding leaves of a flat course is no signal.
    let is_flat = deviation.is_nan() || deviation <= 1e-12 * level.abs();
    for (time, value) in (0..).map(f64::from).zip(values) {
        *value = if value.is_finite() && !is_flat { rest(time, *value) / deviation } else { 0.0 };
    }
}
