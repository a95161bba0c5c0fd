//! Each small scene's flags, and the scene that they make.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;

use hw5_grids::{Directions, Puzzle, PuzzleOptions, WordList};
use hw6_graphics::{Point, Svg, draw_sudoku_board};
use hw10_recursion::TourError;

use super::export::natural_size;
use crate::cli::console::{tell, watch};
use crate::cli::failure::Failure;
use crate::cli::help::Command;
use crate::cli::shared_flags::Shared;
use crate::formats::board;
use crate::formats::text::read_text;
use crate::output::Target::{self, Csv, Pdf, Png, Stdout};
use crate::settings::args::{About, Args, Flag, Group::Scene as Own, flag};
use crate::settings::values::{choice, finite, line, list, number, set, turn_on, within};
use crate::ui::scene::{Model, Scene};
use crate::ui::scenes::SceneKind;
use crate::ui::scenes::fractal::{Fractal, MAX_LEVEL, Species};
use crate::ui::scenes::knight::{Knight, MAX_SQUARES};
use crate::ui::scenes::star::{POINTS, Star};
use crate::ui::scenes::sudoku::Sudoku;
use crate::ui::scenes::word_search::{SAMPLE, WordSearch};

const PICTURES: &[Target] = &[Png, Target::Svg, Pdf, Stdout];
const PICTURES_AND_TABLES: &[Target] = &[Png, Target::Svg, Pdf, Csv, Stdout];

const SUN: Command = Command {
    kind: SceneKind::Sun,
    name: "sun",
    operand: "",
    summary: "A fractal sun",
    flags: || about(FRACTAL_FLAGS),
    targets: PICTURES,
    examples: &["--level 4 -o fractal.png"],
};

pub const COMMANDS: &[Command] = &[
    Command {
        kind: SceneKind::Star,
        name: "star",
        summary: "A star",
        flags: || about(STAR_FLAGS),
        examples: &["--points 7 --color red -o star.svg"],
        ..SUN
    },
    Command {
        kind: SceneKind::Sudoku,
        name: "sudoku",
        operand: "[FILE]",
        summary: "A sudoku board\n\
            FILE is CSV, a table, a line of 81 characters or nine lines of nine. A blank is . 0 _ - x or empty.",
        flags: || about(SUDOKU_FLAGS),
        targets: PICTURES_AND_TABLES,
        examples: &["board.txt --title Monday -o monday.pdf"],
    },
    SUN,
    Command {
        kind: SceneKind::Stella,
        name: "stella",
        summary: "Stella, a dog whose ears are Stellas",
        ..SUN
    },
    Command {
        kind: SceneKind::Kimchee,
        name: "kimchee",
        summary: "Kimchee, an axolotl with Pythagoras-tree gills",
        ..SUN
    },
    Command {
        kind: SceneKind::Knight,
        name: "knight",
        operand: "[N|ROWSxCOLS]",
        summary: "A knight's tour\nThe board is 8x8 by default, and may have up to 25 million squares.",
        flags: Vec::new,
        targets: PICTURES_AND_TABLES,
        examples: &["5x12 -o tour.csv"],
    },
    Command {
        kind: SceneKind::WordSearch,
        name: "wordsearch",
        operand: "[FILE]",
        summary: "A word search to print\n\
            FILE has up to 1000 words, with line ends or commas between them. A first line that starts with # is the title.",
        flags: || about(WORD_SEARCH_FLAGS),
        targets: PICTURES_AND_TABLES,
        examples: &[
            "words.txt --paper letter -o sheet.pdf",
            "words.txt --paper letter --answers -o key.pdf",
        ],
    },
];

fn about<O>(flags: &[Flag<O>]) -> Vec<About> {
    flags.iter().map(|flag| flag.about).collect()
}

