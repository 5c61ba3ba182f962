//! Describes each point of the ground as a [`Place`], for planting, striking and fire.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::SCENERY;
use super::land::{Landscape, Water};
use super::terrain::Terrain;

/// The distance from the viewer to the near shore, where things are drawn at full size.
pub(crate) const SHORE_M: f32 = 260.0;
/// Things shrink with this power of their distance. Above 1 it makes the mountains look larger.
const SHRINKING: f32 = 1.6;
/// The scale of things on the plain at the horizon, and how much larger they are at its near edge.
const HORIZON_SCALE: f32 = 0.025;
const PLAIN_SCALE_GAIN: f32 = 0.3;
const PLAIN_NEAR_EDGE: f32 = 50.0;
/// A slope is measured this far to each side, so that single rocks do not count.
const SLOPE_REACH: f32 = 7.0;
/// The slope of a sheer face, on which nothing grows.
const CLIFF_SLOPE: f32 = 4.0;
/// Ground is damp up to this height over the water, on the near shore.
const DAMP_HEIGHT: f32 = 60.0;
/// A ridge that stands less than this over its foot is under water.
const LEAST_HEIGHT: f32 = 1.0;

/// The part of the land that a place belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Region {
    /// The face of the ridge of this rank.
    Ridge(usize),
    /// The dry ground before the horizon.
    Plain,
    /// The nearest terrain, with the meadow under its crest.
    Shore,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub at: Vec2,
    pub region: Region,
    /// How far up its region the place is, from 0 at the foot to 1 on the crest or at the horizon.
    /// This stays the same when the ground is reshaped.
    pub up: f32,
    pub distance_m: f32,
    /// How large things are drawn here, where 1 is the size on the near shore.
    pub scale: f32,
    /// The height over the foot of the ridge, in world units.
    pub altitude: f32,
    /// The rise for each unit to the right.
    pub slope: f32,
    /// The wetness runs from 0 on dry heights to 1 at the waterline.
    pub wetness: f32,
    pub is_submerged: bool,
}

/// The land's terrains together with what lies between them.
pub(crate) struct Ground<'a> {
    pub landscape: &'a Landscape,
    /// The terrains are sorted from far to near. The last is the shore.
    terrains: Vec<&'a Terrain>,
}

/// Gives a system the [`Ground`] that is on screen.
#[derive(SystemParam)]
pub(crate) struct CurrentGround<'w, 's> {
    pub landscape: Res<'w, Landscape>,
    terrains: Query<'w, 's, &'static Terrain>,
}

impl CurrentGround<'_, '_> {
    pub fn get(&self) -> Ground<'_> {
        Ground::new(&self.landscape, self.terrains)
    }
}

impl<'a> Ground<'a> {
    pub fn new(landscape: &'a Landscape, terrains: impl IntoIterator<Item = &'a Terrain>) -> Self {
        let mut terrains = Vec::from_iter(terrains);
        terrains.sort_by_key(|terrain| terrain.rank);
        Self {
            landscape,
            terrains,
        }
    }

