//! The system clipboard, or a private one where there is no desktop.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::EguiClipboard;

use crate::shell::options::Options;

/// The whole clipboard of a headless run. In a window, only what a script is about to paste.
#[derive(Resource, Default)]
pub(crate) struct PrivateClipboard(pub Option<String>);

#[derive(SystemParam)]
pub(crate) struct Clipboard<'w> {
    options: Res<'w, Options>,
    private: ResMut<'w, PrivateClipboard>,
    system: ResMut<'w, EguiClipboard>,
}

impl Clipboard<'_> {
    pub fn text(&mut self) -> Option<String> {
        if self.options.headless {
            self.private.0.clone()
        } else {
            self.private.0.take().or_else(|| self.system.get_text())
        }
    }

    pub fn set_text(&mut self, text: &str) {
        self.private.0 = self.options.headless.then(|| text.into());
        if !self.options.headless {
            self.system.set_text(text);
        }
    }
}
