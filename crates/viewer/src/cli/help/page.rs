//! Text that is laid out for a terminal of some width.

use itertools::Itertools;

/// On a narrower terminal, lines run over.
const NARROWEST: usize = 30;
const INDENT: usize = 2;
/// A table's right column starts here if that leaves it room, and else under the left one.
const COLUMN: usize = 28;
const LEAST_ROOM: usize = 32;

pub struct Page {
    lines: Vec<String>,
    width: usize,
}

impl Page {
    pub fn new(width: usize) -> Self {
        Self { lines: Vec::new(), width: width.max(NARROWEST) }
    }

    /// Starts a paragraph, after a blank line unless it is the first.
    pub fn paragraph(&mut self, text: &str) {
        if !self.lines.is_empty() {
            self.lines.push(String::new());
        }
        self.lines.extend(text.lines().flat_map(|line| wrapped(line.split(' '), self.width)));
    }

    /// A row of a table: a term, and what it means.
    pub fn row(&mut self, term: &str, meaning: &str) {
        let column = self.column(COLUMN);
        self.hang(term, column, wrapped(meaning.split(' '), self.width - column));
    }

    /// A row whose right side is a command, which starts at `column`.
    pub fn job(&mut self, job: &str, column: usize, command: &str) {
        let column = self.column(column);
        self.hang(job, column, continued(command, self.width - column));
    }

    pub fn command(&mut self, command: &str) {
        self.indent(INDENT, continued(command, self.width - INDENT));
    }

    pub fn into_text(self) -> String {
        self.lines.join("\n")
    }

    fn column(&self, wanted: usize) -> usize {
        if wanted + LEAST_ROOM <= self.width { wanted } else { 3 * INDENT }
    }

    /// The term has a line of its own if it would reach the column.
    fn hang(&mut self, term: &str, column: usize, mut lines: Vec<String>) {
        let term = format!("{:INDENT$}{}", "", term.trim_end());
        if length(&term) + 2 <= column {
            self.lines.push(format!("{term:column$}{}", lines.remove(0)));
        } else {
            self.lines.push(term);
        }
        self.indent(column, lines);
    }

    fn indent(&mut self, column: usize, lines: Vec<String>) {
        self.lines.extend(lines.iter().map(|line| format!("{:column$}{line}", "")));
    }
}

fn length(text: &str) -> usize {
    text.chars().count()
}

/// As many words on each line as fit. A word is never cut.
fn wrapped<'a>(words: impl Iterator<Item = &'a str>, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut().filter(|line| length(line) + 1 + length(word) <= width) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.into()),
        }
    }
    lines
}

/// A command on as many lines as it needs. It breaks only before a flag, and a shell reads it as one.
fn continued(command: &str, width: usize) -> Vec<String> {
    const BREAK: &str = " \\\n  ";
    if length(command) <= width {
        return vec![command.into()];
    }
    let flags = command.replace(" --", "\n--").replace(" -o ", "\n-o ");
    let lines = wrapped(flags.lines(), width - (BREAK.len() - 1));
    lines.join(BREAK).lines().map(String::from).collect_vec()
}
