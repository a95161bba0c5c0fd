use std::ops::Range;

use crate::{Color, Ellipse, Point, Rect, Size, TextStyle, outline};

/// How a line is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stroke {
    /// Pixels from one side of the line to the other.
    pub width: f64,
    /// Its colour.
    pub color: Color,
}

impl Stroke {
    /// A line of `width` and `color`.
    pub const fn new(width: f64, color: Color) -> Self {
        Self { width, color }
    }

    pub(crate) fn is_drawable(self) -> bool {
        self.width > 0.0 && self.width.is_finite()
    }
}

/// Something to draw on.
///
/// Coordinates are pixels from the top left, with y down, so the first pixel's middle is at
/// (0.5, 0.5). Angles are radians clockwise from the right. Shapes are clipped to the canvas, and
/// one that is empty or not finite draws nothing.
///
/// A back end gives [`size`](Self::size) and [`fill_polygon`](Self::fill_polygon). Every other
/// method, now or later, has a default built on those.
pub trait Canvas {
    /// The size in pixels.
    fn size(&self) -> Size;

    /// Fills the inside of the closed outline through `points`.
    fn fill_polygon(&mut self, points: &[Point], color: Color);

    /// The whole canvas as a rectangle.
    fn bounds(&self) -> Rect {
        self.size().into()
    }

    /// Fills the whole canvas.
    fn clear(&mut self, color: Color) {
        self.fill_rect(self.bounds(), color);
    }

    /// Fills a rectangle. Edges on whole numbers are crisp.
    fn fill_rect(&mut self, rect: Rect, color: Color) {
        if rect.is_drawable() {
            self.fill_polygon(&rect.corners(), color);
        }
    }

    /// Fills an ellipse.
    fn fill_ellipse(&mut self, ellipse: Ellipse, color: Color) {
        outline::fill_ellipse(self, ellipse, color);
    }

    /// Fills a circle.
    fn fill_circle(&mut self, center: Point, radius: f64, color: Color) {
        self.fill_ellipse(Ellipse::circle(center, radius), color);
    }

    /// Draws a straight line that is cut off square at both ends.
    fn stroke_line(&mut self, from: Point, to: Point, stroke: Stroke) {
        outline::stroke_line(self, from, to, stroke);
    }

    /// Draws a line through `points`, with round ends and corners. One point makes a dot.
    ///
    /// A translucent path may be darker where it overlaps itself.
    fn stroke_path(&mut self, points: &[Point], stroke: Stroke) {
        outline::stroke_path(self, points, stroke);
    }

    /// Draws the part of an ellipse's rim between two angles, with round ends.
    fn stroke_arc(&mut self, ellipse: Ellipse, angles: Range<f64>, stroke: Stroke) {
        let points = outline::stroked_arc(ellipse, angles, stroke, self.bounds());
        self.stroke_path(&points, stroke);
    }

    /// Draws one line of text, aligned to `anchor` as `style` says.
    fn draw_text(&mut self, text: &str, anchor: Point, style: TextStyle) {
        outline::draw_text(self, text, anchor, style);
    }
}
