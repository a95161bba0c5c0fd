//! The one step that makes a [`Scan`] of what a file holds, and what can then be asked of it.

use std::path::PathBuf;
use std::sync::OnceLock;

use common::Axis;
use itertools::Itertools;

use super::anatomy::Anatomy;
use super::content::{self, Content};
use super::details::{Details, Note};
use super::error::{Error, ErrorKind, Fault};
use super::over_time::OverTime;
use super::reorder::reorder;
use super::resample::{Blend, Plan};
use super::voxels::{Padding, Voxel, Voxels, sample, with_volumes};
use super::window::{Rescale, Window};
use crate::space::{Affine, Geometry, Reordering, SIDES, Stack, Vec3, VoxelGrid};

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
    plane: Axis,
    rescale: Rescale,
    /// The least and the greatest stored value.
    range: [f64; 2],
    details: Details,
    adjustments: Adjustments,
    content: OnceLock<Content>,
    usual_window: OnceLock<Window>,
    usual_peak: OnceLock<f64>,
    anatomy: OnceLock<Anatomy>,
}

impl Scan {
    pub(crate) fn new(acquisition: Acquisition, asked: Adjustments) -> Result<Self, Fault> {
        let Acquisition { voxels, geometry, rescale, mut details } =
            summarise_frames(acquisition, asked.over_time)?;
        let range = voxels.range(details.padding);
        let [low, high] = range.map(|stored| rescale.apply(stored));
        let suggested =
            details.suggested_window.filter(|window| (low..=high).contains(&window.level));
        details.window = details.window.or(suggested);
        let content = OnceLock::new();
        if let Some(known) = asked.content.or(details.is_labels.then_some(Content::Labels)) {
            content.get_or_init(|| known);
        }

        let irregularities = geometry.stack.irregularities(voxels.shape()[1]).join(", ");
        let is_resampled = !irregularities.is_empty() && !asked.as_acquired;
        let mut measured = geometry.measured;
        let mut remarks = Vec::new();
        let (shown, originals, order, affine);
        if is_resampled {
            let plan = Plan::new(voxels.shape(), &geometry.stack)?;
            let content = *content.get_or_init(|| guess_content(&voxels, rescale, &details));
            let blend = Blend { is_nearest: content != Content::Map, padding: details.padding };
            order = Reordering::nearest(plan.affine.steps);
            affine = order.to_stored(plan.shape).then(&plan.affine);
            shown = with_volumes!(&voxels, |old| Voxel::wrap(plan.apply(old, blend, order)?));
            originals = Some(voxels);
            remarks.push(format!("Resampled onto a regular grid: {irregularities}"));
        } else {
            order = Reordering::nearest(geometry.stack.affine.steps);
            affine = order.to_stored(voxels.shape()).then(&geometry.stack.affine);
            originals = (!geometry.stack.is_even()).then(|| voxels.clone());
            measured[2] &= originals.is_none();
            shown = with_volumes!(voxels, |stored| {
                Voxel::wrap(stored.into_iter().map(|volume| reorder(volume, order)).try_collect()?)
            });
            if !irregularities.is_empty() {
                remarks.push(format!("As acquired, and so distorted: {irregularities}"));
            }
        }

        let mut stack = geometry.stack;
        let mut grid = grid_of(shown.shape(), affine, order.permute(measured));
        grid.space = geometry.space;
        grid.proportions[order.axis_of(1)] *= geometry.aspect;
        if let Some(spacing) = asked.spacing {
            let stretch = stretch_to(&grid, spacing, stack.origins[0]);
            stack = stack.mapped(&stretch);
            grid.affine = grid.affine.then(&stretch);
            grid.spacing = spacing.map(Some);
            grid.proportions = spacing;
        }
        if grid.obliquity() >= 1.0 {
            let degrees = grid.obliquity();
            remarks.push(format!("Oblique by {degrees:.1}°: labels are the nearest sides"));
        }
        details.notes.splice(0..0, remarks.into_iter().map(Note::remark));
        Ok(Self {
            voxels: shown,
            grid,
            order,
            stack,
            originals,
            is_resampled,
            plane: Axis::ALL[order.axis_of(geometry.plane)],
            rescale,
            range,
            details,
            adjustments: asked,
            content,
            usual_window: OnceLock::new(),
            usual_peak: OnceLock::new(),
            anatomy: OnceLock::new(),
        })
    }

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
        let Some(path) = &self.details.path else { return "Synthetic head phantom".into() };
        path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
    }

    /// The path as it was given, or the phantom's name.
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

    /// Whether its values are whole numbers from zero up, as far as a sample shows.
    pub(crate) fn has_whole_values(&self) -> bool {
        self.real_range()[0] >= 0.0
            && self.sample(0).iter().all(|value| value.is_nan() || value.fract() == 0.0)
    }

    /// Some real values from all over one frame.
    pub(crate) fn sample(&self, frame: usize) -> Vec<f64> {
        let volume = frame * self.channels();
        let stored = with_volumes!(&self.voxels, |volumes| sample(volumes[volume].as_slice()));
        stored.into_iter().map(|value| self.real(value)).collect()
    }

    /// The window that spans all but the most extreme values of the first frame.
    pub(crate) fn usual_window(&self) -> Window {
        *self.usual_window.get_or_init(|| Window::from_sample(self.sample(0), self.real_range()))
    }

    /// The greatest magnitude, unless that is a stray far above the rest.
    pub(crate) fn usual_peak(&self) -> f64 {
        *self.usual_peak.get_or_init(|| {
            let [low, high] = self.real_range();
            let peak = low.abs().max(high.abs());
            let magnitudes =
                self.sample(0).into_iter().map(f64::abs).filter(|size| size.is_normal());
            let magnitudes = magnitudes.sorted_by(f64::total_cmp).collect_vec();
            let usual = magnitudes.get(magnitudes.len() * 999 / 1000).copied();
            let is_stray = |&usual: &f64| {
                peak > 3.0 * usual && (magnitudes.len() > 1000 || peak.is_infinite())
            };
            usual.filter(is_stray).or(peak.is_normal().then_some(peak)).unwrap_or(1.0)
        })
    }

    /// Where the first frame is not empty.
    pub(crate) fn anatomy(&self) -> &Anatomy {
        self.anatomy.get_or_init(|| {
            let window = self.usual_window();
            let share = if self.content() == Content::Map { 0.1 } else { 0.0 };
            let empty = self.rescale.undo(window.ends()[0] + share * window.width);
            with_volumes!(&self.voxels, |volumes| Anatomy::of(
                &volumes[0],
                empty,
                self.grid.proportions
            ))
        })
    }

    /// The file's own rate where the eye can follow it and is not kept waiting, or else ten a second.
    pub(crate) fn seconds_to_show_a_frame(&self) -> f64 {
        self.details.seconds.filter(|seconds| (0.015..=0.25).contains(seconds)).unwrap_or(0.1)
    }

    /// The window that a slice opens with.
    pub(crate) fn first_window(&self) -> Window {
        let bytes = Window::spanning([0.0, 255.0]).filter(|_| self.details.is_color);
        bytes.or(self.details.window).unwrap_or_else(|| self.usual_window())
    }

    /// The patient's sides at the low and the high end of one of the grid's axes.
    pub(crate) fn sides(&self, axis: Axis) -> Option<[&'static str; 2]> {
        match self.grid.space {
            Some(_) => Some(SIDES[axis.index()]),
            None => self.details.edges?.get(axis.index()).copied(),
        }
    }

    /// The world coordinates of an index on the grid.
    pub(crate) fn world_on_grid(&self, index: Vec3) -> Vec3 {
        if self.is_resampled {
            return self.grid.affine.apply(index);
        }
        self.stack.world_at(self.order.to_stored(self.shape()).apply(index))
    }

    /// The index on the grid of some world coordinates.
    pub(crate) fn grid_index_at(&self, world: Vec3) -> Vec3 {
        if self.is_resampled || self.originals.is_none() {
            return self.grid.affine.inverse().apply(world);
        }
        self.order.inverse().to_stored(self.grid.shape).apply(self.stack.index_at(world))
    }

    /// The index on the grid of one of the file's voxels.
    pub(crate) fn grid_index_of(&self, voxel: [usize; 3]) -> Vec3 {
        if self.is_resampled {
            return self.grid_index_at(self.stack.world_at(voxel.into()));
        }
        self.order.inverse().to_stored(self.grid.shape).apply(voxel.into())
    }

    /// The file's voxel that is nearest to an index on the grid, if the index is inside the scan.
    pub(crate) fn file_voxel_at(&self, index: Vec3) -> Option<[usize; 3]> {
        if self.is_resampled {
            return self.stack.index_at(self.grid.affine.apply(index)).voxel_in(self.shape());
        }
        let voxel = index.voxel_in(self.grid.shape)?;
        self.order.to_stored(self.shape()).apply(voxel.into()).voxel_in(self.shape())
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

fn summarise_frames(acquisition: Acquisition, how: Option<OverTime>) -> Result<Acquisition, Fault> {
    let Some(how) = how else { return Ok(acquisition) };
    let Acquisition { voxels, geometry, rescale, mut details } = acquisition;
    let frames = voxels.volume_count();
    if details.is_color || (frames == 1 && how != OverTime::Mean) {
        let cause = format!("is not a grey time series, and so has no {} over time", how.name());
        return Err(Fault::new(ErrorKind::OutOfRange, cause));
    }
    let summary = with_volumes!(&voxels, |volumes| how.of(volumes, rescale, details.padding)?);
    details.notes.push(Note::remark(format!("The {} of {frames} frames", how.name())));
    details.padding = Padding::NONE;
    details.is_labels = false;
    details.seconds = None;
    if how != OverTime::Mean {
        details.window = None;
        details.suggested_window = None;
        details.curve = None;
    }
    if how == OverTime::SignalToNoise {
        details.unit.clear();
    }
    let voxels = Voxels::F64(vec![summary]);
    Ok(Acquisition { voxels, geometry, rescale: Rescale::IDENTITY, details })
}

fn grid_of(shape: [usize; 3], affine: Affine, measured: [bool; 3]) -> VoxelGrid {
    let spacing = [0, 1, 2].map(|axis| measured[axis].then(|| affine.steps[axis].length()));
    let guess = spacing.into_iter().flatten().reduce(f64::max).unwrap_or(1.0);
    let proportions = spacing.map(|known| known.unwrap_or(guess));
    VoxelGrid { shape, affine, space: None, spacing, proportions }
}

/// The map of the world that gives `grid` this `spacing`, and leaves `fixed` where it is.
fn stretch_to(grid: &VoxelGrid, spacing: [f64; 3], fixed: Vec3) -> Affine {
    let old = Affine { steps: grid.affine.steps, origin: fixed };
    let steps = [0, 1, 2].map(|axis| old.steps[axis].unit() * spacing[axis]);
    old.inverse().then(&Affine { steps, origin: fixed })
}
