//! The key to a map's colours.

use hw6_graphics::{Align, Color, Point, Rect, TextStyle, VerticalAlign, round_ticks};

use super::blend::blend;
use super::lettering::{Letterer, with_true_minus};
use crate::document::{Coloring, Layer};
use crate::layout::Bar;
use crate::numbers::{brief, precise};

/// The eye tells no more colours apart.
const MOST_BANDS: f64 = 128.0;
/// What a threshold hides between the two signs takes no more of a bar than this.
const WIDEST_GAP: f64 = 0.14;

/// Where each value is on a bar, as a share of its height from the bottom.
struct Scale {
    /// Of the bar's ends and the gap's, from the bottom up.
    values: [f64; 4],
    shares: [f64; 4],
}

impl Scale {
    fn of(coloring: &Coloring) -> Self {
        let [low, high] = coloring.drawn_span();
        let [below, above] =
            [-coloring.threshold, coloring.threshold].map(|end| end.max(low).min(high));
        let shown = (below - low) + (high - above);
        let gap = ((above - below) / (high - low)).min(if shown > 0.0 { WIDEST_GAP } else { 1.0 });
        let start = if shown > 0.0 { (1.0 - gap) * (below - low) / shown } else { 0.0 };
        Self { values: [low, below, above, high], shares: [0.0, start, start + gap, 1.0] }
    }

    fn share_of(&self, value: f64) -> f64 {
        interpolate(self.values, self.shares, value)
    }

    fn value_at(&self, share: f64) -> f64 {
        interpolate(self.shares, self.values, share)
    }
}

/// Along straight lines through some points, whose `xs` are in order.
fn interpolate(xs: [f64; 4], ys: [f64; 4], x: f64) -> f64 {
    match (0..3).find(|&at| xs[at] < xs[at + 1] && x <= xs[at + 1]) {
        Some(at) => ys[at] + (ys[at + 1] - ys[at]) * (x - xs[at]) / (xs[at + 1] - xs[at]),
        None => ys[3],
    }
}

/// Its name, or else its unit or what it was derived as.
fn name_of(bar: &Bar, layer: &Layer) -> String {
    let details = layer.scan.details();
    bar.name.clone().unwrap_or_else(|| match details.summary {
        Some(summary) if details.unit.is_empty() => summary.label.into(),
        _ => details.unit.clone(),
    })
}

/// Draws an upright bar in `room`, with its ends, its threshold and round ticks labelled.
pub fn draw(
    letterer: &mut Letterer,
    (key, mut room): (&Bar, Rect),
    layer: &Layer,
    coloring: &Coloring,
    font_size: f64,
    line_width: f64,
) {
    let inks = letterer.inks;
    let style = TextStyle::new(font_size, inks.quiet).aligned(Align::Left, VerticalAlign::Middle);
    let mut name = name_of(key, layer);
    if key.has_upward_name() {
        let left = room.right - (Bar::UPWARD_NAME_WIDTH + 0.2) * font_size;
        letterer.write_upward(&std::mem::take(&mut name), style, Rect { left, ..room });
        room.right = left;
    }
    let name_height = if name.is_empty() { 0.0 } else { 1.6 * font_size };
    let height = (0.78 * room.height())
        .min(30.0 * font_size)
        .min(room.height() - name_height - 1.6 * font_size)
        .round();
    let top = (room.center().y - height / 2.0).max(room.top + name_height + 0.8 * font_size);
    let bar = Rect::new(
        ((room.left + 0.5 * font_size).round(), top.round()),
        ((1.1 * font_size).round(), height),
    );
    fill(letterer, bar, coloring);
    let above = Point::new(bar.left, bar.top - 1.4 * font_size);
    letterer.write(
        &name,
        above,
        style.shrunk_to_fit(&name, room.right - bar.left - 0.6 * font_size),
        room,
    );

    let scale = Scale::of(coloring);
    for (tick, text) in ticks(coloring, ((height / font_size / 2.2) as usize).clamp(2, 9)) {
        let y = bar.bottom - height * scale.share_of(tick);
        let (start, text) = (Point::new(bar.right + 0.6 * font_size, y), with_true_minus(&text));
        if letterer.write(
            &text,
            start,
            style.shrunk_to_fit(&text, room.right - start.x - 0.2 * font_size),
            room,
        ) {
            let top = (y - line_width / 2.0).round().min(bar.bottom - line_width).max(bar.top);
            let mark = Rect::new((bar.right, top), ((0.3 * font_size).round(), line_width));
            letterer.canvas.fill_rect(mark, inks.quiet);
        }
    }
}

/// The values and their labels, from the most to the least wanted.
fn ticks(coloring: &Coloring, most: usize) -> Vec<(f64, String)> {
    let ([low, high], threshold) = (coloring.drawn_span(), coloring.threshold);
    let digits = 3 + (low.abs().max(high.abs()) / (high - low)).log10().clamp(0.0, 9.0) as usize;
    let ends = [high, low].map(|end| (end, precise(end, digits)));
    let gap = [threshold, -threshold]
        .into_iter()
        .filter(|&tick| tick != 0.0 && (low..=high).contains(&tick));
    let round = round_ticks(low, high, most)
        .into_iter()
        .filter(|tick| *tick == 0.0 || tick.abs() > threshold);
    ends.into_iter().chain(gap.chain(round).map(|tick| (tick, brief(tick)))).collect()
}

fn fill(letterer: &mut Letterer, bar: Rect, coloring: &Coloring) {
    let (scale, hidden) = (Scale::of(coloring), letterer.inks.faint);
    let band = (bar.height() / MOST_BANDS).ceil().max(1.0);
    for row in (0..bar.height() as usize).step_by(band as usize) {
        let color = coloring.color(scale.value_at(1.0 - (row as f64 + 0.5 * band) / bar.height()));
        let alpha = (f64::from(color.alpha()) / coloring.opacity).round() as u8;
        // Each band reaches under the next, or a reader would show seams between them.
        let top = bar.top + row as f64;
        let rect = Rect { top, bottom: bar.bottom.min(top + 4.0 * band), ..bar };
        letterer
            .canvas
            .fill_rect(rect, Color::hex(blend(hidden.to_hex(), color.with_alpha(alpha))));
    }
    let [_, bottom, top, _] = scale.shares.map(|share| (bar.bottom - bar.height() * share).round());
    letterer.canvas.fill_rect(Rect { top, bottom, ..bar }, hidden);
}
