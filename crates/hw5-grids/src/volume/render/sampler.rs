//! All that reads voxels, and so all that is compiled once for each type of voxel.

use common::Volume;

use super::quad::Quad;
use crate::Number;

/// Voxels are fetched for up to so many rays at once, so that the waits for memory overlap.
pub(super) const BATCH: usize = 16;

/// 4³ voxels, by slice and row.
pub(super) type Cube = [[Quad; 4]; 4];

/// Four places, each with four voxels that lie the same distances after it.
pub(super) type Places = [usize; 4];

pub(super) trait Voxels: Sync {
    /// For the voxels of a row from `first` on, sets a bit for each of the first eight `stretches`
    /// of values that holds it. NaN is in all of them.
    fn classify(&self, first: [usize; 3], stretches: &[[f32; 2]], classes: &mut [u8]);

    /// For each of four `distances` in rising order, the voxels that lie so far after the places.
    fn gather(&self, places: &[Places], distances: [usize; 4], values: &mut [[Quad; 4]]);

    /// The cubes from these indices on. A voxel outside counts as the nearest inside.
    fn cubes(&self, firsts: &[[i32; 3]], cubes: &mut [Cube]);
}

impl<T: Number> Voxels for Volume<T> {
    fn classify(&self, [col, row, slice]: [usize; 3], stretches: &[[f32; 2]], classes: &mut [u8]) {
        classes.fill(0);
        for (bit, &[low, high]) in (0..8).zip(stretches) {
            for (class, &voxel) in classes.iter_mut().zip(&self.row(row, slice)[col..]) {
                let is_outside = (real(voxel) < low) | (real(voxel) > high);
                *class |= if is_outside { 0 } else { 1 << bit };
            }
        }
    }

    fn gather(&self, places: &[Places], distances: [usize; 4], values: &mut [[Quad; 4]]) {
        // With four slices of one length, one comparison for each place checks all of its reads.
        let length = self.len() - distances[3];
        let from = |corner: usize| &self.as_slice()[distances[corner]..][..length];
        let corners = [from(0), from(1), from(2), from(3)];
        let mut fetched = [[[T::NO_MAXIMUM; 4]; 4]; BATCH];
        for (places, fetched) in places.iter().zip(&mut fetched) {
            for (i, &place) in places.iter().enumerate() {
                for (fetched, voxels) in fetched.iter_mut().zip(corners) {
                    fetched[i] = voxels[place];
                }
            }
        }
        convert(fetched[..places.len()].as_flattened(), values.as_flattened_mut());
    }

    fn cubes(&self, firsts: &[[i32; 3]], cubes: &mut [Cube]) {
        let shape @ [cols, rows, _] = self.shape();
        let mut fetched = [[[T::NO_MAXIMUM; 4]; 16]; BATCH];
        for (first, lines) in firsts.iter().zip(&mut fetched) {
            let is_inside =
                |axis: usize| first[axis] >= 0 && first[axis] as usize + 4 <= shape[axis];
            if is_inside(0) && is_inside(1) && is_inside(2) {
                let start =
                    (first[2] as usize * rows + first[1] as usize) * cols + first[0] as usize;
                for (slice, lines) in lines.chunks_exact_mut(4).enumerate() {
                    let voxels = &self.as_slice()[start + slice * rows * cols..][..3 * cols + 4];
                    for (row, line) in lines.iter_mut().enumerate() {
                        line.copy_from_slice(&voxels[row * cols..row * cols + 4]);
                    }
                }
            } else {
                let [cols, rows, slices] = nearest_inside(*first, shape);
                for (index, line) in lines.iter_mut().enumerate() {
                    let row = self.row(rows[index % 4], slices[index / 4]);
                    line.iter_mut().zip(cols).for_each(|(voxel, col)| *voxel = row[col]);
                }
            }
        }
        convert(
            fetched[..firsts.len()].as_flattened(),
            cubes.as_flattened_mut().as_flattened_mut(),
        );
    }
}

/// Four indices in a row along each axis.
fn nearest_inside(first: [i32; 3], shape: [usize; 3]) -> [[usize; 4]; 3] {
    [0, 1, 2].map(|axis| {
        [0, 1, 2, 3].map(|step| ((first[axis] + step).max(0) as usize).min(shape[axis] - 1))
    })
}

#[inline(always)]
fn real<T: Number>(voxel: T) -> f32 {
    voxel.to_real() as f32
}

/// If this were inlined, the compiler would move the voxels into vectors one at a time.
#[inline(never)]
fn convert<T: Number>(voxels: &[[T; 4]], values: &mut [Quad]) {
    for (&[a, b, c, d], values) in voxels.iter().zip(values) {
        *values = Quad([real(a), real(b), real(c), real(d)]);
    }
}
