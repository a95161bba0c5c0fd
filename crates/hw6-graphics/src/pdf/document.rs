//! PDF's syntax: numbered objects, and the table of where each starts.

use itertools::Itertools;

use crate::Point;

pub(super) struct Document {
    bytes: Vec<u8>,
    offsets: Vec<usize>,
}

impl Document {
    /// The comment's high bytes tell programs that the file is binary.
    pub fn new() -> Self {
        Self { bytes: "%PDF-1.4\n%\u{e2}\u{e3}\n".into(), offsets: Vec::new() }
    }

    pub fn next_number(&self) -> usize {
        self.offsets.len() + 1
    }

    /// Adds an object, and returns its number.
    pub fn add(&mut self, object: &str) -> usize {
        self.add_parts(&[object.as_bytes()])
    }

    /// `entries` are any for its dictionary beside its length.
    pub fn add_stream(&mut self, entries: &str, content: impl AsRef<[u8]>) -> usize {
        let head = format!("<< {entries}/Length {} >>\nstream\n", content.as_ref().len());
        self.add_parts(&[head.as_bytes(), content.as_ref(), b"\nendstream"])
    }

    fn add_parts(&mut self, parts: &[&[u8]]) -> usize {
        let number = self.next_number();
        self.offsets.push(self.bytes.len());
        self.bytes.extend(
            [format!("{number} 0 obj\n").as_bytes(), &parts.concat(), b"\nendobj\n"].concat(),
        );
        number
    }

    pub fn finish(mut self, root: usize) -> Vec<u8> {
        let (size, table_start) = (self.next_number(), self.bytes.len());
        let entries = self.offsets.iter().map(|offset| format!("{offset:010} 00000 n \n")).join("");
        let end = format!(
            "xref\n0 {size}\n0000000000 65535 f \n{entries}trailer\n<< /Size {size} /Root {root} 0 R >>\n\
             startxref\n{table_start}\n%%EOF\n"
        );
        self.bytes.extend(end.bytes());
        self.bytes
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
