use hw6_graphics::{Canvas, Color, Point, Size, Vector};
use hw10_recursion::{draw_fractal_stella, draw_fractal_sun, draw_gills, draw_kimchee_face};

use crate::args::{Args, Flag, flag, within};
use crate::failure::Failure;
use crate::input::{Arrow, Binding, Button, Drag, Event, Group, Key, On};
use crate::scene::{Describe, Model, Scene, SceneKind, View};

const MAX_LEVEL: usize = 100;
const MIN_ZOOM: f64 = 0.25;
const MAX_ZOOM: f64 = 1e6;
const FLAGS: &[Flag] =
    &[flag("--level", "N", "the depth of recursion, from 0 to 100; 1 by default")];

pub const SUN: SceneKind = SceneKind {
    name: "sun",
    operand: "",
    summary: "A fractal sun",
    flags: FLAGS,
    formats: &["png", "svg"],
    size: [500, 500],
    open: |args, _| {
        open(args, "Fractal sun", 0x12142b, |canvas, middle, side, level| {
            draw_fractal_sun(canvas, middle, 0.18 * side, level);
        })
    },
};

pub const STELLA: SceneKind = SceneKind {
    name: "stella",
    summary: "Stella, a dog whose ears are Stellas",
    open: |args, _| {
        open(args, "Stella", 0xcfe9f2, |canvas, middle, side, level| {
            draw_fractal_stella(canvas, middle + Vector::new(0.0, 0.11 * side), 0.25 * side, level);
        })
    },
    ..SUN
};

pub const KIMCHEE: SceneKind = SceneKind {
    name: "kimchee",
    summary: "Kimchee, an axolotl with Pythagoras-tree gills",
    open: |args, _| {
        open(args, "Kimchee", 0x12384a, |canvas, middle, side, level| {
            let (center, size) =
                (middle + Vector::new(0.0, 0.08 * side), (0.445 * side, 0.34 * side));
            draw_gills(canvas, center, size, level);
            draw_kimchee_face(canvas, center, size);
        })
    },
    ..SUN
};

/// Draws a figure that fits the square with the given middle and side, at a level.
type Figure = fn(&mut dyn Canvas, Point, f64, usize);

#[derive(Clone)]
struct Fractal {
    title: &'static str,
    background: Color,
    figure: Figure,
    level: usize,
    zoom: f64,
    /// From the middle of the picture to that of the figure, in the picture's shorter side.
    shift: Vector,
    pointer: Option<Point>,
}

fn open(
    args: &Args,
    title: &'static str,
    background: u32,
    figure: Figure,
) -> Result<Box<dyn Scene>, Failure> {
    let level = args.get("--level", within(0..=MAX_LEVEL))?.unwrap_or(1);
    let (background, shift) = (Color::hex(background), Vector::default());
    Ok(Fractal { title, background, figure, level, zoom: 1.0, shift, pointer: None }.into_scene())
}

#[derive(Clone, Copy)]
enum Action {
    Level(isize),
    /// In steps of a tenth of the picture.
    Pan(f64, f64),
    Drag(Drag),
    Zoom(f64),
    ZoomAtPointer(f64),
    Hover(Option<Point>),
}

impl Model for Fractal {
    type Action = Action;

    #[rustfmt::skip]
    const BINDINGS: &'static [Group<Action>] = {
        use {Action::*, Arrow::*};
        &[Group("Fractal", &[
            Binding("One level more", &[On::Key(Key::Arrow(Up), Level(1)), On::Key(Key::Arrow(Right), Level(1))]),
            Binding("One level less", &[On::Key(Key::Arrow(Down), Level(-1)), On::Key(Key::Arrow(Left), Level(-1))]),
            Binding("Pan", &[
                On::Char('w', Pan(0.0, -1.0)), On::Char('a', Pan(-1.0, 0.0)),
                On::Char('s', Pan(0.0, 1.0)), On::Char('d', Pan(1.0, 0.0)),
                On::Drag(Button::Left, Action::Drag),
            ]),
            Binding("Pan", &[
                On::Key(Key::ShiftArrow(Up), Pan(0.0, -1.0)), On::Key(Key::ShiftArrow(Left), Pan(-1.0, 0.0)),
                On::Key(Key::ShiftArrow(Down), Pan(0.0, 1.0)), On::Key(Key::ShiftArrow(Right), Pan(1.0, 0.0)),
            ]),
            Binding("Zoom in, out", &[On::Char('+', Zoom(1.5)), On::Char('=', Zoom(1.5)), On::Char('-', Zoom(1.0 / 1.5))]),
            Binding("Zoom at the pointer", &[
                On::Key(Key::WheelUp, ZoomAtPointer(1.25)), On::Key(Key::WheelDown, ZoomAtPointer(0.8)),
            ]),
        ])]
    };
    const VIEW: View<Self> = View::Vector(draw);

    fn update(&mut self, action: Action, picture: Size) {
        let per_pixel = 1.0 / picture.width.min(picture.height);
        let middle = Point::new(picture.width / 2.0, picture.height / 2.0);
        match action {
            Action::Level(more) => {
                self.level = self.level.saturating_add_signed(more).min(MAX_LEVEL);
            }
            Action::Pan(x, y) => self.shift = self.shift + Vector::new(x, y) * 0.1,
            Action::Drag(drag) => {
                self.shift = self.shift + (drag.current - drag.previous) * per_pixel;
            }
            Action::Zoom(factor) => self.zoom_about(Vector::default(), factor),
            Action::ZoomAtPointer(factor) => {
                self.zoom_about((self.pointer.unwrap_or(middle) - middle) * per_pixel, factor);
            }
            Action::Hover(pointer) => self.pointer = pointer,
        }
    }

    fn shows(action: Action) -> bool {
        !matches!(action, Action::Hover(_))
    }

    fn unprompted(&self, event: Event) -> Option<Action> {
        if let Event::Hover(pointer) = event { Some(Action::Hover(pointer)) } else { None }
    }
}

impl Fractal {
    fn zoom_about(&mut self, fixed: Vector, factor: f64) {
        let zoom = (self.zoom * factor).clamp(MIN_ZOOM, MAX_ZOOM);
        self.shift = fixed + (self.shift - fixed) * (zoom / self.zoom);
        self.zoom = zoom;
    }
}

impl Describe for Fractal {
    fn title(&self) -> String {
        self.title.into()
    }

    fn status(&self) -> String {
        let limit = if self.zoom == MAX_ZOOM { ", the limit" } else { "" };
        format!("Level {}   Zoom {:.2}x{limit}", self.level, self.zoom)
    }
}

fn draw(fractal: &Fractal, canvas: &mut dyn Canvas) {
    let bounds = canvas.bounds();
    let side = bounds.width().min(bounds.height());
    canvas.clear(fractal.background);
    (fractal.figure)(
        canvas,
        bounds.center() + fractal.shift * side,
        side * fractal.zoom,
        fractal.level,
    );
}
