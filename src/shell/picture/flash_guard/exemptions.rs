//! Keeps panels readable over a picture that the guard is smoothing, unless they flash themselves.

use std::collections::HashSet;
use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::{self, LayerId, Order};

/// The most panels that can be exempt. It must match `exempt` in `flash_guard.wgsl`.
pub(super) const MAX_EXEMPT: usize = 8;
/// If panels open or close twice within this time, none is exempt for as long again.
const SUSPENSION: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Exemptions {
    showing: HashSet<LayerId>,
    last_change: Option<Duration>,
    suspended_until: Duration,
}

impl Exemptions {
    /// Returns the corners of the panels to leave alone, as shares of the window's size.
    pub fn update(&mut self, egui: &egui::Context, now: Duration) -> [Vec4; MAX_EXEMPT] {
        let layers = egui.memory(|memory| memory.areas().visible_layer_ids());
        let is_panel = |layer: &LayerId| layer.order != Order::Background;
        let layers = HashSet::from_iter(layers.into_iter().filter(is_panel));
        if layers != self.showing {
            let before = self.last_change.replace(now);
            // Changes at time zero do not count, since the panels are still finding their places.
            if before.is_some_and(|then| !now.is_zero() && now - then < SUSPENSION) {
                self.suspended_until = now + SUSPENSION;
            }
            self.showing = layers;
        }
        let layers = self
            .showing
            .iter()
            .copied()
            .filter(|_| now >= self.suspended_until);

        let window = egui.content_rect().size();
        let mut areas = Vec::from_iter(layers.filter_map(|layer| {
            let area = egui.memory(|memory| memory.area_rect(layer.id))?;
            Some(egui.layer_transform_to_global(layer).unwrap_or_default() * area)
        }));
        areas.sort_by(|a, b| b.area().total_cmp(&a.area()));
        std::array::from_fn(|place| {
            let egui::Rect { min, max } = *areas.get(place).unwrap_or(&egui::Rect::ZERO);
            vec4(min.x, min.y, max.x, max.y) / vec4(window.x, window.y, window.x, window.y)
        })
    }
}
