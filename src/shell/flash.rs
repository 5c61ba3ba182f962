//! The flash limiter, which all sudden light passes through. It dims light, and drops no event.
//!
//! WCAG 2.3.1 allows three wide flashes in a second. Light over a wide area may therefore rise
//! only once in [`TICKS_BETWEEN_FLASHES`], and only fades in between. Thin things may flicker,
//! but a crowd of them is a wide area too, so they share a budget.
//! So a scene's own light is safe and still looks right. Whatever else flashes is caught by
//! `picture::flash_guard`, which sees only the finished frame.
//!
//! Whoever makes the light asks for it: a controller if the light is part of the model, and a
//! view if it is only decoration. No answer may change the course of a game.

use bevy::prelude::*;

use super::clock::{TICK_S, Tick};
use super::options::Options;
use super::scene::SceneChanged;
use super::settings::Settings;

/// The least gap between wide flashes. At just over half a second, it allows two in any second.
const TICKS_BETWEEN_FLASHES: u32 = 32;
/// A flash fades to 1/e of its level in this time.
const FADE_S: f32 = 0.22;
/// Without the limiter, a flash fades as fast as real lightning does.
const UNLIMITED_FADE_S: f32 = 0.03;
/// A flash that has faded below this level is over.
const LEAST_VISIBLE: f32 = 1e-3;
/// An empty budget for thin light fills in this time.
const REFILL_S: f32 = 1.2;
/// In calm mode thin light costs this many times as much, so that even one volley is no flash.
const CALM_COST: f32 = 5.0;

pub(super) fn plugin(app: &mut App) {
    let limits = app.world().resource::<Options>().limit_flashes;
    app.insert_resource(FlashLimiter::new(limits))
        .add_systems(FixedFirst, begin_tick)
        .add_systems(FixedUpdate, fade.in_set(Tick::Advance))
        .add_observer(|_: On<SceneChanged>, mut limiter: ResMut<FlashLimiter>| {
            limiter.flash = Flash::default();
        });
}

fn begin_tick(settings: Res<Settings>, mut limiter: ResMut<FlashLimiter>) {
    limiter.calm = settings.calm;
}

fn fade(mut limiter: ResMut<FlashLimiter>) {
    limiter.advance();
}

/// Light over a wide area.
#[derive(Clone, Copy, Default, Debug, PartialEq)]
pub(crate) struct Flash {
    /// The flash's brightness, from 0 to 1.
    pub level: f32,
    /// The light comes from the line between these two places in the world, which may be equal.
    pub source: [Vec2; 2],
}

#[derive(Resource)]
pub(crate) struct FlashLimiter {
    is_limiting: bool,
    calm: bool,
    flash: Flash,
    ticks_since_rise: u32,
    /// The share of the budget for thin light that is left, from 0 to 1.
    thin_budget: f32,
}

impl FlashLimiter {
    fn new(is_limiting: bool) -> Self {
        Self {
            is_limiting,
            calm: false,
            flash: Flash::default(),
            ticks_since_rise: TICKS_BETWEEN_FLASHES,
            thin_budget: 1.0,
        }
    }

    /// Asks for a wide flash, which is refused if it comes too soon after the last.
    pub fn request(&mut self, flash: Flash) {
        let rested = self.ticks_since_rise >= TICKS_BETWEEN_FLASHES || !self.is_limiting;
        // A flash from this very tick has not been shown yet, so a brighter one may replace it.
        let same_tick = self.ticks_since_rise == 0;
        if !self.calm && (rested || same_tick) && flash.level > self.flash.level {
            self.flash = flash;
            self.ticks_since_rise = 0;
        }
    }

    /// Returns the wide light to draw now.
    pub fn flash(&self) -> Flash {
        self.flash
    }

    /// Returns how bright new thin light may be, from 0 to 1, and spends its `cost`, a share of the
    /// budget.
    pub fn admit_thin(&mut self, cost: f32) -> f32 {
        if !self.is_limiting {
            return 1.0;
        }
        let cost = if self.calm { cost * CALM_COST } else { cost };
        let granted = cost.min(self.thin_budget);
        self.thin_budget -= granted;
        granted / cost.max(f32::MIN_POSITIVE)
    }

    fn advance(&mut self) {
        // The first frame of a flash shows it whole, in whichever part of a tick it was asked for.
        if self.ticks_since_rise > 0 {
            let fade_s = if self.is_limiting {
                FADE_S
            } else {
                UNLIMITED_FADE_S
            };
            self.flash.level *= (-TICK_S / fade_s).exp();
        }
        if self.flash.level < LEAST_VISIBLE {
            self.flash.level = 0.0;
        }
        self.ticks_since_rise = self.ticks_since_rise.saturating_add(1);
        self.thin_budget = (self.thin_budget + TICK_S / REFILL_S).min(1.0);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn levels(mut limiter: FlashLimiter, requests: &[Option<f32>]) -> Vec<f32> {
        let mut tick = |request: &Option<f32>| {
            if let Some(level) = *request {
                limiter.request(Flash { level, ..default() });
            }
            limiter.advance();
            limiter.flash().level
        };
        requests.iter().map(&mut tick).collect()
    }

    proptest! {
        #![proptest_config(crate::seeded_cases(64))]

        #[test]
        fn wide_light_rises_at_most_twice_in_any_second(
            requests in prop::collection::vec(prop::option::of(0.0..1.0_f32), 300),
        ) {
            for second in levels(FlashLimiter::new(true), &requests).windows(61) {
                prop_assert!(second.windows(2).filter(|pair| pair[1] > pair[0]).count() <= 2);
            }
        }
    }

    #[test]
    fn calm_has_no_wide_light() {
        let calm = FlashLimiter {
            calm: true,
            ..FlashLimiter::new(true)
        };
        assert_eq!(levels(calm, &[Some(1.0); 100]), [0.0; 100]);
    }
}
