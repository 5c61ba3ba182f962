//! Shows hits and kills with sparks, rings, rising captions and a shake.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::Color32;
use rand::RngExt;

use super::appearances::Appearance;
use super::arena_text::ArenaText;
use super::glyphs::{Glyph, Shape};
use crate::scenes::arcade::dumbfire::SCENE;
use crate::scenes::arcade::dumbfire::model::{EventKind, GameEvent};
use crate::shell::clock::Tick;
use crate::shell::flash::{Flash, FlashLimiter};
use crate::shell::seed::{Seed, SeededRng};
use crate::shell::settings::Settings;
use crate::shell::ui::UiSystems;
use crate::shell::ui::theme::{GLOW, ROSE, TEXT};

/// The share of its speed that a spark keeps from tick to tick.
const DRAG: f32 = 0.93;
const SHAKE_DECAY: f32 = 0.84;
/// Each burst uses this share of the flash limiter's budget for thin lights.
const BURST_COST: f32 = 0.05;
/// A burst that the limiter refuses still shows this bright, so that no hit goes unseen.
const MIN_BRIGHTNESS: f32 = 0.35;
const SPARK_TAIL_TICKS: f32 = 4.0;
const CAPTION_TICKS: f32 = 48.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(SCENE), |seed: Res<Seed>, mut commands: Commands| {
        commands.insert_resource(Effects::new(seed.stream("sparks")));
    })
    .add_systems(
        FixedUpdate,
        (
            advance_effects.in_set(Tick::Advance),
            start_effects.in_set(Tick::Settle),
        )
            .run_if(in_state(SCENE)),
    )
    .add_systems(
        EguiPrimaryContextPass,
        show_captions
            .in_set(UiSystems::Scene)
            .run_if(in_state(SCENE)),
    );
}

enum Form {
    Spark {
        velocity: Vec2,
    },
    /// A ring that spreads to this radius, around a haze that fades.
    Blast {
        radius: f32,
    },
    Caption(String),
}

struct Effect {
    form: Form,
    at: Vec2,
    colour: Color32,
    brightness: f32,
    age_ticks: f32,
    lifetime_ticks: f32,
}

impl Effect {
    fn glyphs(&self, lag: f32) -> impl Iterator<Item = Glyph> {
        let Self { at, colour, .. } = *self;
        let done = (self.age_ticks - lag).max(0.0) / self.lifetime_ticks;
        let left = 1.0 - done;
        let glyphs = match self.form {
            Form::Spark { velocity } => {
                let head = at - velocity * lag;
                let tail = head - velocity * SPARK_TAIL_TICKS;
                vec![Glyph::streak(tail, head, 1.2 + 1.8 * left, colour).faded(left)]
            }
            Form::Blast { radius } => {
                let spread = radius * (0.2 + 0.8 * EaseFunction::CubicOut.sample_clamped(done));
                vec![
                    Glyph::new(Shape::Ring, at, spread, colour).faded(0.8 * left * left),
                    Glyph::new(Shape::Haze, at, 1.3 * radius, colour).faded(0.6 * left.powi(3)),
                ]
            }
            Form::Caption(_) => Vec::new(),
        };
        glyphs.into_iter().map(|glyph| glyph.faded(self.brightness))
    }
}

#[derive(Resource)]
pub(super) struct Effects {
    /// The colour of the limiter's present flash.
    pub flash_colour: Color32,
    live: Vec<Effect>,
    /// The size of the shake, in world units.
    shake: f32,
    shake_direction: Vec2,
    rng: SeededRng,
}

impl Effects {
    fn new(rng: SeededRng) -> Self {
        Self {
            flash_colour: GLOW,
            live: Vec::new(),
            shake: 0.0,
            shake_direction: Vec2::X,
            rng,
        }
    }

    pub fn shake(&self) -> Vec2 {
        self.shake_direction * self.shake
    }

