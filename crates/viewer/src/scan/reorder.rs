//! Turning and mirroring a volume, without changing any voxel.

use common::Volume;
use common::internal::for_each_in_parallel;
use itertools::iproduct;

use super::voxels::{Voxel, zeroed};

/// The side of the cubes in which axes are swapped, so that both volumes are walked within the cache.
const TILE: usize = 16;

/// Makes each axis from the stored axis `source[axis]`, and then reverses those that `reversed` says.
pub fn reorder<T: Voxel>(
    stored: Volume<T>,
    source: [usize; 3],
    reversed: [bool; 3],
) -> Result<Volume<T>, String> {
    let mut volume = if source == [0, 1, 2] { stored } else { swap_axes(&stored, source)? };
    let ([cols, rows, _], steps) = (volume.shape(), volume.len());
    if reversed[0] || reversed[1] {
        for_each_in_parallel(volume.as_mut_slice().chunks_mut(cols * rows), steps, |slice| {
            if reversed[0] {
                slice.chunks_mut(cols).for_each(<[T]>::reverse);
            }
            if reversed[1] {
                opposite_runs(slice, cols).for_each(|(a, b)| a.swap_with_slice(b));
            }
        });
    }
    if reversed[2] {
        for_each_in_parallel(opposite_runs(volume.as_mut_slice(), cols * rows), steps, |(a, b)| {
            a.swap_with_slice(b);
        });
    }
    Ok(volume)
}

/// The first run of `length` with the last, the second with the last but one, and so on.
fn opposite_runs<T>(values: &mut [T], length: usize) -> impl Iterator<Item = (&mut [T], &mut [T])> {
    let (front, back) = values.split_at_mut(values.len() / length / 2 * length);
    front.chunks_mut(length).zip(back.chunks_mut(length).rev())
}

fn swap_axes<T: Voxel>(stored: &Volume<T>, source: [usize; 3]) -> Result<Volume<T>, String> {
    let old = stored.shape();
    let [col_step, row_step, slice_step] = source.map(|axis| [1, old[0], old[0] * old[1]][axis]);
    let shape @ [cols, rows, _] = source.map(|axis| old[axis]);
    let mut volume = zeroed(shape)?;
    let slabs = (0..).step_by(TILE).zip(volume.as_mut_slice().chunks_mut(TILE * rows * cols));
    for_each_in_parallel(slabs, stored.len(), |(first_slice, slab): (usize, &mut [T])| {
        for (top, left) in iproduct!((0..rows).step_by(TILE), (0..cols).step_by(TILE)) {
            for (slice, row) in iproduct!(0..slab.len() / (rows * cols), top..rows.min(top + TILE))
            {
                let from = (first_slice + slice) * slice_step + row * row_step + left * col_step;
                let run = &mut slab[(slice * rows + row) * cols..][left..cols.min(left + TILE)];
                run.iter_mut()
                    .zip(stored.as_slice()[from..].iter().step_by(col_step))
                    .for_each(|(new, old)| *new = *old);
            }
        }
    });
    Ok(volume)
}
