//! The printed page: a heading, the letters, and the list of words.

use std::ops::Range;

use common::{Grid, Pos};
use hw5_grids::{Directions, Puzzle};
use hw6_graphics::{Align, Canvas, Color, Point, Rect, Stroke, TextStyle, Vector, VerticalAlign};
use itertools::Itertools;

use super::spelling::Spelling;
use crate::ui::scenes::worksheet::{HEAD_HEIGHT, INK, Worksheet, room_for};

/// What is printed.
#[derive(Clone)]
pub struct WordSearch {
    pub puzzle: Puzzle,
    /// As they were typed, and in that order.
    pub words: Vec<String>,
    pub heading: String,
    pub directions: Directions,
    pub answers: bool,
    pub lowercase: bool,
    pub file: Option<std::path::PathBuf>,
    /// Printed on the sheets of a set.
    pub seed: Option<u64>,
    /// In a document, the words of this page, if they are not all on one.
    pub part: Option<Range<usize>>,
}

impl WordSearch {
    pub fn spelling(&self) -> Spelling {
        match self.lowercase {
            true => Spelling::in_small_letters(&self.puzzle, &self.words),
            false => Spelling::in_capitals(&self.puzzle, &self.words),
        }
    }

    /// Each page's words, if they would be too small to read on one.
    pub fn parts(&self) -> Option<Vec<Range<usize>>> {
        let (area, words) = (Worksheet::default().area, self.spelling().words);
        let below_board =
            |count| Rect { top: board_in(area, count, 1.0).bottom + LIST_GAP, ..area };
        let widest = widest(&words);
        if best_columns(words.len(), widest, below_board(words.len()), 1.0).1 >= LEAST_LIST_SIZE {
            return None;
        }
        let room = |area: Rect| {
            let columns = area.width() / (RUN_ON_SIZE * column_width(widest));
            (columns as usize).max(1) * (area.height() / (RUN_ON_SIZE * LINE_SPACING)) as usize
        };
        let (first, later) =
            (room(below_board(0)), room(Rect { top: area.top + HEAD_HEIGHT, ..area }));
        let starts = [0].into_iter().chain((first..words.len()).step_by(later));
        Some(starts.chain([words.len()]).tuple_windows().map(|(start, end)| start..end).collect())
    }
}

const LINE_SPACING: f64 = 1.5;
const LIST_GAP: f64 = 16.0;
/// A list that would be smaller than the first size runs on to more pages, at the second or more.
const LEAST_LIST_SIZE: f64 = 7.0;
const RUN_ON_SIZE: f64 = 9.0;

const FAINT: Color = Color::hex(0x9a9a9a);
const RING: Color = Color::hex(0x555555);
const HIGHLIGHT: Color = Color::hex(0xe9e9e9);

pub fn draw(search: &WordSearch, canvas: &mut dyn Canvas) {
    let page @ Worksheet { area, unit } = Worksheet::within(canvas.bounds());
    let rule = match search.directions {
        Directions::Easy => "Words run across and down.",
        Directions::Medium => "Words run across, down and diagonally.",
        _ => "Words run in any direction, backwards too.",
    };
    canvas.clear(Color::WHITE);
    page.draw_head(canvas, &search.heading, rule, search.answers);
    if let Some(seed) = search.seed {
        page.draw_seed(canvas, seed);
    }
    let Spelling { letters, words } = search.spelling();
    let part = search.part.clone().unwrap_or(0..words.len());
    let mut top = area.top + HEAD_HEIGHT * unit;
    if part.start == 0 {
        let board = board_in(area, if search.part.is_some() { 0 } else { words.len() }, unit);
        draw_board(search, &letters, canvas, board, unit);
        top = board.bottom + LIST_GAP * unit;
    }
    if part.end < words.len() {
        page.draw_foot(canvas, "The words go on over the page.", Align::Left);
    }
    draw_list(&words[part], canvas, Rect { top, ..area }, unit);
}

/// A short list leaves the whole width to the letters. A long one takes some of it back.
fn board_in(area: Rect, words: usize, unit: f64) -> Rect {
    let side = area.width() * (1.05 - words as f64 / 700.0).clamp(0.8, 1.0);
    Rect::new((area.center().x - side / 2.0, area.top + HEAD_HEIGHT * unit), (side, side))
}

