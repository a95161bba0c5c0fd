//! A knight's tour, which can be replayed.

use std::rc::Rc;

use common::{Grid, Pos};
use hw6_graphics::{Canvas, Color, Point, Rect, Size, Stroke, TextStyle, Vector};
use hw10_recursion::{TourError, knights_tour};

use crate::output::Cells;
use crate::ui::input::{Arrow, Event, Group, Key, On, essential, group};
use crate::ui::scene::Model;

pub const MAX_SQUARES: usize = 25_000_000;

const BACKGROUND: Color = Color::hex(0x20262f);
const LIGHT: Color = Color::hex(0xf3e6cc);
const DARK: Color = Color::hex(0xcdb08a);
/// The path's colour runs through these from the first move to the last.
const PATH: [Color; 4] =
    [Color::hex(0x0b7a5c), Color::hex(0x1d5fc4), Color::hex(0x7d35b5), Color::hex(0xc92a3c)];

#[derive(Clone)]
pub struct Knight {
    tour: Rc<Grid<u32>>,
    /// How many squares have been visited, with a fraction on the way to the next.
    progress: f64,
    playing: bool,
}

impl Knight {
    pub fn new(rows: usize, cols: usize) -> Result<Self, TourError> {
        if rows.saturating_mul(cols) > MAX_SQUARES {
            return Err(TourError::TooLarge { rows, cols });
        }
        let tour = knights_tour(rows, cols)?;
        Ok(Self { progress: tour.len() as f64, tour: Rc::new(tour), playing: false })
    }

    fn squares(&self) -> f64 {
        self.tour.len() as f64
    }

    fn color_of(&self, number: u32) -> Color {
        let place = f64::from(number - 1) / self.squares() * (PATH.len() - 1) as f64;
        PATH[place as usize].mix(PATH[place as usize + 1], place.fract())
    }
}

#[derive(Clone, Copy)]
pub enum Action {
    Resize(isize),
    Replay,
    Step(f64),
    Tick(f64),
}

impl Model for Knight {
    type Action = Action;

    #[rustfmt::skip]
    const BINDINGS: &'static [Group<Action>] = {
        use {Action::*, Arrow::*};
        &[group("Tour", &[
            essential("Larger, smaller board", &[On::Key(Key::Arrow(Up), Resize(1)), On::Key(Key::Arrow(Down), Resize(-1))]),
            essential("Replay, or pause", &[On::Char(' ', Replay)]),
            essential("One move back, on", &[On::Key(Key::Arrow(Left), Step(-1.0)), On::Key(Key::Arrow(Right), Step(1.0))]),
        ])]
    };

    fn title(&self) -> String {
        "Knight's tour".into()
    }

    fn status(&self) -> String {
        let (rows, cols) = self.tour.shape();
        format!("{rows}x{cols} board   Square {} of {}", self.progress as u32, self.tour.len())
    }

    fn table(&self) -> Option<Cells<'_>> {
        Some(Cells::of(&self.tour))
    }

    fn draw(&self, canvas: &mut dyn Canvas) {
        draw(self, canvas);
    }

    fn update(&mut self, action: Action, _: Size) {
        match action {
            Action::Resize(step) => {
                // No more than three sizes in a row have no tour.
                let (rows, cols) = self.tour.shape();
                let resized =
                    |by| Self::new(rows.checked_add_signed(by)?, cols.checked_add_signed(by)?).ok();
                if let Some(knight) = (1..=4).find_map(|steps| resized(step * steps)) {
                    *self = knight;
                }
            }
            Action::Replay if self.progress == self.squares() => {
                self.progress = 1.0;
                self.playing = true;
            }
            Action::Replay => self.playing = !self.playing,
            Action::Step(moves) => {
                self.progress = self.progress.floor() + moves;
                self.playing = false;
            }
            // Four moves a second, or faster if that would take over half a minute.
            Action::Tick(seconds) => self.progress += seconds * (self.squares() / 30.0).max(4.0),
        }
        self.progress = self.progress.clamp(1.0, self.squares());
        self.playing &= self.progress < self.squares();
    }

    fn unprompted(&self, event: Event) -> Option<Action> {
        match event {
            Event::Tick(seconds) if self.playing => Some(Action::Tick(seconds)),
            _ => None,
        }
    }
}

/// Where the board is in the picture.
struct Board {
    corner: Point,
    cell: f64,
}

impl Board {
    fn area(&self, first: Pos, rows: usize, cols: usize) -> Rect {
        let corner = self.corner + Vector::new(first.col as f64, first.row as f64) * self.cell;
        Rect::new(corner, (cols as f64 * self.cell, rows as f64 * self.cell))
    }

