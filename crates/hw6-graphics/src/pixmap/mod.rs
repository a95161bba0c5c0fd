//! The back end that draws anti-aliased pixels.

mod animation;
mod disc;
mod drawing;
mod hairline;
mod paint;
mod png;
mod polygon;
mod small_text;
mod strokes;

use std::io::{self, Write};
use std::path::Path;

use crate::{Color, Grid, PictureSizeError, file, picture_size};
pub use animation::AnimatedPng;
use paint::Paint;

/// An opaque picture in memory. Colours blend as sRGB bytes.
#[derive(Clone)]
pub struct Pixmap {
    pixels: Grid<u32>,
    rasterizer: polygon::Rasterizer,
}

impl Pixmap {
    /// A white picture.
    ///
    /// # Errors
    /// If a side is 0 or more than [`MAX_PICTURE_SIDE`](crate::MAX_PICTURE_SIDE).
    pub fn new(width: usize, height: usize) -> Result<Self, PictureSizeError> {
        picture_size::check(width, height)?;
        let pixels = Grid::filled(height, width, Color::WHITE.to_hex());
        Ok(Self { pixels, rasterizer: polygon::Rasterizer::default() })
    }

    /// A picture with one pixel for each cell. Translucent colours are blended with white.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn from_grid(colors: &Grid<Color>) -> Result<Self, PictureSizeError> {
        let mut picture = Self::new(colors.cols(), colors.rows())?;
        for (pixel, &color) in picture.pixels.iter_mut().zip(colors) {
            Paint::from(color).blend(pixel, paint::FULL);
        }
        Ok(picture)
    }

    /// The number of pixels across.
    pub fn width(&self) -> usize {
        self.pixels.cols()
    }

    /// The number of pixels down.
    pub fn height(&self) -> usize {
        self.pixels.rows()
    }

    /// The colour in column `x` and row `y`, if that is on the picture.
    pub fn pixel(&self, x: usize, y: usize) -> Option<Color> {
        self.pixels.get((y, x)).map(|&pixel| Color::hex(pixel))
    }

    /// Paints the pixel in column `x` and row `y`, if that is on the picture.
    pub fn set_pixel(&mut self, x: usize, y: usize, color: Color) {
        if let Some(pixel) = self.pixels.get_mut((y, x)) {
            Paint::from(color).blend(pixel, paint::FULL);
        }
    }

    /// Every pixel as `0xRRGGBB`, row after row, which is what window libraries take.
    pub fn pixels(&self) -> &[u32] {
        self.pixels.as_slice()
    }

    /// [`pixels`](Self::pixels), for changing.
    pub fn pixels_mut(&mut self) -> &mut [u32] {
        self.pixels.as_mut_slice()
    }

    /// Copies as much of `source` as fits, with its top left in column `x` and row `y`.
    pub fn draw_pixmap(&mut self, source: &Pixmap, x: usize, y: usize) {
        let width = source.width().min(self.width().saturating_sub(x));
        for (row, from) in (y..self.height()).zip(source.pixels.iter_rows()).filter(|_| width > 0) {
            self.pixels.row_mut(row)[x..][..width].copy_from_slice(&from[..width]);
        }
    }

    /// Writes the picture as a PNG. A large one is compressed on every core.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_png(&self, mut out: impl Write) -> io::Result<()> {
        png::write(&self.pixels, None, &mut out)
    }

    /// As [`write_png`](Self::write_png), and records that it prints at so many pixels an inch.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_png_with_dpi(&self, mut out: impl Write, dpi: f64) -> io::Result<()> {
        png::write(&self.pixels, Some(dpi), &mut out)
    }

    /// Its rows as PNG filters and deflates them, which PDF also reads.
    pub(crate) fn deflated(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        png::compress(&self.pixels, &mut |part| bytes.write_all(part))
            .expect("memory takes any bytes");
        bytes
    }

    /// Saves the picture as a PNG file. A failure leaves any old file whole.
    ///
    /// # Errors
    /// If the file cannot be written, or its name has another extension than `.png`.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        file::save(path.as_ref(), "png", |out| self.write_png(out))
    }
}

impl PartialEq for Pixmap {
    fn eq(&self, other: &Self) -> bool {
        self.pixels == other.pixels
    }
}

impl Eq for Pixmap {}

impl std::fmt::Debug for Pixmap {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Pixmap {}x{}", self.width(), self.height())
    }
}
