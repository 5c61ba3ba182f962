//! How each kind of tree branches: a limb, and on it smaller limbs by the same rule.
//!
//! Lengths are about hundredths of the height, and angles are radians. The numbers within a
//! species were chosen for their looks.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::Vec2;
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use super::{Leaf, Limb, Species, TreeShape};

const UP: f32 = FRAC_PI_2;
const OAK_FORKS: u32 = 5;
/// By the forks still to come, from the drooping twigs to the trunk.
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
        Species::Pythagoras => {}
    }
    tree.shape
}

/// A limb about to grow, or a place on one that has.
#[derive(Clone, Copy)]
struct Shoot {
    at: Vec2,
    /// In radians from the x axis.
    heading: f32,
    length: f32,
    width: f32,
    /// Every limb takes one unit of time.
    born: f32,
}

impl Shoot {
    fn turned(self, angle: f32, length: f32, thinning: f32) -> Self {
        Self {
            heading: self.heading + angle,
            length,
            width: self.width * thinning,
            ..self
        }
    }
}

/// The way a limb runs.
#[derive(Clone, Copy)]
struct Habit {
    segments: usize,
    /// How far it bends toward the sky over its length, in radians. Negative droops.
    lift: f32,
    /// The most that it turns by chance at a joint.
    crook: f32,
    /// The tip's width as a share of the base's.
    taper: f32,
}

const fn habit(segments: usize, lift: f32, crook: f32, taper: f32) -> Habit {
    Habit {
        segments,
        lift,
        crook,
        taper,
    }
}

/// A limb that has grown, as a place at each joint.
struct Grown(Vec<Shoot>);

impl Grown {
    /// The place at this share of the length.
    fn at(&self, share: f32) -> Shoot {
        let joint = share.clamp(0.0, 0.999) * (self.0.len() - 1) as f32;
        let (before, after) = (self.0[joint as usize], self.0[joint as usize + 1]);
        Shoot {
            at: before.at.lerp(after.at, joint.fract()),
            ..after
        }
    }
}

struct Grower {
    shape: TreeShape,
    rng: Xoshiro256PlusPlus,
}

impl Grower {
    fn between(&mut self, low: f32, high: f32) -> f32 {
        self.rng.random_range(low..high)
    }

    fn limb(&mut self, base: Shoot, habit: Habit) -> Grown {
        let step = 1.0 / habit.segments as f32;
        let mut joints = vec![base];
        let mut tip = base;
        for _ in 0..habit.segments {
            tip.heading +=
                habit.lift * step * tip.heading.cos() + self.between(-habit.crook, habit.crook);
            tip.at += Vec2::from_angle(tip.heading) * base.length * step;
            tip.width -= base.width * (1.0 - habit.taper) * step;
            tip.born += step;
            joints.push(tip);
        }
        let points = joints.iter().map(|joint| joint.at).collect();
        self.shape.limbs.push(Limb {
            points,
            widths: (base.width, tip.width),
            born: base.born,
        });
        Grown(joints)
    }

    /// Scatters leaves over an ellipse with these radii.
    fn cluster(&mut self, twig: Shoot, radii: Vec2, leaves: usize, width: f32) {
        for _ in 0..leaves {
            let offset = Vec2::from_angle(self.between(0.0, TAU)) * self.between(0.0, 1.0).sqrt();
            let direction = Vec2::from_angle(offset.to_angle() + self.between(-1.0, 1.0));
            let leaf = Leaf {
                at: twig.at + offset * radii,
                width: width * self.between(0.7, 1.3),
                axis: direction * 1.8,
                exposure: 0.5 + 0.5 * offset.y,
                born: twig.born + 0.5 * offset.length(),
            };
            self.shape.leaves.push(leaf);
        }
    }

    /// One long leaf or spray that starts on the twig.
    fn spray(&mut self, twig: Shoot, heading: f32, length: f32, width: f32, exposure: f32) {
        let direction = Vec2::from_angle(heading);
        let at = twig.at + direction * length * 0.4;
        self.shape.leaves.push(Leaf {
            at,
            width,
            axis: direction * length / width,
            exposure,
            born: twig.born,
        });
    }

    /// Places for side branches from `lowest` up the trunk, left and right in turn: each a
    /// share of the height, and 1 or −1.
    fn sides(&mut self, count: usize, lowest: f32) -> Vec<(f32, f32)> {
        let place = |index: usize| {
            let share = (index as f32 + self.between(0.0, 0.9)) / count as f32;
            (
                lowest + (1.0 - lowest) * share,
                if index.is_multiple_of(2) { 1.0 } else { -1.0 },
            )
        };
        (0..count).map(place).collect()
    }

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
}
