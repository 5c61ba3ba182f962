//! Changes the board's theme, and stores the choice.

use bevy::prelude::*;

use super::actions::NEXT_THEME;
use crate::scenes::life::SCENE;
use crate::scenes::life::model::theme::Theme;
use crate::shell::input::{AddBindings, Binding};
use crate::shell::options::Options;
use crate::shell::storage::Storage;

const SETTING: &str = "theme";

pub(super) fn plugin(app: &mut App) {
    let expected = format!("one of {}", Theme::ALL.map(Theme::name).join(", "));
    let named =
        |text: &str| (Theme::ALL.into_iter()).find(|theme| theme.name().eq_ignore_ascii_case(text));
    let stored = app
        .world()
        .resource::<Storage>()
        .read(SETTING, &expected, named);
    let classic = (app.world().resource::<Options>().classic).then_some(Theme::Classic);
    app.insert_resource(classic.or(stored).unwrap_or_default())
        .add_message::<ChooseTheme>()
        .bind(SCENE, [Binding::new(NEXT_THEME, ChooseTheme::Next)])
        .add_systems(Update, choose);
}

/// Asks for another theme.
#[derive(Message, Clone)]
pub(crate) enum ChooseTheme {
    Next,
    This(Theme),
}

fn choose(
    mut choices: MessageReader<ChooseTheme>,
    mut theme: ResMut<Theme>,
    storage: Res<Storage>,
) {
    for choice in choices.read() {
        *theme = match *choice {
            ChooseTheme::Next => theme.next(),
            ChooseTheme::This(chosen) => chosen,
        };
        storage.set(SETTING, theme.name());
    }
}
