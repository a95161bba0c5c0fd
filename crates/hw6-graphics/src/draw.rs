//! The shapes that are placed by a point, which may be written as `(x, y)`.
//!
//! A method that takes `impl Into<Point>` cannot be called on a `dyn Canvas`. So the point's type is
//! a parameter of the trait, and a [`Canvas`] has that trait once for each way to write a point.
//! Each method only converts and passes on, so no drawing code is compiled twice.

use std::f64::consts::TAU;

use crate::{Canvas, Color, Ellipse, Pixmap, Point, Stroke, TextStyle};

/// What every [`Canvas`] draws at a `P`, which is a [`Point`] or `(x, y)`.
///
/// It is never implemented by hand, and only needs importing to draw on a back end of your own.
pub trait Draw<P> {
    /// Fills a circle.
    fn fill_circle(&mut self, center: P, radius: f64, color: Color);

    /// Draws a circle's outline.
    fn stroke_circle(&mut self, center: P, radius: f64, stroke: Stroke);

    /// Draws a straight line that is cut off square at both ends. On a `dyn Canvas` or an
    /// `impl Canvas`, the ends are two `Point`s or two pairs.
    fn stroke_line(&mut self, from: P, to: P, stroke: Stroke);

    /// Draws a picture at its own size, with its top left at `corner`.
    fn draw_image(&mut self, image: &Pixmap, corner: P);

    /// Draws text, aligned to `anchor` as `style` says. Each line end starts a line 1.25 sizes lower.
    fn draw_text(&mut self, text: &str, anchor: P, style: TextStyle);

    /// Draws text that reads upwards, as beside a chart's vertical axis. It is what
    /// [`draw_text`](Self::draw_text) draws, turned a quarter anticlockwise about `anchor`.
    fn draw_text_upward(&mut self, text: &str, anchor: P, style: TextStyle);
}

impl<C: Canvas, P: Into<Point>> Draw<P> for C {
    fn fill_circle(&mut self, center: P, radius: f64, color: Color) {
        self.fill_ellipse(Ellipse::circle(center, radius), color);
    }

    fn stroke_circle(&mut self, center: P, radius: f64, stroke: Stroke) {
        self.stroke_arc(Ellipse::circle(center, radius), 0.0..TAU, stroke);
    }

    fn stroke_line(&mut self, from: P, to: P, stroke: Stroke) {
        self.paint_line(from.into(), to.into(), stroke);
    }

    fn draw_image(&mut self, image: &Pixmap, corner: P) {
        self.paint_image(image, corner.into());
    }

    fn draw_text(&mut self, text: &str, anchor: P, style: TextStyle) {
        self.paint_text(text, anchor.into(), style);
    }

    fn draw_text_upward(&mut self, text: &str, anchor: P, style: TextStyle) {
        self.paint_text_upward(text, anchor.into(), style);
    }
}
