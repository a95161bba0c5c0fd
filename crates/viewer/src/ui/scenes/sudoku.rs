//! A sudoku board.

use std::path::PathBuf;

use common::{Grid, Pos};
use hw6_graphics::{Canvas, Color, Inset, Point, Rect, Size, TextStyle, draw_sudoku_board};

use crate::formats::paths::name_of;

use crate::output::Cells;
use crate::ui::input::{Arrow, Group, Key, On, essential, group};
use crate::ui::scene::Model;

/// Without this cell, the 9x9 sample would have two solutions.
const DECIDING_CLUE: (usize, usize) = (3, 1);
/// The rows and columns of a box in each sample board.
const SAMPLES: [(usize, usize); 6] = [(2, 2), (2, 3), (3, 3), (3, 4), (4, 4), (5, 5)];

#[derive(Clone)]
pub struct Sudoku {
    /// The samples, and the file's board if there is one, by size.
    boards: Vec<Grid<u32>>,
    shown: usize,
    file: Option<(PathBuf, usize)>,
    pub margin: Option<usize>,
    pub heading: Option<String>,
    /// On paper the cells are square, whatever the page's shape.
    pub is_on_paper: bool,
}

impl Default for Sudoku {
    fn default() -> Self {
        Self {
            boards: SAMPLES.map(sample).into(),
            shown: 2,
            file: None,
            margin: None,
            heading: None,
            is_on_paper: false,
        }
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
        let is_given = is_given || (side == 9 && (row, col) == DECIDING_CLUE);
        u32::from(is_given) * numbers[(row % box_rows * box_cols + row / box_rows + col) % side]
    })
}

impl Sudoku {
    pub fn show(&mut self, board: Grid<u32>, path: PathBuf) {
        self.shown = self.boards.partition_point(|sample| sample.len() < board.len());
        self.boards.insert(self.shown, board);
        self.file = Some((path, self.shown));
    }

    pub fn board(&self) -> &Grid<u32> {
        &self.boards[self.shown]
    }
}

impl Model for Sudoku {
    /// How many boards to move on.
    type Action = isize;

    const BINDINGS: &'static [Group<isize>] = &[group(
        "Sudoku",
        &[essential(
            "Larger, smaller board",
            &[On::Key(Key::Arrow(Arrow::Up), 1), On::Key(Key::Arrow(Arrow::Down), -1)],
        )],
    )];

    fn title(&self) -> String {
        let file = self.file.as_ref().filter(|(_, index)| *index == self.shown);
        file.map_or("Sample sudoku".into(), |(path, _)| name_of(path))
    }

    fn status(&self) -> String {
        let filled = self.board().iter().filter(|&&number| number != 0).count();
        format!("{}x{} board   {filled} cells filled", self.board().rows(), self.board().cols())
    }

    fn table(&self) -> Option<Cells<'_>> {
        Some(Cells::of(self.board()))
    }

    fn lettering(&self) -> String {
        self.heading.clone().unwrap_or_default()
    }

    fn sources(&self) -> &[PathBuf] {
        self.file.as_ref().map_or(&[], |(path, _)| std::slice::from_ref(path))
    }

    fn draw(&self, canvas: &mut dyn Canvas) {
        draw(self, canvas);
    }

    fn update(&mut self, step: isize, _: Size) {
        self.shown = self.shown.saturating_add_signed(step).min(self.boards.len() - 1);
    }
}

fn draw(sudoku: &Sudoku, canvas: &mut dyn Canvas) {
    canvas.clear(Color::WHITE);
    let mut area = canvas.bounds();
    if let Some(heading) = &sudoku.heading {
        let size = 0.06 * area.width().min(area.height());
        let style = TextStyle::new(size, Color::BLACK)
            .centered()
            .bold()
            .shrunk_to_fit(heading, 0.9 * area.width());
        canvas.draw_text(heading, Point::new(area.center().x, 1.2 * size), style);
        area.top = (2.2 * size).floor();
    }
    if sudoku.is_on_paper || sudoku.heading.is_some() {
        let [rows, cols] = [sudoku.board().rows(), sudoku.board().cols()].map(|count| count as f64);
        let cell = (area.width() / cols).min(area.height() / rows);
        let size = Size::new((cell * cols).floor().max(1.0), (cell * rows).floor().max(1.0));
        area = Rect::new(((area.center().x - size.width / 2.0).floor(), area.top), size);
    }
    let side = area.width().min(area.height()) as usize;
    // The window may have shrunk since the margin was checked.
    let usual_margin = if sudoku.is_on_paper { 0 } else { side / 25 };
    let margin = sudoku.margin.unwrap_or(usual_margin).min((side - 1) / 2);
    draw_sudoku_board(&mut Inset::new(canvas, area), sudoku.board(), margin)
        .expect("the board was checked and the margin fits");
}
