//! How a [`Pixmap`] draws each shape.

use super::paint::{self, Paint};
use super::{Pixmap, disc, hairline, small_text, strokes};
use crate::{Canvas, Color, Ellipse, Point, Rect, Size, Stroke, TextStyle, outline, text};

impl Canvas for Pixmap {
    fn size(&self) -> Size {
        Size::new(self.width() as f64, self.height() as f64)
    }

    fn fill_polygon(&mut self, points: &[Point], color: Color) {
        let visible = self.bounds();
        self.rasterizer.fill(&mut self.pixels, visible, points, Paint::from(color));
    }

    fn fill_rect(&mut self, rect: Rect, color: Color) {
        let rect = rect.sorted();
        let shown = rect.intersection(self.bounds());
        if !rect.is_drawable() || !shown.is_drawable() {
            return;
        }
        if [shown.left, shown.top, shown.right, shown.bottom].iter().any(|e| e.fract() != 0.0) {
            return self.fill_polygon(&shown.corners(), color);
        }
        let (paint, cols) = (Paint::from(color), shown.left as usize..shown.right as usize);
        for row in shown.top as usize..shown.bottom as usize {
            paint.span(&mut self.pixels.row_mut(row)[cols.clone()], paint::FULL);
        }
    }

    fn fill_ellipse(&mut self, ellipse: Ellipse, color: Color) {
        let Ellipse { center, radius_x, radius_y } = ellipse;
        if radius_x != radius_y || radius_x > disc::MAX_RADIUS {
            outline::fill_ellipse(self, ellipse, color);
        } else if radius_x > 0.0 && center.is_finite() {
            disc::fill(&mut self.pixels, center, radius_x, color.into());
        }
    }

    fn paint_line(&mut self, from: Point, to: Point, stroke: Stroke) {
        if stroke.is_drawable() && stroke.width <= hairline::MAX_WIDTH {
            let visible = self.bounds();
            hairline::draw(&mut self.pixels, visible, (from, to), stroke);
        } else {
            outline::stroke_line(self, from, to, stroke);
        }
    }

    fn stroke_path(&mut self, points: &[Point], stroke: Stroke) {
        self.stroke_together(&[points], stroke);
    }

    /// The corner is rounded to a pixel.
    fn paint_image(&mut self, image: &Pixmap, corner: Point) {
        let (left, top) = (corner.x.round(), corner.y.round());
        let shown = Rect::new((left, top), image.size()).intersection(self.bounds());
        if !corner.is_finite() || !shown.is_drawable() {
            return;
        }
        let (from, width) = ((shown.left - left) as usize, shown.width() as usize);
        for row in shown.top as usize..shown.bottom as usize {
            let pixels = &image.pixels.row((row as f64 - top) as usize)[from..][..width];
            self.pixels.row_mut(row)[shown.left as usize..][..width].copy_from_slice(pixels);
        }
    }

    fn paint_text_upward(&mut self, text: &str, anchor: Point, style: TextStyle) {
        text::for_each_upward_glyph(text, anchor, style, self.bounds(), |paths, stroke| {
            self.stroke_together(paths, stroke);
        });
    }

    fn paint_text(&mut self, text: &str, anchor: Point, style: TextStyle) {
        text::place_glyphs(text, anchor, style, self.bounds(), &mut |glyph| match glyph.pixel() {
            Some(pixel) => small_text::draw(&mut self.pixels, glyph, pixel),
            None => self.stroke_together(&glyph.paths(), glyph.stroke),
        });
    }
}

impl Pixmap {
    /// Blends the paths once, as one shape. Blending each would darken the places where they meet.
    fn stroke_together(&mut self, paths: &[impl AsRef<[Point]>], stroke: Stroke) {
        if stroke.width > strokes::MAX_WIDTH {
            paths.iter().for_each(|path| outline::stroke_path(self, path.as_ref(), stroke));
        } else if stroke.is_drawable() {
            let visible = self.bounds();
            strokes::draw(&mut self.pixels, visible, paths, stroke);
        }
    }
}
