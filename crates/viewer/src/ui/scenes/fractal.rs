//! The three fractals.

use hw6_graphics::{Canvas, Color, Point, Size, Vector};
use hw10_recursion::{draw_fractal_stella, draw_fractal_sun, draw_gills, draw_kimchee_face};

use crate::ui::input::{Arrow, Button, Drag, Event, Group, Key, On, essential, group};
use crate::ui::scene::Model;

pub const MAX_LEVEL: usize = 100;
const MIN_ZOOM: f64 = 0.25;
const MAX_ZOOM: f64 = 1e6;
#[derive(Clone, Copy)]
pub enum Species {
    Sun,
    Stella,
    Kimchee,
}

#[derive(Clone)]
pub struct Fractal {
    species: Species,
    level: usize,
    zoom: f64,
    /// From the middle of the picture to that of the fractal, in the picture's shorter side.
    shift: Vector,
    pointer: Option<Point>,
}

#[derive(Clone, Copy)]
pub enum Action {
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
        &[group("Fractal", &[
            essential("One level more", &[On::Key(Key::Arrow(Up), Level(1)), On::Key(Key::Arrow(Right), Level(1))]),
            essential("One level less", &[On::Key(Key::Arrow(Down), Level(-1)), On::Key(Key::Arrow(Left), Level(-1))]),
            essential("Pan", &[
                On::Char('w', Pan(0.0, -1.0)), On::Char('a', Pan(-1.0, 0.0)),
                On::Char('s', Pan(0.0, 1.0)), On::Char('d', Pan(1.0, 0.0)),
                On::Drag(Button::Left, Action::Drag),
            ]),
            essential("Pan", &[
                On::Key(Key::ShiftArrow(Up), Pan(0.0, -1.0)), On::Key(Key::ShiftArrow(Left), Pan(-1.0, 0.0)),
                On::Key(Key::ShiftArrow(Down), Pan(0.0, 1.0)), On::Key(Key::ShiftArrow(Right), Pan(1.0, 0.0)),
            ]),
            essential("Zoom in, out", &[On::Char('+', Zoom(1.5)), On::Char('=', Zoom(1.5)), On::Char('-', Zoom(1.0 / 1.5))]),
            essential("Zoom at the pointer", &[
                On::Key(Key::WheelUp, ZoomAtPointer(1.25)), On::Key(Key::WheelDown, ZoomAtPointer(0.8)),
            ]),
        ])]
    };

    fn title(&self) -> String {
        match self.species {
            Species::Sun => "Fractal sun",
            Species::Stella => "Stella",
            Species::Kimchee => "Kimchee",
        }
        .into()
    }

    fn status(&self) -> String {
        let limit = if self.zoom == MAX_ZOOM { ", the limit" } else { "" };
        format!("Level {}   Zoom {:.2}x{limit}", self.level, self.zoom)
    }

    fn draw(&self, canvas: &mut dyn Canvas) {
        draw(self, canvas);
    }

    fn update(&mut self, action: Action, picture: Size) {
        let per_pixel = 1.0 / picture.width.min(picture.height);
        let middle = Point::new(picture.width / 2.0, picture.height / 2.0);
        match action {
            Action::Level(more) => {
                self.level = self.level.saturating_add_signed(more).min(MAX_LEVEL);
            }
            Action::Pan(x, y) => self.shift += Vector::new(x, y) * 0.1,
            Action::Drag(drag) => {
                self.shift += (drag.current - drag.previous) * per_pixel;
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
    pub fn new(species: Species, level: Option<usize>) -> Self {
        Self {
            species,
            level: level.unwrap_or(1),
            zoom: 1.0,
            shift: Vector::default(),
            pointer: None,
        }
    }

    fn zoom_about(&mut self, fixed: Vector, factor: f64) {
        let zoom = (self.zoom * factor).clamp(MIN_ZOOM, MAX_ZOOM);
        self.shift = fixed + (self.shift - fixed) * (zoom / self.zoom);
        self.zoom = zoom;
    }
}

fn draw(fractal: &Fractal, canvas: &mut dyn Canvas) {
    let bounds = canvas.bounds();
    let side = bounds.width().min(bounds.height());
    let middle = bounds.center() + fractal.shift * side;
    let side = side * fractal.zoom;
    let below_middle = |share: f64| middle + Vector::new(0.0, share * side);
    match fractal.species {
        Species::Sun => {
            canvas.clear(Color::hex(0x12142b));
            draw_fractal_sun(canvas, middle, 0.18 * side, fractal.level);
        }
        Species::Stella => {
            canvas.clear(Color::hex(0xcfe9f2));
            draw_fractal_stella(canvas, below_middle(0.11), 0.25 * side, fractal.level);
        }
        Species::Kimchee => {
            let size = (0.445 * side, 0.34 * side);
            canvas.clear(Color::hex(0x12384a));
            draw_gills(canvas, below_middle(0.08), size, fractal.level);
            draw_kimchee_face(canvas, below_middle(0.08), size);
        }
    }
}
