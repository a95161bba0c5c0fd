//! A layer's acquired voxels as a pane shows them, and those that lie under a brush or a lasso.

use common::Axis;
use hw5_grids::{Run, VoxelSet};
use hw6_graphics::Point;
use itertools::{Itertools, iproduct};

use super::spans::{Line, Span, between, shared, whole_steps};
use crate::document::{Document, Layer, View};
use crate::layout::{Pane, PaneKind};
use crate::render::{Cut, Extraction, Stage};
use crate::space::{Affine, Vec3};

/// Deeper than any scan, in the unit of any pane.
const FAR: f64 = 1e9;

pub struct Sight<'a> {
    layer: &'a Layer,
    pub pane: &'a Pane,
    slices: Vec<Slice>,
    /// From the world to pixels, and to a depth that is 0 in the plane that is shown.
    to_view: Affine,
    /// From those to the layer's grid.
    to_grid: Affine,
    /// Whether the pane shows one of the grid's slices, cell by cell.
    is_along_grid: bool,
}

/// One of the acquired slices, in the world.
struct Slice {
    /// To its voxels' centres, from their columns and rows. The third step is its thickness.
    centres: Affine,
    /// From there to the middle of what a voxel stands for, which differs between uneven gaps.
    to_middle: Vec3,
}

impl<'a> Sight<'a> {
    pub fn new(document: &Document, layer: &'a Layer, pane: &'a Pane) -> Self {
        let (mut to_view, mut is_along_grid) = (view_of(document, pane), false);
        if let Some(Cut { extraction: Extraction::Slice(axis, slice), .. }) = Cut::new(layer, pane)
        {
            let mut middle = Vec3::from(layer.scan.grid().shape) * 0.5;
            middle[axis.index()] = slice as f64;
            to_view.origin[2] -= to_view.apply(layer.affine.apply(middle))[2];
            is_along_grid = true;
        }
        let to_grid = to_view.inverse().then(&layer.affine.inverse());
        Self { layer, pane, slices: slices_of(layer), to_view, to_grid, is_along_grid }
    }

    /// The voxel that a slice shows at a pixel.
    pub fn voxel_at(&self, pixel: Point) -> Option<[usize; 3]> {
        let (scan, mut index) = (&self.layer.scan, self.to_grid.apply(in_plane(pixel)));
        if self.is_along_grid {
            index = index.voxel_in(scan.grid().shape)?.into();
        }
        scan.acquired_index(index).voxel_in(scan.acquired_shape())
    }

    /// No voxel is longer than so many pixels.
    pub fn voxel_pixels(&self) -> f64 {
        let length = |step| in_plane_length(self.to_view.apply_to_step(step));
        let lengths = self.slices.iter().map(|slice| slice.centres.steps.map(length).iter().sum());
        lengths.fold(0.0, f64::max)
    }

    /// The voxels that a slice shows within `radius` millimetres of a straight path.
    pub fn under_disc(&self, path: [Point; 2], radius: f64) -> VoxelSet {
        let (ends, pixels) = (path.map(in_plane), radius * self.pane.scale());
        let near = |line: Line| Vec::from_iter(line.near(ends, pixels));
        self.under_shape(around(&ends, pixels), &near).union(&self.under_path(path))
    }

    /// Those whose centres are within `radius` millimetres of it, in any slice.
    pub fn under_ball(&self, path: [Point; 2], radius: f64) -> VoxelSet {
        let ends = path.map(|pixel| self.to_view.inverse().apply(in_plane(pixel)));
        let (bounds, mut runs) = (around(&ends, radius), Vec::new());
        for (number, slice) in self.slices.iter().enumerate() {
            let near = |line: Line| Vec::from_iter(line.near(ends, radius));
            self.add_runs(&mut runs, number, &slice.centres, bounds, &near);
        }
        self.set_of(runs).union(&self.under_path(path))
    }

    /// Those that are shown inside an outline: in a slice, through a slab, or at any depth in 3D.
    pub fn under_lasso(&self, outline: &[Point]) -> VoxelSet {
        let corners = outline.iter().copied().map(in_plane).collect_vec();
        self.under_shape(around(&corners, 0.0), &|line| line.inside(outline))
    }

    /// However small a brush is, it marks the voxels that the pointer itself passes over.
    fn under_path(&self, [from, to]: [Point; 2]) -> VoxelSet {
        let steps = (2.0 * (to - from).length()).ceil().max(1.0);
        let pixels = (0..=steps as usize).map(|step| from + (to - from) * (step as f64 / steps));
        let voxels = pixels.filter_map(|pixel| self.voxel_at(pixel)).dedup();
        self.set_of(voxels.map(|[col, row, slice]| Run { cols: col..col + 1, row, slice }))
    }

    /// `spans_of` cuts a line in the plane by a shape, which lies within `bounds`.
    fn under_shape(&self, bounds: [Vec3; 2], spans_of: &dyn Fn(Line) -> Vec<Span>) -> VoxelSet {
        let mut runs = Vec::new();
        for (number, Slice { centres, to_middle }) in self.slices.iter().enumerate() {
            // A plane on the border of two voxels shows the later one.
            let origin = centres.apply(Vec3([0.5 - Vec3::HALF; 3])) + *to_middle;
            let cells = Affine { origin, ..*centres }.then(&self.to_view);
            let (depths, sight) = self.depths_and_sight(&cells);
            let flattened = |vector: Vec3| vector - sight * vector[2];
            let slant = in_plane_length(sight) * depths[1];
            let low = Vec3([bounds[0][0] - slant, bounds[0][1] - slant, depths[0]]);
            let high = Vec3([bounds[1][0] + slant, bounds[1][1] + slant, depths[1]]);
            self.add_runs(&mut runs, number, &cells, [low, high], &|Line { start, step }| {
                let Some(shown) = between(start[2], step[2], depths) else { return Vec::new() };
                let spans = spans_of(Line { start: flattened(start), step: flattened(step) });
                spans.into_iter().filter_map(|span| shared(span, shown)).collect()
            });
        }
        self.set_of(runs)
    }

