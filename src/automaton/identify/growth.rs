//! Tells guns and puffers: their population grows steadily, and the part at work comes back.

use rustc_hash::FxHashSet;

use super::Identity;
use super::identity::speed;
use super::periods::{Trend, lcm};
use crate::automaton::census::{Cell, Census, MAX_CELLS, Motion, bounds};
use crate::automaton::error::Result;
use crate::automaton::quadtree::Planes;
use crate::automaton::{Progress, Rect, Universe};

/// The population may repeat this many times in a period, as when a gun has several barrels.
const MOST_REPEATS: u64 = 8;
/// The trend must hold for so many generations, and until a slow ship has crossed the pattern.
const LEAST_PROOF: u64 = 50_000;
const PROOF_PER_CELL: u64 = 16;
/// So far around the part at work, a gun has to repeat exactly.
const GUN_MARGIN: u64 = 8;

/// `census` is that of `now`, whose population has the `trend`.
pub(super) async fn gun_or_puffer(
    now: &Universe,
    census: &Census,
    trend: Trend,
    progress: &Progress,
) -> Result<Option<Identity>> {
    let mut core = Vec::from_iter(census.unidentified());
    core.sort_unstable();
    if core.is_empty() {
        return Ok(None);
    }
    let proof = LEAST_PROOF.max(now.side().saturating_mul(PROOF_PER_CELL));
    let rounds = proof.div_ceil(trend.period);
    let growth = trend.growth.saturating_mul(rounds.into());
    let far = now
        .after(rounds.saturating_mul(trend.period), progress)
        .await?;
    if far.population() != now.population().saturating_add(growth) {
        return Ok(None);
    }

    let works = bounds(&core).widened(GUN_MARGIN);
    for period in (1..=MOST_REPEATS).map(|repeats| repeats * trend.period) {
        if now.after(period, progress).await?.cells.within(works) == now.cells.within(works) {
            return Ok(Some(Identity::Gun { period }));
        }
    }

    // Oscillators in the trail may lengthen the population's period.
    let trail = census.motions().filter(|motion| motion.is_stationary());
    let trail = lcm(trail.map(|motion| motion.period)).unwrap_or(1);
    let is_possible = |&period: &u64| {
        lcm([period, trail]).is_some_and(|both| both.is_multiple_of(trend.period))
            && (period % 2 == 0 || !now.rule.alternates())
    };
    let mut later = now.clone();
    for period in (1..=MOST_REPEATS * trend.period).filter(is_possible) {
        later = (later.after(now.generation + period - later.generation, progress)).await?;
        for (dx, dy) in places_of(&core, &later, period * now.rule.range()) {
            let motion = Motion { period, dx, dy };
            if !motion.is_stationary() && goes_on(now, &core, motion, progress).await? {
                let speed = speed(motion);
                return Ok(Some(Identity::Puffer {
                    period,
                    dx,
                    dy,
                    speed,
                }));
            }
        }
    }
    Ok(None)
}

/// The shifts of up to `reach` after which all of `core` is among the cells of `board`.
fn places_of(core: &[Cell], board: &Universe, reach: u64) -> Vec<(i64, i64)> {
    let near = board.states_in(bounds(core).widened(reach), MAX_CELLS);
    let near = near.unwrap_or_default();
    let present = FxHashSet::from_iter(&near);
    let first = core[0];
    let around_first = Rect::new(first.x, first.y, 1, 1).widened(reach);
    let starts = near
        .iter()
        .filter(|((x, y), _)| around_first.contains(*x, *y));
    let shifts = starts.map(|((x, y), _)| (x - first.x, y - first.y));
    Vec::from_iter(shifts.filter(|(dx, dy)| {
        (core.iter()).all(|cell| present.contains(&((cell.x + dx, cell.y + dy), cell.state)))
    }))
}

/// Whether `core` is still where `motion` takes it after some more periods.
async fn goes_on(
    now: &Universe,
    core: &[Cell],
    motion: Motion,
    progress: &Progress,
) -> Result<bool> {
    let core = Planes::from_cells(core.iter().map(|cell| ((cell.x, cell.y), cell.state)));
    for rounds in [2, 3, 101] {
        let later = now.after(rounds as u64 * motion.period, progress).await?;
        let moved = core.translated(rounds * motion.dx, rounds * motion.dy)?;
        if later.cells.overlaid(&moved) != later.cells {
            return Ok(false);
        }
    }
    Ok(true)
}
