//! Finds the entries in a list as people type it.
//!
//! The text is read as a table. If a column of words is asked for, or a header names one, the
//! entries are those of that column, and otherwise those of every cell. Any line of words looks like
//! the data, so one is skipped only where it is marked as a title, or is a header or above one.

use itertools::Itertools;

use super::PuzzleError;
use super::typed_rows::{Row, SEPARATORS, read_rows, strip_markers};

/// How the head of a column of words ends, and what the columns beside it are called.
const WORD_HEADS: &str = "word words term terms vocabulary answer spelling";
const OTHER_HEADS: &str =
    "# no nr number id definition meaning clue hint translation example notes";

/// What may stand between a word and its meaning.
const MARKS: [&str; 5] = [":", " - ", " – ", " — ", " = "];

#[derive(Default)]
pub(super) struct TypedList {
    pub entries: Vec<String>,
    pub title: Option<String>,
    pub notes: Vec<String>,
}

impl TypedList {
    /// `column` is a head, or a number from 1.
    pub fn read(text: &str, column: Option<&str>) -> Result<Self, PuzzleError> {
        let (mut list, mut rows) = (Self::default(), read_rows(text));
        rows.retain(|row| !list.takes_as_title(row));
        let mut header = list.take_header(&mut rows, column);
        let is_glossary = filled(&header) <= 1 && list.split_at_marks(&mut rows, column.is_some());
        if is_glossary && header.is_empty() {
            header = list.take_header(&mut rows, column);
        }
        let missing = |column: &str| PuzzleError::NoColumn(column.to_owned());
        let chosen = match column {
            Some(column) => Some(index_of(column, &header, &rows).ok_or_else(|| missing(column))?),
            None if is_glossary => Some(0),
            None => ["word words", WORD_HEADS].into_iter().find_map(|heads| {
                let whole = header.iter().position(|head| is_among(heads, head));
                whole.or_else(|| header.iter().position(|head| ends_among(heads, head)))
            }),
        };
        // Under a lone head, a line may still hold several words.
        if let Some(chosen) = chosen.filter(|_| column.is_some() || filled(&header) != 1) {
            let name =
                header.get(chosen).map_or((chosen + 1).to_string(), |head| format!("{head:?}"));
            list.notes.push(format!("the words are those of column {name}"));
            for row in &mut rows {
                row.cells = row.cells.get(chosen).cloned().into_iter().collect();
            }
        }
        list.add_entries(rows);
        Ok(list)
    }

    fn add_title(&mut self, line: usize, title: &str) {
        let verdict =
            if self.title.is_none() { "taken as the title" } else { "skipped as a title" };
        self.notes.push(format!("line {line}, {:?}, is {verdict}", title.trim()));
        self.title.get_or_insert_with(|| title.trim().to_owned());
    }

    fn takes_as_title(&mut self, row: &Row) -> bool {
        let text = row.cells.iter().filter(|cell| !cell.is_empty()).join(", ");
        let is_comment = text.starts_with('#') && !text.starts_with("#, ");
        let title = if is_comment {
            Some(text.trim_start_matches('#'))
        } else {
            text.strip_suffix(':').filter(|_| filled(&row.cells) == 1)
        };
        title.inspect(|title| self.add_title(row.line, title)).is_some()
    }

    /// "river: flowing water" is a word and its meaning, and "Farm: cow, pig" is a title and its
    /// words. Returns whether the lines are of the first kind, which are made two cells each.
    fn split_at_marks(&mut self, rows: &mut [Row], has_columns: bool) -> bool {
        let halves = |row: &Row| {
            let (before, after) = MARKS.iter().find_map(|mark| row.cells[0].split_once(mark))?;
            let rest = row.cells[1..].iter().map(String::as_str).filter(|cell| !cell.is_empty());
            Some(
                [before, &[after].into_iter().chain(rest).join(",")]
                    .map(|half| half.trim().to_owned()),
            )
        };
        let is_meaning = |[_, after]: &&[String; 2]| {
            after.split_once(SEPARATORS).is_none_or(|(first, _)| first.contains(' '))
        };
        let all = rows.iter().filter_map(halves).collect_vec();
        let is_glossary = all.len() > 1
            && 3 * all.len() >= 2 * rows.len()
            && (has_columns || 2 * all.iter().filter(is_meaning).count() > all.len());
        for row in rows {
            match halves(row) {
                Some(halves) if is_glossary => row.cells = halves.into(),
                Some([title, words])
                    if row.cells[0].contains(':') && words.contains(SEPARATORS) =>
                {
                    self.add_title(row.line, &title);
                    row.cells = vec![words];
                }
                _ => {}
            }
        }
        is_glossary
    }

