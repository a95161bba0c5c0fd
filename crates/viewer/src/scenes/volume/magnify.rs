//! From an image of values to grey pixels.
//!
//! Values are interpolated first and windowed after, which keeps an edge such as the skull's smooth
//! in a narrow window.

use std::ops::Range;

use hw6_graphics::{Pixmap, Rect};

use crate::scan::{Image, Linear};

/// Draws `image` over `frame`. `brightness` takes a stored value to 0 for black and 1 for white.
pub fn draw(
    picture: &mut Pixmap,
    image: &dyn Image,
    frame: Rect,
    brightness: Linear,
    blocky: bool,
) {
    let ((rows, cols), width) = (image.shape(), picture.width());
    let down = Taps::new(frame.top..frame.bottom, picture.height(), rows, blocky);
    let across = Taps::new(frame.left..frame.right, width, cols, blocky);
    let (Some(&first_col), Some(&last_first)) = (across.firsts.first(), across.firsts.last())
    else {
        return;
    };

    // Each voxel row is scaled across once, and kept for as long as pixel rows use it.
    let mut values = vec![0.0; last_first + across.count - first_col];
    let mut kept = vec![(usize::MAX, vec![0.0f32; across.pixels.len()]); down.count];
    let mut sums = vec![0.0f32; across.pixels.len()];
    for (y, (first_row, weights)) in down.pixels.clone().zip(down.iter()) {
        sums.fill(0.0);
        for (row, weight) in (first_row..).zip(weights) {
            let (kept_row, scaled) = &mut kept[row % down.count];
            if std::mem::replace(kept_row, row) != row {
                image.read_row(row, first_col, brightness, &mut values);
                for (pixel, (first, weights)) in scaled.iter_mut().zip(across.iter()) {
                    *pixel = weights
                        .iter()
                        .zip(&values[first - first_col..])
                        .map(|(w, value)| w * value)
                        .sum();
                }
            }
            sums.iter_mut().zip(&*scaled).for_each(|(sum, value)| *sum += weight * value);
        }
        let line = &mut picture.pixels_mut()[y * width..][across.pixels.clone()];
        line.iter_mut().zip(&sums).for_each(|(pixel, &sum)| *pixel = grey(sum));
    }
}

#[inline]
fn grey(brightness: f32) -> u32 {
    // Adding 2^23 rounds to a whole number in the low bits. Unlike a cast, that vectorises well.
    let level = (brightness.clamp(0.0, 1.0) * 255.0 + 8_388_608.0).to_bits() & 0xff;
    level << 16 | level << 8 | level
}

/// Along one direction, the voxels that each pixel mixes.
struct Taps {
    pixels: Range<usize>,
    /// How many voxels a pixel mixes.
    count: usize,
    firsts: Vec<usize>,
    weights: Vec<f32>,
}

impl Taps {
    fn new(span: Range<f64>, pixels: usize, voxels: usize, blocky: bool) -> Self {
        let [start, end] = [span.start, span.end].map(|edge| (edge.round() as usize).min(pixels));
        let voxels_a_pixel = voxels as f64 / (span.end - span.start);
        // When shrinking, the tent widens so that no voxel is skipped.
        let radius = voxels_a_pixel.max(1.0);
        let count = if blocky && voxels_a_pixel <= 1.0 {
            1
        } else {
            ((2.0 * radius).ceil() as usize).min(voxels)
        };
        let (mut firsts, mut weights) = (Vec::new(), Vec::new());
        for pixel in start..end {
            let middle = ((pixel as f64 + 0.5 - span.start) * voxels_a_pixel - 0.5)
                .clamp(0.0, (voxels - 1) as f64);
            let first = ((middle + 1.0 - count as f64 / 2.0) as usize).min(voxels - count);
            let tent = (first..first + count)
                .map(|voxel| (radius - (voxel as f64 - middle).abs()).max(0.0));
            let total: f64 = tent.clone().sum();
            firsts.push(first);
            weights.extend(tent.map(|weight| (weight / total) as f32));
        }
        Self { pixels: start..end, count, firsts, weights }
    }

    fn iter(&self) -> impl Iterator<Item = (usize, &[f32])> {
        self.firsts.iter().copied().zip(self.weights.chunks_exact(self.count))
    }
}
