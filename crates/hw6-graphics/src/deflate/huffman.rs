//! Huffman codes with a limit on their length.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub(super) struct Code {
    /// Each symbol's number of bits, which is 0 if it is not used.
    pub lengths: Vec<u8>,
    /// Each symbol's bits, reversed, because deflate writes a code's first bit lowest.
    pub words: Vec<u16>,
}

impl Code {
    pub fn new(counts: &[u32], longest: u8) -> Self {
        let mut counts = counts.to_vec();
        // Decoders want a complete code, which takes two symbols.
        for symbol in 0..2 {
            if counts.iter().filter(|&&count| count > 0).count() < 2 {
                counts[symbol] = counts[symbol].max(1);
            }
        }
        // Halving the counts evens them out, and so makes the tree shallower.
        let mut lengths = depths(&counts);
        while lengths.iter().any(|&length| length > longest) {
            counts.iter_mut().for_each(|count| *count = count.div_ceil(2));
            lengths = depths(&counts);
        }

        let mut words = vec![0; lengths.len()];
        let mut next = 0u32;
        for length in 1..=longest {
            next <<= 1;
            for symbol in (0..lengths.len()).filter(|&symbol| lengths[symbol] == length) {
                words[symbol] = (next as u16).reverse_bits() >> (16 - length);
                next += 1;
            }
        }
        Self { lengths, words }
    }
}

/// Each symbol's depth in the tree that joins the two rarest nodes until one is left.
fn depths(counts: &[u32]) -> Vec<u8> {
    let used = counts.iter().enumerate().filter(|(_, count)| **count > 0);
    let mut rarest: BinaryHeap<_> = used.map(|(node, &count)| Reverse((count, node))).collect();
    let mut parents = vec![None; counts.len()];
    while let (Some(Reverse((count_a, a))), Some(Reverse((count_b, b)))) =
        (rarest.pop(), rarest.pop())
    {
        let parent = parents.len();
        parents.push(None);
        parents[a] = Some(parent);
        parents[b] = Some(parent);
        rarest.push(Reverse((count_a + count_b, parent)));
    }
    let mut depths = vec![0; parents.len()];
    for node in (0..parents.len()).rev() {
        depths[node] = parents[node].map_or(0, |parent| depths[parent] + 1);
    }
    depths.truncate(counts.len());
    depths
}
