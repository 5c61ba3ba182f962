//! Shows the progress of slow jobs, and lets the player cancel them.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Label, ProgressBar, RichText, Ui};

use super::{Egui, UiSystems, theme};
use crate::shell::input::{AddBindings, Binding, Scope, standard};
use crate::shell::job::{Done, Jobs, ShownJob};

/// A job is drawn only after this long, so that a quick one does not flicker.
const DELAY: Duration = Duration::from_millis(250);
const WIDTH_PX: f32 = 260.0;
/// The card leaves this much room above it for a scene's own status line.
const TOP_GAP_PX: f32 = 56.0;

pub(super) fn plugin(app: &mut App) {
    let cancel = Binding::new(standard::CANCEL, CancelNewestJob)
        .important_hint()
        .when(|world| !world.resource::<Jobs>().shown().is_empty());
    app.add_message::<CancelNewestJob>()
        .bind(Scope::Overlay, [cancel])
        .add_systems(FixedFirst, cancel_newest_job)
        .add_systems(EguiPrimaryContextPass, show_card.in_set(UiSystems::Panels));
}

#[derive(Message, Clone)]
struct CancelNewestJob;

fn cancel_newest_job(mut requests: MessageReader<CancelNewestJob>, jobs: Res<Jobs>) {
    for _ in requests.read() {
        if let Some(job) = jobs.shown().last() {
            job.progress.cancel();
        }
    }
}

fn show_card(egui: Res<Egui>, jobs: Res<Jobs>) {
    let mut shown = jobs.shown();
    if !shown.is_empty() {
        // This keeps a resting window awake, so that the job's owner sees the result at once.
        egui.request_repaint();
    }
    shown.retain(|job| job.started.elapsed() >= DELAY);
    if shown.is_empty() {
        return;
    }
    let area = theme::read_out("progress", Align2::CENTER_TOP)
        .anchor(Align2::CENTER_TOP, [0.0, TOP_GAP_PX])
        .order(egui::Order::Foreground)
        .interactable(true);
    area.show(&egui, |ui| {
        theme::glass().show(ui, |ui| {
            ui.set_width(WIDTH_PX);
            shown.iter().for_each(|job| show_job(ui, job));
        });
    });
}

fn show_job(ui: &mut Ui, job: &ShownJob) {
    let label = RichText::new(format!("{}…", job.label)).color(theme::AMBER);
    let ((), is_cancelled) = egui::Sides::new().shrink_left().show(
        ui,
        |ui| _ = ui.add(Label::new(label).truncate()),
        |ui| ui.button("Cancel").clicked(),
    );
    match job.progress.done() {
        Done::Unknown => {}
        Done::Words(words) => theme::explanation(ui, &words),
        Done::Share(share) => {
            let bar = ProgressBar::new(share as f32).desired_height(4.0);
            ui.add(bar.fill(theme::AMBER));
        }
    }
    if is_cancelled {
        job.progress.cancel();
    }
}
