//! Label tables with no header. Each tool is known by where it puts its numbers, and as a name may
//! be a number too, that is judged from the whole table.

use std::collections::HashMap;

use common::internal::split_cells;
use hw6_graphics::Color;
use itertools::Itertools;

use crate::scan::Label;

/// A label's number, and the words after it.
pub struct Row {
    number: i64,
    words: Vec<String>,
}

#[derive(Clone, Copy)]
enum Layout {
    /// So many numbers, of which the first three are a colour, and then the name: ITK-SNAP has
    /// six, and FSL three.
    ColorFirst(usize),
    /// The name, and then so many numbers: FreeSurfer's colour, opacity and perhaps a code.
    ColorLast(usize),
    /// The name, and perhaps MRIcron's code for it.
    NoColor,
}

pub fn whole(word: &str) -> Option<i64> {
    let real: f64 = word.parse().ok()?;
    (real.fract() == 0.0).then_some(real as i64)
}

fn real(word: impl AsRef<str>) -> Option<f64> {
    word.as_ref().parse().ok().filter(|value: &f64| value.is_finite())
}

pub fn read_rows(rows: &[Row]) -> impl Iterator<Item = (i64, Label)> {
    let shared = Layout::of(rows);
    let first_words = rows.iter().filter_map(|row| row.words.first()).counts();
    rows.iter().map(move |row| {
        let layout = shared.or(Layout::of(std::slice::from_ref(row))).unwrap_or(Layout::NoColor);
        (row.number, row.label(layout, &first_words))
    })
}

impl Layout {
    /// The layout with a colour that all the rows have, if there is one.
    fn of(rows: &[Row]) -> Option<Self> {
        let leading = rows.iter().map(|row| row.words.iter().map_while(real).count()).min()?;
        let trailing = rows.iter().map(Row::numbers_after_name).min()?;
        let is_named_last = |row: &Row| row.numbers_after_name() == 0 && row.words.len() > 3;
        let is_opacity = |from_end: usize| {
            rows.iter()
                .all(|row| ["0", "255"].contains(&row.words[row.words.len() - from_end].as_str()))
        };
        let has_fractions =
            rows.iter().flat_map(|row| row.words.iter().take(3)).any(|word| word.starts_with("0."));
        if leading >= 6 && rows.iter().any(|row| row.words.len() > 6) {
            Some(Self::ColorFirst(6))
        } else if leading >= 3 && (trailing < 3 || has_fractions || rows.iter().any(is_named_last))
        {
            Some(Self::ColorFirst(3))
        } else if trailing >= 5 && is_opacity(2) && !is_opacity(1) {
            Some(Self::ColorLast(5))
        } else {
            (trailing >= 3).then_some(Self::ColorLast(trailing.min(4)))
        }
    }
}

impl Row {
    pub fn of(line: &str) -> Option<Self> {
        let after_number =
            line.trim_start_matches(|c: char| c.is_ascii_digit() || " \"".contains(c));
        let words = match after_number.chars().next().unwrap_or(' ') {
            separator @ (',' | ';' | '|') => split_cells(line, &[separator]),
            _ => split_cells(line, &[' ', '\t']),
        };
        let mut words = words.into_iter().filter(|word| !word.is_empty());
        let row = Self { number: whole(&words.next()?)?, words: words.collect() };
        (!row.words.is_empty() || !after_number.is_empty()).then_some(row)
    }

    /// How many numbers it ends with, if its first word is a name.
    fn numbers_after_name(&self) -> usize {
        self.words.iter().skip(1).rev().map_while(real).count()
    }

    /// `first_words` counts the rows that start with each word.
    fn label(&self, layout: Layout, first_words: &HashMap<&String, usize>) -> Label {
        let words = &self.words[..];
        let (name, numbers) = match (layout, words) {
            (Layout::ColorFirst(count), _) => (&words[count..], &words[..3]),
            (Layout::ColorLast(count), _) => words.split_at(words.len() - count),
            // The number in "Area 4" is part of the name. A code is long, or repeats the label.
            (Layout::NoColor, [name, code]) if real(code).is_some() => {
                let repeats = whole(code) == Some(self.number) && first_words[name] == 1;
                (if repeats || code.len() > 3 { &words[..1] } else { words }, &words[..0])
            }
            (Layout::NoColor, _) => (words, &words[..0]),
        };
        let parts: Option<[f64; 3]> = numbers.iter().filter_map(real).next_array();
        let color = parts.map(|parts| {
            let are_fractions =
                matches!(layout, Layout::ColorFirst(3)) && parts.iter().all(|&part| part <= 1.0);
            let [red, green, blue] =
                parts.map(|part| (part * if are_fractions { 255.0 } else { 1.0 }).round() as u8);
            Color::rgb(red, green, blue)
        });
        Label { name: Some(name.join(" ")).filter(|name| !name.is_empty()), color }
    }
}
