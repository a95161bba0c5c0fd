//! The document itself: plain data, which edits change and everything else only reads.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use common::Axis;
use hw6_graphics::Color;
use itertools::Itertools;

use super::absent::Absent;
use super::alignment::doubt;
use super::arrangement::Arrangement;
use super::identity::identity_of;
use super::layer::{Layer, Role};
use super::mark::Mark;
use super::verdict::Verdict;
use super::view::{Layout, Pans, Part, PlotKind, View};
use crate::measure::{Cluster, clusters};
use crate::scan::{Content, Error, ErrorKind, Progress, Scan};
use crate::space::{Place, Turn, Vec3, VoxelGrid};

/// A scan, any others laid over it, and how they are shown.
#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    /// Each scan, followed by its overlays from the bottom up. The first gives the defaults.
    pub layers: Vec<Layer>,
    pub absent: Vec<Absent>,
    /// The layer that the window acts on and that circles measure, unless it is the last.
    pub picked: Option<usize>,
    /// The planes pass through it.
    pub cursor: Place,
    /// The radius of a sphere about the cursor, in millimetres.
    pub sphere: Option<f64>,
    pub marks: Vec<Mark>,
    /// On the first scan.
    pub verdict: Option<Verdict>,
    pub axis: Axis,
    /// Of the planes from upright. With none, they are the first scan's own.
    pub turn: Option<Turn>,
    pub view: View,
    pub layout: Layout,
    /// They are rounded when used.
    pub pans: Pans,
    pub zoom: f64,
    pub neurological: bool,
    pub title: Option<String>,
    pub bare: bool,
    pub hidden: BTreeSet<Part>,
    pub background: Option<Color>,
    pub has_legend: bool,
    /// Of lettering and lines.
    pub scale: f64,
    /// What a user must be told of the settings.
    pub doubts: Vec<String>,
}

impl Document {
    /// It starts as the middle slice, in the plane in which the scan was taken.
    pub fn new(scan: Arc<Scan>) -> Self {
        Self {
            cursor: scan.grid().middle(),
            axis: scan.plane(),
            layers: vec![Layer::new(scan, Role::Scan)],
            absent: Vec::new(),
            picked: None,
            turn: None,
            sphere: None,
            marks: Vec::new(),
            verdict: None,
            view: View::Slice,
            layout: Layout::Single,
            pans: [[0.0; 2]; 3],
            zoom: 1.0,
            neurological: false,
            title: None,
            bare: false,
            hidden: BTreeSet::new(),
            background: None,
            has_legend: false,
            scale: 1.0,
            doubts: Vec::new(),
        }
    }

    pub fn arrangement(&self) -> Arrangement {
        Arrangement {
            view: self.view,
            layout: self.layout.clone(),
            axis: self.axis,
            turn: self.turn,
        }
    }

    /// Whether they have the same layers, settings, marks and verdict, whatever is looked at.
    pub fn has_work_of(&self, other: &Self) -> bool {
        let is_alike = |(a, b): (&Layer, &Layer)| {
            (a.role, a.is_frame_chosen, &a.style) == (b.role, b.is_frame_chosen, &b.style)
        };
        self.is_made_like(other)
            && self.marks == other.marks
            && self.verdict == other.verdict
            && self.layers.iter().zip(&other.layers).all(is_alike)
    }

    /// Whether their layers come from the same files and formulas, by the same steps.
    pub fn is_made_like(&self, other: &Self) -> bool {
        self.layers.len() == other.layers.len()
            && self.layers.iter().zip(&other.layers).all(|(a, b)| a.is_made_like(b))
    }

    /// The layer that a volume's file holds: the picked one if that was computed, or else the last
    /// that was, or else the first scan.
    pub fn written(&self) -> usize {
        let picked = Some(self.picked()).filter(|&picked| self.layers[picked].is_computed());
        picked.or(self.layers.iter().rposition(Layer::is_computed)).unwrap_or(0)
    }

    /// Whether a circle's label, a plot or a written volume depends on which layer is picked.
    pub fn heeds_pick(&self) -> bool {
        let last = self.layers.iter().rposition(Layer::is_computed);
        let is_plotted =
            matches!(self.layout.plot(), Some(PlotKind::Histogram | PlotKind::Profile));
        self.has_circles() || is_plotted || last.is_some_and(|last| last != self.written())
    }

    /// Whether some layer takes in other scans, for each of which the patterns are filled in anew.
    pub fn stacks_scans(&self) -> bool {
        self.layers
            .iter()
            .flat_map(|layer| &layer.steps)
            .any(|listed| !listed.step.scans.is_empty())
    }

    /// Whether its first scan is from the same file and series as this one, however each was read.
    pub fn is_of(&self, scan: &Scan) -> bool {
        std::ptr::eq(self.scan(), scan) || identity_of(self.scan()) == identity_of(scan)
    }

