//! One loop for every projection. It reads whole rows in storage order, so the compiler turns it
//! into vector instructions and it runs as fast as memory can feed it.

use std::ops::Range;

use common::internal::for_each_in_parallel;
use common::{Axis, Grid, Volume};

use crate::Number;

/// What is known about a ray from the voxels seen so far.
pub(super) trait Ray<T>: Copy {
    type Pixel: Copy + Send;
    const UNSEEN: Self;

    fn see(self, voxel: T) -> Self;
    fn pixel(self) -> Self::Pixel;

    /// The ray that runs along `row`.
    fn along(row: &[T]) -> Self;
}

/// Pixels made in one job: few enough to stay in cache, and enough to read long runs of memory.
const BAND: usize = 1 << 14;

#[track_caller]
pub(super) fn project<T: Number, R: Ray<T>>(
    volume: &Volume<T>,
    slab: Range<usize>,
    axis: Axis,
) -> Grid<R::Pixel> {
    let side = volume.side(axis);
    assert!(
        slab.start <= slab.end && slab.end <= side,
        "slab {slab:?} is outside axis {axis:?}, which has {side} voxels"
    );
    let (rows, cols) = volume.image_shape(axis);
    let mut image = Grid::filled(rows, cols, R::UNSEEN.pixel());
    if volume.is_empty() {
        return image;
    }
    let (band_rows, steps) = (BAND.div_ceil(cols), image.len() * slab.len());
    let bands = image.as_mut_slice().chunks_mut(band_rows * cols);
    for_each_in_parallel((0..).step_by(band_rows).zip(bands), steps, |(top, band)| {
        let mut rays = vec![R::UNSEEN; band.len()];
        let (voxels, width) = (volume.as_slice(), volume.side(Axis::X));
        match axis {
            Axis::X => {
                let lines = voxels[top * cols * width..].chunks_exact(width);
                for (ray, line) in rays.iter_mut().zip(lines) {
                    *ray = R::along(&line[slab.clone()]);
                }
            }
            Axis::Y => {
                for (slice, rays) in (top..).zip(rays.chunks_mut(cols)) {
                    slab.clone().for_each(|row| see_row(rays, volume.row(row, slice)));
                }
            }
            // The band's rows lie one after the other in a slice, so they fold as one long row.
            Axis::Z => {
                for slice in slab.clone() {
                    see_row(&mut rays, &voxels[(slice * rows + top) * cols..]);
                }
            }
        }
        band.iter_mut().zip(rays).for_each(|(pixel, ray)| *pixel = ray.pixel());
    });
    image
}

/// Shows each of the parallel `rays` its voxel of `row`.
#[inline]
pub(super) fn see_row<T: Copy, R: Ray<T>>(rays: &mut [R], row: &[T]) {
    for (ray, &voxel) in rays.iter_mut().zip(row) {
        *ray = ray.see(voxel);
    }
}

macro_rules! extreme {
    ($name:ident, $unseen:ident, $choose:ident) => {
        #[derive(Clone, Copy)]
        pub(super) struct $name<T>(T);

        impl<T: Number> Ray<T> for $name<T> {
            type Pixel = T;
            const UNSEEN: Self = Self(T::$unseen);

            fn see(self, voxel: T) -> Self {
                Self(self.0.$choose(voxel))
            }

            fn pixel(self) -> T {
                self.0
            }

            fn along(row: &[T]) -> Self {
                row.iter().fold(Self::UNSEEN, |ray, &voxel| ray.see(voxel))
            }
        }
    };
}

extreme!(Maximum, NO_MAXIMUM, larger);
extreme!(Minimum, NO_MINIMUM, smaller);

#[derive(Clone, Copy)]
pub(super) struct Mean {
    sum: f64,
    count: f64,
}

impl<T: Number> Ray<T> for Mean {
    type Pixel = f64;
    const UNSEEN: Self = Self { sum: 0.0, count: 0.0 };

    fn see(self, voxel: T) -> Self {
        let real = voxel.to_real();
        let (value, weight) = if real.is_nan() { (0.0, 0.0) } else { (real, 1.0) };
        Self { sum: self.sum + value, count: self.count + weight }
    }

    fn pixel(self) -> f64 {
        self.sum / self.count
    }

    fn along(row: &[T]) -> Self {
        row.iter().fold(<Self as Ray<T>>::UNSEEN, |ray, &voxel| ray.see(voxel))
    }
}
