//! Sows and clears trees along a stroke of the brush.

use bevy::prelude::*;

use super::StormSystems;
use super::edit::BeginEdit;
use super::forest::Forest;
use super::planting::{check_figure, forest_is_full, plant};
use crate::scenes::storm::model::StormRngs;
use crate::scenes::storm::model::ground::CurrentGround;
use crate::scenes::storm::model::planter::Planter;
use crate::scenes::storm::model::tool::{Brush, ToolEffect};
use crate::scenes::storm::model::tree::{Stump, Tree, TreeKind};
use crate::shell::input::pointer::{Drag, DragPhase};
use crate::shell::viewport::Viewport;

/// A stroke is dabs that are this share of the brush's radius apart.
const DAB_SPACING: f32 = 0.25;
/// A dab throws one seed for so many square units of the brush. Only those that find room come up.
const AREA_PER_SEED: f32 = 110.0;
/// A hand that shakes by less than this many pixels has clicked, and plants a single tree.
const CLICK_SLOP: f32 = 4.0;

pub(super) fn plugin(app: &mut App) {
    let systems = (
        sow.run_if(on_message::<Sow>),
        clear.run_if(on_message::<Clear>),
    );
    app.add_message::<Sow>()
        .add_message::<Clear>()
        .add_systems(FixedUpdate, systems.chain().in_set(StormSystems::Act));
}

#[derive(Message)]
pub(super) struct Sow(pub Drag);

#[derive(Message)]
pub(super) struct Clear(pub Drag);

/// Gives the points along a piece of a drag at which the brush touches down.
fn dabs(drag: &Drag, radius: f32) -> impl Iterator<Item = Vec2> {
    let (from, to) = (drag.from.world, drag.to.world);
    let count = (from.distance(to) / (DAB_SPACING * radius)).ceil().max(1.0);
    (1..=count as u32).map(move |dab| from.lerp(to, dab as f32 / count))
}

fn sow(
    mut strokes: MessageReader<Sow>,
    brush: Res<Brush>,
    ground: CurrentGround,
    forest: Forest,
    viewport: Res<Viewport>,
    mut rngs: ResMut<StormRngs>,
    mut pressed_at: Local<Option<Vec2>>,
    mut commands: Commands,
) {
    if let Some(TreeKind::Figure(figure)) = &brush.kind
        && let Err(refusal) = check_figure(figure, &forest)
    {
        commands.write_message(refusal);
        return strokes.clear();
    }
    let ground = ground.get();
    let mut planter = Planter::new(
        &ground,
        viewport.visible(),
        forest.iter(),
        &mut rngs.planting,
    );
    let seeds = (std::f32::consts::PI * brush.radius.powi(2) / AREA_PER_SEED) as usize;
    for Sow(drag) in strokes.read() {
        if planter.is_full() {
            commands.write_message(forest_is_full());
        } else if drag.phase == DragPhase::Start {
            *pressed_at = Some(drag.to.pixel);
            let place = ground.foothold(ground.place_near(drag.to.world));
            commands.trigger(BeginEdit::Stroke);
            if let Some(sapling) = planter.plant_at(place, brush.kind.clone()) {
                plant(&mut commands, sapling, drag.to.world);
            }
        } else if drag.phase == DragPhase::Move {
            commands.trigger(BeginEdit::SameStroke);
            pressed_at.take_if(|start| start.distance(drag.to.pixel) > CLICK_SLOP);
            for dab in dabs(drag, brush.radius).filter(|_| pressed_at.is_none()) {
                let centre = ground.place_near(dab).at;
                // Seeds that are dropped on ground stay under the brush, and others drift to ground.
                let has_drifted = centre.distance(dab) > brush.radius;
                for _ in 0..seeds {
                    let middle = if has_drifted { centre } else { dab };
                    if let Some(sapling) = planter.scatter(middle, brush.radius, brush.kind.clone())
                    {
                        let from = sapling.root + dab - middle;
                        plant(&mut commands, sapling, from);
                    }
                }
            }
        }
    }
}

fn clear(
    mut strokes: MessageReader<Clear>,
    brush: Res<Brush>,
    ground: CurrentGround,
    trees: Query<(Entity, &Tree)>,
    stumps: Query<(Entity, &Stump)>,
    mut has_cleared: Local<bool>,
    mut commands: Commands,
) {
    let mut points = Vec::new();
    for Clear(drag) in strokes.read().filter(|it| it.0.phase != DragPhase::End) {
        *has_cleared &= drag.phase != DragPhase::Start;
        points.extend(dabs(drag, brush.radius));
    }
    let ground = ground.get();
    let stumps = stumps.iter().map(|(entity, stump)| (entity, &stump.tree));
    for (entity, tree) in trees.iter().chain(stumps) {
        // A near tree is taken by any part of its trunk, since its root may be far from the brush.
        let on_trunk = |y: f32| tree.root.with_y(y.clamp(tree.root.y, tree.top().y));
        let is_touched = |point: &Vec2| point.distance(on_trunk(point.y)) < brush.radius;
        if points.iter().any(is_touched) && tree.is_in_sight(&ground) {
            let goes_on = std::mem::replace(&mut *has_cleared, true);
            commands.trigger(if goes_on {
                BeginEdit::SameStroke
            } else {
                BeginEdit::Stroke
            });
            commands.entity(entity).despawn();
            let (root, height) = (tree.root, tree.height);
            commands.write_message(ToolEffect::Cleared { root, height });
        }
    }
}
