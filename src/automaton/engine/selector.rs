//! Decides, turn by turn, which engine runs under [`Engine::Auto`](super::Engine::Auto).
//!
//! Both engines advance the real pattern, and the cheaper by the generation leads. But HashLife
//! starts slow and may end a million times faster, so it also gets turns that it loses, up to a
//! share of what the tiles would need for the whole job. Costs are counted work, in nominal
//! nanoseconds: no clock is read, so a run takes the same course every time.

use super::Effort;

/// HashLife's losses may come to this share of the tile engine's time, past and to come.
const LOSS_SHARE: f64 = 1.0 / 16.0;
/// A turn's length as a share of all the work so far, so that there are few switches.
const TURN_SHARE: f64 = 1.0 / 4.0;
const SHORTEST_TURN_NS: f64 = 500_000.0;
/// With a lead of this factor, an engine is plainly the better one for now.
const CLEAR_LEAD: f64 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum EngineKind {
    Tiles,
    HashLife,
}

/// What the tile engine would make of the present cells.
#[derive(Clone, Copy)]
pub(super) struct TileForecast {
    /// To load them and hand them back. Infinite if they do not fit in memory.
    pub switch_ns: f64,
    /// With every tile awake.
    pub generation_ns: f64,
}

pub(super) struct EngineSelector {
    side: EngineKind,
    /// The present turn: its length, and the work and generations so far.
    turn_ns: f64,
    spent_ns: f64,
    generations: f64,
    forecast: TileForecast,
    /// What a generation cost in each engine's last turn.
    tile_cost_ns: f64,
    hash_cost_ns: f64,
    total_ns: f64,
    tile_total_ns: f64,
    /// How much more HashLife has cost than tiles would have, since it last made up for it.
    loss_ns: f64,
    /// HashLife's work since the tiles last had a turn.
    unchallenged_ns: f64,
}

impl EngineSelector {
    /// `is_repetitive` says that the cells are mostly copies of a few squares.
    pub fn new(forecast: TileForecast, is_repetitive: bool, generations: u64) -> Self {
        let mut selector = Self {
            side: EngineKind::Tiles,
            turn_ns: SHORTEST_TURN_NS,
            spent_ns: 0.0,
            generations: 0.0,
            forecast,
            tile_cost_ns: forecast.generation_ns,
            hash_cost_ns: f64::INFINITY,
            total_ns: 0.0,
            tile_total_ns: 0.0,
            loss_ns: 0.0,
            unchallenged_ns: 0.0,
        };
        // The first turn of the tiles shows how many of them sleep, but is no use if loading is dear.
        let is_long = selector.allowance_ns(generations) > 100.0 * forecast.switch_ns;
        if forecast.switch_ns.is_infinite()
            || is_repetitive
            || (is_long && forecast.switch_ns > SHORTEST_TURN_NS)
        {
            selector.side = EngineKind::HashLife;
        }
        selector.turn_ns = selector.turn_ns.max(forecast.switch_ns.min(1e9) / 2.0);
        selector
    }

    pub fn side(&self) -> EngineKind {
        self.side
    }

    pub fn effort(&self) -> Effort {
        let rival_ns_per_generation = if self.forecast.switch_ns.is_finite() {
            self.tile_cost_ns
        } else {
            f64::INFINITY
        };
        Effort {
            enough_ns: self.turn_ns,
            rival_ns_per_generation,
        }
    }

    pub fn record(&mut self, work_ns: f64, generations: u64) {
        self.spent_ns += work_ns;
        self.generations += generations as f64;
    }

    pub fn is_turn_over(&self) -> bool {
        self.spent_ns >= self.turn_ns
    }

    /// Whether the next decision is close enough to need a new forecast.
    pub fn wants_forecast(&self) -> bool {
        self.side == EngineKind::HashLife
            && self.spent_ns * CLEAR_LEAD > self.generations * self.tile_cost_ns
    }

    pub fn update_forecast(&mut self, forecast: TileForecast) {
        // The share of tiles that sleep is taken to stay the same.
        self.tile_cost_ns *= (forecast.generation_ns + 1.0) / (self.forecast.generation_ns + 1.0);
        self.forecast = forecast;
    }

    /// Notes the cells as the tile engine handed them over, whose cost it has just measured.
    pub fn set_forecast(&mut self, forecast: TileForecast) {
        self.forecast = forecast;
    }

    /// Gives the turn to the other engine, because this one is out of memory.
    pub fn disqualify(&mut self) {
        match self.side {
            EngineKind::Tiles => {
                (self.side, self.forecast.switch_ns) = (EngineKind::HashLife, f64::INFINITY)
            }
            EngineKind::HashLife => (self.side, self.loss_ns) = (EngineKind::Tiles, f64::INFINITY),
        }
        (self.hash_cost_ns, self.spent_ns, self.generations) = (f64::INFINITY, 0.0, 0.0);
    }

