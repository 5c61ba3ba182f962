//! The name, shape and colour of each enemy and power-up.

use bevy_egui::egui::Color32;

use super::glyphs::Shape;
use crate::scenes::arcade::dumbfire::model::{Kind, Power};
use crate::shell::ui::theme::{AMBER, GLOW, GOLD, ICE, MINT, ORCHID, ROSE, SKY, TEXT};

#[derive(Clone, Copy)]
pub(super) struct Appearance {
    pub name: &'static str,
    /// Two short lines of advice for the player.
    pub advice: &'static str,
    pub shape: Shape,
    pub colour: Color32,
}

impl From<Kind> for Appearance {
    fn from(kind: Kind) -> Self {
        let (name, advice, shape, colour) = match kind {
            Kind::Drifter => ("Drifter", "Slow\nand frail", Shape::Orb, MINT),
            Kind::Brute => ("Brute", "Takes\nthree hits", Shape::Hexagon, ROSE),
            Kind::Dart => ("Dart", "Fast.\nShoot it first", Shape::Arrowhead, SKY),
            Kind::Splitter => (
                "Splitter",
                "Splits in 3.\nKeep away",
                Shape::Sierpinski,
                AMBER,
            ),
            Kind::Lancer => ("Lancer", "Charges.\nStep aside", Shape::Star, GOLD),
            Kind::Warden => ("Warden", "Front plate.\nCircle it", Shape::Plated, ICE),
            Kind::Sniper => ("Sniper", "Fires at you.\nClose in", Shape::Crescent, ORCHID),
            Kind::Shard => ("Shard", "A third of a splitter", Shape::Triangle, AMBER),
        };
        Self {
            name,
            advice,
            shape,
            colour,
        }
    }
}

impl From<Power> for Appearance {
    fn from(power: Power) -> Self {
        let (name, advice, shape, colour) = match power {
            Power::Lightning => (
                "Lightning",
                "Hits leap to\nfour more",
                Shape::BoltBadge,
                GLOW,
            ),
            Power::Spread => ("Spread", "Three shots\nat once", Shape::FanBadge, GOLD),
            Power::Shield => ("Shield", "Ram them\nunharmed", Shape::ShieldBadge, TEXT),
            Power::Frost => ("Frost", "Slows every\nenemy", Shape::FlakeBadge, ICE),
            Power::Repair => ("Repair", "Gives back\n25 health", Shape::CrossBadge, MINT),
        };
        Self {
            name,
            advice,
            shape,
            colour,
        }
    }
}
