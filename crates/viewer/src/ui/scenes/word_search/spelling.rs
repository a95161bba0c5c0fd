//! The letters of a sheet, in capitals or small.

use std::collections::HashMap;

use common::Grid;
use hw5_grids::Puzzle;

pub struct Spelling {
    pub letters: Grid<char>,
    pub words: Vec<String>,
}

impl Spelling {
    pub fn in_capitals(puzzle: &Puzzle, words: &[String]) -> Self {
        Self { letters: puzzle.letters().clone(), words: words.into() }
    }

    /// In small letters the grid spells what the list shows. So a cell takes its word's own form
    /// where a capital has two, as I has i and ı, and the list follows where no cell can, as for ß.
    pub fn in_small_letters(puzzle: &Puzzle, words: &[String]) -> Self {
        let small = |letter: char| letter.to_lowercase().next().unwrap_or(letter);
        let mut letters = puzzle.letters().map(|&capital| small(capital));
        let placements: HashMap<_, _> = puzzle.answers().collect();
        let with_cells = |word: &String| {
            let hidden = word.to_uppercase().replace(|letter: char| !letter.is_alphabetic(), "");
            (one_letter_a_cell(word), placements[hidden.as_str()].cells(hidden.chars().count()))
        };
        for (word, cells) in words.iter().map(with_cells) {
            let own = word.chars().filter(|letter| letter.is_alphabetic());
            cells.zip(own).for_each(|(pos, letter)| letters[pos] = small(letter));
        }
        let as_in_grid = |word: &String| {
            let (word, cells) = with_cells(word);
            let mut cells = cells.map(|pos| letters[pos]);
            let spell = |own: char| {
                let in_grid = own.is_alphabetic().then(|| cells.next()).flatten();
                in_grid.filter(|&letter| letter != small(own)).unwrap_or(own)
            };
            word.chars().map(spell).collect()
        };
        Self { words: words.iter().map(as_in_grid).collect(), letters }
    }
}

/// For young readers, a word that was typed in capitals is lowered too.
fn one_letter_a_cell(word: &str) -> String {
    let has_small = word.contains(char::is_lowercase);
    let spell_out = |letter: char| match letter.to_uppercase().to_string() {
        capitals if capitals.chars().count() > 1 => capitals.to_lowercase(),
        _ if has_small || letter.to_lowercase().count() > 1 => letter.to_string(),
        _ => letter.to_lowercase().to_string(),
    };
    word.chars().map(spell_out).collect()
}
