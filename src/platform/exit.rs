//! Saves what is unsaved, however the process ends.
//!
//! Most ways out give no last frame: a signal, Cmd+Q, a closed tab, a lost GPU, a panic. So what
//! must be saved is kept where any thread can reach it, outside Bevy's world.

use std::fmt::Display;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, PoisonError};

use bevy::prelude::Resource;

use super::{console, task};

type Task = Box<dyn FnMut() -> Result<(), String> + Send>;

/// The tasks that run before the process ends. Clones share them.
#[derive(Resource, Clone, Default)]
pub(crate) struct ExitTasks(Arc<Shared>);

#[derive(Default)]
struct Shared {
    tasks: Mutex<Vec<Task>>,
    saves_under_way: AtomicUsize,
    is_ending: AtomicBool,
    is_cut_short: AtomicBool,
}

impl ExitTasks {
    /// Adds a task, which may run more than once, and on any thread. Its error is printed.
    pub fn add(&self, task: impl FnMut() -> Result<(), String> + Send + 'static) {
        let tasks = self.0.tasks.lock();
        (tasks.unwrap_or_else(PoisonError::into_inner)).push(Box::new(task));
    }

    /// Adds a task that writes a result of the run, and that is skipped if the run is cut short.
    pub fn add_output(&self, mut write: impl FnMut() + Send + 'static) {
        let shared = Arc::downgrade(&self.0);
        self.add(move || {
            if shared
                .upgrade()
                .is_some_and(|it| !it.is_cut_short.load(SeqCst))
            {
                write();
            }
            Ok(())
        });
    }

    /// Marks the run as cut short, so that tasks from [`Self::add_output`] are skipped.
    #[cfg_attr(
        target_family = "wasm",
        expect(dead_code, reason = "a page has no outputs")
    )]
    pub fn cut_short(&self) {
        self.0.is_cut_short.store(true, SeqCst);
    }

    /// Keeps the process from ending until the returned guard is dropped.
    pub fn delay_exit(&self) -> SaveUnderWay {
        self.0.saves_under_way.fetch_add(1, SeqCst);
        SaveUnderWay(self.0.clone())
    }

    /// Runs every task, and waits for the saves that are under way.
    pub fn run(&self) {
        self.0.is_ending.store(true, SeqCst);
        let mut tasks = self.0.tasks.lock().unwrap_or_else(PoisonError::into_inner);
        for task in tasks.iter_mut() {
            task().unwrap_or_else(|message| console::complain("error", message));
        }
        while self.0.saves_under_way.load(SeqCst) > 0 {
            task::let_others_work();
        }
    }
}

/// A guard that keeps the process from ending until it is dropped.
pub(crate) struct SaveUnderWay(Arc<Shared>);

impl SaveUnderWay {
    /// Prints `error` if the process is ending, since no frame will show it then.
    pub fn print_if_ending(&self, error: impl Display) {
        if self.0.is_ending.load(SeqCst) {
            console::complain("error", error);
        }
    }
}

impl Drop for SaveUnderWay {
    fn drop(&mut self) {
        self.0.saves_under_way.fetch_sub(1, SeqCst);
    }
}
