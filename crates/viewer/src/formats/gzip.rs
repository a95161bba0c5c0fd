//! Reading and writing gzip, through flate2.

use std::io::{self, BufRead, Read, Write};

use flate2::bufread::GzDecoder;
use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};

/// Deflate cannot shrink anything by more than this.
pub const BEST_RATIO: u64 = 1032;

/// Inflates member after member, and as `gzip -d` does, lets padding follow the last.
pub struct Members<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Members<R> {
    pub fn new(source: R) -> Self {
        Self(Some(GzDecoder::new(source)))
    }
}

impl<R: BufRead> Read for Members<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let length = member.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            let has_next = member.get_mut().fill_buf()?.first() == Some(&0x1f);
            let finished = self.0.take().filter(|_| has_next);
            self.0 = finished.map(|member| GzDecoder::new(member.into_inner()));
        }
        Ok(0)
    }
}

/// Part of a member's deflate stream. It ends on a byte and is not the last block, so pieces can be
/// made apart, on every core, and then simply follow each other (RFC 1951, 3.2.4).
pub struct Piece {
    bytes: Vec<u8>,
    checksum: Crc,
}

impl Piece {
    pub fn of(bytes: &[u8]) -> io::Result<Self> {
        // On scans, the higher levels take several times as long to save a few percent.
        let mut encoder =
            DeflateEncoder::new(Vec::with_capacity(bytes.len() / 2), Compression::new(4));
        encoder.write_all(bytes)?;
        encoder.flush()?;
        let mut checksum = Crc::new();
        checksum.update(bytes);
        Ok(Self { bytes: std::mem::take(encoder.get_mut()), checksum })
    }
}

/// Writes pieces as one member, because some readers stop after the first (RFC 1952, 2.2).
pub struct Member<'a> {
    out: &'a mut dyn Write,
    checksum: Crc,
}

impl<'a> Member<'a> {
    pub fn start(out: &'a mut dyn Write) -> io::Result<Self> {
        /// Deflate, with no name, time or system.
        const HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff];
        out.write_all(&HEADER)?;
        Ok(Self { out, checksum: Crc::new() })
    }

    pub fn add(&mut self, piece: &Piece) -> io::Result<()> {
        self.checksum.combine(&piece.checksum);
        self.out.write_all(&piece.bytes)
    }

    pub fn finish(self) -> io::Result<()> {
        const EMPTY_LAST_BLOCK: [u8; 2] = [3, 0];
        self.out.write_all(&EMPTY_LAST_BLOCK)?;
        self.out.write_all(
            &[self.checksum.sum(), self.checksum.amount()].map(u32::to_le_bytes).concat(),
        )
    }
}
