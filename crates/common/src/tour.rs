use crate::{Grid, Step};

/// Whether `board` numbers its cells 1, 2, 3 and so on, each one of `steps` from the one before.
///
/// The board may be any rectangle of any integer type. An empty board is no tour. The time is
/// linear in the cells, and nothing is allocated.
pub fn is_tour<T: Copy + TryInto<usize>>(board: &Grid<T>, steps: &[Step]) -> bool {
    let holds = |cell: T, number: usize| cell.try_into().is_ok_and(|found| found == number);
    let Some((start, _)) = board.indexed().find(|&(_, &cell)| holds(cell, 1)) else {
        return false;
    };
    // A walk that meets as many different numbers as there are cells has met every cell once.
    (2..=board.len())
        .try_fold(start, |here, number| {
            let mut reachable = steps.iter().filter_map(|&step| board.step(here, step));
            reachable.find(|&next| holds(board[next], number))
        })
        .is_some()
}

/// Whether `board` lists the order in which a chess king visits every square once.
///
/// Any integers give an answer: those outside 1 to the number of cells make it `false`.
///
/// ```
/// # use common::{grid, is_kings_tour};
/// assert!(is_kings_tour(&grid![[3, 2, 1], [6, 4, 9], [5, 7, 8]]));
/// assert!(!is_kings_tour(&grid![[1, 2, 3], [7, 4, 8], [6, 5, 9]]));
/// ```
pub fn is_kings_tour<T: Copy + TryInto<usize>>(board: &Grid<T>) -> bool {
    is_tour(board, &Step::KING)
}
