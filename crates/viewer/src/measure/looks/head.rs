//! Where the head is in a coarse copy, and how the field of view treats it. Any other part of the
//! body, or a stripped brain, is a head here too.

use common::Volume;
use hw5_grids::{Connectivity, VoxelSet};
use itertools::Itertools;

use super::coarse::Coarse;
use crate::measure::measures::Measure;
use crate::measure::percentile::percentile;
use crate::space::Vec3;

pub type Cell = [usize; 3];

pub struct Head {
    /// Tissue is brighter than this.
    pub threshold: f64,
    /// The largest part of the tissue, with the bone and the air within it.
    pub set: VoxelSet,
    /// Its cells, each with its depth: near 0 at the skin, and 1 at the deepest.
    cells: Vec<(Cell, f64)>,
    /// The depth of the outermost cells, which are partly air.
    pub skin: f64,
    /// The median of its core.
    pub signal: f64,
    /// The mean of its cells' indices.
    pub centre: Vec3,
    /// The side of a cube of its volume, in cells along each axis.
    pub size: [f64; 3],
}

impl Head {
    /// Deeper than this lies little scalp or skull.
    pub const CORE: f64 = 0.3;

    pub fn of(coarse: &Coarse) -> Option<Self> {
        let threshold = threshold(coarse.values.as_slice());
        let tissue = coarse.values.map(|&value| f64::from(value) > threshold);
        let set = filled(&tissue).parts(Connectivity::Faces).into_iter().next()?;
        let mut cells = depths_in(&set, coarse.spacing);
        let deepest = cells.iter().map(|&(_, depth)| depth).fold(0.0, f64::max);
        cells.iter_mut().for_each(|(_, depth)| *depth /= deepest);

        let count = cells.len() as f64;
        let sum = cells.iter().fold(Vec3::default(), |sum, &(cell, _)| sum + Vec3::from(cell));
        let side = (count * coarse.spacing.iter().product::<f64>()).cbrt();
        let mut head = Self {
            threshold,
            set,
            cells,
            skin: 1.2 * coarse.spacing.iter().product::<f64>().cbrt() / deepest,
            signal: 0.0,
            centre: sum * count.recip(),
            size: coarse.spacing.map(|step| side / step),
        };
        head.signal = percentile_at(&coarse.values, head.core(), 50.0);
        (head.signal > 0.0).then_some(head)
    }

    /// The cells that are deeper than `outer`, and no deeper than `inner`.
    pub fn between(&self, outer: f64, inner: f64) -> impl Iterator<Item = Cell> + Clone {
        let within = self.cells.iter().filter(move |&&(_, depth)| outer < depth && depth <= inner);
        within.map(|&(cell, _)| cell)
    }

    pub fn core(&self) -> impl Iterator<Item = Cell> + Clone {
        self.between(Self::CORE, 1.0)
    }

    /// A head is round, so its first section and its last are small unless it is cut. Each is a share
    /// of the widest.
    pub fn measures(&self) -> [(Measure, f64); 4] {
        let [[right, left], [front, back], [top, bottom]] = [0, 1, 2].map(|axis| {
            let mut areas = self.sections(axis).into_iter().filter(|&area| area > 0);
            let widest = self.widest_section(axis);
            [areas.next(), areas.next_back()].map(|area| area.unwrap_or(0) as f64 / widest)
        });
        [
            (Measure::CutX, right.max(left)),
            (Measure::CutY, front.max(back)),
            (Measure::CutTop, top),
            (Measure::CutBottom, bottom),
        ]
    }

    pub fn widest_section(&self, axis: usize) -> f64 {
        self.sections(axis).into_iter().max().unwrap_or(0) as f64
    }

    /// How many cells it has in each plane across an axis.
    fn sections(&self, axis: usize) -> Vec<usize> {
        let mut areas = vec![0; self.set.shape()[axis]];
        for run in self.set.runs() {
            match axis {
                0 => areas[run.cols].iter_mut().for_each(|area| *area += 1),
                1 => areas[run.row] += run.cols.len(),
                _ => areas[run.slice] += run.cols.len(),
            }
        }
        areas
    }
}

pub fn percentile_at(volume: &Volume<f32>, cells: impl Iterator<Item = Cell>, percent: f64) -> f64 {
    percentile(&mut cells.map(|cell| volume[cell]).collect_vec(), percent)
}

/// The first cell of each line along an axis.
pub fn line_starts(shape: Cell, axis: usize) -> impl Iterator<Item = Cell> {
    let [cols, rows, slices] = moved(shape, axis, 1);
    itertools::iproduct!(0..slices, 0..rows, 0..cols).map(|(slice, row, col)| [col, row, slice])
}

/// To another place along an axis.
pub fn moved([col, row, slice]: Cell, axis: usize, place: usize) -> Cell {
    match axis {
        0 => [place, row, slice],
        1 => [col, place, slice],
        _ => [col, row, place],
    }
}

/// It lies above the air's noise and its ghosts, and below grey matter.
fn threshold(values: &[f32]) -> f64 {
    let mut sample = values.iter().copied().step_by(7).collect_vec();
    let mean = sample.iter().copied().map(f64::from).sum::<f64>() / sample.len() as f64;
    let air = percentile(&mut sample, 10.0);
    sample.retain(|&value| f64::from(value) > mean);
    air + 0.35 * (percentile(&mut sample, 50.0) - air)
}

/// The cells that have tissue on both sides, along at least two axes. Unlike the filling of holes,
/// this closes a skull that is open to the air.
fn filled(tissue: &Volume<bool>) -> VoxelSet {
    let mut enclosures = Volume::filled(tissue.shape(), 0_u8);
    for (axis, side) in tissue.shape().into_iter().enumerate() {
        for start in line_starts(tissue.shape(), axis) {
            let is_tissue = |&place: &usize| tissue[moved(start, axis, place)];
            if let Some(first) = (0..side).find(is_tissue)
                && let Some(last) = (0..side).rfind(is_tissue)
            {
                (first..=last).for_each(|place| enclosures[moved(start, axis, place)] += 1);
            }
        }
    }
    VoxelSet::from_volume(&enclosures, |&axes| axes >= 2)
}

/// Each cell of a set, with its distance from the set's boundary.
fn depths_in(set: &VoxelSet, spacing: [f64; 3]) -> Vec<(Cell, f64)> {
    let to_surface = set.surface().distances(spacing);
    let half_a_cell = spacing.iter().product::<f64>().cbrt() / 2.0;
    let mut depths = Vec::with_capacity(set.len());
    for run in set.runs() {
        depths.extend(run.voxels().map(|cell| (cell, f64::from(to_surface[cell]) + half_a_cell)));
    }
    depths
}
