//! Lets slow work pause, so that one thread can take turns with it, as a web page must.
//!
//! Such work is an `async fn` that calls [`pause`] every few milliseconds. Under [`finish`] it
//! never pauses, and is an ordinary call.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

thread_local! {
    /// The function that tells whether this thread's current slice has used up its time.
    static IS_OVER: Cell<fn() -> bool> = const { Cell::new(|| false) };
}

/// Does all of `work` now.
pub(crate) fn finish<T>(work: impl Future<Output = T>) -> T {
    match run_until(|| false, pin!(work)) {
        Poll::Ready(result) => result,
        Poll::Pending => unreachable!("it waits only in `pause`"),
    }
}

/// Runs `work` until it ends, or reaches a pause at which `is_over` returns true.
pub(crate) fn run_until<F: Future + ?Sized>(
    is_over: fn() -> bool,
    work: Pin<&mut F>,
) -> Poll<F::Output> {
    let outer = IS_OVER.replace(is_over);
    let outcome = work.poll(&mut Context::from_waker(Waker::noop()));
    IS_OVER.set(outer);
    outcome
}

/// Tells whether the slice is used up, for code that must return to a place where it can [`pause`].
pub(crate) fn is_over() -> bool {
    IS_OVER.get()()
}

/// Waits for the next slice, if this one is over.
pub(crate) async fn pause() {
    let mut waits = is_over();
    poll_fn(|_| match std::mem::take(&mut waits) {
        true => Poll::Pending,
        false => Poll::Ready(()),
    })
    .await;
}

/// Runs `work`, pausing wherever it can, and returns its result and the number of pauses.
#[cfg(test)]
pub(crate) fn finish_with_every_pause<T>(work: impl Future<Output = T>) -> (T, usize) {
    let (mut work, mut pauses) = (pin!(work), 0);
    loop {
        match run_until(|| true, work.as_mut()) {
            Poll::Ready(result) => return (result, pauses),
            Poll::Pending => pauses += 1,
        }
    }
}
