//! A private temporary file that cannot outlive the program.

use std::fs::File;
use std::io;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// It is in the system's temporary folder, and is gone once it is closed, even by a crash.
pub fn scratch_file() -> io::Result<File> {
    static MADE: AtomicU64 = AtomicU64::new(0);
    let moment = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
    let name = format!("viewer-{}-{moment}-{}", std::process::id(), MADE.fetch_add(1, Relaxed));
    let path = std::env::temp_dir().join(name);
    let mut options = File::options();
    options.read(true).write(true).create_new(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    #[cfg(windows)]
    {
        const DELETE_ON_CLOSE: u32 = 0x0400_0000;
        std::os::windows::fs::OpenOptionsExt::custom_flags(&mut options, DELETE_ON_CLOSE);
    }
    let file = options.open(&path)?;
    // On Unix an open file outlives its name.
    #[cfg(unix)]
    std::fs::remove_file(&path)?;
    Ok(file)
}
