//! A [`Scan`], and what can be asked of it.

mod assemble;
mod from_volume;
mod places;
mod reslice;
mod usual;

use std::path::PathBuf;
use std::sync::OnceLock;

use common::Axis;

use super::bounds::Bounds;
use super::content::{self, Content};
use super::details::Details;
use super::error::{Error, ErrorKind, Fault};
use super::over_time::OverTime;
use super::voxels::{Voxels, with_volumes};
use super::window::{Rescale, Window};
use crate::space::{Affine, Geometry, Reordering, Stack, VoxelGrid};

/// What a format's reader hands over: voxels in the file's order, and what the file says of them.
pub struct Acquisition {
    pub voxels: Voxels,
    pub geometry: Geometry,
    /// Its slope is positive, so that a maximum stays a maximum.
    pub rescale: Rescale,
    pub details: Details,
}

/// What the user asks to have changed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Adjustments {
    /// Millimetres along the viewer's axes.
    pub spacing: Option<[f64; 3]>,
    pub as_acquired: bool,
    pub content: Option<Content>,
    pub over_time: Option<OverTime>,
}

/// Voxels that were never interpolated, and where they lie.
pub struct Acquired<'a> {
    pub voxels: &'a Voxels,
    pub stack: Stack,
}

/// A volume, or a time series of volumes, with its place in the world.
///
/// Indices are in the file's own order, as nibabel counts. For DICOM they are the column, the row
/// and the slice along the normal.
pub struct Scan {
    /// On `grid`: columns run to the patient's left, rows to the back and slices to the feet.
    voxels: Voxels,
    grid: VoxelGrid,
    order: Reordering,
    /// The file's places, and also its voxels if `voxels` are resampled or unevenly spaced.
    stack: Stack,
    originals: Option<Voxels>,
    is_resampled: bool,
    to_acquired: Option<Affine>,
    plane: Axis,
    rescale: Rescale,
    /// The least and the greatest stored value.
    range: [f64; 2],
    details: Details,
    adjustments: Adjustments,
    content: OnceLock<Content>,
    usual_window: OnceLock<Window>,
    usual_peak: OnceLock<f64>,
    bounds: OnceLock<Bounds>,
}

impl Scan {
    /// The number of voxels along each of the file's axes.
    pub fn shape(&self) -> [usize; 3] {
        match &self.originals {
            Some(originals) => originals.shape(),
            None => self.order.inverse().permute(self.grid.shape),
        }
    }

    /// The number of time points, which is at least 1.
    pub fn frames(&self) -> usize {
        self.voxels.volume_count() / self.channels()
    }

    /// The matrix that takes `[i, j, k, 1]` to millimetres, with x to the patient's right, y to the
    /// front and z up.
    ///
    /// It is `None` if the file does not say where its voxels lie, or if its slices are so unevenly
    /// spaced that no matrix places them all. [`world`](Self::world) places those too.
    pub fn affine(&self) -> Option<[[f64; 4]; 4]> {
        (self.grid.space.is_some() && self.stack.is_even()).then(|| self.stack.affine.rows())
    }

    /// The millimetres of a voxel's centre, if the file says where its voxels lie.
    pub fn world(&self, index: [usize; 3]) -> Option<[f64; 3]> {
        self.grid.space.map(|_| self.stack.world_at(index.into()).0)
    }

    /// A voxel's real value as it was acquired, or `None` if the index or the frame is out of range.
    ///
    /// Padding is NaN, and a colour is the mean of its red, green and blue.
    pub fn value(&self, index: [usize; 3], frame: usize) -> Option<f64> {
        let is_inside =
            frame < self.frames() && index.iter().zip(self.shape()).all(|(&i, side)| i < side);
        let sum =
            || (0..self.channels()).map(|channel| self.channel(index, frame, channel)).sum::<f64>();
        is_inside.then(|| sum() / self.channels() as f64)
    }

    /// What a user should know about how the file was read, one sentence at a time.
    pub fn notes(&self) -> impl Iterator<Item = &str> {
        self.details.notes.iter().map(|note| note.text.as_str())
    }

    /// The real value of one channel at one of the file's indices.
    pub(crate) fn channel(&self, index: [usize; 3], frame: usize, channel: usize) -> f64 {
        let volume = frame * self.channels() + channel;
        self.real(match &self.originals {
            Some(originals) => originals.stored(volume, index),
            None => {
                let on_grid = self.order.inverse().to_stored(self.grid.shape).apply(index.into());
                self.voxels.stored(volume, on_grid.nearest_voxel(self.grid.shape))
            }
        })
    }

    /// The real value of a stored one. Padding is NaN.
    #[inline]
    pub(crate) fn real(&self, stored: f64) -> f64 {
        if self.details.padding.contains(stored) { f64::NAN } else { self.rescale.apply(stored) }
    }

    pub(crate) fn voxels(&self) -> &Voxels {
        &self.voxels
    }

    pub(crate) fn grid(&self) -> &VoxelGrid {
        &self.grid
    }

    pub(crate) fn order(&self) -> Reordering {
        self.order
    }

    pub(crate) fn stack(&self) -> &Stack {
        &self.stack
    }

    /// The file's own voxels in its own order, if the grid does not hold just those.
    pub(crate) fn originals(&self) -> Option<&Voxels> {
        self.originals.as_ref()
    }

    pub(crate) fn is_resampled(&self) -> bool {
        self.is_resampled
    }

    pub(crate) fn acquired(&self) -> Acquired<'_> {
        match &self.originals {
            Some(voxels) => Acquired { voxels, stack: self.stack.clone() },
            None => {
                let stack = Stack::even(self.grid.affine, self.grid.shape[2]);
                Acquired { voxels: &self.voxels, stack }
            }
        }
    }

    /// The axis along which it was taken.
    pub(crate) fn plane(&self) -> Axis {
        self.plane
    }

    pub(crate) fn rescale(&self) -> Rescale {
        self.rescale
    }

    pub(crate) fn details(&self) -> &Details {
        &self.details
    }

    pub(crate) fn adjustments(&self) -> Adjustments {
        self.adjustments
    }

    pub(crate) fn channels(&self) -> usize {
        if self.details.is_color { 3 } else { 1 }
    }

    /// The file's or folder's name.
    pub(crate) fn name(&self) -> String {
        let Some(path) = &self.details.path else {
            return if self.details.is_phantom { "Synthetic head phantom" } else { "volume" }
                .into();
        };
        path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
    }

    /// The path as it was given, or else the name.
    pub(crate) fn path(&self) -> PathBuf {
        self.details.path.clone().unwrap_or_else(|| self.name().into())
    }

    pub(crate) fn error(&self, kind: ErrorKind, cause: impl std::fmt::Display) -> Error {
        Fault::new(kind, cause).in_file(self.path())
    }

    pub(crate) fn stored_range(&self) -> [f64; 2] {
        self.range
    }

    pub(crate) fn real_range(&self) -> [f64; 2] {
        self.range.map(|stored| self.rescale.apply(stored))
    }

    pub(crate) fn content(&self) -> Content {
        *self.content.get_or_init(|| guess_content(&self.voxels, self.rescale, &self.details))
    }
}

impl std::fmt::Debug for Scan {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Scan {:?}, {} frames of {:?}", self.name(), self.frames(), self.shape())
    }
}

fn guess_content(voxels: &Voxels, rescale: Rescale, details: &Details) -> Content {
    if details.is_color {
        return Content::Map;
    }
    with_volumes!(voxels, |volumes| content::guess(&volumes[0], rescale))
}
