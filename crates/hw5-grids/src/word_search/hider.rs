//! One try at hiding every word, exactly once, on a board of a given size.
//!
//! Words go in longest first, each at its cheapest placement: a letter that is already there is
//! free, an empty cell is cheap, and another word's cell is dear. A word that takes such a cell
//! pushes the other word out, to queue up again. Words that cross well or had to push are dearer to
//! move, so they settle and the others make way. That packs tighter than starting over would.
//!
//! Rude words are looked for only once the board is whole, and are mended with the least change.
//! So a longer list of them leaves the boards that do not spell one just as they were.

use std::collections::{BinaryHeap, HashSet};

use common::internal::Rng;
use common::{Grid, Pos, Step};
use itertools::{Itertools, izip};

use super::placement::{Board, Placement};
use super::rude::RudeWords;
use super::trie::Trie;

/// A word considers this many starting cells at most, which keeps long lists linear in time.
const STARTS: usize = 750;
/// A try ends after this many moves a word, on average.
const MOVES_PER_WORD: usize = 20;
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

    /// The filled board and each word's placement.
    pub fn hide_all(mut self, rude: &'a RudeWords) -> Option<(Grid<char>, Vec<Placement>)> {
        self.place_all((0..self.words.len()).collect());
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
            let unplaced =
                self.words.iter().positions(|word| word.placement.is_none()).collect_vec();
            if unplaced.is_empty() {
                break;
            }
            self.place_all(unplaced);
        }
        if !self.is_solved() {
            return None;
        }
        for (cell, &filler) in self.board.iter_mut().zip(&filled) {
            *cell = cell.or(filler);
        }
        self.fill()?;
        let placements = self.words.iter().map(|word| word.placement).collect::<Option<_>>()?;
        Some((self.board.map(|cell| cell.expect("the board is full")), placements))
    }

    /// Places `words`, and any that they push out, on a board with no filler.
    fn place_all(&mut self, words: Vec<usize>) {
        let mut waiting: BinaryHeap<_> = words.into_iter().map(|word| self.ticket(word)).collect();
        for _ in 0..MOVES_PER_WORD * self.words.len().max(20) {
            let Some((_, word)) = waiting.pop() else { break };
            let unplaced = self.place(word);
            waiting.extend(unplaced.into_iter().map(|word| self.ticket(word)));
        }
    }

    /// Pushing a word out can expose a shorter one that used to be excused inside it.
    fn is_solved(&self) -> bool {
        self.words.iter().all(|word| word.placement.is_some())
            && !self.board.positions().any(|pos| self.spells_a_stray(pos))
    }

    /// Lifts a word from each stray that the words spell among themselves. Cells with one owner
    /// come first, as moving only that word empties them.
    fn lift_strays(&mut self) {
        for most_owners in [1, usize::MAX] {
            for pos in self.board.positions() {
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
        let (mut best, mut lowest) = (None, (u32::MAX, 0, 0));
        // A copy of the generator stays in a register, where a field would be stored at each draw.
        let mut rng = self.rng.clone();
        for &(direction, uses) in &self.directions {
            let [rows, cols] = Placement::starts(direction, letters.len(), side);
            let rows = rows.start.max(top)..rows.end.min(top + band);
            if rows.is_empty() {
                continue;
            }
            let first = Placement { start: Pos::new(rows.start, cols.start), direction };
            let count = (rows.len() - 1) * side + cols.len();
            let totals = self.totals(&self.words[word], first, count);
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

    /// The prices of `first` and of the placements that start after it in reading order.
    ///
    /// Adding one letter to all of them at a time makes a loop that the compiler can vectorise.
    fn totals(&self, word: &Word, first: Placement, count: usize) -> Vec<u32> {
        const NO_CHAR: u32 = char::MAX as u32 + 1;
        let (letters, shy) = (word.letters, word.refused.len() >= PATIENCE);
        let mut totals = vec![0; count];
        for (pos, &letter) in first.cells(letters.len()).zip(letters) {
            let free = if shy { u32::MAX } else { u32::from(letter) };
            let from = pos.row * self.board.cols() + pos.col;
            let (cells, prices) = (&self.board.as_slice()[from..], &self.prices.as_slice()[from..]);
            for (total, cell, &price) in izip!(&mut totals, cells, prices) {
                *total += if cell.map_or(NO_CHAR, u32::from) == free { 0 } else { price };
            }
        }
        totals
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

    /// Whether a listed or a rude word can be read through `pos`, other than within a placed word.
    fn spells_a_stray(&self, pos: Pos) -> bool {
        self.spells(self.trie, pos, |letter| letter)
            || self
                .rude
                .is_some_and(|rude| self.spells(rude.trie(), pos, |letter| rude.plain(letter)))
    }

    /// Whether a word of `trie` can be read through `pos`, taking each letter as `read` does.
    fn spells(&self, trie: &Trie, pos: Pos, read: impl Fn(char) -> char) -> bool {
        let (cells, owners) = (self.board.as_slice(), self.owners.as_slice());
        let side = self.board.cols();
        let here = pos.row * side + pos.col;
        // How many letters there are from `pos` on, itself included, up to a word's length.
        let run = |step: Step| {
            let room = |index: usize, step: isize| {
                [index + 1, usize::MAX, side - index][(step + 1) as usize]
            };
            let most = room(pos.row, step.rows).min(room(pos.col, step.cols)).min(trie.depth());
            let stride = step.rows * side as isize + step.cols;
            (0..most as isize)
                .take_while(|&steps| cells[here.wrapping_add_signed(steps * stride)].is_some())
                .count()
        };
        let runs = Step::KING.map(run);
        // `Step::KING` has opposite steps at opposite ends.
        izip!(Step::KING, runs, runs.into_iter().rev()).any(|(step, ahead, behind)| {
            let stride = step.rows * side as isize + step.cols;
            let at = |steps: isize| here.wrapping_add_signed(steps * stride);
            let earliest = 1 - behind as isize;
            (earliest..=0.min(ahead as isize - trie.shortest() as isize)).any(|start| {
                let letters =
                    (start..ahead as isize).map_while(|steps| cells[at(steps)].map(&read));
                // If the longest word from here is within a placed one, so are the shorter ones.
                let end = trie.longest_word(letters).map(|length| start + length as isize - 1);
                end.is_some_and(|end| {
                    end >= 0
                        && !owners[at(start)].iter().any(|owner| owners[at(end)].contains(owner))
                })
            })
        })
    }

    /// Fills the empty cells from the list's own letters, so that the words do not stand out, and
    /// replaces any filler that spells a stray.
    fn fill(&mut self) -> Option<()> {
        let own = self.words.iter().flat_map(|word| word.letters).copied().collect_vec();
        let distinct = own.iter().copied().unique().collect_vec();
        // Letters with nearby codes are of the same alphabet.
        let is_capital = |c: &char| c.is_alphabetic() && !c.is_lowercase();
        let near = |&letter: &char| (letter..).take(26).filter(is_capital);
        let mut others = distinct.iter().flat_map(near).chain('A'..='Z').unique().collect_vec();
        others.retain(|letter| !distinct.contains(letter));
        for pos in self.board.positions() {
            if self.owners[pos].is_empty()
                && (self.board[pos].is_none() || self.spells_a_stray(pos))
            {
                let drawn = [(); 4].map(|()| self.rng.pick(&own));
                let (late, early) = others.split_at(self.rng.below(others.len().min(16)));
                drawn.iter().chain(&distinct).chain(early).chain(late).find(|&&letter| {
                    self.board[pos] = Some(letter);
                    !self.spells_a_stray(pos)
                })?;
            }
        }
        Some(())
    }
}
