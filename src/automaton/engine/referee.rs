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
pub(super) enum Side {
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

pub(super) struct Referee {
    side: Side,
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

impl Referee {
    /// `is_repetitive` says that the cells are mostly copies of a few squares.
    pub fn new(forecast: TileForecast, is_repetitive: bool, generations: u64) -> Self {
        let mut referee = Self {
            side: Side::Tiles,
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
        let is_long = referee.allowance_ns(generations) > 100.0 * forecast.switch_ns;
        if forecast.switch_ns.is_infinite()
            || is_repetitive
            || (is_long && forecast.switch_ns > SHORTEST_TURN_NS)
        {
            referee.side = Side::HashLife;
        }
        referee.turn_ns = referee.turn_ns.max(forecast.switch_ns.min(1e9) / 2.0);
        referee
    }

    pub fn side(&self) -> Side {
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
        self.side == Side::HashLife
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
            Side::Tiles => (self.side, self.forecast.switch_ns) = (Side::HashLife, f64::INFINITY),
            Side::HashLife => (self.side, self.loss_ns) = (Side::Tiles, f64::INFINITY),
        }
        (self.hash_cost_ns, self.spent_ns, self.generations) = (f64::INFINITY, 0.0, 0.0);
    }

    pub fn next_turn(&mut self, generations_left: u64) {
        let cost_ns = self.spent_ns / self.generations;
        self.total_ns += self.spent_ns;
        let turn_ns = (self.total_ns * TURN_SHARE).max(SHORTEST_TURN_NS);
        let switch_ns = self.forecast.switch_ns;
        (self.side, self.turn_ns) = match self.side {
            Side::Tiles => {
                (self.tile_cost_ns, self.unchallenged_ns) = (cost_ns, 0.0);
                self.tile_total_ns += self.spent_ns;
                // A trial too short to pay for its two switches would show nothing.
                let trial_ns =
                    turn_ns.min(self.allowance_ns(generations_left) - self.loss_ns - switch_ns);
                if self.hash_cost_ns < cost_ns {
                    (Side::HashLife, turn_ns)
                } else if trial_ns >= (2.0 * switch_ns).max(turn_ns / 8.0) {
                    self.loss_ns += switch_ns;
                    (Side::HashLife, trial_ns)
                } else {
                    (Side::Tiles, turn_ns)
                }
            }
            Side::HashLife => {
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
                    (Side::Tiles, turn_ns * (lead / CLEAR_LEAD).min(1.0))
                } else if lead * CLEAR_LEAD > 1.0
                    && 4.0 * switch_ns < self.unchallenged_ns * LOSS_SHARE
                {
                    // More tiles may be asleep than when they were last measured.
                    (Side::Tiles, self.unchallenged_ns * LOSS_SHARE / 2.0)
                } else {
                    (Side::HashLife, turn_ns)
                }
            }
        };
        (self.spent_ns, self.generations) = (0.0, 0.0);
    }

    fn allowance_ns(&self, generations_left: u64) -> f64 {
        (self.tile_total_ns + self.tile_cost_ns * generations_left as f64) * LOSS_SHARE
    }
}
