use std::ops::Range;

use super::paint::{FULL, Paint, coverage, pixels_between};
use crate::{Grid, Point};

/// Beyond this, squared distances lose the precision that the rim needs.
pub(super) const MAX_RADIUS: f64 = 1e6;

/// Fills a disc: solid spans inside, and coverage from the distance to the rim around them.
pub(super) fn fill(pixels: &mut Grid<u32>, center: Point, radius: f64, paint: Paint) {
    // A rim that fades over one pixel adds 1/12 to the squared radius, so that is taken off first.
    // A disc too small for it is drawn at the least size, and faded to its true area.
    let squared = radius * radius;
    let (rim, fade) = ((squared - 1.0 / 12.0).max(0.25).sqrt(), (3.0 * squared).min(1.0));
    let (outer, inner) = (rim + 0.5, rim - 0.5);
    let (rows, cols) = pixels.shape();
    let around = |half: f64| pixels_between(center.x - half, center.x + half, cols);
    let widest = around(outer);
    if widest.is_empty() {
        return;
    }
    for row in pixels_between(center.y - outer, center.y + outer, rows) {
        let line = pixels.row_mut(row);
        let down = (row as f64 + 0.5 - center.y).powi(2);
        let mut shade = |cols: Range<usize>| {
            let mut across = cols.start as f64 + 0.5 - center.x;
            for pixel in &mut line[cols] {
                let distance = (across * across + down).sqrt();
                paint.blend(pixel, coverage((outer - distance) * fade));
                across += 1.0;
            }
        };
        // In a small disc, finding the spans takes longer than shading every pixel.
        if radius < 3.0 {
            shade(widest.clone());
            continue;
        }
        let chord = |radius: f64| around((radius * radius - down).max(0.0).sqrt());
        let (touched, solid) = (chord(outer), chord(inner));
        shade(touched.start..solid.start);
        shade(solid.end..touched.end);
        paint.span(&mut line[solid], FULL);
    }
}
