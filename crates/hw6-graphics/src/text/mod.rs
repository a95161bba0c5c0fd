//! Text: its style, its measurements, and its glyphs as paths.

mod font;
mod layout;

pub use font::has_glyph;
pub(crate) use layout::{
    Outline, PlacedGlyph, for_each_glyph, for_each_upward_glyph, place_glyphs, turned_level,
};

use crate::{Color, Point, Rect};

/// From one baseline to the next, in sizes of the text.
const LINE_SPACING: f64 = 1.25;

/// Which part of a text is at its anchor, from left to right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Align {
    /// Its start.
    #[default]
    Left,
    /// Its middle.
    Center,
    /// Its end.
    Right,
}

/// Which part of a text is at its anchor, from top to bottom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum VerticalAlign {
    /// The top of its capitals and digits.
    Top,
    /// Their middle.
    Middle,
    /// The line that they stand on.
    #[default]
    Baseline,
}

/// How text is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextStyle {
    /// The font size in pixels, as in CSS. Capitals are 0.72 of it.
    pub size: f64,
    /// The colour.
    pub color: Color,
    /// Whether the strokes are heavier. This does not change the width.
    pub bold: bool,
    /// Where the anchor is along the text.
    pub align: Align,
    /// Where the anchor is in the text's height.
    pub vertical_align: VerticalAlign,
}

impl TextStyle {
    /// Plain text that starts at its anchor and stands on it.
    pub const fn new(size: f64, color: Color) -> Self {
        Self {
            size,
            color,
            bold: false,
            align: Align::Left,
            vertical_align: VerticalAlign::Baseline,
        }
    }

    /// The same, in bold.
    #[must_use]
    pub const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    /// The same, anchored elsewhere.
    #[must_use]
    pub const fn aligned(self, align: Align, vertical_align: VerticalAlign) -> Self {
        Self { align, vertical_align, ..self }
    }

    /// The same, anchored at its very middle.
    #[must_use]
    pub const fn centered(self) -> Self {
        self.aligned(Align::Center, VerticalAlign::Middle)
    }

    /// The same, but smaller if `text` would be wider than `width`.
    #[must_use]
    pub fn shrunk_to_fit(self, text: &str, width: f64) -> Self {
        let mut style = Self { size: self.size * (width / self.width(text)).min(1.0), ..self };
        // Whole pixels make the width of small text grow in steps.
        while style.is_snapped() && style.width(text) > width {
            style.size -= 0.25;
        }
        style
    }

    /// How wide the longest line of `text` is in the built-in font.
    pub fn width(self, text: &str) -> f64 {
        let advance = |character| self.pixels(font::glyph(character).width) + self.gap();
        text.lines().map(|line| line.chars().map(advance).sum()).fold(0.0, f64::max)
    }

    pub(crate) fn shows(self, text: &str, anchor: Point, visible: Rect) -> bool {
        let origin =
            |(line, drop)| self.origin(line, Point::new(anchor.x, anchor.y + drop), visible);
        self.lines(text).find_map(origin).is_some()
    }

    /// Each line of `text`, and how far below the text's anchor its own is.
    pub(crate) fn lines(self, text: &str) -> impl Iterator<Item = (&str, f64)> {
        let raised = match self.vertical_align {
            VerticalAlign::Middle => (text.lines().count() as f64 - 1.0) / 2.0,
            VerticalAlign::Top | VerticalAlign::Baseline => 0.0,
        };
        let drop = move |index: usize| (index as f64 - raised) * LINE_SPACING * self.size;
        text.lines().enumerate().map(move |(index, line)| (line, drop(index)))
    }

    /// Small text is fitted to whole pixels, so that it is crisp and evenly spaced.
    fn is_snapped(self) -> bool {
        (8.0..28.0).contains(&self.size)
    }

    fn pixels(self, font_units: f64) -> f64 {
        let exact = font_units * self.size / font::EM;
        if self.is_snapped() { exact.round() } else { exact }
    }

    fn gap(self) -> f64 {
        self.pixels(font::GAP)
    }

    pub(crate) fn cap_height(self) -> f64 {
        0.72 * self.size
    }

    /// Where the baseline of `text` starts, unless none of it would show.
    pub(crate) fn origin(self, text: &str, anchor: Point, visible: Rect) -> Option<Point> {
        let width = self.width(text);
        let x = match self.align {
            Align::Left => anchor.x,
            Align::Center => anchor.x - width / 2.0,
            Align::Right => anchor.x - width,
        };
        let y = match self.vertical_align {
            VerticalAlign::Top => anchor.y + self.cap_height(),
            VerticalAlign::Middle => anchor.y + self.cap_height() / 2.0,
            VerticalAlign::Baseline => anchor.y,
        };
        let bounds = Rect::new((x, y - self.size), (width, 1.5 * self.size));
        (bounds.is_drawable() && bounds.overlaps(visible)).then_some(Point::new(x, y))
    }
}
