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
        let along = |start: usize| {
            let second = self.voxels[start + across].to_real() as f32;
            mix(self.voxels[start].to_real() as f32, second, x)
        };
        let near = mix(along(offset), along(offset + down), y);
        let far = mix(along(offset + through), along(offset + through + down), y);
        mix(near, far, z)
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
        // Four voxels of a row are mixed at once, which the compiler makes one instruction.
        let [_, down, through] = self.strides;
        let [x, y, z] = shares;
        let first = offset - 1 - down - through;
        let row = |row: usize, slice: usize| -> [f32; 4] {
            let voxels = &self.voxels[first + row * down + slice * through..][..4];
            array::from_fn(|col| voxels[col].to_real() as f32)
        };
        let mix_rows = |a: [f32; 4], b: [f32; 4], share: f32| -> [f32; 4] {
            array::from_fn(|col| mix(a[col], b[col], share))
        };
        let change = |[a, b, c, d]: [[f32; 4]; 4], share: f32| {
            let (before, after) = (mix_rows(a, b, share), mix_rows(c, d, share));
            mix(after[1] - before[1], after[2] - before[2], x)
        };
        let by_row: [[f32; 4]; 4] = array::from_fn(|j| mix_rows(row(j, 1), row(j, 2), z));
        let by_slice: [[f32; 4]; 4] = array::from_fn(|k| mix_rows(row(1, k), row(2, k), y));
        let [a, b, c, d] = mix_rows(by_row[1], by_row[2], y);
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