    pub fn follows_cursor(&self) -> bool {
        self.layers.iter().any(Layer::follows_cursor)
    }

    pub fn base(&self) -> &Layer {
        &self.layers[0]
    }

    pub fn picked(&self) -> usize {
        self.picked.unwrap_or(usize::MAX).min(self.layers.len() - 1)
    }

    pub fn scan(&self) -> &Scan {
        &self.layers[0].scan
    }

    /// Whether it is a rendering with no planes beside it.
    pub fn is_only_rendered(&self) -> bool {
        self.view.is_rendered() && self.layout == Layout::Single
    }

    pub fn ground(&self) -> Color {
        // Air is white in inverted grey, as a PET is printed.
        let has_white_air = self.base().kind == Content::Anatomy
            && !self.view.is_rendered()
            && self.base().style.colors.is_some_and(|colors| colors.at(0.0) == Color::WHITE);
        let is_on_white = has_white_air || matches!(self.layout, Layout::Glass | Layout::Plot(_));
        self.background.unwrap_or(if is_on_white { Color::WHITE } else { Color::BLACK })
    }

    pub fn shows(&self, part: Part) -> bool {
        !self.bare && !self.hidden.contains(&part)
    }

    /// The layers of each scan that has panes of its own: itself, and then its overlays.
    pub fn stacks(&self) -> Vec<Range<usize>> {
        let starts = self.layers.iter().positions(|layer| layer.role == Role::Scan);
        starts.chain([self.layers.len()]).tuple_windows().map(|(start, end)| start..end).collect()
    }

    /// The last mask or atlas of the first scan's, for an answer that takes only one.
    pub fn atlas(&self) -> Option<usize> {
        self.stacks().remove(0).rfind(|&layer| self.layers[layer].kind.is_regions())
    }

    /// The last two layers that have regions, of which the earlier is the reference. The first scan
    /// may be one of them.
    pub fn compared(&self) -> Option<[usize; 2]> {
        let has_regions = |&layer: &usize| match layer {
            0 => self.base().as_overlay().kind.is_regions(),
            _ => self.layers[layer].kind.is_regions(),
        };
        let [other, reference] = (0..self.layers.len()).rev().filter(has_regions).next_array()?;
        Some([reference, other])
    }

    /// The [compared](Self::compared) layers, as regions. Beside classes that have only numbers, 0 and 1
    /// are a prediction of the first class, unless the user says that they are a mask.
    pub fn compared_layers(&self) -> Option<[Layer; 2]> {
        let mut sides = self.compared()?.map(|layer| self.layers[layer].as_overlay());
        let has_classes =
            sides.iter().any(|side| side.kind == Content::Labels && side.labels.is_none());
        for side in sides.iter_mut().filter(|side| has_classes && side.kind == Content::Mask) {
            if side.style.content.is_none() && side.scan.real_range()[1] == 1.0 {
                side.kind = Content::Labels;
            }
        }
        Some(sides)
    }

    pub fn has_frames(&self) -> bool {
        self.layers.iter().any(|layer| layer.scan.frames() > 1)
    }

    /// The layer whose time course is followed: the last that has frames. One that stands at a
    /// frame that was asked for comes after those that do not.
    pub fn timed(&self) -> usize {
        let rank =
            |layer: &Layer| (layer.scan.frames() > 1, layer.is_series(), layer.kind.is_image());
        let best = self.layers.iter().position_max_by_key(rank);
        best.filter(|&layer| self.layers[layer].scan.frames() > 1).unwrap_or(0)
    }

    /// The layer that clusters are found in: the last map, or else the first scan.
    pub fn map(&self) -> &Layer {
        let is_map = |layer: &&Layer| {
            layer.role != Role::Scan && layer.kind == Content::Map && !layer.style.edges
        };
        // A mask is what its threshold leaves of a map, and has the same clusters.
        let is_cut = |layer: &&Layer| layer.role != Role::Scan && layer.is_thresholded();
        let layers = || self.layers.iter();
        let own = Some(self.base()).filter(|base| base.is_thresholded());
        layers().rfind(is_map).or(own).or(layers().rfind(is_cut)).unwrap_or(self.base())
    }

    pub fn clusters(&self) -> Result<Vec<Cluster>, Error> {
        let map = self.map();
        if !map.is_thresholded() {
            let cause = "is the map that clusters are found in, and needs a threshold of its own";
            return Err(map.scan.error(ErrorKind::OutOfRange, cause));
        }
        clusters(&map.unsifted())
    }

