//! What the table of actions promises in every scene.

use std::path::{Path, PathBuf};

use bevy::input::ButtonState::{Pressed, Released};
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::window::WindowEvent;
use serde_json::Value;

use super::{ALL, arcade, fractals, life, maze, start, storm};
use crate::app::test_player::TestPlayer;
use crate::automation::script::{Script, send};
use crate::shell::input::keys::{NAMED_KEYS, US_LAYOUT};
use crate::shell::input::{Bindings, Input, Scope, standard};
use crate::shell::ui::interface_is_shown;

/// Sends all of `keys` before the next frame, as a window does after a slow one, and lets them act.
fn press_in_one_frame(player: &mut TestPlayer, keys: &str) -> Value {
    let world = player.world();
    let mut windows = world.query_filtered::<Entity, With<Window>>();
    let window = windows.single(world).unwrap();
    for name in keys.split(' ') {
        let is_named = |key: &(KeyCode, Key)| Input::Key(key.0).script_name().unwrap() == name;
        let (key_code, logical_key) = NAMED_KEYS.into_iter().find(is_named).unwrap_or_else(|| {
            let position = US_LAYOUT.iter().find(|key| name.starts_with(key.0));
            (position.unwrap().1, Key::Character(name.into()))
        });
        for state in [Pressed, Released] {
            let event = KeyboardInput {
                key_code,
                logical_key: logical_key.clone(),
                state,
                text: None,
                repeat: false,
                window,
            };
            send::write(world, event);
        }
    }
    player.play("wait:30").report()
}

#[test]
fn keys_in_one_slow_frame_do_what_they_do_one_by_one() {
    let cases = [
        (storm::SCENE, "a a a r r", "/storm/land"),
        (storm::SCENE, "a a a r r", "/storm/trees/10"),
        (storm::SCENE, "2 space c", "/life/population"),
        (life::SCENE, "space g 7 enter", "/life/generation"),
        (fractals::SCENE, "up up right up", "/fractal/depth"),
        (fractals::SCENE, "e escape", "/menu"),
        (maze::SCENE, "r r", "/seed"),
        (maze::SCENE, "escape right enter", "/scene"),
        (arcade::memory::SCENE, "r enter", "/memory/cards/0/state"),
    ];
    for (scene, keys, field) in cases {
        let one_by_one = start(scene).play(keys).play("wait:30").report();
        let at_once = press_in_one_frame(&mut start(scene), keys);
        assert_eq!(at_once.pointer(field), one_by_one.pointer(field), "{keys}");
    }
}

#[test]
fn ctrl_shift_z_redoes_in_life_and_in_the_fractal_editor() {
    for (scene, before, edit, field) in [
        (life::SCENE, "space", "c", "/life/population"),
        (
            fractals::SCENE,
            "e wait:4",
            "click:400,360 delete",
            "/fractal/rule",
        ),
    ] {
        let mut player = start(scene);
        let mut after = |script| player.play(script).report().pointer(field).cloned();
        let (unedited, edited) = (after(before), after(edit));
        assert_ne!(edited, unedited);
        assert_ne!(after("ctrl+z"), edited);
        assert_eq!(after("ctrl+shift+z"), edited);
    }
}

#[test]
fn an_id_has_one_set_of_inputs_and_the_standard_shortcuts_have_no_other_use() {
    use standard::*;
    let mut player = start(storm::SCENE);
    let table = Vec::from_iter(player.world().resource::<Bindings>().actions());
    let shortcuts = [UNDO, REDO, OPEN, SAVE, CUT, COPY, PASTE, SELECT_ALL];
    for &(scope, action) in &table {
        let inputs = Vec::from_iter(action.all_inputs());
        let can_meet = |other| other == scope || !matches!(other, Scope::Scene(_));
        for (_, other) in table.iter().filter(|row| can_meet(row.0)) {
            let is_alike = other.all_inputs().eq(action.all_inputs());
            assert!(other.id != action.id || is_alike, "{action:?}, {other:?}");
        }
        for shortcut in shortcuts {
            let is_shared = shortcut.all_inputs().any(|input| inputs.contains(&input));
            assert_eq!(is_shared, action.id == shortcut.id, "{action:?}");
        }
    }
}

#[test]
fn a_script_can_press_every_key_of_the_table() {
    let keys = crate::app::bound_keys();
    assert!(keys.contains(&"ctrl+e".into()) && keys.contains(&"ctrl+shift+z".into()));
    keys.join(" ").parse::<Script>().unwrap();
}

