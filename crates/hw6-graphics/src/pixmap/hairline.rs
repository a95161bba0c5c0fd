use super::paint::{Paint, coverage};
use crate::{Grid, Point, Rect, Stroke, clip};

/// Up to this width a line crosses two pixels at most in each step, even on a diagonal.
pub(super) const MAX_WIDTH: f64 = std::f64::consts::FRAC_1_SQRT_2;

/// Draws a thin line by Wu's method: each step along its longer direction shares its ink between
/// the two nearest pixels. Fractals are mostly such lines, and this is far less work than a polygon.
pub(super) fn draw(
    pixels: &mut Grid<u32>,
    visible: Rect,
    mut ends: (Point, Point),
    stroke: Stroke,
) {
    if !(visible.contains(ends.0) && visible.contains(ends.1)) {
        let finite = Some(ends).filter(|(from, to)| from.is_finite() && to.is_finite());
        let Some(shown) = finite.and_then(|ends| clip::segment(ends, visible.inflated(2.0))) else {
            return;
        };
        ends = shown;
    }
    let along = ends.1 - ends.0;
    let steep = along.y.abs() > along.x.abs();
    // Both coordinates are moved clear of zero, so that a cast rounds them down.
    const CLEAR: i32 = 4;
    let [a, b] = [ends.0, ends.1]
        .map(|p| if steep { [p.y, p.x] } else { [p.x, p.y] }.map(|v| v + f64::from(CLEAR)));
    let (from, to) = if a[0] < b[0] { (a, b) } else { (b, a) };
    if from[0] == to[0] {
        return;
    }
    let slope = (to[1] - from[1]) / (to[0] - from[0]);
    let (ink_a_step, paint) =
        (stroke.width * (1.0 + slope * slope).sqrt(), Paint::from(stroke.color));
    let mut start = from[0];
    for long in from[0] as i32..to[0] as i32 + 1 {
        let end = if f64::from(long + 1) < to[0] { f64::from(long + 1) } else { to[0] };
        let across = from[1] + slope * (0.5 * (start + end) - from[0]) - 0.5;
        let (short, ink) = (across as i32, ink_a_step * (end - start));
        let past = ink * (across - f64::from(short));
        for (short, share) in [(short, ink - past), (short + 1, past)] {
            let (long, short) = ((long - CLEAR) as usize, (short - CLEAR) as usize);
            if let Some(pixel) = pixels.get_mut(if steep { (long, short) } else { (short, long) }) {
                paint.blend(pixel, coverage(share));
            }
        }
        start = end;
    }
}
