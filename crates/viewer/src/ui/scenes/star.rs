//! A star.

use std::ops::RangeInclusive;

use hw6_graphics::{Canvas, Color, Point, Size, draw_star};

use crate::ui::input::{Arrow, Group, Key, On, essential, group};
use crate::ui::scene::Model;

pub const POINTS: RangeInclusive<usize> = 2..=100_000;

#[derive(Clone)]
pub struct Star {
    pub points: usize,
    pub diameter: Option<f64>,
    pub center: Option<Point>,
    pub color: Color,
}

impl Default for Star {
    fn default() -> Self {
        Self { points: 5, diameter: None, center: None, color: Color::GOLD }
    }
}

impl Model for Star {
    /// How many points to add.
    type Action = isize;

    const BINDINGS: &'static [Group<isize>] = &[group(
        "Star",
        &[essential(
            "More, fewer points",
            &[On::Key(Key::Arrow(Arrow::Up), 1), On::Key(Key::Arrow(Arrow::Down), -1)],
        )],
    )];

    fn title(&self) -> String {
        "Star".into()
    }

    fn status(&self) -> String {
        format!("{} points   {}", self.points, self.color)
    }

    fn draw(&self, canvas: &mut dyn Canvas) {
        draw(self, canvas);
    }

    fn update(&mut self, more: isize, _: Size) {
        self.points = self.points.saturating_add_signed(more).clamp(*POINTS.start(), *POINTS.end());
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
