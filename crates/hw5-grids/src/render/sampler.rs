//! Values and gradients between voxels.

use std::array;

use common::Volume;

use crate::Number;

pub(super) struct Sampler<'a, T> {
    voxels: &'a [T],
    shape: [usize; 3],
    /// The index of the last voxel, and of the last that has another after it.
    last: [f32; 3],
    last_cell: [i32; 3],
    /// From a voxel to the next along each axis, or 0 if there is only one.
    strides: [usize; 3],
}

/// The eight voxels around a place: the offset of the first, and how far along each axis it is.
#[derive(Clone, Copy)]
struct Cell {
    index: [usize; 3],
    offset: usize,
    shares: [f32; 3],
}

#[inline(always)]
fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// The compiler does all four at once.
#[inline(always)]
fn mix_four(from: [f32; 4], to: [f32; 4], share: f32) -> [f32; 4] {
    let lane = |i: usize| mix(from[i], to[i], share);
    [lane(0), lane(1), lane(2), lane(3)]
}

impl<'a, T: Number> Sampler<'a, T> {
    pub fn new(volume: &'a Volume<T>) -> Self {
        let shape = volume.shape();
        let strides = [1, shape[0], shape[0] * shape[1]];
        Self {
            voxels: volume.as_slice(),
            shape,
            last: shape.map(|side| (side - 1) as f32),
            last_cell: shape.map(|side| side.saturating_sub(2) as i32),
            strides: array::from_fn(|axis| if shape[axis] > 1 { strides[axis] } else { 0 }),
        }
    }

    pub fn last(&self) -> [f32; 3] {
        self.last
    }

    /// A place outside the voxels' centres counts as the nearest one inside.
    #[inline(always)]
    fn cell(&self, place: [f32; 3]) -> Cell {
        // Adding 2²³ rounds to a whole number in the low bits, in fewer instructions than a cast.
        const ROUNDER: f32 = 12_582_912.0;
        let mut cell = Cell { index: [0; 3], offset: 0, shares: [0.0; 3] };
        for (axis, &index) in place.iter().enumerate() {
            let index = if index > 0.0 { index } else { 0.0 };
            let index = if index < self.last[axis] { index } else { self.last[axis] };
            let rounded = (index - 0.5 + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits());
            let below = rounded.cast_signed().min(self.last_cell[axis]);
            cell.index[axis] = below as usize;
            cell.offset += below as usize * self.strides[axis];
            cell.shares[axis] = index - below as f32;
        }
        cell
    }

    #[inline(always)]
    fn interpolate(&self, offset: usize, [x, y, z]: [f32; 3]) -> f32 {
        let [across, down, through] = self.strides;
        let square = |first: usize| {
            let at = |offset: usize| self.voxels[first + offset].to_real() as f32;
            [at(0), at(across), at(down), at(down + across)]
        };
        let [a, b, c, d] = mix_four(square(offset), square(offset + through), z);
        mix(mix(a, c, y), mix(b, d, y), x)
    }

    /// A bound on the values between two opposite corners of a box. It is the greatest voxel that
    /// any of them is mixed from, or infinity if the box is too wide for one look at each row.
    #[inline]
    pub fn bound(&self, least: [f32; 3], most: [f32; 3]) -> f32 {
        const WIDEST: usize = 8;
        let (first, last) = (self.cell(least), self.cell(most));
        let count = |axis: usize| (last.index[axis] - first.index[axis] + 2).min(self.shape[axis]);
        let mut greatest = [T::NO_MAXIMUM; WIDEST];
        for slice in 0..count(2) {
            for row in 0..count(1) {
                let start = first.offset + row * self.strides[1] + slice * self.strides[2];
                let Some(voxels) = self.voxels[start..].first_chunk::<WIDEST>() else {
                    return f32::INFINITY;
                };
                for (greatest, &voxel) in greatest.iter_mut().zip(voxels) {
                    *greatest = greatest.larger(voxel);
                }
            }
        }
        greatest.get(..count(0)).map_or(f32::INFINITY, |cols| {
            cols.iter().copied().fold(T::NO_MAXIMUM, T::larger).to_real() as f32
        })
    }

    #[inline(always)]
    pub fn value(&self, place: [f32; 3]) -> f32 {
        let cell = self.cell(place);
        self.interpolate(cell.offset, cell.shares)
    }

    /// Along each axis, the value one voxel on less the value one voxel back. Unlike the slope
    /// within a cell, that changes smoothly from one cell to the next.
    #[inline]
    pub fn gradient(&self, place: [f32; 3]) -> [f32; 3] {
        let Cell { index, offset, shares } = self.cell(place);
        if (0..3).any(|axis| index[axis] == 0 || index[axis] + 2 >= self.shape[axis]) {
            return self.gradient_at_face(place);
        }
        let [_, down, through] = self.strides;
        let [x, y, z] = shares;
        let first = offset - 1 - down - through;
        let row = |row: usize, slice: usize| {
            let voxels = &self.voxels[first + row * down + slice * through..][..4];
            let at = |col: usize| voxels[col].to_real() as f32;
            [at(0), at(1), at(2), at(3)]
        };
        let change = |[a, b, c, d]: [[f32; 4]; 4], share: f32| {
            let (before, after) = (mix_four(a, b, share), mix_four(c, d, share));
            mix(after[1] - before[1], after[2] - before[2], x)
        };
        let (mut by_row, mut by_slice) = ([[0.0; 4]; 4], [[0.0; 4]; 4]);
        for i in 0..4 {
            by_row[i] = mix_four(row(i, 1), row(i, 2), z);
            by_slice[i] = mix_four(row(1, i), row(2, i), y);
        }
        let [a, b, c, d] = mix_four(by_row[1], by_row[2], y);
        [mix(c - a, d - b, x), change(by_row, y), change(by_slice, z)]
    }

    #[cold]
    fn gradient_at_face(&self, place: [f32; 3]) -> [f32; 3] {
        array::from_fn(|axis| {
            let shifted = |by: f32| {
                self.value(array::from_fn(|i| place[i] + if i == axis { by } else { 0.0 }))
            };
            shifted(1.0) - shifted(-1.0)
        })
    }
}
