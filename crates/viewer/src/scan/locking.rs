//! A lock that outlives a panic.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A decoder's panic is caught and reported, and must not bar the frames that are sound.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
