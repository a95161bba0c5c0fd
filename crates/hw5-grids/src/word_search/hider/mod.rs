//! One try at hiding every word, exactly once, on a board of a given size.
//!
//! Words go in longest first, each at its cheapest placement: a letter that is already there is
//! free, an empty cell is cheap, and another word's cell is dear. A word that takes such a cell
//! pushes the other word out, to queue up again. Words that cross well or had to push are dearer to
//! move, so they settle and the others make way. That packs tighter than starting over would.
//!
//! Rude words are looked for only once the board is whole, and are mended with the least change.
//! So a longer list of them leaves the boards that do not spell one just as they were.

mod strays;

use std::collections::{BinaryHeap, HashSet};
use std::ops::Range;

use common::internal::Rng;
use common::{Grid, Pos, Step};
use itertools::Itertools;

use super::placement::{Board, Placement};
use super::rude::RudeWords;
use super::trie::Trie;

/// A word considers this many starting cells at most, which keeps long lists linear in time.
const STARTS: usize = 750;
/// A try ends after this many moves a word, on average.
const MOVES_PER_WORD: usize = 20;
/// The moves that two ways of mending a board may take, before it grows.
const GENTLE_MOVES: usize = 20;
const FREE_MOVES: usize = 400;
/// After this many refusals a word stops seeking crossings, as they keep spelling other words.
const PATIENCE: usize = 4;
const EMPTY_CELL_PRICE: u32 = 16;
/// A word's weight is this, plus a price for each crossing that it found, plus a fast-growing one
/// for its pushes, which stops two similar words from trading places forever.
/// These prices gave the most boards of side 26 on random lists of 100 English words.
const BASE_WEIGHT: u32 = 4;
const CROSSING_WEIGHT: u32 = 20;

/// Added to a word's weight once the board is whole, so that it is pushed only as a last resort.
const SETTLED_WEIGHT: u32 = 100;
/// How many times words are moved again to mend a whole board, before a larger one is tried.
const REPAIRS: usize = 6;

#[derive(Clone)]
struct Word<'a> {
    letters: &'a [char],
    placement: Option<Placement>,
    /// What it costs another word to take one of this one's cells.
    weight: u32,
    /// How often it has pushed other words out.
    pushes: u32,
    /// Placements that `lay` has turned down since this word was last on the board.
    refused: HashSet<Placement>,
}

pub(super) struct Hider<'a> {
    words: Vec<Word<'a>>,
    trie: &'a Trie,
    /// `None` until the board is whole.
    rude: Option<&'a RudeWords>,
    /// Each direction, and how many words run that way.
    directions: Vec<(Step, usize)>,
    rng: &'a mut Rng,
    board: Board,
    /// The words that run through each cell.
    owners: Grid<Vec<usize>>,
    /// What it costs to write a different letter in each cell.
    prices: Grid<u32>,
}

