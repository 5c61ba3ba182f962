//! Turns keys and the pointer into changes of the exhibit and the view.

use std::path::PathBuf;

use bevy::input::keyboard::Key;
use bevy::math::DVec2;
use bevy::prelude::*;

use super::SCENE;
use super::model::{Dive, Explorer, FirstExhibit};
use crate::geometry::exhibit::{Exhibit, Figure, Method};
use crate::shell::clock::{Pause, Tick};
use crate::shell::input::bindings::{AddBindings, Binding};
use crate::shell::input::pointer::Button;
use crate::shell::notice::Notice;
use crate::shell::power::AtRest;
use crate::shell::saver::Saver;
use crate::shell::seed::Seed;
use crate::shell::ui::panel::FreeArea;

pub(super) fn plugin(app: &mut App) {
    let depth = |key, by| Binding::key(key, "depth", ChangeExhibit::Depth(by)).repeating();
    let zoom = |key, notches| {
        Binding::key(key, "zoom in, out", MoveView::Zoom { notches, at: None })
            .repeating()
            .without_button()
    };
    let bindings = [
        Binding::key(Key::ArrowLeft, "figure", ChangeExhibit::Figure(-1)).hint(),
        Binding::key(Key::ArrowRight, "figure", ChangeExhibit::Figure(1)).hint(),
        depth(Key::ArrowUp, 1).hint(),
        depth(Key::ArrowDown, -1).hint(),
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
        Binding::drag(Button::Left, "pan", |drag| {
            MoveView::Pan(drag.to.world - drag.from.world)
        }),
        Binding::key('f', "fit the whole figure", MoveView::Fit),
        Binding::key('r', "new ridge or chaos game", ChangeExhibit::NextSeed),
        Binding::key('s', "save as SVG", Export),
    ];
    app.init_resource::<FirstExhibit>()
        .add_message::<ChangeExhibit>()
        .add_message::<MoveView>()
        .add_message::<Export>()
        .bind(SCENE, bindings)
        .add_systems(OnEnter(SCENE), open)
        .add_systems(
            FixedUpdate,
            (
                (change_exhibit, move_view, export)
                    .chain()
                    .in_set(Tick::Act),
                (replay, dive).chain().in_set(Tick::Advance),
            )
                .run_if(in_state(SCENE)),
        )
        .add_systems(Update, ease.run_if(in_state(SCENE)));
}

#[derive(Message, Clone)]
pub(super) enum ChangeExhibit {
    To(Exhibit),
    Depth(i32),
    Figure(isize),
    NextMethod,
    NextSeed,
    /// Starts or stops building it again from depth 0.
    Replay,
}

#[derive(Message, Clone)]
pub(super) enum MoveView {
    /// At a point of the world, or else in the middle.
    Zoom {
        notches: f32,
        at: Option<Vec2>,
    },
    Pan(Vec2),
    Fit,
    /// Starts or stops zooming in by itself.
    Dive,
}

#[derive(Message, Clone)]
pub(super) struct Export;

fn open(first: Res<FirstExhibit>, mut commands: Commands) {
    commands.spawn((
        Name::new("Explorer"),
        Explorer::new(first.0),
        Dive::default(),
        DespawnOnExit(SCENE),
    ));
}

fn change_exhibit(
    mut requests: MessageReader<ChangeExhibit>,
    mut explorer: Single<&mut Explorer>,
    mut seed: ResMut<Seed>,
) {
    for request in requests.read() {
        let now = explorer.exhibit();
        match *request {
            ChangeExhibit::To(exhibit) => explorer.show(exhibit),
            ChangeExhibit::Depth(by) => explorer.show(Exhibit {
                depth: now.depth.saturating_add_signed(by),
                ..now
            }),
            ChangeExhibit::Figure(by) => explorer.show(cycle(Figure::ALL, now.figure, by).into()),
            ChangeExhibit::NextMethod => {
                let method: Method = cycle(now.figure.methods(), now.method, 1);
                explorer.show(Exhibit { method, ..now });
            }
            ChangeExhibit::NextSeed => *seed = seed.next(),
            ChangeExhibit::Replay => explorer.toggle_replay(),
        }
    }
}

fn cycle<T: Copy + PartialEq>(all: &[T], current: T, by: isize) -> T {
    let place = all.iter().position(|&one| one == current).unwrap_or(0);
    all[(place as isize + by).rem_euclid(all.len() as isize) as usize]
}

fn move_view(
    mut requests: MessageReader<MoveView>,
    explorer: Single<(&mut Explorer, &mut Dive)>,
    free_area: Res<FreeArea>,
) {
    let (mut explorer, mut dive) = explorer.into_inner();
    for request in requests.read() {
        match *request {
            MoveView::Zoom { notches, at } => {
                let toward = at.map_or(DVec2::ZERO, |at| explorer.point_in_view(free_area.0, at));
                explorer.zoom.turn_wheel(notches.into(), toward);
                dive.follow_wheel(notches, toward);
            }
            MoveView::Pan(shift) => {
                let shift = shift.as_dvec2() / explorer.fit(free_area.0).scale;
                explorer.zoom.drag(shift);
            }
            MoveView::Fit => {
                (*explorer, *dive) = (Explorer::new(explorer.exhibit()), Dive::default())
            }
            MoveView::Dive => dive.is_on ^= true,
        }
    }
}

fn export(
    mut requests: MessageReader<Export>,
    explorer: Single<&Explorer>,
    seed: Res<Seed>,
    mut saver: Saver,
    mut notices: MessageWriter<Notice>,
) {
    for _ in requests.read() {
        let (exhibit, seed) = (explorer.exhibit(), seed.0);
        let limit = exhibit.max_export_depth();
        if exhibit.depth > limit {
            notices.write(Notice::problem(format!(
                "That is too deep to save: the limit is depth {limit}"
            )));
            continue;
        }
        let name = |number| PathBuf::from(format!("{}-{number}.svg", exhibit.figure.name()));
        saver.save(name, move |file| svg::write(file, &exhibit.to_svg(seed)));
    }
}

fn replay(mut explorer: Single<&mut Explorer>) {
    if explorer.is_replaying() {
        explorer.advance_replay();
    }
}

fn dive(explorer: Single<(&mut Explorer, &mut Dive)>) {
    let (mut explorer, mut dive) = explorer.into_inner();
    if dive.is_on {
        dive.advance(&mut explorer.zoom);
    }
}

/// Runs every frame rather than every tick, so that a fast screen shows a smooth zoom.
fn ease(
    explorer: Single<(&mut Explorer, &Dive)>,
    time: Res<Time>,
    pause: Res<Pause>,
    mut at_rest: ResMut<AtRest>,
) {
    let (mut explorer, dive) = explorer.into_inner();
    if explorer.is_easing() {
        let holds_a_step = pause.is_on() && explorer.is_replaying();
        explorer.ease(time.delta_secs_f64(), holds_a_step);
    }
    at_rest.0 = !(explorer.is_easing() || explorer.is_replaying() || dive.is_on);
}
