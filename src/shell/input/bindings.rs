//! The table of bindings, which drives the input, the help and the hint bar.

use std::sync::Arc;

use bevy::prelude::*;

use super::keys::{Arrow, Shortcut};
use super::pointer::{Button, Drag, Point, Scroll};
use crate::platform::window::RESERVED_COMMANDS;
use crate::shell::clock::Pause;
use crate::shell::scene::Scene;
use crate::shell::unattended::screensaver::Screensaver;

/// Sends a binding's message, given the details of the input.
pub(crate) type Sender<T> = Arc<dyn Fn(&mut World, T) + Send + Sync>;

#[derive(Clone)]
pub(super) enum Trigger {
    Key(Shortcut, Sender<()>),
    Held(KeyCode, Sender<bool>),
    Click(Button, Sender<Point>),
    Drag(Button, Sender<Drag>),
    Wheel(Sender<Scroll>),
    Swipe(Sender<(Arrow, bool)>),
}

/// One row of the table: an input, what it does in a few words, and the message it sends.
///
/// Neighbouring rows with the same words share a line in the help. A row with none is not listed.
#[derive(Clone)]
pub(crate) struct Binding {
    pub(super) trigger: Trigger,
    pub(super) repeats: bool,
    pub(super) words: &'static str,
    pub(super) hinted: bool,
    has_button: bool,
    condition: fn(&World) -> bool,
}

impl Binding {
    /// A key by what is written on it: `'a'`, `Key::Space` or `Shortcut::Command('z')`.
    pub fn key(
        key: impl Into<Shortcut>,
        words: &'static str,
        message: impl Message + Clone,
    ) -> Self {
        Self::new(
            Trigger::Key(key.into(), sender(move |()| message.clone())),
            words,
        )
    }

    /// A key by its position, as for WASD. Sends `true` when it goes down, `false` when it comes up.
    pub fn held<M: Message>(key: KeyCode, words: &'static str, message: fn(bool) -> M) -> Self {
        Self::new(Trigger::Held(key, sender(message)), words)
    }

    /// The four arrows, each of which repeats while it is held.
    pub fn arrows<M: Message + Clone>(words: &'static str, message: fn(Arrow) -> M) -> [Self; 4] {
        Arrow::ALL.map(|arrow| {
            Self::key(arrow.key().1, words, message(arrow))
                .repeating()
                .without_button()
        })
    }

    /// The four arrows, each as by [`Self::held`].
    pub fn held_arrows<M: Message>(
        words: &'static str,
        message: fn(Arrow, bool) -> M,
    ) -> [Self; 4] {
        Arrow::ALL.map(|arrow| {
            let send = sender(move |is_down| message(arrow, is_down));
            Self::new(Trigger::Held(arrow.key().0, send), words)
        })
    }

    /// Sends when the button goes down.
    pub fn click<M: Message>(button: Button, words: &'static str, message: fn(Point) -> M) -> Self {
        Self::new(Trigger::Click(button, sender(message)), words)
    }

    /// Sends when the button goes down, at every move, and when it comes up.
    pub fn drag<M: Message>(button: Button, words: &'static str, message: fn(Drag) -> M) -> Self {
        Self::new(Trigger::Drag(button, sender(message)), words)
    }

    pub fn wheel<M: Message>(words: &'static str, message: fn(Scroll) -> M) -> Self {
        Self::new(Trigger::Wheel(sender(message)), words)
    }

    /// A finger that slides one of four ways, as an arrow that goes down, again, and up.
    pub fn swipe<M: Message>(words: &'static str, message: fn(Arrow, bool) -> M) -> Self {
        let send = sender(move |(arrow, is_down)| message(arrow, is_down));
        Self::new(Trigger::Swipe(send), words)
    }

    /// On a touch screen each key is a button. This one is not, since a finger has a better way.
    pub fn without_button(self) -> Self {
        Self {
            has_button: false,
            ..self
        }
    }

    /// What a press of its key or its button does.
    pub fn press(&self) -> Option<Sender<()>> {
        match &self.trigger {
            Trigger::Key(_, send) if self.has_button && !self.words.is_empty() => {
                Some(send.clone())
            }
            _ => None,
        }
    }

    /// Shows it in the hint bar too.
    pub fn hint(self) -> Self {
        Self {
            hinted: true,
            ..self
        }
    }

    /// Sends again as a held key repeats.
    pub fn repeating(self) -> Self {
        Self {
            repeats: true,
            ..self
        }
    }

    /// Otherwise the input goes to the next row that matches, and the hint is hidden.
    pub fn when(self, condition: fn(&World) -> bool) -> Self {
        Self { condition, ..self }
    }

    fn new(trigger: Trigger, words: &'static str) -> Self {
        Self {
            trigger,
            words,
            repeats: false,
            hinted: false,
            has_button: true,
            condition: |_| true,
        }
    }

