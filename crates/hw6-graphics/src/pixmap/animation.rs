//! Animated PNG, written a frame at a time.

use std::io::{self, Write};
use std::time::Duration;

use super::Pixmap;
use super::png::{self, chunk};

/// Writes pictures of one size as a PNG that plays in a loop. No frame is kept in memory.
///
/// A program that knows only still PNG shows the first frame.
///
/// ```
/// use std::time::Duration;
/// use hw6_graphics::{AnimatedPng, Canvas, Color, Pixmap, Point};
///
/// let mut film = AnimatedPng::new(Vec::new(), 10, Duration::from_millis(50));
/// for frame in 0..10 {
///     let mut picture = Pixmap::new(100, 20)?;
///     picture.fill_circle(Point::new(10.0 * f64::from(frame), 10.0), 8.0, Color::RED);
///     film.add_frame(&picture)?;
/// }
/// assert!(film.finish()?.starts_with(b"\x89PNG"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct AnimatedPng<W> {
    out: W,
    frames: u32,
    milliseconds: u16,
    added: u32,
    /// The first frame's.
    size: (usize, usize),
    /// Frames' chunks are numbered in one sequence.
    sequence: u32,
}

impl<W: Write> AnimatedPng<W> {
    /// Starts a film of exactly `frames` pictures, each of which shows for `delay`, up to a minute.
    pub fn new(out: W, frames: u32, delay: Duration) -> Self {
        let milliseconds = delay.as_millis().min(60_000) as u16;
        Self { out, frames, milliseconds, added: 0, size: (0, 0), sequence: 0 }
    }

    /// Writes the next frame.
    ///
    /// # Errors
    /// If writing fails, the film is full, or the picture's size is not the first frame's.
    pub fn add_frame(&mut self, picture: &Pixmap) -> io::Result<()> {
        const FOR_EVER: [u8; 4] = [0; 4];
        const AT_THE_CORNER: [u8; 8] = [0; 8];
        const REPLACES_THE_LAST: [u8; 2] = [0; 2];
        let Self { out, sequence, .. } = self;
        let size = (picture.width(), picture.height());
        let is_first = self.added == 0;
        if self.added == self.frames || (!is_first && size != self.size) {
            return Err(misuse("a frame is one too many, or is not of the film's size"));
        }
        if is_first {
            png::start(size.0, size.1, out)?;
            chunk(out, b"acTL", &[&self.frames.to_be_bytes(), &FOR_EVER])?;
        }
        let mut next_number = || std::mem::replace(sequence, *sequence + 1).to_be_bytes();
        let sides = [size.0, size.1].map(|side| (side as u32).to_be_bytes()).concat();
        let delay = [self.milliseconds, 1000].map(u16::to_be_bytes).concat();
        chunk(out, b"fcTL", &[&next_number(), &sides, &AT_THE_CORNER, &delay, &REPLACES_THE_LAST])?;
        png::compress(&picture.pixels, &mut |part| match is_first {
            true => chunk(out, b"IDAT", &[part]),
            false => chunk(out, b"fdAT", &[&next_number(), part]),
        })?;
        self.size = size;
        self.added += 1;
        Ok(())
    }

    /// Ends the file, and gives the writer back.
    ///
    /// # Errors
    /// If writing fails, or there are no frames or fewer than were promised.
    pub fn finish(mut self) -> io::Result<W> {
        if self.added < self.frames.max(1) {
            return Err(misuse("the film has fewer frames than were promised"));
        }
        chunk(&mut self.out, b"IEND", &[])?;
        Ok(self.out)
    }
}

fn misuse(message: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, message)
}
