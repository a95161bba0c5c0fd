//! The one step that makes a scan of what a file holds.

use std::sync::OnceLock;

use common::Axis;

use crate::scan::content::Content;
use crate::scan::details::Note;
use crate::scan::error::{Error, ErrorKind, Fault};
use crate::scan::frame::Arrangement;
use crate::scan::frame_axis::FrameAxis;
use crate::scan::memory::with_margin;
use crate::scan::progress::Progress;
use crate::scan::regular_grid::{Blend, RegularGrid};
use crate::scan::store::{Opening, Store};
use crate::scan::supply::{Extent, FrameReader};
use crate::scan::timing::Timing;
use crate::scan::voxels::spanning;
use crate::space::{Affine, Reordering, Vec3, VoxelGrid};

use super::{Acquisition, Adjustments, Scan, guess_content};

impl Scan {
    pub(crate) fn new(
        acquisition: Acquisition,
        asked: Adjustments,
        progress: &Progress,
    ) -> Result<Self, Error> {
        let path = acquisition.details.path_or_name();
        let in_file = |fault: Fault| fault.in_file(&path);
        if asked.spacing.is_some() && acquisition.geometry.space.is_some() {
            let cause = "has an affine, and --spacing does not resample; --resample does, and --true-spacing X,Y,Z corrects a wrong header";
            return Err(in_file(Fault::new(ErrorKind::Unsupported, cause)));
        }
        let is_atlas = asked.is_probabilistic && acquisition.supply.extent().frames > 1;
        let Acquisition { supply, geometry, rescale, mut details } =
            if is_atlas { acquisition.likeliest(progress)? } else { acquisition };
        details.frame_axis.vector_axes.get_or_insert_with(|| geometry.stack.affine.fsl_axes());
        let header = (geometry.clone(), details.clone());
        let extent @ Extent { shape, .. } = supply.extent();
        if let [times, ..] = details.intent.sides[..] {
            let name = |frame: usize| match times {
                1 => format!("component {frame}"),
                _ => format!("component {} at time {}", frame / times, frame % times),
            };
            let (names, vector_axes) =
                ((0..extent.frames).map(name).collect(), details.frame_axis.vector_axes);
            details.frame_axis = FrameAxis { names, vector_axes, ..FrameAxis::default() };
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
        let plan = is_resampled.then(|| RegularGrid::new(shape, &geometry.stack));
        let plan = plan.transpose().map_err(in_file)?;
        let (new_shape, unordered) =
            plan.as_ref().map_or((shape, geometry.stack.affine), |plan| (plan.shape, plan.affine));
        let order = Reordering::nearest(unordered.steps);
        let affine = order.to_stored(new_shape).then(&unordered);
        if is_resampled {
            remarks.push(format!("Resampled onto a regular grid: {irregularities}"));
        } else if !irregularities.is_empty() {
            remarks.push(format!("As acquired, and so distorted: {irregularities}"));
        }
        measured[2] &= has_even_gaps || is_resampled;

        let needs = |frames: usize| {
            let on_grid = new_shape.iter().product::<usize>() * extent.bytes_a_voxel;
            let originals = if is_resampled || !has_even_gaps { extent.frame_bytes() } else { 0 };
            let spare = if order.source == [0, 1, 2] { 0 } else { on_grid };
            with_margin(frames * (on_grid + originals) + spare)
        };
        let comes_as_acquired = supply.reader().is_some_and(FrameReader::gives_acquired_order);
        let opening = Opening::new(supply, asked.holding, &needs, &in_file, progress)?;
        let resampling = plan.map(|plan| {
            let guess = || guess_content(&opening.first[0], rescale, &details);
            let is_nearest = content.get_or_init(guess).is_regions();
            (plan, Blend { is_nearest, padding: details.padding })
        });
        let arrangement = Arrangement {
            order,
            resampling,
            has_even_gaps,
            comes_as_acquired,
            padding: details.padding,
        };
        let store = Store::new(opening, arrangement, path.clone())?;

        let range = first_range(&store)?;
        let [low, high] = range.map(|stored| rescale.apply(stored));
        let suggested =
            details.suggested_window.filter(|window| (low..=high).contains(&window.level));
        details.window = details.window.or(suggested);

        let mut stack = geometry.stack;
        let mut grid = grid_of(order.permute(new_shape), affine, order.permute(measured));
        grid.space = geometry.space;
        grid.proportions[order.axis_of(1)] *= geometry.aspect;
        if let Some(spacing) = asked.true_spacing.or(asked.spacing).map(|mm| order.permute(mm)) {
            let stretch = stretch_to(&grid, spacing, stack.origins[0]);
            stack = stack.mapped(&stretch);
            if let Some(Timing { slices: Some(slices), .. }) = &mut details.timing {
                slices.grid.1 = stack.affine;
            }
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
            store,
            header,
            to_acquired: (is_resampled && stack.is_even())
                .then(|| grid.affine.then(&stack.affine.inverse())),
            grid,
            order,
            stack,
            forms: geometry.forms,
            is_resampled,
            plane: Axis::ALL[order.axis_of(geometry.plane)],
            rescale,
            range,
            whole_range: OnceLock::new(),
            details,
            adjustments: asked,
            content,
            has_whole_values: OnceLock::new(),
            usual_window: OnceLock::new(),
            usual_peak: OnceLock::new(),
            bounds: OnceLock::new(),
        })
    }
}

/// The range of the first frames. Blank ones say nothing of the scan, so it reads on past those.
fn first_range(store: &Store) -> Result<[f64; 2], Error> {
    let mut range = spanning(store.first.iter().map(|frame| frame.range));
    for number in store.first.len()..store.extent.frames {
        if range[0] < range[1] {
            break;
        }
        range = spanning([range, store.get(number, &Progress::default())?.range]);
    }
    Ok(range)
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
