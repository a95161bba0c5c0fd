use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;
/// More programs than would ever write one file at once.
const MAX_DRAFTS: usize = 1000;

/// Writes a draft beside `path` and then renames it, so that a failure leaves the old file whole.
///
/// A link is followed, even to a file that is not there yet. The draft has the old file's
/// permissions from the start. It is named `NAME.unfinished`, so that one that an interrupt leaves
/// behind is known for what it is, and the next write of that file removes it.
///
/// # Errors
/// If `write` or the file system fails, or `path` is read-only or not a regular file.
pub fn replace_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let target = end_of_links(path)?;
    let old = fs::metadata(&target).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    let (draft, file) = start_draft(&target, old.as_ref())?;
    let finish = || {
        // The umask may have narrowed the permissions that the draft was made with.
        old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        let mut out = BufWriter::new(&file);
        write(&mut out)?;
        // Otherwise a crash soon after the rename could leave neither the old bytes nor the new.
        out.into_inner()?.sync_all()?;
        fs::rename(&draft, &target)
    };
    finish().inspect_err(|_| drop(fs::remove_file(&draft)))
}

fn end_of_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(next) = fs::read_link(&path) else { return Ok(path) };
        path = path.with_file_name(next);
    }
    Err(io::Error::other("its links lead in a circle"))
}

/// A new draft, which is locked for as long as it is open. So a draft with no lock is abandoned.
fn start_draft(target: &Path, old: Option<&Metadata>) -> io::Result<(PathBuf, File)> {
    for number in 1..=MAX_DRAFTS {
        let draft = draft_beside(target, number);
        remove_if_abandoned(&draft);
        let file = match create_like(&draft, old) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => continue,
            file => file?,
        };
        // Another writer may have removed it just before the lock. Some file systems have no locks.
        if file.lock().is_err() || is_at(&file, &draft) {
            (number + 1..=MAX_DRAFTS)
                .find(|&later| !remove_if_abandoned(&draft_beside(target, later)));
            return Ok((draft, file));
        }
    }
    Err(io::Error::other("there are too many unfinished drafts of it"))
}

fn draft_beside(target: &Path, number: usize) -> PathBuf {
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    // A name has at most 255 bytes on most systems.
    let name = name.trim_start_matches('.');
    let name = &name[..name.floor_char_boundary(200)];
    let suffix = if number > 1 { format!("-{number}") } else { String::new() };
    target.with_file_name(format!("{name}.unfinished{suffix}"))
}

/// Returns whether there was a draft, abandoned or not.
fn remove_if_abandoned(draft: &Path) -> bool {
    let exists = fs::symlink_metadata(draft).is_ok_and(|found| found.is_file());
    if exists
        && let Ok(file) = File::options().write(true).open(draft)
        && file.try_lock().is_ok()
        && is_at(&file, draft)
    {
        let _ = fs::remove_file(draft);
    }
    exists
}

/// Whether `path` still names this open file.
fn is_at(file: &File, path: &Path) -> bool {
    #[cfg(unix)]
    let identity = |found: Metadata| std::os::unix::fs::MetadataExt::ino(&found);
    #[cfg(not(unix))]
    let identity = |found: Metadata| found.created().ok();
    file.metadata().ok().map(identity) == fs::metadata(path).ok().map(identity)
}

#[cfg_attr(not(unix), expect(unused_variables, reason = "only Unix has modes"))]
fn create_like(path: &Path, old: Option<&Metadata>) -> io::Result<File> {
    let mut options = File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    if let Some(old) = old {
        use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
        options.mode(old.permissions().mode() & 0o777);
    }
    options.open(path)
}
