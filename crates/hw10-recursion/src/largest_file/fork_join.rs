//! Forking and joining: a thread that has several jobs takes on a helper whenever a core is idle.

use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, Scope, ScopedJoinHandle};
use std::{io, iter, panic};

use common::internal::cores;

/// The system's limit on a path's length bounds the recursion, at 16,384 levels on Windows and
/// 2,048 on Linux. Stack that is not used takes no memory.
const STACK_BYTES: usize = 32 << 20;
/// Past this, threads only wait for the disk and for each other.
const MAX_THREADS: usize = 64;

pub(super) struct Cores {
    /// It is below 0 for a moment when a thread wakes while every core is taken.
    idle: AtomicIsize,
}

impl Cores {
    /// Runs `work` on a thread whose stack is deep enough for any tree.
    pub fn share<R: Send>(work: impl FnOnce(&Self) -> R + Send) -> io::Result<R> {
        let shared = Self { idle: AtomicIsize::new(cores().min(MAX_THREADS).cast_signed() - 1) };
        thread::scope(|scope| fork(scope, || work(&shared)).map(join))
    }

    /// The result of `work` for each of `jobs`, in any order.
    pub fn map<J: Send, R: Send>(
        &self,
        jobs: impl Iterator<Item = J> + Send,
        work: impl Fn(J) -> R + Sync,
    ) -> Vec<R> {
        let jobs = Mutex::new(jobs.peekable());
        let next = || {
            let mut jobs = jobs.lock().unwrap_or_else(PoisonError::into_inner);
            Some((jobs.next()?, jobs.peek().is_some()))
        };
        let help = || {
            let results: Vec<R> = iter::from_fn(next).map(|(job, _)| work(job)).collect();
            self.idle.fetch_add(1, Relaxed);
            results
        };
        thread::scope(|scope| {
            let (mut results, mut helpers) = (Vec::new(), Vec::new());
            while let Some((job, are_more)) = next() {
                if are_more && self.take_one() {
                    // If the system has no thread to give, this one does all the jobs.
                    helpers.extend(fork(scope, help));
                }
                results.push(work(job));
            }
            for helper in helpers {
                // While this thread waits, the helper may fork onto its core.
                self.idle.fetch_add(1, Relaxed);
                results.extend(join(helper));
                self.idle.fetch_sub(1, Relaxed);
            }
            results
        })
    }

    fn take_one(&self) -> bool {
        self.idle.fetch_update(Relaxed, Relaxed, |idle| (idle > 0).then_some(idle - 1)).is_ok()
    }
}

fn fork<'scope, R: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> R + Send + 'scope,
) -> io::Result<ScopedJoinHandle<'scope, R>> {
    thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)
}

fn join<R>(thread: ScopedJoinHandle<'_, R>) -> R {
    thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
}
