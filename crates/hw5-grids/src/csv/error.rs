use std::path::{Path, PathBuf};
use std::{fmt, io};

/// What is wrong with a CSV file. It displays as the file, the line, the cause and the way out.
#[derive(Debug)]
pub struct CsvError {
    path: PathBuf,
    fault: Fault,
}

/// The sorts of [`CsvError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CsvErrorKind {
    /// The file could not be opened or read.
    Io(io::ErrorKind),
    /// No line holds numbers.
    NoNumbers,
    /// A line is longer or shorter than the first.
    Ragged,
    /// A cell is empty or is not a number.
    NotANumber,
    /// A number is too large for the type that was asked for, or not whole.
    DoesNotFit,
    /// A comma or point may mark either decimals or thousands.
    Ambiguous,
    /// The lines do not make a volume of the given or inferred shape.
    Shape,
    /// The numbers are a table with named columns or rows, and not an image.
    NotAnImage,
    /// The file is past a limit.
    TooLarge,
}

impl CsvError {
    /// The sort of fault.
    pub fn kind(&self) -> CsvErrorKind {
        self.fault.kind
    }

    /// The cause and the way out, without the file and the line.
    pub fn message(&self) -> &str {
        &self.fault.message
    }

    /// The file. It is empty for text that came from a reader.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The line at fault, from 1, if it is one line.
    pub fn line(&self) -> Option<usize> {
        self.fault.line
    }
}

impl fmt::Display for CsvError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = Some(self.path.display().to_string()).filter(|file| !file.is_empty());
        let line = self.line().map(|line| format!("line {line}"));
        let place: Vec<String> = file.into_iter().chain(line).collect();
        if !place.is_empty() {
            write!(f, "{}: ", place.join(", "))?;
        }
        f.write_str(self.message())
    }
}

impl std::error::Error for CsvError {}

/// An error that does not know its file yet.
#[derive(Debug)]
pub(super) struct Fault {
    kind: CsvErrorKind,
    line: Option<usize>,
    message: String,
}

impl Fault {
    pub fn new(kind: CsvErrorKind, message: String) -> Self {
        Self { kind, line: None, message }
    }

    pub fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    pub fn in_file(self, path: &Path) -> CsvError {
        CsvError { path: path.to_owned(), fault: self }
    }

    pub fn in_no_file(self) -> CsvError {
        self.in_file(Path::new(""))
    }

    pub fn no_numbers() -> Self {
        let message = "found no line of numbers; save it as UTF-8 CSV, with one row a line";
        Self::new(CsvErrorKind::NoNumbers, message.to_owned())
    }

    pub fn too_large(limit: usize) -> Self {
        Self::new(CsvErrorKind::TooLarge, format!("over the limit of {limit} values; crop it"))
    }

    pub fn ragged(line: usize, found: usize, first: usize, expected: usize, last: bool) -> Self {
        let advice = if last && found < expected {
            "the file looks cut off, so copy or export it again"
        } else {
            "give every line the same number, and start a title with #"
        };
        let message = format!("{found} values, but line {first} has {expected}; {advice}");
        Self::new(CsvErrorKind::Ragged, message).on_line(line)
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        let kind = match error.kind() {
            io::ErrorKind::FileTooLarge | io::ErrorKind::OutOfMemory => CsvErrorKind::TooLarge,
            other => CsvErrorKind::Io(other),
        };
        Self::new(kind, error.to_string())
    }
}
