//! Sudoku boards, as spreadsheets, Markdown tables and puzzle sites write them.

use std::ops::Range;

use common::Grid;
use common::internal::{Tally, is_comment, split_cells};
use itertools::Itertools;

use crate::scan::{ErrorKind, Fault};

const MAX_SIDE: usize = 256;
/// The sides of boards that have boxes.
const USUAL_SIDES: [usize; 8] = [4, 6, 8, 9, 10, 12, 16, 25];
const BLANKS: [&str; 9] = ["", ".", "_", "-", "x", "X", "*", "?", "·"];

#[derive(Clone)]
struct Row {
    line: usize,
    cells: Vec<String>,
}

/// One way of cutting the text into cells, less the lines above that are titles.
struct Reading {
    titles: Vec<usize>,
    rows: Vec<Row>,
}

/// The board, and a sentence for each thing that was skipped or is odd.
pub fn parse(text: &str) -> Result<(Grid<u32>, Vec<String>), Fault> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let all = text.split(['\n', '\r']).collect_vec();
    let lines = (1..)
        .zip(all.iter().copied())
        .filter(|(_, line)| !line.trim().is_empty() || line.contains('\t'));
    let (comments, lines): (Vec<_>, Vec<_>) = lines.partition(|(_, line)| {
        line.trim_start_matches([' ', '"'])
            .split([',', ';', '\t', '"'])
            .next()
            .is_some_and(is_comment)
    });
    let Reading { titles, rows } = best_reading(&lines);
    let rows = without_padding(rows)?;
    check_is_one_board(&rows)?;
    let board = numbers(&rows)?;

    let skipped = comments.iter().map(|(number, _)| *number).chain(titles).sorted();
    let mut notes = skipped
        .take(20)
        .map(|line| format!("line {line}, {:.60?}, is skipped as a title", all[line - 1].trim()))
        .collect_vec();
    if board.rows() != board.cols() {
        notes.push(format!("the board is {}x{}, which is not square", board.rows(), board.cols()));
    }
    Ok((board, notes))
}

/// The first way of cutting that gives a square, or else the first that gives plausible cells.
fn best_reading(lines: &[(usize, &str)]) -> Reading {
    let trimmed = |line: &str| {
        line.trim_matches(|c: char| c.is_whitespace() || "\",;".contains(c)).to_owned()
    };
    let by_bars = |line: &str| {
        split_cells(
            trimmed(line)
                .strip_prefix('|')
                .map_or(line, |rest| rest.strip_suffix('|').unwrap_or(rest)),
            &['|'],
        )
    };
    let by_spaces =
        |line: &str| trimmed(line).replace('|', " ").split_whitespace().map(String::from).collect();
    let by_character = |line: &str| {
        trimmed(line)
            .chars()
            .filter(|&c| !c.is_whitespace() && c != '|')
            .map(String::from)
            .collect()
    };
    let filled = |line: &str, separator| {
        split_cells(line, &[separator])
            .iter()
            .rposition(|cell| !cell.is_empty())
            .map_or(0, |last| last + 1)
    };
    let separates = |&separator: &char| {
        let is_used = |line: &str| {
            filled(line, separator) > 1
                && split_cells(line, &[separator]).iter().any(|cell| value(cell).is_some())
        };
        lines.iter().filter(|(_, line)| is_used(line)).count() > usize::from(lines.len() > 3)
    };
    if let Some(separator) = [';', '\t', ','].into_iter().find(separates) {
        return Reading::new(lines, &|line| split_cells(line, &[separator]));
    }
    let readings = [
        Reading::new(lines, &by_bars),
        Reading::new(lines, &by_spaces),
        Reading::new(lines, &by_character),
    ];
    let is_plausible = |reading: &Reading| {
        let is_short = |cell: &String| {
            cell.len() < 3 || cell.contains(".0") && value(cell).is_some() && !cell.contains(' ')
        };
        reading.rows.iter().any(|row| row.cells.len() > 1)
            && reading.rows.iter().flat_map(|row| &row.cells).all(is_short)
    };
    let square = readings.iter().position(|reading| {
        reading.rows.len() > 3 && is_square(&reading.rows) && is_plausible(reading)
    });
    let chosen = square.or(readings.iter().position(is_plausible)).unwrap_or(2);
    readings.into_iter().nth(chosen).expect("the position is among them")
}