    pub fn next_turn(&mut self, generations_left: u64) {
        let cost_ns = self.spent_ns / self.generations;
        self.total_ns += self.spent_ns;
        let turn_ns = (self.total_ns * TURN_SHARE).max(SHORTEST_TURN_NS);
        let switch_ns = self.forecast.switch_ns;
        (self.side, self.turn_ns) = match self.side {
            EngineKind::Tiles => {
                (self.tile_cost_ns, self.unchallenged_ns) = (cost_ns, 0.0);
                self.tile_total_ns += self.spent_ns;
                // A trial too short to pay for its two switches would show nothing.
                let trial_ns =
                    turn_ns.min(self.allowance_ns(generations_left) - self.loss_ns - switch_ns);
                if self.hash_cost_ns < cost_ns {
                    (EngineKind::HashLife, turn_ns)
                } else if trial_ns >= (2.0 * switch_ns).max(turn_ns / 8.0) {
                    self.loss_ns += switch_ns;
                    (EngineKind::HashLife, trial_ns)
                } else {
                    (EngineKind::Tiles, turn_ns)
                }
            }
            EngineKind::HashLife => {
                self.hash_cost_ns = cost_ns;
                self.unchallenged_ns += self.spent_ns;
                self.loss_ns =
                    (self.loss_ns + self.spent_ns - self.generations * self.tile_cost_ns).max(0.0);
                let lead = cost_ns / self.tile_cost_ns;
                let is_spent = self.loss_ns >= self.allowance_ns(generations_left);
                if lead > 1.0
                    && switch_ns.is_finite()
                    && (is_spent || switch_ns < self.unchallenged_ns)
                {
                    (EngineKind::Tiles, turn_ns * (lead / CLEAR_LEAD).min(1.0))
                } else if lead * CLEAR_LEAD > 1.0
                    && 4.0 * switch_ns < self.unchallenged_ns * LOSS_SHARE
                {
                    // More tiles may be asleep than when they were last measured.
                    (EngineKind::Tiles, self.unchallenged_ns * LOSS_SHARE / 2.0)
                } else {
                    (EngineKind::HashLife, turn_ns)
                }
            }
        };
        (self.spent_ns, self.generations) = (0.0, 0.0);
    }

    fn allowance_ns(&self, generations_left: u64) -> f64 {
        (self.tile_total_ns + self.tile_cost_ns * generations_left as f64) * LOSS_SHARE
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TILE_NS: f64 = 10_000.0;
    const GENERATIONS: u64 = 1_000_000;

    /// The nominal time of a whole run, where `hash_ns` prices a generation by HashLife's work so far.
    fn time_taken(hash_ns: impl Fn(f64) -> f64) -> f64 {
        let forecast = TileForecast {
            switch_ns: 50_000.0,
            generation_ns: TILE_NS,
        };
        let mut selector = EngineSelector::new(forecast, false, GENERATIONS);
        let (mut left, mut total_ns, mut learnt_ns) = (GENERATIONS, 0.0, 0.0);
        while left > 0 {
            let is_hashing = selector.side() == EngineKind::HashLife;
            let cost_ns = if is_hashing {
                hash_ns(learnt_ns)
            } else {
                TILE_NS
            };
            let run = ((selector.effort().enough_ns / cost_ns).ceil() as u64).min(left);
            let work_ns = run as f64 * cost_ns;
            (left, total_ns) = (left - run, total_ns + work_ns);
            learnt_ns += if is_hashing { work_ns } else { 0.0 };
            selector.record(work_ns, run);
            selector.next_turn(left);
        }
        total_ns
    }

    const BY_TILES_NS: f64 = TILE_NS * GENERATIONS as f64;

    #[test]
    fn where_hashlife_always_loses_its_trials_cost_about_their_allowance() {
        assert!(time_taken(|_| 50.0 * TILE_NS) < BY_TILES_NS * (1.0 + 2.0 * LOSS_SHARE));
    }

    #[test]
    fn where_hashlife_always_wins_it_does_nearly_all_the_work() {
        assert!(time_taken(|_| TILE_NS / 100.0) < 1.5 * BY_TILES_NS / 100.0);
    }

    #[test]
    fn a_slow_start_does_not_rule_hashlife_out() {
        let hash_ns = |learnt_ns| match learnt_ns < BY_TILES_NS / 100.0 {
            true => 20.0 * TILE_NS,
            false => TILE_NS / 1000.0,
        };
        assert!(time_taken(hash_ns) < BY_TILES_NS / 4.0);
    }

    #[test]
    fn cells_that_do_not_fit_in_tiles_start_on_hashlife() {
        let forecast = TileForecast {
            switch_ns: f64::INFINITY,
            generation_ns: TILE_NS,
        };
        assert_eq!(
            EngineSelector::new(forecast, false, 1).side(),
            EngineKind::HashLife
        );
    }
}
