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

type Cut<'a> = &'a dyn Fn(&str) -> Vec<String>;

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
    let rows = without_padding(&rows)?;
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

/// The first way of cutting that gives a square of numbers, or else the first that gives numbers.
fn best_reading(lines: &[(usize, &str)]) -> Reading {
    let bare = |line: &str| {
        line.trim_matches(|c: char| c.is_whitespace() || "\",;".contains(c)).to_owned()
    };
    let by_bars = |line: &str| {
        let line = bare(line);
        split_cells(
            line.strip_prefix('|').map_or(&line, |rest| rest.strip_suffix('|').unwrap_or(rest)),
            &['|'],
        )
    };
    let by_spaces = |line: &str| {
        bare(line).replace('|', " ").split_whitespace().map(String::from).collect_vec()
    };
    let by_character = |line: &str| by_spaces(line).concat().chars().map(String::from).collect();
    let by_separator = [';', '\t', ',']
        .map(|separator| Reading::new(lines, &|line| split_cells(line, &[separator])));
    let cuts: [Cut; 3] = [&by_bars, &by_spaces, &by_character];
    let readings =
        by_separator.into_iter().chain(cuts.map(|cut| Reading::new(lines, cut))).collect_vec();
    let has_numbers = |Reading { rows, .. }: &Reading| {
        let cells = rows.iter().flat_map(|row| &row.cells).filter(|cell| !cell.is_empty());
        let tally =
            Tally::of(cells.map(|cell| {
                value(cell).is_some_and(|number| number as usize <= rows.len().max(99))
            }));
        tally.values > 3 * tally.others
            && 2 * rows.iter().filter(|row| row.cells.len() > 1).count() > rows.len()
    };
    let is_whole = |reading: &Reading| {
        reading.rows.len() > 3 && is_square(&reading.rows) && has_numbers(reading)
    };
    let chosen = readings.iter().position(is_whole).or(readings.iter().position(has_numbers));
    readings.into_iter().nth(chosen.unwrap_or(5)).expect("there are six readings")
}

impl Reading {
    fn new(lines: &[(usize, &str)], cut: Cut) -> Self {
        let is_ruling = |line: &str| {
            line.chars().all(|c| c.is_whitespace() || "|+-=:\",;".contains(c))
                && line.contains(['-', '='])
        };
        let unruled = lines
            .iter()
            .filter(|(_, text)| !is_ruling(text))
            .map(|(_, text)| cut(text))
            .collect_vec();
        let widths = unruled.iter().map(Vec::len).counts();
        let (_, width) =
            widths.into_iter().map(|(width, count)| (count, width)).max().unwrap_or_default();
        // Where dashes are blanks, a line of just as many of them as there are columns is a row.
        let has_dashes = unruled.iter().flatten().any(|cell| cell == "-");
        let rows = lines
            .iter()
            .filter(|(_, text)| !is_ruling(text) || (has_dashes && cut(text) == vec!["-"; width]));
        let mut rows = rows.map(|&(line, text)| Row { line, cells: cut(text) }).collect_vec();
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

/// Spreadsheets add empty rows and columns around a board, which look just like blank cells. They
/// count only where the board has no usual size without them.
fn without_padding(rows: &[Row]) -> Result<Vec<Row>, Fault> {
    let is_used = |row: &Row| row.cells.iter().any(|cell| !cell.is_empty());
    let span = |used: Vec<usize>| {
        used.into_iter().minmax().into_option().map_or(0..0, |(first, last)| first..last + 1)
    };
    let down = span(rows.iter().positions(is_used).collect());
    let across = span(
        rows.iter().flat_map(|row| row.cells.iter().positions(|cell| !cell.is_empty())).collect(),
    );
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let cropped = |(down, across): (Range<usize>, Range<usize>)| {
        let cells =
            |row: &Row| row.cells.iter().take(across.end).skip(across.start).cloned().collect();
        rows[down].iter().map(|row| Row { line: row.line, cells: cells(row) }).collect_vec()
    };
    let written = rows.iter().flat_map(|row| &row.cells).filter(|cell| !cell.is_empty());
    let (least, greatest) =
        written.filter_map(|cell| value(cell)).minmax().into_option().unwrap_or_default();
    let side = USUAL_SIDES
        .into_iter()
        .find(|&side| side >= down.len().max(across.len()).max(greatest as usize));
    let only_place = |used: &Range<usize>, total: usize| {
        let starts = used.end.saturating_sub(side?)..=used.start.min(total.checked_sub(side?)?);
        starts.exactly_one().ok().zip(side).map(|(start, side)| start..start + side)
    };

    let tight = cropped((down.clone(), across.clone()));
    let unspaced = tight.iter().filter(|row| is_used(row)).cloned().collect_vec();
    let commonest = if rows.len() == 9 && least > 0 { rows } else { &[] };
    let placed = only_place(&down, rows.len())
        .zip(only_place(&across, width))
        .map(cropped)
        .unwrap_or_default();
    // A board that starts at a spreadsheet's B2 has padding only above it and on its left.
    let is_inset = down.start > 0 && across.start > 0 && is_square(rows);
    let inset =
        if is_inset { cropped((down.start..rows.len(), across.start..width)) } else { Vec::new() };
    let is_usual = |rows: &&[Row]| {
        is_square(rows) && USUAL_SIDES.contains(&rows.len()) && greatest as usize <= rows.len()
    };
    let usual = [commonest, &tight, &unspaced, &placed, &inset, rows].into_iter().find(is_usual);
    // A file that writes its blanks out has no other use for empty cells.
    let is_unpadded = (down.len(), across.len()) == (rows.len(), width);
    let certain = (least == 0).then_some(&unspaced[..]).or(is_unpadded.then_some(rows));
    let board = usual.or(certain).or([rows, &tight].into_iter().find(|rows| is_square(rows)));
    board.map(<[Row]>::to_vec).ok_or_else(|| {
        let doubtful = rows.iter().find(|row| !is_used(row)).unwrap_or(&rows[0]);
        Fault::bad_text(
            doubtful.line,
            "empty cells here may be blanks or padding; write 0 for each blank",
        )
    })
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
    let (row, cause) = match second {
        Some(second) => {
            (second, "this looks like a second puzzle; keep one board to a file".into())
        }
        None if rows.len() == 1 && width > 25 => {
            (first, format!("{width} cells, but a board on one line has 81"))
        }
        None if rows.len().max(width) > MAX_SIDE => {
            (first, format!("the board is over the limit of {MAX_SIDE} cells a side"))
        }
        None => return Ok(()),
    };
    Err(Fault::bad_text(row.line, cause))
}

fn numbers(rows: &[Row]) -> Result<Grid<u32>, Fault> {
    let Row { line: first, cells } = &rows[0];
    let (width, advice) = (cells.len(), "write 0 or . for each blank, and start a title with #");
    let numbers = |Row { line, cells }: &Row| {
        let refuse = |cause: String| Fault::bad_text(*line, format!("{cause}; {advice}"));
        if cells.len() != width {
            return Err(refuse(format!("{} cells, but line {first} has {width}", cells.len())));
        }
        let number = |cell: &String| {
            value(cell).ok_or_else(|| refuse(format!("{cell:?} is not a whole number")))
        };
        cells.iter().map(number).collect::<Result<Vec<_>, _>>()
    };
    rows.iter().map(numbers).collect()
}
