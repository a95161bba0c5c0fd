//! Round-ended lines, with coverage from each pixel's distance to the nearest segment.

use common::Pos;

use super::paint::{Paint, coverage, pixels_between};
use crate::{Grid, Point, Rect, Stroke, Vector, clip, polyline};

/// Wider lines are quicker as polygons, whose insides are plain fills.
pub(super) const MAX_WIDTH: f64 = 48.0;

pub(super) fn draw(
    pixels: &mut Grid<u32>,
    visible: Rect,
    paths: &[impl AsRef<[Point]>],
    stroke: Stroke,
) {
    Mask::new(visible, paths, stroke).paint(pixels, [0, 0], Paint::from(stroke.color));
}

/// How much of each pixel some lines cover.
#[derive(Default)]
pub(super) struct Mask {
    corner: Pos,
    coverage: Grid<u16>,
}

impl Mask {
    /// `visible` starts at the origin.
    pub fn new(visible: Rect, paths: &[impl AsRef<[Point]>], stroke: Stroke) -> Self {
        // A line under a pixel wide is drawn a pixel wide, and fainter.
        let (reach, fade) = (stroke.width.max(1.0) / 2.0 + 0.5, stroke.width.min(1.0));
        let paths = paths.iter().map(AsRef::as_ref);
        let shown = |ends| clip::segment(ends, visible.inflated(reach)).map(<[Point; 2]>::from);
        let segments: Vec<_> = paths.flat_map(polyline::segments).filter_map(shown).collect();
        let Some(bounds) = Rect::around(segments.as_flattened()) else { return Self::default() };
        let bounds = bounds.inflated(reach);
        let rows = pixels_between(bounds.top, bounds.bottom, visible.bottom as usize);
        let cols = pixels_between(bounds.left, bounds.right, visible.right as usize);
        let mut coverage = Grid::filled(rows.len(), cols.len(), 0);
        let corner = Vector::new(cols.start as f64, rows.start as f64);
        for [from, to] in segments {
            add_segment(&mut coverage, from - corner, to - corner, reach, fade);
        }
        Self { corner: Pos::new(rows.start, cols.start), coverage }
    }

    pub fn paint(&self, pixels: &mut Grid<u32>, [right, down]: [isize; 2], paint: Paint) {
        let left = self.corner.col as isize + right;
        for (row, covered) in (self.corner.row as isize + down..).zip(self.coverage.iter_rows()) {
            if (0..pixels.rows() as isize).contains(&row) {
                let line = pixels.row_mut(row as usize).iter_mut().skip(left.max(0) as usize);
                line.zip(covered.iter().skip((-left).max(0) as usize))
                    .filter(|(_, share)| **share > 0)
                    .for_each(|(pixel, &share)| paint.blend(pixel, share.into()));
            }
        }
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
