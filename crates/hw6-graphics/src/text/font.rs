//! The stroke font, read from `glyphs.txt`.
//!
//! Each line there has a character, its width, and strokes that `;` separates. A stroke is a run
//! of points `x,y` and arcs `@x,y,radius_x,radius_y,from,to`, in degrees anticlockwise. The
//! baseline is y = 0, and y runs up. In place of a stroke, `=C,x,y,scale` puts a copy of an earlier
//! character's there. An accent is drawn around x = 0, and is added to each letter that takes it.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use common::internal::{Accented, accented_letters};
use itertools::Itertools;

use crate::{Ellipse, Point, Vector};

pub(super) const EM: f64 = 15.5;
pub(super) const CAP_HEIGHT: f64 = 10.0;
pub(super) const X_HEIGHT: f64 = 7.0;
/// From the last stroke of one glyph to the first of the next.
pub(super) const GAP: f64 = 3.0;
const SPACE_WIDTH: f64 = 1.8;

#[derive(Clone)]
pub(super) enum Piece {
    Point(Point),
    Arc(Ellipse, Range<f64>),
}

#[derive(Clone, Default)]
pub(super) struct Glyph {
    pub width: f64,
    pub strokes: Vec<Vec<Piece>>,
    /// The x of its sides and upright strokes, in order.
    pub uprights: Vec<f64>,
    /// The y of the guide lines and its level strokes, in order.
    pub levels: Vec<f64>,
}

static GLYPHS: LazyLock<HashMap<char, Glyph>> = LazyLock::new(|| {
    let space = Glyph { width: SPACE_WIDTH, ..Glyph::default() };
    let mut glyphs = HashMap::from([(' ', space.clone()), ('\u{a0}', space)]);
    for line in include_str!("glyphs.txt").lines() {
        let (character, glyph) = parse(line, &glyphs).expect(line);
        glyphs.insert(character, glyph);
    }
    for accented in accented_letters() {
        let composed = compose(accented, &glyphs);
        glyphs.entry(accented.letter).or_insert(composed);
    }
    glyphs.retain(|character, _| !('\u{300}'..='\u{36f}').contains(character));
    glyphs
});

fn compose(Accented { plain, accent, .. }: Accented, glyphs: &HashMap<char, Glyph>) -> Glyph {
    const COMMA: char = '\u{326}';
    const CEDILLA: char = '\u{327}';
    const OGONEK: char = '\u{328}';
    let is_below = [COMMA, CEDILLA, OGONEK].contains(&accent);
    let dotless = match plain {
        'i' if !is_below => 'ı',
        'j' => 'ȷ',
        other => other,
    };
    // Latvian writes a comma where Unicode's tables have a cedilla.
    let accent = if accent == CEDILLA && "GKLNRklnr".contains(plain) { COMMA } else { accent };
    let mut glyph = glyphs[&dotless].clone();
    let x = match plain {
        'e' | 'E' | 'U' if accent == OGONEK => 0.7 * glyph.width,
        'a' | 'A' | 'u' if accent == OGONEK => glyph.width,
        'j' => glyph.width,
        'h' | 'l' | 'L' if !is_below => 0.5,
        _ => glyph.width / 2.0,
    };
    let y = match plain {
        _ if is_below => 0.0,
        'A'..='Z' | 'h' | 'l' => CAP_HEIGHT,
        _ => X_HEIGHT,
    };
    glyph.strokes.extend(glyphs[&accent].copied(Vector::new(x, y), 1.0));
    glyph
}

impl Glyph {
    fn copied(&self, shift: Vector, scale: f64) -> Vec<Vec<Piece>> {
        let place = |point: Point| Point::new(point.x * scale, point.y * scale) + shift;
        let copy = |piece: &Piece| match piece {
            Piece::Point(point) => Piece::Point(place(*point)),
            Piece::Arc(Ellipse { center, radius_x, radius_y }, angles) => Piece::Arc(
                Ellipse::new(place(*center), radius_x * scale, radius_y * scale),
                angles.clone(),
            ),
        };
        self.strokes.iter().map(|stroke| stroke.iter().map(copy).collect()).collect()
    }
}

/// Whether the built-in font can draw `character`: printable ASCII, Latin-1, Latin Extended-A, curly
/// quotes, dashes, the ellipsis, the bullet, the euro sign, and the signs and Greek letters
/// of statistics.
///
/// A [`Pixmap`](crate::Pixmap) or a [`Pdf`](crate::Pdf) draws a box for any other. SVG text can hold them all.
pub fn has_glyph(character: char) -> bool {
    character != char::REPLACEMENT_CHARACTER && GLYPHS.contains_key(&character)
}

pub(super) fn glyph(character: char) -> &'static Glyph {
    GLYPHS.get(&character).unwrap_or_else(|| &GLYPHS[&char::REPLACEMENT_CHARACTER])
}

fn parse(line: &str, earlier: &HashMap<char, Glyph>) -> Option<(char, Glyph)> {
    let (character, width, drawing) = line.splitn(3, ' ').collect_tuple()?;
    let mut strokes: Vec<Vec<Piece>> = Vec::new();
    for stroke in drawing.split(';') {
        match stroke.trim().strip_prefix('=') {
            Some(copy) => {
                let mut characters = copy.chars();
                let original = earlier.get(&characters.next()?)?;
                let numbers =
                    characters.as_str().split(',').filter_map(|number| number.parse().ok());
                let (x, y, scale) = numbers.collect_tuple()?;
                strokes.extend(original.copied(Vector::new(x, y), scale));
            }
            None => {
                strokes.push(stroke.split_whitespace().map(parse_piece).collect::<Option<_>>()?);
            }
        }
    }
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
