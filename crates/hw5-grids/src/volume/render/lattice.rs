//! Rays a few pixels apart, and rays for the pixels between only where those disagree.
//!
//! Where a voxel covers several pixels, a smooth surface holds no more detail than such a lattice
//! finds. Edges get a ray for every pixel.

use std::mem::swap;
use std::ops::Range;

use super::caster::{Caster, Row};
use super::light::Hit;

/// How much neighbouring rays may differ, and still be taken to meet one smooth surface.
const OPACITY_SLACK: f32 = 0.25;
const LIGHT_SLACK: f32 = 0.28;
/// In the distance between them.
const DEPTH_SLACK: f32 = 12.0;

/// Takes a row of the picture, and the columns and hits of some of its rays that meet something.
pub(super) type TakeHits<'a> = &'a (dyn Fn(usize, &[(usize, Hit)]) + Sync);

pub(super) struct Lattice<'a> {
    pub caster: &'a Caster<'a>,
    pub cols: usize,
    /// The pixels from one ray to the next.
    pub stride: usize,
    /// The change of a hit's depth over the length of a pixel.
    pub depth_a_pixel: f32,
}

impl<'a> Lattice<'a> {
    pub fn draw(&self, rows: Range<usize>, take: TakeHits) {
        let (stride, mut work) = (self.stride, Row::default());
        if stride == 1 {
            return rows.for_each(|row| take(row, self.caster.cast(row, 0..self.cols, &mut work)));
        }
        let squares = self.cols.div_ceil(stride);
        let [mut above, mut below] = [(); 2].map(|()| vec![Hit::NOTHING; squares + 1]);
        let (mut smooth, mut rough, mut hits) = (Vec::new(), Vec::new(), Vec::new());
        self.cast_line(rows.start, &mut below, &mut work);
        for top in rows.clone().step_by(stride) {
            swap(&mut above, &mut below);
            self.cast_line(top + stride, &mut below, &mut work);
            smooth.clear();
            rough.clear();
            for square in 0..squares {
                let corners =
                    [&above[square], &above[square + 1], &below[square], &below[square + 1]];
                if corners.iter().any(|hit| hit.opacity > 0.0) {
                    if self.agree(corners) { &mut smooth } else { &mut rough }.push(square);
                }
            }
            for row in top..rows.end.min(top + stride) {
                hits.clear();
                let down = (row - top) as f32 / stride as f32;
                for &square in &smooth {
                    let left = above[square].towards(&below[square], down);
                    let right = above[square + 1].towards(&below[square + 1], down);
                    for (col, step) in self.cols_of(square).zip(0u8..) {
                        hits.push((col, left.towards(&right, f32::from(step) / stride as f32)));
                    }
                }
                // The first pixel of a square has its ray already.
                let known = usize::from(row == top);
                if row == top {
                    let corners = rough.iter().map(|&square| (square * stride, above[square]));
                    hits.extend(corners.filter(|(_, hit)| hit.opacity > 0.0));
                }
                take(row, &hits);
                let cols = rough.iter().flat_map(|&square| self.cols_of(square).skip(known));
                take(row, self.caster.cast(row, cols, &mut work));
            }
        }
    }

    fn cols_of(&self, square: usize) -> Range<usize> {
        square * self.stride..self.cols.min((square + 1) * self.stride)
    }

    fn cast_line(&self, row: usize, line: &mut [Hit], work: &mut Row<'a>) {
        line.fill(Hit::NOTHING);
        let cols = (0..line.len() * self.stride).step_by(self.stride);
        for &(col, hit) in self.caster.cast(row, cols, work) {
            line[col / self.stride] = hit;
        }
    }

    #[inline]
    fn agree(&self, [a, b, c, d]: [&Hit; 4]) -> bool {
        let depth_slack = DEPTH_SLACK * self.stride as f32 * self.depth_a_pixel;
        let are_alike = |a: &Hit, b: &Hit| {
            ((a.opacity - b.opacity).abs() <= OPACITY_SLACK)
                & ((a.light - b.light).abs() <= LIGHT_SLACK)
                & ((a.depth - b.depth).abs() <= depth_slack)
                & ((a.opacity > 0.0, a.is_cut) == (b.opacity > 0.0, b.is_cut))
        };
        are_alike(a, d) & are_alike(b, c) & are_alike(a, b)
    }
}
