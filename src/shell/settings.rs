//! What the player can choose in every scene.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::input::InputSystems;
use super::options::Options;
use super::storage::Stored;

pub(super) fn plugin(app: &mut App) {
    let options = app.world().resource::<Options>();
    let stored = &app.world().resource::<Stored>().settings;
    // Flags hold for this run only, so they change the working copy and not the stored one.
    let settings = Settings {
        volume: if options.mute {
            0.0
        } else {
            stored.volume.clamp(0.0, 1.0)
        },
        calm: options.calm || stored.calm,
        quality: options.quality.or(stored.quality),
        theme: stored.theme.clone(),
    };
    app.insert_resource(settings)
        .add_message::<ChangeSetting>()
        .add_systems(
            RunFixedMainLoop,
            change_settings.in_set(InputSystems::Apply),
        );
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Quality {
    Low,
    /// Adds multisampling, bloom and finer detail.
    High,
}

/// The settings in force.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    /// From 0 to 1.
    pub volume: f32,
    /// No wide-area flash, flicker or shake.
    pub calm: bool,
    /// `None` until the renderer is known, unless the player has chosen.
    pub quality: Option<Quality>,
    /// The name of the Life board's colours.
    pub theme: Option<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            volume: 0.75,
            calm: false,
            quality: None,
            theme: None,
        }
    }
}

impl Settings {
    pub fn high_quality(&self) -> bool {
        self.quality == Some(Quality::High)
    }
}

/// Changes a setting now, and for later runs.
#[derive(Message, Clone)]
pub(crate) enum ChangeSetting {
    Volume(f32),
    Calm(bool),
    Quality(Quality),
    Theme(String),
}

fn change_settings(
    mut changes: MessageReader<ChangeSetting>,
    mut in_force: ResMut<Settings>,
    mut stored: ResMut<Stored>,
) {
    for change in changes.read() {
        for settings in [&mut *in_force, &mut stored.settings] {
            match change {
                ChangeSetting::Volume(volume) => settings.volume = *volume,
                ChangeSetting::Calm(calm) => settings.calm = *calm,
                ChangeSetting::Quality(quality) => settings.quality = Some(*quality),
                ChangeSetting::Theme(theme) => settings.theme = Some(theme.clone()),
            }
        }
    }
}
