//! Saves the PDF that `--export` would write for the maze on screen.

use std::io;

use bevy::prelude::*;

use super::MazeSystems;
use crate::export::maze::Booklet;
use crate::platform::fonts;
use crate::scenes::maze::model::{MazeLayout, PrintSetup, Setup};
use crate::shell::job::{Job, Jobs};
use crate::shell::notice::Notice;
use crate::shell::saver::Saver;
use crate::shell::seed::Seed;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PrintSetup>()
        .add_message::<ChangePrint>()
        .add_message::<SavePdf>()
        .add_systems(
            FixedUpdate,
            (change_print, start_pdf).chain().in_set(MazeSystems::Play),
        )
        // Also when the player has gone on to another scene.
        .add_systems(Update, save_pdf);
}

#[derive(Message)]
pub(in crate::scenes::maze) struct ChangePrint(pub Booklet);

#[derive(Message, Clone)]
pub(in crate::scenes::maze) struct SavePdf;

/// A PDF that is being made.
#[derive(Component)]
pub(in crate::scenes::maze) struct Printing(Job<io::Result<Vec<u8>>>);

fn change_print(mut requests: MessageReader<ChangePrint>, mut print: ResMut<PrintSetup>) {
    if let Some(ChangePrint(booklet)) = requests.read().last() {
        print.0 = booklet.clone();
    }
}

fn start_pdf(
    mut requests: MessageReader<SavePdf>,
    layout: Single<&MazeLayout>,
    (setup, print, seed): (Res<Setup>, Res<PrintSetup>, Res<Seed>),
    (jobs, under_way): (Res<Jobs>, Query<&Printing>),
    mut commands: Commands,
) {
    if requests.read().count() == 0 || !under_way.is_empty() {
        return;
    }
    let (booklet, config, layout, seed) =
        (print.0.clone(), setup.0.clone(), layout.0.clone(), seed.0);
    let job = jobs.start(async move || {
        booklet.check(&layout).map_err(io::Error::other)?;
        (booklet.make(&config, &layout, seed, fonts::with_letter, &mut |_| Ok(()))).await
    });
    commands.spawn((Name::new("PDF"), Printing(job)));
}

fn save_pdf(
    printing: Single<(Entity, &mut Printing)>,
    setup: Res<Setup>,
    mut saver: Saver,
    mut commands: Commands,
) {
    let (entity, mut printing) = printing.into_inner();
    let name = |number| setup.picture_folder.join(format!("mazes-{number}.pdf"));
    match printing.0.poll() {
        None => return,
        Some(Ok(bytes)) => saver.save(name, move |file| file.write_all(&bytes)),
        Some(Err(cause)) => {
            _ = commands.write_message(Notice::problem(format!("No PDF: {cause}.")))
        }
    }
    commands.entity(entity).despawn();
}
