//! Voxels that are written out as text, read as if they were little-endian bytes.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};

use super::sample::Sample;

/// No number is spelled with more characters.
const MAX_LENGTH: usize = 400;

pub struct Spelled<R> {
    text: io::Bytes<R>,
    sample: Sample,
    /// What is left of the last number.
    bytes: VecDeque<u8>,
}

impl<R: BufRead> Spelled<R> {
    pub fn new(text: R, sample: Sample) -> Self {
        Self { text: text.bytes(), sample, bytes: VecDeque::new() }
    }

    /// Empty at the end of the text.
    fn next_word(&mut self) -> io::Result<String> {
        let mut word = String::new();
        while let Some(byte) = self.text.next().transpose()?.filter(|_| word.len() <= MAX_LENGTH) {
            if !(byte.is_ascii_whitespace() || byte == b',') {
                word.push(byte.into());
            } else if !word.is_empty() {
                break;
            }
        }
        Ok(word)
    }
}

impl<R: BufRead> Read for Spelled<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.bytes.is_empty() {
            let word = self.next_word()?;
            if word.is_empty() {
                return Ok(0);
            }
            let bytes = word.parse().ok().and_then(|value| self.sample.encode(value));
            let cause = || format!("{word:.20} is not a number of its type");
            self.bytes
                .extend(bytes.ok_or_else(|| io::Error::new(io::ErrorKind::InvalidData, cause()))?);
        }
        self.bytes.read(buffer)
    }
}
