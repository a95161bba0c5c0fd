//! Paths as lists of points: the points along an arc, and the segments between them.

use std::f64::consts::{FRAC_PI_2, TAU};
use std::ops::Range;

use crate::{Ellipse, Point, Rect, Stroke, Vector};

/// How far a chord may stray from its curve, in pixels.
pub(crate) const TOLERANCE: f64 = 0.03;
/// No visible curve needs more points than this, and no absurd one gets them.
const MAX_POINTS: usize = 4096;
/// The bulge of a shorter stretch is lost in an `f64`'s rounding.
const MIN_ANGLE: f64 = 1e-7;

/// Points along an arc. Only the stretches near `visible` are refined, so any radius is cheap.
pub(crate) fn arc(
    ellipse: Ellipse,
    angles: Range<f64>,
    tolerance: f64,
    visible: Rect,
) -> Vec<Point> {
    let sweep = (angles.end - angles.start).clamp(-TAU, TAU);
    if !sweep.is_finite() {
        return Vec::new();
    }
    let start = angles.start % TAU;

    let mut done = (start, ellipse.point_at(start));
    let mut points = vec![done.1];
    let stop = |angle: f64| (angle, ellipse.point_at(angle));
    let quarters = (sweep.abs() / FRAC_PI_2).ceil().max(1.0) as u8;
    let angle_of = |quarter: u8| start + sweep * f64::from(quarter) / f64::from(quarters);
    let mut ahead: Vec<_> = (1..=quarters).rev().map(angle_of).map(stop).collect();
    while let Some(&next) = ahead.last() {
        let bulge =
            Vector::new(ellipse.radius_x, ellipse.radius_y) * ((next.0 - done.0).powi(2) / 8.0);
        let reach = Rect::around(&[done.1 - bulge, done.1 + bulge, next.1 - bulge, next.1 + bulge]);
        let shows = reach.is_some_and(|reach| reach.overlaps(visible));
        if bulge.x.max(bulge.y) > tolerance
            && shows
            && (next.0 - done.0).abs() > MIN_ANGLE
            && points.len() + ahead.len() < MAX_POINTS
        {
            ahead.push(stop(done.0.midpoint(next.0)));
        } else {
            points.push(next.1);
            done = next;
            ahead.pop();
        }
    }
    points
}

/// A wide line hides small errors in its middle, and each of its segments is dear.
pub(crate) fn stroked_arc(
    ellipse: Ellipse,
    angles: Range<f64>,
    stroke: Stroke,
    visible: Rect,
) -> Vec<Point> {
    if !(ellipse.radius_x >= 0.0 && ellipse.radius_y >= 0.0 && stroke.is_drawable()) {
        return Vec::new();
    }
    arc(ellipse, angles, TOLERANCE.max(stroke.width / 400.0), visible.inflated(stroke.width))
}

/// The runs of finite points in a path.
pub(crate) fn unbroken(points: &[Point]) -> impl Iterator<Item = &[Point]> {
    points.split(|point| !point.is_finite()).filter(|run| !run.is_empty())
}

/// Each finite point with the next. A lone point is a segment of no length.
pub(crate) fn segments(points: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    unbroken(points).flat_map(|run| {
        let skipped = usize::from(run.len() > 1);
        run.iter().copied().zip(run.iter().copied().skip(skipped))
    })
}
