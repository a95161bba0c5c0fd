//! One line of text, and the usual keys that edit it.

use std::ops::Range;

use crate::ui::input::{Arrow, Key};

#[derive(Default)]
pub struct Line {
    pub text: String,
    /// In bytes.
    pub caret: usize,
    /// The text from here to the caret is selected, so that typing replaces it.
    pub anchor: Option<usize>,
}

impl Line {
    pub fn new(text: String) -> Self {
        Self { caret: text.len(), text, anchor: None }
    }

    pub fn replace(&mut self, span: Range<usize>, text: &str) {
        self.caret = span.start + text.len();
        self.text.replace_range(span, text);
    }

    pub fn press(&mut self, key: Key) {
        let (caret, end) = (self.caret, self.text.len());
        let selected = self.anchor.take().map(|anchor| anchor..caret);
        let before = self.text[..caret].char_indices().next_back().map_or(0, |(at, _)| at);
        let after = caret + self.text[caret..].chars().next().map_or(0, char::len_utf8);
        match key {
            Key::Char(letter) => {
                self.replace(selected.unwrap_or(caret..caret), &String::from(letter));
            }
            Key::Backspace | Key::Ctrl('h') => self.replace(selected.unwrap_or(before..caret), ""),
            Key::Delete | Key::Ctrl('d') => self.replace(selected.unwrap_or(caret..after), ""),
            Key::CtrlBackspace | Key::Ctrl('w') => self.replace(self.word_before()..caret, ""),
            Key::Ctrl('u') => self.replace(0..caret, ""),
            Key::Ctrl('k') => self.replace(caret..end, ""),
            Key::Arrow(Arrow::Left) | Key::ShiftArrow(Arrow::Left) | Key::Ctrl('b') => {
                self.caret = selected.map_or(before, |selected| selected.start);
            }
            Key::Arrow(Arrow::Right) | Key::ShiftArrow(Arrow::Right) | Key::Ctrl('f') => {
                self.caret = after;
            }
            Key::CtrlArrow(Arrow::Left) => self.caret = self.word_before(),
            Key::CtrlArrow(Arrow::Right) => self.caret = self.word_after(),
            Key::Home | Key::Ctrl('a') => self.caret = 0,
            Key::End | Key::Ctrl('e') => self.caret = end,
            _ => {}
        }
    }

    fn word_before(&self) -> usize {
        self.text[..self.caret]
            .trim_end_matches(is_gap)
            .trim_end_matches(|letter| !is_gap(letter))
            .len()
    }

    fn word_after(&self) -> usize {
        let rest = self.text[self.caret..].trim_start_matches(is_gap);
        self.text.len() - rest.trim_start_matches(|letter| !is_gap(letter)).len()
    }
}

fn is_gap(letter: char) -> bool {
    " ,/".contains(letter)
}
