//! A coarse copy of a scan. Each cell is one block of 2 by 2 by 2 voxels, from an even lattice.

use common::{Axis, Volume};
use hw5_grids::box_blur_volume;

use crate::measure::source::Source;
use crate::scan::{Content, Voxel, with_volumes};

/// Along the longest side. In a head, a cell stands for about 6 mm.
const MOST_CELLS: f64 = 40.0;
const FEWEST_CELLS: usize = 8;
const AIR_HU: f64 = -1000.0;

pub struct Coarse<'a> {
    pub base: &'a Source,
    /// Each block's mean, above the [zero](Self::zero).
    pub values: Volume<f32>,
    /// Over a cell and its neighbours.
    pub local_means: Volume<f32>,
    /// The size of each block's finest Haar wavelet, which is mostly noise, and has its variance.
    pub details: Volume<f32>,
    /// Along each axis, the first voxel of each block.
    starts: [Vec<usize>; 3],
    /// Between cells, in the unit of the grid's proportions.
    pub spacing: [f64; 3],
    /// The real value of no signal.
    zero: f64,
}

impl<'a> Coarse<'a> {
    pub fn of(base: &'a Source) -> Option<Self> {
        let (scan, grid) = (&base.scan, base.scan.grid());
        let extents = Axis::ALL.map(|axis| grid.extent(axis));
        let cell = extents.into_iter().fold(0.0, f64::max) / MOST_CELLS;
        let shape = [0, 1, 2]
            .map(|axis| ((extents[axis] / cell).round() as usize).min(grid.shape[axis] - 1));
        let is_anatomy = base.content == Content::Anatomy && !scan.details().is_color;
        if !is_anatomy || shape.iter().any(|&cells| cells < FEWEST_CELLS) {
            return None;
        }
        // The first block and the last lie against the grid's faces.
        let steps = [0, 1, 2].map(|axis| (grid.shape[axis] - 2) as f64 / (shape[axis] - 1) as f64);
        let starts = [0, 1, 2].map(|axis| {
            (0..shape[axis]).map(|cell| (cell as f64 * steps[axis]).round() as usize).collect()
        });
        let blocks = with_volumes!(base.frame.voxels(), |volumes| blocks_of(&volumes[0], &starts));
        let blocks = Volume::from_vec(shape, blocks).ok()?;
        let zero = if scan.is_ct() { AIR_HU } else { scan.usual_window().ends()[0] };
        let values = blocks.map(|&[mean, _]| above(zero, base.value(mean)));
        Some(Self {
            base,
            local_means: box_blur_volume(&values, [1; 3]),
            values,
            details: blocks.map(|&[_, detail]| above(0.0, (detail * scan.rescale().slope).abs())),
            starts,
            spacing: [0, 1, 2].map(|axis| steps[axis] * grid.proportions[axis]),
            zero,
        })
    }

    /// The first voxel of a cell's block.
    pub fn voxel_of(&self, [col, row, slice]: [usize; 3]) -> [usize; 3] {
        [self.starts[0][col], self.starts[1][row], self.starts[2][slice]]
    }

    /// One of the scan's own voxels, as a cell would hold it.
    pub fn level_at(&self, voxel: [usize; 3]) -> f64 {
        above(self.zero, self.base.value(self.base.frame.voxels().stored(0, voxel))).into()
    }

    pub fn last_voxel(&self, axis: usize) -> usize {
        self.base.scan.grid().shape[axis] - 1
    }

    /// The standard deviation of Gaussian noise that has details of this median size.
    pub fn noise_for(median_detail: f64) -> f64 {
        median_detail / 0.6745
    }
}

/// What is hidden, or is no number, has no signal.
fn above(zero: f64, value: f64) -> f32 {
    let level = (value - zero) as f32;
    if level.is_finite() { level.max(0.0) } else { 0.0 }
}

/// The mean and the detail of each block's stored values.
fn blocks_of<T: Voxel>(
    volume: &Volume<T>,
    [cols, rows, slices]: &[Vec<usize>; 3],
) -> Vec<[f64; 2]> {
    let mut blocks = Vec::with_capacity(cols.len() * rows.len() * slices.len());
    for &slice in slices {
        for &row in rows {
            let lines = [(0, 0), (1, 1), (0, 1), (1, 0)]
                .map(|(down, deep)| volume.row(row + down, slice + deep));
            blocks.extend(cols.iter().map(|&col| {
                let at = |line: usize, across: usize| -> f64 { lines[line][col + across].into() };
                // The block's voxels, coloured like a chessboard.
                let black = at(0, 0) + at(1, 0) + at(2, 1) + at(3, 1);
                let white = at(0, 1) + at(1, 1) + at(2, 0) + at(3, 0);
                [(black + white) / 8.0, (black - white) / 8f64.sqrt()]
            }));
        }
    }
    blocks
}
