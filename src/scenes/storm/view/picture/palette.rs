//! The storm's colours. Those of Life on the lake are in `lake_board.wgsl`.

use bevy::prelude::*;
use bevy::render::render_resource::ShaderType;

use crate::scenes::storm::model::Style;

/// In linear light. As `Palette` in `light.wgsl`.
#[derive(ShaderType, Clone, Default)]
pub(super) struct Palette {
    /// From the horizon up.
    sky: [Vec4; 5],
    /// From far to near.
    crests: [Vec4; 4],
    mists: [Vec4; 4],
    /// By species.
    foliage: [Vec4; 7],
    cloud_shade: Vec4,
    cloud_lit: Vec4,
    sunlight: Vec4,
    water: Vec4,
    grass: Vec4,
    bark: Vec4,
    /// What a struck tree turns.
    scorch: Vec4,
    lightning: Vec4,
    firelight: Vec4,
}

/// One colour at sunset, at dusk and at night, as sRGB.
type Hours = [u32; 3];

#[rustfmt::skip]
const SKY: [Hours; 5] = [
    [0xffd890, 0xf8b478, 0x3c4474],
    [0xf09468, 0xb86c7c, 0x2a3060],
    [0x9a6484, 0x4e4478, 0x1b2048],
    [0x484478, 0x242650, 0x0f1330],
    [0x22244c, 0x0e1028, 0x060816],
];
#[rustfmt::skip]
const CRESTS: [Hours; 4] = [
    [0x8c6484, 0x544c78, 0x1f264c],
    [0x5e4c74, 0x363860, 0x161c3c],
    [0x383658, 0x202646, 0x0f152e],
    [0x1e2238, 0x11182e, 0x090e1e],
];
#[rustfmt::skip]
const MISTS: [Hours; 4] = [
    [0xdc9c8c, 0x927492, 0x363e6c],
    [0xac8090, 0x6a628c, 0x2b345e],
    [0x7c6888, 0x494e78, 0x20294e],
    [0x4c4868, 0x2b3356, 0x151d3a],
];
/// In the order of `Species`.
const FOLIAGE: [u32; 7] = [
    0x2a3c58, 0x16383c, 0x2c442e, 0x56582e, 0x34543e, 0x40482c, 0x1c3c38,
];
const CLOUD_SHADE: Hours = [0x2c2848, 0x14152e, 0x080a1a];
const CLOUD_LIT: Hours = [0x75709c, 0x4a4a7e, 0x252c54];
const SUNLIGHT: Hours = [0xf09868, 0xb0606c, 0x141830];
const WATER: Hours = [0x242c54, 0x141c40, 0x080e26];
const GRASS: Hours = [0x2e3c30, 0x182a34, 0x0c1620];
const BARK: Hours = [0x1c161c, 0x0c0c16, 0x06070e];
/// How much light the leaves get.
const DAYLIGHT: Hours = [0xfff0dc, 0xc0c0d8, 0x687498];
const SCORCH: u32 = 0x1c0e0a;
const LIGHTNING: u32 = 0xb4a8ff;
const FIRELIGHT: u32 = 0xff7428;

impl Palette {
    /// `time_of_day` runs from 0, sunset, to 1, night.
    pub fn new(style: Style, time_of_day: f32) -> Self {
        if style == Style::Classic {
            return Self::classic();
        }
        let now = |[sunset, dusk, night]: Hours| {
            let (from, to, share) = if time_of_day < 0.5 {
                (sunset, dusk, 2.0 * time_of_day)
            } else {
                (dusk, night, 2.0 * time_of_day - 1.0)
            };
            LinearRgba::from(srgb(from).mix(&srgb(to), share)).to_vec4()
        };
        Self {
            sky: SKY.map(now),
            crests: CRESTS.map(now),
            mists: MISTS.map(now),
            foliage: FOLIAGE.map(|leaf| linear(leaf) * now(DAYLIGHT)),
            cloud_shade: now(CLOUD_SHADE),
            cloud_lit: now(CLOUD_LIT),
            sunlight: now(SUNLIGHT),
            water: now(WATER),
            grass: now(GRASS),
            bark: now(BARK),
            scorch: linear(SCORCH),
            lightning: linear(LIGHTNING),
            firelight: linear(FIRELIGHT),
        }
    }

    fn classic() -> Self {
        Self {
            sky: [linear(0x5878b4); 5],
            crests: [linear(0x6a5444); 4],
            foliage: [linear(0x8ad878); 7],
            cloud_lit: linear(0xdfe4f0),
            water: linear(0x2c9cc4),
            bark: linear(0x3fa055),
            scorch: linear(0xe8402c),
            lightning: linear(0xffe840),
            ..default()
        }
    }
}

fn srgb(hex: u32) -> Srgba {
    let [_, red, green, blue] = hex.to_be_bytes();
    Srgba::rgb_u8(red, green, blue)
}

fn linear(hex: u32) -> Vec4 {
    LinearRgba::from(srgb(hex)).to_vec4()
}
