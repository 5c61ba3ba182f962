//! Keeps settings and best scores in the platform's config folder.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;
use serde::{Deserialize, Serialize};

use super::options::Options;
use super::playthrough::Closing;
use super::settings::Settings;
use super::ui::notices::Notice;
use crate::atomic_file;

const FILE_NAME: &str = "settings.toml";
const FORMAT_VERSION: u32 = 1;
const SCORES_KEPT: usize = 10;
/// A slider in motion changes a setting every frame.
const SAVE_INTERVAL: Duration = Duration::from_secs(1);

pub(super) fn plugin(app: &mut App) {
    let headless = app.world().resource::<Options>().headless;
    // A test may have chosen the folder already.
    let folder = app.world_mut().get_resource_or_insert_with(|| {
        let folders = directories::ProjectDirs::from("", "", "thunderhead").filter(|_| !headless);
        ConfigFolder(folders.map(|folders| folders.config_dir().to_owned()))
    });
    let mut file = StoredFile {
        path: folder.0.as_ref().map(|folder| folder.join(FILE_NAME)),
        contents: Stored::default(),
    };
    if let Err(notice) = file.load() {
        app.world_mut().write_message(notice);
    }
    app.insert_resource(file.contents.clone())
        .insert_resource(file)
        .add_systems(Last, save.run_if(on_real_timer(SAVE_INTERVAL)))
        .add_observer(|_: On<Closing>, mut commands: Commands| commands.run_system_cached(save));
}

/// Where a scene may keep files of its own. `None` in a headless run, which stores nothing.
#[derive(Resource)]
pub(crate) struct ConfigFolder(pub Option<PathBuf>);

/// All that outlasts the run. Changes are saved within a second.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Stored {
    pub(super) settings: Settings,
    /// Best first, by the name of the game and its mode.
    scores: BTreeMap<String, Vec<i64>>,
}

impl Stored {
    pub fn best_scores(&self, table: &str) -> &[i64] {
        self.scores.get(table).map_or(&[], Vec::as_slice)
    }

    /// Enters a score, and gives its place from 0 if it is among the best.
    pub fn record_score(&mut self, table: &str, score: i64) -> Option<usize> {
        let scores = self.scores.entry(table.to_owned()).or_default();
        let place = scores.partition_point(|&better| better >= score);
        scores.insert(place, score);
        scores.truncate(SCORES_KEPT);
        (place < SCORES_KEPT).then_some(place)
    }

    /// Makes the changes that lead from `before` to `after`, and leaves all else as it is.
    fn take_changes(&mut self, before: &Self, after: &Self) {
        fn take<T: Clone + PartialEq>(own: &mut T, before: &T, after: &T) {
            if before != after {
                own.clone_from(after);
            }
        }
        let Settings {
            volume,
            calm,
            quality,
            theme,
        } = &mut self.settings;
        take(volume, &before.settings.volume, &after.settings.volume);
        take(calm, &before.settings.calm, &after.settings.calm);
        take(quality, &before.settings.quality, &after.settings.quality);
        take(theme, &before.settings.theme, &after.settings.theme);
        for (table, scores) in &after.scores {
            let mut known = before.best_scores(table).iter().peekable();
            for &new in scores
                .iter()
                .filter(|score| known.next_if_eq(score).is_none())
            {
                self.record_score(table, new);
            }
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    contents: T,
}

#[derive(Resource)]
struct StoredFile {
    /// `None` if nothing may be written.
    path: Option<PathBuf>,
    /// As last read or written.
    contents: Stored,
}

impl StoredFile {
    fn load(&mut self) -> Result<(), Notice> {
        let Some(path) = self.path.clone().filter(|path| path.exists()) else {
            return Ok(());
        };
        let cause = match read(&path) {
            Ok(contents) => {
                self.contents = contents;
                return Ok(());
            }
            Err(cause) => cause,
        };
        let fate = match keep_aside(&path) {
            Ok(kept) => format!("It is kept as {}", kept.display()),
            Err(_) => {
                self.path = None;
                "It is left as it is, and nothing will be saved".into()
            }
        };
        Err(Notice::problem(format!("{FILE_NAME} {cause}. {fate}.")))
    }
}

fn read(path: &Path) -> Result<Stored, &'static str> {
    let bytes = std::fs::read(path).map_err(|_| "cannot be read")?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let damaged = |_| "is damaged";
    let file: Versioned<toml::Table> = toml::from_str(&text).map_err(damaged)?;
    if file.version > FORMAT_VERSION {
        return Err("is from a newer Thunderhead");
    }
    let mut stored: Stored = file.contents.try_into().map_err(damaged)?;
    if stored.settings.volume.is_nan() {
        return Err("is damaged");
    }
    // Someone may have edited them.
    stored
        .scores
        .values_mut()
        .for_each(|scores| scores.sort_by(|a, b| b.cmp(a)));
    Ok(stored)
}

/// Renames a file that we cannot use to `NAME.kept-N`, so that saving will not overwrite it.
fn keep_aside(path: &Path) -> io::Result<PathBuf> {
    let names = (1..).map(|n| path.with_added_extension(format!("kept-{n}")));
    let kept = atomic_file::first_free(names);
    std::fs::rename(path, &kept)?;
    Ok(kept)
}

fn write(path: &Path, contents: &Stored) -> anyhow::Result<()> {
    let text = toml::to_string(&Versioned {
        version: FORMAT_VERSION,
        contents,
    })?;
    std::fs::create_dir_all(path.parent().unwrap_or(path))?;
    Ok(atomic_file::write(path, |file| {
        file.write_all(text.as_bytes())
    })?)
}

/// Another window may have saved in the meantime, so this run's changes go into the file as it is now.
fn save(
    mut stored: ResMut<Stored>,
    mut file: ResMut<StoredFile>,
    mut notices: MessageWriter<Notice>,
) {
    if file.contents == *stored {
        return;
    }
    let last_saved = file.contents.clone();
    notices.write_batch(file.load().err());
    file.contents.take_changes(&last_saved, &stored);
    *stored = file.contents.clone();
    if let Some(Err(error)) = file.path.as_ref().map(|path| write(path, &stored)) {
        notices.write(Notice::problem(format!(
            "Settings and scores cannot be saved: {error}."
        )));
        file.path = None;
    }
}

#[cfg(test)]
mod tests;
