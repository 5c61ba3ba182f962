//! Carries a figure from the fractal explorer to the storm, so that neither need know the other.

use std::sync::Arc;

use bevy::prelude::*;

use super::scene::{GoTo, Scene};
use crate::geometry::landscape::tree::FigureTree;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Delivery>().add_observer(deliver);
}

/// Goes to the storm, and has it plant this.
#[derive(Event)]
pub(crate) struct SendToStorm(pub Arc<FigureTree>);

/// What the storm has yet to plant.
#[derive(Resource, Default)]
pub(crate) struct Delivery(pub Option<Arc<FigureTree>>);

fn deliver(sent: On<SendToStorm>, mut delivery: ResMut<Delivery>, mut scenes: MessageWriter<GoTo>) {
    delivery.0 = Some(sent.0.clone());
    scenes.write(GoTo(Scene("storm")));
}
