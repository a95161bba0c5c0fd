//! The rows and cells of a typed list, and the numbers and bullets before its entries.

use itertools::Itertools;

pub(super) const SEPARATORS: [char; 5] = [',', ';', '\t', '|', '\n'];
const BULLETS: [char; 11] = ['*', '-', '+', '•', '◦', '▪', '●', '·', '–', '\u{f0b7}', '\u{f0a7}'];

pub(super) struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

/// The rows that hold a letter or a digit, cut at the separator that leaves the fewest whole.
pub(super) fn read_rows(text: &str) -> Vec<Row> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n") + "\n";
    let text = with_bullets_for_numbers(&text);
    let cut = |&separator: &u8| {
        rows_of(&text, separator, true).or_else(|| rows_of(&text, separator, false))
    };
    let whole = |rows: &Vec<Row>| {
        rows.iter().filter(|row| row.cells.len() == 1 && !row.cells[0].starts_with('#')).count()
    };
    b"\t|;,".iter().filter_map(cut).min_by_key(whole).unwrap_or_default()
}

/// `None` if a quote swallows lines, and does not close at the end of a cell.
fn rows_of(text: &str, separator: u8, has_quotes: bool) -> Option<Vec<Row>> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .quoting(has_quotes)
        .from_reader(text.as_bytes());
    let (mut rows, mut record, lines) =
        (Vec::new(), csv::StringRecord::new(), text.lines().collect_vec());
    while reader.read_record(&mut record).ok()? {
        let (whole, last_line) = (record.as_slice(), reader.position().line() as usize - 1);
        let closes = |cell: &str| cell.ends_with('"');
        if whole.contains('\n') && !lines[last_line - 1].split(char::from(separator)).any(closes) {
            return None;
        }
        if whole.contains(char::is_alphanumeric) && !whole.starts_with("sep=") {
            let line = last_line.saturating_sub(whole.matches('\n').count());
            rows.push(Row {
                line,
                cells: record.iter().map(|cell| cell.trim().to_owned()).collect(),
            });
        }
    }
    Some(rows)
}

/// Where several lines start as "1 river" or "#1 river" does, each number becomes a bullet.
fn with_bullets_for_numbers(text: &str) -> String {
    fn after_number(line: &str) -> Option<&str> {
        let (number, rest) = line.trim_start().trim_start_matches('#').split_once(' ')?;
        number.trim_end_matches(['.', ')', ':']).parse::<u32>().ok().map(|_| rest)
    }
    let is_numbered = text.lines().filter_map(after_number).count() > 1;
    let bulleted = |line: &str| {
        after_number(line)
            .filter(|_| is_numbered)
            .map_or(line.to_owned(), |rest| format!("•{rest}"))
    };
    text.split_inclusive('\n').map(bulleted).collect()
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
