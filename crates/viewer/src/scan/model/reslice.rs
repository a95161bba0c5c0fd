//! A scan resampled onto another grid.

use std::ops::Range;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use common::Volume;
use hw5_grids::{Plane, Sampling, sample_plane};
use itertools::{Itertools, iproduct};

use super::{Acquisition, Adjustments, Scan, guess_content};
use crate::scan::content::Content;
use crate::scan::details::Details;
use crate::scan::error::{Error, Fault};
use crate::scan::frame::Frame;
use crate::scan::memory::{check_size, zeroed};
use crate::scan::progress::Progress;
use crate::scan::store::Holding;
use crate::scan::supply::{Extent, FrameReader, Supply};
use crate::scan::voxels::{Voxel, Voxels, with_volumes};
use crate::scan::window::Rescale;
use crate::space::{Affine, Geometry, Space, VoxelGrid};

impl Scan {
    /// Whether any of the first frames looks like a mask or an atlas. An empty one does not tell.
    pub(crate) fn has_a_frame_of_labels(&self) -> bool {
        let is_labels = |frame: &Arc<Frame>| {
            guess_content(&frame.voxels, self.rescale, &self.details) != Content::Map
        };
        self.store.first.iter().any(is_labels)
    }

    /// The least real value that its type can hold, if that is above zero.
    pub(crate) fn floor_above_zero(&self) -> Option<f64> {
        fn nearest<T: Voxel>(_: &[Volume<T>], stored: f64) -> f64 {
            T::nearest(stored).into()
        }
        let zero = self.rescale.undo(0.0);
        let voxels = &self.first_frame().voxels;
        let held = with_volumes!(voxels, |volumes| nearest(volumes, zero));
        (voxels.is_integer() && held > zero + 0.5).then(|| self.rescale.apply(held))
    }

    /// The same frames on `grid`, trilinearly if `is_smooth`. Each is resampled when it is read, and
    /// a sheared scan is interpolated only once.
    pub(crate) fn resliced(
        self: &Arc<Self>,
        grid: &VoxelGrid,
        is_smooth: bool,
    ) -> Result<Self, Error> {
        let (shape, affine) = self.in_file_order(grid);
        let to_grid = affine.then(&self.grid.affine.inverse());
        let padding = self.details.padding;
        let sampling = if is_smooth { Sampling::TRILINEAR } else { Sampling::NEAREST };
        let slicer = Slicer {
            scan: Arc::clone(self),
            shape,
            to_source: self.to_acquired.map_or(to_grid, |to_acquired| to_grid.then(&to_acquired)),
            sampling: sampling.skipping(padding.low..=padding.high),
        };
        let extent = Extent { shape, is_divisible: true, ..self.store.extent };
        let geometry = Geometry::placed(affine, shape[2], grid.space.unwrap_or(Space::Aligned));
        let make = Box::new(move |number| slicer.frame(number));
        Self::made(extent, geometry, self.rescale, self.details.clone(), make)
    }

    /// The shape and the affine of a grid, with its axes in the order of this scan's file.
    pub(crate) fn in_file_order(&self, grid: &VoxelGrid) -> ([usize; 3], Affine) {
        let to_file = self.order.inverse();
        (to_file.permute(grid.shape), to_file.to_stored(grid.shape).then(&grid.affine))
    }

    /// A scan whose frames are each made when they are needed, and not kept.
    pub(crate) fn made(
        extent: Extent,
        geometry: Geometry,
        rescale: Rescale,
        details: Details,
        make: Make,
    ) -> Result<Self, Error> {
        check_size(extent.shape, extent.frames)
            .map_err(|fault| fault.in_file(details.path_or_name()))?;
        let acquisition = Acquisition {
            supply: Supply::File(Box::new(Made { extent, make })),
            geometry,
            rescale,
            details,
        };
        let passing = Adjustments { holding: Holding::Passing, ..Adjustments::default() };
        Self::new(acquisition, passing, &Progress::default())
    }
}

/// Gives a frame by its number.
pub type Make =
    Box<dyn Fn(usize) -> Result<Voxels, Error> + Send + Sync + UnwindSafe + RefUnwindSafe>;

struct Made {
    extent: Extent,
    make: Make,
}

impl FrameReader for Made {
    fn extent(&self) -> Extent {
        self.extent
    }

    fn check_claims(&self) -> Result<(), Error> {
        Ok(())
    }

    fn read(&self, frames: Range<usize>, _: &Progress) -> Result<Vec<Voxels>, Error> {
        frames.map(&self.make).collect()
    }

    fn check_rest(&self, _: &Progress) -> Result<(), Error> {
        Ok(())
    }
}

struct Slicer {
    scan: Arc<Scan>,
    shape: [usize; 3],
    to_source: Affine,
    sampling: Sampling,
}

impl Slicer {
    fn frame(&self, number: usize) -> Result<Voxels, Error> {
        let (scan, frame) = (&self.scan, self.scan.frame(number, &Progress::default())?);
        let source = if scan.to_acquired.is_some() { frame.acquired() } else { &frame.voxels };
        let resliced = with_volumes!(source, |volumes| volumes
            .iter()
            .map(|volume| self.apply(volume))
            .try_collect()
            .map(Voxel::wrap));
        resliced.map_err(|fault| fault.in_file(scan.path()))
    }

    fn apply<T: Voxel>(&self, old: &Volume<T>) -> Result<Volume<T>, Fault> {
        let [cols, rows, _] = self.shape;
        let [across, down, _] = self.to_source.steps;
        let padding = self.scan.details.padding;
        let [outside, missing] = if padding.exists() {
            [padding.low; 2]
        } else {
            [background(old, self.scan.rescale.undo(0.0)), f64::NAN]
        };
        let mut new = zeroed::<T>(self.shape)?;
        for (slice, voxels) in new.as_mut_slice().chunks_mut(cols * rows).enumerate() {
            let plane = Plane::new(
                rows,
                cols,
                self.to_source.apply([0, 0, slice].into()).0,
                down.0,
                across.0,
            );
            let values = sample_plane(old, &plane, self.sampling);
            for ((row, col), voxel, &value) in
                itertools::izip!(iproduct!(0..rows, 0..cols), voxels, values.as_slice())
            {
                let is_inside = || {
                    self.to_source.apply([col, row, slice].into()).voxel_in(old.shape()).is_some()
                };
                *voxel = T::nearest(match value.is_nan() {
                    false => value,
                    true if is_inside() => missing,
                    true => outside,
                });
            }
        }
        Ok(new)
    }
}

/// What lies around the anatomy: zero, unless the corners are mostly below that or NaN, as a CT's air is.
fn background<T: Voxel>(volume: &Volume<T>, zero: f64) -> f64 {
    let [cols, rows, slices] = volume.shape().map(|side| [0, side - 1]);
    let corners = iproduct!(cols, rows, slices)
        .map(|(col, row, slice)| -> f64 { volume[[col, row, slice]].into() });
    let median = corners.sorted_by(f64::total_cmp).nth(4).unwrap_or(zero);
    if median > zero { zero } else { median }
}
