//! What a key press means, on any keyboard layout.

use std::fmt;

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;

use crate::platform::window::COMMAND_KEY;

/// A key as a binding names it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shortcut {
    /// A lower-case letter, a digit or a sign.
    Character(char),
    /// A character with Ctrl, or Cmd on macOS.
    Command(char),
    Named(Key),
}

impl From<char> for Shortcut {
    fn from(character: char) -> Self {
        Self::Character(character)
    }
}

impl From<Key> for Shortcut {
    fn from(key: Key) -> Self {
        Self::Named(key)
    }
}

impl fmt::Display for Shortcut {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (command, ..) = COMMAND_KEY;
        match self {
            Self::Character(character) => write!(f, "{}", character.to_ascii_uppercase()),
            Self::Command(character) => write!(f, "{command}+{}", character.to_ascii_uppercase()),
            Self::Named(Key::Escape) => write!(f, "Esc"),
            Self::Named(key) => write!(f, "{}", format!("{key:?}").trim_start_matches("Arrow")),
        }
    }
}

/// One of the four arrow keys.
#[derive(Clone, Copy)]
pub(crate) enum Arrow {
    Left,
    Right,
    Up,
    Down,
}

impl Arrow {
    /// In the order in which the hints and the help list them.
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    /// One column or row that way, counted from the top left.
    pub fn step(self) -> IVec2 {
        match self {
            Self::Left => IVec2::NEG_X,
            Self::Right => IVec2::X,
            Self::Up => IVec2::NEG_Y,
            Self::Down => IVec2::Y,
        }
    }

    /// Its position, and what is written on it.
    pub fn key(self) -> (KeyCode, Key) {
        match self {
            Self::Left => (KeyCode::ArrowLeft, Key::ArrowLeft),
            Self::Right => (KeyCode::ArrowRight, Key::ArrowRight),
            Self::Up => (KeyCode::ArrowUp, Key::ArrowUp),
            Self::Down => (KeyCode::ArrowDown, Key::ArrowDown),
        }
    }
}

/// The characters of a US keyboard, by position.
#[rustfmt::skip]
pub(crate) const US_LAYOUT: [(char, KeyCode); 43] = {
    use KeyCode::*;
    [
        ('a', KeyA), ('b', KeyB), ('c', KeyC), ('d', KeyD), ('e', KeyE), ('f', KeyF), ('g', KeyG),
        ('h', KeyH), ('i', KeyI), ('j', KeyJ), ('k', KeyK), ('l', KeyL), ('m', KeyM), ('n', KeyN),
        ('o', KeyO), ('p', KeyP), ('q', KeyQ), ('r', KeyR), ('s', KeyS), ('t', KeyT), ('u', KeyU),
        ('v', KeyV), ('w', KeyW), ('x', KeyX), ('y', KeyY), ('z', KeyZ),
        ('0', Digit0), ('1', Digit1), ('2', Digit2), ('3', Digit3), ('4', Digit4),
        ('5', Digit5), ('6', Digit6), ('7', Digit7), ('8', Digit8), ('9', Digit9),
        (',', Comma), ('.', Period), ('/', Slash), ('-', Minus), ('+', Equal),
        ('[', BracketLeft), (']', BracketRight),
    ]
};

fn character_at(position: KeyCode) -> Option<char> {
    US_LAYOUT
        .iter()
        .find(|key| key.1 == position)
        .map(|key| key.0)
}

pub(super) fn position_name(position: KeyCode) -> String {
    match character_at(position) {
        Some(character) => character.to_ascii_uppercase().into(),
        None => format!("{position:?}").trim_start_matches("Arrow").into(),
    }
}

/// What a press may mean, the likeliest first.
///
/// Letters go by what is written on the key, so A is A on AZERTY. Position stands in where that
/// is not Latin, and for the digits, which AZERTY types only with Shift.
pub(super) fn meanings(press: &KeyboardInput, command: bool) -> Vec<Shortcut> {
    let typed = match &press.logical_key {
        Key::Character(text) => text.chars().next(),
        Key::Dead(_) | Key::Unidentified(_) => None,
        named => return Vec::from_iter((!command).then(|| named.clone().into())),
    };
    let written = typed.filter(char::is_ascii_graphic).map(ignore_shift);
    let by_position =
        character_at(press.key_code).filter(|at| written.is_none() || at.is_ascii_digit());
    let shortcut = if command {
        Shortcut::Command
    } else {
        Shortcut::Character
    };
    written
        .into_iter()
        .chain(by_position)
        .map(shortcut)
        .collect()
}

fn ignore_shift(typed: char) -> char {
    match typed {
        '=' => '+',
        '_' => '-',
        '<' => ',',
        '>' => '.',
        _ => typed.to_ascii_lowercase(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn meant(key_code: KeyCode, typed: &str) -> String {
        let press = KeyboardInput {
            key_code,
            logical_key: Key::Character(typed.into()),
            state: bevy::input::ButtonState::Pressed,
            text: None,
            repeat: false,
            window: Entity::PLACEHOLDER,
        };
        meanings(&press, false)
            .iter()
            .map(Shortcut::to_string)
            .collect()
    }

    #[test]
    fn the_key_marked_a_on_azerty_is_a_and_never_q() {
        assert_eq!(meant(KeyCode::KeyQ, "a"), "A");
    }

    #[test]
    fn azerty_digits_need_no_shift() {
        assert_eq!(meant(KeyCode::Digit1, "&"), "&1");
        assert_eq!(meant(KeyCode::Digit2, "é"), "2");
    }

    #[test]
    fn cyrillic_letters_go_by_position() {
        assert_eq!(meant(KeyCode::KeyA, "ф"), "A");
    }

    #[test]
    fn shift_and_caps_lock_change_nothing() {
        assert_eq!(meant(KeyCode::KeyM, "M"), meant(KeyCode::KeyM, "m"));
        assert_eq!(meant(KeyCode::Equal, "="), meant(KeyCode::Equal, "+"));
    }
}