fn is_interface_shown(player: &mut TestPlayer) -> bool {
    let world = player.world();
    world.run_system_cached(interface_is_shown).unwrap()
}

#[test]
fn x_hides_the_interface_until_x_or_escape_in_every_scene_but_life() {
    for entry in ALL {
        let player = &mut start(entry.scene);
        player.play(if entry.starts_with_panel { "" } else { "tab" });
        for way_back in ["x", "escape"] {
            let is_life = entry.scene == life::SCENE;
            assert_eq!(is_interface_shown(player.play("x")), is_life);
            assert_eq!(player.widget("Calm: no flashes").is_some(), is_life);
            if !is_life {
                assert!(is_interface_shown(player.play(way_back)));
                assert_eq!(player.report()["menu"], false);
            }
        }
    }
    assert!(is_interface_shown(start(storm::SCENE).play("x 2")));
}

#[test]
fn a_stroke_moves_the_pointer_evenly_with_the_button_down() {
    let mut player = start(life::SCENE);
    let mut events = bevy::ecs::message::MessageCursor::<WindowEvent>::default();
    let mut ticks = Vec::new();
    player
        .app
        .insert_resource("stroke:100,50,400,80,3".parse::<Script>().unwrap());
    while !player.world().resource::<Script>().is_finished() {
        player.app.update();
        let described =
            events
                .read(player.app.world().resource())
                .filter_map(|event| match event {
                    WindowEvent::CursorMoved(moved) => Some(moved.position.round().to_string()),
                    WindowEvent::MouseButtonInput(button) => Some(format!("{:?}", button.state)),
                    _ => None,
                });
        ticks.push(Vec::from_iter(described).join(" "));
    }
    let expected = [
        "[100, 50] Pressed",
        "[200, 60]",
        "[300, 70]",
        "[400, 80]",
        "Released",
    ];
    assert_eq!(ticks, expected);
}

/// Returns the source files under `folder` that may hold text for the player.
fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().unwrap();
    let paths = entries.map(|entry| entry.unwrap().path()).filter(|path| {
        let name = path.file_stem().unwrap().to_str().unwrap();
        // The shell's `input` is where keys get their names, and a model has no text about keys.
        !name.ends_with("tests") && name != "model" && !path.ends_with("shell/input")
    });
    let files = paths.flat_map(|path| {
        if path.is_dir() {
            sources(&path)
        } else {
            vec![path]
        }
    });
    files
        .filter(|path| path.extension().is_some_and(|it| it == "rs"))
        .collect()
}

/// Returns the string literals of a source file, outside its comments and its tests.
fn string_literals(source: &str) -> Vec<String> {
    let code = source.split("mod tests {").next().unwrap().lines();
    let code = Vec::from_iter(code.filter(|line| !line.trim_start().starts_with("//"))).join("\n");
    let code = code
        .replace(r"\\", "")
        .replace("'\"'", "")
        .replace("\\\"", "");
    code.split('"').skip(1).step_by(2).map(Into::into).collect()
}

fn names_a_key(text: &str) -> bool {
    const KEYS: &str = "Ctrl Cmd Alt Shift Esc Escape Enter Space Tab Backspace Home PageUp PageDown F2 F11 F12 WASD arrows";
    // The letters of an L-system and the names of axes are no keys.
    const NOT_KEYS: [&str; 4] = ["Axiom", "F draws a step", "Flip X", "Flip Y"];
    let is_key = |word: &str| {
        let is_lone_capital = word.len() == 1 && "BCDEFGHJKLMNOPQRSTUVWXYZ".contains(word);
        is_lone_capital || KEYS.split(' ').any(|key| key == word)
    };
    !NOT_KEYS.iter().any(|words| text.contains(words))
        && text.split(|c: char| !c.is_alphanumeric()).any(is_key)
}

#[test]
fn no_text_for_the_player_names_a_key() {
    for text in ["Press G.", "Ctrl+E edits", "Esc cancels", "with the arrows"] {
        assert!(names_a_key(text), "{text}");
    }
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut found = Vec::new();
    for file in [sources(&root.join("scenes")), sources(&root.join("shell"))].concat() {
        let texts = string_literals(&std::fs::read_to_string(&file).unwrap());
        let named = texts.into_iter().filter(|text| names_a_key(text));
        found.extend(named.map(|text| format!("{}: {text}", file.display())));
    }
    assert!(
        found.is_empty(),
        "use `Action::key` in:\n{}",
        found.join("\n")
    );
}
