use std::fmt;

use itertools::Itertools;

/// Anything that the statement's "arbitrary list" may hold.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// An integer.
    Int(i64),
    /// A float, which is never an integer: not even `2.0`.
    Float(f64),
    /// A string.
    Text(String),
    /// A list of further values.
    List(Vec<Value>),
}

macro_rules! value_from {
    ($($type:ty => $variant:ident),*) => {$(
        impl From<$type> for Value {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

value_from!(i64 => Int, i32 => Int, f64 => Float, String => Text, &str => Text);

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

/// A float keeps its point, and a list is in brackets.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(int) => int.fmt(f),
            Self::Float(float) => fmt::Debug::fmt(float, f),
            Self::Text(text) => f.pad(text),
            Self::List(items) => f.pad(&format!("[{}]", items.iter().join(", "))),
        }
    }
}
