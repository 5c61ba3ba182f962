//! Changes the fractal and the view, and advances a replay or a dive.

use bevy::math::DVec2;
use bevy::prelude::*;

use super::FractalSystems;
use crate::geometry::fractal::{Figure, Fractal};
use crate::scenes::fractals::SCENE;
use crate::scenes::fractals::model::{
    Dive, Explorer, FigureArea, OwnFigures, Presenting, StartFractal,
};
use crate::shell::clock::{Pause, Tick};
use crate::shell::power::AtRest;
use crate::shell::seed::Seed;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<ChangeFractal>()
        .add_message::<MoveView>()
        .add_systems(OnEnter(SCENE), open)
        .add_systems(
            FixedUpdate,
            (
                (change_fractal, move_view)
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
pub(in crate::scenes::fractals) enum ChangeFractal {
    To(Fractal),
    /// Adds this many steps, or takes them back.
    Depth(i32),
    /// Moves this far along the list of figures.
    Figure(isize),
    /// Shows a named figure, or with `None` the player's own.
    Choose(Option<Figure>),
    NextMethod,
    NextSeed,
    /// Starts or stops building the figure again from depth 0.
    Replay,
}

#[derive(Message, Clone)]
pub(in crate::scenes::fractals) enum MoveView {
    /// Zooms at a point of the world, or else in the middle.
    Zoom {
        notches: f32,
        at: Option<Vec2>,
    },
    Pan(Vec2),
    Fit,
    /// Starts or stops the automatic zoom.
    Dive,
}

fn open(start: Res<StartFractal>, mut commands: Commands) {
    commands.spawn((
        Name::new("Explorer"),
        Explorer::new(start.0.clone()),
        Dive::default(),
        DespawnOnExit(SCENE),
    ));
}

fn change_fractal(
    mut requests: MessageReader<ChangeFractal>,
    mut explorer: Single<&mut Explorer>,
    own_figures: Res<OwnFigures>,
    presenting: Res<Presenting>,
    mut seed: ResMut<Seed>,
) {
    for request in requests.read() {
        let now = explorer.fractal().clone();
        let another = |figure: Option<Figure>| {
            let own = || own_figures.current.as_ref().map(|it| it.fractal.clone());
            let next = figure.map(Fractal::from).or_else(own).unwrap_or_default();
            next.at_depth(if presenting.0 { now.depth } else { next.depth })
        };
        match *request {
            ChangeFractal::To(ref fractal) => explorer.show(fractal.clone()),
            ChangeFractal::Depth(by) => {
                explorer.show(now.at_depth(now.depth.saturating_add_signed(by)))
            }
            ChangeFractal::Figure(by) => {
                explorer.show(another(cycle(&own_figures.choices(), now.figure(), by)));
            }
            ChangeFractal::Choose(figure) => explorer.show(another(figure)),
            ChangeFractal::NextMethod => {
                let method = cycle(&now.methods(), now.method(), 1);
                explorer.show(now.built_by(method).unwrap_or(now));
            }
            ChangeFractal::NextSeed => *seed = seed.next(),
            ChangeFractal::Replay => explorer.toggle_replay(),
        }
    }
}

fn cycle<T: Copy + PartialEq>(all: &[T], current: T, by: isize) -> T {
    let index = all.iter().position(|&one| one == current).unwrap_or(0);
    all[(index as isize + by).rem_euclid(all.len() as isize) as usize]
}

fn move_view(
    mut requests: MessageReader<MoveView>,
    explorer: Single<(&mut Explorer, &mut Dive)>,
    area: Res<FigureArea>,
) {
    let (mut explorer, mut dive) = explorer.into_inner();
    for request in requests.read() {
        match *request {
            MoveView::Zoom { notches, at } => {
                let toward = at.map_or(DVec2::ZERO, |at| explorer.point_in_view(area.0, at));
                explorer.turn_wheel(notches.into(), toward);
                dive.follow_wheel(notches, toward);
            }
            MoveView::Pan(shift) => {
                let shift = shift.as_dvec2() / explorer.fit(area.0).scale;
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

/// Moves the view and the shown depth toward their targets. It runs every frame rather than every
/// tick, so that a fast screen shows a smooth zoom.
fn ease(
    explorer: Single<(&mut Explorer, &Dive)>,
    time: Res<Time>,
    pause: Res<Pause>,
    mut at_rest: ResMut<AtRest>,
) {
    let (mut explorer, dive) = explorer.into_inner();
    if explorer.is_easing() {
        let is_paused = pause.is_on() && explorer.is_replaying();
        explorer.ease(time.delta_secs_f64(), is_paused);
    }
    at_rest.0 = !(explorer.is_easing() || explorer.is_replaying() || dive.is_on);
}