impl<'a> Hider<'a> {
    pub fn new(
        words: &'a [Vec<char>],
        trie: &'a Trie,
        directions: &[Step],
        side: usize,
        rng: &'a mut Rng,
    ) -> Self {
        let unplaced = |letters: &'a Vec<char>| Word {
            letters,
            placement: None,
            weight: 0,
            pushes: 0,
            refused: HashSet::new(),
        };
        Self {
            words: words.iter().map(unplaced).collect(),
            trie,
            rude: None,
            directions: directions.iter().map(|&step| (step, 0)).collect(),
            rng,
            board: Grid::filled(side, side, None),
            owners: Grid::filled(side, side, Vec::new()),
            prices: Grid::filled(side, side, EMPTY_CELL_PRICE),
        }
    }

    /// The filled board and each word's placement. If `may_grow`, a board too tight to mend quickly
    /// gains a row and a column, which moves fewer words than a long search would.
    pub fn hide_all(
        mut self,
        rude: &'a RudeWords,
        may_grow: bool,
    ) -> Option<(Grid<char>, Vec<Placement>)> {
        let all_moves = MOVES_PER_WORD * self.words.len().max(20);
        self.place_all((0..self.words.len()).collect(), all_moves);
        if !self.is_solved() {
            return None;
        }
        let bare = self.board.clone();
        self.fill()?;
        let filled = std::mem::replace(&mut self.board, bare);

        self.rude = Some(rude);
        for repair in 0..REPAIRS {
            self.reweigh(if repair == 0 { SETTLED_WEIGHT } else { 0 });
            self.lift_strays();
            let unplaced = self.unplaced();
            if unplaced.is_empty() {
                break;
            }
            if may_grow && repair == 0 {
                // First only the lifted words move, as a rule, and then any may.
                if self.try_placing(&unplaced, SETTLED_WEIGHT, GENTLE_MOVES)
                    || self.try_placing(&unplaced, 0, FREE_MOVES)
                {
                    continue;
                }
                self.grow();
            }
            self.place_all(unplaced, all_moves);
        }
        if !self.is_solved() {
            return None;
        }
        for (pos, &filler) in filled.indexed() {
            self.board[pos] = self.board[pos].or(filler);
        }
        self.fill()?;
        let placements = self.words.iter().map(|word| word.placement).collect::<Option<_>>()?;
        Some((self.board.map(|cell| cell.expect("the board is full")), placements))
    }

    /// Whether `words` find places within `moves`. If not, everything is put back.
    fn try_placing(&mut self, words: &[usize], extra_weight: u32, moves: usize) -> bool {
        let before = (
            self.words.clone(),
            self.directions.clone(),
            self.board.clone(),
            self.owners.clone(),
            self.prices.clone(),
        );
        self.reweigh(extra_weight);
        self.place_all(words.to_vec(), moves);
        let is_done = self.unplaced().is_empty();
        if !is_done {
            (self.words, self.directions, self.board, self.owners, self.prices) = before;
        }
        is_done
    }

    fn unplaced(&self) -> Vec<usize> {
        self.words.iter().positions(|word| word.placement.is_none()).collect()
    }

    fn grow(&mut self) {
        fn grown<T: Clone>(grid: &Grid<T>, empty: &T) -> Grid<T> {
            Grid::from_fn(grid.rows() + 1, grid.cols() + 1, |pos| {
                grid.get(pos).unwrap_or(empty).clone()
            })
        }
        self.board = grown(&self.board, &None);
        self.owners = grown(&self.owners, &Vec::new());
        self.prices = grown(&self.prices, &EMPTY_CELL_PRICE);
    }

    /// Places `words`, and any that they push out, on a board with no filler.
    fn place_all(&mut self, words: Vec<usize>, moves: usize) {
        let mut waiting: BinaryHeap<_> = words.into_iter().map(|word| self.ticket(word)).collect();
        for _ in 0..moves {
            let Some((_, word)) = waiting.pop() else { break };
            let unplaced = self.place(word);
            waiting.extend(unplaced.into_iter().map(|word| self.ticket(word)));
        }
    }

    /// Pushing a word out can expose a shorter one that used to be excused inside it.
    fn is_solved(&self) -> bool {
        self.words.iter().all(|word| word.placement.is_some())
            && !self.strays().as_slice().contains(&true)
    }

    /// Lifts a word from each stray that the words spell among themselves. Cells with one owner
    /// come first, as moving only that word empties them.
    fn lift_strays(&mut self) {
        let strays = self.strays();
        for most_owners in [1, usize::MAX] {
            for pos in self.board.positions().filter(|&pos| strays[pos]) {
                while (1..=most_owners).contains(&self.owners[pos].len())
                    && self.spells_a_stray(pos)
                {
                    self.lift(self.owners[pos][0]);
                }
            }
        }
    }

    /// Forgets every push, which by now would hold the board rigid, and adds `extra` to each weight.
    fn reweigh(&mut self, extra: u32) {
        for word in &mut self.words {
            word.pushes = 0;
            word.refused.clear();
            let Some(placement) = word.placement else { continue };
            let cells = || placement.cells(word.letters.len());
            let crossings = cells().filter(|&pos| self.owners[pos].len() > 1).count() as u32;
            let weight = BASE_WEIGHT + CROSSING_WEIGHT * crossings / 2 + extra;
            cells().for_each(|pos| self.prices[pos] = self.prices[pos] - word.weight + weight);
            word.weight = weight;
        }
    }

    /// A word's place in the queue.
    fn ticket(&self, word: usize) -> (usize, usize) {
        (self.words[word].letters.len(), word)
    }

    /// Makes one move for `word`, and returns the words that it leaves unplaced.
    fn place(&mut self, word: usize) -> Vec<usize> {
        let Some(placement) = self.cheapest(word) else { return vec![word] };
        let letters = self.words[word].letters;
        let cells = placement.cells(letters.len()).zip(letters);
        let clashes = cells.filter(|&(pos, &letter)| self.board[pos] != Some(letter));
        let mut unplaced =
            clashes.flat_map(|(pos, _)| &self.owners[pos]).copied().unique().collect_vec();
        unplaced.iter().for_each(|&other| self.lift(other));
        self.words[word].pushes += u32::from(!unplaced.is_empty());
        if self.lay(word, placement) {
            self.words[word].refused.clear();
        } else {
            self.words[word].refused.insert(placement);
            unplaced.push(word);
        }
        unplaced
    }

    /// The cheapest placement. Ties go to the least used direction, and then to chance.
    fn cheapest(&mut self, word: usize) -> Option<Placement> {
        let Word { letters, ref refused, .. } = self.words[word];
        let side = self.board.rows();
        let band = STARTS.div_ceil(side).min(side);
        let top = self.rng.below(side + band).saturating_sub(band).min(side - band);
        let reach = top.saturating_sub(letters.len())..side.min(top + band + letters.len());
        let (mut best, mut lowest) = (None, (u32::MAX, 0, 0));
        // A copy of the generator stays in a register, where a field would be stored at each draw.
        let mut rng = self.rng.clone();
        let prices = self.prices_for(&self.words[word], reach.clone());
        for &(direction, uses) in &self.directions {
            let [rows, cols] = Placement::starts(direction, letters.len(), side);
            let rows = rows.start.max(top)..rows.end.min(top + band);
            if rows.is_empty() {
                continue;
            }
            let first = Placement { start: Pos::new(rows.start, cols.start), direction };
            let count = (rows.len() - 1) * side + cols.len();
            let totals = totals(
                &prices,
                first.cells(letters.len()).map(|pos| (pos.row - reach.start) * side + pos.col),
                count,
            );
            for (row, totals) in rows.zip(totals.chunks(side)) {
                // Most rows hold nothing cheap enough, and a test with no branches finds that quickly.
                if !totals[..cols.len()].iter().fold(false, |any, &total| any | (total <= lowest.0))
                {
                    continue;
                }
                for (col, &total) in cols.clone().zip(totals) {
                    if total <= lowest.0 {
                        let placement = Placement { start: Pos { row, col }, direction };
                        let rank = (total, uses, rng.bits());
                        if rank < lowest && !refused.contains(&placement) {
                            (best, lowest) = (Some(placement), rank);
                        }
                    }
                }
            }
        }
        *self.rng = rng;
        best
    }

    /// For each of the word's letters, what it costs in each cell of `rows`.
    fn prices_for(&self, word: &Word, rows: Range<usize>) -> Vec<Vec<u32>> {
        const NO_CHAR: u32 = char::MAX as u32 + 1;
        let cells = rows.start * self.board.cols()..rows.end * self.board.cols();
        let cells = || {
            self.board.as_slice()[cells.clone()].iter().zip(&self.prices.as_slice()[cells.clone()])
        };
        let prices_of = |&letter: &char| {
            let free = if word.refused.len() >= PATIENCE { u32::MAX } else { u32::from(letter) };
            cells()
                .map(
                    |(cell, &price)| {
                        if cell.map_or(NO_CHAR, u32::from) == free { 0 } else { price }
                    },
                )
                .collect()
        };
        word.letters.iter().map(prices_of).collect()
    }

    /// Lays `word`, unless that nests two words or spells one where it does not belong.
    fn lay(&mut self, word: usize, placement: Placement) -> bool {
        let Word { letters, pushes, .. } = self.words[word];
        let cells = placement.cells(letters.len()).collect_vec();
        let shared = cells.iter().flat_map(|&pos| &self.owners[pos]).counts();
        let shorter = |other: usize| letters.len().min(self.words[other].letters.len());
        if shared.into_iter().any(|(&other, count)| count == shorter(other)) {
            return false;
        }
        let crossings = cells.iter().filter(|&&pos| self.board[pos].is_some()).count() as u32;
        let weight = BASE_WEIGHT + CROSSING_WEIGHT * crossings + pushes * pushes.div_ceil(2);
        self.words[word].weight = weight;
        placement.write(letters, &mut self.board);
        for &pos in &cells {
            self.owners[pos].push(word);
            self.prices[pos] += weight;
        }
        self.words[word].placement = Some(placement);
        *self.uses_of(placement.direction) += 1;
        let is_clean = !cells.iter().any(|&pos| self.spells_a_stray(pos));
        if !is_clean {
            self.lift(word);
        }
        is_clean
    }

    fn lift(&mut self, word: usize) {
        let Some(placement) = self.words[word].placement.take() else { return };
        *self.uses_of(placement.direction) -= 1;
        for pos in placement.cells(self.words[word].letters.len()) {
            self.prices[pos] -= self.words[word].weight;
            self.owners[pos].retain(|&owner| owner != word);
            if self.owners[pos].is_empty() {
                self.board[pos] = None;
            }
        }
    }

    fn uses_of(&mut self, direction: Step) -> &mut usize {
        let entry = self.directions.iter_mut().find(|entry| entry.0 == direction);
        &mut entry.expect("words only run in the allowed directions").1
    }
}

/// The prices of `count` placements in reading order, the first of which has its letters at `offsets`.
///
/// Adding one letter to all of them at a time makes a loop that the compiler can vectorise.
fn totals(prices: &[Vec<u32>], offsets: impl Iterator<Item = usize>, count: usize) -> Vec<u32> {
    let mut totals = vec![0; count];
    for (prices, offset) in prices.iter().zip(offsets) {
        totals.iter_mut().zip(&prices[offset..]).for_each(|(total, price)| *total += price);
    }
    totals
}
