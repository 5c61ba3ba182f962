//! The settings that the player can change in every scene: volume, Calm and quality.

use bevy::prelude::*;

use super::options::{Options, Quality};
use super::schedule::InputSystems;
use super::storage::{CALM, Storage, parse_switch};
use crate::support::numbers;

const VOLUME: &str = "volume";
const QUALITY: &str = "quality";
const QUALITIES: [(&str, Quality); 2] = [("low", Quality::Low), ("high", Quality::High)];

pub(super) fn plugin(app: &mut App) {
    let options = app.world().resource::<Options>();
    let stored = read(app.world().resource());
    // Flags hold for this run only, so they are not stored.
    let settings = Settings {
        volume: if options.mute { 0.0 } else { stored.volume },
        calm: options.calm || stored.calm,
        quality: options.quality.or(stored.quality),
    };
    app.insert_resource(settings)
        .add_message::<ChangeSetting>()
        .add_systems(
            RunFixedMainLoop,
            change_settings.in_set(InputSystems::Apply),
        );
}

/// The settings in force.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Settings {
    /// The volume runs from 0 to 1.
    pub volume: f32,
    /// Whether wide-area flashes, flicker and shaking are turned off.
    pub calm: bool,
    /// The picture's quality, or `None` until the player has chosen or the renderer is known.
    pub quality: Option<Quality>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            volume: 0.75,
            calm: false,
            quality: None,
        }
    }
}

impl Settings {
    pub fn high_quality(&self) -> bool {
        self.quality == Some(Quality::High)
    }
}

fn read(storage: &Storage) -> Settings {
    let volume = storage.read(VOLUME, "a number from 0 to 1", |it| numbers::share(it).ok());
    let calm = storage.read(CALM, "true or false, and is taken as true", parse_switch);
    let quality = storage.read(QUALITY, "low or high", |text| {
        let named = QUALITIES.into_iter().find(|(name, _)| *name == text);
        named.map(|(_, quality)| quality)
    });
    Settings {
        volume: volume.unwrap_or(Settings::default().volume),
        // An unreadable value turns Calm on, since whoever wrote it may depend on it.
        calm: calm.unwrap_or(storage.has(CALM)),
        quality,
    }
}

/// Changes a setting now, and for later runs.
#[derive(Message, Clone)]
pub(crate) enum ChangeSetting {
    Volume(f32),
    Calm(bool),
    Quality(Quality),
}

fn change_settings(
    mut changes: MessageReader<ChangeSetting>,
    mut settings: ResMut<Settings>,
    storage: Res<Storage>,
) {
    for change in changes.read() {
        match *change {
            ChangeSetting::Volume(volume) => {
                settings.volume = volume;
                storage.set(VOLUME, (f64::from(volume) * 1000.0).round() / 1000.0);
            }
            ChangeSetting::Calm(calm) => {
                settings.calm = calm;
                storage.set(CALM, calm);
            }
            ChangeSetting::Quality(quality) => {
                settings.quality = Some(quality);
                storage.set(QUALITY, QUALITIES[quality as usize].0);
            }
        }
    }
}
