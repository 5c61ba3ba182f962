//! What is on show, what the player has made, and how it is shown.

mod editor;
mod explorer;
mod workshop;

use bevy::prelude::*;

pub(super) use self::editor::{Editor, Grip, Handle, Mode, Snap, handle_at};
pub(super) use self::explorer::{Dive, Explorer};
pub(crate) use self::workshop::Workshop;
use crate::export::print::PrintOptions;
use crate::geometry::fractal::exhibit::Exhibit;
use crate::shell::ui::theme::HINTS_HEIGHT;

/// The exhibit that the scene opens with.
#[derive(Resource, Default)]
pub(crate) struct FirstExhibit(pub Exhibit);

/// Whether it is shown to a class: in large type, on a light ground.
#[derive(Resource, Default)]
pub(crate) struct Presenting(pub bool);

#[derive(Resource, Clone, Default, PartialEq)]
pub(crate) struct ExportOptions {
    pub print: PrintOptions,
    /// In pixels. Without one, a PNG has the figure's own shape.
    pub png_size: Option<UVec2>,
}

/// The part of the window that the figure has, in logical pixels from its middle, with y up.
#[derive(Resource, Default, PartialEq)]
pub(super) struct Stage(pub Rect);

/// The parts of the window while presenting, in the same coordinates.
pub(super) struct Board {
    /// What is one pixel in a window of 1280×720. Type grows with it.
    pub unit: f32,
    pub title: Rect,
    pub figure: Rect,
    pub caption: Rect,
    pub table: Rect,
}

impl Board {
    /// The table is beside the figure in a wide window, and under it in a tall one.
    pub fn new(window: Vec2) -> Self {
        let is_wide = window.x >= window.y;
        let usual = if is_wide {
            vec2(1280.0, 720.0)
        } else {
            vec2(640.0, 1280.0)
        };
        let unit = (window / usual).min_element();
        let mut rest = Rect::from_center_size(Vec2::ZERO, window - 48.0 * unit);
        rest.min.y = (rest.min.y + HINTS_HEIGHT - 24.0 * unit).clamp(rest.min.y, 0.0);
        let mut table = rest;
        if is_wide {
            table.min.x = rest.max.x - 560.0 * unit;
            rest.max.x = table.min.x - 56.0 * unit;
        } else {
            table.max.y = rest.min.y + 560.0 * unit;
            rest.min.y = table.max.y;
        }
        let (mut title, mut figure, mut caption) = (rest, rest, rest);
        title.min.y = rest.max.y - 54.0 * unit;
        caption.max.y = rest.min.y + 84.0 * unit;
        (figure.min.y, figure.max.y) = (caption.max.y, title.min.y);
        figure.max = figure.max.max(figure.min + 1.0);
        Self {
            unit,
            title,
            figure,
            caption,
            table,
        }
    }
}
