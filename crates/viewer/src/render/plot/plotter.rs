//! Curves between labelled axes, on any canvas. It knows nothing of scans.

use hw6_graphics::{
    Align, Canvas, Color, Point, Rect, Stroke, TextStyle, VerticalAlign, round_ticks,
};
use itertools::Itertools;

use crate::layout::width_of;
use crate::numbers::exact;
use crate::render::lettering::with_true_minus;

/// These are in font sizes.
const TICK: f64 = 0.35;
const GAP: f64 = 0.3;
const LABEL: f64 = 1.5;

#[derive(Clone)]
pub struct Plot {
    pub x: Axis,
    pub y: Axis,
    pub curves: Vec<Curve>,
}

#[derive(Clone)]
pub struct Axis {
    pub label: String,
    pub range: [f64; 2],
    pub ticks: Ticks,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ticks {
    Round,
    Whole,
    None,
}

#[derive(Clone)]
pub struct Curve {
    /// NaN leaves a gap.
    pub points: Vec<[f64; 2]>,
    pub color: Color,
    /// Whether what lies under it is tinted.
    pub is_filled: bool,
}

#[derive(Clone, Copy)]
pub struct Look {
    pub font_size: f64,
    pub ink: Color,
    pub grid: Color,
}

impl Axis {
    /// From the least to the greatest finite value, and a `margin`, as a share of that, further each way.
    pub fn spanning(
        label: impl Into<String>,
        values: impl Iterator<Item = f64>,
        margin: f64,
    ) -> Self {
        let ends = values.filter(|value| value.is_finite()).minmax().into_option();
        let (least, most) = ends.unwrap_or((0.0, 1.0));
        let room =
            if most > least { margin * (most - least) } else { 0.05 * least.abs().max(10.0) };
        Self { label: label.into(), range: [least - room, most + room], ticks: Ticks::Round }
    }

    fn share_of(&self, value: f64) -> f64 {
        (value - self.range[0]) / (self.range[1] - self.range[0])
    }

    /// Up to about so many values, and their labels, which all have as many decimals.
    fn ticks(&self, most: f64) -> Vec<(f64, String)> {
        let ([low, high], most) = (self.range, (most as usize).clamp(2, 9));
        let tries = (most..most + 3).map(|most| round_ticks(low, high, most));
        let mut values = tries.find_or_last(|values| values.len() > 1).unwrap_or_default();
        values.retain(|value| {
            self.ticks == Ticks::Round || (self.ticks == Ticks::Whole && value.fract() == 0.0)
        });
        let decimals =
            |&value: &f64| exact(value).split_once('.').map_or(0, |(_, rest)| rest.len());
        let decimals = values.iter().map(decimals).max().unwrap_or(0);
        let is_plain = (1e-4..1e8).contains(&low.abs().max(high.abs()));
        let label = |value: f64| match is_plain {
            true => format!("{:.decimals$}", value + 0.0),
            false if value == 0.0 => "0".into(),
            false => format!("{value:e}"),
        };
        values.into_iter().map(|value| (value, with_true_minus(&label(value)))).collect()
    }
}

impl Look {
    pub fn text(self, align: Align, vertical_align: VerticalAlign) -> TextStyle {
        TextStyle::new(self.font_size, self.ink).aligned(align, vertical_align)
    }

    /// Of the axes, in whole pixels, so that they are crisp.
    pub fn line_width(self) -> f64 {
        (self.font_size / 13.0).round().max(1.0)
    }

    fn width_of(self, text: &str) -> f64 {
        width_of(text, TextStyle::new(self.font_size, self.ink))
    }
}

impl Plot {
    /// What is inside its axes, once their lettering has taken its part of `room`.
    pub fn area_in(&self, room: Rect, look: Look) -> Rect {
        let size = look.font_size;
        let label = |axis: &Axis| if axis.label.is_empty() { 0.0 } else { LABEL };
        let numbers = if self.x.ticks == Ticks::None { 0.0 } else { TICK + GAP + 1.0 };
        let (top, bottom) =
            (room.top + 0.6 * size, room.bottom - (numbers + label(&self.x)) * size);
        let ticks = self.y_ticks(Rect { top, bottom, ..room }, look);
        let widest = ticks.iter().map(|(_, text)| look.width_of(text)).fold(0.0, f64::max);
        let left = room.left + (label(&self.y) + GAP + TICK) * size + widest;
        let [left, top, right, bottom] =
            [left, top, room.right - 1.2 * size, bottom].map(f64::round);
        Rect { left, top, right, bottom }
    }

