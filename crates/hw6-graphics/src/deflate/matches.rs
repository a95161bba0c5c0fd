//! Finds where bytes repeat earlier ones, by chains of the places that start with the same hash.

const WINDOW: usize = 1 << 15;
const LONGEST: usize = 258;
/// Two pixels. Shorter matches save little, and would crowd the chains.
const HASHED: usize = 6;
const HASH_BITS: u32 = 15;
/// How many earlier places are tried. Twice as many would save about two percent.
const TRIES: usize = 6;
/// Only this many places at the end of a long match are remembered.
const REMEMBERED: usize = 9;

#[derive(Clone, Copy)]
pub(super) enum Token {
    Literal(u8),
    Match { length: u16, distance: u16 },
}

struct Chains<'a> {
    bytes: &'a [u8],
    /// For each hash, one more than the last place that had it.
    heads: Vec<u32>,
    /// For each place in the window, the head that it replaced.
    earlier: Vec<u32>,
}

pub(super) fn find(bytes: &[u8]) -> Vec<Token> {
    let mut chains = Chains { bytes, heads: vec![0; 1 << HASH_BITS], earlier: vec![0; WINDOW] };
    let mut tokens = Vec::with_capacity(bytes.len() / 8);
    let hashable = bytes.len().saturating_sub(7);
    let mut at = 0;
    while at < hashable {
        let (length, distance) = chains.longest_match(at);
        if length < HASHED {
            tokens.push(Token::Literal(bytes[at]));
            at += 1;
            continue;
        }
        tokens.push(Token::Match { length: length as u16, distance: distance as u16 });
        let end = at + length;
        for skipped in (at + 1).max(end.saturating_sub(REMEMBERED))..end.min(hashable) {
            chains.remember(skipped);
        }
        at = end;
    }
    tokens.extend(bytes[at..].iter().copied().map(Token::Literal));
    tokens
}

impl Chains<'_> {
    /// Puts `at` on its chain, and returns the head that it replaces.
    #[inline]
    fn remember(&mut self, at: usize) -> usize {
        let word = u64::from_le_bytes(*self.bytes[at..].first_chunk().unwrap_or(&[0; 8]));
        let hash =
            (word << (64 - 8 * HASHED)).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - HASH_BITS);
        let head = std::mem::replace(&mut self.heads[hash as usize], at as u32 + 1);
        self.earlier[at % WINDOW] = head;
        head as usize
    }

    /// The length and the distance of the best match for the bytes from `at` on.
    #[inline]
    fn longest_match(&mut self, at: usize) -> (usize, usize) {
        let ahead = &self.bytes[at..self.bytes.len().min(at + LONGEST)];
        let mut best = (0, 0);
        let mut link = self.remember(at);
        for _ in 0..TRIES {
            let Some(start) = link.checked_sub(1).filter(|&start| at - start < WINDOW) else {
                break;
            };
            let length = common_prefix(&self.bytes[start..], ahead);
            if length > best.0 {
                best = (length, at - start);
            }
            if length == ahead.len() {
                break;
            }
            link = self.earlier[start % WINDOW] as usize;
        }
        best
    }
}

#[inline]
fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    let mut length = 0;
    for (&a, &b) in a.as_chunks().0.iter().zip(b.as_chunks().0) {
        let difference = u64::from_le_bytes(a) ^ u64::from_le_bytes(b);
        if difference != 0 {
            return length + difference.trailing_zeros() as usize / 8;
        }
        length += 8;
    }
    length + a[length..].iter().zip(&b[length..]).take_while(|(a, b)| a == b).count()
}