pub fn keyed_cells(puzzle: &Puzzle) -> Grid<bool> {
    let mut keyed = puzzle.letters().map(|_| false);
    puzzle
        .answers()
        .flat_map(|(word, at)| at.cells(word.chars().count()))
        .for_each(|pos| keyed[pos] = true);
    keyed
}

fn draw_board(
    search: &WordSearch,
    letters: &Grid<char>,
    canvas: &mut dyn Canvas,
    board: Rect,
    unit: f64,
) {
    let inside = board.inflated(-6.0 * unit);
    let cell = inside.width() / letters.cols() as f64;
    let middle = |pos: Pos| {
        Point::new(inside.left, inside.top)
            + Vector::new(pos.col as f64 + 0.5, pos.row as f64 + 0.5) * cell
    };
    canvas.stroke_polygon(&board.corners(), Stroke::new(1.6 * unit, INK));

    if search.answers {
        let ends = search.puzzle.answers().map(|(word, at)| {
            [at.start, at.cells(word.chars().count()).next_back().unwrap_or(at.start)].map(middle)
        });
        let ends: Vec<[Point; 2]> = ends.collect();
        ends.iter().for_each(|ends| canvas.stroke_path(ends, Stroke::new(0.78 * cell, HIGHLIGHT)));
        ends.iter().for_each(|ends| {
            canvas.stroke_path(&ring(*ends, 0.39 * cell), Stroke::new(0.04 * cell, RING));
        });
    }
    let keyed = keyed_cells(&search.puzzle);
    let size = if search.answers { 0.56 } else { 0.64 } * cell;
    for (pos, letter) in letters.indexed() {
        let color = if search.answers && !keyed[pos] { FAINT } else { INK };
        canvas.draw_text(&letter.to_string(), middle(pos), TextStyle::new(size, color).centered());
    }
}

/// The closed loop that a pencil makes around a word.
fn ring([from, to]: [Point; 2], radius: f64) -> Vec<Point> {
    let side = (to - from).perpendicular();
    let around = |end: Point, steps: std::ops::RangeInclusive<u8>| {
        steps.map(move |step| {
            end + Vector::from_angle(side.y.atan2(side.x) + (15.0 * f64::from(step)).to_radians())
                * radius
        })
    };
    around(from, 0..=12).chain(around(to, 12..=24)).chain(around(from, 0..=0)).collect()
}

/// In sizes of the text.
fn widest(words: &[String]) -> f64 {
    let measure = TextStyle::new(100.0, INK);
    words.iter().map(|word| measure.width(&room_for(word)) / 100.0).fold(0.0, f64::max)
}

fn column_width(widest: f64) -> f64 {
    1.08 * widest + 0.8
}

/// The number of columns that allows the largest letters, and their size.
fn best_columns(words: usize, widest: f64, area: Rect, unit: f64) -> (usize, f64) {
    let size_in = |columns: usize| {
        let by_height = area.height() / words.div_ceil(columns) as f64 / LINE_SPACING;
        (area.width() / columns as f64 / column_width(widest)).min(by_height).min(15.0 * unit)
    };
    let columns = (1..=words).rev().max_by(|&a, &b| size_in(a).total_cmp(&size_in(b))).unwrap_or(1);
    (columns, size_in(columns))
}

fn draw_list(words: &[String], canvas: &mut dyn Canvas, area: Rect, unit: f64) {
    let widest = widest(words);
    let (columns, size) = best_columns(words.len(), widest, area, unit);
    let rows = words.len().div_ceil(columns);
    let pitch = area.width() / words.len().div_ceil(rows) as f64;
    let style = TextStyle::new(size, INK).aligned(Align::Left, VerticalAlign::Middle);
    let first = Point::new(area.left + (pitch - widest * size) / 2.0, area.top + 0.5 * size);
    for (index, word) in words.iter().enumerate() {
        let offset =
            Vector::new((index / rows) as f64 * pitch, (index % rows) as f64 * LINE_SPACING * size);
        canvas.draw_text(word, first + offset, style);
    }
}
