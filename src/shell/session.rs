//! Small values that a page gets back when its tab is reloaded, such as a maze and its walk.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::platform::exit::ExitTasks;
use crate::platform::files;

/// The end of each file's name, which holds the format's version.
const SUFFIX: &str = "v1.json";
/// The prefix that marks a value as outlasting a visit to another address in the same tab.
const LASTING: &str = "lasting-";

pub(super) fn plugin(app: &mut App) {
    // A test may have inserted a session already.
    let session = app.world_mut().get_resource_or_insert_with(|| {
        let (folder, is_reload) = files::session_folder().unzip();
        Session::new(folder, is_reload == Some(true))
    });
    let session = session.clone();
    app.world().resource::<ExitTasks>().add(move || {
        for (name, to_json) in session.values().iter() {
            session.write_json(name, to_json());
        }
        Ok(())
    });
}

type ToJson = Box<dyn Fn() -> serde_json::Result<Vec<u8>> + Send>;

/// The storage of one browser tab. On a desktop it keeps nothing. Clones share it.
#[derive(Resource, Clone)]
pub(crate) struct Session {
    folder: Option<PathBuf>,
    values: Arc<Mutex<BTreeMap<&'static str, ToJson>>>,
}

/// A run condition that holds where there is a session to keep, which is in a page.
pub(crate) fn is_stored(session: Res<Session>) -> bool {
    session.is_stored()
}

impl Session {
    /// Opens the session in `folder`. Unless this run is a reload, only lasting values are kept.
    pub fn new(folder: Option<PathBuf>, is_reload: bool) -> Self {
        if let Some(folder) = folder.as_ref().filter(|_| !is_reload) {
            for file in files::list(folder) {
                if file.ends_with(SUFFIX) && !file.starts_with(LASTING) {
                    _ = files::remove(&folder.join(file));
                }
            }
        }
        let values = default();
        Self { folder, values }
    }

    /// Keeps `value` for a reload. It is serialised only when the page is left or hidden.
    pub fn set(&self, name: &'static str, value: impl Serialize + Send + 'static) {
        if self.is_stored() {
            (self.values()).insert(name, Box::new(move || serde_json::to_vec(&value)));
        }
    }

    /// Returns the value that was set before the reload, or `None` if it does not parse as a `T`.
    pub fn get<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        let file = files::open(&self.path(name)?).ok()?;
        serde_json::from_reader(std::io::BufReader::new(file)).ok()
    }

    pub(super) fn is_stored(&self) -> bool {
        self.folder.is_some()
    }

    /// Returns a value as [`Self::get`] does, and removes it.
    pub(super) fn take<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        let value = self.get(name)?;
        _ = files::remove(&self.path(name)?);
        Some(value)
    }

    /// Stores a value at once, and returns whether there was room for it.
    pub(super) fn write(&self, name: &str, value: &impl Serialize) -> bool {
        self.write_json(name, serde_json::to_vec(value))
    }

    /// Stores a value that the tab also keeps when it opens another link.
    pub(super) fn write_lasting(&self, name: &str, value: &impl Serialize) {
        self.write(&format!("{LASTING}{name}"), value);
    }

    pub(super) fn read_lasting<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        self.get(&format!("{LASTING}{name}"))
    }

    fn write_json(&self, name: &str, json: serde_json::Result<Vec<u8>>) -> bool {
        let written = self.path(name).zip(json.ok());
        written.is_some_and(|(path, json)| files::write(&path, |out| out.write_all(&json)).is_ok())
    }

    fn path(&self, name: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(format!("{name}.{SUFFIX}")))
    }

    fn values(&self) -> MutexGuard<'_, BTreeMap<&'static str, ToJson>> {
        self.values.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
