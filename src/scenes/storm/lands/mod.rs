//! The lands. To add one, give it a file here and an entry in [`ALL`].

mod classic;
mod coast;
mod desert;
mod fjord;
mod lake;
mod prairie;

use rand::seq::IndexedRandom;

pub(crate) use self::classic::CLASSIC;
pub(crate) use self::lake::LAKE;
use super::model::land::Land;
use crate::shell::seed::Seed;

pub(crate) static ALL: [&Land; 5] = [
    &LAKE,
    &fjord::FJORD,
    &desert::DESERT,
    &prairie::PRAIRIE,
    &coast::COAST,
];

pub(crate) fn named(name: &str) -> Option<&'static Land> {
    ALL.into_iter()
        .find(|land| land.name.eq_ignore_ascii_case(name))
}

/// Lets the seed pick any land but `other_than`.
pub(crate) fn any(seed: Seed, other_than: Option<&Land>) -> &'static Land {
    let is_new = |land: &&Land| other_than.is_none_or(|other| other.name != land.name);
    let choices = Vec::from_iter(ALL.into_iter().filter(is_new));
    choices.choose(&mut seed.stream("land")).unwrap_or(&&LAKE)
}

/// Returns the next land when the player asks for another. The classic storm stays classic.
pub(crate) fn after(land: &'static Land, seed: Seed) -> &'static Land {
    if ALL.iter().any(|known| std::ptr::eq(*known, land)) {
        any(seed, Some(land))
    } else {
        land
    }
}
