//! For each small square of pixels, the steps at which its rays can meet something.
//!
//! Every block that is not clear is projected onto the picture, and sets a bit for each step that
//! it spans in each tile that it covers. A ray then takes samples only at the steps that are set.

use std::ops::Range;

use super::blocks::{BlockMaxima, SIDE};
use super::camera::Rays;
use super::lanes::{LANES, LaneSet, Lanes, Mask};

/// A small square of pixels, whose rays travel together.
pub(super) struct Tile<'a> {
    pub rows: Range<usize>,
    pub cols: Range<usize>,
    /// A bit for each step at which they are in a block that is not clear.
    pub steps: &'a [u64],
}

impl Tile<'_> {
    /// Its steps among one for each lane, from `step` on.
    #[inline]
    pub fn steps_from(&self, step: usize) -> LaneSet {
        let word = |index: usize| u128::from(self.steps.get(index).copied().unwrap_or(0));
        LaneSet(((word(step / 64) | word(step / 64 + 1) << 64) >> (step % 64)) as u8)
    }
    /// The first of its steps from `step` on.
    #[inline]
    pub fn next_step(&self, step: usize) -> Option<usize> {
        let mut word = step / 64;
        let mut bits = self.steps.get(word)? & u64::MAX << (step % 64);
        while bits == 0 {
            word += 1;
            bits = *self.steps.get(word)?;
        }
        Some(64 * word + bits.trailing_zeros() as usize)
    }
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
        let [along, next_row, next_layer] =
            rays.per_voxel.map(|way| way.map(|change| (change * SIDE as f64) as f32));
        let corner = rays.project([half; 3]).map(|place| place as f32);
        let band =
            [tiles.rows.start as f32 - outer_reach[1], tiles.rows.end as f32 + outer_reach[1]];
        let drop = along[1] * across as f32;
        let band_for_rows = [band[0] - drop.max(0.0), band[1] - drop.min(0.0)];
        for layer in 0..deep {
            let first = moved(corner, next_layer, layer);
            for block_row in crossing(first[1], next_row[1], band_for_rows, down) {
                let first = moved(first, next_row, block_row);
                let is_face =
                    layer == 0 || block_row == 0 || layer + 1 == deep || block_row + 1 == down;
                let in_band = crossing(first[1], along[1], band, across);
                let maxima = &blocks.maxima.row(block_row, layer)[in_band.clone()];
                for (block, maxima) in in_band.step_by(LANES).zip(maxima.chunks(LANES)) {
                    let is_seen = Lanes::padded(maxima).above(low);
                    if is_seen.any() {
                        let index = Lanes::INDICES + block as i32 as f32;
                        let on_axis = |i: usize| index * along[i] + first[i];
                        let is_face = is_face || block == 0 || block + LANES >= across;
                        let reach = if is_face { outer_reach } else { inner_reach };
                        tiles.mark(
                            [on_axis(0), on_axis(1), on_axis(2)],
                            reach,
                            is_seen,
                            rays.steps,
                        );
                    }
                }
            }
        }
        tiles
    }

    /// For the lanes of `mask`, sets the bits of the box that reaches so far around `middle`.
    #[inline]
    fn mark(&mut self, middle: [Lanes; 3], reach: [f32; 3], mut mask: Mask, steps: usize) {
        let mut span = |i: usize, before: f32, among: Range<usize>| {
            let middle = middle[i] - among.start as i32 as f32;
            whole_numbers(middle - before, middle + reach[i], among.len(), &mut mask)
        };
        let [left, right] = span(0, reach[0], 0..self.cols);
        let [top, bottom] = span(1, reach[1], self.rows.clone());
        // The step before counts too, as a ray may start between two.
        let [near, far] = span(2, reach[2] + 1.0, 0..steps);

        let words_a_row = self.cols.div_ceil(1 << self.shift) * self.words_a_tile;
        for lane in mask.lanes() {
            let tile = |pixels: &[u32; LANES]| (pixels[lane] >> self.shift) as usize;
            let (near, far) = (near[lane] as usize, far[lane] as usize);
            for word in near / 64..far / 64 + 1 {
                let from_near = u64::MAX << near.saturating_sub(64 * word);
                let to_far = u64::MAX >> (64 * word + 63).saturating_sub(far);
                for row in tile(&top)..tile(&bottom) + 1 {
                    for col in tile(&left)..tile(&right) + 1 {
                        self.bits[row * words_a_row + col * self.words_a_tile + word] |=
                            from_near & to_far;
                    }
                }
            }
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Tile<'_>> {
        let side = 1 << self.shift;
        let tiles_across = self.cols.div_ceil(side);
        self.bits.chunks(self.words_a_tile).enumerate().map(move |(tile, steps)| {
            let top = self.rows.start + tile / tiles_across * side;
            let left = tile % tiles_across * side;
            let rows = top..self.rows.end.min(top + side);
            Tile { rows, cols: left..self.cols.min(left + side), steps }
        })
    }
}

/// The first and the last of `0..count` between two bounds. Lanes with none are taken from `mask`.
#[inline(always)]
fn whole_numbers(low: Lanes, high: Lanes, count: usize, mask: &mut Mask) -> [[u32; LANES]; 2] {
    let last = (count - 1) as i32 as f32;
    *mask = *mask & !low.above(last) & !high.below(0.0);
    let nearest = |place: Lanes| place.max(0.0).min(last).round().1;
    [nearest(low + 0.5), nearest(high - 0.5)]
}

fn moved(from: [f32; 3], step: [f32; 3], times: usize) -> [f32; 3] {
    let times = times as i32 as f32;
    [from[0] + step[0] * times, from[1] + step[1] * times, from[2] + step[2] * times]
}

/// The indices, among `0..count`, for which `first + index * step` may lie between two bounds.
fn crossing(first: f32, step: f32, [low, high]: [f32; 2], count: usize) -> Range<usize> {
    if step.abs() * (count as f32) < 0.5 {
        return if (low - 1.0..high + 1.0).contains(&first) { 0..count } else { 0..0 };
    }
    let (a, b) = ((low - first) / step, (high - first) / step);
    (a.min(b) as usize).min(count)..((a.max(b) + 1.0) as usize).min(count)
}
