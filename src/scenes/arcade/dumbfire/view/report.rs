//! The report's `dumbfire` object.

use bevy::prelude::*;

use crate::automation::report::{AddReport, Object, object};
use crate::scenes::arcade::dumbfire::SCENE;
use crate::scenes::arcade::dumbfire::model::{
    Body, Enemy, Phase, Pickup, Player, Power, Round, Shot, Waves,
};
use crate::shell::viewport::Viewport;

pub(super) fn plugin(app: &mut App) {
    app.report(SCENE, "dumbfire", report);
}

fn report(
    round: Res<Round>,
    waves: Res<Waves>,
    viewport: Res<Viewport>,
    player: Single<(&Player, &Body)>,
    enemies: Query<(&Enemy, &Body)>,
    pickups: Query<(&Pickup, &Body)>,
    shots: Query<(), With<Shot>>,
) -> Object {
    let (player, body) = *player;
    let piece = |kind: Object, body: &Body| {
        let pixel = viewport.to_pixel(body.at);
        kind.with("x", pixel.x).with("y", pixel.y)
    };
    let pieces = enemies
        .iter()
        .map(|(enemy, body)| piece(object! {"kind": enemy.kind}, body));
    let pieces = pieces.chain(
        pickups
            .iter()
            .map(|(pickup, body)| piece(object! {"kind": pickup.0}, body)),
    );
    object! {
        "health": player.health,
        "score": round.score,
        "kills": round.kills,
        "enemies": enemies.count(),
        "over": round.is_over(),
        "started": round.phase != Phase::StartScreen,
        "mode": round.mode,
        "multiplier": round.multiplier(),
        "wave": waves.number,
        "shots": shots.count(),
        "powers": Vec::from_iter(Power::ALL.into_iter().filter(|&power| player.has(power))),
        "player": piece(object! {"kind": "player"}, body),
        "pieces": Vec::from_iter(pieces),
    }
}