    /// Whether a layer's colours need a key. In glass and in a whole rendering, anatomy is not
    /// drawn through its window.
    pub fn has_bar(&self, layer: &Layer) -> bool {
        let is_shaded = matches!(self.view, View::Render(rendering) if !rendering.clip);
        let shows_window = match self.layout {
            Layout::Glass => false,
            Layout::Single => !is_shaded,
            _ => true,
        };
        let is_scale = match layer.kind {
            Content::Anatomy => {
                let is_derived = layer.scan.details().summary.is_some();
                shows_window && (layer.style.colors.is_some() || is_derived)
            }
            Content::Map => !layer.style.outline && (layer.is_washed() || self.view.is_rendered()),
            Content::Mask | Content::Labels => false,
        };
        is_scale && !layer.style.edges && self.draws(layer) && !layer.scan.details().is_color
    }

    /// Whether a layer is shown. The colours that a formula makes, as of directions, stand for the layers that it is of.
    pub fn draws(&self, layer: &Layer) -> bool {
        let is_colored = |other: &Layer| {
            other.scan.details().is_color && other.formula().is_some() && other.is_shown()
        };
        let operands = self
            .layers
            .iter()
            .positions(is_colored)
            .flat_map(|colored| self.with_operands(&[colored]).split_off(1));
        layer.is_shown()
            && !operands
                .into_iter()
                .any(|operand| std::ptr::eq(layer, &raw const self.layers[operand]))
    }

    /// The number of the scan that a layer lies on, or is.
    pub fn scan_under(&self, layer: usize) -> usize {
        self.layers[..=layer].iter().rposition(|layer| layer.role == Role::Scan).unwrap_or(0)
    }

    /// Finds the damage that lengths and checksums can show in the frames that have not been read.
    pub fn check_files(&self, progress: &Progress) -> Result<(), Error> {
        self.layers
            .iter()
            .flat_map(Layer::held_scans)
            .try_for_each(|scan| scan.check_rest(progress))
    }

    /// Why the layers may not line up, after what is in doubt about each.
    pub fn layer_warnings(&self) -> Vec<String> {
        let mut warnings = self.absent.iter().map(Absent::warning).collect_vec();
        warnings.extend(self.base().all_warnings().cloned());
        for (number, layer) in self.layers.iter().enumerate().skip(1) {
            let under = if layer.role == Role::Scan { 0 } else { self.scan_under(number) };
            let name = layer.origin_name();
            warnings.extend(layer.all_warnings().map(|warning| format!("{name}: {warning}")));
            warnings.extend(doubt(&layer.scan, &self.layers[under].scan));
        }
        warnings
    }

    /// The turn that the planes have. A glass view, and slices at world coordinates, are upright.
    pub fn turn_shown(&self) -> Option<Turn> {
        let turn = if self.layout.is_upright() { Some(Turn::UPRIGHT) } else { self.turn };
        turn.filter(|_| self.scan().can_be_turned())
    }

    /// The grid that the planes lie along.
    pub fn grid(&self) -> VoxelGrid {
        let own = self.scan().grid();
        self.turn_shown().map_or_else(|| own.clone(), |turn| turn.grid_over(own, own.middle()))
    }

    /// Whether the planes cut across the first scan's voxels.
    pub fn is_resliced(&self) -> bool {
        self.grid() != *self.scan().grid()
    }

    /// The cursor's millimetres, if the first scan says where its voxels lie.
    pub fn world(&self) -> Option<Vec3> {
        self.scan().grid().space.map(|_| self.scan().coordinates_of(self.cursor))
    }

    /// The slice along `axis` that the cursor is in.
    pub fn slice(&self, axis: Axis) -> usize {
        let grid = self.grid();
        grid.index_of(self.cursor).nearest_voxel(grid.shape)[axis.index()]
    }

    /// What the planes along `axis` are called, and whether their numbers run against the grid's.
    /// The file's own slices have its numbers, and the letter of its axis unless that is the viewer's.
    pub fn slice_naming(&self, axis: Axis) -> (&'static str, bool) {
        let (scan, order) = (self.scan(), self.scan().order());
        match scan.has_own_order() {
            _ if self.is_resliced() || scan.is_resampled() => ("plane", false),
            false => ("slice", false),
            true => {
                (["i =", "j =", "k ="][order.source[axis.index()]], order.reversed[axis.index()])
            }
        }
    }

    /// A plane's [number](Self::slice_naming) from its index on the grid, or the other way.
    pub fn slice_number(&self, axis: Axis, index: usize) -> usize {
        if self.slice_naming(axis).1 {
            (self.grid().side(axis) - 1).saturating_sub(index)
        } else {
            index
        }
    }

    /// Whether the image along `axis` is shown with its columns reversed.
    pub fn is_mirrored(&self, axis: Axis) -> bool {
        let (_, across) = axis.image_axes();
        self.neurological
            && self.scan().sides(across).map_or(across == Axis::X, |[left, _]| left == "R")
    }
}
