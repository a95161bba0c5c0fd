//! The rows and cells of a typed list, and the numbers and bullets before its entries.

use itertools::Itertools;

pub(super) const SEPARATORS: [char; 5] = [',', ';', '\t', '|', '\n'];
const BULLETS: [char; 11] = ['*', '-', '+', '•', '◦', '▪', '●', '·', '–', '\u{f0b7}', '\u{f0a7}'];

pub(super) struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

/// The rows that hold a letter or a digit, cut at the separator that the most lines have.
pub(super) fn read_rows(text: &str) -> Vec<Row> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n") + "\n";
    let text = without_line_numbers(&text);
    let lines_with =
        |&separator: &u8| text.lines().filter(|line| line.contains(char::from(separator))).count();
    let separator = b",;|\t".iter().copied().max_by_key(lines_with).unwrap_or(b',');
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        // A quote that does not close would swallow the lines after it.
        .quoting(text.matches('"').count().is_multiple_of(2))
        .from_reader(text.as_bytes());
    let (mut rows, mut record) = (Vec::new(), csv::StringRecord::new());
    while reader
        .read_record(&mut record)
        .expect("the text is UTF-8, and its rows may be of any length")
    {
        let whole = record.as_slice();
        if whole.contains(char::is_alphanumeric) && !whole.starts_with("sep=") {
            let line = reader.position().line() as usize - 1 - whole.matches('\n').count();
            rows.push(Row {
                line,
                cells: record.iter().map(|cell| cell.trim().to_owned()).collect(),
            });
        }
    }
    rows
}

/// Where several lines start as "1 river" or "#1 river" does, those are numbers, and no titles.
fn without_line_numbers(text: &str) -> String {
    fn after_number(line: &str) -> Option<&str> {
        let (number, rest) = line.trim_start().trim_start_matches('#').split_once(' ')?;
        number.trim_end_matches(['.', ')', ':']).parse::<u32>().ok().map(|_| rest)
    }
    let is_numbered = text.lines().filter_map(after_number).count() > 1;
    let bare = |line| after_number(line).filter(|_| is_numbered).unwrap_or(line);
    text.split_inclusive('\n').map(bare).collect()
}

/// Drops the number, letter or bullet before each entry, and the cells that are then empty.
pub(super) fn strip_markers(rows: &mut [Row]) {
    // A letter is a marker only where the lines run a, b, c, so that "J. Smith" keeps its J.
    let letter_of = |row: &Row| {
        let (letter, mark) = row.cells.first()?.trim_start_matches('(').chars().next_tuple()?;
        ".)".contains(mark).then(|| letter.to_ascii_lowercase())
    };
    let is_lettered =
        rows.iter().zip(('a'..='z').cycle()).all(|(row, letter)| letter_of(row) == Some(letter));
    for row in rows {
        let has_more = row.cells.len() > 1;
        for (index, cell) in row.cells.iter_mut().enumerate() {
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
        row.cells.retain(|cell| !cell.is_empty());
    }
}
