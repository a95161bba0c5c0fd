//! Reading and writing gzip, through flate2.

use std::io::{self, BufRead, Read, Write};

use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;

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

/// One whole member. Members may simply follow each other, so several can be made at once.
pub fn member(bytes: &[u8]) -> io::Result<Vec<u8>> {
    // On scans, the higher levels take several times as long to save a few percent.
    let mut encoder = GzEncoder::new(Vec::with_capacity(bytes.len() / 2), Compression::new(4));
    encoder.write_all(bytes)?;
    encoder.finish()
}
