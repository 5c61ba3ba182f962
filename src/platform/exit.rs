//! The one path that saves, however the process ends.
//!
//! Most ways out give no last frame: a signal, Cmd+Q, a closed tab, a lost GPU, a panic. So what must
//! be saved is kept where any thread can reach it, outside Bevy's world.

use std::fmt::Display;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, PoisonError};

use bevy::prelude::Resource;

use super::{console, task};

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

    /// Keeps the process from ending until the returned guard is dropped.
    pub fn delay_exit(&self) -> SaveUnderWay {
        self.0.saves_under_way.fetch_add(1, SeqCst);
        SaveUnderWay(self.0.clone())
    }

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

/// The process does not end while one of these exists.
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
