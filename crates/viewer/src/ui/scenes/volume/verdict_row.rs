//! The panel's buttons that give the scan a verdict.

use super::view_rows::key;
use crate::document::{Document, Verdict};
use crate::ui::panel::{Row, Widget};

pub fn verdict_row(document: &Document) -> Row {
    let button = |verdict, text, keys: &'static str, letter| {
        let button = Widget::button(text, document.verdict == Some(verdict));
        button.doing(key(letter), text, keys, "--verdict")
    };
    let mut row = Row::new([
        Widget::label("Verdict"),
        button(Verdict::Good, "Good", "*", '*'),
        button(Verdict::Doubtful, "Doubtful", "?", '?'),
        button(Verdict::Bad, "Bad", "!", '!'),
    ]);
    row.margin = 3.0;
    row
}
