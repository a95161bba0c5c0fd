//! Solving and making sudokus, against trying every number in reading order.

use common::internal::Rng;
use hw10_recursion::*;
use itertools::Itertools;

fn slow_solutions(
    board: &mut Grid<u32>,
    (height, width): (usize, usize),
    found: &mut Vec<Grid<u32>>,
) {
    let Some(blank) = board.position_of(&0) else { return found.push(board.clone()) };
    let sees = |pos: Pos| {
        pos.row == blank.row
            || pos.col == blank.col
            || (pos.row / height, pos.col / width) == (blank.row / height, blank.col / width)
    };
    for number in 1..=board.rows() as u32 {
        if found.len() < 2 && board.indexed().all(|(pos, &other)| other != number || !sees(pos)) {
            board[blank] = number;
            slow_solutions(board, (height, width), found);
            board[blank] = 0;
        }
    }
}

fn board(digits: &str) -> Grid<u32> {
    let numbers = digits.chars().map(|digit| digit.to_digit(10).unwrap_or(0)).collect();
    Grid::from_vec(digits.len().isqrt(), digits.len().isqrt(), numbers).unwrap()
}

#[test]
fn random_boards_get_the_verdict_of_a_slow_search() {
    let (mut rng, mut verdicts) = (Rng::new(1), [0; 3]);
    for (side, boxes) in [(4, (2, 2)), (5, (1, 5)), (6, (2, 3))].into_iter().cycle().take(600) {
        let mut board = Grid::filled(side, side, 0);
        for _ in 0..side * side * 2 / 3 {
            let pos = Pos::new(rng.below(side), rng.below(side));
            board[pos] = 1 + rng.below(side) as u32;
            if let Err(SolveError::Conflict { .. }) = solve_sudoku(&board) {
                board[pos] = 0;
            }
        }
        let mut slow = Vec::new();
        slow_solutions(&mut board.clone(), boxes, &mut slow);
        match (solve_sudoku(&board), &slow[..]) {
            (Ok(solution), [only]) => assert_eq!(&solution, only),
            (Err(SolveError::NoSolution { at }), [])
            | (Err(SolveError::Several { at, .. }), [_, _]) => assert_eq!(board[at], 0),
            (verdict, _) => panic!("{board:?} {verdict:?}"),
        }
        verdicts[slow.len()] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 5), "{verdicts:?}");
}

#[test]
fn made_puzzles_differ_and_have_their_clues_and_one_solution() {
    let puzzles = [(0, 30), (1, 30), (2, 28), (3, 80), (4, 81)].map(|(seed, clues)| {
        let (puzzle, mut slow) = (make_sudoku(seed, clues).unwrap(), Vec::new());
        slow_solutions(&mut puzzle.clone(), (3, 3), &mut slow);
        assert_eq!(puzzle.iter().filter(|&&number| number != 0).count(), clues);
        assert_eq!(slow, [solve_sudoku(&puzzle).unwrap()]);
        puzzle
    });
    assert!(puzzles.iter().all_unique());
    // People print a seed, so its puzzle must not change.
    assert_eq!(
        puzzles[0].iter().join(""),
        "090210080000008039048009002030004600000000000052980040020067800500000396060300005"
    );
    assert!(solve_sudoku(&make_sudoku(0, 22).unwrap()).is_ok());
    assert!(make_sudoku(0, 21).is_err() && make_sudoku(0, 82).is_err());
}

#[test]
fn faults_say_where_they_are() {
    let fault = |digits| solve_sudoku(&board(digits)).unwrap_err().to_string();
    assert!(
        fault("1....1..........").contains("1 is at row 1, column 1 and again at row 2, column 2")
    );
    assert!(fault("123....4........").contains("no number at row 1, column 4"));
    assert!(fault("5...............").contains("the 5 at row 1, column 1"));
    assert!(matches!(solve_sudoku(&Grid::filled(65, 65, 0)), Err(SolveError::Shape { .. })));
}
