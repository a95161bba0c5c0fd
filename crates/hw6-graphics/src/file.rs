//! Saving, for every back end.

use std::io::{self, Write};
use std::path::Path;

use common::internal::replace_file;

/// Each format's extension, and the type that writes it.
const BACK_ENDS: [(&str, &str); 3] = [("png", "a Pixmap"), ("svg", "an Svg"), ("pdf", "a Pdf")];

/// Refuses a name that promises another back end's format, and puts the path in any error.
pub(crate) fn save(
    path: &Path,
    format: &str,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let extension = path.extension().unwrap_or_default();
    let promised = BACK_ENDS.iter().find(|(name, _)| extension.eq_ignore_ascii_case(name));
    let outcome = match promised {
        Some((other, back_end)) if *other != format => {
            let message =
                format!("this picture saves as .{format}; for .{other}, draw on {back_end}");
            Err(io::Error::new(io::ErrorKind::InvalidInput, message))
        }
        _ => replace_file(path, write),
    };
    outcome.map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", path.display())))
}
