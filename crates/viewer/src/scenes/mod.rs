//! The scenes. A new one is a module and a line in [`SCENES`].

mod fractal;
mod knight;
mod star;
mod sudoku;
mod volume;
mod word_search;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::failure::Failure;
use crate::scene::SceneKind;

/// In the order that Tab follows. The first is the one that needs no name.
pub const SCENES: &[&SceneKind] = &[
    &volume::SCENE,
    &star::SCENE,
    &sudoku::SCENE,
    &fractal::SUN,
    &fractal::STELLA,
    &fractal::KIMCHEE,
    &knight::SCENE,
    &word_search::SCENE,
];

/// Reads a board or a word list.
fn read_small_text(path: &Path) -> Result<String, Failure> {
    const LIMIT: u64 = 1 << 20;
    let mut bytes = Vec::new();
    let read = |file: File| file.take(LIMIT + 1).read_to_end(&mut bytes);
    let length = File::open(path)
        .and_then(read)
        .map_err(|error: io::Error| Failure::in_file(path, error))?;
    if length as u64 > LIMIT {
        return Err(Failure::in_file(path, "is over the limit of 1 MiB"));
    }
    String::from_utf8(bytes)
        .map_err(|_| Failure::in_file(path, "is not UTF-8 text; save it as UTF-8"))
}
