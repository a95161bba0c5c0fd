//! The methods of [`Draw`] as each back end's own, so that a program need not import the trait.

use crate::{Color, Draw, Inset, Pdf, Pixmap, Point, Stroke, Svg, TextStyle};

macro_rules! without_import {
    ($($back_end:ty),*) => {$(
        impl $back_end {
            /// Fills a circle.
            pub fn fill_circle(&mut self, center: impl Into<Point>, radius: f64, color: Color) {
                Draw::fill_circle(self, center, radius, color);
            }

            /// Draws a circle's outline.
            pub fn stroke_circle(&mut self, center: impl Into<Point>, radius: f64, stroke: Stroke) {
                Draw::stroke_circle(self, center, radius, stroke);
            }

            /// Draws a straight line, as [`Draw::stroke_line`] says.
            pub fn stroke_line(&mut self, from: impl Into<Point>, to: impl Into<Point>, stroke: Stroke) {
                Draw::stroke_line(self, from.into(), to.into(), stroke);
            }

            /// Draws a picture, as [`Draw::draw_image`] says.
            pub fn draw_image(&mut self, image: &Pixmap, corner: impl Into<Point>) {
                Draw::draw_image(self, image, corner);
            }

            /// Draws text, as [`Draw::draw_text`] says.
            pub fn draw_text(&mut self, text: &str, anchor: impl Into<Point>, style: TextStyle) {
                Draw::draw_text(self, text, anchor, style);
            }

            /// Draws text that reads upwards, as [`Draw::draw_text_upward`] says.
            pub fn draw_text_upward(&mut self, text: &str, anchor: impl Into<Point>, style: TextStyle) {
                Draw::draw_text_upward(self, text, anchor, style);
            }
        }
    )*};
}

without_import!(Pixmap, Svg, Pdf, Inset<'_>);
