//! The flags of a sudoku, and the boards that they read, make or solve.

use std::path::PathBuf;

use hw6_graphics::{Svg, draw_sudoku_board};
use hw10_recursion::{SUDOKU_CLUES, make_sudoku, solve_sudoku};

use super::class_set::{self, ClassSet};
use super::export::natural_size;
use crate::cli::console::tell;
use crate::cli::failure::Failure;
use crate::cli::shared_flags::Shared;
use crate::formats::board;
use crate::formats::text::read_text;
use crate::output::Target;
use crate::settings::args::{Flag, Group::Scene as Own, flag};
use crate::settings::values::{line, number, set, within};
use crate::ui::scene::Scene;
use crate::ui::scenes::SceneKind;
use crate::ui::scenes::sudoku::{Board, Sudoku};

const USUAL_CLUES: usize = 30;

#[derive(Default)]
pub struct Options {
    set: ClassSet,
    clues: Option<usize>,
    margin: Option<usize>,
    heading: Option<String>,
}

impl AsMut<ClassSet> for Options {
    fn as_mut(&mut self) -> &mut ClassSet {
        &mut self.set
    }
}

#[rustfmt::skip]
pub const FLAGS: &[Flag<Options>] = &[
    class_set::seed(), class_set::answers(), class_set::count(), class_set::with_key(),
    flag(Own, "--clues", "N", "the given numbers of a new puzzle, from 22 to 81; 30 by default", |o, v| set(&mut o.clues, within(&v.text, SUDOKU_CLUES))),
    flag(Own, "--margin", "M", "white pixels around the board, from 0 to under half its side", |o, v| set(&mut o.margin, number::<usize>(&v.text))),
    flag(Own, "--title", "TEXT", "the heading", |o, v| set(&mut o.heading, line(&v.text))),
];

pub fn open(
    options: &Options,
    file: Option<&PathBuf>,
    shared: &Shared,
    target: Option<Target>,
) -> Result<Box<dyn Scene>, Failure> {
    let is_new =
        options.set.seed.is_some() || options.set.count.is_some() || options.clues.is_some();
    if is_new && file.is_some() {
        return Err(Failure::Usage(
            "--seed, --clues and --count make new puzzles, so give no FILE".into(),
        ));
    }
    let failure = |error: &dyn std::error::Error| match file {
        Some(path) => Failure::in_file(path, error),
        None => Failure::input(error),
    };
    let (mut given, mut notes) = (Board::sample(), Vec::new());
    if let Some(path) = file {
        (given.givens, notes) =
            board::parse(&read_text(path, 1)?).map_err(|fault| fault.in_file(path))?;
        given.file = Some(path.clone());
    }
    // A trial on a canvas of the same size finds out whether the board and the margin will do.
    let [width, height] = shared.size.unwrap_or(natural_size(SceneKind::Sudoku));
    let mut trial = Svg::new(width, height).map_err(Failure::input)?;
    draw_sudoku_board(&mut trial, &given.givens, options.margin.unwrap_or(0))
        .map_err(|error| failure(&error))?;
    if let Some(path) = file {
        notes.iter().for_each(|note| tell(format_args!("{}: {note}", path.display())));
    }

    let sheet_of = |board| {
        let mut sheet = Sudoku::new(board);
        (sheet.margin, sheet.heading) = (options.margin, options.heading.clone());
        sheet.is_on_paper = shared.paper.is_some() || target == Some(Target::Pdf);
        sheet
    };
    let make = |seed| {
        if !is_new {
            return Ok(sheet_of(given.clone()));
        }
        let givens =
            make_sudoku(seed, options.clues.unwrap_or(USUAL_CLUES)).map_err(Failure::input)?;
        Ok(sheet_of(Board { seed: Some(seed), ..Board::new(givens) }))
    };
    let key_of = |sheet: &Sudoku| {
        let solution = solve_sudoku(&sheet.board().givens).map_err(|error| failure(&error))?;
        Ok(sheet_of(Board { solution: Some(solution), ..sheet.board().clone() }))
    };
    options.set.scene(target, "Making sudokus", &make, &key_of)
}