#[rustfmt::skip]
const STAR_FLAGS: &[Flag<Star>] = &[
    flag(Own, "--points", "N", "from 2 to 100000; 5 by default", |o, v| set(&mut o.points, within(&v.text, POINTS))),
    flag(Own, "--diameter", "D", "in pixels, 0 or more; fills the picture by default", |o, v| set(&mut o.diameter, within(&v.text, 0.0..=f64::MAX))),
    flag(Own, "--center", "X,Y", "in pixels from the top left; the middle by default", |o, v| set(&mut o.center, list(&v.text, finite).map(|[x, y]| Point::new(x, y)))),
    flag(Own, "--color", "NAME|#RRGGBB", "a CSS colour such as gold, blue or red", |o, v| set(&mut o.color, v.text.parse::<hw6_graphics::Color>().ok())),
];

#[rustfmt::skip]
const SUDOKU_FLAGS: &[Flag<Sudoku>] = &[
    flag(Own, "--margin", "M", "white pixels around the board, from 0 to under half its side", |o, v| set(&mut o.margin, number::<usize>(&v.text))),
    flag(Own, "--title", "TEXT", "the heading", |o, v| set(&mut o.heading, line(&v.text))),
];

const FRACTAL_FLAGS: &[Flag<Option<usize>>] = &[flag(
    Own,
    "--level",
    "N",
    "the depth of recursion, from 0 to 100; 1 by default",
    |level, v| set(level, within(&v.text, 0..=MAX_LEVEL)),
)];

#[derive(Default)]
struct WordSearchOptions {
    seed: u64,
    directions: Directions,
    side: Option<usize>,
    avoided: String,
    title: Option<String>,
    lowercase: bool,
    answers: bool,
}

const DIRECTIONS: [(&str, Directions); 3] =
    [("easy", Directions::Easy), ("medium", Directions::Medium), ("all", Directions::All)];

#[rustfmt::skip]
const WORD_SEARCH_FLAGS: &[Flag<WordSearchOptions>] = &[
    flag(Own, "--seed", "N", "from 0, the default, to 18446744073709551615; another gives another puzzle", |o, v| set(&mut o.seed, number::<u64>(&v.text))),
    flag(Own, "--directions", "easy|medium|all", "across and down; diagonals too; backwards too (the default)", |o, v| set(&mut o.directions, choice(&v.text, &DIRECTIONS))),
    flag(Own, "--side", "N", "letters along each side, from 2 to 500; it suits the list by default", |o, v| set(&mut o.side, within(&v.text, 2..=PuzzleOptions::MAX_SIDE))),
    flag(Own, "--avoid", "WORD,...", "more words that must not be spelled by chance, beside the rude ones", |o, v| set(&mut o.avoided, line(&v.text))),
    flag(Own, "--title", "TEXT", "the heading", |o, v| set(&mut o.title, line(&v.text))),
    flag(Own, "--lowercase", "", "small letters, for young readers", |o, _| turn_on(&mut o.lowercase)),
    flag(Own, "--answers", "", "show the key", |o, _| turn_on(&mut o.answers)),
];

pub fn open(
    command: &Command,
    args: &Args,
    shared: &Shared,
    target: Option<Target>,
) -> Result<Box<dyn Scene>, Failure> {
    let operand = args.only_operand()?;
    if let Some(operand) = operand.filter(|_| command.operand.is_empty()) {
        return Err(Failure::Usage(format!("unexpected {:?}", operand.display())));
    }
    let fractal = |species| Ok(Fractal::new(species, args.options(FRACTAL_FLAGS)?).into_scene());
    match command.kind {
        SceneKind::Sun => fractal(Species::Sun),
        SceneKind::Stella => fractal(Species::Stella),
        SceneKind::Kimchee => fractal(Species::Kimchee),
        SceneKind::Knight => knight(operand),
        SceneKind::WordSearch => word_search(args.options(WORD_SEARCH_FLAGS)?, operand),
        SceneKind::Sudoku => {
            let mut options = args.options(SUDOKU_FLAGS)?;
            options.is_on_paper = shared.paper.is_some() || target == Some(Pdf);
            sudoku(options, operand, shared.size.unwrap_or(natural_size(command.kind)))
        }
        _ => Ok(args.options(STAR_FLAGS)?.into_scene()),
    }
}

