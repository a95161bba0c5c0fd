//! Pictures on a terminal: whole where it can show them, and else two pixels to a character.

use std::fmt::Write;

use common::internal::base64;
use hw6_graphics::{Color, MAX_PICTURE_SIDE, Pixmap};

/// The ways in which terminals take a PNG.
#[derive(Clone, Copy)]
pub enum Protocol {
    Kitty,
    ITerm,
}

impl Protocol {
    /// By what the terminal says of itself. `TERM` and `LC_TERMINAL` also come through ssh.
    pub fn of_this_terminal() -> Option<Self> {
        let [term, program, remote] = ["TERM", "TERM_PROGRAM", "LC_TERMINAL"]
            .map(|name| std::env::var(name).unwrap_or_default().to_lowercase());
        let is = |names: &[&str]| {
            [&term, &program, &remote]
                .iter()
                .any(|said| names.iter().any(|name| said.contains(name)))
        };
        // A multiplexer would swallow the picture, whatever terminal it runs in.
        match is(&["tmux", "screen"]) || std::env::var_os("TMUX").is_some() {
            false if is(&["kitty", "ghostty"]) => Some(Self::Kitty),
            false if is(&["iterm", "wezterm", "mintty"]) => Some(Self::ITerm),
            _ => None,
        }
    }

    pub fn showing(self, png: &[u8]) -> String {
        /// Kitty takes 4,096 letters at a time.
        const PART_BYTES: usize = 3072;
        let Self::Kitty = self else {
            return format!("\x1b]1337;File=inline=1;size={}:{}\x07\n", png.len(), base64(png));
        };
        let mut text = String::new();
        for (number, part) in png.chunks(PART_BYTES).enumerate() {
            // Show a PNG, and send no reply, which the shell would take as typed.
            let start = if number == 0 { "a=T,f=100,q=2," } else { "" };
            let has_more = u8::from((number + 1) * PART_BYTES < png.len());
            let _ = write!(text, "\x1b_G{start}m={has_more};{}\x1b\\", base64(part));
        }
        text + "\n"
    }
}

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