    /// Takes away the header, if there is one, and the titles above it. Returns its cells.
    fn take_header(&mut self, rows: &mut Vec<Row>, column: Option<&str>) -> Vec<String> {
        let first_wide =
            rows.iter().position(|row| filled(&row.cells) > 1).filter(|&index| index < 4);
        let is_header = |&index: &usize| {
            let Some(([row], below @ [_, ..])) = rows[index..].split_first_chunk() else {
                return false;
            };
            column.is_some_and(|column| row.cells.iter().any(|head| is_named(head, column)))
                || is_header(&row.cells, below)
                || (column.is_some() && filled(&row.cells) > 1 && stands_out(&row.cells, below))
        };
        let Some(index) = first_wide.into_iter().chain([0]).find(is_header) else {
            return Vec::new();
        };
        for row in rows.drain(..index) {
            self.add_title(row.line, &row.cells.concat());
        }
        let header = rows.remove(0);
        self.notes.push(format!("line {} is skipped as a header", header.line));
        header.cells
    }

    fn add_entries(&mut self, mut rows: Vec<Row>) {
        for row in &mut rows {
            let parts = row.cells.iter().flat_map(|cell| cell.split(SEPARATORS));
            row.cells = parts.map(|part| part.trim().trim_matches('"').to_owned()).collect();
        }
        strip_markers(&mut rows);
        rows.retain(|row| !row.cells.is_empty());
        match &mut rows[..] {
            [Row { cells, .. }] if cells.len() == 1 => {
                *cells = cells[0].split_whitespace().map(String::from).collect();
            }
            [first, rest @ ..] => self.warn_of_doubts(first, rest),
            [] => {}
        }
        rows.into_iter().for_each(|row| self.add_row(row));
    }

    /// A word may have spaces in it, so a first line that only looks like a title stays a word.
    fn warn_of_doubts(&mut self, first: &Row, rest: &[Row]) {
        let [second, ..] = rest else { return };
        let [entry] = &first.cells[..] else {
            if rest.iter().all(|row| row.cells.len() == first.cells.len()) {
                self.notes
                    .push("every column is taken as words; to take one, head it \"Word\"".into());
            }
            return;
        };
        let stands_apart = second.line > first.line + 1
            && rest.get(1).is_none_or(|third| third.line == second.line + 1);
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
    fn add_row(&mut self, Row { line, mut cells }: Row) {
        if let [_, .., last] = &mut cells[..] {
            let ending = format!(" {}", last.trim_end_matches('.'));
            let (before, after) =
                ending.rsplit_once(" and ").or(ending.rsplit_once(" & ")).unwrap_or((&ending, ""));
            if !before.trim().is_empty() && !after.is_empty() {
                self.notes.push(format!(
                    "line {line}: {last:?} is taken as two words; on a line of its own it is one"
                ));
            }
            *last = before.to_owned();
            cells.push(after.to_owned());
        }
        self.entries.extend(cells);
    }
}

fn filled(cells: &[String]) -> usize {
    cells.iter().filter(|cell| !cell.is_empty()).count()
}

fn is_named(head: &str, name: &str) -> bool {
    name.parse::<usize>().is_err() && head.to_lowercase() == name.trim().to_lowercase()
}

fn is_among(heads: &str, head: &str) -> bool {
    heads.split(' ').any(|known| is_named(head.trim_end_matches('.'), known))
}

fn ends_among(heads: &str, head: &str) -> bool {
    head.rsplit(' ').next().is_some_and(|last| is_among(heads, last))
}

/// Whether a row has capitals where those below it have small letters or phrases.
fn stands_out(heads: &[String], below: &[Row]) -> bool {
    let is_plain = |cell: &String| cell.starts_with(char::is_lowercase) || cell.contains(' ');
    !heads.iter().any(|head| head.starts_with(char::is_lowercase))
        && below.iter().all(|row| row.cells.iter().any(is_plain))
}

/// "word, letter" may be two words. A header stands out, or has a second head that we know.
fn is_header(heads: &[String], below: &[Row]) -> bool {
    let has = |known| heads.iter().any(|head| ends_among(known, head));
    if filled(heads) == 1 {
        return is_among("word words", &heads.concat());
    }
    (has(WORD_HEADS) && heads.iter().any(|head| is_among(OTHER_HEADS, head)))
        || (has("word words term terms") && stands_out(heads, below))
}

fn index_of(column: &str, header: &[String], rows: &[Row]) -> Option<usize> {
    let width = rows.iter().map(|row| row.cells.len()).max()?;
    let numbered = column.parse::<usize>().ok().filter(|number| (1..=width).contains(number));
    numbered
        .map(|number| number - 1)
        .or_else(|| header.iter().position(|head| is_named(head, column)))
}
