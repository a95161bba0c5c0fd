//! Going to a mark, and moving its ends.

use common::Axis;
use hw6_graphics::{Point, Size};
use itertools::Itertools;

use super::model::VolumeModel;
use super::tool::End;
use crate::document::{Arrange, Document, Edit, Goto, Layout, Mark, View};
use crate::layout::{Pane, PaneKind};
use crate::space::Place;

/// How near to an end a drag must start, at a scale of 1.
const REACH_PIXELS: f64 = 8.0;
/// An end is not dragged nearer than this to another, where neither could be told apart again.
const APART_PIXELS: f64 = 3.0;

impl Document {
    /// The slice that a mark lies in, if one does. The current axis is tried first.
    pub(super) fn plane_of(&self, mark: Mark) -> Option<Pane> {
        let slice =
            |axis| Pane { kind: PaneKind::Slice, ..Pane::flat(self, axis, mark.places()[0]) };
        [self.axis].into_iter().chain(Axis::ALL).map(slice).find(|pane| mark.is_in(pane))
    }

    /// A mark's middle, or the nearest voxel to that.
    pub(super) fn place_to_see(&self, mark: Mark) -> Place {
        let (middle, grid) = (mark.middle(), self.scan().grid());
        match self.is_resliced() && self.scan().reaches(middle) {
            true => middle,
            false => grid.place_of(grid.index_of(middle).nearest_voxel(grid.shape).into()),
        }
    }
}

impl VolumeModel {
    /// Moves the cursor there, and changes the view only as far as the mark needs to be seen.
    pub fn go_to_mark(&mut self, number: usize, picture: Size) {
        let Some(&mark) = self.document().marks.get(number) else { return };
        self.apply(Goto::Place(self.document().place_to_see(mark)));
        let is_seen = |model: &Self| model.page(picture).panes.iter().any(|pane| mark.is_in(pane));
        let plane = self.document().plane_of(mark);
        let changes = plane.into_iter().flat_map(|Pane { axis, .. }| {
            [Arrange::Axis(axis), Arrange::View(View::Slice), Arrange::Layout(Layout::Single)]
        });
        for change in changes {
            if !is_seen(self) {
                self.apply(change);
            }
        }
        self.bring_cursor_into_view(picture);
    }

    /// With none, it is removed.
    pub fn replace_mark(&mut self, number: usize, new: Option<Mark>) {
        let mut marks = self.document().marks.clone();
        if number < marks.len() {
            marks.splice(number..=number, new);
            self.apply(Edit::Marks(marks));
        }
    }

    /// The nearest end that is within reach of a pixel.
    pub fn end_at(&self, pane: &Pane, pixel: Point) -> Option<End> {
        let marks = self.document().marks.iter().enumerate().filter(|(_, mark)| mark.is_in(pane));
        let ends = marks.flat_map(|(number, mark)| {
            let mut distances =
                mark.pixels_in(pane).iter().map(|&end| (end - pixel).length()).collect_vec();
            if let Mark::Circle { radius, .. } = mark {
                distances[1] = (distances[0] - radius * pane.scale()).abs();
            }
            distances
                .into_iter()
                .enumerate()
                .map(move |(end, far)| (End { mark: number, end }, far))
        });
        let near = ends.filter(|&(_, distance)| distance <= REACH_PIXELS * self.document().scale);
        near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(end, _)| end)
    }

    /// It keeps its depth, which in a slab need not be the pane's own.
    pub fn move_end(&mut self, End { mark: number, end }: End, pane: &Pane, pixel: Point) {
        let Some(mut mark) = self.document().marks.get(number).copied() else { return };
        let moved = |old: Place| {
            let depth = old.0 - pane.place_at(pane.pixel_of(old)).0;
            self.round_place(Place(pane.place_at(pixel).0 + depth))
        };
        match &mut mark {
            Mark::Ruler(ends) if end < 2 => ends[end] = moved(ends[end]),
            Mark::Angle(corners) => corners[end] = moved(corners[end]),
            Mark::Circle { centre, .. } if end == 0 => *centre = moved(*centre),
            Mark::Circle { centre, radius, .. } => {
                *radius = self.rounded((pixel - pane.pixel_of(*centre)).length() / pane.scale());
            }
            Mark::Ruler(_) => {}
        }
        let mut lines = mark.pixels_in(pane).into_iter().tuple_windows();
        if mark.is_in(pane) && lines.all(|(from, to)| (to - from).length() >= APART_PIXELS) {
            self.replace_mark(number, Some(mark));
        }
    }
}
