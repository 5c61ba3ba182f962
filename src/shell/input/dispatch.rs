//! Finds the binding for each window event, in the order in which the events came.

use bevy::ecs::message::MessageCursor;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::window::WindowEvent;

use super::bindings::{Binding, Bindings, Sender, Trigger};
use super::focus::UiFocus;
use super::keys;
use super::pointer::{Button, Drag, DragPhase, Point, Pointer, Scroll};
use crate::shell::viewport::Viewport;

/// In logical pixels.
const TOUCHPAD_PIXELS_PER_NOTCH: f32 = 50.0;

#[derive(Resource, Default)]
pub(super) struct Dispatcher {
    cursor: MessageCursor<WindowEvent>,
    modifiers: HashMap<KeyCode, Key>,
    /// Whoever was told of a press is told of its release, whatever has changed in between.
    held: HashMap<KeyCode, Sender<bool>>,
    drag: Option<(MouseButton, Sender<Drag>)>,
    pixel: Vec2,
}

pub(super) fn dispatch(world: &mut World) {
    world.resource_scope(|world, mut dispatcher: Mut<Dispatcher>| {
        let events: Vec<_> = dispatcher.cursor.read(world.resource()).cloned().collect();
        for event in events {
            match event {
                WindowEvent::KeyboardInput(key) => dispatcher.key(world, &key),
                WindowEvent::CursorMoved(moved) => dispatcher.move_to(world, moved.position),
                WindowEvent::MouseButtonInput(button) => dispatcher.button(world, &button),
                WindowEvent::MouseWheel(wheel) => dispatcher.wheel(world, &wheel),
                WindowEvent::PinchGesture(pinch) => dispatcher.pinch(world, pinch.0),
                WindowEvent::WindowFocused(focus) if !focus.focused => dispatcher.let_go(world),
                _ => {}
            }
        }
        let over_panel = world.resource::<UiFocus>().covers(dispatcher.pixel);
        world
            .resource_mut::<Pointer>()
            .map_unchanged(|at| &mut at.over_panel)
            .set_if_neq(over_panel);
    });
}

fn find(world: &World, matches: impl Fn(&Trigger) -> bool) -> Option<Binding> {
    world
        .resource::<Bindings>()
        .active(world)
        .find(|row| matches(&row.trigger))
        .cloned()
}

impl Dispatcher {
    fn holds(&self, modifiers: &[Key]) -> bool {
        self.modifiers.values().any(|held| modifiers.contains(held))
    }

    fn point(&self, world: &World) -> Point {
        Point {
            pixel: self.pixel,
            world: world.resource::<Viewport>().to_world(self.pixel),
        }
    }

    fn key(&mut self, world: &mut World, key: &KeyboardInput) {
        if !key.state.is_pressed() {
            self.modifiers.remove(&key.key_code);
            if let Some(send) = self.held.remove(&key.key_code) {
                send(world, false);
            }
        } else if matches!(
            key.logical_key,
            Key::Shift | Key::Control | Key::Super | Key::Alt
        ) {
            self.modifiers.insert(key.key_code, key.logical_key.clone());
        } else if !world.resource::<UiFocus>().has_keys && !self.holds(&[Key::Alt]) {
            self.press(world, key);
        }
    }

    fn press(&mut self, world: &mut World, key: &KeyboardInput) {
        let command = self.holds(&[Key::Control, Key::Super]);
        let by_position = find(
            world,
            |trigger| matches!(trigger, Trigger::Held(position, _) if *position == key.key_code && !command),
        );
        let row = by_position.or_else(|| {
            keys::meanings(key, command).iter().find_map(|meant| {
                find(
                    world,
                    |trigger| matches!(trigger, Trigger::Key(bound, _) if bound == meant),
                )
            })
        });
        let Some(row) = row.filter(|row| row.repeats || !key.repeat) else {
            return;
        };
        match row.trigger {
            Trigger::Key(_, send) => send(world, ()),
            Trigger::Held(position, send) => {
                send(world, true);
                self.held.insert(position, send);
            }
            _ => {}
        }
    }

    fn move_to(&mut self, world: &mut World, pixel: Vec2) {
        let from = self.point(world);
        self.pixel = pixel;
        world.resource_mut::<Pointer>().pixel = Some(pixel);
        if let Some((_, send)) = &self.drag {
            let to = self.point(world);
            send(
                world,
                Drag {
                    phase: DragPhase::Move,
                    from,
                    to,
                },
            );
        }
    }

    fn button(&mut self, world: &mut World, input: &MouseButtonInput) {
        if !input.state.is_pressed() {
            if self
                .drag
                .as_ref()
                .is_some_and(|drag| drag.0 == input.button)
            {
                self.end_drag(world);
            }
            return;
        }
        if world.resource::<UiFocus>().covers(self.pixel) {
            return;
        }
        let meanings: &[Button] = match input.button {
            MouseButton::Left if self.holds(&[Key::Shift]) => &[Button::ShiftLeft, Button::Left],
            MouseButton::Left => &[Button::Left],
            MouseButton::Right => &[Button::Right],
            MouseButton::Middle => &[Button::Middle],
            _ => &[],
        };
        let row = meanings.iter().find_map(|meant| {
            find(world, |trigger| {
                matches!(trigger, Trigger::Click(bound, _) | Trigger::Drag(bound, _) if bound == meant)
            })
        });
        let at = self.point(world);
        match row.map(|row| row.trigger) {
            Some(Trigger::Click(_, send)) => send(world, at),
            Some(Trigger::Drag(_, send)) if self.drag.is_none() => {
                send(
                    world,
                    Drag {
                        phase: DragPhase::Start,
                        from: at,
                        to: at,
                    },
                );
                self.drag = Some((input.button, send));
            }
            _ => {}
        }
    }

    fn end_drag(&mut self, world: &mut World) {
        if let Some((_, send)) = self.drag.take() {
            let at = self.point(world);
            send(
                world,
                Drag {
                    phase: DragPhase::End,
                    from: at,
                    to: at,
                },
            );
        }
    }

    fn wheel(&self, world: &mut World, wheel: &MouseWheel) {
        let notches = match wheel.unit {
            MouseScrollUnit::Line => wheel.y,
            // These are physical pixels.
            MouseScrollUnit::Pixel => {
                wheel.y / world.resource::<Viewport>().scale_factor() / TOUCHPAD_PIXELS_PER_NOTCH
            }
        };
        self.zoom(world, notches);
    }

    /// The fingers have spread by the share `growth`.
    fn pinch(&self, world: &mut World, growth: f32) {
        let notches = (1.0 + growth).log2() * Scroll::NOTCHES_PER_DOUBLING;
        if notches.is_finite() {
            self.zoom(world, notches);
        }
    }

    fn zoom(&self, world: &mut World, notches: f32) {
        let row = find(world, |trigger| matches!(trigger, Trigger::Wheel(_)));
        if let Some(Trigger::Wheel(send)) = row.map(|row| row.trigger)
            && !world.resource::<UiFocus>().covers(self.pixel)
        {
            let at = self.point(world);
            send(world, Scroll { at, notches });
        }
    }

    /// A window without the focus hears of no releases.
    fn let_go(&mut self, world: &mut World) {
        self.modifiers.clear();
        self.held.drain().for_each(|(_, send)| send(world, false));
        self.end_drag(world);
    }
}
