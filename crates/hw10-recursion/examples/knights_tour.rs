//! `create_knights_tour` under the decorator, which prints the tours and not the `None`.

use std::io::{self, Write};

use hw10_recursion::{Grid, create_knights_tour, print_2d_list_result};

print_2d_list_result! {
    fn printed_knights_tour(n: usize) -> Option<Grid<u32>> {
        create_knights_tour(n)
    }
}

fn main() -> io::Result<()> {
    for n in [4, 5, 8] {
        writeln!(io::stdout(), "n = {n}")?;
        if printed_knights_tour(n).is_none() {
            writeln!(io::stdout(), "no tour")?;
        }
    }
    Ok(())
}
