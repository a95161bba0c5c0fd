//! The instructions on the right, and the status line below.

use hw6_graphics::{Align, Canvas, Color, Point, Rect, Size, TextStyle, VerticalAlign};

use crate::input::Instructions;
use crate::scene::Describe;

pub const PANEL_WIDTH: usize = 340;
pub const STATUS_HEIGHT: usize = 28;

const PADDING: f64 = 16.0;
const KEYS_WIDTH: f64 = 128.0;
const LINE_HEIGHT: f64 = 19.5;
/// A longer note is cut short here. `--info` has all of it.
const LINES_A_NOTE: usize = 3;

const BACKGROUND: Color = Color::hex(0x1b2028);
const STATUS_BACKGROUND: Color = Color::hex(0x272e39);
const TEXT: Color = Color::hex(0xe6ebf2);
const QUIET: Color = Color::hex(0xb4becd);
const HEADING: Color = Color::hex(0x6fb7ff);
const KEYS: Color = Color::hex(0xffd479);

/// Draws everything in `frame` but the picture, which is at its top left.
pub fn draw(
    frame: &mut dyn Canvas,
    picture: Size,
    scene: &dyn Describe,
    groups: &[Instructions],
    status: &str,
) {
    let bounds = frame.bounds();
    let panel = Rect { left: picture.width, bottom: picture.height, ..bounds };
    frame.fill_rect(panel, BACKGROUND);
    draw_panel(frame, panel.inflated(-PADDING), scene, groups);

    let bar = Rect { top: picture.height, ..bounds };
    frame.fill_rect(bar, STATUS_BACKGROUND);
    let style = fitted(status, 13.0, TEXT, bar.width() - 20.0);
    frame.draw_text(status, Point::new(10.0, bar.center().y), style);
}

fn draw_panel(frame: &mut dyn Canvas, area: Rect, scene: &dyn Describe, groups: &[Instructions]) {
    let note_style = left(12.0, QUIET);
    let notes: Vec<_> =
        scene.notes().iter().flat_map(|note| wrap(note, note_style, area.width())).collect();
    // In a low window the lines close up, and then the letters shrink.
    let lines: f64 = groups.iter().map(|group| 1.4 + group.lines.len() as f64).sum();
    let line = (area.height() / (1.2 + 0.9 * notes.len() as f64 + lines)).clamp(11.0, LINE_HEIGHT);
    let size = (line - 2.0).floor().clamp(10.0, 13.0);

    let mut y = area.top + 0.3 * line;
    let title = scene.title();
    frame.draw_text(
        &title,
        Point::new(area.left, y),
        fitted(&title, 17.0, TEXT, area.width()).bold(),
    );
    y += 1.2 * line;
    for note in &notes {
        frame.draw_text(note, Point::new(area.left, y), left(size.min(12.0), QUIET));
        y += 0.9 * line;
    }
    for group in groups {
        y += 0.4 * line;
        frame.draw_text(group.heading, Point::new(area.left, y), left(size, HEADING).bold());
        y += line;
        for (keys, help) in &group.lines {
            frame.draw_text(keys, Point::new(area.left, y), left(size, KEYS));
            frame.draw_text(help, Point::new(area.left + KEYS_WIDTH, y), left(size, TEXT));
            y += line;
        }
    }
}

fn left(size: f64, color: Color) -> TextStyle {
    TextStyle::new(size, color).aligned(Align::Left, VerticalAlign::Middle)
}

/// Shrinks the text to fit, but only while it stays readable.
fn fitted(text: &str, size: f64, color: Color, width: f64) -> TextStyle {
    left(left(size, color).shrunk_to_fit(text, width).size.max(10.0), color)
}

fn wrap(text: &str, style: TextStyle, width: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if style.width(line) + style.width(" ") + style.width(word) <= width => {
                *line = format!("{line} {word}");
            }
            _ => lines.push(word.to_owned()),
        }
    }
    if lines.len() > LINES_A_NOTE {
        lines.truncate(LINES_A_NOTE);
        lines[LINES_A_NOTE - 1] += "...";
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::args::Args;
    use crate::scenes::SCENES;

    #[test]
    fn every_instruction_fits_its_column() {
        let (style, help_width) = (left(13.0, TEXT), PANEL_WIDTH as f64 - PADDING - KEYS_WIDTH);
        for kind in SCENES {
            let scene = (kind.open)(&Args::default(), Size::new(500.0, 500.0)).unwrap();
            for (keys, help) in scene.instructions().into_iter().flat_map(|group| group.lines) {
                assert!(style.width(&keys) < KEYS_WIDTH - 6.0, "{keys}");
                assert!(style.width(help) < help_width - 6.0, "{help}");
            }
        }
    }
}
