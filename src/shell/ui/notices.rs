//! Short messages that show for a few seconds.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Align2, Order, RichText};

use super::{Egui, Interface, theme};

const MAX_SHOWN: usize = 3;
const NEWS_TIME: Duration = Duration::from_secs(4);
const PROBLEM_TIME: Duration = Duration::from_secs(10);
const MIN_WIDTH: f32 = 320.0;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Notice>()
        .init_resource::<Notices>()
        .add_systems(Last, collect)
        .add_systems(EguiPrimaryContextPass, show.in_set(Interface::Panels));
}

/// Send one to show it.
#[derive(Message, Clone, Debug, PartialEq)]
pub(crate) struct Notice {
    text: String,
    is_problem: bool,
}

impl Notice {
    pub fn news(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            is_problem: false,
        }
    }

    pub fn problem(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            is_problem: true,
        }
    }
}

/// Those showing now, each with the time at which it goes.
#[derive(Resource, Default)]
pub(crate) struct Notices(Vec<(Notice, Duration)>);

impl Notices {
    pub fn texts(&self) -> Vec<&str> {
        self.0
            .iter()
            .map(|(notice, _)| notice.text.as_str())
            .collect()
    }
}

fn collect(mut new: MessageReader<Notice>, time: Res<Time<Real>>, mut notices: ResMut<Notices>) {
    for notice in new.read() {
        let lasts = if notice.is_problem {
            PROBLEM_TIME
        } else {
            NEWS_TIME
        };
        notices.0.retain(|(shown, _)| shown != notice);
        notices.0.push((notice.clone(), time.elapsed() + lasts));
    }
    let excess = notices.0.len().saturating_sub(MAX_SHOWN);
    notices.0.drain(..excess);
    notices.0.retain(|(_, until)| time.elapsed() < *until);
}

fn show(egui: Res<Egui>, notices: Res<Notices>) {
    let mut height = theme::HINTS_HEIGHT;
    for (notice, _) in notices.0.iter().rev() {
        let colour = if notice.is_problem {
            theme::ROSE
        } else {
            theme::TEXT
        };
        let area = theme::read_out(&notice.text, Align2::CENTER_BOTTOM)
            .anchor(Align2::CENTER_BOTTOM, [0.0, -height])
            .default_width((egui.content_rect().width() / 2.0).max(MIN_WIDTH))
            .order(Order::Tooltip);
        let shown = area.show(&egui, |ui| {
            theme::glass().show(ui, |ui| ui.label(RichText::new(&notice.text).color(colour)));
        });
        height += shown.response.rect.height() + theme::EDGE_GAP / 2.0;
    }
}
