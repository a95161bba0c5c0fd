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

pub(super) struct Crew<J> {
    state: Mutex<State<J>>,
    changed: Condvar,
    capacity: usize,
}

struct State<J> {
    waiting: VecDeque<J>,
    /// Jobs that are waiting or being done.
    unfinished: usize,
}

/// Runs `worker` on every core, with `first` in the queue, and gathers the results.
pub(super) fn run<J: Send, R: Send>(
    first: J,
    worker: impl Fn(&Crew<J>) -> R + Sync,
) -> io::Result<Vec<R>> {
    let threads = cores().min(MAX_THREADS);
    let state = Mutex::new(State { waiting: VecDeque::from([first]), unfinished: 1 });
    let crew = Crew { state, changed: Condvar::new(), capacity: QUEUE_A_THREAD * threads };
    thread::scope(|scope| {
        let spawn = |_| {
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || worker(&crew))
        };
        let handles = (0..threads).map(spawn).collect::<io::Result<Vec<_>>>()?;
        let results = handles.into_iter().map(std::thread::ScopedJoinHandle::join);
        Ok(results
            .map(|result| result.unwrap_or_else(|cause| panic::resume_unwind(cause)))
            .collect())
    })
}

impl<J> Crew<J> {
    /// Queues `job`, or hands it back if the queue is full.
    pub fn offer(&self, job: J) -> Option<J> {
        let mut state = self.lock();
        if state.waiting.len() >= self.capacity {
            return Some(job);
        }
        state.waiting.push_back(job);
        state.unfinished += 1;
        drop(state);
        self.changed.notify_one();
        None
    }

    /// Takes jobs from the queue until every thread has finished.
    pub fn serve(&self, mut work: impl FnMut(J)) {
        while let Some(job) = self.take() {
            work(job);
            let mut state = self.lock();
            state.unfinished -= 1;
            if state.unfinished == 0 {
                self.changed.notify_all();
            }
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
