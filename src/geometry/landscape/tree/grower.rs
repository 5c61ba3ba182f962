//! The steps that every species grows by: limbs that bend, and leaves along them.

use std::f32::consts::TAU;

use glam::Vec2;
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use super::{Leaf, Limb, TreeShape};

/// A limb about to grow, or a place on one that has.
#[derive(Clone, Copy)]
pub(super) struct Shoot {
    pub at: Vec2,
    /// The heading is in radians from the x axis.
    pub heading: f32,
    pub length: f32,
    pub width: f32,
    /// The time at which the shoot starts to grow. Every limb takes one unit of time.
    pub born: f32,
}

impl Shoot {
    pub fn turned(self, angle: f32, length: f32, thinning: f32) -> Self {
        Self {
            heading: self.heading + angle,
            length,
            width: self.width * thinning,
            ..self
        }
    }
}

/// How a limb bends and tapers.
#[derive(Clone, Copy)]
pub(super) struct Habit {
    segments: usize,
    /// The limb bends this many radians toward the sky over its length. A negative lift droops.
    lift: f32,
    /// The limb turns at random by up to this angle at each joint.
    crook: f32,
    /// The tip's width as a share of the base's.
    taper: f32,
}

pub(super) const fn habit(segments: usize, lift: f32, crook: f32, taper: f32) -> Habit {
    Habit {
        segments,
        lift,
        crook,
        taper,
    }
}

/// A limb that has grown, as a place at each joint.
pub(super) struct Grown(Vec<Shoot>);

impl Grown {
    /// Returns the place at this share of the limb's length.
    pub fn at(&self, share: f32) -> Shoot {
        let joint = share.clamp(0.0, 0.999) * (self.0.len() - 1) as f32;
        let (before, after) = (self.0[joint as usize], self.0[joint as usize + 1]);
        Shoot {
            at: before.at.lerp(after.at, joint.fract()),
            ..after
        }
    }
}

pub(super) struct Grower {
    pub shape: TreeShape,
    pub rng: Xoshiro256PlusPlus,
}

impl Grower {
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        self.rng.random_range(low..high)
    }

    pub fn limb(&mut self, base: Shoot, habit: Habit) -> Grown {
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
    pub fn cluster(&mut self, twig: Shoot, radii: Vec2, leaves: usize, width: f32) {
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

    /// Adds one long leaf or spray of needles that starts on the twig.
    pub fn spray(&mut self, twig: Shoot, heading: f32, length: f32, width: f32, exposure: f32) {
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

    /// Returns places for side branches from `lowest` up the trunk, left and right in turn. Each is
    /// a share of the height, and a side of 1 or −1.
    pub fn sides(&mut self, count: usize, lowest: f32) -> Vec<(f32, f32)> {
        let place = |index: usize| {
            let share = (index as f32 + self.between(0.0, 0.9)) / count as f32;
            (
                lowest + (1.0 - lowest) * share,
                if index.is_multiple_of(2) { 1.0 } else { -1.0 },
            )
        };
        (0..count).map(place).collect()
    }
}
