mod board_file;

use std::path::PathBuf;

use common::{Grid, Pos};
use hw6_graphics::{Canvas, Color, Size, SudokuError, Svg, draw_sudoku_board};

use crate::args::{Args, flag, number};
use crate::failure::Failure;
use crate::file_name::name_of;
use crate::input::{Arrow, Binding, Group, Key, On};
use crate::scene::{Describe, Model, Scene, SceneKind, Table, View};

pub const SCENE: SceneKind = SceneKind {
    name: "sudoku",
    operand: "[FILE]",
    summary: "A sudoku board\n\
        FILE is CSV, a line of 81 characters or nine lines of nine. Blanks are . or 0 or empty cells.",
    flags: &[flag("--margin", "M", "white pixels around the board")],
    formats: &["png", "svg", "csv"],
    size: [500, 500],
    open,
};

/// The rows and columns of a box in each sample board.
const SAMPLES: [(usize, usize); 6] = [(2, 2), (2, 3), (3, 3), (3, 4), (4, 4), (5, 5)];

#[derive(Clone)]
struct Sudoku {
    /// The samples, and the file's board if there is one, by size.
    boards: Vec<Grid<u32>>,
    shown: usize,
    file: Option<(PathBuf, usize)>,
    margin: Option<usize>,
}

fn open(args: &Args, picture: Size) -> Result<Box<dyn Scene>, Failure> {
    let margin = args.get("--margin", number)?;
    let mut sudoku = Sudoku { boards: SAMPLES.map(sample).into(), shown: 2, file: None, margin };
    if let Some(path) = args.operand() {
        let board = board_file::read(path)?;
        sudoku.shown = sudoku.boards.partition_point(|sample| sample.len() < board.len());
        sudoku.boards.insert(sudoku.shown, board);
        sudoku.file = Some((path.to_owned(), sudoku.shown));
    }
    // A trial on a canvas of the same size finds out whether the board and the margin will do.
    let mut trial =
        Svg::new(picture.width as usize, picture.height as usize).map_err(Failure::input)?;
    match (draw_sudoku_board(&mut trial, sudoku.board(), margin.unwrap_or(0)), args.operand()) {
        (Ok(()), _) => Ok(sudoku.into_scene()),
        (Err(error @ SudokuError::BoardTooSmall { .. }), Some(path)) => {
            Err(Failure::in_file(path, error))
        }
        (Err(error), _) => Err(Failure::input(error)),
    }
}

/// A valid board with some cells left blank, the same way up as upside down.
fn sample((box_rows, box_cols): (usize, usize)) -> Grid<u32> {
    let side = box_rows * box_cols;
    let mut rng = common::internal::Rng::new(side as u64);
    let mut numbers: Vec<u32> = (1..=side as u32).collect();
    rng.shuffle(&mut numbers);
    let coins = Grid::from_fn(side, side, |_| rng.below(2) == 0);
    Grid::from_fn(side, side, |Pos { row, col }| {
        let is_given = coins[(row, col).min((side - 1 - row, side - 1 - col))];
        u32::from(is_given) * numbers[(row % box_rows * box_cols + row / box_rows + col) % side]
    })
}

impl Sudoku {
    fn board(&self) -> &Grid<u32> {
        &self.boards[self.shown]
    }
}

impl Model for Sudoku {
    /// How many boards to move on.
    type Action = isize;

    const BINDINGS: &'static [Group<isize>] = &[Group(
        "Sudoku",
        &[Binding(
            "Larger, smaller board",
            &[On::Key(Key::Arrow(Arrow::Up), 1), On::Key(Key::Arrow(Arrow::Down), -1)],
        )],
    )];
    const VIEW: View<Self> = View::Vector(draw);

    fn update(&mut self, step: isize, _: Size) {
        self.shown = self.shown.saturating_add_signed(step).min(self.boards.len() - 1);
    }
}

impl Describe for Sudoku {
    fn title(&self) -> String {
        let file = self.file.as_ref().filter(|(_, index)| *index == self.shown);
        file.map_or("Sample sudoku".into(), |(path, _)| name_of(path))
    }

    fn status(&self) -> String {
        let filled = self.board().iter().filter(|&&number| number != 0).count();
        format!("{}x{} board   {filled} cells filled", self.board().rows(), self.board().cols())
    }

    fn table(&self) -> Option<Table<'_>> {
        Some(Table::of(self.board()))
    }

    fn sources(&self) -> &[PathBuf] {
        self.file.as_ref().map_or(&[], |(path, _)| std::slice::from_ref(path))
    }
}

fn draw(sudoku: &Sudoku, canvas: &mut dyn Canvas) {
    let side = canvas.size().width.min(canvas.size().height) as usize;
    // The window may have shrunk since the margin was checked.
    let margin = sudoku.margin.unwrap_or(side / 25).min((side - 1) / 2);
    canvas.clear(Color::WHITE);
    draw_sudoku_board(canvas, sudoku.board(), margin)
        .expect("the board was checked and the margin fits");
}
