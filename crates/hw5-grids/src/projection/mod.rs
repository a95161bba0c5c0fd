//! Images in which each pixel sums up one ray of voxels.

mod fold;
mod rotated;

use std::ops::Range;

use common::{Axis, Grid, Volume};

use crate::Number;
use fold::{Greatest, Maximum, Mean, Minimum, project};
pub use rotated::rotated_maximum_projection;

/// The largest value on each ray along `axis`, found by visiting each pixel's ray in turn.
///
/// # Panics
/// If the rays have no voxels.
pub fn plain_maximum_intensity_projection<T: Copy + Ord>(
    volume: &Volume<T>,
    axis: Axis,
) -> Grid<T> {
    let (rows, cols) = volume.image_shape(axis);
    Grid::from_fn(rows, cols, |pos| {
        let voxel = |depth| match axis {
            Axis::X => volume[[depth, pos.col, pos.row]],
            Axis::Y => volume[[pos.col, depth, pos.row]],
            Axis::Z => volume[[pos.col, pos.row, depth]],
        };
        (0..volume.side(axis)).map(voxel).max().expect("a ray has a voxel")
    })
}

/// The largest value on each ray along `axis`, as an image shaped like a slice on that axis.
///
/// It gives the image of [`plain_maximum_intensity_projection`] many times sooner: it reads the
/// voxels in the order in which they are stored, and a large volume on every core.
/// NaN is skipped, and a ray of only NaN gives NaN. A ray of no integers gives the type's `MIN`.
///
/// ```
/// # use hw5_grids::{Axis, Volume, grid, maximum_intensity_projection};
/// let volume = Volume::from_vec([2, 1, 2], vec![-5, -2, -3, -9])?;
/// assert_eq!(maximum_intensity_projection(&volume, Axis::Z), grid![[-3, -2]]);
/// # Ok::<(), hw5_grids::ShapeError>(())
/// ```
pub fn maximum_intensity_projection<T: Number>(volume: &Volume<T>, axis: Axis) -> Grid<T> {
    slab_maximum_projection(volume, 0..volume.side(axis), axis)
}

/// The smallest value on each ray along `axis`.
///
/// NaN is skipped, and a ray of only NaN gives NaN. A ray of no integers gives the type's `MAX`.
pub fn minimum_intensity_projection<T: Number>(volume: &Volume<T>, axis: Axis) -> Grid<T> {
    slab_minimum_projection(volume, 0..volume.side(axis), axis)
}

/// The mean of each ray along `axis`. NaN is skipped, and a ray with nothing else gives NaN.
pub fn mean_intensity_projection<T: Number>(volume: &Volume<T>, axis: Axis) -> Grid<f64> {
    slab_mean_projection(volume, 0..volume.side(axis), axis)
}

/// [`maximum_intensity_projection`] of only the indices `slab` along `axis`.
///
/// # Panics
/// If `slab` is out of range.
#[track_caller]
pub fn slab_maximum_projection<T: Number>(
    volume: &Volume<T>,
    slab: Range<usize>,
    axis: Axis,
) -> Grid<T> {
    // The quicker way for floats fails on a ray of only NaN, so a volume that shows any skips it.
    // The test is `const` so that this way is not even compiled for integers.
    let mut glimpse = volume.as_slice().iter().step_by((volume.len() / 256) | 1);
    if const { T::BOTTOM.is_some() } && !glimpse.any(|voxel| voxel.to_real().is_nan()) {
        let image = project::<T, Greatest<T>>(volume, slab.clone(), axis);
        if image.iter().all(|&pixel| Some(pixel) > T::BOTTOM) {
            return image;
        }
    }
    project::<T, Maximum<T>>(volume, slab, axis)
}

/// [`minimum_intensity_projection`] of only the indices `slab` along `axis`.
///
/// # Panics
/// If `slab` is out of range.
#[track_caller]
pub fn slab_minimum_projection<T: Number>(
    volume: &Volume<T>,
    slab: Range<usize>,
    axis: Axis,
) -> Grid<T> {
    project::<T, Minimum<T>>(volume, slab, axis)
}

/// [`mean_intensity_projection`] of only the indices `slab` along `axis`.
///
/// # Panics
/// If `slab` is out of range.
#[track_caller]
pub fn slab_mean_projection<T: Number>(
    volume: &Volume<T>,
    slab: Range<usize>,
    axis: Axis,
) -> Grid<f64> {
    let mut means = project::<T, Mean<false>>(volume, slab.clone(), axis);
    // Only a sum of 64-bit floats can overflow.
    if const { T::BOTTOM.is_some() && size_of::<T>() == 8 }
        && means.iter().any(|mean| mean.is_infinite())
    {
        let scaled = project::<T, Mean<true>>(volume, slab, axis);
        for (mean, scaled) in means.iter_mut().zip(scaled).filter(|(mean, _)| !mean.is_finite()) {
            *mean = scaled;
        }
    }
    means
}
