//! Turns keys and the pointer into action messages, and applies them.

pub(super) mod editing;
pub(super) mod exploring;
pub(super) mod files;
pub(super) mod presenting;

use bevy::input::keyboard::Key;
use bevy::prelude::*;

use self::editing::Edit;
use self::exploring::{ChangeExhibit, MoveView};
use self::files::{FileDialog, FileTask};
use self::presenting::TogglePresenting;
use super::SCENE;
use super::model::{Explorer, ExportOptions, FirstExhibit, Presenting, Workshop};
use crate::geometry::fractal::exhibit::export::Format;
use crate::shell::clock::Tick;
use crate::shell::input::bindings::{AddBindings, Binding};
use crate::shell::input::keys::Shortcut::Command;
use crate::shell::input::pointer::{Button, Drag};

pub(super) fn plugin(app: &mut App) {
    use FractalSystems::*;
    app.init_resource::<FirstExhibit>()
        .init_resource::<Workshop>()
        .init_resource::<Presenting>()
        .init_resource::<ExportOptions>()
        .bind(SCENE, exploring_keys())
        .bind(SCENE, making_keys())
        .configure_sets(
            FixedUpdate,
            (Explore, Make, Files)
                .chain()
                .in_set(Tick::Act)
                .distributive_run_if(in_state(SCENE)),
        )
        .add_plugins((
            exploring::plugin,
            editing::plugin,
            files::plugin,
            presenting::plugin,
        ));
}

/// The order of the explorer's work within a tick.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum FractalSystems {
    Explore,
    Make,
    Files,
}

fn is_editing(world: &World) -> bool {
    let explorers = world.try_query::<&Explorer>();
    explorers.is_some_and(|mut all| all.iter(world).any(Explorer::is_editing))
}

fn is_presenting(world: &World) -> bool {
    world.resource::<Presenting>().0
}

fn pan(drag: Drag) -> MoveView {
    MoveView::Pan(drag.to.world - drag.from.world)
}

fn exploring_keys() -> Vec<Binding> {
    let depth = |key, by| Binding::key(key, "depth", ChangeExhibit::Depth(by)).repeating();
    let step = |key, words, by| Binding::key(key, words, ChangeExhibit::Depth(by)).without_button();
    let zoom = |key, notches| {
        Binding::key(key, "zoom in, out", MoveView::Zoom { notches, at: None })
            .repeating()
            .without_button()
    };
    vec![
        Binding::key(Key::ArrowLeft, "figure", ChangeExhibit::Figure(-1)).hint(),
        Binding::key(Key::ArrowRight, "figure", ChangeExhibit::Figure(1)).hint(),
        depth(Key::ArrowUp, 1).hint(),
        depth(Key::ArrowDown, -1).hint(),
        step(Key::PageUp, "step back, on", -1)
            .hint()
            .when(is_presenting),
        step(Key::PageDown, "step back, on", 1)
            .hint()
            .when(is_presenting),
        step(Key::PageUp, "", -1),
        step(Key::PageDown, "", 1),
        Binding::key(Command('z'), "undo", Edit::Undo)
            .repeating()
            .hint()
            .when(is_editing),
        Binding::key('e', "edit", Edit::Toggle).hint(),
        Binding::key('t', "present", TogglePresenting).hint(),
        Binding::key('m', "method", ChangeExhibit::NextMethod).hint(),
        Binding::key(Key::Space, "animate", ChangeExhibit::Replay).hint(),
        Binding::wheel("zoom", |scroll| MoveView::Zoom {
            notches: scroll.notches,
            at: Some(scroll.at.world),
        })
        .hint(),
        Binding::key('z', "dive", MoveView::Dive).hint(),
        zoom('+', 1.0),
        zoom('-', -1.0),
        Binding::drag(Button::Left, "pan", pan).when(|world| !is_editing(world)),
        Binding::key('f', "fit the whole figure", MoveView::Fit),
        Binding::key('r', "new ridge or chaos game", ChangeExhibit::NextSeed),
        Binding::key('s', "save as SVG", FileTask::Export(Format::Svg)),
        Binding::key('i', "save as PNG", FileTask::Export(Format::Png)),
        Binding::key('w', "save a worksheet", FileTask::Export(Format::Pdf)),
    ]
}

fn making_keys() -> Vec<Binding> {
    vec![
        Binding::drag(Button::Left, "move a point, keep or drop cells", Edit::Drag)
            .when(is_editing),
        Binding::click(Button::Right, "remove a point, turn a segment", |at| {
            Edit::RightClick(at.world)
        })
        .when(is_editing),
        // For two fingers, which would otherwise draw.
        Binding::drag(Button::Right, "", pan).when(is_editing),
        Binding::key(Key::Delete, "remove the point", Edit::RemovePoint).when(is_editing),
        Binding::key(Key::Backspace, "", Edit::RemovePoint).when(is_editing),
        Binding::key(Command('z'), "", Edit::Undo).repeating(),
        Binding::key(Command('y'), "redo", Edit::Redo).repeating(),
        Binding::key(Command('s'), "save the figure", FileDialog::Save),
        Binding::key(Command('o'), "open a figure", FileDialog::Open),
        Binding::key(Command('v'), "paste a figure", FileTask::Paste),
        Binding::key('g', "grow it in the storm", FileTask::Plant),
        Binding::key(Key::Escape, "close the editor", Edit::Toggle)
            .without_button()
            .when(is_editing),
        Binding::key(Key::Escape, "stop presenting", TogglePresenting)
            .hint()
            .when(is_presenting),
    ]
}
