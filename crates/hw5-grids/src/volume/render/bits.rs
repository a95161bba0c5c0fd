//! Rows of bits, which can be turned into columns.

use common::Volume;
use common::internal::for_each_in_parallel;
use itertools::iproduct;

/// Layers of rows of words. The bits past a row's end are 0.
pub(super) type Bits = Volume<u64>;

/// With each layer's rows as its columns. A row has `cols` bits.
pub(super) fn transposed(bits: &Bits, cols: usize) -> Bits {
    let [words, rows, layers] = bits.shape();
    let turned_words = rows.div_ceil(64);
    let mut turned = Volume::filled([turned_words, cols, layers], 0);
    let layers = turned.as_mut_slice().chunks_mut(turned_words * cols).enumerate();
    for_each_in_parallel(layers, 16 * bits.len(), |(layer, turned)| {
        for (turned_word, word) in iproduct!(0..turned_words, 0..words) {
            let mut square = [0; 64];
            for (line, row) in square.iter_mut().zip(64 * turned_word..rows) {
                *line = bits.row(row, layer)[word];
            }
            if square != [0; 64] {
                transpose(&mut square);
                for (col, line) in (64 * word..cols).zip(square) {
                    turned[col * turned_words + turned_word] = line;
                }
            }
        }
    });
    turned
}

/// Makes bit `i` of word `j` bit `j` of word `i`, by swapping the two off-diagonal quarters of ever
/// smaller squares.
pub(super) fn transpose(square: &mut [u64; 64]) {
    #[inline(always)]
    fn swap_quarters<const SIDE: usize>(square: &mut [u64; 64]) {
        let low_halves = u64::MAX / ((1 << SIDE) + 1);
        for rows in square.chunks_exact_mut(2 * SIDE) {
            let (upper, lower) = rows.split_at_mut(SIDE);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differences = (*upper >> SIDE ^ *lower) & low_halves;
                *upper ^= differences << SIDE;
                *lower ^= differences;
            }
        }
    }
    swap_quarters::<32>(square);
    swap_quarters::<16>(square);
    swap_quarters::<8>(square);
    swap_quarters::<4>(square);
    swap_quarters::<2>(square);
    swap_quarters::<1>(square);
}
