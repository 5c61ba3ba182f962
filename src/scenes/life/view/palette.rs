//! The colours of the board's themes.

use bevy_egui::egui::Color32;

use crate::scenes::life::model::theme::Theme;
use crate::shell::ui::theme;

impl Theme {
    pub(super) fn palette(self) -> &'static Palette {
        &PALETTES[self as usize]
    }
}

pub(super) struct Palette {
    /// The background at the top of the window, and at the bottom.
    pub ground: [Color32; 2],
    pub grid: Color32,
    /// A cell's colours, from newborn to settled.
    pub ages: [Color32; 4],
    /// A trail's colour where a cell has just died, and where one did long ago.
    pub trail: [Color32; 2],
    /// The glow's colour around young cells and around old ones.
    pub glow: [Color32; 2],
    /// The colour of the selection and the ghost.
    pub accent: Color32,
    /// Whether cells are squares of one colour, with no glow, trail or animation.
    pub is_plain: bool,
}

const fn hex(rgb: u32) -> Color32 {
    Color32::from_rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

const fn plain(ground: Color32, grid: Color32, cell: Color32, accent: Color32) -> Palette {
    Palette {
        ground: [ground; 2],
        grid,
        ages: [cell; 4],
        trail: [ground; 2],
        glow: [Color32::BLACK; 2],
        accent,
        is_plain: true,
    }
}

const CLASSIC: Palette = plain(
    Color32::WHITE,
    Color32::from_rgb(190, 180, 170),
    Color32::BLACK,
    hex(0x2060d0),
);

/// The palettes, in the order of [`Theme`].
static PALETTES: [Palette; Theme::ALL.len()] = [
    Palette {
        ground: [theme::NIGHT, hex(0x1d1a40)],
        grid: hex(0x262850),
        ages: [hex(0xf4f0ff), theme::GLOW, theme::ROSE, hex(0xffb878)],
        trail: [hex(0x4c38a4), hex(0x161438)],
        glow: [hex(0x7a66f0), hex(0xc86450)],
        accent: hex(0x7fe0ff),
        is_plain: false,
    },
    Palette {
        ground: [hex(0x040c18), hex(0x08222c)],
        grid: hex(0x14303c),
        ages: [hex(0xe8fff4), hex(0x60f0b0), hex(0x40b8f0), hex(0xb890ff)],
        trail: [hex(0x0e6a60), hex(0x061c26)],
        glow: [hex(0x20b080), hex(0x6858d8)],
        accent: hex(0xffc878),
        is_plain: false,
    },
    Palette {
        ground: [hex(0x0c080e), hex(0x221014)],
        grid: hex(0x301e24),
        ages: [hex(0xfff6d8), hex(0xffc850), hex(0xff8038), hex(0xe04858)],
        trail: [hex(0x7c2420), hex(0x220c12)],
        glow: [hex(0xd07020), hex(0xa82838)],
        accent: hex(0x7fe0ff),
        is_plain: false,
    },
    plain(hex(0x2c2e34), hex(0x484a52), Color32::WHITE, hex(0x60e080)),
    CLASSIC,
];
