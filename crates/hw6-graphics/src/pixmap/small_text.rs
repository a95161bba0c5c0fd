//! Small letters lie on the pixel grid, so each covers the same pixels wherever it is. A window
//! draws thousands in every frame, and so their coverage is kept.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::paint::Paint;
use super::strokes::Mask;
use crate::text::PlacedGlyph;
use crate::{Grid, Point, Rect, Vector};

/// About a megabyte. Past it, all are forgotten.
const MOST_KEPT: usize = 4096;
/// A mask is made this far from its corner, which no small letter reaches.
const ROOM: Vector = Vector::new(64.0, 64.0);

/// By the character, the bits of its size, and whether it is bold.
type Key = (char, u64, bool);

static KEPT: Mutex<BTreeMap<Key, Arc<Mask>>> = Mutex::new(BTreeMap::new());

/// `pixel` is the one that the glyph starts in.
pub(super) fn draw(pixels: &mut Grid<u32>, glyph: &PlacedGlyph, pixel: Point) {
    let shift = pixel - (Point::default() + ROOM);
    let make = || {
        let mut paths = glyph.paths();
        paths.iter_mut().flatten().for_each(|point| *point -= shift);
        let room = Rect::new((0.0, 0.0), (2.0 * ROOM.x, 2.0 * ROOM.y));
        Arc::new(Mask::new(room, &paths, glyph.stroke))
    };
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    if kept.len() >= MOST_KEPT {
        kept.clear();
    }
    let key = (glyph.character, glyph.style.size.to_bits(), glyph.style.bold);
    let mask = Arc::clone(kept.entry(key).or_insert_with(make));
    drop(kept);
    mask.paint(pixels, [shift.x as isize, shift.y as isize], Paint::from(glyph.stroke.color));
}
