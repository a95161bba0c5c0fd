//! A path cut into dashes.

use std::mem;

use crate::{Point, Rect, clip, polyline};

/// A finer pattern than this, in pixels, is drawn solid.
const LEAST_PERIOD: f64 = 0.25;

/// Calls `draw` with each dash that may show. Only the visible part of a segment is walked, so a
/// very long path is cheap.
pub(crate) fn for_each(
    points: &[Point],
    dash: f64,
    gap: f64,
    visible: Rect,
    mut draw: impl FnMut(&[Point]),
) {
    let period = dash + gap;
    if !(dash >= 0.0 && gap > 0.0 && period >= LEAST_PERIOD && period.is_finite()) {
        return draw(points);
    }
    // A dash that goes round a corner is one path, so that it is not darker there.
    let mut open: Vec<Point> = Vec::new();
    let mut travelled = 0.0;
    for (from, to) in polyline::segments(points) {
        let before = travelled;
        travelled = (travelled + (to - from).length()) % period;
        let Some((start, end)) = clip::segment((from, to), visible) else { continue };
        let length = (end - start).length();
        let at = |distance: f64| {
            if distance >= length { end } else { start + (end - start) * (distance / length) }
        };
        let mut dash_start = -((before + (start - from).length()) % period);
        while dash_start <= length {
            if dash_start + dash >= 0.0 {
                let first = at(dash_start.max(0.0));
                if open.last() != Some(&first) {
                    draw(&mem::replace(&mut open, vec![first]));
                }
                open.push(at(dash_start + dash));
            }
            dash_start += period;
        }
    }
    draw(&open);
}
