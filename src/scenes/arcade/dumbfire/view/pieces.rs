//! Draws the player, the enemies, their fire and the power-ups.

use bevy::camera::visibility::NoFrustumCulling;
use bevy::prelude::*;

use super::appearances::Appearance;
use super::bolts::{self, Brightness};
use super::effects::Effects;
use super::glyphs::{self, Glyph, GlyphMaterial, Shape};
use super::screens;
use crate::scenes::arcade::dumbfire::SCENE;
use crate::scenes::arcade::dumbfire::model::{
    ARENA, Body, Bolt, CHARGE_LENGTH, Enemy, EnemyState, Kind, Lifetime, Phase, Pickup, Player,
    Power, Round, Shot, Velocity,
};
use crate::shell::clock::{BetweenTicks, TICK_S, Ticks};
use crate::shell::input::pointer::Pointer;
use crate::shell::layer::Layer;
use crate::shell::ui::theme::{GLOW, GOLD, ICE, ORCHID, TEXT};
use crate::shell::viewport::Viewport;

const ENTRY_TICKS: f32 = 18.0;
const BLINK_TICKS: f32 = 9.0;
const TRAIL_TICKS: usize = 16;
const SHOT_TAIL_TICKS: f32 = 3.4;
/// Pieces are drawn this much larger than the disc that counts for hits, since pointed shapes look
/// smaller than they are.
const OVERSIZE: f32 = 1.15;
const LEGEND_RADIUS: f32 = 17.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(SCENE), spawn)
        .add_systems(Update, draw.run_if(in_state(SCENE)));
}

#[derive(Component)]
struct Pieces;

fn spawn(
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<GlyphMaterial>>,
    mut commands: Commands,
) {
    let mesh = Mesh2d(meshes.add(glyphs::mesh(Vec::new())));
    let material = MeshMaterial2d(materials.add(GlyphMaterial {}));
    commands.spawn((
        Pieces,
        mesh,
        material,
        Layer::Pieces,
        NoFrustumCulling,
        DespawnOnExit(SCENE),
    ));
}

fn draw(
    round: Res<Round>,
    effects: Res<Effects>,
    ticks: Res<Ticks>,
    between: BetweenTicks,
    pointer: Res<Pointer>,
    viewport: Res<Viewport>,
    player: Single<(&Player, &Body)>,
    enemies: Query<(&Enemy, &Body)>,
    flying: Query<(&Velocity, &Body, Has<Shot>)>,
    pickups: Query<(&Pickup, &Body, &Lifetime)>,
    bolts: Query<(&Bolt, &Brightness, &Lifetime)>,
    pieces: Single<(&Mesh2d, &mut Transform), With<Pieces>>,
    mut meshes: ResMut<Assets<Mesh>>,
) -> Result {
    let (player, player_body) = *player;
    let fraction = if round.phase == Phase::Playing {
        between.fraction()
    } else {
        1.0
    };
    let place = |body: &Body| body.was.lerp(body.at, fraction);
    let mut glyphs = Vec::new();
    if round.phase == Phase::StartScreen {
        glyphs.extend(legend(ticks.0 as f32 * TICK_S));
    }
    for (bolt, brightness, lifetime) in &bolts {
        glyphs.extend(bolts::halo(bolt, brightness, lifetime));
    }
    for (pickup, body, lifetime) in &pickups {
        glyphs.extend(pickup_glyphs(pickup.0, body, lifetime.0));
    }
    for (enemy, body) in &enemies {
        draw_enemy(
            &mut glyphs,
            enemy,
            place(body),
            body,
            player.has(Power::Frost),
        );
    }
    if round.phase == Phase::Playing {
        for (velocity, body, is_shot) in &flying {
            glyphs.push(if is_shot {
                shot_glyph(place(body), body.radius, velocity, player)
            } else {
                enemy_shot_glyph(place(body), body.radius)
            });
        }
        draw_player(&mut glyphs, player, place(player_body), player_body.radius);
        let target = pointer
            .pixel
            .map(|pixel| viewport.to_world(pixel))
            .filter(|at| ARENA.contains(*at));
        glyphs.extend(target.into_iter().flat_map(crosshair));
    }
    glyphs.extend(effects.glyphs(1.0 - between.fraction()));

    let (mesh, mut transform) = pieces.into_inner();
    transform.translation = effects.shake().extend(transform.translation.z);
    Ok(meshes.insert(&mesh.0, glyphs::mesh(glyphs))?)
}

fn legend(time_s: f32) -> impl Iterator<Item = Glyph> {
    screens::legend().map(move |(appearance, at)| {
        let sway = if appearance.shape < Shape::BoltBadge {
            0.3 * (time_s + at.x).sin() + 0.5
        } else {
            0.0
        };
        Glyph {
            axis: Vec2::from_angle(sway),
            ..Glyph::new(appearance.shape, at, LEGEND_RADIUS, appearance.colour)
        }
    })
}

