//! The name, shape and colour of each enemy and power-up.

use bevy_egui::egui::Color32;

use super::super::model::{Kind, Power};
use super::glyphs::Shape;
use crate::shell::ui::theme::{AMBER, GLOW, GOLD, ICE, MINT, ORCHID, ROSE, SKY, TEXT};

#[derive(Clone, Copy)]
pub(super) struct Look {
    pub name: &'static str,
    /// What the player should know of it.
    pub advice: &'static str,
    pub shape: Shape,
    pub colour: Color32,
}

impl From<Kind> for Look {
    fn from(kind: Kind) -> Self {
        let (name, advice, shape, colour) = match kind {
            Kind::Drifter => ("Drifter", "Slow and frail", Shape::Orb, MINT),
            Kind::Brute => ("Brute", "Takes three hits", Shape::Hexagon, ROSE),
            Kind::Dart => ("Dart", "Fast. Shoot it first", Shape::Arrowhead, SKY),
            Kind::Splitter => (
                "Splitter",
                "Bursts in three. Keep away",
                Shape::Sierpinski,
                AMBER,
            ),
            Kind::Lancer => ("Lancer", "Charges. Step off its line", Shape::Star, GOLD),
            Kind::Warden => ("Warden", "Plated in front. Circle it", Shape::Plated, ICE),
            Kind::Sniper => (
                "Sniper",
                "Fires from afar. Hunt it down",
                Shape::Crescent,
                ORCHID,
            ),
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

impl From<Power> for Look {
    fn from(power: Power) -> Self {
        let (name, advice, shape, colour) = match power {
            Power::Lightning => (
                "Lightning",
                "Hits leap to four more",
                Shape::BoltBadge,
                GLOW,
            ),
            Power::Spread => ("Spread", "Three shots at once", Shape::FanBadge, GOLD),
            Power::Shield => ("Shield", "Ram them unharmed", Shape::ShieldBadge, TEXT),
            Power::Frost => ("Frost", "Slows every enemy", Shape::FlakeBadge, ICE),
            Power::Repair => ("Repair", "Gives back 25 health", Shape::CrossBadge, MINT),
        };
        Self {
            name,
            advice,
            shape,
            colour,
        }
    }
}
