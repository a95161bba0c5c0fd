//! Knight's tours.

use hw10_recursion::*;
use itertools::iproduct;

fn check(rows: usize, cols: usize) {
    let (short, long) = (rows.min(cols), rows.max(cols));
    let exists = long == 1 && short == 1
        || short > 2 && ![(3, 3), (3, 5), (3, 6), (4, 4)].contains(&(short, long));
    match knights_tour(rows, cols) {
        Ok(tour) => assert!(
            tour.shape() == (rows, cols) && tour[(0, 0)] == 1 && is_knights_tour(&tour),
            "{tour:?}"
        ),
        Err(error) => assert!(!exists && error == TourError::NoTour { rows, cols }, "{error}"),
    }
}

#[test]
fn the_statements_boards() {
    let first = grid![
        [1, 20, 9, 14, 3],
        [10, 15, 2, 19, 24],
        [21, 8, 25, 4, 13],
        [16, 11, 6, 23, 18],
        [7, 22, 17, 12, 5]
    ];
    let second = grid![
        [1, 18, 23, 12, 7],
        [24, 13, 8, 17, 22],
        [19, 2, 25, 6, 11],
        [14, 9, 4, 21, 16],
        [3, 20, 15, 10, 5]
    ];
    assert!(is_knights_tour(&grid![[1]]) && is_knights_tour(&first) && is_knights_tour(&second));
    assert!(!is_knights_tour(
        &first.map(|&n| [n, 25, 24][usize::from(n == 24) + 2 * usize::from(n == 25)])
    ));
}

#[test]
fn every_square_up_to_200() {
    for n in (0..=200).chain([1023, 1500]) {
        let tour = create_knights_tour(n);
        assert_eq!(tour.is_none(), [0, 2, 3, 4].contains(&n));
        assert!(tour.is_none_or(|tour| tour.shape() == (n, n)
            && tour[(0, 0)] == 1
            && is_knights_tour(&tour)));
    }
}

#[test]
fn every_rectangle_up_to_30() {
    iproduct!(0..=30, 0..=30).for_each(|(rows, cols)| check(rows, cols));
}

#[test]
fn every_narrow_board_up_to_the_limit() {
    for (short, long) in iproduct!([3, 4], 31..=100).chain([(5, 100_001), (2, usize::MAX)]) {
        check(short, long);
        check(long, short);
    }
}

#[test]
fn boards_past_the_limits_are_refused() {
    for (rows, cols) in [(3, 101), (101, 4), (16_385, 16_384), (usize::MAX, usize::MAX)] {
        assert_eq!(knights_tour(rows, cols), Err(TourError::TooLarge { rows, cols }));
    }
}

#[test]
#[should_panic(expected = "too large")]
fn a_square_past_the_limit_panics() {
    create_knights_tour(16_385);
}

#[test]
fn plain_backtracking_finds_a_tour_of_the_same_boards() {
    for n in 0..=6 {
        let [plain, tuned] = [plain_knights_tour(n), create_knights_tour(n)]
            .map(|tour| tour.map(|tour| (tour.shape(), tour[(0, 0)], is_knights_tour(&tour))));
        assert_eq!(plain, tuned);
    }
}
