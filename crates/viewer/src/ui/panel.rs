//! The panel on the right, and the status line below.

use hw6_graphics::{Align, Canvas, Color, Point, Rect, TextStyle, VerticalAlign};

use super::input::{Instruction, Pick};
use crate::figure::numbers::brief;

/// These and the other lengths are pixels at a scale of 1.
pub const PANEL_WIDTH: f64 = 340.0;
pub const STATUS_HEIGHT: f64 = 28.0;
pub const KEYS_WIDTH: f64 = 128.0;
pub const LINE_HEIGHT: f64 = 19.0;
const PADDING: f64 = 16.0;
const NAME_WIDTH: f64 = 62.0;
const HISTOGRAM_LINES: f64 = 3.0;
/// A longer note is cut short here.
const LINES_A_NOTE: usize = 2;

pub const BACKGROUND: Color = Color::hex(0x1b2028);
pub const RAISED: Color = Color::hex(0x2c3542);
pub const TEXT: Color = Color::hex(0xe6ebf2);
pub const QUIET: Color = Color::hex(0x9aa6b8);
pub const HEADING: Color = Color::hex(0x6fb7ff);
pub const KEYS: Color = Color::hex(0xffd479);

/// What a scene says of what is on screen.
#[derive(Default)]
pub struct PanelContent {
    pub notes: Vec<String>,
    pub sections: Vec<Section>,
    pub histogram: Option<Histogram>,
}

pub struct Section {
    pub heading: String,
    pub rows: Vec<Row>,
}

#[derive(Default)]
pub struct Row {
    pub name: String,
    pub value: String,
    pub swatch: Option<Color>,
    pub is_current: bool,
    pub is_faint: bool,
    /// A row of a list, which is picked by a click. Its value is set to the right.
    pub pick: Option<Pick>,
}

pub struct Histogram {
    pub heading: String,
    /// From 0 to 1, for equal bins across `span`.
    pub heights: Vec<f64>,
    pub span: [f64; 2],
    pub marked: [f64; 2],
}

pub fn left(size: f64, color: Color) -> TextStyle {
    TextStyle::new(size, color).aligned(Align::Left, VerticalAlign::Middle)
}

pub fn draw_status(canvas: &mut dyn Canvas, bar: Rect, status: &str, scale: f64) {
    canvas.fill_rect(bar, RAISED);
    let style = left(13.0 * scale, TEXT);
    let size = style.shrunk_to_fit(status, bar.width() - 20.0 * scale).size.max(10.0 * scale);
    canvas.draw_text(status, Point::new(10.0 * scale, bar.center().y), left(size, TEXT));
}

/// Draws the panel, with the instructions at its foot, and returns where each row of a list is.
pub fn draw(
    canvas: &mut dyn Canvas,
    rect: Rect,
    title: &str,
    content: &PanelContent,
    instructions: &[Instruction],
    scale: f64,
) -> Vec<(Rect, Pick)> {
    canvas.fill_rect(rect, BACKGROUND);
    let area = Rect { right: rect.left + PANEL_WIDTH * scale, ..rect }.inflated(-PADDING * scale);
    let notes: Vec<_> = content
        .notes
        .iter()
        .flat_map(|note| wrap(note, left(12.0 * scale, QUIET), area.width()))
        .collect();
    let essentials: Vec<_> = instructions.iter().filter(|line| line.is_essential).collect();
    let foot = 1.4 + essentials.len() as f64;
    let sections: f64 =
        content.sections.iter().map(|section| 1.4 + section.rows.len() as f64).sum();
    let histogram = content.histogram.as_ref().map_or(0.0, |_| 2.4 + HISTOGRAM_LINES);
    // In a low window the lines close up, and then what is above the instructions is cut short.
    let lines = 1.2 + 0.9 * notes.len() as f64 + sections + histogram + foot;
    let line = (area.height() / lines).clamp(14.0 * scale, LINE_HEIGHT * scale);
    let size = (line - 3.0 * scale).floor().min(13.0 * scale);
    let end = if content.sections.is_empty() { f64::INFINITY } else { area.bottom - foot * line };
    let mut column = Column { canvas, area, y: area.top + 0.3 * line, end, line, size, scale };

    column.text(title, 0.0, left(17.0 * scale, TEXT).bold());
    column.y += 1.2 * line;
    for note in &notes {
        column.text(note, 0.0, left(size.min(12.0 * scale), QUIET));
        column.y += 0.9 * line;
    }
    let mut picks = Vec::new();
    for section in &content.sections {
        column.heading(&section.heading);
        picks.extend(section.rows.iter().filter_map(|row| column.row(row)));
    }
    if let Some(histogram) = &content.histogram {
        column.histogram(histogram);
    }
    if end.is_finite() {
        column.y = (end + 0.6 * line).max(area.top + 1.5 * line);
        column.end = f64::INFINITY;
    }
    column.heading("Keys");
    for Instruction { keys, help, .. } in essentials {
        column.text(keys, 0.0, left(size, KEYS));
        column.text(help, KEYS_WIDTH * scale, left(size, TEXT));
        column.y += line;
    }
    picks
}

