//! Shows the moons: in the picture, the panel and the report.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::SCENE;
use super::controller::LAUNCH;
use super::model::Moon;
use crate::automation::report::{AddReport, object};
use crate::shell::layer::Layer;
use crate::shell::picture::stroke_material::StrokeMaterial;
use crate::shell::picture::strokes::{StrokePoint, Strokes};
use crate::shell::ui::panel::Panel;
use crate::shell::ui::{UiSystems, action_button, theme};

const MOON_WIDTH: f32 = 40.0;

pub(super) fn plugin(app: &mut App) {
    let panel = show_panel.in_set(UiSystems::Panels).run_if(in_state(SCENE));
    let report = |moons: Query<&Moon>| object! {"moons": moons.count()};
    app.add_systems(EguiPrimaryContextPass, panel)
        .report(SCENE, "orbit", report);
}

pub(super) fn picture_plugin(app: &mut App) {
    app.add_systems(Update, draw_moons);
}

fn show_panel(mut panel: Panel) {
    panel.show(|ui| {
        action_button(ui, LAUNCH);
    });
}

fn draw_moons(
    moons: Query<(Entity, &Moon), Added<Moon>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StrokeMaterial>>,
    mut commands: Commands,
) {
    for (entity, &Moon(at)) in &moons {
        let mut strokes = Strokes::default();
        strokes.disc(StrokePoint::new(
            at,
            MOON_WIDTH,
            theme::to_bevy(theme::GOLD),
        ));
        commands.entity(entity).insert((
            Mesh2d(meshes.add(strokes.build())),
            MeshMaterial2d(materials.add(StrokeMaterial::default())),
            Layer::Pieces,
        ));
    }
}
