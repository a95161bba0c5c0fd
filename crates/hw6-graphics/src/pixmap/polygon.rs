//! Polygons with exact coverage.
//!
//! An edge that passes through a pixel covers everything to its right by the height that it
//! travels there: positive going down, and negative going up. So each pixel records that height,
//! and the area that the edge leaves uncovered on its left. A running sum along the row then gives
//! every pixel's coverage, and the stretches that no edge touched are plain fills.
//!
//! The result is exact except in a pixel where the outline crosses itself.

use super::paint::{FULL, Paint};
use crate::{Grid, Point, Rect, clip};

/// Coordinates are whole numbers of 1/4096 pixel, so a row's heights cancel exactly.
const BITS: u32 = 12;
const ONE: i64 = 1 << BITS;
/// Large polygons are drawn in bands of about this many pixels, which fit in the cache.
const BAND: f64 = 32_768.0;

type Fixed = [i64; 2];

#[derive(Clone, Copy, Default)]
struct Cell {
    height: i32,
    uncovered: i32,
}

/// Working memory, which is all zero between polygons.
#[derive(Clone, Default)]
pub(super) struct Rasterizer {
    cells: Vec<Cell>,
    /// One bit for each cell that an edge passed through.
    touched: Vec<u64>,
    /// Cells a row: a multiple of 64.
    stride: usize,
}

impl Rasterizer {
    pub fn fill(&mut self, pixels: &mut Grid<u32>, visible: Rect, points: &[Point], paint: Paint) {
        let Some(bounds) = Rect::around(points).filter(|rect| rect.overlaps(visible)) else {
            return;
        };
        if visible.encloses(bounds) && (bounds.width() + 64.0) * bounds.height() <= BAND {
            return self.fill_inside(pixels, bounds, points, paint);
        }
        let (points, shown) = (clip::polygon(points, visible), bounds.intersection(visible));
        let band_rows = (BAND / (shown.width() + 64.0)).ceil().max(16.0);
        for top in (shown.top as usize..shown.bottom.ceil() as usize).step_by(band_rows as usize) {
            let band = Rect { top: top as f64, bottom: top as f64 + band_rows, ..visible };
            let part = clip::polygon(&points, band);
            if let Some(bounds) = Rect::around(&part) {
                self.fill_inside(pixels, bounds, &part, paint);
            }
        }
    }

    /// Fills a polygon whose `bounds` are all on the picture.
    fn fill_inside(
        &mut self,
        pixels: &mut Grid<u32>,
        bounds: Rect,
        points: &[Point],
        paint: Paint,
    ) {
        let fix = |value: f64| (value * ONE as f64 + 0.5) as i64;
        let pixel = |value: f64| (fix(value) >> BITS) as usize;
        let (left, top) = (pixel(bounds.left), pixel(bounds.top));
        let rows = pixel(bounds.bottom) - top + 1;
        self.stride = (pixel(bounds.right) - left + 1).next_multiple_of(64);
        if self.cells.len() < rows * self.stride {
            self.cells.resize(rows * self.stride, Cell::default());
            self.touched.resize(rows * self.stride / 64, 0);
        }
        let local = |p: &Point| [fix(p.x) - left as i64 * ONE, fix(p.y) - top as i64 * ONE];
        let mut from = local(&points[points.len() - 1]);
        for to in points.iter().map(local) {
            if (to[0] - from[0]).abs() > (to[1] - from[1]).abs() {
                self.add_edge::<0, 1>(from, to);
            } else {
                self.add_edge::<1, 0>(from, to);
            }
            from = to;
        }
        for row in 0..rows {
            // An outline that touches the picture's far edges reaches one cell past them.
            let line = if top + row < pixels.rows() { pixels.row_mut(top + row) } else { &mut [] };
            self.sweep(row, line.get_mut(left..).unwrap_or_default(), paint);
        }
    }

