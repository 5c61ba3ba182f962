//! Starts and ends a round, and orders the work of its tick.

mod combat;
pub(super) mod input;
mod motion;
pub(super) mod sticks;

use bevy::prelude::*;
use bevy::window::WindowFocused;

use super::SCENE;
use super::model::{
    ARENA, Body, Bolt, Drops, EventKind, GameEvent, Mode, Phase, Player, Round, Waves,
};
use crate::scenes::arcade::scoreboard;
use crate::shell::clock::{Pause, Tick};
use crate::shell::options::Options;
use crate::shell::seed::Seed;
use crate::shell::session::{self, Session};
use crate::shell::storage::Storage;
use crate::shell::ui::panel::FreeArea;
use crate::shell::viewport::Viewport;

/// The window shows at least this much around the arena, for its rim.
const RIM: f32 = 3.0;
const SESSION_KEY: &str = "dumbfire-classic";

pub(super) fn plugin(app: &mut App) {
    let was_classic = app.world().resource::<Session>().get(SESSION_KEY);
    let mode = if was_classic.unwrap_or(app.world().resource::<Options>().classic) {
        Mode::Classic
    } else {
        Mode::Waves
    };
    let play = (
        motion::move_player,
        combat::fire,
        motion::move_enemies,
        motion::keep_enemies_apart.run_if(|round: Res<Round>| round.mode == Mode::Waves),
        motion::fly,
        combat::land_shots,
        combat::touch_player,
        combat::remove_dead_enemies,
        combat::collect_pickups,
        motion::spawn_enemies,
        end_round,
    );
    app.insert_resource(Round::new(mode, Phase::StartScreen))
        .add_message::<NewRound>()
        .add_message::<GameEvent>()
        .add_plugins(input::plugin)
        .add_systems(OnEnter(SCENE), (enter_scene, fit_viewport))
        .add_systems(Last, keep_for_reload.run_if(session::is_stored))
        .add_systems(PreUpdate, pause_without_focus.run_if(in_state(SCENE)))
        .add_systems(
            RunFixedMainLoop,
            fit_viewport
                .in_set(RunFixedMainLoopSystems::AfterFixedMainLoop)
                .run_if(in_state(SCENE).and_then(resource_changed::<FreeArea>)),
        )
        .add_systems(
            FixedUpdate,
            (
                start_round.in_set(Tick::Act),
                (
                    play.chain().run_if(is_playing),
                    motion::expire,
                    count_ticks_since_end,
                )
                    .chain()
                    .in_set(Tick::Advance),
            )
                .run_if(in_state(SCENE)),
        );
}

/// Asks for a new round, in this mode or else the present one.
/// Choosing the mode of a round that is under way does nothing.
#[derive(Message, Clone)]
pub(super) struct NewRound(pub Option<Mode>);

fn keep_for_reload(round: Res<Round>, session: Res<Session>) {
    session.set(SESSION_KEY, round.mode == Mode::Classic);
}

fn is_playing(round: Res<Round>) -> bool {
    round.phase == Phase::Playing
}

/// Shows the start screen, or pauses the round that the player left for another scene.
fn enter_scene(
    round: Res<Round>,
    seed: Res<Seed>,
    leftovers: Query<Entity, With<Body>>,
    mut pause: ResMut<Pause>,
    mut commands: Commands,
) {
    if round.phase == Phase::Playing {
        pause.by_player = true;
        return;
    }
    for entity in &leftovers {
        commands.entity(entity).despawn();
    }
    let phase = if round.mode == Mode::Classic {
        Phase::Playing
    } else {
        Phase::StartScreen
    };
    spawn_round(Round::new(round.mode, phase), *seed, &mut commands);
}

fn pause_without_focus(
    mut changes: MessageReader<WindowFocused>,
    round: Res<Round>,
    mut pause: ResMut<Pause>,
) {
    let has_lost_focus = changes.read().filter(|change| !change.focused).count() > 0;
    pause.by_player |= has_lost_focus && round.phase == Phase::Playing;
}

fn fit_viewport(free_area: Res<FreeArea>, mut viewport: ResMut<Viewport>) {
    viewport.framing = scoreboard::framing(ARENA.inflate(RIM).size(), &free_area);
}

fn start_round(
    mut requests: MessageReader<NewRound>,
    round: Res<Round>,
    leftovers: Query<Entity, Or<(With<Body>, With<Bolt>)>>,
    mut seed: ResMut<Seed>,
    mut pause: ResMut<Pause>,
    mut commands: Commands,
) {
    let Some(NewRound(mode)) = requests.read().last() else {
        return;
    };
    if round.phase == Phase::Playing && *mode == Some(round.mode) {
        return;
    }
    if round.phase != Phase::StartScreen {
        *seed = seed.next();
    }
    pause.by_player = false;
    for entity in &leftovers {
        commands.entity(entity).despawn();
    }
    spawn_round(
        Round::new(mode.unwrap_or(round.mode), Phase::Playing),
        *seed,
        &mut commands,
    );
}

fn spawn_round(round: Round, seed: Seed, commands: &mut Commands) {
    commands.spawn((Name::new("Player"), Player::default()));
    commands.insert_resource(Waves::new(round.mode, seed.stream("enemies")));
    commands.insert_resource(Drops::new(seed.stream("drops")));
    commands.insert_resource(combat::BoltRng(seed.stream("chain lightning")));
    commands.insert_resource(round);
}

fn end_round(
    player: Single<(&Player, &Body)>,
    mut round: ResMut<Round>,
    storage: Res<Storage>,
    mut events: MessageWriter<GameEvent>,
) {
    let (player, body) = *player;
    round.ticks += 1;
    if player.health == 0 {
        let place =
            (round.score > 0).then(|| storage.record_score(round.mode.score_table(), round.score));
        round.phase = Phase::Over {
            place: place.flatten(),
        };
        events.write(GameEvent(EventKind::Lost, body.at));
    }
}

fn count_ticks_since_end(mut round: ResMut<Round>) {
    if round.is_over() {
        round.ticks_since_end = round.ticks_since_end.saturating_add(1);
    }
}