fn knight(operand: Option<&PathBuf>) -> Result<Box<dyn Scene>, Failure> {
    let text = operand.map_or("8".into(), |operand| operand.to_string_lossy());
    let shape = number(&text).map(|side| [side; 2]).or_else(|| list(&text, number));
    let [rows, cols] = shape
        .ok_or_else(|| Failure::Usage(format!("the board is N or ROWSxCOLS, not {text:?}")))?;
    match Knight::new(rows, cols) {
        Ok(knight) => Ok(knight.into_scene()),
        Err(TourError::TooLarge { .. }) if rows.saturating_mul(cols) > MAX_SQUARES => {
            Err(Failure::Input(format!(
                "a {rows}x{cols} board is over the limit of {MAX_SQUARES} squares"
            )))
        }
        Err(error) => Err(Failure::input(error)),
    }
}

fn sudoku(
    mut sudoku: Sudoku,
    file: Option<&PathBuf>,
    [width, height]: [usize; 2],
) -> Result<Box<dyn Scene>, Failure> {
    let mut notes = Vec::new();
    if let Some(path) = file {
        let board;
        (board, notes) = board::parse(&read_text(path, 1)?).map_err(|fault| fault.in_file(path))?;
        sudoku.show(board, path.clone());
    }
    // A trial on a canvas of the same size finds out whether the board and the margin will do.
    let mut trial = Svg::new(width, height).map_err(Failure::input)?;
    match (draw_sudoku_board(&mut trial, sudoku.board(), sudoku.margin.unwrap_or(0)), file) {
        (Err(error), Some(path)) => {
            return Err(Failure::in_file(path, error));
        }
        (Err(error), None) => return Err(Failure::input(error)),
        (Ok(()), Some(path)) => {
            notes.iter().for_each(|note| tell(format_args!("{}: {note}", path.display())));
        }
        (Ok(()), None) => {}
    }
    Ok(sudoku.into_scene())
}

fn word_search(
    options: WordSearchOptions,
    file: Option<&PathBuf>,
) -> Result<Box<dyn Scene>, Failure> {
    let name = file.cloned().unwrap_or("the sample".into());
    let text = file.map_or(Ok(SAMPLE.into()), |path| read_text(path, 1))?;
    let list: WordList = text.parse().map_err(|error| Failure::in_file(&name, error))?;
    let mut choices = PuzzleOptions::default().directions(options.directions).seed(options.seed);
    if let Some(side) = options.side {
        choices = choices.side(side);
    }
    let generate = || Puzzle::generate_avoiding(&list, choices, options.avoided.split([',', ' ']));
    let puzzle = with_sign_of_life(&format!("Placing {} words", list.words().len()), generate);
    let mut sheet = WordSearch::new(
        puzzle.map_err(|error| Failure::in_file(&name, error))?,
        &list,
        options.directions,
    );
    list.notes().iter().for_each(|note| tell(format_args!("{}: {note}", name.display())));
    sheet.heading = options.title.unwrap_or(sheet.heading);
    Ok(WordSearch {
        answers: options.answers,
        lowercase: options.lowercase,
        file: file.cloned(),
        ..sheet
    }
    .into_scene())
}

/// As `watch`, but where stderr is no terminal it says once, after a second, what is going on.
fn with_sign_of_life<R>(label: &str, work: impl FnOnce() -> R) -> R {
    let (running, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        let _running = running;
        scope.spawn(move || {
            let is_slow = finished.recv_timeout(Duration::from_secs(1))
                == Err(mpsc::RecvTimeoutError::Timeout);
            if is_slow && !std::io::stderr().is_terminal() {
                tell(format_args!("{label}, which takes a while"));
            }
        });
        watch(label, |_| work())
    })
}
