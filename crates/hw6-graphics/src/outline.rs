//! Curves and lines as polygons: what [`Canvas`]'s defaults are made of.

use std::f64::consts::{PI, TAU};

use crate::polyline::{TOLERANCE, arc, segments};
use crate::text::for_each_glyph;
use crate::{Canvas, Color, Ellipse, Point, Rect, Stroke, TextStyle, Vector};

pub(crate) fn fill_ellipse(canvas: &mut (impl Canvas + ?Sized), ellipse: Ellipse, color: Color) {
    let visible = canvas.bounds();
    if ellipse.bounds().is_drawable() && ellipse.bounds().overlaps(visible) {
        canvas.fill_polygon(&arc(ellipse, 0.0..TAU, TOLERANCE, visible), color);
    }
}

pub(crate) fn stroke_line(
    canvas: &mut (impl Canvas + ?Sized),
    from: Point,
    to: Point,
    stroke: Stroke,
) {
    let along = to - from;
    let side = along.perpendicular() * (stroke.width / 2.0 / along.length());
    if stroke.is_drawable() && (from + side).is_finite() {
        canvas.fill_polygon(&[from + side, to + side, to - side, from - side], stroke.color);
    }
}

/// Each segment is one polygon, with a half circle at either end.
pub(crate) fn stroke_path(canvas: &mut (impl Canvas + ?Sized), points: &[Point], stroke: Stroke) {
    if !stroke.is_drawable() {
        return;
    }
    let (visible, radius) = (canvas.bounds(), stroke.width / 2.0);
    let cap = |center: Point, start: f64| {
        arc(Ellipse::circle(center, radius), start..start + PI, TOLERANCE, visible)
    };
    for (from, to) in segments(points) {
        if Rect::around(&[from, to]).is_some_and(|rect| rect.inflated(radius).overlaps(visible)) {
            let Vector { x, y } = (to - from).perpendicular();
            let angle = y.atan2(x);
            canvas.fill_polygon(&[cap(from, angle), cap(to, angle + PI)].concat(), stroke.color);
        }
    }
}

/// Each stroke of each glyph is one path.
pub(crate) fn draw_text(
    canvas: &mut (impl Canvas + ?Sized),
    text: &str,
    anchor: Point,
    style: TextStyle,
) {
    for_each_glyph(text, anchor, style, canvas.bounds(), |paths, stroke| {
        paths.iter().for_each(|path| canvas.stroke_path(path, stroke));
    });
}

pub(crate) fn stroke_rect(canvas: &mut (impl Canvas + ?Sized), rect: Rect, stroke: Stroke) {
    let outer = rect.inflated(stroke.width / 2.0);
    let inner = rect.inflated(-stroke.width / 2.0);
    if !stroke.is_drawable() || !outer.is_drawable() {
        return;
    }
    if !inner.is_drawable() {
        return canvas.fill_rect(outer, stroke.color);
    }
    // One outline that goes round the outside and back round the inside leaves no seams.
    let [a, b, c, d] = outer.corners();
    let [e, f, g, h] = inner.corners();
    canvas.fill_polygon(&[a, b, c, d, a, e, h, g, f, e], stroke.color);
}
