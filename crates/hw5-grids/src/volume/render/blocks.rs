//! The greatest value in each small block of a volume.

use std::ops::Range;

use common::Volume;
use common::internal::for_each_in_parallel;

use crate::Number;

/// A block spans this many gaps between voxels on each side, and shares its faces with the next.
const SIDE: usize = 4;

/// What lets a [`Tissue`](crate::Tissue) skip the air of one volume, whatever its transfer function.
///
/// It takes four bytes for every 64 voxels.
#[derive(Clone, Debug)]
pub struct BlockMaxima {
    maxima: Volume<f32>,
    volume_shape: [usize; 3],
}

impl BlockMaxima {
    /// Reads the volume once, on every core.
    pub fn new<T: Number>(volume: &Volume<T>) -> Self {
        let volume_shape @ [cols, rows, slices] = volume.shape();
        let shape = volume_shape.map(|side| side.saturating_sub(1).div_ceil(SIDE).max(1));
        let mut maxima = Volume::filled(shape, f32::NEG_INFINITY);
        let within = |block: usize, side: usize| SIDE * block..side.min(SIDE * block + SIDE + 1);
        let layers = maxima.as_mut_slice().chunks_mut(shape[0] * shape[1]).enumerate();
        for_each_in_parallel(layers, volume.len(), |(layer, maxima)| {
            let mut line = vec![T::NO_MAXIMUM; cols];
            for (block_row, maxima) in maxima.chunks_mut(shape[0]).enumerate() {
                line.fill(T::NO_MAXIMUM);
                for slice in within(layer, slices) {
                    for row in within(block_row, rows) {
                        for (greatest, &voxel) in line.iter_mut().zip(volume.row(row, slice)) {
                            *greatest = greatest.larger(voxel);
                        }
                    }
                }
                for (block, maximum) in maxima.iter_mut().enumerate() {
                    let greatest =
                        line[within(block, cols)].iter().copied().fold(T::NO_MAXIMUM, T::larger);
                    *maximum = greatest.to_real() as f32;
                }
            }
        });
        Self { maxima, volume_shape }
    }

    pub(super) fn volume_shape(&self) -> [usize; 3] {
        self.volume_shape
    }

    /// The columns of a row outside which no voxel is above `low`.
    pub(super) fn span_above(&self, low: f32, row: usize, slice: usize) -> Range<usize> {
        let [_, rows, layers] = self.maxima.shape();
        let maxima = self.maxima.row((row / SIDE).min(rows - 1), (slice / SIDE).min(layers - 1));
        let is_above = |&maximum: &f32| maximum > low;
        let Some(first) = maxima.iter().position(is_above) else { return 0..0 };
        let last = maxima.iter().rposition(is_above).unwrap_or(first);
        SIDE * first..self.volume_shape[0].min(SIDE * (last + 1) + 1)
    }
}
