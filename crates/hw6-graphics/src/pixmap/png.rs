//! PNG: each row less a guess at it, deflated, in chunks with checksums.

use std::io::{self, Write};
use std::ops::Range;

use common::internal::map_in_parallel;
use itertools::izip;

use crate::{Grid, deflate};

/// Bands of about this many pixels are compressed apart, so that every core can take one.
const BAND: usize = 1 << 16;
/// Compressed bytes are written once there are this many.
const PART_BYTES: usize = 1 << 16;
const ADLER_MODULUS: u64 = 65_521;

const CRC_TABLE: [u32; 256] = {
    let mut table = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        let (mut crc, mut bit) = (byte as u32, 0);
        while bit < 8 {
            crc = (crc >> 1) ^ (0xedb8_8320 * (crc & 1));
            bit += 1;
        }
        table[byte] = crc;
        byte += 1;
    }
    table
};

pub(super) fn write(pixels: &Grid<u32>, dpi: Option<f64>, out: &mut dyn Write) -> io::Result<()> {
    const IN_METRES: &[u8] = &[1];
    start(pixels.cols(), pixels.rows(), out)?;
    if let Some(dpi) = dpi {
        let per_metre = ((dpi / 0.0254).round() as i32).max(1).to_be_bytes();
        chunk(out, b"pHYs", &[&per_metre, &per_metre, IN_METRES])?;
    }
    compress(pixels, &mut |part| chunk(out, b"IDAT", &[part]))?;
    chunk(out, b"IEND", &[])
}

pub(super) fn start(width: usize, height: usize, out: &mut dyn Write) -> io::Result<()> {
    const EIGHT_BIT_RGB: &[u8] = &[8, 2, 0, 0, 0];
    let [width, height] = [width, height].map(|side| (side as u32).to_be_bytes());
    out.write_all(b"\x89PNG\r\n\x1a\n")?;
    chunk(out, b"IHDR", &[&width, &height, EIGHT_BIT_RGB])
}

pub(super) fn chunk(out: &mut dyn Write, kind: &[u8; 4], parts: &[&[u8]]) -> io::Result<()> {
    let body = [kind, &parts.concat()[..]].concat();
    let crc =
        body.iter().fold(!0, |crc: u32, &byte| CRC_TABLE[usize::from(crc as u8 ^ byte)] ^ crc >> 8);
    out.write_all(&((body.len() - kind.len()) as u32).to_be_bytes())?;
    out.write_all(&body)?;
    out.write_all(&(!crc).to_be_bytes())
}

struct Band {
    compressed: Vec<u8>,
    sums: Adler,
    is_last: bool,
}

/// Hands `emit` the picture's zlib stream, a part at a time.
pub(super) fn compress(
    pixels: &Grid<u32>,
    emit: &mut dyn FnMut(&[u8]) -> io::Result<()>,
) -> io::Result<()> {
    const ZLIB_HEADER: [u8; 2] = [0x78, 0x5e];
    let height = pixels.rows();
    let band_rows = BAND.div_ceil(pixels.cols());
    let mut part = ZLIB_HEADER.to_vec();
    let mut sums = Adler { length: 0, sum: 1, sum_of_sums: 0 };
    let compress_band = |top: usize| {
        let filtered = filter(pixels, top..height.min(top + band_rows));
        let is_last = top + band_rows >= height;
        let compressed = deflate::compress(&filtered, is_last);
        Band { compressed, sums: Adler::of(&filtered), is_last }
    };
    let tops = (0..height).step_by(band_rows);
    map_in_parallel(tops, 16 * height * pixels.cols(), compress_band, |band| {
        sums = sums.then(band.sums);
        part.extend(band.compressed);
        if band.is_last {
            part.extend(((sums.sum_of_sums << 16 | sums.sum) as u32).to_be_bytes());
        }
        if band.is_last || part.len() >= PART_BYTES {
            emit(&part)?;
            part.clear();
        }
        Ok(())
    })
}

/// The two sums of zlib's checksum, over some bytes.
#[derive(Clone, Copy, Default)]
struct Adler {
    length: u64,
    sum: u64,
    sum_of_sums: u64,
}

