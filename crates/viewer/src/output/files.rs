//! What `--out` can name, and the writing that all scenes share.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use common::Pos;
use common::internal::replace_file;
use hw6_graphics::Pixmap;
use itertools::Itertools;

use crate::cli::failure::Failure;
use crate::figure::new_pixmap;
use crate::formats::paths::{extension, unwritable, unzipped};
use crate::ui::scene::Table;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Png,
    Svg,
    Pdf,
    Csv,
    Nifti,
    ZippedNifti,
    Html,
    /// Half blocks on a terminal, and PNG in a pipe.
    Stdout,
}

impl Target {
    pub fn extension(self) -> Option<&'static str> {
        Some(match self {
            Self::Png => "png",
            Self::Svg => "svg",
            Self::Pdf => "pdf",
            Self::Csv => "csv",
            Self::Nifti => "nii",
            Self::ZippedNifti => "nii.gz",
            Self::Html => "html",
            Self::Stdout => return None,
        })
    }

    pub fn is_named_by(self, path: &Path) -> bool {
        match self {
            Self::Stdout => path == Path::new("-"),
            Self::ZippedNifti => extension(path) == "gz" && extension(&unzipped(path)) == "nii",
            _ => self.extension() == Some(&extension(path)),
        }
    }

    pub fn is_terminal(self) -> bool {
        self == Self::Stdout && io::stdout().is_terminal()
    }
}

/// A picture that is to be written to `path`, or is of the scan there.
pub fn picture_of([width, height]: [usize; 2], path: &Path) -> Result<Pixmap, Failure> {
    new_pixmap(width, height).map_err(|fault| {
        Failure::in_file(
            path,
            format!("a picture of {width}x{height} {}; give a smaller --size", fault.cause),
        )
    })
}

/// Refuses a file whose folder is not there, which is worth knowing before a long load.
pub fn check_folder(path: &Path) -> Result<(), Failure> {
    match path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        Some(folder) => Err(Failure::in_file(
            path,
            format!("cannot write it: there is no folder {}", folder.display()),
        )),
        None => Ok(()),
    }
}

/// Writes a file, or stdout for `-`. A failure leaves any old file whole.
pub fn write(
    path: &Path,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    let outcome = match Target::Stdout.is_named_by(path) {
        true => contents(&mut io::stdout().lock()).and_then(|()| io::stdout().flush()),
        false => replace_file(path, contents),
    };
    match outcome {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::input(unwritable(path, error)))
        }
        _ => Ok(()),
    }
}

/// Cells are numbers or single letters, so none needs quoting or can be taken for a formula.
pub fn write_table(
    path: &Path,
    Table { shape: (rows, cols), cell }: &Table,
) -> Result<(), Failure> {
    let line = |row| (0..*cols).map(move |col| cell(Pos { row, col })).format(",");
    write(path, |out| (0..*rows).try_for_each(|row| writeln!(out, "{}", line(row))))
}
