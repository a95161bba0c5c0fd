//! Why a scan cannot be read, drawn or written.

use std::fmt::{self, Display};
use std::io;
use std::path::{Path, PathBuf};

/// The sorts of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The system could not open, read or write the file.
    Io(io::ErrorKind),
    /// The file is cut off, or contradicts itself.
    Damaged,
    /// The file is healthy, but holds no image.
    NotAnImage,
    /// The file is healthy, but in a format or an encoding that is not read.
    Unsupported,
    /// The format needs the `scans` feature, which this build lacks.
    NeedsScansFeature,
    /// A header's file of voxels, or the header of such a file, is not there.
    MissingHalf,
    /// The file is past a limit.
    TooLarge,
    /// There is not enough memory.
    OutOfMemory,
    /// Text cannot be read as what it should hold.
    BadText,
    /// A CSV file's lines do not make a volume of the given or inferred shape.
    Shape,
    /// A shape was given for a file that is not CSV.
    NotCsv,
    /// A series was asked of something that is not DICOM.
    NotDicom,
    /// There is no such series, frame or place in the scan.
    OutOfRange,
    /// The scan does not say where its voxels lie.
    NoGeometry,
    /// The scan does not say how large its voxels are.
    NoSpacing,
    /// The output would replace a file that the scan was read from.
    OverwritesInput,
    /// A setting is unknown, has a wrong value, or conflicts with another. It has no path.
    BadSetting,
    /// The file was changed, replaced or removed while its frames were still being read.
    Changed,
}

/// An error that does not know its file yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub kind: ErrorKind,
    /// The rest of a sentence that starts with the file's name.
    pub cause: String,
    line: Option<usize>,
}

impl Fault {
    pub fn new(kind: ErrorKind, cause: impl Display) -> Self {
        Self { kind, cause: cause.to_string(), line: None }
    }

    pub fn damaged(sign: impl Display) -> Self {
        Self::new(ErrorKind::Damaged, format_args!("is damaged or cut off ({sign})"))
    }

    /// `remedy` says how to get a file that can be read.
    pub fn unsupported(what: impl Display, remedy: &str) -> Self {
        Self::new(
            ErrorKind::Unsupported,
            format_args!("is {what}, which is not supported; {remedy}"),
        )
    }

    #[cfg(not(feature = "scans"))]
    pub fn needs_scans(what: &str) -> Self {
        Self::new(ErrorKind::NeedsScansFeature, format_args!("{what} needs the scans feature"))
    }

    pub fn bad_text(line: usize, cause: impl Display) -> Self {
        Self::new(ErrorKind::BadText, cause).on_line(Some(line))
    }

    pub fn on_line(self, line: Option<usize>) -> Self {
        Self { line, ..self }
    }

    pub fn in_file(self, path: impl AsRef<Path>) -> Error {
        Error { path: path.as_ref().to_owned(), fault: self }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::damaged("it ends too soon"),
            io::ErrorKind::InvalidData | io::ErrorKind::InvalidInput => Self::damaged(error),
            io::ErrorKind::OutOfMemory => {
                Self::new(ErrorKind::OutOfMemory, "needs more memory than is available")
            }
            kind => Self::new(ErrorKind::Io(kind), error),
        }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        error.fault
    }
}

/// What went wrong, and with which file. It displays as the path and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    path: PathBuf,
    fault: Fault,
}

impl Error {
    pub(crate) fn bad_setting(cause: impl Display) -> Self {
        Fault::new(ErrorKind::BadSetting, cause).in_file("")
    }

    /// The rest of a sentence that starts with the file's name.
    pub(crate) fn cause(&self) -> &str {
        &self.fault.cause
    }

    /// The sort of fault.
    pub fn kind(&self) -> ErrorKind {
        self.fault.kind
    }

    /// The file at fault. In a DICOM folder it may be one slice.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.fault.kind == ErrorKind::BadSetting {
            return f.write_str(&self.fault.cause);
        }
        write!(f, "{}", self.path.display())?;
        if let Some(line) = self.fault.line {
            write!(f, ", line {line}")?;
        }
        write!(f, ": {}", self.fault.cause)
    }
}

impl std::error::Error for Error {}
