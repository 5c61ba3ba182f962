//! Runs background work in slices, between which the browser draws frames and takes input.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bevy::platform::time::Instant;
use wasm_bindgen::JsValue;

use super::host;
use crate::support::slices;

/// A slice lasts half a frame at 60 Hz.
const SLICE: Duration = Duration::from_millis(8);

thread_local! {
    /// The unfinished tasks, which take turns.
    static QUEUE: RefCell<VecDeque<Pin<Box<dyn Future<Output = ()>>>>> = RefCell::default();
    static SLICE_START: Cell<Instant> = Cell::new(Instant::now());
    static RUN_SLICE: JsValue = host::callback(let_others_work);
}

/// Work in the background. Dropping a task does not stop it: it finishes, and its result is
/// discarded.
pub(crate) struct Task<T>(Arc<Mutex<Option<T>>>);

impl<T: Send + 'static> Task<T> {
    pub fn spawn(work: impl AsyncFnOnce() -> T + Send + 'static) -> Self {
        let task = Self(Arc::default());
        let place = task.0.clone();
        enqueue(Box::pin(async move {
            let result = work().await;
            _ = place.lock().map(|mut place| *place = Some(result));
        }));
        task
    }
}

impl<T> Task<T> {
    /// Takes the result if the work has finished. Later calls return `None`.
    pub fn poll(&mut self) -> Option<T> {
        self.0.lock().ok()?.take()
    }
}

fn enqueue(work: Pin<Box<dyn Future<Output = ()>>>) {
    QUEUE.with_borrow_mut(|queue| queue.push_back(work));
    RUN_SLICE.with(host::request_slice);
}

/// Runs the next queued task for one slice of time.
pub(crate) fn let_others_work() {
    let Some(mut work) = QUEUE.with_borrow_mut(VecDeque::pop_front) else {
        return;
    };
    SLICE_START.set(Instant::now());
    let is_over = || SLICE_START.get().elapsed() >= SLICE;
    if slices::run_until(is_over, work.as_mut()).is_pending() {
        enqueue(work);
    }
}