    /// Returns the effects' glyphs as they were `lag` ticks ago, for drawing between ticks.
    pub fn glyphs(&self, lag: f32) -> impl Iterator<Item = Glyph> {
        self.live.iter().flat_map(move |effect| effect.glyphs(lag))
    }

    fn burst(&mut self, at: Vec2, colour: Color32, radius: f32, brightness: f32) {
        let effect = |form, lifetime_ticks| Effect {
            form,
            at,
            colour,
            brightness,
            age_ticks: 0.0,
            lifetime_ticks,
        };
        self.live
            .push(effect(Form::Blast { radius }, 12.0 + radius / 3.0));
        for _ in 0..(radius / 2.0) as u32 {
            let speed = radius * (1.0 - DRAG) * self.rng.random_range(0.4..2.0);
            let velocity = Vec2::from_angle(self.rng.random_range(0.0..TAU)) * speed;
            self.live.push(effect(
                Form::Spark { velocity },
                self.rng.random_range(18.0..46.0),
            ));
        }
    }

    fn caption(&mut self, at: Vec2, colour: Color32, text: String) {
        self.live.push(Effect {
            form: Form::Caption(text),
            at,
            colour,
            brightness: 1.0,
            age_ticks: 0.0,
            lifetime_ticks: CAPTION_TICKS,
        });
    }
}

fn start_effects(
    mut events: MessageReader<GameEvent>,
    settings: Res<Settings>,
    mut limiter: ResMut<FlashLimiter>,
    mut effects: ResMut<Effects>,
) {
    for &GameEvent(what, at) in events.read() {
        let (colour, burst_radius, flash_level, shake) = match what {
            EventKind::Hit(kind) => (Appearance::from(kind).colour, 14.0, 0.0, 0.0),
            EventKind::Blocked => (TEXT, 10.0, 0.0, 0.0),
            EventKind::Killed { kind, points } => {
                effects.caption(at, TEXT, format!("+{points}"));
                (Appearance::from(kind).colour, 44.0, 0.0, 1.0)
            }
            EventKind::Collected(power) => {
                let Appearance { name, colour, .. } = power.into();
                effects.caption(at, colour, name.into());
                (colour, 64.0, 0.0, 0.0)
            }
            EventKind::Lightning => (GLOW, 24.0, 0.7, 2.0),
            EventKind::Hurt => (ROSE, 58.0, 0.6, 7.0),
            EventKind::Lost => (ROSE, 220.0, 1.0, 14.0),
            EventKind::Fired
            | EventKind::EnemyFired
            | EventKind::EnemyTookAim
            | EventKind::WaveBegan => continue,
        };
        let brightness = MIN_BRIGHTNESS.lerp(1.0, limiter.admit_thin(BURST_COST));
        effects.burst(at, colour, burst_radius, brightness);
        let flash = Flash {
            level: flash_level,
            source: [at; 2],
        };
        limiter.request(flash);
        if flash_level > 0.0 && limiter.flash() == flash {
            effects.flash_colour = colour;
        }
        if !settings.calm {
            effects.shake = effects.shake.max(shake);
        }
    }
}

fn advance_effects(mut effects: ResMut<Effects>) {
    effects.shake *= SHAKE_DECAY;
    effects.shake_direction = Vec2::from_angle(effects.rng.random_range(0.0..TAU));
    effects.live.retain_mut(|effect| {
        effect.age_ticks += 1.0;
        if let Form::Spark { velocity } = &mut effect.form {
            *velocity *= DRAG;
            effect.at += *velocity;
        }
        effect.age_ticks < effect.lifetime_ticks
    });
}

fn show_captions(effects: Res<Effects>, arena_text: ArenaText) {
    for effect in &effects.live {
        if let Form::Caption(text) = &effect.form {
            let done = effect.age_ticks / effect.lifetime_ticks;
            let at = effect.at + Vec2::Y * (16.0 + 22.0 * done);
            arena_text.write(
                at,
                text,
                13.0,
                effect.colour.gamma_multiply(1.0 - done * done),
            );
        }
    }
}
