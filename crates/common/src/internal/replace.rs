use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Writes a file beside `path` and then renames it, so that a failure leaves the old file whole.
///
/// A link is followed, and an old file's permissions are kept.
///
/// # Errors
/// If `write` or the file system fails, or `path` is read-only or not a regular file.
pub fn replace_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    static DRAFTS: AtomicUsize = AtomicUsize::new(0);

    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&target).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    let number = DRAFTS.fetch_add(1, Ordering::Relaxed);
    let draft = target.with_file_name(format!(".draft-{}-{number}", process::id()));
    let mut out = BufWriter::new(File::create_new(&draft)?);
    let finish = || {
        write(&mut out)?;
        let file = out.into_inner()?;
        old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        drop(file);
        fs::rename(&draft, &target)
    };
    finish().inspect_err(|_| drop(fs::remove_file(&draft)))
}
