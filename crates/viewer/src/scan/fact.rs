//! The things that a header says, under the names by which they are printed.

/// Facts in the order in which they are listed. None is free text, a name, an ID or a date.
pub type Facts = Vec<(&'static str, Fact)>;

#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
    Unknown,
    Text(String),
    Number(f64),
    /// One that is not known is NaN.
    Numbers(Vec<f64>),
    Matrix([[f64; 4]; 4]),
}

impl From<&str> for Fact {
    fn from(text: &str) -> Self {
        if text.is_empty() { Self::Unknown } else { Self::Text(text.into()) }
    }
}

impl From<f64> for Fact {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl<T: Into<Fact>> From<Option<T>> for Fact {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Unknown, Into::into)
    }
}
