//! The generator of printable word searches.

use std::collections::BTreeSet;

use common::internal::Rng;
use hw5_grids::*;
use itertools::{Itertools, iproduct};

/// Generates a puzzle and checks its promises by trying every cell and direction.
fn checked(list: &WordList, seed: u64, directions: Directions) -> Puzzle {
    let options = PuzzleOptions::default().seed(seed).directions(directions);
    let puzzle = Puzzle::generate(list, options).unwrap_or_else(|_| panic!("{list:?} {options:?}"));
    let board = puzzle.letters();
    let cells_of =
        |word: &str, at: Placement| at.cells(word.chars().count()).collect::<BTreeSet<_>>();
    let keyed = puzzle.answers().map(|(word, at)| (word, cells_of(word, at))).collect_vec();
    assert_eq!(keyed.iter().map(|key| key.0).collect_vec(), list.words());
    for (word, placement) in puzzle.answers() {
        let reads = |at: &Placement| {
            at.cells(word.chars().count()).zip(word.chars()).all(|(p, c)| board.get(p) == Some(&c))
        };
        assert!(reads(&placement) && directions.steps().contains(&placement.direction));
        let readings: BTreeSet<_> = iproduct!(board.positions(), Step::KING)
            .map(|(start, direction)| Placement { start, direction })
            .filter(reads)
            .map(|at| cells_of(word, at))
            .filter(|cells| !keyed.iter().any(|key| key.0 != word && cells.is_subset(&key.1)))
            .collect();
        assert_eq!(readings, BTreeSet::from([cells_of(word, placement)]), "{word} in {board:?}");
    }
    puzzle
}

fn random_list(count: usize, lengths: (usize, usize), alphabet: &str, rng: &mut Rng) -> WordList {
    let letters = alphabet.chars().collect_vec();
    let mut word = || {
        let length = lengths.0 + rng.below(lengths.1 - lengths.0 + 1);
        (0..length).map(|_| rng.pick(&letters)).collect::<String>()
    };
    WordList::new((0..count).map(|_| word())).unwrap()
}

#[test]
fn awkward_lists_show_each_word_once() {
    let lists = [
        "ab",
        "aa",
        "aa,aaa,aaaa",
        "aa,ab,ba,bb",
        "cream,ice cream,ice,scream",
        "stop,pots,top,spot",
        "level,noon,eve,racecar",
        "кот,ток,собака",
        "山川,川口,山口",
    ];
    let levels = [Directions::Easy, Directions::Medium, Directions::All];
    for (list, seed, directions) in iproduct!(lists, 0..10, levels) {
        let puzzle = checked(&list.parse().unwrap(), seed, directions);
        assert!(puzzle.letters().iter().all(|letter| letter.is_alphabetic()));
    }
}

#[test]
fn random_lists_from_small_alphabets_show_each_word_once() {
    let mut rng = Rng::new(6);
    for seed in 0..200 {
        let alphabet = &"abcdef"[..2 + rng.below(5)];
        let list = random_list(1 + rng.below(25), (2, 6), alphabet, &mut rng);
        assert!(checked(&list, seed, Directions::All).letters().rows() <= 30);
    }
}

#[test]
fn a_hundred_words_fit_a_side_of_27_and_mostly_26() {
    let english = "eeeeeessssssiiiiaaaarrrrnnnntttooollldddccuuggpmhbyfkwv";
    let side = |seed| {
        let list = random_list(100, (5, 10), english, &mut Rng::new(seed));
        checked(&list, seed, Directions::All).letters().rows()
    };
    let sides = (0..20).map(side).sorted().collect_vec();
    assert!(sides[14] <= 26 && sides[19] <= 27, "{sides:?}");
}

#[test]
fn the_seed_decides_and_the_filler_is_the_lists_own() {
    let list = "tiger,zebra,giraffe".parse().unwrap();
    let puzzle = checked(&list, 0, Directions::All);
    assert_eq!(Puzzle::generate(&list, PuzzleOptions::default()).unwrap(), puzzle);
    assert_ne!(checked(&list, 1, Directions::All), puzzle);
    assert!(puzzle.letters().iter().all(|&letter| "TIGERZBAF".contains(letter)));
}

#[test]
fn lists_read_the_same_however_they_are_typed() {
    let typed = "\u{feff}# Pets\r\nAt home:,\n \"Guinea pig\" ,cat;;CAT\r\rguinea-pig\tDog.\n";
    assert_eq!(typed.parse::<WordList>().unwrap().words(), ["CAT", "DOG", "GUINEAPIG"]);
}

#[test]
fn bad_lists_name_the_cause() {
    let fault = |text: &str| text.parse::<WordList>().unwrap_err();
    assert_eq!(fault(" ,\n"), PuzzleError::NoWords);
    assert_eq!(fault("cat, a"), PuzzleError::TooShort("a".into()));
    assert!(matches!(fault("c1t"), PuzzleError::NotALetter { character: '1', .. }));
    assert!(matches!(fault(&"a".repeat(51)), PuzzleError::TooLong(_)));
    let many = ('a'..='z').permutations(3).map(String::from_iter).join(",");
    assert_eq!(fault(&many), PuzzleError::TooManyWords);
}
