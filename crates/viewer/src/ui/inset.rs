//! A rectangle of a canvas, as a canvas of its own.

use hw6_graphics::{Canvas, Color, Ellipse, Point, Rect, Size, Stroke, TextStyle, Vector};

/// It moves what is drawn, and does not clip it.
pub struct Inset<'a> {
    canvas: &'a mut dyn Canvas,
    shift: Vector,
    size: Size,
}

impl<'a> Inset<'a> {
    pub fn new(canvas: &'a mut dyn Canvas, area: Rect) -> Self {
        Self {
            canvas,
            shift: Vector::new(area.left, area.top),
            size: Size::new(area.width(), area.height()),
        }
    }

    fn moved(&self, points: &[Point]) -> Vec<Point> {
        points.iter().map(|&point| point + self.shift).collect()
    }
}

impl Canvas for Inset<'_> {
    fn size(&self) -> Size {
        self.size
    }

    fn fill_polygon(&mut self, points: &[Point], color: Color) {
        self.canvas.fill_polygon(&self.moved(points), color);
    }

    fn fill_rect(&mut self, rect: Rect, color: Color) {
        self.canvas.fill_rect(
            Rect::new(rect.corners()[0] + self.shift, (rect.width(), rect.height())),
            color,
        );
    }

    fn fill_ellipse(&mut self, ellipse: Ellipse, color: Color) {
        self.canvas.fill_ellipse(Ellipse { center: ellipse.center + self.shift, ..ellipse }, color);
    }

    fn stroke_path(&mut self, points: &[Point], stroke: Stroke) {
        self.canvas.stroke_path(&self.moved(points), stroke);
    }

    fn draw_text(&mut self, text: &str, anchor: Point, style: TextStyle) {
        self.canvas.draw_text(text, anchor + self.shift, style);
    }
}
