use std::sync::{LazyLock, Mutex};
use std::thread;

/// Below this many elementary steps, starting a thread costs more than it saves.
const WORTH_A_THREAD: usize = 1 << 19;

/// How many threads can run at once. Asking the system reads files, so the answer is kept.
pub fn cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

/// Runs `work` on every job, on as many cores as a total of about `steps` deserves.
///
/// Each thread takes the next job when it is free, so uneven jobs even out.
pub fn for_each_in_parallel<J>(
    jobs: impl Iterator<Item = J> + Send,
    steps: usize,
    work: impl Fn(J) + Sync,
) {
    let jobs = Mutex::new(jobs);
    let next = || jobs.lock().ok()?.next();
    let drain = || std::iter::from_fn(next).for_each(&work);
    thread::scope(|scope| {
        for _ in 1..(steps / WORTH_A_THREAD).min(cores()) {
            // If the system has no thread to give, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, drain);
        }
        drain();
    });
}
