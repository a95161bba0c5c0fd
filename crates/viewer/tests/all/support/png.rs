//! Reads PNG files back, slowly and straight from the standards.

use common::Grid;

/// Each frame of an 8-bit grey, RGB or indexed PNG, which has one frame unless it is animated.
pub fn decode(file: &[u8]) -> Vec<Grid<[u8; 3]>> {
    let number = |bytes: &[u8]| u32::from_be_bytes(bytes[..4].try_into().unwrap()) as usize;
    let (mut rest, mut palette) = (&file[8..], &file[..0]);
    let mut streams: Vec<Vec<u8>> = vec![Vec::new()];
    while !rest.is_empty() {
        let body = &rest[8..8 + number(rest)];
        match &rest[4..8] {
            b"PLTE" => palette = body,
            b"IDAT" => streams[0].extend(body),
            b"fcTL" if !streams[0].is_empty() => streams.push(Vec::new()),
            b"fdAT" => streams.last_mut().unwrap().extend(&body[4..]),
            _ => {}
        }
        rest = &rest[12 + body.len()..];
    }
    let (width, height, kind) = (number(&file[16..]), number(&file[20..]), file[25]);
    let channels = if kind == 2 { 3 } else { 1 };
    let frame = |stream: &Vec<u8>| {
        let bytes = unfilter(&inflate(&stream[2..]), width * channels, channels);
        let color = |pixel: &[u8]| match kind {
            0 => [pixel[0]; 3],
            2 => pixel.try_into().unwrap(),
            _ => palette[3 * usize::from(pixel[0])..][..3].try_into().unwrap(),
        };
        Grid::from_vec(height, width, bytes.chunks(channels).map(color).collect()).unwrap()
    };
    streams.iter().map(frame).collect()
}

fn unfilter(lines: &[u8], stride: usize, channels: usize) -> Vec<u8> {
    let mut out: Vec<u8> = Vec::new();
    for (row, line) in lines.chunks(stride + 1).enumerate() {
        for (index, &byte) in line[1..].iter().enumerate() {
            let back = |exists: bool, by| if exists { i32::from(out[out.len() - by]) } else { 0 };
            let left = back(index >= channels, channels);
            let above = back(row > 0, stride);
            let corner = back(row > 0 && index >= channels, stride + channels);
            let paeth = [left, above, corner]
                .into_iter()
                .min_by_key(|guess| (left + above - corner - guess).abs());
            let guesses = [0, left, above, (left + above) / 2, paeth.unwrap()];
            out.push(byte.wrapping_add(guesses[usize::from(line[0])] as u8));
        }
    }
    out
}

struct Bits<'a> {
    bytes: &'a [u8],
    at: usize,
}

/// The symbols of each code length, in order.
type Code = Vec<Vec<usize>>;

fn code(lengths: &[usize]) -> Code {
    (1..16).map(|bits| (0..lengths.len()).filter(|&i| lengths[i] == bits).collect()).collect()
}

impl Bits<'_> {
    fn take(&mut self, count: usize) -> usize {
        let bit = |at: usize| usize::from(self.bytes[at / 8] >> (at % 8) & 1);
        let value = (0..count).map(|place| bit(self.at + place) << place).sum();
        self.at += count;
        value
    }

    fn symbol(&mut self, code: &Code) -> usize {
        let mut rank = 0;
        for symbols in code {
            rank = 2 * rank + self.take(1);
            if rank < symbols.len() {
                return symbols[rank];
            }
            rank -= symbols.len();
        }
        panic!("no such code");
    }

    fn dynamic_codes(&mut self) -> [Code; 2] {
        let (literals, distances, count) = (257 + self.take(5), 1 + self.take(5), 4 + self.take(4));
        let mut small = [0; 19];
        for symbol in &[16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15][..count] {
            small[*symbol] = self.take(3);
        }
        let (small, mut lengths) = (code(&small), Vec::new());
        while lengths.len() < literals + distances {
            let (length, times) = match self.symbol(&small) {
                16 => (lengths[lengths.len() - 1], 3 + self.take(2)),
                17 => (0, 3 + self.take(3)),
                18 => (0, 11 + self.take(7)),
                length => (length, 1),
            };
            lengths.extend(vec![length; times]);
        }
        [code(&lengths[..literals]), code(&lengths[literals..])]
    }

    /// A length or a distance, less its minimum. Each `group` of symbols has one more extra bit.
    fn amount(&mut self, symbol: usize, group: usize) -> usize {
        if symbol < group {
            return symbol;
        }
        let extra = symbol / group - 1;
        ((group + symbol % group) << extra) + self.take(extra)
    }
}

fn inflate(bytes: &[u8]) -> Vec<u8> {
    let (mut bits, mut out) = (Bits { bytes, at: 0 }, Vec::new());
    loop {
        let (is_last, kind) = (bits.take(1) == 1, bits.take(2));
        if kind == 0 {
            bits.at = bits.at.next_multiple_of(8);
            let length = bits.take(32) & 0xffff;
            out.extend(&bytes[bits.at / 8..][..length]);
            bits.at += 8 * length;
        } else {
            assert_eq!(kind, 2, "only stored and dynamic blocks are read");
            let [literals, distances] = bits.dynamic_codes();
            loop {
                let length = match bits.symbol(&literals) {
                    256 => break,
                    285 => 258,
                    symbol @ 257.. => 3 + bits.amount(symbol - 257, 4),
                    byte => {
                        out.push(byte as u8);
                        continue;
                    }
                };
                let symbol = bits.symbol(&distances);
                let distance = 1 + bits.amount(symbol, 2);
                (0..length).for_each(|_| out.push(out[out.len() - distance]));
            }
        }
        if is_last {
            return out;
        }
    }
}
