//! PDF's syntax: numbered objects, and the table of where each starts.

use itertools::Itertools;

use crate::Point;

pub(super) struct Document {
    text: String,
    offsets: Vec<usize>,
}

impl Document {
    pub fn new() -> Self {
        Self { text: "%PDF-1.4\n".into(), offsets: Vec::new() }
    }

    pub fn next_number(&self) -> usize {
        self.offsets.len() + 1
    }

    /// Adds an object, and returns its number.
    pub fn add(&mut self, object: &str) -> usize {
        let number = self.next_number();
        self.offsets.push(self.text.len());
        self.text += &format!("{number} 0 obj\n{object}\nendobj\n");
        number
    }

    pub fn add_stream(&mut self, content: &str) -> usize {
        self.add(&format!("<< /Length {} >>\nstream\n{content}\nendstream", content.len()))
    }

    pub fn finish(self, root: usize) -> String {
        let (size, table_start) = (self.next_number(), self.text.len());
        let entries = self.offsets.iter().map(|offset| format!("{offset:010} 00000 n \n")).join("");
        format!(
            "{}xref\n0 {size}\n0000000000 65535 f \n{entries}trailer\n<< /Size {size} /Root {root} 0 R >>\n\
             startxref\n{table_start}\n%%EOF\n",
            self.text
        )
    }
}

/// A thousandth is finer than any printer, and keeps the file small.
pub(super) fn number(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0 + 0.0
}

/// The operators that move to the first point, and draw lines through the rest.
pub(super) fn path(points: &[Point]) -> String {
    let operator = |(index, point): (usize, &Point)| {
        format!("{} {} {}", number(point.x), number(point.y), if index == 0 { 'm' } else { 'l' })
    };
    points.iter().enumerate().map(operator).join(" ")
}
