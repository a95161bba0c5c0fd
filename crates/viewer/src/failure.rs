use std::fmt::{self, Display};
use std::io::{self, Write};
use std::path::Path;

/// Why the viewer stops, as one message for its user.
#[derive(Debug)]
pub enum Failure {
    /// The command line is wrong, whatever the files hold.
    Usage(String),
    /// A file or a request cannot be served.
    Input(String),
}

impl Failure {
    pub fn input(cause: impl Display) -> Self {
        Self::Input(cause.to_string())
    }

    pub fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::Input(format!("{}: {cause}", path.display()))
    }

    pub fn exit_status(&self) -> u8 {
        match self {
            Self::Input(_) => 1,
            Self::Usage(_) => 2,
        }
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Usage(message) | Self::Input(message)) = self;
        f.write_str(message)
    }
}

/// Writes a line to stderr. If that is closed, there is nobody left to tell.
pub fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "viewer: {}", printable(&message.to_string()));
}

/// Text from a file or a file's name, made harmless to terminals and title bars.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "?")
}
