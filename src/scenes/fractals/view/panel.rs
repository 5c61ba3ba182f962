//! The panel: the measures of the figure, and controls that do what the keys do.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, RichText, Ui};

use crate::geometry::exhibit::measures::scientific;
use crate::geometry::exhibit::{ANGLE_DEGREES, Exhibit, Figure, Method, ROUGHNESS};
use crate::scenes::fractals::SCENE;
use crate::scenes::fractals::controller::{ChangeExhibit, Export, MoveView};
use crate::scenes::fractals::model::{Dive, Explorer};
use crate::shell::seed::Seed;
use crate::shell::ui::panel::Panel;
use crate::shell::ui::{Egui, UiSystems, theme};

/// The keys go further, but on the slider that would be all below a pixel.
const SLIDER_DEPTH: u32 = 14;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (show_title, show_panel)
            .in_set(UiSystems::Panels)
            .run_if(in_state(SCENE)),
    );
}

fn show_title(explorer: Single<&Explorer>, egui: Res<Egui>) {
    theme::read_out("figure", Align2::LEFT_TOP).show(&egui, |ui| {
        theme::glass().show(ui, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            ui.label(RichText::new(explorer.exhibit().figure.title()).size(16.0));
            let log10 = explorer.zoom.log10();
            let mut line = format!("depth {}", explorer.depth_in_view());
            match log10 {
                ..=0.0 => {}
                ..1.0 => line += &format!(" · zoom {:.1}", 10_f64.powf(log10)),
                ..4.0 => line += &format!(" · zoom {:.0}", 10_f64.powf(log10)),
                _ => line += &format!(" · zoom {}", scientific(log10)),
            }
            ui.label(theme::with_exponents(&line, 13.0, theme::AMBER));
        });
    });
}

fn show_panel(
    mut panel: Panel,
    explorer: Single<(&Explorer, &Dive)>,
    seed: Res<Seed>,
    mut changes: MessageWriter<ChangeExhibit>,
    mut moves: MessageWriter<MoveView>,
    mut exports: MessageWriter<Export>,
) {
    let (explorer, dive) = *explorer;
    panel.show(|ui| {
        let mut exhibit = explorer.exhibit();
        show_measures(ui, explorer, seed.0);
        choose_exhibit(ui, &mut exhibit);
        if exhibit != explorer.exhibit() {
            changes.write(ChangeExhibit::To(exhibit));
        }
        ui.horizontal_wrapped(|ui| {
            if ui
                .add(egui::Button::new("Animate").selected(explorer.is_replaying()))
                .clicked()
            {
                changes.write(ChangeExhibit::Replay);
            }
            if ui
                .add(egui::Button::new("Dive").selected(dive.is_on))
                .clicked()
            {
                moves.write(MoveView::Dive);
            }
            if ui.button("Fit").clicked() {
                moves.write(MoveView::Fit);
            }
            if ui.button("Save SVG").clicked() {
                exports.write(Export);
            }
        });
    });
}

fn show_measures(ui: &mut Ui, explorer: &Explorer, seed: u64) {
    let depth = explorer.depth_in_view();
    let measures = explorer.exhibit().measures(depth, seed).into_iter();
    let rows = measures.map(|measure| [measure.name.into(), measure.value, measure.limit]);
    theme::table(
        ui,
        [String::new(), format!("Depth {depth}"), "Limit".into()],
        rows,
        1,
    );
}

fn choose_exhibit(ui: &mut Ui, exhibit: &mut Exhibit) {
    theme::section(ui, "Figure");
    ui.horizontal_wrapped(|ui| {
        for &figure in Figure::ALL {
            if ui
                .selectable_label(exhibit.figure == figure, short_title(figure))
                .clicked()
            {
                *exhibit = figure.into();
            }
        }
    });
    theme::section(ui, "Method");
    if let methods @ [_, _, ..] = exhibit.figure.methods() {
        ui.horizontal_wrapped(|ui| {
            for &method in methods {
                let name = method.name();
                ui.selectable_value(
                    &mut exhibit.method,
                    method,
                    name[..1].to_uppercase() + &name[1..],
                );
            }
        });
    }
    theme::explanation(ui, explanation(exhibit.method));

    let Exhibit {
        figure,
        depth,
        roughness,
        angle_degrees,
        ..
    } = exhibit;
    theme::slider(
        ui,
        "Depth",
        depth.to_string(),
        depth,
        0..=figure.max_depth().min(SLIDER_DEPTH),
    );
    match figure {
        Figure::Displacement => {
            _ = theme::slider(
                ui,
                "Roughness",
                format!("{roughness:.2}"),
                roughness,
                ROUGHNESS,
            )
        }
        Figure::Pythagoras => {
            _ = theme::slider(
                ui,
                "Angle",
                format!("{angle_degrees:.0}°"),
                angle_degrees,
                ANGLE_DEGREES,
            )
        }
        _ => {}
    }
}

fn short_title(figure: Figure) -> &'static str {
    match figure {
        Figure::Sierpinski => "Sierpinski",
        Figure::Koch => "Snowflake",
        Figure::KochCurve => "Curve",
        Figure::Displacement => "Ridge",
        Figure::Pythagoras => "Tree",
    }
}

fn explanation(method: Method) -> &'static str {
    match method {
        Method::Midpoints => "Join the midpoints of each triangle's sides, and drop the middle.",
        Method::Pascal => {
            "Each number is the sum of the two above it. The odd ones are lit. Go to depth 4 or less to read them."
        }
        Method::Chaos => "Pick a corner at random, jump halfway to it, and leave a dot.",
        Method::Segments => "Bend the middle third of each segment out into two.",
        Method::Triangles => "On the middle of each side, add a triangle a third as long.",
        Method::Shifts => {
            "Shift the middle of each segment by chance, and half as far at each step."
        }
        Method::Squares => {
            "Stand a right triangle on each square, and a square on each of its legs."
        }
    }
}
