//! How each kind of tree branches: a limb, and on it smaller limbs by the same rule.
//!
//! Lengths are about hundredths of the height, and angles are radians. The numbers within a
//! species were chosen for their looks.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::Vec2;
use rand::rngs::Xoshiro256PlusPlus;

use super::grower::{Grower, Shoot, habit};
use super::{Species, TreeShape};

const UP: f32 = FRAC_PI_2;
const OAK_FORKS: u32 = 5;
/// The lift of a willow's limb, indexed by the forks still to come: twigs first, and the trunk
/// last.
const WILLOW_LIFTS: [f32; 5] = [-1.8, -0.7, 0.1, 0.4, 1.0];

pub(super) fn grow(species: Species, rng: Xoshiro256PlusPlus) -> TreeShape {
    let mut tree = Grower {
        shape: TreeShape::default(),
        rng,
    };
    let trunk = |length, width| Shoot {
        at: Vec2::new(0.0, -3.0),
        heading: UP,
        length,
        width,
        born: 0.0,
    };
    match species {
        Species::Spruce => tree.spruce(trunk(103.0, 2.4)),
        Species::Oak => tree.oak(trunk(27.0, 8.0), OAK_FORKS),
        Species::Birch => tree.birch(trunk(96.0, 2.6)),
        Species::Willow => tree.willow(trunk(30.0, 8.0), WILLOW_LIFTS.len() - 1),
        Species::Poplar => tree.poplar(trunk(92.0, 3.0)),
        Species::Pine => tree.pine(trunk(92.0, 3.6)),
        Species::Saguaro => tree.saguaro(trunk(100.0, 9.5), 2),
        Species::Joshua => tree.joshua(trunk(36.0, 7.5), 3),
        Species::Scrub => tree.scrub(trunk(48.0, 3.0)),
        Species::ShorePine => tree.shore_pine(trunk(100.0, 6.0)),
        Species::Pythagoras | Species::Figure => {}
    }
    tree.shape
}

impl Grower {
    fn spruce(&mut self, trunk: Shoot) {
        let stem = self.limb(trunk, habit(6, 1.0, 0.015, 0.1));
        let (reach, lowest) = (self.between(19.0, 26.0), self.between(0.1, 0.2));
        for (height, side) in self.sides(64, lowest) {
            let length = (1.5 + reach * (1.0 - height).powf(0.95)) * self.between(0.6, 1.15);
            let angle = side * (2.2 - 1.05 * height * height + self.between(-0.15, 0.15));
            let bough = self.limb(
                stem.at(height).turned(angle, length, 0.4),
                habit(3, 0.75, 0.08, 0.3),
            );
            let sprays = 3 + (length * 0.75) as usize;
            for along in (0..sprays).map(|index| index as f32 / (sprays - 1) as f32) {
                let twig = bough.at(along);
                let hanging = self.between(-0.25, 1.25) * (1.0 - 0.6 * along);
                let length = (2.2 + length * 0.2) * (1.15 - 0.5 * along);
                self.spray(
                    twig,
                    twig.heading + side * hanging,
                    length,
                    1.05,
                    along * (1.0 - 0.6 * hanging),
                );
            }
        }
    }

    fn oak(&mut self, shoot: Shoot, forks: u32) {
        let is_trunk = forks == OAK_FORKS;
        let limb = self.limb(
            shoot,
            habit(3, 0.25, if is_trunk { 0.1 } else { 0.3 }, 0.75),
        );
        let tip = limb.at(1.0);
        if forks <= 2 {
            self.cluster(tip, Vec2::new(9.5, 6.5), 20, 2.1);
        }
        if forks == 0 {
            return;
        }
        let angles: &[f32] = if is_trunk {
            &[-0.8, 0.0, 0.8]
        } else {
            &[-0.5, 0.5]
        };
        for angle in angles {
            let (angle, length) = (
                angle + self.between(-0.2, 0.2),
                shoot.length * self.between(0.62, 0.84),
            );
            self.oak(tip.turned(angle, length, 0.76), forks - 1);
        }
    }

