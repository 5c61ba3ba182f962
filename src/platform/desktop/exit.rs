//! The one path that saves, however the process ends.
//!
//! Most ways out give no last frame: a signal, Cmd+Q, a lost display or GPU, a panic. So what must
//! be saved is kept where any thread can reach it, outside Bevy's world.

use std::fmt::Display;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread;
use std::time::Duration;

use bevy::prelude::Resource;

use super::console;

const POLL_INTERVAL: Duration = Duration::from_millis(5);

type Task = Box<dyn FnMut() -> Result<(), String> + Send>;

/// What is done before the process ends. Clones share it.
#[derive(Resource, Clone, Default)]
pub(crate) struct ExitTasks(Arc<Shared>);

#[derive(Default)]
struct Shared {
    tasks: Mutex<Vec<Task>>,
    saves_under_way: AtomicUsize,
    is_ending: AtomicBool,
}

impl ExitTasks {
    /// `task` may run more than once, and on any thread. Its error is printed.
    pub fn add(&self, task: impl FnMut() -> Result<(), String> + Send + 'static) {
        let tasks = self.0.tasks.lock();
        (tasks.unwrap_or_else(PoisonError::into_inner)).push(Box::new(task));
    }

    /// Wraps `save`, so that the process waits for it. A failure that no frame will show is printed.
    pub fn awaited<T, E: Display, F: FnOnce() -> Result<T, E>>(
        &self,
        save: F,
    ) -> impl FnOnce() -> Result<T, E> + use<T, E, F> {
        self.0.saves_under_way.fetch_add(1, SeqCst);
        let under_way = SaveUnderWay(self.0.clone());
        move || {
            let shared = &under_way.0;
            save().inspect_err(|error| {
                if shared.is_ending.load(SeqCst) {
                    console::complain("error", error);
                }
            })
        }
    }

    pub fn run(&self) {
        self.0.is_ending.store(true, SeqCst);
        let mut tasks = self.0.tasks.lock().unwrap_or_else(PoisonError::into_inner);
        for task in tasks.iter_mut() {
            task().unwrap_or_else(|message| console::complain("error", message));
        }
        while self.0.saves_under_way.load(SeqCst) > 0 {
            thread::sleep(POLL_INTERVAL);
        }
    }

    /// Has them run as the process ends, also if that is by a panic or a library's call to `exit`.
    /// macOS ends so on Cmd+Q, and Xlib when the display goes.
    #[allow(unsafe_code, reason = "the standard library has no `atexit`")]
    pub fn run_at_exit(&self) {
        static TASKS: OnceLock<ExitTasks> = OnceLock::new();
        extern "C" fn run_them() {
            // This thread's own thread-locals are gone by now.
            let saving = thread::Builder::new().spawn(|| {
                TASKS.get().inspect(|tasks| tasks.run());
                crate::atomic_file::abandon_all();
            });
            _ = saving.map(thread::JoinHandle::join);
        }
        // Windows has stopped all other threads before it calls such a function.
        if TASKS.set(self.clone()).is_ok() && cfg!(unix) {
            // SAFETY: the function takes no arguments, does not unwind, and lasts as long as the process.
            unsafe { libc::atexit(run_them) };
        }
    }
}

struct SaveUnderWay(Arc<Shared>);

impl Drop for SaveUnderWay {
    fn drop(&mut self) {
        self.0.saves_under_way.fetch_sub(1, SeqCst);
    }
}
