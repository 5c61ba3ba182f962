//! A page gets no signals, and has no temporary files to clean up.

pub(crate) fn abort_on_signal() {}

pub(crate) fn on_signal(_: impl FnOnce() + Send + 'static) {}
