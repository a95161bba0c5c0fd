use std::ops::Range;

use crate::{Color, Draw, Ellipse, Pixmap, Point, Rect, Size, Stroke, TextStyle, Vector};
use crate::{dashes, outline, polyline};

/// Something to draw on.
///
/// Coordinates are pixels from the top left, with y down, so the first pixel's middle is at
/// (0.5, 0.5). Angles are radians clockwise from the right. Shapes are clipped to the canvas, and
/// one that is empty or not finite draws nothing.
///
/// Circles, straight lines, pictures and text come from [`Draw`], which every canvas has. They are
/// placed by a [`Point`] or by `(x, y)`.
///
/// A back end gives [`size`](Self::size) and [`fill_polygon`](Self::fill_polygon). Every other
/// method, now or later, has a default built on those.
pub trait Canvas: Draw<Point> + Draw<(f64, f64)> {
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

    /// Fills a rectangle, whose width and height may be negative. Edges on whole numbers are crisp.
    fn fill_rect(&mut self, rect: Rect, color: Color) {
        let rect = rect.sorted();
        if rect.is_drawable() {
            self.fill_polygon(&rect.corners(), color);
        }
    }

    /// Fills an ellipse.
    fn fill_ellipse(&mut self, ellipse: Ellipse, color: Color) {
        outline::fill_ellipse(self, ellipse, color);
    }

    /// Draws a line through `points`, with round ends and corners. One point makes a dot.
    ///
    /// A point that is not finite leaves a gap. A translucent path may be darker where it overlaps
    /// itself.
    fn stroke_path(&mut self, points: &[Point], stroke: Stroke) {
        outline::stroke_path(self, points, stroke);
    }

    /// Draws the part of an ellipse's rim between two angles, with round ends.
    fn stroke_arc(&mut self, ellipse: Ellipse, angles: Range<f64>, stroke: Stroke) {
        let points = polyline::stroked_arc(ellipse, angles, stroke, self.bounds());
        self.stroke_path(&points, stroke);
    }

    /// Draws the closed outline through `points`, with round corners.
    fn stroke_polygon(&mut self, points: &[Point], stroke: Stroke) {
        let closed: Vec<Point> = points.iter().chain(points.first()).copied().collect();
        self.stroke_path(&closed, stroke);
    }

    /// Draws a rectangle's outline, centred on its edges and with square corners.
    fn stroke_rect(&mut self, rect: Rect, stroke: Stroke) {
        outline::stroke_rect(self, rect.sorted(), stroke);
    }

    /// Draws a path as dashes of length `dash`, with `gap` between them. The dashes have round
    /// ends, so those of length 0 are dots.
    fn stroke_dashed(&mut self, points: &[Point], dash: f64, gap: f64, stroke: Stroke) {
        let visible = self.bounds().inflated(stroke.width);
        dashes::for_each(points, dash, gap, visible, |path| self.stroke_path(path, stroke));
    }

    /// The back end's part of [`Draw::stroke_line`].
    fn paint_line(&mut self, from: Point, to: Point, stroke: Stroke) {
        outline::stroke_line(self, from, to, stroke);
    }

    /// The back end's part of [`Draw::draw_image`].
    fn paint_image(&mut self, image: &Pixmap, corner: Point) {
        for (y, row) in image.pixels().chunks(image.width()).enumerate() {
            let mut start = corner + Vector::new(0.0, y as f64);
            for run in row.chunk_by(|a, b| a == b) {
                self.fill_rect(Rect::new(start, (run.len() as f64, 1.0)), Color::hex(run[0]));
                start.x += run.len() as f64;
            }
        }
    }

    /// The back end's part of [`Draw::draw_text_upward`].
    fn paint_text_upward(&mut self, text: &str, anchor: Point, style: TextStyle) {
        crate::text::for_each_upward_glyph(text, anchor, style, self.bounds(), |paths, stroke| {
            paths.iter().for_each(|path| self.stroke_path(path, stroke));
        });
    }

    /// The back end's part of [`Draw::draw_text`].
    fn paint_text(&mut self, text: &str, anchor: Point, style: TextStyle) {
        outline::draw_text(self, text, anchor, style);
    }
}
