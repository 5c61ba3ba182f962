//! Starts and ends a round, and orders the work of its tick.

mod combat;
mod input;
mod motion;

use bevy::prelude::*;

use super::SCENE;
use super::model::{ARENA, Body, Bolt, Drops, Happening, Mode, Phase, Player, Round, Waves, What};
use crate::shell::clock::{Pause, Tick};
use crate::shell::options::Options;
use crate::shell::seed::Seed;
use crate::shell::storage::Stored;
use crate::shell::ui::panel::Stage;
use crate::shell::ui::scoreboard;
use crate::shell::viewport::Viewport;

/// The window shows at least this much around the arena, for its rim.
const RIM: f32 = 3.0;

pub(super) fn plugin(app: &mut App) {
    let mode = if app.world().resource::<Options>().classic {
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
        combat::clear_the_fallen,
        combat::collect_pickups,
        motion::let_enemies_in,
        end_round,
    );
    app.insert_resource(Round::new(mode, Phase::StartScreen))
        .add_message::<NewRound>()
        .add_message::<Happening>()
        .add_plugins(input::plugin)
        .add_systems(OnEnter(SCENE), (open, frame))
        .add_systems(
            RunFixedMainLoop,
            frame
                .in_set(RunFixedMainLoopSystems::AfterFixedMainLoop)
                .run_if(in_state(SCENE).and_then(resource_changed::<Stage>)),
        )
        .add_systems(
            FixedUpdate,
            (
                restart.in_set(Tick::Act),
                (play.chain().run_if(is_playing), motion::expire, linger)
                    .chain()
                    .in_set(Tick::Advance),
            )
                .run_if(in_state(SCENE)),
        );
}

/// Asks to start playing afresh, in this mode or else the present one.
#[derive(Message, Clone)]
pub(super) struct NewRound(pub Option<Mode>);

fn is_playing(round: Res<Round>) -> bool {
    round.phase == Phase::Playing
}

fn open(round: Res<Round>, seed: Res<Seed>, mut commands: Commands) {
    let phase = if round.mode == Mode::Classic {
        Phase::Playing
    } else {
        Phase::StartScreen
    };
    set_up(Round::new(round.mode, phase), *seed, &mut commands);
}

fn frame(stage: Res<Stage>, mut viewport: ResMut<Viewport>) {
    viewport.framing = scoreboard::framing(ARENA.inflate(RIM).size(), &stage);
}

fn restart(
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
    if round.phase != Phase::StartScreen {
        *seed = seed.next();
    }
    pause.by_player = false;
    leftovers
        .iter()
        .for_each(|entity| commands.entity(entity).despawn());
    set_up(
        Round::new(mode.unwrap_or(round.mode), Phase::Playing),
        *seed,
        &mut commands,
    );
}

fn set_up(round: Round, seed: Seed, commands: &mut Commands) {
    commands.spawn((Name::new("Player"), Player::default()));
    commands.insert_resource(Waves::new(round.mode, seed.stream("enemies")));
    commands.insert_resource(Drops::new(seed.stream("drops")));
    commands.insert_resource(combat::BoltRng(seed.stream("chain lightning")));
    commands.insert_resource(round);
}

fn end_round(
    player: Single<(&Player, &Body)>,
    mut round: ResMut<Round>,
    mut stored: ResMut<Stored>,
    mut happenings: MessageWriter<Happening>,
) {
    let (player, body) = *player;
    round.ticks += 1;
    if player.health == 0 {
        let place =
            (round.score > 0).then(|| stored.record_score(round.mode.score_table(), round.score));
        round.phase = Phase::Over {
            place: place.flatten(),
        };
        happenings.write(Happening(What::Lost, body.at));
    }
}

fn linger(mut round: ResMut<Round>) {
    if round.is_over() {
        round.ticks_since_end = round.ticks_since_end.saturating_add(1);
    }
}