impl Reading {
    fn new(lines: &[(usize, &str)], cut: &dyn Fn(&str) -> Vec<String>) -> Self {
        let is_ruling = |line: &str| {
            line.chars().all(|c| c.is_whitespace() || "|+-=:\",;".contains(c))
                && line.contains(['-', '='])
        };
        let rows = lines
            .iter()
            .map(|&(line, text)| (Row { line, cells: cut(text) }, is_ruling(text)))
            .collect_vec();
        let widths = rows
            .iter()
            .filter(|(_, is_ruling)| !is_ruling)
            .map(|(row, _)| row.cells.len())
            .counts();
        let width = widths
            .into_iter()
            .max_by_key(|&(width, count)| (count, width))
            .map_or(0, |(width, _)| width);
        // Where dashes are blanks, a line of just as many of them as there are columns is a row.
        let has_dashes = rows
            .iter()
            .any(|(row, is_ruling)| !is_ruling && row.cells.iter().any(|cell| cell == "-"));
        let is_row = |row: &Row| {
            has_dashes && row.cells.len() == width && row.cells.iter().all(|cell| cell == "-")
        };
        let mut rows = rows
            .into_iter()
            .filter(|(row, is_ruling)| !is_ruling || is_row(row))
            .map(|(row, _)| row)
            .collect_vec();

        let mut titles = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            let tally = Tally::of(
                row.cells.iter().filter(|cell| !cell.is_empty()).map(|cell| value(cell).is_some()),
            );
            let is_needed = row.cells.len() == width && rows.len() - index <= width;
            if tally.is_title(is_needed) {
                titles.push(row.line);
            } else if tally.values > 0 {
                break;
            }
        }
        rows.retain(|row| titles.last().is_none_or(|&title| row.line > title));
        // A whole board may be on one line.
        if let [Row { line, cells }] = &rows[..]
            && [16, 36, 81].contains(&cells.len())
        {
            rows = cells
                .chunks(cells.len().isqrt())
                .map(|cells| Row { line: *line, cells: cells.to_vec() })
                .collect();
        }
        Self { titles, rows }
    }
}

fn is_square(rows: &[Row]) -> bool {
    rows.iter().all(|row| row.cells.len() == rows.len())
}

/// 0 for a blank. Spreadsheets and NumPy may write 5 as `5.0`, `5,00` or `5e0`.
fn value(cell: &str) -> Option<u32> {
    if BLANKS.contains(&cell) {
        return Some(0);
    }
    let real: f64 = cell.replace(',', ".").parse().ok()?;
    (f64::from(real as u32) == real).then_some(real as u32)
}

