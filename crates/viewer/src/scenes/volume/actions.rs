//! The controls, and what each does to the model.

use common::Axis;
use hw6_graphics::{Point, Size};

use super::model::{Ruler, VolumeModel};
use super::view;
use crate::input::{Arrow, Binding, Button, Drag, Event, Group, Key, On};
use crate::scan::{Contrast, Projection};
use crate::scene::{Model, View};

pub const MIN_ZOOM: f64 = 0.25;
pub const MAX_ZOOM: f64 = 64.0;
/// The slabs that `[` and `]` step through. After the last that fits comes the whole volume.
const SLABS: [usize; 10] = [2, 3, 5, 10, 20, 40, 80, 160, 320, 640];
const DEGREES_A_SECOND: f64 = 45.0;
/// About how far a key pans, in pixels.
const PAN_PIXELS: f64 = 16.0;

#[derive(Clone, Copy)]
pub enum Action {
    Look(Axis),
    TogglePlanes,
    Step(isize),
    /// A step in the plane under the pointer.
    Scroll(isize),
    Frame(isize),
    ToggleProjection,
    NextProjection,
    Thinner,
    Thicker,
    Spin(f64),
    ToggleSpinning,
    Pan(isize, isize),
    /// Pans, or with three planes moves the crosshair.
    Grab(Drag),
    Zoom(f64),
    ToggleBlocky,
    Measure(Drag),
    AdjustWindow(Drag),
    Window(Option<Contrast>),
    Hover(Option<Point>),
}

#[rustfmt::skip]
const BINDINGS: &[Group<Action>] = {
    use {Action::*, Arrow::*};
    &[
        Group("Slices", &[
            Binding("Axis 0, 1, 2", &[On::Char('x', Look(Axis::X)), On::Char('y', Look(Axis::Y)), On::Char('z', Look(Axis::Z))]),
            Binding("One slice", &[
                On::Key(Key::Arrow(Up), Step(-1)), On::Key(Key::Arrow(Down), Step(1)),
                On::Key(Key::WheelUp, Scroll(-1)), On::Key(Key::WheelDown, Scroll(1)),
            ]),
            Binding("Ten slices", &[On::Key(Key::PageUp, Step(-10)), On::Key(Key::PageDown, Step(10))]),
            Binding("First, last slice", &[On::Key(Key::Home, Step(isize::MIN)), On::Key(Key::End, Step(isize::MAX))]),
            Binding("Three planes or one", &[On::Char('v', TogglePlanes)]),
            Binding("Previous, next frame", &[On::Char(',', Frame(-1)), On::Char('.', Frame(1))]),
        ]),
        Group("Projections", &[
            Binding("Slice or MIP", &[On::Char('m', ToggleProjection)]),
            Binding("Maximum, minimum, mean", &[On::Char('n', NextProjection)]),
            Binding("Thinner, thicker slab", &[On::Char('[', Thinner), On::Char(']', Thicker)]),
            Binding("Spin the MIP", &[On::Key(Key::Arrow(Left), Spin(-5.0)), On::Key(Key::Arrow(Right), Spin(5.0))]),
            Binding("Spin by itself", &[On::Char(' ', ToggleSpinning)]),
        ]),
        Group("Picture", &[
            Binding("Pan", &[On::Char('w', Pan(0, -1)), On::Char('a', Pan(-1, 0)), On::Char('s', Pan(0, 1)), On::Char('d', Pan(1, 0))]),
            Binding("Pan", &[
                On::Key(Key::ShiftArrow(Up), Pan(0, -1)), On::Key(Key::ShiftArrow(Left), Pan(-1, 0)),
                On::Key(Key::ShiftArrow(Down), Pan(0, 1)), On::Key(Key::ShiftArrow(Right), Pan(1, 0)),
            ]),
            Binding("Pan, or move crosshair", &[On::Drag(Button::Left, Grab)]),
            Binding("Zoom in, out", &[On::Char('+', Zoom(1.25)), On::Char('=', Zoom(1.25)), On::Char('-', Zoom(0.8))]),
            Binding("Blocky or smooth", &[On::Char('b', ToggleBlocky)]),
            Binding("Ruler", &[On::Drag(Button::ShiftLeft, Measure)]),
        ]),
        Group("Window and level", &[
            Binding("Adjust", &[On::Drag(Button::Right, AdjustWindow)]),
            Binding("Brain, soft, bone, lung", &[
                On::Char('1', Window(Some(Contrast::BRAIN))), On::Char('2', Window(Some(Contrast::SOFT_TISSUE))),
                On::Char('3', Window(Some(Contrast::BONE))), On::Char('4', Window(Some(Contrast::LUNG))),
            ]),
            Binding("First window", &[On::Char('0', Window(None))]),
        ]),
    ]
};

impl Model for VolumeModel {
    type Action = Action;
    const BINDINGS: &'static [Group<Action>] = BINDINGS;
    const VIEW: View<Self> = View::Raster(view::paint);

    fn update(&mut self, action: Action, picture: Size) {
        self.picture = picture;
        let spin_before = self.settings.spin;
        self.apply(action);
        let settings = &mut self.settings;
        if matches!(
            action,
            Action::Look(_)
                | Action::TogglePlanes
                | Action::ToggleProjection
                | Action::NextProjection
                | Action::Thinner
        ) {
            (settings.spin, settings.spinning) = (None, false);
        }
        if settings.spin != spin_before {
            self.ruler = None;
        }
        self.refresh();
    }

