//! The edits that the pointer makes, and the keys that move by pixels.

use common::Axis;
use hw6_graphics::{Point, Size, Vector};

use super::bindings::Gesture;
use super::model::VolumeModel;
use super::tool::Tool;
use crate::document::{Arrange, Edit, Framing, Goto, MAX_ZOOM, MIN_ZOOM, Mark, Restyle, View};
use crate::layout::{Page, Pane, PaneKind};
use crate::render::{Renderer, handles};
use crate::scan::Window;
use crate::space::{Place, Vec3};
use crate::ui::input::Drag;

/// About how far a key pans, in pixels.
const PAN_PIXELS: f64 = 16.0;
/// How near to a handle a drag must start.
const HANDLE_PIXELS: f64 = 9.0;
const DEGREES_A_PIXEL: f64 = 0.4;

impl VolumeModel {
    /// `renderer` knows the window that a drag starts from.
    pub fn point(&mut self, gesture: Gesture, picture: Size, renderer: &mut Renderer) {
        let page = self.page(picture);
        if page.panes.is_empty() {
            return;
        }
        let hovered = self.pointer.and_then(|pointer| page.pane_at(pointer));
        match gesture {
            Gesture::Grab(drag) if self.tool.is_some() => {
                self.pointer = Some(drag.current);
                if !self.tool.as_ref().is_some_and(Tool::has_begun) {
                    self.click_tool(&page, drag.start);
                }
            }
            Gesture::Scroll(slices) => match hovered.unwrap_or(&page.panes[0]) {
                Pane { kind: PaneKind::Shaded, .. } => {
                    self.zoom_at_pointer(&page, 0.8f64.powi(slices as i32));
                }
                pane => self.step(pane.axis, slices),
            },
            Gesture::Pan(right, down) => {
                let pane = page
                    .panes
                    .iter()
                    .find(|pane| pane.axis == self.document().axis)
                    .unwrap_or(&page.panes[0]);
                let voxel = self.pan_pixels(pane);
                let voxels = |each: f64| (PAN_PIXELS / each).round().max(1.0);
                self.pan(pane, [right * voxels(voxel.width), down * voxels(voxel.height)]);
            }
            Gesture::ZoomAtPointer(factor) => self.zoom_at_pointer(&page, factor),
            Gesture::PlaceCursor(point) => {
                if let Some(pane) = page.pane_at(point) {
                    self.place_cursor(pane, point);
                    self.settle_cursor();
                }
            }
            Gesture::RemoveMark(point) => self.remove_mark(&page, point),
            Gesture::AdjustWindow(drag) => {
                self.adjust_window(page.pane_at(drag.start), drag, renderer);
            }
            Gesture::Grab(drag)
            | Gesture::DragPan(drag)
            | Gesture::Ruler(drag)
            | Gesture::Circle(drag) => {
                if let Some(pane) = page.pane_at(drag.start) {
                    self.drag_in(pane, gesture, drag, picture);
                }
            }
        }
    }

    fn drag_in(&mut self, pane: &Pane, gesture: Gesture, drag: Drag, picture: Size) {
        if drag.previous == drag.start {
            let is_near = |&(_, handle): &(Axis, Point)| {
                (handle - drag.start).length() <= HANDLE_PIXELS * self.document().scale
            };
            self.holds_handle = handles(self.document(), pane).iter().any(is_near);
            self.held_end = self.end_at(pane, drag.start);
        }
        if let (Gesture::Grab(_), Some(end)) = (gesture, self.held_end) {
            if drag.current != drag.previous {
                self.move_end(end, pane, drag.current);
            }
            return;
        }
        match gesture {
            Gesture::Ruler(_) | Gesture::Circle(_) if drag.start == drag.current => {}
            Gesture::Ruler(_) => {
                let ends =
                    [drag.start, drag.current].map(|pixel| self.round_place(pane.place_at(pixel)));
                self.draw_mark(pane, Mark::Ruler(ends));
            }
            Gesture::Circle(_) => {
                let radius = self.rounded((drag.current - drag.start).length() / pane.scale());
                let centre = self.round_place(pane.place_at(drag.start));
                self.draw_mark(pane, Mark::Circle { centre, radius, axis: pane.axis });
            }
            Gesture::Grab(_) if pane.kind == PaneKind::Shaded => {
                let moved = (drag.current - drag.previous) * DEGREES_A_PIXEL;
                self.turn(-moved.x, moved.y);
            }
            Gesture::Grab(_) if self.holds_handle => self.turn_planes(pane, drag, picture),
            Gesture::Grab(_) if self.document().layout.is_linked() => {
                self.place_cursor(pane, drag.current);
            }
            _ => {
                // Rounding the whole way from the start, and not each step, loses no slow movement.
                let voxel = self.pan_pixels(pane);
                let voxels = |point: Point| {
                    let moved = point - drag.start;
                    Vector::new((moved.x / voxel.width).round(), (moved.y / voxel.height).round())
                };
                let by = voxels(drag.current) - voxels(drag.previous);
                self.pan(pane, [by.x, by.y]);
            }
        }
    }

