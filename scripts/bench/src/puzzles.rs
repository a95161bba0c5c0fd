use common::internal::Rng;
use hw5_grids::*;
use hw6_graphics::{Color, Pixmap, draw_star};
use hw10_recursion::{create_knights_tour, is_knights_tour, my_join};

use crate::{median, report, time};

pub fn knight() {
    assert!(is_knights_tour(&create_knights_tour(4000).unwrap()));
    report("8", median(101, || create_knights_tour(8)));
    report("4000", median(15, || create_knights_tour(4000)));
    report("fill", median(15, || (1..=4000 * 4000).collect::<Vec<u32>>()));
}

/// One list a line.
pub fn word_search(file: &str) {
    for (index, line) in std::fs::read_to_string(file).unwrap().lines().enumerate() {
        let generate =
            || Puzzle::generate(&line.parse().unwrap(), PuzzleOptions::default()).unwrap();
        report(format!("time {index}"), median(3, generate));
        report(format!("side {index}"), generate().letters().rows() as f64);
    }
}

/// A library call that the viewer does not make at scale, on `size` items.
pub fn once(job: &str, size: usize) {
    let (mut rng, side) = (Rng::new(1), size.isqrt());
    let elapsed = match job {
        "knight" => time(|| create_knights_tour(side)),
        "king" => {
            let snake =
                |Pos { row, col }| row * side + if row % 2 == 0 { col + 1 } else { side - col };
            let board = Grid::from_fn(side, side, snake);
            time(|| assert!(is_kings_tour(&board)))
        }
        "wildcards" => {
            let board = Grid::from_fn(side, side, |_| Cell::from(rng.pick(&['a', 'b', 'c'])));
            time(|| word_search_with_integer_wildcards(&board, "abcd"))
        }
        "make" => {
            let word = |_| (0..7).map(|_| char::from(b'a' + rng.below(26) as u8)).collect();
            let words: Vec<String> = (0..size).map(word).collect();
            time(|| make_word_search(&words.iter().map(String::as_str).collect::<Vec<_>>(), true))
        }
        "join" => time(|| my_join(0..size, ", ")),
        "stars" => {
            let mut picture = Pixmap::new(1000, 1000).unwrap();
            let mut center = || (rng.between(0.0, 1000.0), rng.between(0.0, 1000.0));
            time(|| {
                (0..size)
                    .try_for_each(|_| draw_star(&mut picture, center(), 100.0, 5, Color::BLACK))
            })
        }
        _ => panic!("no job {job}"),
    };
    report("time", elapsed);
}
