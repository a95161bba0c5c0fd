//! Words that a puzzle must not spell by chance.

use std::collections::HashMap;

use common::internal::accented_letters;

use super::trie::Trie;

/// One word a line, in ROT13 so that nobody reads them by accident. Any longer word that holds one
/// of these is caught with it.
const LIST: &str = include_str!("rude_words.txt");

pub(super) struct RudeWords {
    trie: Trie,
    plain_letters: HashMap<char, char>,
}

impl RudeWords {
    pub fn with(extra: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let plain_letters: HashMap<_, _> =
            accented_letters().map(|parts| (parts.letter, parts.plain)).collect();
        let rot13 = |byte: u8| char::from(b'A' + (byte - b'A' + 13) % 26);
        let mut words: Vec<Vec<char>> =
            LIST.lines().map(|line| line.bytes().map(rot13).collect()).collect();
        for word in extra {
            let capitals = word.as_ref().to_uppercase();
            let letters = capitals.chars().filter(|letter| letter.is_alphabetic());
            words.push(
                letters.map(|letter| *plain_letters.get(&letter).unwrap_or(&letter)).collect(),
            );
        }
        words.retain(|word| word.len() > 1);
        Self { trie: Trie::new(&words), plain_letters }
    }

    pub fn trie(&self) -> &Trie {
        &self.trie
    }

    /// A letter without its accent, which would not hide a word from a child.
    pub fn plain(&self, letter: char) -> char {
        if letter.is_ascii() { letter } else { *self.plain_letters.get(&letter).unwrap_or(&letter) }
    }
}
