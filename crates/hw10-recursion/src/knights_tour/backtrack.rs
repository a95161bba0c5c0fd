//! Small boards, by backtracking in Warnsdorff's order: the square with the fewest exits first.

use common::internal::Rng;
use common::{Grid, Pos, Step};

/// A search that goes wrong early hardly ever recovers, so it is stopped after this many moves a
/// square, and started again with its ties broken another way.
const MOVES_A_SQUARE: usize = 4;
const RESTARTS: u64 = 20_000;

/// A tour of a board of `shape` from `start`, and to `end` if that is given.
pub(super) fn solve(shape: (usize, usize), start: Pos, end: Option<Pos>) -> Option<Grid<u32>> {
    let board = Grid::filled(shape.0, shape.1, 0);
    let exits = Grid::from_fn(shape.0, shape.1, |pos| jumps(pos, shape).count() as u8);
    let moves_left = MOVES_A_SQUARE * board.len();
    (0..RESTARTS).find_map(|seed| {
        let (board, exits, rng) = (board.clone(), exits.clone(), Rng::new(seed));
        let mut search = Search { board, exits, end, moves_left, rng };
        search.extend(start, 1).then_some(search.board)
    })
}

fn jumps(from: Pos, shape: (usize, usize)) -> impl Iterator<Item = Pos> + Clone {
    Step::KNIGHT.into_iter().filter_map(move |step| from.step_within(step, shape))
}

struct Search {
    /// Each square's place in the tour, or 0.
    board: Grid<u32>,
    /// How many unvisited squares are a move away from each square.
    exits: Grid<u8>,
    end: Option<Pos>,
    moves_left: usize,
    rng: Rng,
}

impl Search {
    /// Makes `here` the tour's square `number` and tries to finish. Failing, it takes that back.
    fn extend(&mut self, here: Pos, number: u32) -> bool {
        if self.moves_left == 0 {
            return false;
        }
        self.moves_left -= 1;
        self.board[here] = number;
        let remaining = self.board.len() - number as usize;
        if remaining == 0 {
            return true;
        }
        let around = jumps(here, self.board.shape());
        around.clone().for_each(|pos| self.exits[pos] -= 1);
        for next in self.best_first(around.clone(), remaining) {
            if self.extend(next, number + 1) {
                return true;
            }
        }
        around.for_each(|pos| self.exits[pos] += 1);
        self.board[here] = 0;
        false
    }

    /// The squares among `around` that are worth a try, in the order in which to try them.
    fn best_first(&mut self, around: impl Iterator<Item = Pos>, remaining: usize) -> Vec<Pos> {
        let mut open: Vec<Pos> = around.filter(|&pos| self.board[pos] == 0).collect();
        if remaining > 1 {
            let stranded = |&pos: &Pos| self.exits[pos] == 0;
            if open.iter().any(stranded) || self.end.as_ref().is_some_and(stranded) {
                return Vec::new();
            }
            open.retain(|&pos| Some(pos) != self.end);
        }
        self.rng.shuffle(&mut open);
        open.sort_by_key(|&pos| self.exits[pos]);
        // A few blocks have no tour that always obeys the rule, so it is broken about once a search.
        if open.len() > 1 && self.rng.below(self.board.len()) == 0 {
            open.swap(0, 1);
        }
        open
    }
}
