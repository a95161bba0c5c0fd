//! Round-ended lines, with coverage from each pixel's distance to the nearest segment.

use super::paint::{Paint, coverage};
use super::pixels_between;
use crate::{Grid, Point, Rect, Stroke, Vector, clip, outline};

/// Wider lines are quicker as polygons, whose insides are plain fills.
pub(super) const MAX_WIDTH: f64 = 48.0;

pub(super) fn draw(
    pixels: &mut Grid<u32>,
    visible: Rect,
    paths: &[impl AsRef<[Point]>],
    stroke: Stroke,
) {
    // A line under a pixel wide is drawn a pixel wide, and fainter.
    let (reach, fade) = (stroke.width.max(1.0) / 2.0 + 0.5, stroke.width.min(1.0));
    let paths = paths.iter().map(AsRef::as_ref);
    let shown = |ends| clip::segment(ends, visible.inflated(reach)).map(<[Point; 2]>::from);
    let segments: Vec<_> = paths.flat_map(outline::segments).filter_map(shown).collect();
    let Some(bounds) = Rect::around(segments.as_flattened()) else { return };
    let bounds = bounds.inflated(reach);
    let rows = pixels_between(bounds.top, bounds.bottom, pixels.rows());
    let cols = pixels_between(bounds.left, bounds.right, pixels.cols());

    let mut mask = Grid::filled(rows.len(), cols.len(), 0u16);
    let corner = Vector::new(cols.start as f64, rows.start as f64);
    for [from, to] in segments {
        add_segment(&mut mask, from - corner, to - corner, reach, fade);
    }
    let paint = Paint::from(stroke.color);
    for (row, covered) in rows.zip(mask.iter_rows()) {
        let line = pixels.row_mut(row)[cols.clone()].iter_mut().zip(covered);
        line.filter(|pair| *pair.1 > 0)
            .for_each(|(pixel, &share)| paint.blend(pixel, share.into()));
    }
}

fn add_segment(mask: &mut Grid<u16>, from: Point, to: Point, reach: f64, fade: f64) {
    let along = to - from;
    let per_length_squared = 1.0 / (along.x * along.x + along.y * along.y).max(1e-12);
    let (rows, cols) = mask.shape();
    for row in pixels_between(from.y.min(to.y) - reach, from.y.max(to.y) + reach, rows) {
        let down = row as f64 + 0.5 - from.y;
        // Only the stretch of the segment that is within reach of this row can touch it.
        let x_at = |down: f64, level: f64| {
            let share = if along.y == 0.0 { level } else { down / along.y };
            from.x + along.x * share.clamp(0.0, 1.0)
        };
        let (a, b) = (x_at(down - reach, 0.0), x_at(down + reach, 1.0));
        let line = mask.row_mut(row);
        for col in pixels_between(a.min(b) - reach, a.max(b) + reach, cols) {
            let offset = Vector::new(col as f64 + 0.5 - from.x, down);
            let share = (offset.x * along.x + offset.y * along.y) * per_length_squared;
            let distance = (offset - along * share.clamp(0.0, 1.0)).length();
            line[col] = line[col].max(coverage((reach - distance) * fade) as u16);
        }
    }
}
