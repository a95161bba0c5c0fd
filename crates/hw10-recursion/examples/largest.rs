//! Lists the largest files under a folder.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use hw10_recursion::find_largest_files;

const USAGE: &str = "usage: largest [FOLDER] [-n COUNT]
Lists the COUNT (10) largest files under FOLDER (.), largest first.";

fn main() -> ExitCode {
    let (mut folder, mut count) = (None, 10);
    let mut arguments = std::env::args_os().skip(1);
    while let Some(argument) = arguments.next() {
        match argument.to_str() {
            Some("-h" | "--help") => {
                let _ = writeln!(io::stdout(), "{USAGE}");
                return ExitCode::SUCCESS;
            }
            Some("-n") => match arguments.next().and_then(|text| text.to_str()?.parse().ok()) {
                Some(number) => count = number,
                None => return misuse("-n takes a whole number"),
            },
            Some(flag) if flag.starts_with('-') => return misuse(&format!("unknown flag {flag}")),
            _ if folder.is_some() => return misuse("give one folder"),
            _ => folder = Some(PathBuf::from(argument)),
        }
    }
    match list(folder.unwrap_or_else(|| ".".into()), count) {
        Ok(status) => status,
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "largest: {error}");
            ExitCode::FAILURE
        }
    }
}

fn misuse(message: &str) -> ExitCode {
    let _ = writeln!(io::stderr(), "largest: {message}\n{USAGE}");
    ExitCode::from(2)
}

/// Like `du` and `find`, this fails if part of the tree could not be read.
fn list(folder: PathBuf, count: usize) -> io::Result<ExitCode> {
    let found = find_largest_files(&folder, count)?;
    for file in &found.files {
        writeln!(io::stdout(), "{:>10}  {}", readable(file.bytes), file.path.display())?;
    }
    if found.files.is_empty() && count > 0 {
        writeln!(io::stderr(), "largest: no files under {}", folder.display())?;
    }
    for missed in &found.unreadable {
        writeln!(io::stderr(), "largest: cannot read {}: {}", missed.path.display(), missed.error)?;
    }
    Ok(if found.unreadable.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn readable(bytes: u64) -> String {
    match bytes.max(1).ilog(1024) {
        0 => format!("{bytes} B  "),
        power => {
            let unit = ["KiB", "MiB", "GiB", "TiB", "PiB", "EiB"][power as usize - 1];
            format!("{:.1} {unit}", bytes as f64 / 1024f64.powi(power as i32))
        }
    }
}
