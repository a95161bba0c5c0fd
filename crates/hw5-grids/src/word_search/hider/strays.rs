//! Words that can be read where they should not be, and filler that spells none.

use common::{Grid, Pos, Step};
use itertools::{Itertools, iproduct, izip};

use super::{Hider, Placement, Trie};

impl Hider<'_> {
    /// The cells for which `spells_a_stray` holds. Each line is read from each cell only once.
    pub(super) fn strays(&self) -> Grid<bool> {
        let mut strays = self.board.map(|_| false);
        for (start, direction) in iproduct!(self.board.positions(), Step::KING) {
            let line = || {
                std::iter::successors(Some(start), |&pos| self.board.step(pos, direction))
                    .map_while(|pos| self.board[pos])
            };
            let rude = self
                .rude
                .and_then(|rude| rude.trie().longest_word(line().map(|letter| rude.plain(letter))));
            for length in [self.trie.longest_word(line()), rude].into_iter().flatten() {
                let cells = || Placement { start, direction }.cells(length);
                let is_within = |owner| cells().all(|pos| self.owners[pos].contains(owner));
                if !self.owners[start].iter().any(is_within) {
                    cells().for_each(|pos| strays[pos] = true);
                }
            }
        }
        strays
    }

    /// Whether a listed or a rude word can be read through `pos`, other than within a placed word.
    pub(super) fn spells_a_stray(&self, pos: Pos) -> bool {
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
    pub(super) fn fill(&mut self) -> Option<()> {
        let own = self.words.iter().flat_map(|word| word.letters).copied().collect_vec();
        let distinct = own.iter().copied().unique().collect_vec();
        // Letters with nearby codes are of the same alphabet.
        let is_capital = |c: &char| c.is_alphabetic() && !c.is_lowercase();
        let near = |&letter: &char| (letter..).take(26).filter(is_capital);
        let mut others = distinct.iter().flat_map(near).chain('A'..='Z').unique().collect_vec();
        others.retain(|letter| !distinct.contains(letter));
        let strays = self.strays();
        for pos in self.board.positions() {
            if self.owners[pos].is_empty()
                && (self.board[pos].is_none() || (strays[pos] && self.spells_a_stray(pos)))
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
