//! The keys of the moment as buttons, for a player who has no keys.

use bevy::prelude::*;

use super::bindings::{Binding, Bindings, Sender};

pub(crate) struct KeyButton {
    pub label: String,
    /// Whether its key is among the hints.
    pub is_main: bool,
    pub press: Sender<()>,
}

pub(crate) fn active(world: &World) -> Vec<KeyButton> {
    let rows = world.resource::<Bindings>().active(world);
    let rows = Vec::from_iter(rows.filter_map(|row| Some((row, row.press()?))));
    let lines = rows.chunk_by(|a, b| a.0.words == b.0.words);
    let buttons = lines.flat_map(|line| {
        line.iter()
            .enumerate()
            .map(|(place, (row, press))| KeyButton {
                label: label(row, place, line.len()),
                is_main: row.hinted,
                press: press.clone(),
            })
    });
    buttons.collect()
}

/// Keys that share their words take one each of a list such as "undo, redo", or add their own name.
fn label(row: &Binding, place: usize, count: usize) -> String {
    let list = Vec::from_iter(row.words.split(", "));
    let mut label = match row.caption() {
        _ if count == 1 => row.words.into(),
        Some(key) if list.len() != count => format!("{} {}", row.words, key.to_lowercase()),
        _ => list[place].to_owned(),
    };
    label[..1].make_ascii_uppercase();
    label
}
