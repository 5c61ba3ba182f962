//! DumbFire, played through the keys and the pointer.

mod balance;
mod classic;
mod waves;

use bevy::prelude::*;
use serde_json::Value;

use super::SCENE;
use super::model::{Body, Enemy, Kind, Pickup, Player, Power};
use crate::app::test_player::TestPlayer;
use crate::scenes::ALL;
use crate::shell::options::Options;
use crate::shell::viewport::Viewport;

fn start(classic: bool, seed: u64) -> TestPlayer {
    let mut game = TestPlayer::start(
        ALL,
        SCENE,
        Options {
            classic,
            seed: Some(seed),
            ..default()
        },
        |_| {},
    );
    if !classic {
        game.play("enter");
    }
    game
}

/// Shortcuts for placing things in the arena and for inspecting them.
trait Arena {
    fn reported(&mut self, name: &str) -> Value;
    fn player_at(&mut self) -> Vec2;
    fn put(&mut self, kind: Kind, at: Vec2) -> Entity;
    fn body(&mut self, entity: Entity) -> Option<Body>;
    fn give(&mut self, power: Power);
    fn pixel(&mut self, at: Vec2) -> Vec2;
    fn shoot_at(&mut self, at: Vec2) -> &mut Self;
}

impl Arena for TestPlayer {
    fn reported(&mut self, name: &str) -> Value {
        self.report()["dumbfire"][name].take()
    }

    fn player_at(&mut self) -> Vec2 {
        self.all::<Player>()[0].past_position(0)
    }

    fn put(&mut self, kind: Kind, at: Vec2) -> Entity {
        let enemy = Enemy::new(kind, at, self.player_at(), 1.0);
        self.world().spawn(enemy).id()
    }

    fn body(&mut self, entity: Entity) -> Option<Body> {
        self.world().get(entity).copied()
    }

    fn give(&mut self, power: Power) {
        let at = self.player_at();
        self.world().spawn(Pickup::lying(power, at));
        self.play("wait:1");
    }

    fn pixel(&mut self, at: Vec2) -> Vec2 {
        self.world().resource::<Viewport>().to_pixel(at)
    }

    fn shoot_at(&mut self, at: Vec2) -> &mut Self {
        let Vec2 { x, y } = self.pixel(at).round();
        self.play(&format!("click:{x},{y}"))
    }
}

/// Sends a key as the window does, for what a script cannot do: hold several at once.
fn set_key(game: &mut TestPlayer, key_code: KeyCode, down: bool) {
    use bevy::input::ButtonState::{Pressed, Released};
    use bevy::input::keyboard::{Key, KeyboardInput};
    let (logical_key, state) = (Key::Dead(None), if down { Pressed } else { Released });
    let input = KeyboardInput {
        key_code,
        logical_key,
        state,
        text: None,
        repeat: false,
        window: Entity::PLACEHOLDER,
    };
    game.world()
        .write_message(bevy::window::WindowEvent::from(input));
}
