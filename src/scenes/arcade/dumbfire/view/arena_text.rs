//! Writes on the arena, in letters that grow and shrink with it.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, FontId, LayerId, Painter};

use crate::shell::ui::Egui;
use crate::shell::viewport::Viewport;

const MIN_TEXT_PX: f32 = 11.0;
/// Text that would be smaller than this overlaps its neighbours when drawn at the minimum size.
const CRAMPED_TEXT_PX: f32 = 8.0;
const MAX_TEXT_PX: f32 = 160.0;

/// Writes text at places and sizes that are given in world units.
#[derive(SystemParam)]
pub(super) struct ArenaText<'w> {
    egui: Res<'w, Egui>,
    viewport: Res<'w, Viewport>,
}

impl ArenaText<'_> {
    /// Writes one line, centred on `at`.
    pub fn write(&self, at: Vec2, text: &str, size: f32, colour: Color32) {
        self.painter().text(
            self.pixel(at),
            Align2::CENTER_CENTER,
            text,
            self.font(size),
            colour,
        );
    }

    /// Writes centred lines, downward from `top`.
    pub fn paragraph(&self, top: Vec2, text: &str, size: f32, colour: Color32) {
        let mut job =
            egui::text::LayoutJob::simple(text.into(), self.font(size), colour, f32::INFINITY);
        job.halign = egui::Align::Center;
        self.painter()
            .galley(self.pixel(top), self.painter().layout_job(job), colour);
    }

    /// Tells whether the arena is drawn too small for text of this size to shrink with it.
    pub fn is_cramped(&self, size: f32) -> bool {
        size / self.viewport.units_per_pixel() < CRAMPED_TEXT_PX
    }

    fn font(&self, size: f32) -> FontId {
        FontId::proportional(
            (size / self.viewport.units_per_pixel())
                .round()
                .clamp(MIN_TEXT_PX, MAX_TEXT_PX),
        )
    }

    pub fn pixel(&self, at: Vec2) -> egui::Pos2 {
        self.viewport.to_pixel(at).to_array().into()
    }

    pub fn painter(&self) -> Painter {
        self.egui.layer_painter(LayerId::background())
    }
}
