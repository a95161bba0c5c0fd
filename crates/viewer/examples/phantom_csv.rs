//! Prints the phantom at 50x50x50 in the course's CSV layout, as it is in `fixtures/`.

use std::io::{self, Write};

use itertools::Itertools;

fn main() -> io::Result<()> {
    let (head, mut out) = (viewer::internal::phantom::volume(50, 50), io::stdout().lock());
    head.as_slice().chunks(50).try_for_each(|row| writeln!(out, "{}", row.iter().join(",")))
}
