//! The decorator, and what it expands to. Only the macro is part of the crate's interface.

use std::fmt::Display;
use std::io::{self, Write};

use common::Grid;
use itertools::Itertools;

/// Makes a function print its result, if that is a 2D list, and then return it unchanged.
///
/// A 2D list is a [`Grid`] or a `Vec<Vec<_>>` of things that implement `Display`, perhaps inside
/// `Some` or behind a reference. Any other result prints nothing. The function may be a method or
/// be generic, but has no `where` clause and does not return `impl Trait`.
///
/// ```
/// hw10_recursion::print_2d_list_result! {
///     fn products(n: usize) -> Vec<Vec<usize>> {
///         (0..n).map(|row| (0..n).map(|col| row * col).collect()).collect()
///     }
/// }
///
/// let table = products(3);
/// // [ 0 0 0 ]
/// // [ 0 1 2 ]
/// // [ 0 2 4 ]
/// assert_eq!(table[2], [0, 2, 4]);
/// ```
#[macro_export]
macro_rules! print_2d_list_result {
    // A function that returns nothing has nothing to print.
    (@seen [$($seen:tt)*] $body:block) => { $($seen)* $body };
    (@seen [$($seen:tt)*] -> $result:ty $body:block) => {
        $($seen)* -> $result {
            use $crate::print_2d_list_result::{Anything as _, List2d as _};
            // In a closure, an early `return` or `?` still comes back here.
            let result = $crate::print_2d_list_result::call(move || -> $result { $body });
            (&$crate::print_2d_list_result::Returned(&result)).print();
            result
        }
    };
    (@seen [$($seen:tt)*] $next:tt $($rest:tt)*) => {
        $crate::print_2d_list_result! { @seen [$($seen)* $next] $($rest)* }
    };
    ($(#[$attribute:meta])* $visibility:vis fn $($rest:tt)*) => {
        $crate::print_2d_list_result! { @seen [$(#[$attribute])* $visibility fn] $($rest)* }
    };
}

pub fn call<T>(body: impl FnOnce() -> T) -> T {
    body()
}

/// Method lookup prefers `List2d::print`, which takes this as it is, to `Anything::print`, which
/// needs one more `&`. That is how the result's type chooses what happens.
pub struct Returned<'a, T>(pub &'a T);

pub trait List2d {
    fn print(&self);
}

pub trait Anything {
    fn print(&self) {}
}

impl<T> Anything for &Returned<'_, T> {}

impl<T: Rows> List2d for Returned<'_, T> {
    fn print(&self) {
        let rows = self.0.rows_as_text();
        let width = rows.iter().flatten().map(|cell| cell.chars().count()).max().unwrap_or(0);
        let line = |row: &Vec<String>| {
            format!(
                "[{} ]\n",
                row.iter().format_with("", |cell, f| f(&format_args!(" {cell:>width$}")))
            )
        };
        // Unlike `print!`, this does not panic on a closed pipe, so the result still comes back.
        let _ = io::stdout().write_all(rows.iter().map(line).collect::<String>().as_bytes());
    }
}

pub trait Rows {
    fn rows_as_text(&self) -> Vec<Vec<String>>;
}

impl<T: Display> Rows for Grid<T> {
    fn rows_as_text(&self) -> Vec<Vec<String>> {
        self.map(T::to_string).to_rows()
    }
}

impl<T: Display> Rows for Vec<Vec<T>> {
    fn rows_as_text(&self) -> Vec<Vec<String>> {
        self.iter().map(|row| row.iter().map(T::to_string).collect()).collect()
    }
}

impl<T: Rows> Rows for Option<T> {
    fn rows_as_text(&self) -> Vec<Vec<String>> {
        self.as_ref().map(T::rows_as_text).unwrap_or_default()
    }
}

impl<T: Rows> Rows for &T {
    fn rows_as_text(&self) -> Vec<Vec<String>> {
        T::rows_as_text(self)
    }
}
