//! A small deflate encoder, after RFC 1951: repeats become matches, and then Huffman codes.

mod huffman;
mod matches;

use huffman::Code;
use matches::Token;

/// Tokens in one block. Each block has codes of its own, which suit its part of the picture.
const BLOCK: usize = 1 << 15;
const END_OF_BLOCK: usize = 256;
/// The order in which the lengths of the code for code lengths are written.
const LENGTH_ORDER: [usize; 19] =
    [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

/// Blocks that end on a whole byte, so that parts which were compressed apart can be joined.
pub(crate) fn compress(bytes: &[u8], is_last: bool) -> Vec<u8> {
    let mut bits = Bits::default();
    for block in matches::find(bytes).chunks(BLOCK) {
        write_block(block, &mut bits);
    }
    // An empty stored block pads to a byte.
    bits.put(u32::from(is_last), 3);
    bits.put(0, (8 - bits.count % 8) % 8);
    bits.bytes.extend_from_slice(&bits.pending.to_le_bytes()[..bits.count as usize / 8]);
    bits.bytes.extend([0, 0, 0xff, 0xff]);
    bits.bytes
}

#[derive(Default)]
struct Bits {
    bytes: Vec<u8>,
    pending: u64,
    count: u32,
}

impl Bits {
    #[inline]
    fn put(&mut self, value: u32, count: u32) {
        self.pending |= u64::from(value) << self.count;
        self.count += count;
        if self.count >= 32 {
            self.bytes.extend_from_slice(&(self.pending as u32).to_le_bytes());
            self.pending >>= 32;
            self.count -= 32;
        }
    }

    #[inline]
    fn put_symbol(&mut self, code: &Code, Symbol { number, extra, extra_bits }: Symbol) {
        let length = u32::from(code.lengths[number]);
        self.put(u32::from(code.words[number]) | extra << length, length + extra_bits);
    }
}

/// A symbol of some code, and the plain bits that follow it.
#[derive(Clone, Copy)]
struct Symbol {
    number: usize,
    extra: u32,
    extra_bits: u32,
}

impl Symbol {
    fn bare(number: usize) -> Self {
        Self { number, extra: 0, extra_bits: 0 }
    }

    /// Lengths and distances are written like floats: the symbol holds the exponent and the top
    /// `precision` bits, and the lower bits follow.
    #[inline]
    fn of_amount(amount: u32, precision: u32, first: usize) -> Self {
        let extra_bits = (amount | 1).ilog2().saturating_sub(precision);
        let number = first + ((extra_bits << precision) + (amount >> extra_bits)) as usize;
        Self { number, extra: amount & ((1 << extra_bits) - 1), extra_bits }
    }
}

/// A token's symbol among the literals and lengths, and for a match its distance's.
#[inline]
fn symbols(token: Token) -> (Symbol, Option<Symbol>) {
    let (length, distance) = match token {
        Token::Literal(byte) => return (Symbol::bare(byte.into()), None),
        Token::Match { length, distance } => (length, distance),
    };
    let first = if length == 258 {
        Symbol::bare(285)
    } else {
        Symbol::of_amount(u32::from(length) - 3, 2, 257)
    };
    (first, Some(Symbol::of_amount(u32::from(distance) - 1, 1, 0)))
}

fn write_block(tokens: &[Token], bits: &mut Bits) {
    let mut literal_counts = [0; 286];
    let mut distance_counts = [0; 30];
    literal_counts[END_OF_BLOCK] = 1;
    for (first, distance) in tokens.iter().copied().map(symbols) {
        literal_counts[first.number] += 1;
        if let Some(distance) = distance {
            distance_counts[distance.number] += 1;
        }
    }
    let literals = Code::new(&literal_counts, 15);
    let distances = Code::new(&distance_counts, 15);
    write_codes(&literals, &distances, bits);
    for (first, distance) in tokens.iter().copied().map(symbols) {
        bits.put_symbol(&literals, first);
        if let Some(distance) = distance {
            bits.put_symbol(&distances, distance);
        }
    }
    bits.put_symbol(&literals, Symbol::bare(END_OF_BLOCK));
}

/// The header of a block: each code's lengths, with runs of zeros shortened, in a third code.
fn write_codes(literals: &Code, distances: &Code, bits: &mut Bits) {
    const DYNAMIC_BLOCK: u32 = 0b100;
    let lengths = [&literals.lengths[..], &distances.lengths].concat();
    let mut symbols = Vec::new();
    for run in lengths.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(138)) {
        match (run[0], run.len() as u32) {
            (0, count @ 11..) => {
                symbols.push(Symbol { number: 18, extra: count - 11, extra_bits: 7 });
            }
            (0, count @ 3..) => {
                symbols.push(Symbol { number: 17, extra: count - 3, extra_bits: 3 });
            }
            _ => symbols.extend(run.iter().map(|&length| Symbol::bare(length.into()))),
        }
    }
    let mut counts = [0; 19];
    symbols.iter().for_each(|symbol| counts[symbol.number] += 1);
    let code = Code::new(&counts, 7);

    bits.put(DYNAMIC_BLOCK, 3);
    bits.put(literals.lengths.len() as u32 - 257, 5);
    bits.put(distances.lengths.len() as u32 - 1, 5);
    bits.put(LENGTH_ORDER.len() as u32 - 4, 4);
    LENGTH_ORDER.iter().for_each(|&symbol| bits.put(code.lengths[symbol].into(), 3));
    symbols.into_iter().for_each(|symbol| bits.put_symbol(&code, symbol));
}