/// Draws lines from the top down. Nothing is drawn below `end`.
struct Column<'a> {
    canvas: &'a mut dyn Canvas,
    area: Rect,
    /// The middle of the next line.
    y: f64,
    end: f64,
    line: f64,
    size: f64,
    scale: f64,
}

impl Column<'_> {
    fn text(&mut self, text: &str, indent: f64, style: TextStyle) {
        self.text_within(
            text,
            indent,
            self.area.width() + 0.5 * PADDING * self.scale - indent,
            style,
        );
    }

    fn text_within(&mut self, text: &str, indent: f64, width: f64, style: TextStyle) {
        if self.y <= self.end {
            self.canvas.draw_text(
                &shortened(text, style, width),
                Point::new(self.area.left + indent, self.y),
                style,
            );
        }
    }

    fn heading(&mut self, heading: &str) {
        self.y += 0.4 * self.line;
        self.text(heading, 0.0, left(self.size, HEADING).bold());
        self.y += self.line;
    }

    fn row(&mut self, row: &Row) -> Option<(Rect, Pick)> {
        let Self { area, y, line, size, scale, .. } = *self;
        if y > self.end {
            return None;
        }
        let rect = Rect {
            left: area.left - 6.0 * scale,
            right: area.right + 6.0 * scale,
            top: (y - line / 2.0).round(),
            bottom: (y + line / 2.0).round(),
        };
        let style = left(size, if row.is_faint { QUIET.with_alpha(150) } else { TEXT });
        if row.pick.is_none() {
            self.text(&row.name, 0.0, left(size, QUIET));
            self.text(&row.value, NAME_WIDTH * scale, style);
        } else {
            if row.is_current {
                self.canvas.fill_rect(rect, RAISED);
            }
            if let Some(color) = row.swatch {
                self.canvas.fill_circle(Point::new(area.left + 5.0 * scale, y), 4.5 * scale, color);
            }
            let indent = row.swatch.map_or(0.0, |_| 16.0 * scale);
            let value_width = style.width(&row.value).min(0.62 * area.width());
            self.text_within(
                &row.name,
                indent,
                area.width() - indent - value_width - 10.0 * scale,
                style,
            );
            self.text_within(&row.value, area.width() - value_width, value_width, style);
        }
        self.y += line;
        row.pick.map(|pick| (rect, pick))
    }

    fn histogram(&mut self, Histogram { heading, heights, span: [low, high], marked }: &Histogram) {
        if self.y + (1.4 + HISTOGRAM_LINES) * self.line > self.end {
            return;
        }
        self.heading(heading);
        let top = (self.y - 0.4 * self.line).round();
        let plot = Rect { top, bottom: top + (HISTOGRAM_LINES * self.line).round(), ..self.area };
        let x_of = |share: f64| (plot.left + plot.width() * share.clamp(0.0, 1.0)).round();
        let [start, end] = marked.map(|value| x_of((value - low) / (high - low)));
        self.canvas.fill_rect(plot, Color::hex(0x12161c));
        self.canvas.fill_rect(Rect { left: start, right: end, ..plot }, HEADING.with_alpha(55));
        for (bin, height) in heights.iter().enumerate() {
            let [left, right] = [bin, bin + 1].map(|edge| x_of(edge as f64 / heights.len() as f64));
            self.canvas.fill_rect(
                Rect {
                    left,
                    right,
                    top: (plot.bottom - 0.95 * height * plot.height()).round(),
                    ..plot
                },
                QUIET,
            );
        }
        for x in [start, end - self.scale] {
            self.canvas.fill_rect(Rect { left: x, right: x + self.scale, ..plot }, HEADING);
        }
        self.y = plot.bottom + 0.6 * self.line;
        let style = left(self.size.min(12.0 * self.scale), QUIET);
        self.text(&brief(*low), 0.0, style);
        self.text(&brief(*high), plot.width() - style.width(&brief(*high)), style);
        self.y += self.line;
    }
}

/// `text`, or as much of it as fits before an ellipsis.
fn shortened(text: &str, style: TextStyle, width: f64) -> String {
    if style.width(text) <= width {
        return text.to_owned();
    }
    let mut room = width - style.width("…");
    let mut shown = String::new();
    for character in text.chars() {
        room -= style.width(character.encode_utf8(&mut [0; 4]));
        if room < 0.0 {
            break;
        }
        shown.push(character);
    }
    shown + "…"
}

fn wrap(text: &str, style: TextStyle, width: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        let is_last = lines.len() == LINES_A_NOTE;
        match lines.last_mut() {
            Some(line)
                if is_last || style.width(line) + style.width(" ") + style.width(word) <= width =>
            {
                *line = format!("{line} {word}");
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
