//! The Open and Save dialogs, and files dropped on the window, for every scene.
//!
//! A scene registers its kind of file. It sends a [`FileDialog`] to ask the player, and gets a
//! message of its own back once a file is chosen or dropped.

use std::path::PathBuf;

use bevy::ecs::system::SystemId;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::notice::Notice;
use super::scene::Scene;
use super::schedule::InputSystems;
use super::ui::{Egui, UiSystems, theme};
use crate::platform::file_picker::FilePicker;
pub(crate) use crate::platform::interface::FileKind;
use crate::platform::interface::Picked;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SceneDialogs>()
        .add_message::<FileDialog>()
        .add_message::<FileDragAndDrop>()
        .add_systems(
            RunFixedMainLoop,
            open_dropped_files.in_set(InputSystems::Apply),
        )
        .add_systems(
            EguiPrimaryContextPass,
            (open_dialog, show_dialog)
                .chain()
                .in_set(UiSystems::Overlays),
        );
}

/// Asks the player for a file of the running scene's kind.
#[derive(Message, Clone, Copy)]
pub(crate) enum FileDialog {
    Open,
    Save,
}

/// A file that the player has chosen. A dropped file counts as one chosen to open.
#[derive(Clone)]
pub(crate) enum FileChoice {
    Open(PathBuf),
    Save(PathBuf),
}

/// The file name that the Save dialog offers, or a notice that says why there is nothing to save.
pub(crate) type SuggestedName = Result<String, Notice>;

pub(crate) trait AddFileDialog {
    /// Registers the kind of file that `scene` uses. Each choice is sent as `to_message(choice)`.
    fn file_dialog<M: Message>(
        &mut self,
        scene: Scene,
        kind: FileKind,
        to_message: fn(FileChoice) -> M,
    ) -> &mut Self;

    /// Registers the system that suggests a name each time that the Save dialog opens in `scene`.
    fn suggest_file_name<Marker>(
        &mut self,
        scene: Scene,
        system: impl IntoSystem<(), SuggestedName, Marker> + 'static,
    ) -> &mut Self;
}

impl AddFileDialog for App {
    fn file_dialog<M: Message>(
        &mut self,
        scene: Scene,
        kind: FileKind,
        to_message: fn(FileChoice) -> M,
    ) -> &mut Self {
        let dialog = SceneDialog {
            picker: FilePicker::new(kind, theme::backdrop()),
            is_open: false,
            send: Box::new(move |commands, choice| _ = commands.write_message(to_message(choice))),
        };
        let mut dialogs = self.world_mut().get_resource_or_init::<SceneDialogs>();
        dialogs.by_scene.insert(scene, dialog);
        self
    }

    fn suggest_file_name<Marker>(
        &mut self,
        scene: Scene,
        system: impl IntoSystem<(), SuggestedName, Marker> + 'static,
    ) -> &mut Self {
        let system = self.register_system(system);
        let mut dialogs = self.world_mut().get_resource_or_init::<SceneDialogs>();
        dialogs.name_systems.insert(scene, system);
        self
    }
}

#[derive(Resource, Default)]
struct SceneDialogs {
    by_scene: HashMap<Scene, SceneDialog>,
    name_systems: HashMap<Scene, SystemId<(), SuggestedName>>,
}

/// Each scene has a picker of its own, which remembers the folder and the name last used.
struct SceneDialog {
    picker: FilePicker,
    is_open: bool,
    send: Box<dyn Fn(&mut Commands, FileChoice) + Send + Sync>,
}

fn open_dropped_files(
    mut drops: MessageReader<FileDragAndDrop>,
    scene: Res<State<Scene>>,
    dialogs: Res<SceneDialogs>,
    mut commands: Commands,
) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop
            && let Some(dialog) = dialogs.by_scene.get(scene.get())
        {
            (dialog.send)(&mut commands, FileChoice::Open(path_buf.clone()));
        }
    }
}

fn open_dialog(
    mut requests: MessageReader<FileDialog>,
    scene: Res<State<Scene>>,
    mut dialogs: ResMut<SceneDialogs>,
    mut commands: Commands,
) {
    let scene = *scene.get();
    match (requests.read().last(), dialogs.by_scene.get_mut(&scene)) {
        (Some(FileDialog::Open), Some(dialog)) => {
            dialog.picker.ask_to_open();
            dialog.is_open = true;
        }
        (Some(FileDialog::Save), Some(_)) => {
            commands.queue(move |world: &mut World| _ = open_save_dialog(world, scene));
        }
        _ => {}
    }
}

fn open_save_dialog(world: &mut World, scene: Scene) -> Option<()> {
    let suggest_name = *world.resource::<SceneDialogs>().name_systems.get(&scene)?;
    match world.run_system(suggest_name).ok()? {
        Ok(name) => {
            let mut dialogs = world.resource_mut::<SceneDialogs>();
            let dialog = dialogs.by_scene.get_mut(&scene)?;
            dialog.picker.ask_to_save(name);
            dialog.is_open = true;
        }
        Err(notice) => _ = world.write_message(notice),
    }
    Some(())
}

fn show_dialog(
    egui: Res<Egui>,
    scene: Res<State<Scene>>,
    mut dialogs: ResMut<SceneDialogs>,
    mut commands: Commands,
) {
    let dialog = dialogs.by_scene.get_mut(scene.get());
    let Some(dialog) = dialog.filter(|dialog| dialog.is_open) else {
        return;
    };
    match dialog.picker.show(&egui) {
        Picked::NotYet => return,
        Picked::Refused(reason) => {
            commands.write_message(Notice::problem(reason));
            return;
        }
        Picked::Nothing => {}
        Picked::Open(path) => (dialog.send)(&mut commands, FileChoice::Open(path)),
        Picked::Save(path) => (dialog.send)(&mut commands, FileChoice::Save(path)),
    }
    dialog.is_open = false;
    // Give the keyboard back to the scene now, before egui notices that the field is gone.
    egui.memory_mut(egui::Memory::stop_text_input);
}
