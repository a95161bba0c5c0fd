//! Boards with both sides of 5 or more, by divide and conquer.
//!
//! The sides are halved until the blocks are 5 to 10 squares each way. The knight tours one block
//! after another, snaking down the board, and leaves each at a corner that faces the next. Few
//! different blocks occur, so each is solved once and then copied with its numbers raised.
//!
//! Four rows would not do: such a block's tours all start and end on its outer rows.

use std::collections::HashMap;
use std::mem;

use common::internal::for_each_in_parallel;
use common::{Grid, Pos};

use super::backtrack;

const MAX_BLOCK_SIDE: usize = 10;

pub(super) fn tour(rows: usize, cols: usize) -> Grid<u32> {
    let (heights, mut widths) = (cut(rows), cut(cols));
    let mut solved = Solved::default();
    let mut board = Grid::filled(rows, cols, 0);

    // Every other band runs leftward. It is planned as if it ran rightward, and then mirrored.
    let (mut bands, mut rest, mut entry) = (Vec::new(), board.as_mut_slice(), Pos::new(0, 0));
    for (band, &height) in heights.iter().enumerate() {
        let squares_before = (rows * cols - rest.len()) as u32;
        let exit_of = |block: usize| match (block + 1 == widths.len(), band + 1 == heights.len()) {
            (false, _) => Exit::Onward,
            (true, false) => Exit::Down,
            (true, true) => Exit::Anywhere,
        };
        let mut tours = Vec::with_capacity(widths.len());
        for (block, &width) in widths.iter().enumerate() {
            let tour;
            (tour, entry) =
                solved.look_up(Block { shape: (height, width), entry, exit: exit_of(block) });
            tours.push(tour);
        }
        let squares;
        (squares, rest) = mem::take(&mut rest).split_at_mut(height * cols);
        bands.push((squares, tours, squares_before, band % 2 == 1));
        widths.reverse();
    }

    for_each_in_parallel(
        bands.into_iter(),
        rows * cols,
        |(squares, tours, squares_before, leftward)| {
            for (row, line) in squares.chunks_mut(cols).enumerate() {
                let (mut col, mut base) = (0, squares_before);
                for tour in tours.iter().map(|&tour| &solved.tours[tour]) {
                    line[col..]
                        .iter_mut()
                        .zip(tour.row(row))
                        .for_each(|(square, n)| *square = base + n);
                    (col, base) = (col + tour.cols(), base + tour.len() as u32);
                }
                if leftward {
                    line.reverse();
                }
            }
        },
    );
    board
}

/// Pieces of 5 to 10 that add up to `length`. Only the first can be odd.
fn cut(length: usize) -> Vec<usize> {
    if length <= MAX_BLOCK_SIDE {
        return vec![length];
    }
    let even_half = 2 * ((length + 1) / 4);
    let mut pieces = cut(length - even_half);
    pieces.extend(cut(even_half));
    pieces
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Exit {
    Onward,
    Down,
    Anywhere,
}

/// All that a block's tour depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Block {
    shape: (usize, usize),
    entry: Pos,
    exit: Exit,
}

impl Block {
    /// The block's last square, and the first one of the next block.
    fn way_out(self) -> Option<(Pos, Pos)> {
        let (rows, cols) = self.shape;
        // A knight changes colour at every move, which settles the colour of the last square.
        let last_colour = (self.entry.row + self.entry.col + rows * cols - 1) % 2;
        let off_corner = |row: usize| (row + cols - 1 + last_colour) % 2;
        match self.exit {
            Exit::Onward => {
                let row = off_corner(0);
                Some((Pos::new(row, cols - 1), Pos::new(1 - row, 1)))
            }
            // The band below is mirrored, so its first column is under this block's last.
            Exit::Down => {
                let inset = off_corner(rows - 1);
                Some((Pos::new(rows - 1, cols - 1 - inset), Pos::new(1, 1 - inset)))
            }
            Exit::Anywhere => None,
        }
    }
}

#[derive(Default)]
struct Solved {
    tours: Vec<Grid<u32>>,
    known: HashMap<Block, (usize, Pos)>,
    /// Most blocks are like the one before, and comparing is quicker than hashing.
    latest: Option<(Block, (usize, Pos))>,
}

impl Solved {
    /// The index of the block's tour, and where the knight enters the next block.
    fn look_up(&mut self, block: Block) -> (usize, Pos) {
        if let Some((_, answer)) = self.latest.filter(|latest| latest.0 == block) {
            return answer;
        }
        let answer = *self.known.entry(block).or_insert_with(|| {
            let (last, next_entry) = block.way_out().unzip();
            let tour = backtrack::solve(block.shape, block.entry, last);
            self.tours.push(tour.expect("the tests solve every block that can occur"));
            (self.tours.len() - 1, next_entry.unwrap_or_default())
        });
        self.latest = Some((block, answer));
        answer
    }
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;
    use crate::is_knights_tour;

    /// With this, every board has a tour, and not only those that the other tests try.
    #[test]
    fn every_block_that_can_occur_is_solved() {
        let entries = [(0, 0), (0, 1), (1, 0), (1, 1)].map(Pos::from);
        let exits = [Exit::Onward, Exit::Down, Exit::Anywhere];
        for (rows, cols, entry, exit) in iproduct!(5..=10, 5..=10, entries, exits) {
            // Only the very first block can have an odd area, and only it starts in the corner.
            if rows * cols % 2 == 0 || entry == Pos::new(0, 0) {
                let mut solved = Solved::default();
                let (tour, next_entry) = solved.look_up(Block { shape: (rows, cols), entry, exit });
                assert!(is_knights_tour(&solved.tours[tour]) && entries.contains(&next_entry));
            }
        }
    }
}
