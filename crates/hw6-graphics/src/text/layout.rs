//! From text to paths in pixels.

use itertools::Itertools;

use super::TextStyle;
use super::font::{self, CAP_HEIGHT, EM, Glyph, Piece};
use crate::{Point, Rect, Stroke, Vector, polyline};

/// Calls `draw` with the paths of each glyph that may show.
pub(crate) fn for_each_glyph(
    text: &str,
    anchor: Point,
    style: TextStyle,
    visible: Rect,
    mut draw: impl FnMut(&[Vec<Point>], Stroke),
) {
    place_glyphs(text, anchor, style, visible, &mut |glyph| draw(&glyph.paths(), glyph.stroke));
}

pub(crate) struct PlacedGlyph {
    pub character: char,
    pub style: TextStyle,
    pub stroke: Stroke,
    /// Where its font units start, before any snapping.
    zero: Point,
}

/// Calls `draw` with each glyph that may show.
pub(crate) fn place_glyphs(
    text: &str,
    anchor: Point,
    style: TextStyle,
    visible: Rect,
    draw: &mut dyn FnMut(&PlacedGlyph),
) {
    let width = style.size / EM * line_width(style.bold);
    let stroke = Stroke::new(if style.is_snapped() { width.max(1.0) } else { width }, style.color);
    for (line, drop) in style.lines(text) {
        let Some(mut pen) = style.origin(line, anchor + Vector::new(0.0, drop), visible) else {
            continue;
        };
        for character in line.chars() {
            let advance = style.pixels(font::glyph(character).width) + style.gap();
            if pen.x + advance > visible.left && pen.x < visible.right {
                let zero = pen + Vector::new(style.gap() / 2.0, -stroke.width / 2.0);
                draw(&PlacedGlyph { character, style, stroke, zero });
            }
            pen.x += advance;
        }
    }
}

impl PlacedGlyph {
    pub fn paths(&self) -> Vec<Vec<Point>> {
        let (glyph, width) = (font::glyph(self.character), self.stroke.width);
        let across = Ruler::new(self.zero.x, self.style.size / EM);
        let up = Ruler::new(self.zero.y, -(self.style.cap_height() - width) / CAP_HEIGHT);
        if self.style.is_snapped() {
            paths(glyph, &across.snapped(&glyph.uprights, width), &up.snapped(&glyph.levels, width))
        } else {
            paths(glyph, &across, &up)
        }
    }

    /// The pixel that it starts in, if it is snapped. Its shape from there is then always the same.
    pub fn pixel(&self) -> Option<Point> {
        let whole = |zero: f64| Ruler::new(zero, 1.0).snapped(&[], self.stroke.width).zero.floor();
        self.style.is_snapped().then(|| Point::new(whole(self.zero.x), whole(self.zero.y)))
    }
}

/// In font units.
fn line_width(bold: bool) -> f64 {
    if bold { 1.75 } else { 1.15 }
}

/// A glyph at a font size of 1, with y up from the baseline, for a back end that embeds the font.
pub(crate) struct Outline {
    pub paths: Vec<Vec<Point>>,
    pub line_width: f64,
}

impl Outline {
    pub fn of(character: char, bold: bool) -> Self {
        // Curves are flattened finely enough for print at this size.
        const SIZE: f64 = 200.0;
        let style = TextStyle { bold, ..TextStyle::new(SIZE, crate::Color::BLACK) };
        let mut paths = Vec::new();
        let everywhere = Rect::default().inflated(4.0 * SIZE);
        for_each_glyph(&character.to_string(), Point::default(), style, everywhere, |drawn, _| {
            let shrink = |point: &Point| Point::new(point.x / SIZE, -point.y / SIZE);
            paths.extend(drawn.iter().map(|path| path.iter().map(shrink).collect()));
        });
        Self { paths, line_width: line_width(bold) / EM }
    }

    /// From the start of a character to the start of the next.
    pub fn advance(character: char) -> f64 {
        (font::glyph(character).width + font::GAP) / EM
    }
}

/// [`for_each_glyph`] for text that is turned a quarter anticlockwise about `anchor`.
pub(crate) fn for_each_upward_glyph(
    text: &str,
    anchor: Point,
    style: TextStyle,
    visible: Rect,
    mut draw: impl FnMut(&[Vec<Point>], Stroke),
) {
    // Turning about a corner of a pixel keeps small text on the pixel grid.
    let anchor = Point::new(anchor.x.round(), anchor.y.round());
    for_each_glyph(text, anchor, style, turned_level(visible, anchor), |paths, stroke| {
        let turn = |&point: &Point| anchor - (point - anchor).perpendicular();
        draw(&paths.iter().map(|path| path.iter().map(turn).collect()).collect_vec(), stroke);
    });
}

/// Where `rect` lies once the picture is turned about `anchor`, so that upward text is level.
pub(crate) fn turned_level(rect: Rect, anchor: Point) -> Rect {
    let corners = rect.corners().map(|corner| anchor + (corner - anchor).perpendicular());
    Rect::around(&corners).unwrap_or_default()
}

fn paths(glyph: &Glyph, across: &Ruler, up: &Ruler) -> Vec<Vec<Point>> {
    let everywhere = Rect::default().inflated(2.0 * EM);
    let tolerance = (0.06 / across.scale).max(0.002);
    let flatten = |piece: &Piece| match piece {
        Piece::Point(point) => vec![*point],
        Piece::Arc(ellipse, angles) => {
            polyline::arc(*ellipse, angles.clone(), tolerance, everywhere)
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
