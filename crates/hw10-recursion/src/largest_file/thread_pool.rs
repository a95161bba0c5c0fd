//! One thread a core, sharing jobs through a short queue.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::{io, panic, thread};

use common::internal::cores;

/// The system's limit on a path's length bounds the recursion, at 16,384 levels on Windows and
/// 2,048 on Linux. Stack that is not used takes no memory.
const STACK_BYTES: usize = 32 << 20;
/// Past this, threads only wait for the disk and for each other.
const MAX_THREADS: usize = 64;
/// Jobs that may wait, for each thread. Each can hold a folder open.
const QUEUE_A_THREAD: usize = 4;

pub(super) struct ThreadPool<J> {
    state: Mutex<State<J>>,
    changed: Condvar,
    threads: usize,
}

struct State<J> {
    waiting: VecDeque<J>,
    /// Jobs that are waiting or being done. With fewer of them than threads, a thread is idle.
    unfinished: usize,
}

/// Runs `worker` on every core, with `first` in the queue, and gathers the results.
pub(super) fn run<J: Send, R: Send>(
    first: J,
    worker: impl Fn(&ThreadPool<J>) -> R + Sync,
) -> io::Result<Vec<R>> {
    let threads = cores().min(MAX_THREADS);
    let state = Mutex::new(State { waiting: VecDeque::from([first]), unfinished: 1 });
    let pool = ThreadPool { state, changed: Condvar::new(), threads };
    thread::scope(|scope| {
        let spawn = |_| {
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || worker(&pool))
        };
        let handles = (0..threads).map(spawn).collect::<io::Result<Vec<_>>>()?;
        let results = handles.into_iter().map(std::thread::ScopedJoinHandle::join);
        Ok(results
            .map(|result| result.unwrap_or_else(|cause| panic::resume_unwind(cause)))
            .collect())
    })
}

impl<J> ThreadPool<J> {
    pub fn has_idle_thread(&self) -> bool {
        self.lock().unfinished < self.threads
    }

    /// Whether the queue is short enough to take another job.
    pub fn has_room(&self) -> bool {
        self.lock().waiting.len() < QUEUE_A_THREAD * self.threads
    }

    pub fn submit(&self, job: J) {
        let mut state = self.lock();
        state.waiting.push_back(job);
        state.unfinished += 1;
        drop(state);
        self.changed.notify_one();
    }

    /// Takes jobs from the queue until every thread has finished.
    pub fn serve(&self, mut work: impl FnMut(J)) {
        while let Some(job) = self.take() {
            // The job is counted as done even if it panics, or the other threads would wait for ever.
            let outcome = panic::catch_unwind(panic::AssertUnwindSafe(|| work(job)));
            let mut state = self.lock();
            state.unfinished -= 1;
            if state.unfinished == 0 || outcome.is_err() {
                self.changed.notify_all();
            }
            drop(state);
            outcome.unwrap_or_else(|cause| panic::resume_unwind(cause));
        }
    }

    fn take(&self) -> Option<J> {
        let more_may_come = |state: &mut State<J>| state.waiting.is_empty() && state.unfinished > 0;
        self.changed.wait_while(self.lock(), more_may_come).ok()?.waiting.pop_front()
    }

    fn lock(&self) -> MutexGuard<'_, State<J>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
