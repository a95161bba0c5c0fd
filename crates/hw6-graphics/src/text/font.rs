//! The stroke font, read from `glyphs.txt`.
//!
//! Each line there has a character, its width, and strokes that `;` separates. A stroke is a run
//! of points `x,y` and arcs `@x,y,radius_x,radius_y,from,to`, in degrees anticlockwise. The
//! baseline is y = 0, and y runs up.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use itertools::Itertools;

use crate::{Ellipse, Point};

pub(super) const EM: f64 = 15.5;
pub(super) const CAP_HEIGHT: f64 = 10.0;
pub(super) const X_HEIGHT: f64 = 7.0;
/// From the last stroke of one glyph to the first of the next.
pub(super) const GAP: f64 = 3.0;
const SPACE_WIDTH: f64 = 1.8;

pub(super) enum Piece {
    Point(Point),
    Arc(Ellipse, Range<f64>),
}

#[derive(Default)]
pub(super) struct Glyph {
    pub width: f64,
    pub strokes: Vec<Vec<Piece>>,
    /// The x of its sides and upright strokes, in order.
    pub uprights: Vec<f64>,
    /// The y of the guide lines and its level strokes, in order.
    pub levels: Vec<f64>,
}

static GLYPHS: LazyLock<HashMap<char, Glyph>> = LazyLock::new(|| {
    let drawn = include_str!("glyphs.txt").lines().map(|line| parse(line).expect(line));
    drawn.chain([(' ', Glyph { width: SPACE_WIDTH, ..Glyph::default() })]).collect()
});

/// Whether the built-in font can draw `character`: printable ASCII, and the degree sign.
///
/// A [`Pixmap`](crate::Pixmap) draws a box for any other. SVG text can hold them all.
pub fn has_glyph(character: char) -> bool {
    character != char::REPLACEMENT_CHARACTER && GLYPHS.contains_key(&character)
}

pub(super) fn glyph(character: char) -> &'static Glyph {
    GLYPHS.get(&character).unwrap_or_else(|| &GLYPHS[&char::REPLACEMENT_CHARACTER])
}

fn parse(line: &str) -> Option<(char, Glyph)> {
    let (character, width, strokes) = line.splitn(3, ' ').collect_tuple()?;
    let stroke = |text: &str| text.split_whitespace().map(parse_piece).collect();
    let strokes: Vec<Vec<Piece>> = strokes.split(';').map(stroke).collect::<Option<_>>()?;
    let width = width.parse().ok()?;
    let (mut uprights, mut levels) = (vec![0.0, width], vec![0.0, CAP_HEIGHT]);
    if character.starts_with(char::is_lowercase) {
        levels.push(X_HEIGHT);
    }
    for (before, after) in strokes.iter().flat_map(|stroke| stroke.iter().tuple_windows()) {
        let (from, to) = (before.ends().1, after.ends().0);
        let [wide, tall] = [from.x - to.x, from.y - to.y].map(f64::abs);
        uprights.extend((wide < 0.01 && tall > 1.0).then_some(from.x));
        levels.extend((tall < 0.01 && wide > 1.0).then_some(from.y));
    }
    for lines in [&mut uprights, &mut levels] {
        lines.sort_by(f64::total_cmp);
        lines.dedup_by(|a, b| *a - *b < 0.7);
    }
    Some((character.parse().ok()?, Glyph { width, strokes, uprights, levels }))
}

fn parse_piece(text: &str) -> Option<Piece> {
    let numbers = text.trim_start_matches('@').split(',').map(|number| number.parse().ok());
    match numbers.collect::<Option<Vec<f64>>>()?[..] {
        [x, y] => Some(Piece::Point(Point::new(x, y))),
        [x, y, radius_x, radius_y, from, to] => Some(Piece::Arc(
            Ellipse::new((x, y), radius_x, radius_y),
            from.to_radians()..to.to_radians(),
        )),
        _ => None,
    }
}

impl Piece {
    fn ends(&self) -> (Point, Point) {
        match self {
            Piece::Point(point) => (*point, *point),
            Piece::Arc(ellipse, angles) => {
                (ellipse.point_at(angles.start), ellipse.point_at(angles.end))
            }
        }
    }
}
