//! The key to a map's colours.

use hw6_graphics::{Align, Canvas, Color, Point, Rect, TextStyle, VerticalAlign, round_ticks};

use super::coloring::{Coloring, blend};
use super::numbers::brief;

const INK: Color = Color::hex(0xe6ebf2);
/// For the values that the threshold hides.
const HIDDEN: Color = Color::hex(0x3c4048);

/// Draws an upright bar in `room`, with round ticks and one at the threshold.
pub fn draw(
    canvas: &mut dyn Canvas,
    room: Rect,
    coloring: &Coloring,
    unit: &str,
    font_size: f64,
    line_width: f64,
) {
    let [low, high] = coloring.drawn_span();
    let height = (0.78 * room.height()).min(30.0 * font_size).round();
    let corner =
        Point::new((room.left + 0.5 * font_size).round(), (room.center().y - height / 2.0).round());
    let bar = Rect::new(corner, ((1.1 * font_size).round(), height));
    for row in 0..height as usize {
        let value = high - (high - low) * (row as f64 + 0.5) / height;
        let color = match value.abs() < coloring.threshold {
            true => HIDDEN,
            false => {
                let color = coloring.color(value);
                let alpha = (f64::from(color.alpha()) / coloring.opacity).round() as u8;
                Color::hex(blend(HIDDEN.to_hex(), color.with_alpha(alpha)))
            }
        };
        canvas.fill_rect(Rect::new((bar.left, bar.top + row as f64), (bar.width(), 1.0)), color);
    }

    let style = TextStyle::new(font_size, INK).aligned(Align::Left, VerticalAlign::Middle);
    let y_of = |value: f64| bar.bottom - height * (value - low) / (high - low);
    let mut ticks = vec![coloring.threshold, -coloring.threshold];
    ticks.retain(|&tick| tick != 0.0 && (low..=high).contains(&tick));
    ticks.extend(round_ticks(low, high, ((height / font_size / 2.2) as usize).clamp(2, 9)));
    let mut taken: Vec<f64> = Vec::new();
    for tick in ticks {
        let y = y_of(tick);
        if taken.iter().any(|other| (other - y).abs() < 1.15 * font_size) {
            continue;
        }
        taken.push(y);
        let top = (y - line_width / 2.0).round().clamp(bar.top, bar.bottom - line_width);
        canvas.fill_rect(Rect::new((bar.right, top), ((0.3 * font_size).round(), line_width)), INK);
        let start = Point::new(bar.right + 0.6 * font_size, y);
        let text = brief(tick).replace('-', "−");
        canvas.draw_text(&text, start, style.shrunk_to_fit(&text, room.right - start.x));
    }
    let above = Point::new(bar.left, bar.top - 1.3 * font_size);
    canvas.draw_text(unit, above, style.shrunk_to_fit(unit, room.right - bar.left));
}
