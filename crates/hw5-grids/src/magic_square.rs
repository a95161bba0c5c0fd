use std::collections::HashMap;
use std::fmt;

use common::{Grid, Pos};

use crate::Value;

/// Whether `list` is a square of different integers whose rows, columns and diagonals sum alike.
///
/// Any list gives an answer: empty, ragged, not 2D, or of mixed types.
pub fn is_magic_square(list: &[Value]) -> bool {
    let integer = |value: &Value| if let Value::Int(int) = value { Some(*int) } else { None };
    let integers = |row: &Value| match row {
        Value::List(cells) => cells.iter().map(integer).collect(),
        _ => None,
    };
    let rows: Option<Vec<Vec<i64>>> = list.iter().map(integers).collect();
    rows.and_then(|rows| Grid::from_rows(rows).ok()).is_some_and(|grid| magic_sum(&grid).is_ok())
}

/// The sum that every row, column and diagonal of a magic square shares.
///
/// # Errors
/// The first reason why `grid` is not a magic square.
pub fn magic_sum<T: Integer>(grid: &Grid<T>) -> Result<i128, MagicSquareError> {
    let (side, cols) = grid.shape();
    if side == 0 || side != cols {
        return Err(MagicSquareError::NotSquare { rows: side, cols });
    }
    let sum = |line: Line| (0..side).map(|step| grid[line.cell(step, side)].widen()).sum();
    let expected = sum(Line::Row(0));
    let straight = (1..side).map(Line::Row).chain((0..side).map(Line::Col));
    for line in straight.chain([Line::Diagonal, Line::AntiDiagonal]) {
        let found = sum(line);
        if found != expected {
            return Err(MagicSquareError::WrongSum { line, expected, found });
        }
    }
    let mut seen = HashMap::with_capacity(grid.len());
    for (second, cell) in grid.indexed() {
        if let Some(first) = seen.insert(cell.widen(), second) {
            return Err(MagicSquareError::Repeated { first, second });
        }
    }
    Ok(expected)
}

/// A primitive integer of up to 64 bits, whose sums cannot overflow an `i128`. The trait is sealed.
pub trait Integer: Copy + sealed::Widen {}

mod sealed {
    pub trait Widen {
        fn widen(self) -> i128;
    }
}

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl Integer for $type {}

        impl sealed::Widen for $type {
            fn widen(self) -> i128 {
                self as i128
            }
        }
    )*};
}

integers!(i8, i16, i32, i64, isize, u8, u16, u32, u64, usize);

/// A line through a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Line {
    /// The row with this index.
    Row(usize),
    /// The column with this index.
    Col(usize),
    /// From the top left to the bottom right.
    Diagonal,
    /// From the top right to the bottom left.
    AntiDiagonal,
}

impl Line {
    fn cell(self, step: usize, side: usize) -> Pos {
        match self {
            Line::Row(row) => Pos::new(row, step),
            Line::Col(col) => Pos::new(step, col),
            Line::Diagonal => Pos::new(step, step),
            Line::AntiDiagonal => Pos::new(step, side - 1 - step),
        }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Line::Row(row) => write!(f, "row {row}"),
            Line::Col(col) => write!(f, "column {col}"),
            Line::Diagonal => f.write_str("the diagonal"),
            Line::AntiDiagonal => f.write_str("the anti-diagonal"),
        }
    }
}

/// Why a grid is not a magic square.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MagicSquareError {
    /// The grid is empty, or its sides differ.
    NotSquare {
        /// The number of rows.
        rows: usize,
        /// The number of columns.
        cols: usize,
    },
    /// A line's sum is not that of row 0.
    WrongSum {
        /// The line that fails.
        line: Line,
        /// The sum of row 0.
        expected: i128,
        /// The sum of this line.
        found: i128,
    },
    /// Two cells hold the same number.
    Repeated {
        /// The earlier cell.
        first: Pos,
        /// The later cell.
        second: Pos,
    },
}

impl fmt::Display for MagicSquareError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotSquare { rows, cols } => {
                write!(f, "a {rows}x{cols} grid is not a square of one cell or more")
            }
            Self::WrongSum { line, expected, found } => {
                write!(f, "{line} sums to {found}, but row 0 sums to {expected}")
            }
            Self::Repeated { first, second } => write!(f, "{second} repeats {first}"),
        }
    }
}

impl std::error::Error for MagicSquareError {}
