//! Carries what is on screen, and any edits that could not be saved, across a reload of the page.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::collection::{Collection, Record};
use super::folder::Location;
use super::kind::{Document, DocumentId};
use crate::shell::session::Session;

#[derive(Serialize, Deserialize)]
struct OnScreen {
    /// This is `None` for what the player has not changed, such as an opened file.
    location: Option<Location>,
    /// This is `None` if the text is with the unsaved documents, or if there is no room for it.
    text: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Unsaved {
    location: Location,
    text: String,
    edited_ms: u64,
    name: Option<String>,
}

fn unsaved_key(collection: &Collection) -> String {
    format!("unsaved-{}s", collection.kind.noun)
}

fn on_screen_key(collection: &Collection) -> String {
    format!("shown-{}", collection.kind.noun)
}

pub(super) fn remember(collection: &Collection, session: &Session) {
    if !session.is_stored() {
        return;
    }
    let state = collection.state();
    let unsaved = state.records.values().filter_map(|record| {
        Some(Unsaved {
            edited_ms: record.edited_ms?,
            text: record.unsaved.as_ref()?.to_text().ok()?,
            location: record.location.clone(),
            name: record.name.clone(),
        })
    });
    session.write_lasting(&unsaved_key(collection), &Vec::from_iter(unsaved));

    let Some((id, content)) = &state.on_screen else {
        return;
    };
    let record = state.records.get(id);
    let is_unsaved = record.is_some_and(|record| record.edited_ms.is_some());
    let mut on_screen = OnScreen {
        location: record.map(|record| record.location.clone()),
        text: (!is_unsaved).then(|| content.to_text().ok()).flatten(),
    };
    if !session.write(&on_screen_key(collection), &on_screen) {
        on_screen.text = None;
        session.write(&on_screen_key(collection), &on_screen);
    }
}

/// Takes back the edits that this tab could not save, so that saving them is tried again.
pub(super) fn recover_unsaved(collection: &Collection, session: &Session) {
    let unsaved = session.read_lasting::<Vec<Unsaved>>(&unsaved_key(collection));
    for unsaved in unsaved.into_iter().flatten() {
        if let Some(content) = collection.report((collection.parse)(&unsaved.text)) {
            let record = Record {
                location: unsaved.location,
                unsaved: Some(content),
                edited_ms: Some(unsaved.edited_ms),
                name: unsaved.name,
            };
            (collection.state().records).insert(DocumentId::random(), record);
        }
    }
}

pub(super) fn on_screen(
    collection: &Collection,
    session: &Session,
) -> Option<(DocumentId, Arc<dyn Document>)> {
    let OnScreen { location, text } = session.take(&on_screen_key(collection))?;
    collection.state().offer = Some(None);
    let Some(text) = text else {
        return collection.open(&location?.file);
    };
    let content = collection.report((collection.parse)(&text))?;
    let id = DocumentId::random();
    (collection.state().records).extend(location.map(|location| (id, Record::at(location))));
    Some((id, content))
}
