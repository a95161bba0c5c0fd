//! The layers of a session that did not open. They are in no picture, and are saved as they were.

use std::ffi::OsString;

use super::layer::Role;
use crate::scan::Error;

/// A flag, and its value if it takes one.
pub type Pair = (&'static str, Option<OsString>);

#[derive(Clone, Debug, PartialEq)]
pub struct Absent {
    /// Among the layers of the session that it came from.
    pub number: usize,
    /// How many of the document's layers come before it. Only the first scan has none.
    pub after: usize,
    pub role: Role,
    pub settings: Vec<Pair>,
    pub reason: Error,
    /// Whether its path follows the first scan's, so that another subject may have the file.
    pub follows_scan: bool,
    /// The layer that each letter of its formula stands for, unless that has been closed.
    pub letters: Vec<Option<Held>>,
}

/// One of the layers that a session holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Held {
    /// By its number in the document.
    Open(usize),
    /// By its own [number](Absent::number).
    Absent(usize),
}

impl Absent {
    pub fn warning(&self) -> String {
        let outcome = match self.after {
            0 => "A layer stands in for this scan, until another is opened in its place",
            _ => "This layer is left out, and stays in the session",
        };
        format!("{}. {outcome}", self.reason)
    }
}
