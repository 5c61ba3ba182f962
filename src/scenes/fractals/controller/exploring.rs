//! Changes the exhibit and the view, and lets a construction or a dive go on.

use bevy::math::DVec2;
use bevy::prelude::*;

use super::FractalSystems;
use crate::geometry::fractal::exhibit::{Exhibit, Figure, Method};
use crate::scenes::fractals::SCENE;
use crate::scenes::fractals::model::{Dive, Explorer, FirstExhibit, Presenting, Stage, Workshop};
use crate::shell::clock::{Pause, Tick};
use crate::shell::power::AtRest;
use crate::shell::seed::Seed;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<ChangeExhibit>()
        .add_message::<MoveView>()
        .add_systems(OnEnter(SCENE), open)
        .add_systems(
            FixedUpdate,
            (
                (change_exhibit, move_view, remember)
                    .chain()
                    .in_set(FractalSystems::Explore),
                (replay, dive)
                    .chain()
                    .in_set(Tick::Advance)
                    .run_if(in_state(SCENE)),
            ),
        )
        .add_systems(Update, ease.run_if(in_state(SCENE)));
}

#[derive(Message, Clone)]
pub(in crate::scenes::fractals) enum ChangeExhibit {
    To(Exhibit),
    Depth(i32),
    Figure(isize),
    Choose(Figure),
    NextMethod,
    NextSeed,
    /// Starts or stops building it again from depth 0.
    Replay,
}

#[derive(Message, Clone)]
pub(in crate::scenes::fractals) enum MoveView {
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

fn open(first: Res<FirstExhibit>, mut commands: Commands) {
    commands.spawn((
        Name::new("Explorer"),
        Explorer::new(first.0.clone()),
        Dive::default(),
        DespawnOnExit(SCENE),
    ));
}

fn change_exhibit(
    mut requests: MessageReader<ChangeExhibit>,
    mut explorer: Single<&mut Explorer>,
    (workshop, presenting, mut seed): (Res<Workshop>, Res<Presenting>, ResMut<Seed>),
) {
    for request in requests.read() {
        let now = explorer.exhibit().clone();
        let another = |figure: Figure| {
            let own = workshop.own.clone().filter(|_| figure == Figure::Own);
            let next = own.unwrap_or_else(|| figure.into());
            let depth = if presenting.0 { now.depth } else { next.depth };
            Exhibit { depth, ..next }
        };
        match *request {
            ChangeExhibit::To(ref exhibit) => explorer.show(exhibit.clone()),
            ChangeExhibit::Depth(by) => explorer.show(Exhibit {
                depth: now.depth.saturating_add_signed(by),
                ..now
            }),
            ChangeExhibit::Figure(by) => {
                explorer.show(another(cycle(&workshop.figures(), now.figure, by)));
            }
            ChangeExhibit::Choose(figure) => explorer.show(another(figure)),
            ChangeExhibit::NextMethod => {
                let method: Method = cycle(now.methods(), now.method, 1);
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
    stage: Res<Stage>,
) {
    let (mut explorer, mut dive) = explorer.into_inner();
    for request in requests.read() {
        match *request {
            MoveView::Zoom { notches, at } => {
                let toward = at.map_or(DVec2::ZERO, |at| explorer.point_in_view(stage.0, at));
                explorer.turn_wheel(notches.into(), toward);
                dive.follow_wheel(notches, toward);
            }
            MoveView::Pan(shift) => {
                let shift = shift.as_dvec2() / explorer.fit(stage.0).scale;
                explorer.zoom.drag(shift);
            }
            MoveView::Fit => {
                explorer.fit_whole();
                *dive = Dive::default();
            }
            MoveView::Dive => dive.is_on ^= true,
        }
    }
}

/// So that a visit to another scene, or a look at another figure, loses nothing of the player's.
fn remember(
    explorer: Single<&Explorer, Changed<Explorer>>,
    (mut first, mut workshop): (ResMut<FirstExhibit>, ResMut<Workshop>),
) {
    first.0 = explorer.exhibit().clone();
    if first.0.figure == Figure::Own {
        workshop.own = Some(first.0.clone());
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
        dive.advance(&mut explorer);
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
