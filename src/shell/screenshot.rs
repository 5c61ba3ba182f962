//! Reads frames back from the renderer, and saves one when the player asks.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;
use bevy::camera::RenderTarget;
use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use image::RgbImage;
use image::codecs::png::PngEncoder;

use super::input::{AddBindings, Binding, Scope, standard};
use super::notice::Notice;
use super::options::Options;
use super::quit::Failure;
use super::window::MainCamera;
use crate::platform::{file_names, files};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<SaveScreenshot>()
        .init_resource::<Captures>()
        .bind(
            Scope::Everywhere,
            [Binding::new(standard::SCREENSHOT, SaveScreenshot)],
        );
    if app.world().resource::<Options>().has_picture() {
        app.add_systems(Update, save_on_request)
            .add_systems(Last, start_capture);
    }
}

#[derive(Message, Clone)]
struct SaveScreenshot;

type Receiver = Box<dyn FnOnce(&mut World, RgbImage) + Send + Sync>;

#[derive(Resource, Default)]
pub(crate) struct Captures {
    /// Bevy captures a frame only once, so all the receivers that want this one share it.
    wanted: Vec<Receiver>,
    in_flight: usize,
    /// The receivers have taken this much time in all.
    pub time_spent: Duration,
}

/// Hands this frame to `receiver`, a frame or two from now.
pub(crate) fn capture(
    world: &mut World,
    receiver: impl FnOnce(&mut World, RgbImage) + Send + Sync + 'static,
) {
    world
        .resource_mut::<Captures>()
        .wanted
        .push(Box::new(receiver));
}

pub(crate) fn all_arrived(world: &World) -> bool {
    let captures = world.resource::<Captures>();
    captures.wanted.is_empty() && captures.in_flight == 0
}

pub(crate) fn save(frame: &RgbImage, path: &Path) -> anyhow::Result<()> {
    files::write(path, |file| {
        (frame.write_with_encoder(PngEncoder::new(file))).map_err(std::io::Error::other)
    })
    .with_context(|| format!("cannot write {}", path.display()))
}

fn start_capture(
    target: Single<&RenderTarget, With<MainCamera>>,
    mut captures: ResMut<Captures>,
    mut commands: Commands,
) {
    if captures.wanted.is_empty() {
        return;
    }
    let mut receivers = std::mem::take(&mut captures.wanted);
    captures.in_flight += 1;
    commands.spawn(Screenshot(target.clone())).observe(
        move |mut captured: On<ScreenshotCaptured>, mut commands: Commands| {
            let image = std::mem::take(&mut captured.image);
            let receivers = std::mem::take(&mut receivers);
            commands.queue(|world: &mut World| deliver(world, image, receivers));
        },
    );
}

fn deliver(world: &mut World, image: Image, receivers: Vec<Receiver>) {
    let started = Instant::now();
    match image.try_into_dynamic() {
        Ok(frame) => receivers
            .into_iter()
            .for_each(|receive| receive(world, frame.to_rgb8())),
        Err(error) => world.resource::<Failure>().check(Err(error.into())),
    }
    let mut captures = world.resource_mut::<Captures>();
    captures.in_flight -= 1;
    captures.time_spent += started.elapsed();
}

fn save_on_request(mut requests: MessageReader<SaveScreenshot>, mut captures: ResMut<Captures>) {
    if requests.read().count() > 0 {
        captures.wanted.push(Box::new(|world, frame| {
            let path = file_names::first_free(
                (1..).map(|n| PathBuf::from(format!("thunderhead-{n}.png"))),
            );
            world.write_message(match save(&frame, &path) {
                Ok(()) => Notice::news(format!("Saved {}", path.display())),
                Err(error) => Notice::problem(format!("{error:#}")),
            });
        }));
    }
}