    /// Its input, for a player with keys and a mouse.
    pub(super) fn caption(&self) -> Option<String> {
        Some(match &self.trigger {
            Trigger::Key(shortcut, _) => shortcut.to_string(),
            Trigger::Held(key, _) => super::keys::position_name(*key),
            Trigger::Click(button, _) => button.caption("click"),
            Trigger::Drag(button, _) => button.caption("drag"),
            Trigger::Wheel(_) => "Wheel".into(),
            Trigger::Swipe(_) => return None,
        })
    }

    /// The same for fingers.
    fn gesture(&self) -> Option<String> {
        Some(String::from(match self.trigger {
            Trigger::Click(Button::Left, _) => "Tap",
            Trigger::Click(Button::Right, _) => "Hold",
            Trigger::Drag(Button::Left, _) => "Drag",
            Trigger::Drag(Button::ShiftLeft, _) => "Hold and drag",
            Trigger::Drag(Button::Right, _) => "Two fingers",
            Trigger::Wheel(_) => "Pinch",
            Trigger::Swipe(_) => "Swipe",
            _ => return None,
        }))
    }

    fn is_reserved(&self) -> bool {
        matches!(&self.trigger, Trigger::Key(Shortcut::Command(letter), _) if RESERVED_COMMANDS.contains(letter))
    }
}

fn sender<T, M: Message>(message: impl Fn(T) -> M + Send + Sync + 'static) -> Sender<T> {
    Arc::new(move |world, details| {
        world.write_message(message(details));
    })
}

/// Where a binding holds. An input goes to the first row that matches, in this order.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scope {
    /// The menu and the help, which lie over the scene.
    Overlay,
    /// In this scene, while the menu is closed.
    Scene(Scene),
    Everywhere,
}

impl From<Scene> for Scope {
    fn from(scene: Scene) -> Self {
        Self::Scene(scene)
    }
}

pub(crate) trait AddBindings {
    fn bind(
        &mut self,
        scope: impl Into<Scope>,
        rows: impl IntoIterator<Item = Binding>,
    ) -> &mut Self;
}

impl AddBindings for App {
    fn bind(
        &mut self,
        scope: impl Into<Scope>,
        rows: impl IntoIterator<Item = Binding>,
    ) -> &mut Self {
        let scope = scope.into();
        let mut table = self.world_mut().get_resource_or_init::<Bindings>();
        let rows = rows.into_iter().filter(|row| !row.is_reserved());
        table.0.extend(rows.map(|row| (scope, row)));
        self
    }
}

#[derive(Resource, Default)]
pub(crate) struct Bindings(Vec<(Scope, Binding)>);

/// A line of the help, or a hint.
pub(crate) struct Explanation {
    pub inputs: Vec<String>,
    pub words: &'static str,
}

impl Bindings {
    fn rows(&self, scope: Scope) -> impl Iterator<Item = &Binding> {
        self.0
            .iter()
            .filter(move |row| row.0 == scope)
            .map(|row| &row.1)
    }

    /// The rows that hold now, in the order in which they are tried.
    pub(super) fn active<'a>(&'a self, world: &'a World) -> impl Iterator<Item = &'a Binding> {
        let scene = Scope::Scene(*world.resource::<State<Scene>>().get());
        let menu_is_open = world.resource::<Pause>().by_menu;
        // The input that ends a screensaver does nothing else.
        let is_awake = !world.resource::<Screensaver>().is_on();
        [Scope::Overlay, scene, Scope::Everywhere]
            .into_iter()
            .filter(move |&scope| is_awake && !(menu_is_open && scope == scene))
            .flat_map(|scope| self.rows(scope))
            .filter(|row| (row.condition)(world))
    }

    /// The first row that holds now, and whose trigger `matches`.
    pub(super) fn find(world: &World, matches: impl Fn(&Trigger) -> bool) -> Option<Binding> {
        let mut rows = world.resource::<Self>().active(world);
        rows.find(|row| matches(&row.trigger)).cloned()
    }

    pub fn find_key(world: &World, key: &Shortcut) -> Option<Binding> {
        Self::find(
            world,
            |trigger| matches!(trigger, Trigger::Key(bound, _) if bound == key),
        )
    }

    pub fn help(&self, scope: Scope) -> Vec<Explanation> {
        explain(self.rows(scope), Binding::caption)
    }

    pub fn gestures(&self, scope: Scope) -> Vec<Explanation> {
        explain(self.rows(scope), Binding::gesture)
    }

    /// The hints for now. A row whose input an earlier row has taken gives none.
    pub fn hints(&self, world: &World) -> Vec<Explanation> {
        let mut taken = std::collections::HashSet::new();
        let rows = self.active(world);
        explain(
            rows.filter(|row| taken.insert(row.caption()) && row.hinted),
            Binding::caption,
        )
    }
}

fn explain<'a>(
    rows: impl Iterator<Item = &'a Binding>,
    caption: fn(&Binding) -> Option<String>,
) -> Vec<Explanation> {
    let rows = rows.filter(|row| !row.words.is_empty());
    let rows = Vec::from_iter(rows.filter_map(|row| Some((row.words, caption(row)?))));
    rows.chunk_by(|a, b| a.0 == b.0)
        .map(|line| Explanation {
            inputs: line.iter().map(|row| row.1.clone()).collect(),
            words: line[0].0,
        })
        .collect()
}
