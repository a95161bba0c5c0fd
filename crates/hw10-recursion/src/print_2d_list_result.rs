//! The decorator, and what it expands to. Only the macro is part of the crate's interface.

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::{self, Write};
use std::rc::Rc;
use std::sync::Arc;

use common::Grid;
use itertools::Itertools;

/// Makes each function in it print its result, if that is a 2D list, and then return it unchanged.
///
/// A 2D list is a [`Grid`], or a list of lists, of things that implement `Display`. A list is a
/// `Vec`, a `VecDeque`, an array or a slice. The whole may be inside `Some`, `Ok`, `Box`, `Rc` or
/// `Arc`, or behind a reference. Any other result prints nothing.
///
/// The functions may be methods, be generic and have `where` clauses. The choice to print is made
/// from the written type, so `Vec<Vec<T>>` prints only if `T: Display` is among the bounds, and a
/// bare `T` never does. A function that is `const` or `async`, or returns `impl Trait`, does not
/// compile:
///
/// ```compile_fail
/// hw10_recursion::print_2d_list_result! { async fn later() -> Vec<Vec<u8>> { vec![] } }
/// ```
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
    // The signature is gathered a token at a time, up to its result, its `where` clause or its body.
    (@head [$($head:tt)*] -> $result:ty where $($rest:tt)*) => {
        $crate::print_2d_list_result! { @bounds [$($head)* -> $result where] [$result] $($rest)* }
    };
    (@head [$($head:tt)*] -> $result:ty { $($body:tt)* } $($rest:tt)*) => {
        $crate::print_2d_list_result! { @bounds [$($head)* -> $result] [$result] { $($body)* } $($rest)* }
    };
    (@head [$($head:tt)*] -> $result:ty $body:block) => {
        $crate::print_2d_list_result! { @bounds [$($head)* -> $result] [$result] { $body } }
    };
    (@head [$($head:tt)*] where $($rest:tt)*) => {
        $crate::print_2d_list_result! { @bounds [$($head)* where] [()] $($rest)* }
    };
    // A function that returns nothing has nothing to print.
    (@head [$($head:tt)*] $body:block $($rest:tt)*) => {
        $($head)* $body
        $crate::print_2d_list_result! { $($rest)* }
    };
    (@head [$($head:tt)*] $next:tt $($rest:tt)*) => {
        $crate::print_2d_list_result! { @head [$($head)* $next] $($rest)* }
    };
    (@bounds [$($head:tt)*] [$result:ty] $body:block $($rest:tt)*) => {
        $($head)* {
            use $crate::print_2d_list_result::{Anything as _, List2d as _};
            // In a closure, an early `return` or `?` still comes back here.
            let result = $crate::print_2d_list_result::call(move || -> $result { $body });
            (&$crate::print_2d_list_result::Returned(&result)).print();
            result
        }
        $crate::print_2d_list_result! { $($rest)* }
    };
    (@bounds [$($head:tt)*] $result:tt $next:tt $($rest:tt)*) => {
        $crate::print_2d_list_result! { @bounds [$($head)* $next] $result $($rest)* }
    };
    ($(#[$attribute:meta])* $visibility:vis fn $($rest:tt)*) => {
        $crate::print_2d_list_result! { @head [$(#[$attribute])* $visibility fn] $($rest)* }
    };
    () => {};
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

pub trait Row {
    fn cells_as_text(&self) -> Vec<String>;
}

/// Each kind of list is a row if it holds things to display, and a 2D list if it holds rows.
macro_rules! lists {
    ($([$($generics:tt)*] $list:ty;)*) => {$(
        impl<T: Display, $($generics)*> Row for $list {
            fn cells_as_text(&self) -> Vec<String> {
                self.iter().map(T::to_string).collect()
            }
        }

        impl<T: Row, $($generics)*> Rows for $list {
            fn rows_as_text(&self) -> Vec<Vec<String>> {
                self.iter().map(T::cells_as_text).collect()
            }
        }
    )*};
}

lists! {
    [] Vec<T>;
    [] VecDeque<T>;
    [] [T];
    [const N: usize] [T; N];
}

/// A pointer to a row or a 2D list is one too.
macro_rules! pointers {
    ($($pointer:ty),*) => {$(
        impl<T: Row + ?Sized> Row for $pointer {
            fn cells_as_text(&self) -> Vec<String> {
                T::cells_as_text(self)
            }
        }

        impl<T: Rows + ?Sized> Rows for $pointer {
            fn rows_as_text(&self) -> Vec<Vec<String>> {
                T::rows_as_text(self)
            }
        }
    )*};
}

pointers!(&T, &mut T, Box<T>, Rc<T>, Arc<T>);

impl<T: Rows> Rows for Option<T> {
    fn rows_as_text(&self) -> Vec<Vec<String>> {
        self.as_ref().map(T::rows_as_text).unwrap_or_default()
    }
}

impl<T: Rows, E> Rows for Result<T, E> {
    fn rows_as_text(&self) -> Vec<Vec<String>> {
        self.as_ref().ok().rows_as_text()
    }
}
