use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

/// The words of a [`Puzzle`](crate::Puzzle): in capitals, in order, and each once.
///
/// It parses from text in which line ends, commas, semicolons or tabs separate the words, and
/// lines that start with `#` or end with `:` are titles. Case, repeats, quotes, and spaces, hyphens, apostrophes
/// or full stops within a word do not matter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WordList(Vec<String>);

impl WordList {
    /// The most words in a list.
    pub const MAX_WORDS: usize = 1000;
    /// The most letters in a word.
    pub const MAX_LETTERS: usize = 50;

    /// Tidies and checks `words`.
    ///
    /// # Errors
    /// If there are none or too many, or one is too short, too long or not made of letters.
    pub fn new(words: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, PuzzleError> {
        let mut tidied = BTreeSet::new();
        for word in words {
            tidied.extend(tidy(word.as_ref())?);
            if tidied.len() > Self::MAX_WORDS {
                return Err(PuzzleError::TooManyWords);
            }
        }
        if tidied.is_empty() {
            return Err(PuzzleError::NoWords);
        }
        Ok(Self(tidied.into_iter().collect()))
    }

    /// The words.
    pub fn words(&self) -> &[String] {
        &self.0
    }
}

impl FromStr for WordList {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']);
        let lines = lines.map(|line| line.trim_matches([' ', ',', ';', '\t']));
        let lines =
            lines.filter(|line| !(line.starts_with('#') || line.ends_with(':') || *line == "sep="));
        Self::new(lines.flat_map(|line| line.split([',', ';', '\t'])))
    }
}

/// The word's letters in capitals, or `None` if it is blank.
fn tidy(word: &str) -> Result<Option<String>, PuzzleError> {
    let is_joiner = |c: char| {
        c.is_whitespace() || matches!(c, '-' | '.' | '\'' | '"' | '\u{2010}'..='\u{201f}')
    };
    let letters: String = word.to_uppercase().chars().filter(|&c| !is_joiner(c)).collect();
    let shown = || word.trim().chars().take(WordList::MAX_LETTERS + 10).collect();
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

/// Why some words do not make a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The list is empty.
    NoWords,
    /// The list has more than [`WordList::MAX_WORDS`].
    TooManyWords,
    /// This word has one letter.
    TooShort(String),
    /// This word has more than [`WordList::MAX_LETTERS`].
    TooLong(String),
    /// A word holds something other than letters.
    NotALetter {
        /// The word as it was typed.
        word: String,
        /// What does not belong in it.
        character: char,
    },
    /// No board was found on which every word shows exactly once.
    NoArrangement,
}

impl fmt::Display for PuzzleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separate = "put line ends or commas between the words";
        match self {
            Self::NoWords => write!(f, "the list has no words; {separate}"),
            Self::TooManyWords => {
                write!(f, "the list is over the limit of {} words; split it", WordList::MAX_WORDS)
            }
            Self::TooShort(word) => write!(f, "{word:?} has fewer than two letters; remove it"),
            Self::TooLong(word) => {
                write!(
                    f,
                    "{word:?} is over the limit of {} letters; {separate}",
                    WordList::MAX_LETTERS
                )
            }
            Self::NotALetter { word, character: '\u{300}'..='\u{36f}' } => {
                write!(
                    f,
                    "{word:?} has an accent apart from its letter; type it again as one character"
                )
            }
            Self::NotALetter { word, character } => write!(
                f,
                "{word:?} holds {character:?}, which is not a letter; remove it, or start the \
                 line with # if it is a title"
            ),
            Self::NoArrangement => f.write_str(
                "found no board that shows every word exactly once; remove some of the shortest",
            ),
        }
    }
}

impl std::error::Error for PuzzleError {}
