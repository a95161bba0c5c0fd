//! A PNG writer without compression: each row is one stored deflate block in its own chunk.

use std::io::{self, Write};

use crate::Grid;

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

pub(super) fn write(pixels: &Grid<u32>, out: &mut dyn Write) -> io::Result<()> {
    const EIGHT_BIT_RGB: &[u8] = &[8, 2, 0, 0, 0];
    const ZLIB_HEADER: &[u8] = &[0x78, 0x01];
    const NO_FILTER: u8 = 0;

    let [width, height] = [pixels.cols(), pixels.rows()].map(|side| (side as u32).to_be_bytes());
    out.write_all(b"\x89PNG\r\n\x1a\n")?;
    chunk(out, b"IHDR", &[&width, &height, EIGHT_BIT_RGB])?;
    chunk(out, b"IDAT", &[ZLIB_HEADER])?;
    let (mut line, mut adler) = (Vec::new(), (1u64, 0u64));
    for (index, row) in pixels.iter_rows().enumerate() {
        line.clear();
        line.push(NO_FILTER);
        row.iter().for_each(|pixel| line.extend_from_slice(&pixel.to_be_bytes()[1..]));
        let sums =
            line.iter().fold(adler, |(a, b), &byte| (a + u64::from(byte), b + a + u64::from(byte)));
        adler = (sums.0 % 65_521, sums.1 % 65_521);
        let length = u16::try_from(line.len()).expect("the widest row fits in a block");
        let is_last = u8::from(index + 1 == pixels.rows());
        chunk(out, b"IDAT", &[&[is_last], &length.to_le_bytes(), &(!length).to_le_bytes(), &line])?;
    }
    chunk(out, b"IDAT", &[&((adler.1 << 16 | adler.0) as u32).to_be_bytes()])?;
    chunk(out, b"IEND", &[])
}

fn chunk(out: &mut dyn Write, kind: &[u8; 4], parts: &[&[u8]]) -> io::Result<()> {
    let body = [kind, &parts.concat()[..]].concat();
    let crc =
        body.iter().fold(!0, |crc: u32, &byte| CRC_TABLE[usize::from(crc as u8 ^ byte)] ^ crc >> 8);
    out.write_all(&((body.len() - kind.len()) as u32).to_be_bytes())?;
    out.write_all(&body)?;
    out.write_all(&(!crc).to_be_bytes())
}