    fn middle(&self, pos: Pos) -> Point {
        self.area(pos, 1, 1).center()
    }
}

fn draw(knight: &Knight, canvas: &mut dyn Canvas) {
    let (bounds, (rows, cols)) = (canvas.bounds(), knight.tour.shape());
    let cell = 0.96 * (bounds.width() / cols as f64).min(bounds.height() / rows as f64);
    let cell = if cell > 12.0 { cell.floor() } else { cell };
    let corner = bounds.center() - Vector::new(cols as f64, rows as f64) * (cell / 2.0);
    let board = Board { corner: Point::new(corner.x.round(), corner.y.round()), cell };
    canvas.clear(BACKGROUND);
    canvas.fill_rect(board.area(Pos::default(), rows, cols), LIGHT);
    if cell >= 4.0 && knight.tour.len() <= 250_000 {
        draw_moves(knight, &board, canvas);
    } else {
        draw_overview(knight, &board, canvas);
    }
}

fn draw_moves(knight: &Knight, board: &Board, canvas: &mut dyn Canvas) {
    let mut path = vec![Point::default(); knight.tour.len()];
    for (pos, &number) in knight.tour.indexed() {
        path[number as usize - 1] = board.middle(pos);
        if (pos.row + pos.col) % 2 == 1 {
            canvas.fill_rect(board.area(pos, 1, 1), DARK);
        }
    }
    let visited = knight.progress as usize;
    let last = path[visited - 1];
    let moving = path.get(visited).map(|&next| last + (next - last) * knight.progress.fract());
    path.truncate(visited);
    for (number, (&from, &to)) in (1..).zip(path.iter().zip(path[1..].iter().chain(&moving))) {
        canvas.stroke_line(
            from,
            to,
            Stroke::new((0.055 * board.cell).max(1.0), knight.color_of(number)),
        );
    }

    let widest = "0".repeat(knight.tour.len().to_string().len().max(2));
    let style = TextStyle::new(0.34 * board.cell, Color::WHITE).centered().bold();
    let style = style.shrunk_to_fit(&widest, 0.62 * board.cell);
    let radius = if style.size >= 9.0 {
        0.5 * style.width(&widest) + 0.09 * board.cell
    } else {
        0.14 * board.cell
    };
    for (number, &middle) in (1..).zip(&path) {
        canvas.fill_circle(middle, radius, knight.color_of(number));
        if style.size >= 9.0 {
            canvas.draw_text(&number.to_string(), middle, style);
        }
    }
    if let Some(here) = moving {
        draw_piece(canvas, here, board.cell);
    }
}

fn draw_piece(canvas: &mut dyn Canvas, middle: Point, size: f64) {
    #[rustfmt::skip]
    const OUTLINE: [(f64, f64); 17] = [
        (-26., 40.), (30., 40.), (30., 31.), (26., 29.), (28., 5.), (22., -17.), (8., -31.), (2., -33.), (-3., -43.),
        (-9., -31.), (-17., -24.), (-34., 0.), (-29., 8.), (-21., 7.), (-6., -3.), (-20., 29.), (-26., 31.),
    ];
    let place = |(x, y)| middle + Vector::new(x, y) * (size / 100.0);
    let outline = OUTLINE.map(place);
    canvas.stroke_polygon(&outline, Stroke::new(0.06 * size, Color::WHITE));
    canvas.fill_polygon(&outline, BACKGROUND);
    canvas.fill_circle(place((-11.0, -18.0)), 0.03 * size, Color::WHITE);
}

/// Where single moves are too small to see, each patch of squares shows when it was visited.
fn draw_overview(knight: &Knight, board: &Board, canvas: &mut dyn Canvas) {
    let (rows, cols) = knight.tour.shape();
    let step = (3.0 / board.cell).max((knight.squares() / 40_000.0).sqrt()).ceil() as usize;
    for (row, col) in itertools::iproduct!((0..rows).step_by(step), (0..cols).step_by(step)) {
        let number = knight.tour[(row, col)];
        if f64::from(number) <= knight.progress {
            let patch = board.area(Pos { row, col }, step.min(rows - row), step.min(cols - col));
            let [left, top, right, bottom] =
                [patch.left, patch.top, patch.right, patch.bottom].map(f64::round);
            let patch =
                Rect { left, top, right: right.max(left + 1.0), bottom: bottom.max(top + 1.0) };
            canvas.fill_rect(patch, knight.color_of(number));
        }
    }
}
