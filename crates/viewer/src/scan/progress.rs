use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

/// How far the current stage of a load has come.
#[derive(Default)]
pub struct Progress {
    done: AtomicU64,
    total: AtomicU64,
}

impl Progress {
    /// Runs `load`. If that takes long and stderr is a terminal, one line there follows it.
    pub fn watch<R>(name: &str, load: impl FnOnce(&Progress) -> R) -> R {
        let progress = &Progress::default();
        let (running, finished) = mpsc::channel::<()>();
        let report = move || {
            let (start, mut clear) = (Instant::now(), "");
            while finished.recv_timeout(Duration::from_millis(300))
                == Err(RecvTimeoutError::Timeout)
            {
                let state = match (100 * progress.done.load(Relaxed))
                    .checked_div(progress.total.load(Relaxed))
                {
                    Some(percent) => format!("{percent}%"),
                    None => format!("{:.1} s", start.elapsed().as_secs_f64()),
                };
                clear = "\r\x1b[K";
                let _ = write!(io::stderr(), "{clear}Loading {name}: {state}");
            }
            let _ = write!(io::stderr(), "{clear}");
        };
        thread::scope(|scope| {
            let _running = running;
            if io::stderr().is_terminal() {
                scope.spawn(report);
            }
            load(progress)
        })
    }

    pub fn begin(&self, total: usize) {
        self.done.store(0, Relaxed);
        self.total.store(total as u64, Relaxed);
    }

    pub fn advance(&self, amount: usize) {
        self.done.fetch_add(amount as u64, Relaxed);
    }
}
