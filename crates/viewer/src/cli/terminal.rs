//! Pictures on a terminal: whole where it can show them, and else two pixels to a character.

use std::fmt::Write;
use std::process::Command;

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
        // A terminal that was started from another may have inherited that one's `LC_TERMINAL`.
        let program = if program.is_empty() { remote } else { program };
        let is =
            |names: &[&str]| names.iter().any(|name| term.contains(name) || program.contains(name));
        // A multiplexer would swallow the picture, whatever terminal it runs in.
        let is_inside =
            ["TMUX", "STY", "ZELLIJ"].iter().any(|name| std::env::var_os(name).is_some());
        match is(&["tmux", "screen"]) || is_inside {
            false if is(&["kitty", "ghostty"]) => Some(Self::Kitty),
            false if is(&["iterm", "wezterm", "mintty"]) => Some(Self::ITerm),
            _ => None,
        }
    }

    /// `width` is the picture's, in pixels.
    pub fn showing(self, png: &[u8], width: usize) -> String {
        /// Kitty takes 4,096 letters at a time.
        const PART_BYTES: usize = 3072;
        let Self::Kitty = self else {
            return format!("\x1b]1337;File=inline=1;size={}:{}\x07\n", png.len(), base64(png));
        };
        // Kitty would cut off what is wider than its window. A character is at least 7 pixels wide.
        let fit =
            columns().filter(|columns| 7 * columns < width).map(|columns| format!("c={columns},"));
        // Show a PNG, and send no reply, which the shell would take as typed.
        let mut start = format!("a=T,f=100,q=2,{}", fit.unwrap_or_default());
        let mut text = String::new();
        for (number, part) in png.chunks(PART_BYTES).enumerate() {
            let has_more = u8::from((number + 1) * PART_BYTES < png.len());
            let _ = write!(text, "\x1b_G{start}m={has_more};{}\x1b\\", base64(part));
            start.clear();
        }
        text + "\n"
    }
}

fn given_columns() -> Option<usize> {
    std::env::var("COLUMNS").ok()?.parse().ok().filter(|columns| (1..=1000).contains(columns))
}

/// The terminal's width in characters. Shells seldom export it, and std cannot ask for it.
pub fn columns() -> Option<usize> {
    given_columns().or_else(|| {
        let said = Command::new("stty").arg("size").stdin(std::io::stdout()).output().ok()?.stdout;
        String::from_utf8(said)
            .ok()?
            .split_whitespace()
            .nth(1)?
            .parse()
            .ok()
            .filter(|&columns| columns > 0)
    })
}

/// The size in pixels that fills the terminal's width, for a picture of the proportions of `natural`.
pub fn size_like([width, height]: [usize; 2]) -> [usize; 2] {
    let columns =
        given_columns().unwrap_or_else(|| columns().map_or(80, |columns| columns.min(80)));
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
