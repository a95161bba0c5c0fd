use common::{Grid, Pos, Step};
use itertools::iproduct;

use super::placement::{Board, Placement};

/// A square board that holds `words`, each added in turn where it fills the fewest empty cells.
///
/// Ties go to the first cell, then the first direction, in reading order. Empty cells become `-`,
/// or with `replace_empties` the first letter from `a` that none of their eight neighbours has.
/// No words give `None`.
///
/// The rules have every word try the whole board, so the time is quadratic in the list. For a
/// puzzle to hand out, see [`Puzzle`](crate::Puzzle).
pub fn make_word_search(words: &[&str], replace_empties: bool) -> Option<Grid<char>> {
    make_word_search_from(words, replace_empties)
}

/// [`make_word_search`] for any list of strings, such as a `Vec<String>` or the lines of a file.
pub fn make_word_search_from(
    words: impl IntoIterator<Item = impl AsRef<str>>,
    replace_empties: bool,
) -> Option<Grid<char>> {
    let mut words = words.into_iter().peekable();
    words.peek()?;
    let mut board = Board::default();
    for word in words.filter(|word| !word.as_ref().is_empty()) {
        add_word(&mut board, &word.as_ref().chars().collect::<Vec<_>>());
    }
    if replace_empties {
        for pos in board.positions() {
            let is_new = |&letter: &char| board.neighbors(pos).all(|n| board[n] != Some(letter));
            board[pos] = board[pos].or_else(|| ('a'..='z').find(is_new));
        }
    }
    Some(board.map(|cell| cell.unwrap_or('-')))
}

fn add_word(board: &mut Board, word: &[char]) {
    if word.len() > board.rows() {
        grow(board, word.len());
    }
    // `min_by_key` keeps the first of equals, and the placements come in the statement's order.
    let cheapest = iproduct!(board.positions(), Step::KING)
        .map(|(start, direction)| Placement { start, direction })
        .filter_map(|placement| Some((cost(word, placement, board)?, placement)))
        .min_by_key(|&(cost, _)| cost);
    let placement = cheapest.map(|(_, placement)| placement).unwrap_or_else(|| {
        let new_row = board.rows();
        grow(board, new_row + 1);
        Placement { start: Pos::new(new_row, 0), direction: Step::RIGHT }
    });
    placement.write(word, board);
}

/// How many empty cells `word` would fill, or `None` if an edge or another letter is in its way.
fn cost(word: &[char], placement: Placement, board: &Board) -> Option<usize> {
    let [rows, cols] = Placement::starts(placement.direction, word.len(), board.rows());
    if !rows.contains(&placement.start.row) || !cols.contains(&placement.start.col) {
        return None;
    }
    placement.cells(word.len()).zip(word).try_fold(0, |cost, (pos, &letter)| match board[pos] {
        None => Some(cost + 1),
        Some(there) => (there == letter).then_some(cost),
    })
}

fn grow(board: &mut Board, side: usize) {
    *board = Grid::from_fn(side, side, |pos| board.get(pos).copied().flatten());
}
