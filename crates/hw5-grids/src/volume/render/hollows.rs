//! How deep each pixel lies below its surroundings, and so how little light reaches it.
//!
//! A sparse grid of rays gives a small picture of depths, which is blurred. What lies behind that
//! blurred surface is in a hollow, or behind an edge. This is Luft, Colditz and Deussen's unsharp
//! masking of the depth buffer.

use std::iter::StepBy;
use std::ops::Range;

use common::Grid;
use common::internal::for_each_in_parallel;

use super::camera::Camera;
use super::light::Hit;
use crate::box_blur;

/// The blur reaches so many of the sparse rays each way, twice.
const REACH: usize = 2;
/// The share of its light that the deepest hollow loses.
const DARKEST: f32 = 0.66;

/// Gives the columns and the hits of a row's rays, which are so many pixels apart.
pub(super) type CastSparsely<'a> =
    &'a (dyn Fn(usize, StepBy<Range<usize>>) -> Vec<(usize, Hit)> + Sync);

pub(super) struct Hollows {
    /// The pixels from one sparse ray to the next.
    stride: usize,
    /// The blurred depths, which reach as far past the picture's edges as a lattice's rays do.
    depths: Grid<f32>,
    /// The depth of a hollow that is half as dark as the deepest.
    half_dark: f32,
}

impl Hollows {
    /// `None` if the camera darkens none.
    pub fn new(camera: &Camera, half_diagonal: f64, cast: CastSparsely) -> Option<Self> {
        let width = camera.hollow_width.filter(|&width| width > 0.0)?;
        let pixels = (width / camera.pixel_size / 4.0).min(camera.rows.max(camera.cols) as f64);
        let stride = ((pixels / REACH as f64).round() as usize).max(2);
        let reach = ((pixels / stride as f64).round() as usize).max(1);
        let [rows, cols] =
            [camera.rows, camera.cols].map(|side| (side + Camera::MOST_STRIDE) / stride + 2);
        let [mut depths, mut weights] = [(); 2].map(|()| Grid::filled(rows, cols, 0.0f32));
        let lines =
            depths.as_mut_slice().chunks_mut(cols).zip(weights.as_mut_slice().chunks_mut(cols));
        for_each_in_parallel(lines.enumerate(), 64 * rows * cols, |(row, (depths, weights))| {
            for (col, hit) in cast(row * stride, (0..cols * stride).step_by(stride)) {
                (depths[col / stride], weights[col / stride]) =
                    (hit.depth * hit.opacity, hit.opacity);
            }
        });
        let [mut depths, weights] =
            [depths, weights].map(|grid| box_blur(&box_blur(&grid, [reach; 2]), [reach; 2]));
        for (depth, weight) in depths.as_mut_slice().iter_mut().zip(&weights) {
            // Where there is next to nothing, the surroundings count as far behind.
            *depth = (*depth + 1e-3) / (weight + 1e-3);
        }
        Some(Self { stride, depths, half_dark: (0.25 * width / half_diagonal) as f32 })
    }

    pub fn darken(&self, row: usize, hits: &mut [(usize, Hit)]) {
        let mix = |from: f32, to: f32, share: f32| from + (to - from) * share;
        let per_pixel = 1.0 / self.stride as f32;
        let [above, below] = [0, 1].map(|next| self.depths.row(row / self.stride + next));
        let down = (row % self.stride) as f32 * per_pixel;
        for (col, hit) in hits.iter_mut().filter(|(_, hit)| !hit.is_cut) {
            let (left, past) = (*col / self.stride, *col % self.stride);
            let side = |col: usize| mix(above[col], below[col], down);
            let around = mix(side(left), side(left + 1), past as i32 as f32 * per_pixel);
            let below = (hit.depth - around).max(0.0);
            let kept = 1.0 - DARKEST * below / (below + self.half_dark);
            hit.light *= kept;
            hit.highlight *= kept * kept;
        }
    }
}