    /// Pans each plane in which the cursor is out of sight, so that it is in the middle.
    pub fn bring_cursor_into_view(&mut self, picture: Size) {
        let (offsets, mut pans) = (self.document().cursor_offsets(), self.document().pans);
        for pane in self.page(picture).panes.iter().filter(|pane| pane.is_flat()) {
            if !pane.rect.contains(pane.pixel_of(self.document().cursor)) {
                let (way, voxel) = (pane.rect.center() - self.origin(pane), self.pan_pixels(pane));
                let [right, down] = offsets[pane.axis.index()];
                pans[pane.axis.index()] =
                    [(way.x / voxel.width).round() - right, (way.y / voxel.height).round() - down];
            }
        }
        self.apply(Framing::PanTo(pans));
    }

    /// Where the middle of a pane's image would be with no pan.
    fn origin(&self, pane: &Pane) -> Point {
        let (pan, cell) = (pane.pan(self.document()), pane.cell_pixels());
        pane.frame.center() - Vector::new(pan.x * cell.width, pan.y * cell.height)
    }

    /// How many pixels a pan of one voxel moves a pane's image.
    fn pan_pixels(&self, pane: &Pane) -> Size {
        let Size { width, height } = pane.cell_pixels();
        let cells = pane.cells_a_pan(self.document());
        Size::new(width * cells, height * cells)
    }

    /// The image may go right out of its pane, but no further, so that it comes back at once.
    fn pan(&mut self, pane: &Pane, by: [f64; 2]) {
        let voxel = self.pan_pixels(pane);
        let limits = [
            (pane.frame.width() + pane.rect.width()) / 2.0 / voxel.width,
            (pane.frame.height() + pane.rect.height()) / 2.0 / voxel.height,
        ];
        let mut pans = self.document().pans;
        for (pan, by, limit) in itertools::izip!(&mut pans[pane.axis.index()], by, limits) {
            if limit.is_finite() {
                *pan = (*pan + by).clamp(-limit.ceil(), limit.ceil());
            }
        }
        self.apply(Framing::PanTo(pans));
    }

    /// On the first scan's own planes, the cursor goes to the middle of a voxel.
    fn place_cursor(&mut self, pane: &Pane, point: Point) {
        let mut place = pane.place_at(point);
        if !self.document().is_resliced() {
            let grid = self.document().grid();
            let mut index = Vec3::from(grid.index_of(place).nearest_voxel(grid.shape));
            index[pane.axis.index()] = pane.plane.depth;
            place = grid.place_of(index);
        }
        if pane.is_flat() && self.document().scan().reaches(place) {
            self.apply(Goto::Place(place));
        }
    }

    /// The anatomy follows the pointer round the cursor, and keeps its size.
    fn turn_planes(&mut self, pane: &Pane, drag: Drag, picture: Size) {
        let [from, to] = [drag.previous, drag.current]
            .map(|pixel| (pane.place_at(pixel).0 - self.document().cursor.0).unit());
        let way = pane.plane.affine.steps[2].unit();
        // The planes turn against the pointer, about an axis that runs against the pane's depth.
        let degrees = from.cross(to).dot(way).atan2(from.dot(to)).to_degrees();
        if !degrees.is_finite() {
            return;
        }
        let turn = self.document().turn.map(|turn| turn.further(pane.axis.index(), degrees));
        self.apply(Framing::TurnAboutCursor(turn));
        if let Some(turned) = self.page(picture).pane_at(drag.start) {
            let zoom = self.document().zoom * pane.scale() / turned.scale();
            let zoom = ((zoom * 1e4).round() / 1e4).clamp(MIN_ZOOM, MAX_ZOOM);
            self.apply(Framing::Set { zoom, pans: self.document().pans });
        }
    }

