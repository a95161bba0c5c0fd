use std::fmt;

use super::limits::{MAX_LETTERS, MAX_SIDE, MAX_WORDS};

/// Why some words do not make a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The list is empty.
    NoWords,
    /// The list has more than [`WordList::MAX_WORDS`](crate::WordList::MAX_WORDS).
    TooManyWords,
    /// This word has one letter.
    TooShort(String),
    /// This word has more than [`WordList::MAX_LETTERS`](crate::WordList::MAX_LETTERS).
    TooLong(String),
    /// A word holds something other than letters.
    NotALetter {
        /// The word as it was typed.
        word: String,
        /// What does not belong in it.
        character: char,
    },
    /// The text has no column of this head or number.
    NoColumn(String),
    /// A line's second part may be words to hide, or the meaning of its first.
    Ambiguous {
        /// The line, from 1.
        line: usize,
        /// The second part.
        text: String,
    },
    /// No board was found on which every word shows exactly once.
    NoArrangement,
    /// The words do not go on a board of the side that was asked for, or that is over the limit.
    DoesNotFit {
        /// The side that was asked for.
        side: usize,
        /// The side that the list would be given by default.
        usual_side: usize,
    },
}

impl fmt::Display for PuzzleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separate = "put line ends or commas between the words";
        match self {
            Self::NoWords => {
                write!(f, "the list has no words; {separate}, and start only a title with #")
            }
            Self::NoColumn(column) => {
                write!(f, "the list has no column {column:?}; give its head, or its number from 1")
            }
            Self::Ambiguous { line, text } => write!(
                f,
                "line {line}: {text:?} may be a meaning, or more to hide; put each word on a line \
                 of its own, or choose a column"
            ),
            Self::TooManyWords => {
                write!(f, "the list is over the limit of {MAX_WORDS} words; split it")
            }
            Self::TooShort(word) => write!(f, "{word:?} has fewer than two letters; remove it"),
            Self::TooLong(word) => {
                write!(f, "{word:?} is over the limit of {MAX_LETTERS} letters; {separate}")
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
            Self::DoesNotFit { side, usual_side } => write!(
                f,
                "the words do not fit a board of {side} letters a side; try {}, or fewer and shorter words",
                if *side > MAX_SIDE { *usual_side } else { (side + 1).max(*usual_side) }
            ),
            Self::NoArrangement => f.write_str(
                "found no board that shows every word exactly once; remove some of the shortest",
            ),
        }
    }
}

impl std::error::Error for PuzzleError {}
