//! Runs a function as the process ends, however it ends.

use std::sync::OnceLock;
use std::thread;

use crate::support::atomic_file;

/// Calls `save` as the process ends, also if that is by a panic or a library's call to `exit`.
/// macOS calls `exit` on Cmd+Q, and so does Xlib when the display is lost.
#[allow(unsafe_code, reason = "the standard library has no `atexit`")]
pub(crate) fn call(save: impl Fn() + Send + Sync + 'static) {
    static SAVE: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();
    extern "C" fn on_exit() {
        // Saving needs a new thread, since this one's thread-locals are gone by now.
        let saving = thread::Builder::new().spawn(|| {
            SAVE.get().inspect(|save| save());
            atomic_file::abandon_all();
        });
        _ = saving.map(thread::JoinHandle::join);
    }
    // Only Unix gets the handler, since Windows stops all other threads before it calls one.
    if SAVE.set(Box::new(save)).is_ok() && cfg!(unix) {
        // SAFETY: the function takes no arguments, does not unwind, and lasts as long as the
        // process.
        unsafe { libc::atexit(on_exit) };
    }
}
