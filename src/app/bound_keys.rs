//! Lists the keys of the table of bindings, for the tests that press them all.

use bevy::prelude::default;

use crate::scenes;
use crate::shell::input::Bindings;

/// Returns every key that any scene binds, as a script names it.
pub fn bound_keys() -> Vec<String> {
    let first = scenes::ALL[0].scene;
    let app = super::assembly::build(default(), default(), scenes::ALL, first, |_| {});
    Vec::from_iter(app.world().resource::<Bindings>().key_names())
}
