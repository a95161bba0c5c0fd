//! For each small square of pixels, the steps at which its rays can meet something.
//!
//! Every block that is not clear is projected onto the picture, and sets a bit for each step that
//! it spans in each tile that it covers. A ray then takes samples only at the steps that are set.

use std::ops::Range;

use super::blocks::{BlockMaxima, SIDE};
use super::camera::Rays;

/// A small square of pixels, whose rays travel together.
pub(super) struct Tile {
    pub rows: Range<usize>,
    pub cols: Range<usize>,
}

/// The tiles of one band of rows.
pub(super) struct Tiles {
    rows: Range<usize>,
    cols: usize,
    /// A tile's side is 2 to this power.
    shift: u32,
    words_a_tile: usize,
    bits: Vec<u64>,
}

impl Tiles {
    /// About half of a block's side in the picture. Finer tiles would skip little more.
    fn shift(rays: &Rays) -> u32 {
        let pixels_a_voxel =
            rays.per_voxel.iter().map(|way| way[0].hypot(way[1])).fold(0.0, f64::max);
        ((pixels_a_voxel * SIDE as f64 / 2.0) as u32).clamp(4, 32).ilog2()
    }

    /// A whole number of tiles, and few enough that every core gets several bands.
    pub fn band_rows(rays: &Rays, rows: usize) -> usize {
        (rows / 16).clamp(8, 32).next_multiple_of(1 << Self::shift(rays))
    }

    pub fn new(
        blocks: &BlockMaxima,
        rays: &Rays,
        low: f32,
        rows: Range<usize>,
        cols: usize,
    ) -> Self {
        let shift = Self::shift(rays);
        let words_a_tile = rays.steps.div_ceil(64);
        let count = rows.len().div_ceil(1 << shift) * cols.div_ceil(1 << shift);
        let mut tiles =
            Self { rows, cols, shift, words_a_tile, bits: vec![0; count * words_a_tile] };

        // Blocks at the volume's faces reach half a voxel further, and the rest allows for rounding.
        let half = SIDE as f64 / 2.0;
        let reach_of = |half: f64| {
            [0, 1, 2]
                .map(|i| (rays.per_voxel.iter().map(|way| way[i].abs()).sum::<f64>() * half) as f32)
        };
        let (inner_reach, outer_reach) = (reach_of(half + 0.01), reach_of(half + 0.51));
        let [across, down, deep] = blocks.maxima.shape();
        let along = rays.per_voxel[0].map(|change| (change * SIDE as f64) as f32);
        let band =
            [tiles.rows.start as f32 - outer_reach[1], tiles.rows.end as f32 + outer_reach[1]];
        for layer in 0..deep {
            for block_row in 0..down {
                let middle = [0, block_row, layer].map(|block| (SIDE * block) as f64 + half);
                let first = rays.project(middle).map(|place| place as f32);
                let is_face =
                    layer == 0 || block_row == 0 || layer + 1 == deep || block_row + 1 == down;
                let maxima = blocks.maxima.row(block_row, layer);
                for block in
                    crossing(first[1], along[1], band, across).filter(|&block| maxima[block] > low)
                {
                    let middle = [0, 1, 2].map(|i| first[i] + along[i] * block as f32);
                    let is_face = is_face || block == 0 || block + 1 == across;
                    tiles.mark(middle, if is_face { outer_reach } else { inner_reach }, rays.steps);
                }
            }
        }
        tiles
    }

    /// Sets the bits of the box that reaches so far around `middle`.
    #[inline]
    fn mark(&mut self, middle: [f32; 3], reach: [f32; 3], steps: usize) {
        // The whole numbers within reach, among those of `range`.
        let span = |i: usize, range: Range<usize>| {
            let first = ((middle[i] - reach[i] + 1.0) as i32).max(range.start as i32);
            let end = ((middle[i] + reach[i] + 1.0) as i32).min(range.end as i32);
            (first < end).then(|| [first as usize - range.start, (end - 1) as usize - range.start])
        };
        let Some([left, right]) = span(0, 0..self.cols) else { return };
        let Some([top, bottom]) = span(1, self.rows.clone()) else { return };
        // The steps on either side count too, as a ray may start or end between two.
        let near = ((middle[2] - reach[2]) as i32).clamp(0, steps as i32 - 1) as usize;
        let far = ((middle[2] + reach[2]) as i32).clamp(0, steps as i32 - 1) as usize;
        let tiles_across = self.cols.div_ceil(1 << self.shift);
        for word in near / 64..=far / 64 {
            let from_near = u64::MAX << near.saturating_sub(64 * word);
            let to_far = u64::MAX >> (64 * word + 63).saturating_sub(far);
            for tile_row in top >> self.shift..(bottom >> self.shift) + 1 {
                for tile in left >> self.shift..(right >> self.shift) + 1 {
                    self.bits[(tile_row * tiles_across + tile) * self.words_a_tile + word] |=
                        from_near & to_far;
                }
            }
        }
    }

    /// Each tile in which there may be something to see, and the steps at which there may be.
    pub fn iter(&self) -> impl Iterator<Item = (Tile, impl Iterator<Item = f32>)> {
        let side = 1 << self.shift;
        let tiles_across = self.cols.div_ceil(side);
        let tiles = self.bits.chunks(self.words_a_tile).enumerate();
        tiles.filter(|(_, steps)| steps.iter().any(|&word| word != 0)).map(move |(tile, steps)| {
            let top = self.rows.start + tile / tiles_across * side;
            let left = tile % tiles_across * side;
            let (rows, cols) =
                (top..self.rows.end.min(top + side), left..self.cols.min(left + side));
            (Tile { rows, cols }, set_bits(steps))
        })
    }
}

fn set_bits(words: &[u64]) -> impl Iterator<Item = f32> {
    (0..).step_by(64).zip(words).flat_map(|(first, &word): (i32, _)| {
        let rests = std::iter::successors(Some(word), |&bits| Some(bits & bits.wrapping_sub(1)));
        rests
            .take_while(|&bits| bits != 0)
            .map(move |bits| (first + bits.trailing_zeros() as i32) as f32)
    })
}

/// The indices, among `0..count`, for which `first + index * step` may lie between two bounds.
fn crossing(first: f32, step: f32, [low, high]: [f32; 2], count: usize) -> Range<usize> {
    if step.abs() * (count as f32) < 0.5 {
        return if (low - 1.0..high + 1.0).contains(&first) { 0..count } else { 0..0 };
    }
    let (a, b) = ((low - first) / step, (high - first) / step);
    (a.min(b) as usize).min(count)..((a.max(b) + 1.0) as usize).min(count)
}
