//! The one step that makes a scan of what a file holds.

use std::sync::{Arc, OnceLock};

use common::Axis;
use itertools::Itertools;

use crate::scan::content::Content;
use crate::scan::details::Note;
use crate::scan::error::{ErrorKind, Fault};
use crate::scan::frame::{Arrangement, Frame};
use crate::scan::frame_axis::{FrameAxis, Intent};
use crate::scan::over_time::OverTime;
use crate::scan::resample::{Blend, Plan};
use crate::scan::voxels::{Interval, Voxels, spanning, with_volumes};
use crate::scan::window::Rescale;
use crate::space::{Affine, Reordering, Vec3, VoxelGrid};

use super::{Acquisition, Adjustments, Scan, guess_content};

impl Scan {
    pub(crate) fn new(acquisition: Acquisition, asked: Adjustments) -> Result<Self, Fault> {
        let Acquisition { voxels, geometry, rescale, mut details } =
            summarise_frames(acquisition, asked.over_time)?;
        let shape = voxels.shape();
        let stored = voxels.split(if details.is_color { 3 } else { 1 });
        if let [times, ..] = details.intent.sides[..] {
            let name = |frame: usize| match times {
                1 => format!("component {frame}"),
                _ => format!("component {} at time {}", frame / times, frame % times),
            };
            details.frame_axis =
                FrameAxis { names: (0..stored.len()).map(name).collect(), ..FrameAxis::default() };
        }
        let content = OnceLock::new();
        if let Some(known) = asked.content.or(details.is_labels.then_some(Content::Labels)) {
            content.get_or_init(|| known);
        }

        let irregularities = geometry.stack.irregularities(shape[1]).join(", ");
        let is_resampled = !irregularities.is_empty() && !asked.as_acquired;
        let has_even_gaps = geometry.stack.is_even();
        let mut measured = geometry.measured;
        let mut remarks = Vec::new();
        let (resampling, order, affine);
        if is_resampled {
            let plan = Plan::new(shape, &geometry.stack)?;
            let content = *content.get_or_init(|| guess_content(&stored[0], rescale, &details));
            let blend = Blend { is_nearest: content != Content::Map, padding: details.padding };
            order = Reordering::nearest(plan.affine.steps);
            affine = order.to_stored(plan.shape).then(&plan.affine);
            resampling = Some((plan, blend));
            remarks.push(format!("Resampled onto a regular grid: {irregularities}"));
        } else {
            order = Reordering::nearest(geometry.stack.affine.steps);
            affine = order.to_stored(shape).then(&geometry.stack.affine);
            resampling = None;
            measured[2] &= has_even_gaps;
            if !irregularities.is_empty() {
                remarks.push(format!("As acquired, and so distorted: {irregularities}"));
            }
        }
        let arrangement =
            Arrangement { order, resampling, has_even_gaps, padding: details.padding };
        let arrange = |(number, stored)| arrangement.frame(number, stored).map(Arc::new);
        let frames: Vec<Arc<Frame>> = stored.into_iter().enumerate().map(arrange).try_collect()?;

        let range = spanning(frames.iter().map(|frame| frame.range));
        let [low, high] = range.map(|stored| rescale.apply(stored));
        let suggested =
            details.suggested_window.filter(|window| (low..=high).contains(&window.level));
        details.window = details.window.or(suggested);

        let mut stack = geometry.stack;
        let mut grid = grid_of(frames[0].voxels.shape(), affine, order.permute(measured));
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
            frames,
            to_acquired: (is_resampled && stack.is_even())
                .then(|| grid.affine.then(&stack.affine.inverse())),
            grid,
            order,
            stack,
            is_resampled,
            plane: Axis::ALL[order.axis_of(geometry.plane)],
            rescale,
            range,
            details,
            adjustments: asked,
            content,
            usual_window: OnceLock::new(),
            usual_peak: OnceLock::new(),
            bounds: OnceLock::new(),
        })
    }
}

fn summarise_frames(acquisition: Acquisition, how: Option<OverTime>) -> Result<Acquisition, Fault> {
    let Some(how) = how else { return Ok(acquisition) };
    let Acquisition { voxels, geometry, rescale, mut details } = acquisition;
    let frames = with_volumes!(&voxels, |volumes| volumes.len());
    if details.is_color || (frames == 1 && how != OverTime::Mean) {
        let cause = format!("is not a grey time series, and so has no {} over time", how.name());
        return Err(Fault::new(ErrorKind::OutOfRange, cause));
    }
    let summary = with_volumes!(&voxels, |volumes| how.of(volumes, rescale, details.padding)?);
    details.notes.push(Note::remark(format!("The {} of {frames} frames", how.name())));
    details.padding = Interval::NONE;
    details.is_labels = false;
    details.frame_axis = FrameAxis::default();
    details.intent = Intent::default();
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
