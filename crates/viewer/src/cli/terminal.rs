//! Pictures on a terminal, two pixels to a character.

use std::fmt::Write;

use hw6_graphics::{Color, MAX_PICTURE_SIDE, Pixmap};

/// The size in pixels that fills the terminal's width, for a picture of the proportions of `natural`.
pub fn size_like([width, height]: [usize; 2]) -> [usize; 2] {
    let columns = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    let columns = columns.filter(|columns| (1..=1000).contains(columns)).unwrap_or(80);
    [columns, (columns * height / width).next_multiple_of(2).clamp(2, MAX_PICTURE_SIDE)]
}

/// Each character is an upper half block, whose colour is one pixel and whose background is the next.
pub fn half_blocks(picture: &Pixmap) -> String {
    let mut text = String::new();
    for y in (0..picture.height()).step_by(2) {
        for x in 0..picture.width() {
            let [[a, b, c], [d, e, f]] =
                [y, y + 1].map(|y| picture.pixel(x, y).unwrap_or(Color::BLACK).to_rgb());
            let _ = write!(text, "\x1b[38;2;{a};{b};{c}m\x1b[48;2;{d};{e};{f}m▀");
        }
        text += "\x1b[0m\n";
    }
    text
}
