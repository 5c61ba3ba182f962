//! A colour for each state of a rule, in each theme.

use bevy_egui::egui::{Color32, ecolor::HsvaGamma};

use super::palette::Palette;
use crate::automaton::Rule;

/// Each state differs from the background by at least this much brightness, from 0 to 1.
const CONTRAST: f32 = 0.12;
/// The golden angle in turns. Stepping the hue by it keeps neighbouring states far apart.
const GOLDEN_TURN: f32 = 0.381_966;
/// The colours of states 3 to 6 of a History rule, much as Golly shows them.
const MARKS: [Color32; 4] = [
    Color32::from_rgb(110, 230, 130),
    Color32::from_rgb(215, 55, 60),
    Color32::from_rgb(250, 205, 60),
    Color32::from_rgb(125, 128, 140),
];

impl Palette {
    /// Returns the colour of each of the rule's states. State 0 is the background.
    pub(super) fn of_states(&self, rule: Rule) -> Vec<Color32> {
        let colours =
            (1..rule.states()).map(|state| self.legible(self.of_state(rule, state as u8)));
        std::iter::once(self.ground[1]).chain(colours).collect()
    }

    fn of_state(&self, rule: Rule, state: u8) -> Color32 {
        let dying = match self.is_plain {
            true => [0.0, 0.3, 0.6].map(|share| self.accent.lerp_to_gamma(self.ground[0], share)),
            false => [self.ages[2], self.glow[0], self.trail[0]],
        };
        match (rule.colour(state), state) {
            (Some([r, g, b]), _) => Color32::from_rgb(r, g, b),
            (None, 1) => self.ages[0],
            (None, 2) if rule.has_history() => dying[2].lerp_to_gamma(self.ground[0], 0.35),
            (None, _) if rule.has_history() => MARKS[usize::from(state) - 3],
            (None, _) if rule.has_decay() => {
                let along = 2.0 * f32::from(state - 2) / (rule.states() - 3).max(2) as f32;
                let from = usize::from(along >= 1.0);
                dying[from].lerp_to_gamma(dying[from + 1], along - from as f32)
            }
            (None, _) => {
                let h = (f32::from(state) * GOLDEN_TURN).fract();
                HsvaGamma {
                    h,
                    s: 0.7,
                    v: 0.9,
                    a: 1.0,
                }
                .into()
            }
        }
    }

    /// Blends a colour towards the theme's cell colour until it stands out, since a `.rule` file's
    /// colours may be meant for another background.
    fn legible(&self, colour: Color32) -> Color32 {
        let (ground, ink) = (self.ground[1].intensity(), self.ages[0]);
        let inked = (0..=10).map(|tenths| colour.lerp_to_gamma(ink, tenths as f32 / 10.0));
        let mut legible = inked.filter(|it| {
            (it.intensity() - ground) * (ink.intensity() - ground).signum() >= CONTRAST
        });
        legible.next().unwrap_or(ink)
    }
}

#[test]
fn every_state_of_every_preset_has_its_own_colour_in_every_theme() {
    use crate::scenes::life::model::theme::Theme;
    for (theme, &(name, rule)) in Theme::ALL
        .iter()
        .flat_map(|theme| Rule::presets().iter().map(move |it| (theme, it)))
    {
        let colours = theme.palette().of_states(rule);
        let distinct = std::collections::HashSet::<_>::from_iter(&colours).len();
        // The ant is one colour whichever way it faces.
        assert_eq!(
            distinct,
            if name == "Langton's Ant" {
                3
            } else {
                rule.states()
            },
            "{name} in {theme:?}"
        );
    }
}