    pub fn pixel_of(&self, area: Rect, [x, y]: [f64; 2]) -> Point {
        let (across, up) = (self.x.share_of(x), self.y.share_of(y));
        Point::new(area.left + across * area.width(), area.bottom - up * area.height())
    }

    /// It draws the curves in `area`, and the lettering in the rest of `room`.
    pub fn draw(&self, canvas: &mut dyn Canvas, room: Rect, area: Rect, look: Look) {
        if area.width() < 2.0 * look.font_size || area.height() < look.font_size {
            return;
        }
        self.draw_y_axis(canvas, room, area, look);
        self.draw_x_axis(canvas, room, area, look);
        let width = look.font_size / if self.curves.len() > 12 { 10.0 } else { 8.0 };
        for curve in &self.curves {
            let pixel_of = |&point: &[f64; 2]| self.pixel_of(area, point);
            let pixels = curve.points.iter().map(pixel_of).collect_vec();
            if let (true, [first, .., last]) = (curve.is_filled, &pixels[..]) {
                let feet = [last, first].map(|end| Point::new(end.x, area.bottom));
                canvas.fill_polygon(&[&pixels[..], &feet].concat(), curve.color.with_alpha(60));
            }
            canvas.stroke_path(&pixels, Stroke::new(width, curve.color));
        }
    }

    fn y_ticks(&self, area: Rect, look: Look) -> Vec<(f64, String)> {
        self.y.ticks(area.height() / (1.9 * look.font_size) + 1.0)
    }

    fn draw_y_axis(&self, canvas: &mut dyn Canvas, room: Rect, area: Rect, look: Look) {
        let (size, line) = (look.font_size, look.line_width());
        let style = look.text(Align::Right, VerticalAlign::Middle);
        let end = area.left - (TICK + GAP) * size;
        for (value, text) in self.y_ticks(area, look) {
            let y = self.pixel_of(area, [0.0, value]).y;
            let top = (y - line / 2.0).round();
            let rule = Rect { top, bottom: top + line, ..area };
            canvas.fill_rect(rule, look.grid);
            canvas.fill_rect(
                Rect { left: (area.left - TICK * size).round(), right: area.left, ..rule },
                look.ink,
            );
            canvas.draw_text(
                &text,
                Point::new(end, y),
                style.shrunk_to_fit(&text, end - room.left),
            );
        }
        let left = (area.left - line / 2.0).round();
        canvas.fill_rect(Rect { left, right: left + line, ..area }, look.ink);
        let style = style.centered().shrunk_to_fit(&self.y.label, room.height());
        let middle = Point::new(room.left + 0.6 * size, area.center().y);
        canvas.draw_text_upward(&self.y.label, middle, style);
    }

    fn draw_x_axis(&self, canvas: &mut dyn Canvas, room: Rect, area: Rect, look: Look) {
        let (size, line) = (look.font_size, look.line_width());
        let style = look.text(Align::Center, VerticalAlign::Top);
        let widest =
            self.x.ticks(9.0).iter().map(|(_, text)| look.width_of(text)).fold(0.0, f64::max);
        let top = (area.bottom - line / 2.0).round();
        for (value, text) in self.x.ticks(area.width() / (widest + 1.6 * size)) {
            let x = self.pixel_of(area, [value, 0.0]).x;
            let left = (x - line / 2.0).round();
            let bottom = (area.bottom + TICK * size).round();
            canvas.fill_rect(Rect { left, right: left + line, top, bottom }, look.ink);
            let middle = x.min(room.right - look.width_of(&text) / 2.0);
            canvas.draw_text(&text, Point::new(middle, bottom + 1.3 * GAP * size), style);
        }
        canvas.fill_rect(Rect { top, bottom: top + line, ..area }, look.ink);
        let middle = Point::new(area.center().x, room.bottom - 0.6 * size);
        canvas.draw_text(
            &self.x.label,
            middle,
            style.centered().shrunk_to_fit(&self.x.label, area.width()),
        );
    }
}
