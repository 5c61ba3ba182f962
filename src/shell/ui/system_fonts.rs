//! Takes a system font for letters that the built-in one lacks, as in a Japanese file name.

use std::collections::HashSet;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use bevy_egui::egui::{self, FontData, FontFamily, FontId, LayerId, Shape};

use super::{Egui, UiSystems};
use crate::export::print::Font;
use crate::platform::fonts;
use crate::shell::job::{Job, Jobs};

/// The most fonts to load. With `MAX_SEARCHES`, it keeps a text in many writing systems from
/// filling the memory or keeping a core busy.
const MAX_FONTS: usize = 6;
const MAX_SEARCHES: usize = 40;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        find_missing_letters.after(UiSystems::Overlays),
    );
}

#[derive(Default)]
struct Search {
    /// The letters that have been looked for, so that none is looked for twice.
    tried: HashSet<char>,
    job: Option<Job<Option<Font>>>,
    added: usize,
}

fn find_missing_letters(egui: Res<Egui>, jobs: Res<Jobs>, mut search: Local<Search>) {
    if let Some(job) = &mut search.job {
        if let Some(found) = job.poll() {
            search.added += found.map(|font| add(&egui, font)).iter().count();
            search.job = None;
        }
        return egui.request_repaint();
    }
    if search.added == MAX_FONTS || search.tried.len() == MAX_SEARCHES {
        return;
    }
    let is_missing = |&letter: &char| {
        !search.tried.contains(&letter)
            && !egui.fonts_mut(|fonts| fonts.has_glyph(&FontId::default(), letter))
    };
    if let Some(letter) = non_ascii_letters(&egui).into_iter().find(is_missing) {
        search.tried.insert(letter);
        search.job = Some(jobs.start(async move || fonts::with_letter(letter)));
        egui.request_repaint();
    }
}

/// Returns the letters in this frame's text that are not ASCII.
fn non_ascii_letters(egui: &egui::Context) -> Vec<char> {
    let layers: Vec<LayerId> = egui.memory(|memory| memory.layer_ids().collect());
    egui.graphics(|graphics| {
        let lists = layers.into_iter().filter_map(|layer| graphics.get(layer));
        let shapes = lists.flat_map(|list| list.all_entries());
        let texts = shapes.filter_map(|clipped| match &clipped.shape {
            Shape::Text(text) => Some(text.galley.text()),
            _ => None,
        });
        let letters = texts.flat_map(str::chars);
        (letters.filter(|letter| !letter.is_ascii() && letter.is_alphabetic())).collect()
    })
}

pub(super) fn add(egui: &egui::Context, Font { name, file, index }: Font) {
    let data = FontData {
        index,
        ..FontData::from_owned(file)
    };
    let families = [FontFamily::Proportional, FontFamily::Monospace].map(|family| {
        let priority = FontPriority::Lowest;
        InsertFontFamily { family, priority }
    });
    egui.add_font(FontInsert::new(&name, data, families.into()));
}
