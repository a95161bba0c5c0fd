//! For each ray, the slabs in which it can meet something.
//!
//! Parallel rays all move sideways by the same amount from one plane of voxels to the next. So
//! shifting each layer of cells back by that amount lines them up in columns, one voxel wide, that
//! the rays run straight down. This is the shear of Lacroute and Levoy's shear-warp, done on bits,
//! 64 columns at a time. Transposing then gives each column a bit for each slab.

use std::mem::take;
use std::ops::Range;

use common::internal::for_each_in_parallel;

use super::bits::{Bits, transpose};
use super::rays::Rays;
use super::tissue::Tissue;

/// One core works out so many rows of columns in turn, which pass through the same cells.
const ROWS_A_JOB: usize = 16;

pub(super) struct Columns<'a> {
    cells: &'a Bits,
    axes: [usize; 3],
    footprints: Vec<Footprint>,
    /// The first column and the first row of columns that meet the volume.
    corner: [isize; 2],
    strips_across: usize,
    rows: Vec<Vec<Strip>>,
}

/// The cells that the column at the corner passes through in one slab.
struct Footprint {
    across: Range<isize>,
    down: Range<isize>,
    through: usize,
}

/// 64 columns side by side.
#[derive(Clone, Default)]
struct Strip {
    /// A bit for each column that meets anything.
    meets: u64,
    /// Each column's words, one column after another.
    slabs: Vec<u64>,
}

impl<'a> Columns<'a> {
    pub fn new(tissue: &'a Tissue, rays: &Rays) -> Self {
        let [across, down, through] = rays.axes;
        let last = rays.shape[through];
        let drift = |axis: usize| (last + 1) as f64 * rays.forward[axis];
        let first = |axis: usize| -4 - drift(axis).max(0.0) as isize;
        let count = |axis: usize| rays.shape[axis] + drift(axis).abs() as usize + 6;
        let footprint = |slab: usize| {
            let cells = |axis: usize| {
                let [a, b] = [slab, slab + 1].map(|plane| plane as f64 * rays.forward[axis]);
                first(axis) + a.min(b).floor() as isize + 1
                    ..first(axis) + a.max(b).ceil() as isize + 2
            };
            let through = if rays.forward[through] > 0.0 { slab } else { last - slab };
            Footprint { across: cells(across), down: cells(down), through }
        };
        let columns = Self {
            cells: if across == 0 { &tissue.along_rows } else { &tissue.along_cols },
            axes: rays.axes,
            footprints: (0..=last).map(footprint).collect(),
            corner: [across, down].map(first),
            strips_across: count(across).div_ceil(64),
            rows: Vec::new(),
        };
        let mut rows = vec![Vec::new(); count(down)];
        let jobs = rows.chunks_mut(ROWS_A_JOB).enumerate();
        for_each_in_parallel(jobs, 8 * columns.cells.len(), |(job, rows)| {
            for (down, row) in (job * ROWS_A_JOB..).zip(rows) {
                *row = columns.row(down as isize);
            }
        });
        Self { rows, ..columns }
    }

    /// A bit for each slab, for a ray that crosses plane 0 at this index. `None` if it meets nothing.
    #[inline(always)]
    pub fn slabs(&self, start: [f64; 3]) -> Option<&[u64]> {
        // The first column and row meet nothing, so it does no harm that casts round towards 0.
        let from_corner = |i: usize| (start[self.axes[i]] - self.corner[i] as f64) as i32 as usize;
        let (across, down) = (from_corner(0), from_corner(1));
        let strip = self.rows.get(down)?.get(across / 64)?;
        let words = strip.slabs.len() / 64;
        (strip.meets >> (across % 64) & 1 == 1)
            .then(|| &strip.slabs[across % 64 * words..][..words])
    }

    fn row(&self, down: isize) -> Vec<Strip> {
        let words = self.footprints.len().div_ceil(64);
        let mut strips = vec![Strip::default(); self.strips_across];
        let mut squares = vec![[0; 64]; self.strips_across];
        // With room for what is shifted past the end.
        let mut cells = vec![0; self.cells.shape()[0] + 2];
        for (word, footprints) in self.footprints.chunks(64).enumerate() {
            for (slab, footprint) in footprints.iter().enumerate() {
                if self.join_rows(footprint, down, &mut cells) {
                    shift_back(&mut cells, &footprint.across, &mut squares, slab);
                }
            }
            for (strip, square) in strips.iter_mut().zip(&mut squares) {
                let meets = square.iter().fold(0, |meets, bits| meets | bits);
                if meets != 0 {
                    transpose(square);
                    strip.meets |= meets;
                    strip.slabs.resize(64 * words, 0);
                    for (column, bits) in square.iter_mut().enumerate() {
                        strip.slabs[column * words + word] = take(bits);
                    }
                }
            }
        }
        strips
    }

    /// Adds the cells that show in the rows that a row of columns passes through in one slab. Returns
    /// whether there are any.
    #[inline(always)]
    fn join_rows(&self, footprint: &Footprint, down: isize, joined: &mut [u64]) -> bool {
        let mut any = 0;
        let rows = self.cells.shape()[if self.axes[2] == 2 { 1 } else { 2 }] as isize;
        for row in (down + footprint.down.start).max(0)..(down + footprint.down.end).min(rows) {
            let cells = match self.axes[2] {
                2 => self.cells.row(row as usize, footprint.through),
                _ => self.cells.row(footprint.through, row as usize),
            };
            for (joined, cells) in joined.iter_mut().zip(cells) {
                *joined |= cells;
                any |= cells;
            }
        }
        any != 0
    }
}

/// Sets a slab's bit of each column that passes through one of `cells`, and clears those. The first
/// column passes through those of `across`, which are up to three, and lie before the row.
#[inline(always)]
fn shift_back(cells: &mut [u64], across: &Range<isize>, squares: &mut [[u64; 64]], slab: usize) {
    let shift = (1 - across.end) as usize;
    let (mut before, mut carried) = (0, 0);
    for (word, square) in cells.iter_mut().zip(&mut squares[shift / 64..]) {
        let word = take(word);
        let wide = match across.len() {
            1 => word,
            2 => word | word << 1 | before >> 63,
            _ => word | word << 1 | before >> 63 | word << 2 | before >> 62,
        };
        square[slab % 64] = wide << (shift % 64) | carried;
        (before, carried) = (word, wide >> 1 >> (63 - shift % 64));
    }
}
