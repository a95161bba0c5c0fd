//! Finds the entries in a list as people type it.
//!
//! Any line of words looks like the data, so a line is skipped only where it is marked as a title
//! or heads a table.

use common::internal::split_cells;
use itertools::Itertools;

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
const BULLETS: [char; 11] = ['*', '-', '+', '•', '◦', '▪', '●', '·', '–', '\u{f0b7}', '\u{f0a7}'];
/// What the column of words is called, and what the columns beside it are.
const WORD_HEADS: [&str; 7] =
    ["word", "words", "term", "terms", "vocabulary", "answer", "spelling"];
const OTHER_HEADS: [&str; 13] = [
    "",
    "#",
    "no",
    "nr",
    "number",
    "id",
    "definition",
    "meaning",
    "clue",
    "hint",
    "translation",
    "example",
    "notes",
];

#[derive(Default)]
pub(super) struct TypedList {
    pub entries: Vec<String>,
    pub title: Option<String>,
    pub notes: Vec<String>,
}

struct Line {
    number: usize,
    cells: Vec<String>,
}

impl TypedList {
    pub fn read(text: &str) -> Self {
        let mut list = Self::default();
        let mut lines = list.without_titles(text);
        list.keep_column_of_words(&mut lines);
        strip_markers(&mut lines);
        lines.iter_mut().for_each(|line| line.cells.retain(|cell| !cell.is_empty()));
        lines.retain(|line| !line.cells.is_empty());
        match &mut lines[..] {
            [Line { cells, .. }] if cells.len() == 1 => {
                *cells = cells[0].split_whitespace().map(String::from).collect();
            }
            [first, rest @ ..] => list.warn_of_title(first, rest),
            [] => {}
        }
        for line in lines {
            list.add_line(line);
        }
        list
    }

    fn without_titles(&mut self, text: &str) -> Vec<Line> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let mut lines = Vec::new();
        for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
            let bare = line
                .trim_matches(|c: char| c.is_whitespace() || c == '"' || SEPARATORS.contains(&c));
            let (title, rest) = match line.split_once(':') {
                _ if bare == "sep=" || !bare.contains(char::is_alphanumeric) => continue,
                _ if bare.starts_with('#') => (Some(bare.trim_start_matches('#')), ""),
                _ if bare.ends_with(':') => (bare.strip_suffix(':'), ""),
                Some((title, rest)) if rest.trim_end_matches(SEPARATORS).contains(SEPARATORS) => {
                    (Some(title), rest)
                }
                _ => (None, line),
            };
            match title.map(str::trim) {
                Some(title) if self.title.is_none() && lines.is_empty() => {
                    self.notes.push(format!("line {number}, {title:?}, is taken as the title"));
                    self.title = Some(title.to_owned());
                }
                Some(title) => {
                    self.notes.push(format!("line {number}, {title:?}, is skipped as a title"));
                }
                None => {}
            }
            if !rest.is_empty() {
                lines.push(Line { number, cells: split_cells(rest, &SEPARATORS) });
            }
        }
        lines
    }

    /// Under a header that names a column of words, the other columns are dropped.
    fn keep_column_of_words(&mut self, lines: &mut Vec<Line>) {
        let [header, _, ..] = &lines[..] else { return };
        let heads =
            header.cells.iter().map(|cell| cell.to_lowercase().replace('.', "")).collect_vec();
        let Some(column) = heads.iter().position(|head| WORD_HEADS.contains(&head.as_str())) else {
            return;
        };
        let is_known = |head: &String| OTHER_HEADS.contains(&head.as_str());
        let named = heads.iter().filter(|head| !head.is_empty()).collect_vec();
        if !(named.len() == 1 && column == 0 && heads[0].starts_with("word")
            || named.iter().any(|head| is_known(head)))
        {
            return;
        }
        let header = lines.remove(0);
        self.notes.push(format!(
            "line {} is skipped as a header, and the words are those under {:?}",
            header.number, header.cells[column]
        ));
        for line in lines.iter_mut().filter(|_| named.len() > 1) {
            line.cells = line.cells.get(column).cloned().into_iter().collect();
        }
    }

    /// A word may have spaces in it, so a first line that only looks like a title stays a word.
    fn warn_of_title(&mut self, first: &Line, rest: &[Line]) {
        let ([entry], [second, ..]) = (&first.cells[..], rest) else { return };
        let stands_apart = second.number > first.number + 1
            && rest.get(1).is_none_or(|third| third.number == second.number + 1);
        let is_capitalised = entry.starts_with(char::is_uppercase);
        if stands_apart
            || second.cells.len() > 1
            || (entry.contains(' ') && is_capitalised)
            || entry.split(' ').count() > 2
        {
            self.notes.push(format!(
                "{entry:?} is taken as a word; if it is a title, start its line with #"
            ));
        }
    }

    /// A line of several entries may end as a sentence does: "pig and cow."
    fn add_line(&mut self, Line { number, mut cells }: Line) {
        if let [_, .., last] = &mut cells[..] {
            let ending = format!(" {}", last.trim_end_matches('.'));
            let (before, after) =
                ending.rsplit_once(" and ").or(ending.rsplit_once(" & ")).unwrap_or((&ending, ""));
            if !before.trim().is_empty() && !after.is_empty() {
                self.notes.push(format!(
                    "line {number}: {last:?} is taken as two words; on a line of its own it is one"
                ));
            }
            *last = before.to_owned();
            cells.push(after.to_owned());
        }
        self.entries.extend(cells);
    }
}

/// Drops the number, letter or bullet before each entry.
fn strip_markers(lines: &mut [Line]) {
    // A letter is a marker only where the lines run a, b, c, so that "J. Smith" keeps its J.
    let letter_of = |line: &Line| {
        let (letter, mark) = line.cells[0].trim_start_matches('(').chars().next_tuple()?;
        ".)".contains(mark).then(|| letter.to_ascii_lowercase())
    };
    let is_lettered =
        lines.iter().zip(('a'..='z').cycle()).all(|(line, letter)| letter_of(line) == Some(letter));
    for line in lines {
        let has_more = line.cells.len() > 1;
        for (index, cell) in line.cells.iter_mut().enumerate() {
            let opened = cell.trim_start_matches('(');
            let after_number = opened.trim_start_matches(|c: char| c.is_ascii_digit());
            let is_numbered = after_number.len() < opened.len()
                && (after_number.starts_with(['.', ')'])
                    || (after_number.is_empty() && index == 0 && has_more));
            let rest = match index {
                0 if is_lettered => &opened[2..],
                // A word processor's second-level bullet is pasted as the letter o.
                0 if cell == "o" && has_more => "",
                _ if is_numbered => after_number.trim_start_matches(['.', ')']),
                _ => cell.trim_start_matches(BULLETS),
            };
            *cell = rest.trim().to_owned();
        }
    }
}
