//! Sudoku boards as CSV, and as the lines and blocks that puzzle sites use.

use std::path::Path;

use common::Grid;
use hw5_grids::read_csv_rows;

use crate::failure::Failure;
use crate::scenes::read_small_text;

const MAX_SIDE: usize = 256;

/// A line's number and its cells.
type Row = (usize, Vec<String>);

pub fn read(path: &Path) -> Result<Grid<u32>, Failure> {
    let text = read_small_text(path)?;
    let rows = match block(&text) {
        Some(rows) => rows,
        None => {
            let rows = read_csv_rows(path).map_err(Failure::input)?;
            without_padding(rows.into_iter().map(|row| (row.line, row.cells)).collect())
                .map_err(|fault| fault.in_file(path))?
        }
    };
    board(&unfolded(rows)).map_err(|fault| fault.in_file(path))
}

struct Fault(usize, String);

impl Fault {
    fn in_file(self, path: &Path) -> Failure {
        Failure::Input(format!("{}, line {}: {}", path.display(), self.0, self.1))
    }
}

/// The rows of a board that has one character a cell, or `None` if the text is not of that kind.
fn block(text: &str) -> Option<Vec<Row>> {
    let is_cell = |c: char| c.is_ascii_digit() || c == '.';
    let is_ruling = |c: char| c.is_whitespace() || "|+-=\",;".contains(c);
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let lines = (1..).zip(text.split(['\n', '\r']));
    let lines = lines
        .filter(|(_, line)| !line.trim_start().starts_with('#') && !line.chars().all(is_ruling));
    let is_title = |line: &str| {
        2 * line.chars().filter(|c| c.is_alphabetic()).count() > line.trim().len() / 2 + 2
    };
    let lines: Vec<_> = lines.skip_while(|(_, line)| is_title(line)).collect();

    let has_separators = |line: &str| line.trim_end_matches(is_ruling).contains([',', ';', '\t']);
    let has_run = |line: &str| {
        line.split(is_ruling).any(|run| run.chars().filter(|&c| is_cell(c)).count() > 2)
    };
    let has_bars = |line: &str| {
        line.contains('|')
            && line.split(is_ruling).all(|run| run.len() < 2)
            && line.trim().contains(' ')
    };
    let is_decimal = |word: &str| word.contains(".0") && whole(word).is_some();
    if lines.iter().any(|line| has_separators(line.1) || line.1.split_whitespace().all(is_decimal))
        || !lines.iter().any(|line| has_run(line.1) || has_bars(line.1))
    {
        return None;
    }
    // A dash among cells is no ruling, and must be refused and not dropped.
    let cells = |line: &str| {
        line.chars().filter(|&c| c == '-' || !is_ruling(c)).map(String::from).collect()
    };
    Some(lines.into_iter().map(|(number, line)| (number, cells(line))).collect())
}

/// A whole board on one line, cut into its rows.
fn unfolded(rows: Vec<Row>) -> Vec<Row> {
    match &rows[..] {
        [(line, cells)] if [16, 36, 81].contains(&cells.len()) => {
            cells.chunks(cells.len().isqrt()).map(|row| (*line, row.to_vec())).collect()
        }
        _ => rows,
    }
}

/// Spreadsheets add empty rows and trailing separators, which look just like blank cells.
fn without_padding(rows: Vec<Row>) -> Result<Vec<Row>, Fault> {
    let is_square = |rows: &[Row]| rows.iter().all(|row| row.1.len() == rows.len());
    let used =
        |row: &Row| row.1.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
    let width = rows.iter().map(used).max().unwrap_or(0);
    let trimmed = |keep_empty_rows: bool| -> Vec<Row> {
        let kept = rows.iter().filter(|row| keep_empty_rows || used(row) > 0);
        kept.map(|(line, cells)| (*line, cells.iter().take(width).cloned().collect())).collect()
    };
    let (tight, with_empty_rows) = (trimmed(false), trimmed(true));
    // A file that writes its blanks out has no other use for empty cells.
    let writes_blanks = rows.iter().flat_map(|row| &row.1).any(|cell| cell == "0" || cell == ".");
    let doubtful = rows.iter().find(|row| used(row) == 0 || row.1.len() > width);
    match doubtful {
        _ if writes_blanks && is_square(&tight) => Ok(tight),
        _ if is_square(&rows) => Ok(rows),
        _ if is_square(&with_empty_rows) => Ok(with_empty_rows),
        Some(&(line, _)) if !(writes_blanks || is_square(&tight)) => Err(Fault(
            line,
            "empty cells here may be blanks or padding; write 0 for each blank".into(),
        )),
        _ => Ok(tight),
    }
}

fn board(rows: &[Row]) -> Result<Grid<u32>, Fault> {
    let Some((first_line, first)) = rows.first() else { return Ok(Grid::default()) };
    if rows.len() == 1 && first.len() > 25 {
        return Err(Fault(
            *first_line,
            format!("{} cells, but a board on one line has 81", first.len()),
        ));
    }
    if first.len() == 81 && rows.len() != 81 {
        return Err(Fault(rows[1].0, "this looks like a second puzzle; keep one to a file".into()));
    }
    if rows.len().max(first.len()) > MAX_SIDE {
        return Err(Fault(
            *first_line,
            format!("the board is over the limit of {MAX_SIDE} cells a side"),
        ));
    }
    let mut board = Grid::filled(rows.len(), first.len(), 0);
    for ((line, cells), numbers) in rows.iter().zip(board.iter_rows_mut()) {
        if cells.len() != first.len() {
            let counts =
                format!("{} cells, but line {first_line} has {}", cells.len(), first.len());
            return Err(Fault(*line, format!("{counts}; write 0 or . for each blank")));
        }
        for (cell, number) in
            cells.iter().zip(numbers).filter(|(cell, _)| !matches!(cell.as_str(), "" | "."))
        {
            let refusal = || {
                Fault(*line, format!("{cell:?} is not a whole number; write 0 or . for a blank"))
            };
            *number = whole(cell).ok_or_else(refusal)?;
        }
    }
    Ok(board)
}

/// Spreadsheets and NumPy may write 5 as `5.0`, `5,00` or `5e0`.
fn whole(cell: &str) -> Option<u32> {
    let real: f64 = cell.replace(',', ".").parse().ok()?;
    (f64::from(real as u32) == real).then_some(real as u32)
}
