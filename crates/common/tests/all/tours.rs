//! The tour check.

use common::{Grid, grid, is_kings_tour};
use itertools::Itertools;

#[test]
fn the_statements_boards() {
    assert!(is_kings_tour(&grid![[3, 2, 1], [6, 4, 9], [5, 7, 8]]));
    assert!(!is_kings_tour(&grid![[1, 2, 3], [7, 4, 8], [6, 5, 9]]));
    assert!(!is_kings_tour(&grid![[3, 2, 1], [6, 4, 0], [5, 7, 8]]));
    assert!(is_kings_tour(&grid![[1, 14, 15, 16], [13, 2, 7, 6], [12, 8, 3, 5], [11, 10, 9, 4]]));
}

#[test]
fn every_two_by_three_board_agrees_with_the_definition() {
    for cells in std::iter::repeat_n(0..=6, 6).multi_cartesian_product() {
        let places: Option<Vec<_>> = (1..=6).map(|n| cells.iter().position(|&c| c == n)).collect();
        let expected = places.is_some_and(|places| {
            places.iter().tuple_windows().all(|(a, b)| (a % 3).abs_diff(b % 3) <= 1)
        });
        assert_eq!(is_kings_tour(&Grid::from_vec(2, 3, cells).unwrap()), expected);
    }
}

#[test]
fn any_integers_give_an_answer() {
    assert!(is_kings_tour(&grid![[1u8]]));
    assert!(!is_kings_tour(&grid![[1, i128::MIN], [i128::MAX, 2]]));
    assert!(!is_kings_tour(&grid![[1, (1u128 << 64) + 2]]));
    assert!(!is_kings_tour(&Grid::from_fn(1, 300, |pos| (pos.col + 1) as u8)));
    assert!(!is_kings_tour(&Grid::<i32>::default()));
}