    fn birch(&mut self, trunk: Shoot) {
        let stem = self.limb(trunk, habit(8, 1.5, 0.09, 0.15));
        for (height, side) in self.sides(13, 0.36) {
            let length = (34.0 - 25.0 * height) * self.between(0.75, 1.25);
            let angle = side * self.between(0.45, 0.8);
            let branch = self.limb(
                stem.at(height).turned(angle, length, 0.5),
                habit(4, -0.35, 0.14, 0.3),
            );
            for along in [0.4, 0.6, 0.8, 1.0] {
                let (angle, length) = (side * self.between(-0.7, 1.3), self.between(6.0, 11.0));
                let twig = self.limb(
                    branch.at(along).turned(angle, length, 0.6),
                    habit(3, -3.2, 0.15, 0.5),
                );
                for along in [0.4, 0.75, 1.0] {
                    self.cluster(twig.at(along), Vec2::new(3.0, 3.8), 6, 1.2);
                }
            }
        }
    }

    fn willow(&mut self, shoot: Shoot, forks: usize) {
        let lift = WILLOW_LIFTS[forks];
        let limb = self.limb(shoot, habit(4, lift, 0.16, 0.7));
        if forks <= 1 {
            for along in [0.5, 1.0] {
                self.hanging_strand(limb.at(along));
            }
            self.cluster(limb.at(0.7), Vec2::new(6.0, 3.0), 6, 1.5);
        }
        if forks > 0 {
            for side in [-1.0, 1.0] {
                let (angle, length) = (
                    side * self.between(0.25, 0.6),
                    shoot.length * self.between(0.66, 0.86),
                );
                self.willow(limb.at(1.0).turned(angle, length, 0.75), forks - 1);
            }
        }
    }

    fn hanging_strand(&mut self, from: Shoot) {
        let length = from.at.y * self.between(0.35, 0.85);
        let outward = from.at.x.signum() * self.between(0.3, 1.1);
        let start = Shoot {
            heading: -UP + outward,
            length,
            width: 0.3,
            ..from
        };
        let strand = self.limb(start, habit(5, -5.0, 0.04, 0.6));
        let leaves = (length / 2.4) as usize;
        for along in (0..leaves).map(|index| index as f32 / leaves as f32) {
            let twig = strand.at(along);
            let heading = twig.heading + self.between(-0.45, 0.45);
            self.spray(twig, heading, 4.2, 1.15 - 0.45 * along, 1.0 - 0.8 * along);
        }
    }

    fn poplar(&mut self, trunk: Shoot) {
        let stem = self.limb(trunk, habit(6, 2.0, 0.02, 0.15));
        for (height, side) in self.sides(34, 0.1) {
            let length = (27.0 - 19.0 * height) * self.between(0.75, 1.15);
            let angle = side * self.between(0.3, 0.8) * (1.1 - 0.6 * height);
            let branch = self.limb(
                stem.at(height).turned(angle, length, 0.35),
                habit(3, 1.3, 0.08, 0.3),
            );
            for along in [0.45, 0.72, 1.0] {
                self.cluster(branch.at(along), Vec2::new(2.6, 4.6), 8, 1.35);
            }
        }
    }

    fn pine(&mut self, trunk: Shoot) {
        let stem = self.limb(trunk, habit(7, 1.2, 0.13, 0.3));
        let lowest = self.between(0.48, 0.62);
        for (height, side) in self.sides(9, lowest) {
            let length = (44.0 - 35.0 * height) * self.between(0.7, 1.3);
            let angle = side * self.between(1.15, 1.6);
            let bough = self.limb(
                stem.at(height).turned(angle, length, 0.6),
                habit(4, 0.3, 0.25, 0.35),
            );
            for along in [0.55, 0.8, 1.0] {
                let angle = -side * self.between(0.2, 1.0);
                let twig = self.limb(
                    bough.at(along).turned(angle, 4.0, 0.6),
                    habit(1, 0.0, 0.1, 0.5),
                );
                self.cluster(twig.at(1.0), Vec2::new(6.0, 1.9), 24, 1.15);
            }
        }
        self.cluster(stem.at(1.0), Vec2::new(8.0, 3.0), 50, 1.15);
    }

