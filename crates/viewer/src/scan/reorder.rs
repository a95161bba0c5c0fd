//! Turning and mirroring a volume, without changing any voxel.

use common::Volume;
use common::internal::for_each_in_parallel;
use itertools::iproduct;

use super::error::Fault;
use super::memory::zeroed;
use super::voxels::Voxel;
use crate::space::Reordering;

/// The side of the cubes in which axes are swapped, so that both volumes are walked within the cache.
const TILE: usize = 16;

/// Only swapping axes takes a second volume. Mirroring is done in place.
pub fn reorder<T: Voxel>(stored: Volume<T>, order: Reordering) -> Result<Volume<T>, Fault> {
    let is_swapped = order.source != [0, 1, 2];
    let mut volume = if is_swapped { swap_axes(&stored, order.source)? } else { stored };
    let [cols, rows, _] = volume.shape();
    let steps = volume.len();
    let [cols_reversed, rows_reversed, slices_reversed] = order.reversed;
    if cols_reversed || rows_reversed {
        for_each_in_parallel(volume.as_mut_slice().chunks_mut(cols * rows), steps, |slice| {
            if cols_reversed {
                slice.chunks_mut(cols).for_each(<[T]>::reverse);
            }
            if rows_reversed {
                opposite_runs(slice, cols).for_each(|(a, b)| a.swap_with_slice(b));
            }
        });
    }
    if slices_reversed {
        let pairs = opposite_runs(volume.as_mut_slice(), cols * rows);
        // A segmentation is mostly zeros, which take no memory until they are written.
        for_each_in_parallel(pairs, steps, |(a, b)| {
            let rows = a.chunks_mut(cols).zip(b.chunks_mut(cols));
            rows.filter(|(a, b)| a != b).for_each(|(a, b)| a.swap_with_slice(b));
        });
    }
    Ok(volume)
}

/// The first run of `length` with the last, the second with the last but one, and so on.
fn opposite_runs<T>(values: &mut [T], length: usize) -> impl Iterator<Item = (&mut [T], &mut [T])> {
    let (front, back) = values.split_at_mut(values.len() / length / 2 * length);
    front.chunks_mut(length).zip(back.chunks_mut(length).rev())
}

fn swap_axes<T: Voxel>(stored: &Volume<T>, source: [usize; 3]) -> Result<Volume<T>, Fault> {
    let old = stored.shape();
    let [col_step, row_step, slice_step] = source.map(|axis| [1, old[0], old[0] * old[1]][axis]);
    let shape @ [cols, rows, _] = source.map(|axis| old[axis]);
    let mut volume = zeroed(shape)?;
    let slabs = (0..).step_by(TILE).zip(volume.as_mut_slice().chunks_mut(TILE * rows * cols));
    for_each_in_parallel(slabs, stored.len(), |(first_slice, slab): (usize, &mut [T])| {
        let slices = slab.len() / (rows * cols);
        for (top, left) in iproduct!((0..rows).step_by(TILE), (0..cols).step_by(TILE)) {
            for (slice, row) in iproduct!(0..slices, top..rows.min(top + TILE)) {
                let from = (first_slice + slice) * slice_step + row * row_step + left * col_step;
                let run = &mut slab[(slice * rows + row) * cols..][left..cols.min(left + TILE)];
                for (new, old) in
                    run.iter_mut().zip(stored.as_slice()[from..].iter().step_by(col_step))
                {
                    *new = *old;
                }
            }
        }
    });
    Ok(volume)
}

/// Where the rows of a file's order lie among the voxels of a volume in the viewer's order.
pub struct FileRows {
    first: isize,
    strides: [isize; 3],
    pub shape: [usize; 3],
}

impl FileRows {
    /// `shape` is the viewer's.
    pub fn new(shape: [usize; 3], order: Reordering) -> Self {
        let to_viewer = order.inverse().to_stored(shape);
        let strides = [1, shape[0], shape[0] * shape[1]].into();
        Self {
            first: to_viewer.origin.dot(strides) as isize,
            strides: to_viewer.steps.map(|step| step.dot(strides) as isize),
            shape: order.inverse().permute(shape),
        }
    }

    /// The offsets of the voxels of one of the file's rows, in order.
    pub fn offsets(&self, row: usize, slice: usize) -> impl Iterator<Item = usize> + use<> {
        let [along, down, through] = self.strides;
        let start = self.first + row as isize * down + slice as isize * through;
        (0..self.shape[0] as isize).map(move |col| (start + col * along) as usize)
    }

    /// Copies one of the file's rows into `out`.
    pub fn read<T: Copy>(&self, voxels: &[T], row: usize, slice: usize, out: &mut [T]) {
        let mut offsets = self.offsets(row, slice);
        if self.strides[0] == 1 {
            out.copy_from_slice(&voxels[offsets.next().unwrap_or(0)..][..out.len()]);
        } else {
            out.iter_mut().zip(offsets).for_each(|(out, offset)| *out = voxels[offset]);
        }
    }
}