impl Adler {
    fn of(bytes: &[u8]) -> Self {
        // Summing each of 16 columns apart lets the compiler vectorise the loop.
        let piece = |bytes: &[u8]| {
            let (rows, rest) = bytes.as_chunks::<16>();
            let (mut sums, mut earlier) = ([0u32; 16], [0u32; 16]);
            for row in rows {
                for (sum, earlier, &byte) in izip!(&mut sums, &mut earlier, row) {
                    *earlier += *sum;
                    *sum += u32::from(byte);
                }
            }
            let weighted =
                (0..16).map(|i| 16 * u64::from(earlier[i]) + (16 - i as u64) * u64::from(sums[i]));
            let sum = sums.iter().copied().map(u64::from).sum();
            let whole_rows =
                Self { length: 16 * rows.len() as u64, sum, sum_of_sums: weighted.sum() };
            let one = |&byte: &u8| Self { length: 1, sum: byte.into(), sum_of_sums: byte.into() };
            rest.iter().map(one).fold(whole_rows, Self::then)
        };
        bytes.chunks(1 << 16).map(piece).fold(Self::default(), Self::then)
    }

    fn then(self, next: Self) -> Self {
        Self {
            length: self.length + next.length,
            sum: (self.sum + next.sum) % ADLER_MODULUS,
            sum_of_sums: (self.sum_of_sums + self.sum * next.length + next.sum_of_sums)
                % ADLER_MODULUS,
        }
    }
}

/// Each row as the number of its filter, and its bytes less that filter's guesses. The filter is
/// the one that leaves the smallest differences.
fn filter(pixels: &Grid<u32>, rows: Range<usize>) -> Vec<u8> {
    const LEFT: u8 = 1;
    const ABOVE: u8 = 2;
    const PAETH: u8 = 4;
    let length = 3 * pixels.cols();
    // A black pixel stands before each row, and a byte after it takes the overhang of the last word.
    let unpack = |row: usize, bytes: &mut [u8]| {
        for (index, pixel) in pixels.row(row).iter().enumerate() {
            bytes[3 + 3 * index..][..4].copy_from_slice(&(pixel << 8).to_be_bytes());
        }
    };
    let (mut above, mut here) = (vec![0; length + 4], vec![0; length + 4]);
    if rows.start > 0 {
        unpack(rows.start - 1, &mut above);
    }
    let mut candidates = [LEFT, ABOVE, PAETH].map(|filter| (filter, vec![0u8; length]));
    let mut filtered = Vec::with_capacity(rows.len() * (length + 1));
    for row in rows {
        if row > 0 && pixels.row(row) == pixels.row(row - 1) {
            filtered.push(ABOVE);
            filtered.resize(filtered.len() + length, 0);
            continue;
        }
        unpack(row, &mut here);
        let [(_, by_left), (_, by_above), (_, by_paeth)] = &mut candidates;
        subtract(by_left, &here, &above, |left, _, _| left);
        subtract(by_above, &here, &above, |_, above, _| above);
        subtract(by_paeth, &here, &above, paeth);
        let size = |bytes: &[u8]| {
            bytes.iter().map(|&byte| u32::from(byte.min(byte.wrapping_neg()))).sum::<u32>()
        };
        if let Some((filter, bytes)) = candidates.iter().min_by_key(|(_, bytes)| size(bytes)) {
            filtered.push(*filter);
            filtered.extend_from_slice(bytes);
        }
        std::mem::swap(&mut above, &mut here);
    }
    filtered
}

/// `guess` takes the bytes to the left, above, and above and to the left.
#[inline]
fn subtract(out: &mut [u8], here: &[u8], above: &[u8], guess: impl Fn(u8, u8, u8) -> u8) {
    for (out, &byte, &left, &up, &corner) in izip!(out, &here[3..], here, &above[3..], above) {
        *out = byte.wrapping_sub(guess(left, up, corner));
    }
}

/// The neighbour that is nearest to `left + above - corner`.
#[inline]
fn paeth(left: u8, above: u8, corner: u8) -> u8 {
    let from_left = above.abs_diff(corner);
    let from_above = left.abs_diff(corner);
    let is_same_side = (left < corner) == (above < corner);
    let from_corner = if is_same_side { u8::MAX } else { from_left.abs_diff(from_above) };
    let (nearer, distance) =
        if from_left <= from_above { (left, from_left) } else { (above, from_above) };
    if distance <= from_corner { nearer } else { corner }
}
