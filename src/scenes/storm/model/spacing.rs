//! Finds the trees near a point, so that new ones keep their distance.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::ground::{Place, Region};

const CELL_SIDE: f32 = 10.0;
/// Level ground is seen at a slant, so a step up the picture is this many times as long as it looks.
const FORESHORTENING: f32 = 2.4;

/// The roots of the standing trees, sorted into a grid.
#[derive(Default)]
pub(super) struct Roots(HashMap<(Region, IVec2), Vec<Vec2>>);

impl Roots {
    pub fn add(&mut self, region: Region, root: Vec2) {
        let root = unslanted(region, root);
        self.0
            .entry((region, cell_of(root)))
            .or_default()
            .push(root);
    }

    /// Gives the distance from a place to the nearest root of its region, as a share of `wanted`, up to 1.
    pub fn room(&self, place: &Place, wanted: f32) -> f32 {
        let at = unslanted(place.region, place.at);
        let (first, last) = (cell_of(at - wanted), cell_of(at + wanted));
        let cells = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| ivec2(x, y)));
        let roots = cells.filter_map(|cell| self.0.get(&(place.region, cell)));
        let distances = roots.flatten().map(|root| root.distance(at));
        distances.fold(wanted, f32::min) / wanted
    }
}

fn unslanted(region: Region, at: Vec2) -> Vec2 {
    match region {
        Region::Ridge(_) => at,
        Region::Plain | Region::Shore => at * vec2(1.0, FORESHORTENING),
    }
}

fn cell_of(at: Vec2) -> IVec2 {
    (at / CELL_SIDE).floor().as_ivec2()
}