    pub fn shore(&self) -> &'a Terrain {
        self.terrains[self.terrains.len() - 1]
    }

    /// Lists every terrain but the shore, from far to near.
    pub fn ridges(&self) -> &[&'a Terrain] {
        &self.terrains[..self.terrains.len() - 1]
    }

    pub fn terrain(&self, region: Region) -> Option<&'a Terrain> {
        match region {
            Region::Ridge(rank) => self.ridges().iter().copied().find(|it| it.rank == rank),
            Region::Plain => None,
            Region::Shore => Some(self.shore()),
        }
    }

    pub fn region_of(&self, terrain: &Terrain) -> Region {
        if terrain.rank == self.shore().rank {
            Region::Shore
        } else {
            Region::Ridge(terrain.rank)
        }
    }

    /// Gives the height above which there is only sky.
    pub fn skyline(&self, x: f32) -> f32 {
        let crests = self.terrains.iter().map(|terrain| terrain.height_at(x));
        crests.fold(self.landscape.horizon(), f32::max)
    }

    /// Gives the terrain that is seen at a point, if any.
    pub fn terrain_at(&self, point: Vec2) -> Option<&'a Terrain> {
        let mut nearest_first = self.terrains.iter().rev().copied();
        nearest_first.find(|terrain| terrain.covers(point))
    }

    /// Gives the terrain that a thing is drawn with. On the plain, that is the ridge just behind it.
    pub fn terrain_behind(&self, region: Region, y: f32) -> &'a Terrain {
        let behind = || self.ridges().iter().rev().copied().find(|it| it.foot >= y);
        (self.terrain(region).or_else(behind)).unwrap_or(self.terrains[0])
    }

    /// Gives the ground that is seen at a point, or `None` in the sky and on water.
    pub fn place_at(&self, point: Vec2) -> Option<Place> {
        if let Some(terrain) = self.terrain_at(point) {
            let [foot, crest] = terrain.span_at(point.x);
            let up = (point.y - foot) / (crest - foot).max(f32::EPSILON);
            return Some(self.place(self.region_of(terrain), point.x, up.clamp(0.0, 1.0)));
        }
        // Right at the horizon, the plain would hide what stands on it.
        let is_plain = self.terrain_behind(Region::Plain, point.y).foot < self.landscape.horizon();
        let is_dry = point.y < self.landscape.horizon() && !self.landscape.is_water(point);
        (is_plain && is_dry).then(|| self.place(Region::Plain, point.x, self.plain_share(point.y)))
    }

    /// Gives the ground at a point or else, from the sky or the water, straight under or over it.
    pub fn place_near(&self, point: Vec2) -> Place {
        let x = point.x.clamp(SCENERY.min.x, SCENERY.max.x);
        let shoreline = self.place(Region::Shore, x, 1.0);
        if self.landscape.water == Water::InHollows {
            let x = self.shore().dry_place_near(x, self.landscape.flood_level());
            return self.place(Region::Shore, x, 1.0);
        }
        let point = vec2(x, point.y.max(SCENERY.min.y));
        let edges = self.ridges().iter().flat_map(|ridge| ridge.span_at(x));
        let just_inside = edges.flat_map(|y| [y - 0.5, y + 0.5]);
        let places = just_inside.filter_map(|y| self.place_at(vec2(x, y)));
        let drift = |place: &Place| (place.at.y - point.y).abs();
        let nearest = places
            .chain([shoreline])
            .min_by(|a, b| drift(a).total_cmp(&drift(b)));
        self.place_at(point).or(nearest).unwrap_or(shoreline)
    }

    /// Gives the same place if a tree can hold on there, and else the top of its cliff.
    pub fn foothold(&self, place: Place) -> Place {
        match place.region {
            Region::Ridge(_) if self.landscape.cliffs.contains(&place.up) => {
                let cliffs = &self.landscape.cliffs;
                let share = (place.up - cliffs.start) / (cliffs.end - cliffs.start);
                self.place(place.region, place.at.x, cliffs.end.lerp(1.0, share))
            }
            _ => place,
        }
    }

    /// Describes the place that is this far `up` its region, whether or not it can be seen.
    pub fn place(&self, region: Region, x: f32, up: f32) -> Place {
        let Some(terrain) = self.terrain(region) else {
            return self.place_on_the_plain(x, up);
        };
        let [foot, crest] = terrain.span_at(x);
        let y = crest - (1.0 - up) * (crest - foot);
        let rise = terrain.height_at(x + SLOPE_REACH) - terrain.height_at(x - SLOPE_REACH);
        let (distance_m, over_water) = match region {
            Region::Ridge(rank) => (self.landscape.ridge_distance_m(rank), y - foot),
            _ => (SHORE_M, crest - y),
        };
        let scale = (SHORE_M / distance_m).powf(SHRINKING);
        let is_cliff = region != Region::Shore && self.landscape.cliffs.contains(&up);
        // A face is most like its crest near the top, and levels out toward its foot.
        let slope = up * rise / (2.0 * SLOPE_REACH);
        let dampness = (1.0 - over_water / (DAMP_HEIGHT * scale.sqrt())).clamp(0.0, 1.0);
        Place {
            at: vec2(x, y),
            region,
            up,
            distance_m,
            scale,
            altitude: if region == Region::Shore {
                0.0
            } else {
                y - foot
            },
            slope: if is_cliff {
                CLIFF_SLOPE.copysign(slope)
            } else {
                slope
            },
            wetness: dampness * f32::from(self.landscape.water == Water::Open),
            is_submerged: crest - foot < LEAST_HEIGHT,
        }
    }

    fn plain_share(&self, y: f32) -> f32 {
        (y / self.landscape.horizon()).clamp(0.0, 1.0)
    }

    fn place_on_the_plain(&self, x: f32, up: f32) -> Place {
        let horizon = self.landscape.horizon();
        let at = vec2(x, up * horizon);
        let nearness = (horizon - at.y) / (horizon - PLAIN_NEAR_EDGE);
        let scale = HORIZON_SCALE + PLAIN_SCALE_GAIN * nearness.min(1.0).powf(1.1);
        let from_pond = |pond: Rect| ((at - pond.center()) / pond.half_size()).length();
        let pond = self.landscape.composition.pond.map(from_pond);
        Place {
            at,
            region: Region::Plain,
            up,
            distance_m: SHORE_M / scale.powf(SHRINKING.recip()),
            scale,
            altitude: 0.0,
            slope: 0.0,
            wetness: pond.map_or(0.0, |radii| (2.0 - radii).clamp(0.0, 1.0)),
            is_submerged: false,
        }
    }
}
