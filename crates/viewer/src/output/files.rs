//! The writing that all scenes share.

use std::io::{self, Write};
use std::path::Path;

use common::internal::replace_file;
use hw6_graphics::Pixmap;

use super::target::Target;
use crate::figure::new_pixmap;
use crate::formats::paths::unwritable;
use crate::scan::{Error, ErrorKind, Fault};

/// A picture that is to be written to `path`, or is of the scan there.
pub fn picture_of([width, height]: [usize; 2], path: &Path) -> Result<Pixmap, Error> {
    new_pixmap(width, height).map_err(|fault| {
        let cause = format!("a picture of {width}x{height} {}; give a smaller --size", fault.cause);
        Fault::new(ErrorKind::OutOfMemory, cause).in_file(path)
    })
}

/// Refuses a file whose folder is not there, which is worth knowing before a long load.
pub fn check_folder(path: &Path) -> Result<(), Error> {
    match path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        Some(folder) => {
            let cause = format!("there is no folder {}", folder.display());
            Err(unwritable(path, io::Error::new(io::ErrorKind::NotADirectory, cause)))
        }
        None => Ok(()),
    }
}

/// Writes a file, or stdout for `-`. A failure leaves any old file whole.
pub fn write(
    path: &Path,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    let outcome = match Target::Stdout.is_named_by(path) {
        true => contents(&mut io::stdout().lock()).and_then(|()| io::stdout().flush()),
        false => replace_file(path, contents),
    };
    match outcome {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(unwritable(path, error)),
        _ => Ok(()),
    }
}
