//! A 2D image of any voxel type. It stays in that type, which is a quarter the size of real values.

use std::rc::Rc;

use common::{Grid, Pos};
use hw5_grids::pan_image;

use super::Linear;
use super::voxels::{Voxel, sample};

pub trait Image {
    /// `(rows, cols)`.
    fn shape(&self) -> (usize, usize);
    fn stored(&self, pos: Pos) -> f64;
    /// Fills `out` with the brightness of the voxels from `first_col` on. NaN is black.
    fn read_row(&self, row: usize, first_col: usize, brightness: Linear, out: &mut [f32]);
    fn panned(&self, pan: [isize; 2], background: f64) -> Rc<dyn Image>;
    /// Some stored values from all over the image.
    fn sample(&self) -> Vec<f64>;
}

impl<T: Voxel> Image for Grid<T> {
    fn shape(&self) -> (usize, usize) {
        Grid::shape(self)
    }

    fn stored(&self, pos: Pos) -> f64 {
        self[pos].into()
    }

    fn read_row(&self, row: usize, first_col: usize, brightness: Linear, out: &mut [f32]) {
        // A value far outside the window would otherwise flood its neighbours when they are mixed.
        const FURTHEST: f32 = 6.0;
        for (out, &voxel) in out.iter_mut().zip(&self.row(row)[first_col..]) {
            let value = brightness.apply(voxel.into()) as f32;
            *out = if value.is_nan() { 0.0 } else { value.clamp(-FURTHEST, 1.0 + FURTHEST) };
        }
    }

    fn panned(&self, [dx, dy]: [isize; 2], background: f64) -> Rc<dyn Image> {
        Rc::new(pan_image(self, dx, dy, T::nearest(background)))
    }

    fn sample(&self) -> Vec<f64> {
        sample(self.as_slice())
    }
}
