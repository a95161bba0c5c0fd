//! Cutting shapes down to a rectangle, so that their cost depends on what shows.

use itertools::Itertools;

use crate::{Point, Rect};

/// Readers of SVG and PDF use limited precision, so a shape that reaches further off the picture than
/// this is written as clipped polygons.
pub(crate) const SAFE_MARGIN: f64 = 8192.0;

/// One edge of a rectangle, as a line that divides the plane.
#[derive(Clone, Copy)]
struct Edge {
    vertical: bool,
    at: f64,
    keeps_greater: bool,
}

impl Edge {
    fn all_of(rect: Rect) -> [Edge; 4] {
        [
            (false, rect.top, true),
            (false, rect.bottom, false),
            (true, rect.left, true),
            (true, rect.right, false),
        ]
        .map(|(vertical, at, keeps_greater)| Edge { vertical, at, keeps_greater })
    }

    /// A point's coordinates across and along this edge.
    fn split(self, point: Point) -> (f64, f64) {
        if self.vertical { (point.x, point.y) } else { (point.y, point.x) }
    }

    fn keeps(self, point: Point) -> bool {
        let (across, _) = self.split(point);
        if self.keeps_greater { across >= self.at } else { across <= self.at }
    }

    fn crossing(self, a: Point, b: Point) -> Point {
        // Working from the nearer end keeps the precision, and halving first cannot overflow.
        let (mut near, mut far) = (self.split(a), self.split(b));
        if (near.0 - self.at).abs() > (far.0 - self.at).abs() {
            (near, far) = (far, near);
        }
        let share = (self.at / 2.0 - near.0 / 2.0) / (far.0 / 2.0 - near.0 / 2.0);
        // `max` also turns the 0 / 0 of two all but equal ends into 0.
        let along = near.1 + (far.1 / 2.0 - near.1 / 2.0) * share.max(0.0) * 2.0;
        let along = along.clamp(near.1.min(far.1), near.1.max(far.1));
        if self.vertical { Point::new(self.at, along) } else { Point::new(along, self.at) }
    }
}

/// The part of a finite polygon that is inside `rect`, by Sutherland and Hodgman's method.
pub(crate) fn polygon(points: &[Point], rect: Rect) -> Vec<Point> {
    Edge::all_of(rect).into_iter().fold(points.to_vec(), |points, edge| {
        let mut kept = Vec::with_capacity(points.len() + 2);
        for (&from, &to) in points.iter().circular_tuple_windows() {
            if edge.keeps(from) {
                kept.push(from);
            }
            if edge.keeps(from) != edge.keeps(to) {
                kept.push(edge.crossing(from, to));
            }
        }
        kept
    })
}

/// The part of a finite segment that is inside `rect`.
pub(crate) fn segment(ends: (Point, Point), rect: Rect) -> Option<(Point, Point)> {
    Edge::all_of(rect).into_iter().try_fold(ends, |(from, to), edge| {
        match (edge.keeps(from), edge.keeps(to)) {
            (true, true) => Some((from, to)),
            (true, false) => Some((from, edge.crossing(from, to))),
            (false, true) => Some((edge.crossing(from, to), to)),
            (false, false) => None,
        }
    })
}
