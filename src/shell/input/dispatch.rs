//! Finds the binding for each window event, in the order in which the events came.

use std::time::Duration;

use bevy::ecs::message::MessageCursor;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel};
use bevy::input::touch::TouchPhase;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::window::WindowEvent;

use super::bindings::{Binding, Bindings, Sender, Trigger};
use super::focus::UiFocus;
use super::keys;
use super::pointer::{Button, Drag, DragPhase, Point, Pointer, Scroll};
use super::swipe::Swipe;
use super::touch::{Fingers, Gesture, Grip, UsesTouch};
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
    swipe: Option<Swipe>,
    pixel: Vec2,
}

pub(super) fn dispatch(world: &mut World) {
    world.resource_scope(|world, mut dispatcher: Mut<Dispatcher>| {
        let events: Vec<_> = dispatcher.cursor.read(world.resource()).cloned().collect();
        let now = world.resource::<Time<Real>>().elapsed();
        for event in events {
            if let WindowEvent::TouchInput(_) | WindowEvent::CursorMoved(_) = event {
                let uses_touch = UsesTouch(matches!(event, WindowEvent::TouchInput(_)));
                world.resource_mut::<UsesTouch>().set_if_neq(uses_touch);
            }
            match event {
                WindowEvent::KeyboardInput(key) => dispatcher.key(world, &key),
                WindowEvent::CursorMoved(moved) => dispatcher.move_to(world, moved.position),
                WindowEvent::MouseButtonInput(button) => dispatcher.button(world, &button),
                WindowEvent::MouseWheel(wheel) => dispatcher.wheel(world, &wheel),
                WindowEvent::PinchGesture(pinch) => dispatcher.pinch(world, pinch.0),
                WindowEvent::TouchInput(touch) => dispatcher.touch(world, &touch, now),
                WindowEvent::WindowFocused(focus) if !focus.focused => dispatcher.let_go(world),
                _ => {}
            }
        }
        if let Some(hold) = world.resource_mut::<Fingers>().wait(now) {
            dispatcher.gesture(world, hold);
        }
        let over_panel = world.resource::<UiFocus>().covers(dispatcher.pixel);
        world
            .resource_mut::<Pointer>()
            .map_unchanged(|at| &mut at.over_panel)
            .set_if_neq(over_panel);
    });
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
        let by_position = Bindings::find(
            world,
            |trigger| matches!(trigger, Trigger::Held(position, _) if *position == key.key_code && !command),
        );
        let row = by_position.or_else(|| {
            keys::meanings(key, command)
                .iter()
                .find_map(|meant| Bindings::find_key(world, meant))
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
        if let Some(swipe) = &mut self.swipe {
            swipe.move_to(world, pixel);
        }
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
            Bindings::find(world, |trigger| {
                matches!(trigger, Trigger::Click(bound, _) | Trigger::Drag(bound, _) if bound == meant)
            })
        });
        self.begin(world, row, input.button);
    }

    fn touch(&mut self, world: &mut World, touch: &TouchInput, now: Duration) {
        if touch.phase != TouchPhase::Started || !world.resource::<UiFocus>().covers(touch.position)
        {
            for gesture in world.resource_mut::<Fingers>().follow(touch, now) {
                self.gesture(world, gesture);
            }
        }
    }

    fn gesture(&mut self, world: &mut World, gesture: Gesture) {
        match gesture {
            Gesture::Begin(grip, pixel) => {
                self.move_to(world, pixel);
                let row = (meanings_of(grip).iter()).find_map(|meant| Bindings::find(world, meant));
                self.begin(world, row, MouseButton::Left);
            }
            Gesture::MoveTo(pixel) => self.move_to(world, pixel),
            Gesture::Pinch(growth) => self.pinch(world, growth),
            Gesture::End => self.end_drag(world),
        }
    }

    fn begin(&mut self, world: &mut World, row: Option<Binding>, button: MouseButton) {
        let at = self.point(world);
        match row.map(|row| row.trigger) {
            Some(Trigger::Swipe(send)) => self.swipe = Some(Swipe::new(send, self.pixel)),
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
                self.drag = Some((button, send));
            }
            _ => {}
        }
    }

    fn end_drag(&mut self, world: &mut World) {
        if let Some(mut swipe) = self.swipe.take() {
            swipe.release(world);
        }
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
        let row = Bindings::find(world, |trigger| matches!(trigger, Trigger::Wheel(_)));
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

/// The triggers that a grip may stand for, the likeliest first.
fn meanings_of(grip: Grip) -> &'static [fn(&Trigger) -> bool] {
    type Test = fn(&Trigger) -> bool;
    const CLICK: Test = |it| matches!(it, Trigger::Click(Button::Left, _));
    const RIGHT_CLICK: Test = |it| matches!(it, Trigger::Click(Button::Right, _));
    const DRAG: Test = |it| matches!(it, Trigger::Drag(Button::Left, _));
    const SHIFT_DRAG: Test = |it| matches!(it, Trigger::Drag(Button::ShiftLeft, _));
    const RIGHT_DRAG: Test = |it| matches!(it, Trigger::Drag(Button::Right, _));
    const SWIPE: Test = |it| matches!(it, Trigger::Swipe(_));
    match grip {
        Grip::Tap => &[CLICK, DRAG],
        Grip::Hold => &[RIGHT_CLICK, SHIFT_DRAG, SWIPE, CLICK, DRAG],
        Grip::Drag => &[SWIPE, DRAG, SHIFT_DRAG],
        Grip::TwoFingers => &[RIGHT_DRAG, DRAG],
    }
}