    /// What is under the pointer stays there. In the other panes, the cursor does.
    fn zoom_at_pointer(&mut self, page: &Page, factor: f64) {
        let mut fixed = self.document().cursor_offsets();
        let hovered = self.pointer.and_then(|pointer| Some((pointer, page.pane_at(pointer)?)));
        if let Some((pointer, pane)) =
            hovered.filter(|(_, pane)| pane.cells_a_pan(self.document()) > 0.0)
        {
            let voxel = self.pan_pixels(pane);
            let from_middle = pointer - self.origin(pane);
            let [right, down] = self.document().pans[pane.axis.index()];
            fixed[pane.axis.index()] =
                [from_middle.x / voxel.width - right, from_middle.y / voxel.height - down];
        }
        self.apply(Framing::ZoomAbout { factor: self.document().zoom * factor, fixed });
    }

    /// Across changes the width, and up and down the level.
    fn adjust_window(&mut self, pane: Option<&Pane>, drag: Drag, renderer: &mut Renderer) {
        let scan = pane.map_or(self.picked_scan(), |pane| pane.stack.start);
        if scan != self.picked_scan() {
            self.apply_to(scan, Edit::Pick);
        }
        let moved = drag.current - drag.previous;
        let adjusted = |old: Window, rate: f64| {
            Window::new(
                old.width * (moved.x / 200.0).exp(),
                old.level + moved.y * old.width * rate / 400.0,
            )
            .unwrap_or(old)
        };
        if let (Some(Pane { kind: PaneKind::Shaded, .. }), View::Render(rendering)) =
            (pane, self.document().view)
        {
            let stops = rendering.ramp.stops(&self.document().layers[scan].scan);
            let Some(old) = Window::spanning(stops.ends()) else { return };
            let new = adjusted(old, 4.0);
            let moved =
                stops.moved(|value| new.level + (value - old.level) * new.width / old.width);
            self.apply(Arrange::Ramp(rendering.ramp.moved_to(moved).unwrap_or(rendering.ramp)));
        } else if let Ok(old) =
            renderer.window(self.document(), &self.document().layers[scan], self.document().axis)
        {
            self.apply_to(scan, Restyle::Window(Some(adjusted(old, 1.0))));
        }
    }

    /// A length with no more digits than a thousandth of a voxel needs, so that a command stays short.
    pub fn rounded(&self, length: f64) -> f64 {
        let per_unit =
            10f64.powf((3.0 - self.document().scan().grid().finest().log10()).floor().max(2.0));
        (length * per_unit).round() / per_unit
    }

    /// On resliced planes the cursor is rounded once it is let go, which keeps them still meanwhile.
    pub fn settle_cursor(&mut self) {
        let (place, scan) = (self.round_place(self.document().cursor), self.document().scan());
        let index = scan.grid().index_of(place);
        if self.document().is_resliced() && scan.reaches(place) {
            let is_on_voxel = index == index.nearest_voxel(scan.grid().shape).into();
            self.apply(Goto::Place(if is_on_voxel { scan.grid().place_of(index) } else { place }));
        }
    }

    pub fn round_place(&self, place: Place) -> Place {
        let scan = self.document().scan();
        scan.place_at(Vec3(scan.coordinates_of(place).0.map(|part| self.rounded(part))))
    }

    /// The first movement of a drag makes a mark, and the later ones replace it.
    fn draw_mark(&mut self, pane: &Pane, mark: Mark) {
        if mark.is_in(pane) {
            let kind = std::mem::discriminant(&mark);
            let mut marks = self.document().marks.clone();
            marks.pop_if(|last| {
                std::mem::discriminant(last) == kind && last.places()[0] == mark.places()[0]
            });
            marks.push(mark);
            self.apply(Edit::Marks(marks));
        }
    }

    /// Removes the mark that has an end or its middle nearest to `point`.
    fn remove_mark(&mut self, page: &Page, point: Point) {
        let Some(pane) = page.pane_at(point) else { return };
        let distance = |mark: &Mark| {
            let ends = mark.pixels_in(pane);
            let middles = ends.windows(2).map(|line| line[0] + (line[1] - line[0]) * 0.5);
            let distances = middles.chain(ends.clone()).map(|pixel| (pixel - point).length());
            distances.fold(f64::INFINITY, f64::min)
        };
        let here = self.document().marks.iter().enumerate().filter(|(_, mark)| mark.is_in(pane));
        if let Some((index, _)) = here.min_by(|(_, a), (_, b)| distance(a).total_cmp(&distance(b)))
        {
            self.replace_mark(index, None);
        }
    }
}