    fn unprompted(&self, event: Event) -> Option<Action> {
        match event {
            Event::Hover(pointer) => Some(Action::Hover(pointer)),
            Event::Tick(seconds) if self.settings.spinning => {
                Some(Action::Spin(seconds * DEGREES_A_SECOND))
            }
            _ => None,
        }
    }
}

impl VolumeModel {
    fn apply(&mut self, action: Action) {
        let (axis, settings) = (self.settings.axis, &mut self.settings);
        match action {
            Action::Look(axis) => settings.axis = axis,
            Action::TogglePlanes => settings.planes = !settings.planes,
            Action::Step(slices) => self.step(axis, slices),
            Action::Scroll(slices) => {
                let under = self.pointer.and_then(|pointer| self.mapping_under(pointer));
                self.step(under.map_or(axis, |mapping| mapping.axis), slices);
            }
            Action::Frame(step) => {
                settings.frame =
                    settings.frame.saturating_add_signed(step).min(self.scan.voxels.frames() - 1);
            }
            Action::ToggleProjection => settings.projecting = !settings.projecting,
            Action::NextProjection => {
                settings.projection = match settings.projection {
                    Projection::Maximum => Projection::Minimum,
                    Projection::Minimum => Projection::Mean,
                    Projection::Mean => Projection::Maximum,
                };
                settings.projecting = true;
            }
            Action::Thinner | Action::Thicker => {
                self.change_slab(matches!(action, Action::Thicker));
            }
            Action::Spin(degrees) => settings.spin_by(degrees),
            Action::ToggleSpinning => {
                settings.spinning = !settings.spinning;
                settings.spin_by(0.0);
            }
            Action::Pan(right, down) => {
                let pixels = self.mappings(self.picture)[0].pixels;
                let voxels = |each: f64| (PAN_PIXELS / each).round().max(1.0) as isize;
                self.pan(axis, [right * voxels(pixels.width), down * voxels(pixels.height)]);
            }
            Action::Grab(drag) => self.grab(drag),
            Action::Zoom(factor) => {
                settings.zoom = (settings.zoom * factor).clamp(MIN_ZOOM, MAX_ZOOM);
            }
            Action::ToggleBlocky => settings.blocky = !settings.blocky,
            Action::Measure(Drag { start, current, .. }) => {
                let mapping = self.mapping_under(start).filter(|_| start != current);
                self.ruler = mapping.map(|on| Ruler {
                    axis: on.axis,
                    ends: [start, current].map(|end| on.to_image(end)),
                });
            }
            Action::AdjustWindow(drag) => {
                let (moved, old) = (drag.current - drag.previous, self.contrast(axis));
                let new = Contrast::new(
                    old.width * (moved.x / 200.0).exp(),
                    old.level + moved.y * old.width / 400.0,
                );
                self.settings.contrast = new.or(Some(old));
            }
            Action::Window(contrast) => settings.contrast = contrast,
            Action::Hover(pointer) => self.pointer = pointer,
        }
    }

    fn step(&mut self, axis: Axis, slices: isize) {
        let index = &mut self.settings.at[axis.index()];
        *index = index.saturating_add_signed(slices).min(self.scan.side(axis) - 1);
    }

    /// The thicknesses run from one slice, through the slabs, to the whole volume.
    fn change_slab(&mut self, thicker: bool) {
        let (side, settings) = (self.scan.side(self.settings.axis), &mut self.settings);
        let now = if settings.projecting { settings.slab.unwrap_or(usize::MAX) } else { 1 };
        let mut slabs = SLABS.into_iter().filter(|&slab| slab < side);
        settings.slab =
            if thicker { slabs.find(|&slab| slab > now) } else { slabs.rfind(|&slab| slab < now) };
        settings.projecting = thicker || settings.slab.is_some();
    }

    /// The image may go right off its frame, but no further, so that it comes back at once.
    fn pan(&mut self, axis: Axis, by: [isize; 2]) {
        let (rows, cols) = self.shown(axis).image.shape();
        for (pan, by, side) in
            itertools::izip!(&mut self.settings.pans[axis.index()], by, [cols, rows])
        {
            *pan = pan.saturating_add(by).clamp(-(side as isize), side as isize);
        }
    }

    fn grab(&mut self, drag: Drag) {
        let Some(mapping) = self.mapping_under(drag.start) else { return };
        if self.settings.planes {
            let (voxel, (down, across)) =
                (mapping.nearest_voxel(drag.current), mapping.axis.image_axes());
            self.settings.at[down.index()] = voxel.row;
            self.settings.at[across.index()] = voxel.col;
        } else {
            // Rounding the whole way from the start, and not each step, loses no slow movement.
            let voxels = |point: Point| {
                let moved = point - drag.start;
                [moved.x / mapping.pixels.width, moved.y / mapping.pixels.height].map(f64::round)
            };
            let (now, before) = (voxels(drag.current), voxels(drag.previous));
            self.pan(mapping.axis, [0, 1].map(|i| (now[i] - before[i]) as isize));
        }
    }
}