/// Spreadsheets add empty rows and columns around a board, which look just like blank cells.
fn without_padding(mut rows: Vec<Row>) -> Result<Vec<Row>, Fault> {
    let is_used = |row: &Row| row.cells.iter().any(|cell| !cell.is_empty());
    // A file that writes its blanks out has no other use for empty cells.
    let writes_blanks = rows
        .iter()
        .flat_map(|row| &row.cells)
        .any(|cell| !cell.is_empty() && value(cell) == Some(0));
    if writes_blanks {
        rows.retain(is_used);
    }
    let span = |indices: Vec<usize>| {
        indices.into_iter().minmax().into_option().map_or(0..0, |(first, last)| first..last + 1)
    };
    let down = span(rows.iter().positions(is_used).collect());
    let across = span(
        rows.iter().flat_map(|row| row.cells.iter().positions(|cell| !cell.is_empty())).collect(),
    );
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let cropped = |down: Range<usize>, across: Range<usize>| {
        let crop = |row: &Row| Row {
            line: row.line,
            cells: row.cells.iter().take(across.end).skip(across.start).cloned().collect(),
        };
        rows[down].iter().map(crop).collect_vec()
    };
    let tight = cropped(down.clone(), across.clone());
    let greatest =
        rows.iter().flat_map(|row| &row.cells).filter_map(|cell| value(cell)).max().unwrap_or(0)
            as usize;
    let is_usual = |rows: &[Row]| {
        is_square(rows) && USUAL_SIDES.contains(&rows.len()) && greatest <= rows.len()
    };
    let spaced = tight.iter().filter(|row| is_used(row)).cloned().collect_vec();
    if writes_blanks
        || (down.len(), across.len()) == (rows.len(), width) && !is_usual(&spaced)
        || is_usual(&tight) && !is_usual(&rows)
    {
        return Ok(tight);
    }
    if is_usual(&rows) {
        // A 9x9 that starts at a spreadsheet's B2 looks like a 10x10 with no 10 in it.
        let is_inset = rows.len() != 9 && down.start > 0 && across.start > 0;
        let inner = [tight, cropped(down.start..rows.len(), across.start..width)];
        return Ok(inner
            .into_iter()
            .find(|board| is_inset && is_usual(board) && greatest == board.len())
            .unwrap_or(rows));
    }
    if is_usual(&spaced) || is_usual(&tight) {
        return Ok(if is_usual(&tight) { tight } else { spaced });
    }
    // The board's own outer rows may be blank. It is found only if there is one place where it can lie.
    let side =
        USUAL_SIDES.into_iter().find(|&side| side >= down.len().max(across.len()).max(greatest));
    let only_place = |used: &Range<usize>, total: usize| {
        let side = side?;
        let start = (used.end.saturating_sub(side)..=used.start.min(total.checked_sub(side)?))
            .exactly_one()
            .ok()?;
        Some(start..start + side)
    };
    match only_place(&down, rows.len()).zip(only_place(&across, width)) {
        Some((down, across)) => Ok(cropped(down, across)),
        None if is_square(&rows) => Ok(rows),
        None if is_square(&tight) => Ok(tight),
        None => {
            let doubtful = rows.iter().find(|row| !is_used(row)).unwrap_or(&rows[0]);
            Err(Fault::bad_text(
                doubtful.line,
                "empty cells here may be blanks or padding; write 0 for each blank",
            ))
        }
    }
}

fn check_is_one_board(rows: &[Row]) -> Result<(), Fault> {
    let Some(first) = rows.first() else {
        return Err(Fault::new(
            ErrorKind::BadText,
            "has no line of digits and blanks, and so no board",
        ));
    };
    let width = first.cells.len();
    let gap_before = |row: usize| rows[row].line - rows[row - 1].line;
    let second = match width {
        81 if rows.len() != 81 => rows.get(1),
        4.. if rows.len() >= 2 * width && gap_before(width) > gap_before(1) => Some(&rows[width]),
        _ => None,
    };
    if let Some(second) = second {
        Err(Fault::bad_text(
            second.line,
            "this looks like a second puzzle; keep one board to a file",
        ))
    } else if rows.len() == 1 && width > 25 {
        Err(Fault::bad_text(
            first.line,
            format_args!("{width} cells, but a board on one line has 81"),
        ))
    } else if rows.len().max(width) > MAX_SIDE {
        Err(Fault::bad_text(
            first.line,
            format_args!("the board is over the limit of {MAX_SIDE} cells a side"),
        ))
    } else {
        Ok(())
    }
}

fn numbers(rows: &[Row]) -> Result<Grid<u32>, Fault> {
    let first = &rows[0];
    let mut board = Grid::filled(rows.len(), first.cells.len(), 0);
    for (Row { line, cells }, numbers) in rows.iter().zip(board.iter_rows_mut()) {
        let refuse = |cause: String| {
            Fault::bad_text(
                *line,
                cause + "; write 0 or . for each blank, and start a title with #",
            )
        };
        if cells.len() != numbers.len() {
            return Err(refuse(format!(
                "{} cells, but line {} has {}",
                cells.len(),
                first.line,
                numbers.len()
            )));
        }
        for (cell, number) in cells.iter().zip(numbers) {
            *number =
                value(cell).ok_or_else(|| refuse(format!("{cell:?} is not a whole number")))?;
        }
    }
    Ok(board)
}
