use std::collections::BTreeMap;
use std::str::FromStr;

use common::internal::accented_letters;
use itertools::Itertools;

use super::typed_list::TypedList;
use super::{PuzzleError, limits};

/// The words of a [`Puzzle`](crate::Puzzle), both as they go in the grid and as they were typed.
///
/// It parses from a list as people type it: with line ends, commas, semicolons or tabs between the
/// words, or on one line with spaces; numbered or with bullets; or as a table. Titles, headings and
/// meanings are left out, by the rules in the [manual](crate#word-lists). Case, repeats, and any
/// spaces and punctuation within a word do not matter to the grid.
///
/// Two lists are equal if their [`words`](Self::words) are.
#[derive(Clone, Debug, Eq)]
pub struct WordList {
    words: Vec<String>,
    typed: Vec<String>,
    title: Option<String>,
    notes: Vec<String>,
}

impl WordList {
    /// The most words in a list.
    pub const MAX_WORDS: usize = limits::MAX_WORDS;
    /// The most letters in a word.
    pub const MAX_LETTERS: usize = limits::MAX_LETTERS;

    /// Tidies and checks `words`.
    ///
    /// # Errors
    /// If there are none or too many, or one is too short, too long or not made of letters.
    pub fn new(words: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, PuzzleError> {
        let mut first_forms = BTreeMap::<String, String>::new();
        let mut typed = Vec::new();
        let mut notes = Vec::new();
        for word in words {
            let word = as_printed(word.as_ref());
            let Some(letters) = as_hidden(&word)? else { continue };
            match first_forms.get(&letters) {
                None => {
                    first_forms.insert(letters, word.clone());
                    typed.push(word);
                }
                Some(first) if first.to_lowercase() == word.to_lowercase() => {}
                Some(first) => notes.push(format!(
                    "{first:?} and {word:?} are the same in the grid; only the first is listed"
                )),
            }
            if typed.len() > Self::MAX_WORDS {
                return Err(PuzzleError::TooManyWords);
            }
        }
        if typed.is_empty() {
            return Err(PuzzleError::NoWords);
        }
        Ok(Self { words: first_forms.into_keys().collect(), typed, title: None, notes })
    }

    /// The words in one column of a table, which is given by its head or by its number from 1.
    ///
    /// # Errors
    /// If there is no such column, and as for [`new`](Self::new).
    pub fn from_column(text: &str, column: &str) -> Result<Self, PuzzleError> {
        Self::read(text, Some(column))
    }

    fn read(text: &str, column: Option<&str>) -> Result<Self, PuzzleError> {
        let TypedList { entries, title, notes } = TypedList::read(text, column)?;
        let list = Self::new(entries)?;
        Ok(Self {
            title: title.as_deref().map(as_printed),
            notes: [notes, list.notes].concat(),
            ..list
        })
    }

    /// The words as they go in the grid: in capitals, sorted, and each once.
    pub fn words(&self) -> &[String] {
        &self.words
    }

    /// The same words as they were typed and in that order, such as "ice cream" and "don't".
    pub fn typed_words(&self) -> &[String] {
        &self.typed
    }

    /// The title above the words, if the list was parsed from text that has one.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// A sentence for each thing that was skipped, merged or in doubt, to pass on to the user.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

impl PartialEq for WordList {
    fn eq(&self, other: &Self) -> bool {
        self.words == other.words
    }
}

impl FromStr for WordList {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        Self::read(text, None)
    }
}

/// With single spaces, nothing invisible, and each separate accent joined to its letter.
fn as_printed(word: &str) -> String {
    let is_invisible =
        |c: char| matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}');
    let join = |plain: char, accent: char| {
        let is_accent = ('\u{300}'..='\u{36f}').contains(&accent);
        let found = is_accent.then(|| {
            accented_letters().find(|parts| (parts.plain, parts.accent) == (plain, accent))
        });
        found.flatten().map(|parts| parts.letter).ok_or((plain, accent))
    };
    let visible: String = word.chars().filter(|&c| !is_invisible(c)).coalesce(join).collect();
    visible.split_whitespace().join(" ")
}

/// The word's letters in capitals, or `None` if it is blank.
fn as_hidden(word: &str) -> Result<Option<String>, PuzzleError> {
    let is_punctuation =
        |c: char| " -.'\"!?¡¿«»".contains(c) || ('\u{2010}'..='\u{201f}').contains(&c);
    let letters: String = word.to_uppercase().chars().filter(|&c| !is_punctuation(c)).collect();
    let shown = || word.chars().take(WordList::MAX_LETTERS + 10).collect();
    if let Some(character) = letters.chars().find(|c| !c.is_alphabetic()) {
        return Err(PuzzleError::NotALetter { word: shown(), character });
    }
    match letters.chars().count() {
        0 => Ok(None),
        1 => Err(PuzzleError::TooShort(shown())),
        2..=WordList::MAX_LETTERS => Ok(Some(letters)),
        _ => Err(PuzzleError::TooLong(shown())),
    }
}
