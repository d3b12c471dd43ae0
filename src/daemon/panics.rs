//! Surviving a panic.

use std::{
    any::Any,
    panic::AssertUnwindSafe,
    sync::{Mutex, MutexGuard, PoisonError},
};

use anyhow::Result;
use futures_util::FutureExt;

use crate::store::is_environmental;

/// What these mutexes guard is whole after any panic.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn panicked<T>(_: Box<dyn Any + Send>) -> Result<T> {
    anyhow::bail!("the program panicked")
}

/// Turns a panic into a fault, so that one mail or board cannot take the server down. The machine's faults are on the
/// outside, and the work's own on the inside.
pub fn survived<T>(work: impl Future<Output = Result<T>>) -> impl Future<Output = Result<Result<T>>> {
    // Boxed, since these futures are large and each caller would hold another copy.
    AssertUnwindSafe(Box::pin(work)).catch_unwind().map(|outcome| match outcome.unwrap_or_else(panicked) {
        Err(fault) if is_environmental(&fault) => Err(fault),
        outcome => Ok(outcome),
    })
}
