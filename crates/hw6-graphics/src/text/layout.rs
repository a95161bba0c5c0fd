//! From text to paths in pixels.

use itertools::Itertools;

use super::TextStyle;
use super::font::{self, CAP_HEIGHT, EM, Glyph, Piece};
use crate::{Point, Rect, Stroke, outline};

/// Calls `draw` with the paths of each glyph that may show.
pub(crate) fn for_each_glyph(
    text: &str,
    anchor: Point,
    style: TextStyle,
    visible: Rect,
    mut draw: impl FnMut(&[Vec<Point>], Stroke),
) {
    let Some(mut pen) = style.origin(text, anchor, visible) else { return };
    let (scale, snapped) = (style.size / EM, style.is_snapped());
    let width = scale * if style.bold { 1.75 } else { 1.15 };
    let stroke = Stroke::new(if snapped { width.max(1.0) } else { width }, style.color);
    for glyph in text.chars().map(font::glyph) {
        let advance = style.pixels(glyph.width) + style.gap();
        if pen.x + advance > visible.left && pen.x < visible.right {
            let rise = (style.cap_height() - stroke.width) / CAP_HEIGHT;
            let across = Ruler::new(pen.x + style.gap() / 2.0, scale);
            let up = Ruler::new(pen.y - stroke.width / 2.0, -rise);
            let (across, up) = if snapped {
                (
                    across.snapped(&glyph.uprights, stroke.width),
                    up.snapped(&glyph.levels, stroke.width),
                )
            } else {
                (across, up)
            };
            draw(&paths(glyph, &across, &up), stroke);
        }
        pen.x += advance;
    }
}

fn paths(glyph: &Glyph, across: &Ruler, up: &Ruler) -> Vec<Vec<Point>> {
    let everywhere = Rect::default().inflated(2.0 * EM);
    let tolerance = (0.06 / across.scale).max(0.002);
    let flatten = |piece: &Piece| match piece {
        Piece::Point(point) => vec![*point],
        Piece::Arc(ellipse, angles) => {
            outline::arc(*ellipse, angles.clone(), tolerance, everywhere)
        }
    };
    let place = |point: Point| Point::new(across.pixel(point.x), up.pixel(point.y));
    glyph
        .strokes
        .iter()
        .map(|stroke| stroke.iter().flat_map(flatten).map(place).collect())
        .collect()
}

/// Maps one coordinate from font units to pixels.
struct Ruler {
    zero: f64,
    scale: f64,
    /// Font coordinates, in order, and how many pixels each is nudged by.
    nudges: Vec<(f64, f64)>,
}

impl Ruler {
    fn new(zero: f64, scale: f64) -> Self {
        Self { zero, scale, nudges: Vec::new() }
    }

    /// Moves strokes of `width` at `lines` onto the pixel grid. Distances from the first are
    /// rounded, and not places, so that a letter has the same shape wherever it falls.
    fn snapped(self, lines: &[f64], width: f64) -> Self {
        let phase = if width < 1.6 { 0.5 } else { 0.0 };
        let whole = |line: f64| (line * self.scale).round();
        let zero = (self.zero - phase + 0.499).floor() + phase;
        let nudges = lines.iter().map(|&line| (line, whole(line) - line * self.scale)).collect();
        Self { zero, nudges, ..self }
    }

    fn pixel(&self, units: f64) -> f64 {
        let first = self.nudges.first().map_or(0.0, |nudge| nudge.1);
        let changes = self.nudges.iter().tuple_windows().map(|(low, high)| {
            (high.1 - low.1) * ((units - low.0) / (high.0 - low.0)).clamp(0.0, 1.0)
        });
        self.zero + units * self.scale + first + changes.sum::<f64>()
    }
}