    /// Each arm is a smaller saguaro, which starts out sideways.
    fn saguaro(&mut self, shoot: Shoot, arms_deep: u32) {
        let is_trunk = arms_deep == 2;
        let way = if is_trunk {
            habit(5, 1.0, 0.012, 0.86)
        } else {
            habit(10, 6.5, 0.01, 0.95)
        };
        let stem = self.limb(shoot, way);
        let arms = match arms_deep {
            2 => self.between(2.0, 4.6) as usize,
            1 => usize::from(self.between(0.0, 1.0) < 0.15),
            _ => 0,
        };
        for (place, (_, side)) in self.sides(arms, 0.0).into_iter().enumerate() {
            let side = if is_trunk {
                side
            } else {
                -shoot.heading.cos().signum()
            };
            let height = if is_trunk {
                0.3 + 0.09 * place as f32
            } else {
                0.45
            } + self.between(0.0, 0.08);
            let length = shoot.length
                * (0.8 - height)
                * self.between(0.9, 1.3)
                * if place > 1 { 0.8 } else { 1.0 };
            let angle = side * self.between(1.75, 2.05);
            self.saguaro(stem.at(height).turned(angle, length, 0.72), arms_deep - 1);
        }
    }

    /// A Joshua tree forks where it has flowered, and each tip is a ball of spikes.
    fn joshua(&mut self, shoot: Shoot, forks: u32) {
        let tip = self
            .limb(
                shoot,
                habit(3, 0.5, if forks == 3 { 0.1 } else { 0.32 }, 0.85),
            )
            .at(1.0);
        if forks == 0 || (forks == 1 && self.between(0.0, 1.0) < 0.35) {
            for spike in 0..34 {
                let angle = TAU * (spike as f32 + self.between(0.0, 1.0)) / 34.0;
                let length = self.between(6.0, 9.5) * (0.85 + 0.15 * angle.cos());
                self.spray(
                    tip,
                    tip.heading + angle,
                    length,
                    1.0,
                    0.5 + 0.5 * (tip.heading + angle).sin(),
                );
            }
            return;
        }
        for side in [-1.0, 1.0] {
            let (angle, length) = (side * self.between(0.4, 1.0), self.between(14.0, 25.0));
            self.joshua(tip.turned(angle, length, 0.84), forks - 1);
        }
    }

    fn scrub(&mut self, root: Shoot) {
        for stem in 0..7 {
            let angle = (stem as f32 - 3.0) * 0.36 + self.between(-0.12, 0.12);
            let length = root.length * self.between(0.7, 1.1);
            let stem = self.limb(root.turned(angle, length, 1.0), habit(3, 0.3, 0.2, 0.5));
            for along in [0.55, 0.8, 1.0] {
                let (angle, length) = (self.between(-0.8, 0.8), self.between(14.0, 26.0));
                let twig = self.limb(
                    stem.at(along).turned(angle, length, 0.7),
                    habit(2, 0.4, 0.2, 0.5),
                );
                self.cluster(twig.at(0.9), Vec2::new(11.0, 8.0), 11, 3.0);
            }
        }
    }

    fn shore_pine(&mut self, trunk: Shoot) {
        let lean = -self.between(0.15, 0.4);
        let stem = self.limb(
            trunk.turned(lean, trunk.length, 1.0),
            habit(7, -0.55, 0.17, 0.3),
        );
        for (height, side) in self.sides(7, 0.42) {
            // What grew into the wind has stayed short.
            let (heading, length) = match side > 0.0 {
                true => (self.between(1.7, 2.5), self.between(10.0, 20.0)),
                false => (
                    self.between(-0.05, 0.35),
                    (58.0 - 30.0 * height) * self.between(0.7, 1.2),
                ),
            };
            let start = Shoot {
                heading,
                ..stem.at(height).turned(0.0, length, 0.55)
            };
            let bough = self.limb(start, habit(4, 0.1, 0.24, 0.35));
            for along in [0.6, 0.82, 1.0] {
                let twig = Shoot {
                    heading: self.between(0.3, 1.0),
                    ..bough.at(along).turned(0.0, 5.0, 0.6)
                };
                let twig = self.limb(twig, habit(1, 0.0, 0.1, 0.5));
                self.cluster(twig.at(1.0), Vec2::new(9.0, 2.3), 34, 1.35);
            }
        }
        self.cluster(stem.at(1.0), Vec2::new(15.0, 3.4), 90, 1.35);
    }
}
