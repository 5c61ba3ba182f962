//! Lays out the cells of Pascal's triangle, and writes their numbers while they fit.

use bevy::math::DVec2;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Align2, Color32, FontId, LayerId};

use super::painter::eased;
use crate::export::figure::drawing::DIGIT_WIDTH;
use crate::geometry::fractal::Construction;
use crate::geometry::fractal::lattice::TRIANGLE_HEIGHT;
use crate::geometry::fractal::sierpinski;
use crate::geometry::fractal::zoom::Placement;
use crate::scenes::fractals::SCENE;
use crate::scenes::fractals::model::{Explorer, FigureArea, Presenting};
use crate::shell::ui::{Egui, UiSystems, theme};
use crate::shell::viewport::Viewport;

/// The least size of a hexagonal cell. A smaller cell is painted as a triangle.
pub(super) const MIN_HEXAGON_PX: f64 = 12.0;
/// The depth past which the cells fade out, since a row is then thinner than two pixels.
const COUNTED_DEPTH: f64 = 8.0;
/// The most rows whose numbers are written, since those of later rows would overflow a `u64`.
const WRITTEN_ROWS: f64 = 64.0;
const MIN_TEXT_PX: f64 = 8.0;
const MAX_TEXT_PX: f64 = 40.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        write_numbers
            .in_set(UiSystems::Scene)
            .run_if(in_state(SCENE)),
    );
}

/// Pascal's triangle as it stands on screen.
pub(super) struct Pascal {
    apex: DVec2,
    /// The number of rows. A fraction is a row that is fading in.
    rows: f64,
    pub cell_side: f64,
    /// The opacity of all cells. It falls when the zoom or the depth makes them too many to count.
    pub opacity: f64,
}

pub(super) struct Cell {
    pub number: u64,
    pub corners: [DVec2; 3],
    pub opacity: f64,
}

impl Pascal {
    pub fn on(explorer: &Explorer, to_pixels: Placement) -> Self {
        let placement = explorer.zoom.shown_placement().then(to_pixels);
        let depth = explorer.shown_depth();
        let rows = (depth.floor() + eased(depth.fract(), 0.0, 1.0))
            .min(COUNTED_DEPTH + 1.0)
            .exp2();
        let beyond = explorer.zoom_steps().max(depth - COUNTED_DEPTH);
        Self {
            apex: placement.place(DVec2::new(0.5, TRIANGLE_HEIGHT)),
            rows,
            cell_side: placement.scale / rows,
            opacity: 1.0 - eased(beyond, 0.0, 1.0),
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let rows = if self.opacity > 0.0 {
            self.rows.ceil() as i64
        } else {
            0
        };
        sierpinski::pascal_rows()
            .zip(0..rows)
            .flat_map(move |(numbers, row)| {
                // A height of 0 rows puts the apex at the origin.
                let cell = move |(number, column)| Cell {
                    number,
                    corners: (sierpinski::pascal_piece(0, row, column).triangle(self.cell_side))
                        .map(|corner| self.apex + DVec2::from(corner)),
                    opacity: self.opacity * (self.rows - row as f64).min(1.0),
                };
                numbers.into_iter().zip(0..).map(cell)
            })
    }
}

fn write_numbers(
    explorer: Single<&Explorer>,
    area: Res<FigureArea>,
    viewport: Res<Viewport>,
    egui: Res<Egui>,
    presenting: Res<Presenting>,
) {
    if explorer.fractal().construction != Construction::SierpinskiByPascal {
        return;
    }
    let pascal = Pascal::on(&explorer, explorer.fit(area.0));
    if pascal.rows > WRITTEN_ROWS {
        return;
    }
    let painter = egui.layer_painter(LayerId::background());
    let window = viewport.visible().inflate(pascal.cell_side as f32);
    for cell in pascal.cells() {
        let centre = (cell.corners.into_iter().sum::<DVec2>() / 3.0).as_vec2();
        let digits = f64::from(cell.number.ilog10() + 1);
        // Sizes are whole numbers, since each size takes room in the font's texture.
        let size = (pascal.cell_side / (DIGIT_WIDTH * digits).max(2.2))
            .min(MAX_TEXT_PX)
            .floor();
        if size >= MIN_TEXT_PX && window.contains(centre) {
            let colour = match (cell.number % 2 == 1, presenting.0) {
                (true, true) => Color32::WHITE,
                (true, false) | (false, true) => theme::NIGHT,
                (false, false) => theme::FAINT_TEXT,
            };
            painter.text(
                viewport.to_pixel(centre).to_array().into(),
                Align2::CENTER_CENTER,
                cell.number,
                FontId::proportional(size as f32),
                colour.gamma_multiply(cell.opacity as f32),
            );
        }
    }
}
