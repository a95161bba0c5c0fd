//! A scan resampled onto another grid.

use std::sync::{Arc, OnceLock};

use common::Volume;
use hw5_grids::{Plane, Sampling, sample_plane};
use itertools::{Itertools, iproduct};

use super::{Scan, guess_content};
use crate::scan::content::Content;
use crate::scan::error::Fault;
use crate::scan::frame::Frame;
use crate::scan::memory::{check_size, zeroed};
use crate::scan::voxels::{Interval, Voxel, with_volumes};
use crate::space::{Affine, Stack, VoxelGrid};

impl Scan {
    /// Whether any frame looks like a mask or an atlas, which an empty first one does not tell.
    pub(crate) fn has_a_frame_of_labels(&self) -> bool {
        let is_labels = |frame: &Arc<Frame>| {
            guess_content(&frame.voxels, self.rescale, &self.details) != Content::Map
        };
        self.frames.iter().any(is_labels)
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

    /// Every frame on `grid`, trilinearly if `is_smooth`. A sheared scan is interpolated only once.
    pub(crate) fn resliced(&self, grid: VoxelGrid, is_smooth: bool) -> Result<Self, Fault> {
        let to_grid = grid.affine.then(&self.grid.affine.inverse());
        let to_source = self.to_acquired.map_or(to_grid, |to_acquired| to_grid.then(&to_acquired));
        check_size(grid.shape, self.frames() * self.channels())?;
        let padding = self.details.padding;
        let sampling = if is_smooth { Sampling::TRILINEAR } else { Sampling::NEAREST };
        let slicer = Slicer {
            shape: grid.shape,
            to_source,
            sampling: sampling.skipping(padding.low..=padding.high),
            padding,
            zero: self.rescale.undo(0.0),
        };
        let reslice = |frame: &Arc<Frame>| {
            let source = if self.to_acquired.is_some() { frame.acquired() } else { &frame.voxels };
            let voxels = with_volumes!(source, |volumes| Voxel::wrap(
                volumes.iter().map(|volume| slicer.apply(volume)).try_collect()?
            ));
            Ok::<_, Fault>(Arc::new(Frame { voxels, originals: None, ..**frame }))
        };
        let to_file = self.order.inverse();
        let stack = Stack::even(
            to_file.to_stored(grid.shape).then(&grid.affine),
            to_file.permute(grid.shape)[2],
        );
        Ok(Self {
            frames: self.frames.iter().map(reslice).try_collect()?,
            grid,
            stack,
            is_resampled: false,
            to_acquired: None,
            details: self.details.clone(),
            content: OnceLock::new(),
            usual_window: OnceLock::new(),
            usual_peak: OnceLock::new(),
            bounds: OnceLock::new(),
            ..*self
        })
    }
}

struct Slicer {
    shape: [usize; 3],
    to_source: Affine,
    sampling: Sampling,
    padding: Interval,
    /// The stored value of a real zero.
    zero: f64,
}

impl Slicer {
    fn apply<T: Voxel>(&self, old: &Volume<T>) -> Result<Volume<T>, Fault> {
        let [cols, rows, _] = self.shape;
        let [across, down, _] = self.to_source.steps;
        let [outside, missing] = if self.padding.exists() {
            [self.padding.low; 2]
        } else {
            [background(old, self.zero), f64::NAN]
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
