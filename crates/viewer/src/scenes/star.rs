use hw6_graphics::{Canvas, Color, Point, Size, draw_star};

use crate::args::{Args, finite, flag, list, within};
use crate::failure::Failure;
use crate::input::{Arrow, Binding, Group, Key, On};
use crate::scene::{Describe, Model, Scene, SceneKind, View};

const POINTS: std::ops::RangeInclusive<usize> = 2..=100_000;

pub const SCENE: SceneKind = SceneKind {
    name: "star",
    operand: "",
    summary: "A star",
    flags: &[
        flag("--points", "N", "from 2 to 100000; 5 by default"),
        flag("--diameter", "D", "in pixels, 0 or more; fills the picture by default"),
        flag("--center", "X,Y", "in pixels from the top left; the middle by default"),
        flag("--color", "NAME|#RRGGBB", "a CSS colour such as gold, blue or red"),
    ],
    formats: &["png", "svg"],
    size: [500, 500],
    open,
};

#[derive(Clone)]
struct Star {
    points: usize,
    diameter: Option<f64>,
    center: Option<Point>,
    color: Color,
}

fn open(args: &Args, _: Size) -> Result<Box<dyn Scene>, Failure> {
    let star = Star {
        points: args.get("--points", within(POINTS))?.unwrap_or(5),
        diameter: args.get("--diameter", within(0.0..=f64::MAX))?,
        center: args.get("--center", list(finite))?.map(|[x, y]| Point::new(x, y)),
        color: args.get("--color", |text| text.parse().ok())?.unwrap_or(Color::hex(0xffd700)),
    };
    Ok(star.into_scene())
}

impl Model for Star {
    /// How many points to add.
    type Action = isize;

    const BINDINGS: &'static [Group<isize>] = &[Group(
        "Star",
        &[Binding(
            "More, fewer points",
            &[On::Key(Key::Arrow(Arrow::Up), 1), On::Key(Key::Arrow(Arrow::Down), -1)],
        )],
    )];
    const VIEW: View<Self> = View::Vector(draw);

    fn update(&mut self, more: isize, _: Size) {
        self.points = self.points.saturating_add_signed(more).clamp(*POINTS.start(), *POINTS.end());
    }
}

impl Describe for Star {
    fn title(&self) -> String {
        "Star".into()
    }

    fn status(&self) -> String {
        format!("{} points   {}", self.points, self.color)
    }
}

fn draw(star: &Star, canvas: &mut dyn Canvas) {
    let bounds = canvas.bounds();
    let is_nearly_white = star.color.to_rgb().iter().all(|&channel| channel > 200);
    canvas.clear(if is_nearly_white { Color::hex(0x12142b) } else { Color::WHITE });
    let diameter = star.diameter.unwrap_or(bounds.width().min(bounds.height()));
    draw_star(canvas, star.center.unwrap_or(bounds.center()), diameter, star.points, star.color)
        .expect("the flags and keys allow only valid stars");
}
