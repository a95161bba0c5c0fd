//! Text with a dark edge, which can be read on bone as well as on air.

use hw6_graphics::{Canvas, Color, Point, TextStyle, Vector};

pub fn draw_label(canvas: &mut dyn Canvas, text: &str, anchor: Point, style: TextStyle) {
    let mut shadow = style;
    shadow.color = Color::BLACK;
    let reach = (style.size / 16.0).round().max(1.0);
    for (x, y) in [(-1.0, 0.0), (1.0, 0.0), (0.0, -1.0), (0.0, 1.0)] {
        canvas.draw_text(text, anchor + Vector::new(x, y) * reach, shadow);
    }
    canvas.draw_text(text, anchor, style);
}