    /// Walks an edge a pixel at a time along its `LONG` coordinate. Such a step meets two pixels at
    /// most. Always recording two pieces, though one may be empty, avoids an unpredictable branch.
    #[inline]
    fn add_edge<const LONG: usize, const SHORT: usize>(&mut self, from: Fixed, to: Fixed) {
        if from[1] == to[1] {
            return;
        }
        let (mut here, end, sign) =
            if from[LONG] < to[LONG] { (from, to, 1) } else { (to, from, -1) };
        let mut sheet =
            Sheet { cells: &mut self.cells, touched: &mut self.touched, stride: self.stride };
        let (start, run, rise) = (here, end[LONG] - here[LONG], end[SHORT] - here[SHORT]);
        let slope = (rise << 32) / run;
        let inverse = (run << 20) / rise.abs().max(1);
        while here[LONG] < end[LONG] {
            let (mut turn, mut next) = (here, end);
            next[LONG] = ((here[LONG] | (ONE - 1)) + 1).min(end[LONG]);
            if next[LONG] < end[LONG] {
                next[SHORT] = start[SHORT] + (((next[LONG] - start[LONG]) * slope) >> 32);
            }
            turn[SHORT] = if rise > 0 {
                ((here[SHORT] | (ONE - 1)) + 1).min(next[SHORT])
            } else {
                ((here[SHORT] - 1) & !(ONE - 1)).max(next[SHORT])
            };
            let run_to_turn = ((turn[SHORT] - here[SHORT]).abs() * inverse) >> 20;
            turn[LONG] = (here[LONG] + run_to_turn).min(next[LONG]);
            sheet.add_piece(here, turn, sign);
            sheet.add_piece(turn, next, sign);
            here = next;
        }
    }

    /// Paints one row into `line`, and leaves its cells zero.
    #[inline]
    fn sweep(&mut self, row: usize, line: &mut [u32], paint: Paint) {
        const STEP: u32 = ONE as u32 / FULL;
        let coverage = |area: i32| ((area.unsigned_abs() + STEP / 2) / STEP).min(FULL);
        let cells = &mut self.cells[row * self.stride..][..self.stride];
        let words = &mut self.touched[row * self.stride / 64..][..self.stride / 64];
        let (mut height, mut painted) = (0i32, 0);
        for (word, first_col) in words.iter_mut().zip((0..).step_by(64)) {
            let mut bits = std::mem::take(word);
            while bits != 0 {
                let col = first_col + bits.trailing_zeros() as usize;
                bits &= bits - 1;
                if col > painted && height != 0 {
                    paint.span(line.get_mut(painted..col).unwrap_or_default(), coverage(height));
                }
                let cell = std::mem::take(&mut cells[col]);
                height = height.wrapping_add(cell.height);
                if let Some(pixel) = line.get_mut(col) {
                    paint.blend(pixel, coverage(height.wrapping_sub(cell.uncovered)));
                }
                painted = col + 1;
            }
        }
    }
}

/// The working memory as plain slices, which stay in registers while an edge is walked.
struct Sheet<'a> {
    cells: &'a mut [Cell],
    touched: &'a mut [u64],
    stride: usize,
}

impl Sheet<'_> {
    /// Records a piece of an edge that lies within one pixel.
    #[inline]
    fn add_piece(&mut self, from: Fixed, to: Fixed, sign: i64) {
        let [x, y] = [(from[0] + to[0]) >> 1, (from[1] + to[1]) >> 1];
        let height = (to[1] - from[1]) * sign;
        let index = (y >> BITS) as usize * self.stride + (x >> BITS) as usize;
        let cell = &mut self.cells[index];
        cell.height = cell.height.wrapping_add(height as i32);
        cell.uncovered = cell.uncovered.wrapping_add(((height * (x & (ONE - 1))) >> BITS) as i32);
        self.touched[index / 64] |= 1 << (index % 64);
    }
}
