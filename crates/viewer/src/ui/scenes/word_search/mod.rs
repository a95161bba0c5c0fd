//! A word search to print.

mod sheet;
mod spelling;

use std::path::PathBuf;

use hw5_grids::{Directions, Puzzle, PuzzleOptions, WordList};
use hw6_graphics::{Canvas, Size};

use crate::formats::paths::name_of;
use crate::output::Cells;
use crate::ui::input::{Group, On, essential, group};
use crate::ui::scene::Model;
pub use sheet::WordSearch;

pub const SAMPLE: &str = "axolotl, badger, dolphin, flamingo, gecko, hedgehog, iguana, jaguar, koala, \
    lemur, meerkat, narwhal, octopus, penguin, quokka, raccoon, starfish, toucan";

pub fn sample() -> WordSearch {
    let list: WordList = SAMPLE.parse().expect("the sample is a list");
    let puzzle = Puzzle::generate(&list, PuzzleOptions::default()).expect("the sample fits");
    WordSearch::new(puzzle, &list, Directions::default())
}

impl WordSearch {
    pub fn new(puzzle: Puzzle, list: &WordList, directions: Directions) -> Self {
        let heading = list.title().unwrap_or("Word Search").to_owned();
        Self {
            puzzle,
            words: list.typed_words().to_vec(),
            heading,
            directions,
            answers: false,
            lowercase: false,
            file: None,
            seed: None,
            part: None,
        }
    }
}

#[derive(Clone, Copy)]
pub struct ToggleAnswers;

impl Model for WordSearch {
    type Action = ToggleAnswers;

    const BINDINGS: &'static [Group<ToggleAnswers>] = &[group(
        "Word search",
        &[essential("Show or hide answers", &[On::Char(' ', ToggleAnswers)])],
    )];

    fn update(&mut self, _: ToggleAnswers, _: Size) {
        self.answers = !self.answers;
    }

    fn draw(&self, canvas: &mut dyn Canvas) {
        sheet::draw(self, canvas);
    }

    fn title(&self) -> String {
        self.file.as_deref().map_or("Sample word search".into(), name_of)
    }

    fn status(&self) -> String {
        let side = self.puzzle.letters().rows();
        let answers = if self.answers { "shown" } else { "hidden" };
        format!("{} words   {side}x{side} letters   Answers {answers}", self.words.len())
    }

    /// The key keeps only the words' letters.
    fn table(&self) -> Option<Cells<'_>> {
        let (keyed, letters) = (sheet::keyed_cells(&self.puzzle), self.spelling().letters);
        let cell =
            move |pos| if self.answers && !keyed[pos] { '.' } else { letters[pos] }.to_string();
        Some(Cells { shape: self.puzzle.letters().shape(), cell: Box::new(cell) })
    }

    fn lettering(&self) -> String {
        let spelling = self.spelling();
        [self.heading.clone(), spelling.letters.iter().collect(), spelling.words.concat()].concat()
    }

    fn pages(&self) -> Vec<Self> {
        let page = |part| Self { part, ..self.clone() };
        self.parts().map_or_else(
            || vec![page(None)],
            |parts| parts.into_iter().map(Some).map(page).collect(),
        )
    }

    fn sources(&self) -> &[PathBuf] {
        self.file.as_slice()
    }
}