/// Draws a shot as a streak, whose tail never reaches back past the player.
fn shot_glyph(at: Vec2, radius: f32, &Velocity(step): &Velocity, player: &Player) -> Glyph {
    let colour = if player.has(Power::Lightning) {
        GLOW
    } else {
        GOLD
    };
    let tail = (step * SHOT_TAIL_TICKS).clamp_length_max(at.distance(player.past_position(0)));
    Glyph::streak(at - tail, at + step * 0.4, 2.0 * radius, colour)
}

fn enemy_shot_glyph(at: Vec2, radius: f32) -> Glyph {
    Glyph {
        amount: 0.5,
        ..Glyph::new(Shape::Orb, at, radius, ORCHID)
    }
}

fn crosshair(at: Vec2) -> [Glyph; 4] {
    [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
        .map(|arm| Glyph::streak(at + arm * 14.0, at + arm * 4.0, 1.8, TEXT))
}

/// Draws a power-up as a badge, in a ring that shortens as its time runs out.
fn pickup_glyphs(power: Power, body: &Body, ticks_left: u32) -> [Glyph; 3] {
    let Appearance { shape, colour, .. } = power.into();
    let size =
        EaseFunction::BackOut.sample_clamped((Pickup::TICKS - ticks_left + 1) as f32 / ENTRY_TICKS);
    let radius = body.radius * size;
    let amount = ticks_left as f32 / Pickup::TICKS as f32;
    [
        Glyph::new(Shape::Haze, body.at, 4.5 * radius, colour).faded(0.14),
        Glyph::new(shape, body.at, 0.85 * radius, colour),
        Glyph {
            amount,
            axis: Vec2::Y,
            ..Glyph::new(Shape::Ring, body.at, 1.3 * radius, colour)
        },
    ]
}

fn draw_enemy(glyphs: &mut Vec<Glyph>, enemy: &Enemy, at: Vec2, body: &Body, frozen: bool) {
    let Appearance { shape, colour, .. } = enemy.kind.into();
    let age = enemy.age_ticks as f32;
    let entered = ((age + 1.0) / ENTRY_TICKS).min(1.0);
    if entered < 1.0 && enemy.kind != Kind::Shard {
        glyphs.push(
            Glyph::new(Shape::Ring, at, body.radius * (4.0 - 3.0 * entered), colour).faded(entered),
        );
    }
    if enemy.state == EnemyState::Aiming {
        let end = (1..=CHARGE_LENGTH as u32).map(|far| at + enemy.heading * far as f32);
        let end = end
            .take_while(|end| ARENA.contains(*end))
            .last()
            .unwrap_or(at);
        glyphs.push(Glyph::streak(end, at, 3.0, colour).faded(0.55));
    }
    let trail = ((body.at - body.was) * TRAIL_TICKS as f32).clamp_length_max(age * 2.0);
    glyphs.push(Glyph::streak(at - trail, at, body.radius, colour).faded(0.12));
    if frozen {
        glyphs.push(Glyph::new(Shape::Haze, at, 3.2 * body.radius, ICE).faded(0.5));
    }
    let axis = match enemy.kind {
        Kind::Brute | Kind::Splitter => Vec2::from_angle(age * 0.025),
        Kind::Shard => Vec2::from_angle(age * 0.12),
        _ => enemy.heading,
    };
    let amount = enemy.hit_at.map_or(0.0, |then| {
        (1.0 - (enemy.age_ticks - then) as f32 / BLINK_TICKS).max(0.0)
    });
    let radius = OVERSIZE * body.radius * EaseFunction::BackOut.sample_clamped(entered);
    glyphs.push(Glyph {
        axis,
        amount,
        ..Glyph::new(shape, at, radius, colour)
    });
}

fn draw_player(glyphs: &mut Vec<Glyph>, player: &Player, at: Vec2, radius: f32) {
    for ago in
        (1..TRAIL_TICKS).filter(|&ago| player.past_position(ago) != player.past_position(ago + 1))
    {
        let left = 1.0 - ago as f32 / TRAIL_TICKS as f32;
        glyphs.push(
            Glyph::new(
                Shape::Haze,
                player.past_position(ago),
                radius * (0.7 + left),
                GLOW,
            )
            .faded(0.4 * left),
        );
    }
    glyphs.push(Glyph {
        axis: player.aim,
        ..Glyph::new(Shape::Ship, at, OVERSIZE * radius, GLOW)
    });
    if player.has(Power::Shield) {
        let amount = player.ticks_left(Power::Shield) as f32 / Power::Shield.ticks() as f32;
        glyphs.push(Glyph::new(Shape::Haze, at, 4.0 * radius, TEXT).faded(0.25));
        glyphs.push(Glyph {
            amount,
            axis: Vec2::Y,
            ..Glyph::new(Shape::Ring, at, 2.4 * radius, TEXT)
        });
    }
}
