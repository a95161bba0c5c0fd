mod sheet;

use std::path::PathBuf;

use hw5_grids::{Directions, Puzzle, PuzzleOptions, WordList};
use hw6_graphics::{Size, has_glyph};
use itertools::Itertools;

use super::read_small_text;
use crate::args::{Args, choice, flag, number};
use crate::failure::{Failure, tell};
use crate::file_name::name_of;
use crate::input::{Binding, Group, On};
use crate::scene::{Describe, Model, Scene, SceneKind, Table, View};

pub const SCENE: SceneKind = SceneKind {
    name: "wordsearch",
    operand: "[FILE]",
    summary: "A word search to print\n\
        FILE has up to 1000 words, with line ends or commas between them. # starts a comment line.",
    flags: &[
        flag("--seed", "N", "another whole number gives another puzzle; 0 by default"),
        flag(
            "--directions",
            "easy|medium|all",
            "across and down; diagonals too; backwards too (the default)",
        ),
        flag("--title", "TEXT", "the heading"),
        flag("--answers", "", "show the key"),
    ],
    formats: &["png", "svg", "csv"],
    size: [600, 800],
    open,
};

const SAMPLE: &str = "axolotl, badger, dolphin, flamingo, gecko, hedgehog, iguana, jaguar, koala, \
    lemur, meerkat, narwhal, octopus, penguin, quokka, raccoon, starfish, toucan";

#[derive(Clone)]
struct WordSearch {
    puzzle: Puzzle,
    heading: String,
    directions: Directions,
    answers: bool,
    file: Option<PathBuf>,
}

fn open(args: &Args, _: Size) -> Result<Box<dyn Scene>, Failure> {
    let levels =
        [("easy", Directions::Easy), ("medium", Directions::Medium), ("all", Directions::All)];
    let directions = args.get("--directions", choice(&levels))?.unwrap_or_default();
    let options = PuzzleOptions::default()
        .directions(directions)
        .seed(args.get("--seed", number)?.unwrap_or(0));
    let heading = args
        .get("--title", |text| Some(text.split_whitespace().join(" ")))?
        .unwrap_or("Word Search".into());
    let file = args.operand();
    let text = file.map_or(Ok(SAMPLE.into()), read_small_text)?;
    let puzzle = (text.parse::<WordList>().and_then(|words| Puzzle::generate(&words, options)))
        .map_err(|error| Failure::in_file(file.unwrap_or("the sample".as_ref()), error))?;
    if let Some(title) = possible_title(&text) {
        tell(format_args!("{title:?} is taken as a word; if it is a title, start its line with #"));
    }
    let (answers, file) = (args.has("--answers"), file.map(PathBuf::from));
    Ok(WordSearch { puzzle, heading, directions, answers, file }.into_scene())
}

/// A first line that looks like a heading. A word may have spaces in it, so this cannot be certain.
fn possible_title(text: &str) -> Option<&str> {
    let padding = |c: char| c.is_whitespace() || ",;\u{feff}".contains(c);
    let mut lines =
        text.lines().map(|line| line.trim_matches(padding)).skip_while(|line| line.is_empty());
    let (first, second) = lines.next_tuple()?;
    let stands_apart =
        second.is_empty() && lines.take(2).filter(|line| !line.is_empty()).count() == 2;
    let is_one_entry = !first.contains([',', ';', '\t', '#', ':']);
    (is_one_entry && (stands_apart || second.contains(',') || first.split(' ').count() > 2))
        .then_some(first)
}

#[derive(Clone, Copy)]
struct ToggleAnswers;

impl Model for WordSearch {
    type Action = ToggleAnswers;

    const BINDINGS: &'static [Group<ToggleAnswers>] = &[Group(
        "Word search",
        &[Binding("Show or hide answers", &[On::Char(' ', ToggleAnswers)])],
    )];
    const VIEW: View<Self> = View::Vector(sheet::draw);

    fn update(&mut self, _: ToggleAnswers, _: Size) {
        self.answers = !self.answers;
    }
}

impl Describe for WordSearch {
    fn title(&self) -> String {
        self.file.as_deref().map_or("Sample word search".into(), name_of)
    }

    fn status(&self) -> String {
        let (words, side) = (self.puzzle.answers().len(), self.puzzle.letters().rows());
        format!(
            "{words} words   {side}x{side} letters   Answers {}",
            if self.answers { "shown" } else { "hidden" }
        )
    }

    fn notes(&self) -> Vec<String> {
        let lacking = "The window's font lacks some of these letters. P or --out FILE.svg saves them all, as SVG.";
        vec![
            if self.unfit_for_pixels().is_some() {
                lacking
            } else {
                "For printing, use --out FILE.svg."
            }
            .into(),
        ]
    }

    /// The key keeps only the words' letters.
    fn table(&self) -> Option<Table<'_>> {
        let keyed = sheet::keyed_cells(&self.puzzle);
        let cell = move |pos| {
            if self.answers && !keyed[pos] { '.' } else { self.puzzle.letters()[pos] }.to_string()
        };
        Some(Table { shape: self.puzzle.letters().shape(), cell: Box::new(cell) })
    }

    fn unfit_for_pixels(&self) -> Option<String> {
        let shown = self.heading.chars().chain(self.puzzle.letters().iter().copied());
        let lacking = shown.filter(|&letter| !has_glyph(letter)).unique().take(5).join(", ");
        (!lacking.is_empty()).then(|| {
            format!("the built-in font lacks {lacking}; --out FILE.svg holds any alphabet")
        })
    }

    fn sources(&self) -> &[PathBuf] {
        self.file.as_slice()
    }
}