    /// The depths of the voxels that are shown, and the step of depth 1 that takes each to where it
    /// is seen. A slice shows all that it cuts, where the side that runs most steeply meets it.
    fn depths_and_sight(&self, cells: &Affine) -> ([f64; 2], Vec3) {
        let (straight, depth) = (Vec3::along(2), self.pane.plane.depth);
        match self.pane.kind {
            PaneKind::Slice => {
                let depths = cells.steps.map(|step| step[2].abs());
                let steepest = depths.iter().position_max_by(|a, b| a.total_cmp(b)).unwrap_or(2);
                let (half, side) = (depths.iter().sum::<f64>() / 2.0, cells.steps[steepest]);
                ([-half, half], side * (1.0 / side[2]))
            }
            PaneKind::Slab(slab) => {
                ([slab.depths().start - depth, slab.depths().end - depth], straight)
            }
            PaneKind::Spun { .. } | PaneKind::Shaded => ([-FAR, FAR], straight),
        }
    }

    /// Looks only at those of a slice's rows that `cells` puts in a box.
    fn add_runs(
        &self,
        runs: &mut Vec<Run>,
        slice: usize,
        cells: &Affine,
        [low, high]: [Vec3; 2],
        spans_of: &dyn Fn(Line) -> Vec<Span>,
    ) {
        let [cols, rows, _] = self.layer.scan.acquired_shape();
        let [first, last] = cells.inverse().bounds(low, high);
        if first[2] > 0.5 || last[2] < -0.5 {
            return;
        }
        for row in whole_steps([first[1] - 0.5, last[1] + 0.5], rows) {
            let line = Line { start: cells.apply([0, row, 0].into()), step: cells.steps[0] };
            let run = |span| Run { cols: whole_steps(span, cols), row, slice };
            runs.extend(spans_of(line).into_iter().map(run).filter(|run| !run.cols.is_empty()));
        }
    }

    fn set_of(&self, runs: impl IntoIterator<Item = Run>) -> VoxelSet {
        VoxelSet::from_runs(self.layer.scan.acquired_shape(), runs)
    }
}

fn view_of(document: &Document, pane: &Pane) -> Affine {
    if let (PaneKind::Shaded, View::Render(rendering)) = (pane.kind, document.view) {
        let base = &document.layers[pane.stack.start];
        let stage = Stage::new(&base.scan, pane, rendering, 1);
        return base.affine.inverse().then(&stage.to_pixels(pane));
    }
    let [corner, across, down] =
        [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0)].map(|image| in_plane(pane.pixel_at(image.into())));
    let steps = [across - corner, down - corner, Vec3::along(2)];
    let origin = corner - Vec3::along(2) * pane.plane.depth;
    pane.plane.affine.inverse().then(&Affine { steps, origin })
}

fn slices_of(Layer { scan, affine, .. }: &Layer) -> Vec<Slice> {
    let numbers = 0..scan.acquired_shape()[Axis::Z.index()];
    let to_acquired = match (scan.is_resampled(), scan.has_originals()) {
        (true, _) => scan.to_acquired(),
        (_, true) => Some(scan.order().to_stored(scan.shape())),
        _ => Some(Affine::IDENTITY),
    };
    if let Some(to_acquired) = to_acquired {
        let to_world = to_acquired.inverse().then(affine);
        let slice = |number: usize| Slice {
            centres: Affine { origin: to_world.apply([0, 0, number].into()), ..to_world },
            to_middle: Vec3::default(),
        };
        return numbers.map(slice).collect();
    }
    let stack = scan.acquired_stack().mapped(&scan.grid().affine.inverse().then(affine));
    let ([across, down, _], normal) = (stack.affine.steps, stack.basis()[2]);
    let slice = |number: usize| {
        let origin = stack.origins[number];
        let height = |shift| stack.world_at(Vec3([0.0, 0.0, number as f64 + shift])) - origin;
        let [below, above] = [-0.5, 0.5].map(|shift| height(shift).dot(normal));
        Slice {
            centres: Affine { steps: [across, down, normal * (above - below)], origin },
            to_middle: normal * below.midpoint(above),
        }
    };
    numbers.map(slice).collect()
}

/// The box around some places, with a margin.
fn around(places: &[Vec3], margin: f64) -> [Vec3; 2] {
    let mut bounds = [Vec3([FAR; 3]), Vec3([-FAR; 3])];
    for (place, axis) in iproduct!(places, 0..3) {
        bounds[0][axis] = bounds[0][axis].min(place[axis] - margin);
        bounds[1][axis] = bounds[1][axis].max(place[axis] + margin);
    }
    bounds
}

fn in_plane(pixel: Point) -> Vec3 {
    Vec3([pixel.x, pixel.y, 0.0])
}

fn in_plane_length(Vec3([x, y, _]): Vec3) -> f64 {
    (x * x + y * y).sqrt()
}
