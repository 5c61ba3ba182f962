//! Tells still lifes, oscillators and spaceships apart, and names them.

use std::fmt;

use super::error::Result;
use super::format::apgcode;
use super::quadtree::Planes;
use super::rule::WALL;
use super::{Progress, Rect, Topology, Turn, Universe};
use crate::slices;

const MAX_PERIOD: u64 = 50_000;
/// Ends the search sooner for a big pattern: its tiles, summed over the generations.
const MAX_TILES_RUN: u64 = 4_000_000;
/// An apgcode takes every cell of every phase, so past this many there is none.
const MAX_CELLS_ENCODED: u128 = 2_000_000;

/// What a pattern is. It displays as a sentence.
///
/// ```
/// use thunderhead::automaton::{Identity, Universe};
///
/// let glider: Universe = "bo$2bo$3o!".parse()?;
/// let identity = glider.identify()?;
/// assert!(matches!(identity, Identity::Spaceship { period: 4, .. }));
/// assert_eq!(identity.apgcode(), Some("xq4_153"));
/// # Ok::<(), thunderhead::automaton::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Identity {
    /// It has no live cell.
    Empty,
    /// It never changes.
    #[non_exhaustive]
    StillLife {
        /// Its name in Catagolue, unless it is too big for one or its rule has none.
        apgcode: Option<String>,
    },
    /// It comes back to its shape, in the same place.
    #[non_exhaustive]
    Oscillator {
        /// In generations.
        period: u64,
        /// Its name in Catagolue, unless it is too big for one or its rule has none.
        apgcode: Option<String>,
    },
    /// It comes back to its shape, in another place.
    #[non_exhaustive]
    Spaceship {
        /// In generations.
        period: u64,
        /// How far it moves to the right in a period.
        dx: i64,
        /// How far it moves down in a period.
        dy: i64,
        /// Such as `c/4 diagonal`.
        speed: String,
        /// Its name in Catagolue, unless it is too big for one or its rule has none.
        apgcode: Option<String>,
    },
    /// No cell is left in the end.
    #[non_exhaustive]
    Dies {
        /// The generations that it takes.
        after: u64,
    },
    /// It did not come back to its present shape.
    #[non_exhaustive]
    Unknown {
        /// The generations that were tried.
        searched: u64,
    },
}

impl Universe {
    /// Runs a copy until it has its present shape again, or gives up.
    pub fn identify(&self) -> Result<Identity> {
        self.identify_with(&Progress::default())
    }

    /// Like [`identify`](Self::identify), while another thread watches or cancels through `progress`.
    pub fn identify_with(&self, progress: &Progress) -> Result<Identity> {
        slices::finish(self.identify_in_slices(progress))
    }

    pub(crate) async fn identify_in_slices(&self, progress: &Progress) -> Result<Identity> {
        let Some(start) = self.bounds() else {
            return Ok(Identity::Empty);
        };
        let mut later = Self {
            runner: self.runner.unshared(),
            ..self.clone()
        };
        let has_walls = self.rule.has_history() && self.cells.in_state(WALL).population() > 0;
        if !has_walls {
            later.set_rule(self.rule.without_history())?;
        }
        let (mut period, mut tiles_run) = (0, 0u64);
        while period < MAX_PERIOD && tiles_run < MAX_TILES_RUN {
            progress.check()?;
            later.advance_in_slices(1, &progress.silent()).await?;
            period += 1;
            progress.report(period);
            tiles_run = tiles_run.saturating_add(later.cells.tile_count());
            let Some(now) = later.bounds() else {
                return Ok(Identity::Dies { after: period });
            };
            let (dx, dy) = (now.x - start.x, now.y - start.y);
            let is_candidate = (now.width, now.height, later.population())
                == (start.width, start.height, self.population())
                && (period % 2 == 0 || !self.rule.alternates())
                && ((dx, dy) == (0, 0) || (self.may_travel(dx, dy) && !has_walls));
            if is_candidate && self.unmarked().translated(dx, dy)? == later.unmarked() {
                let code = later.canonical_code(period, progress).await?;
                let named = |prefix: String| code.map(|code| format!("{prefix}_{code}"));
                return Ok(match (period, dx, dy) {
                    (1, 0, 0) => Identity::StillLife {
                        apgcode: named(format!("xs{}", self.population())),
                    },
                    (_, 0, 0) => Identity::Oscillator {
                        period,
                        apgcode: named(format!("xp{period}")),
                    },
                    _ => Identity::Spaceship {
                        period,
                        dx,
                        dy,
                        speed: speed(dx, dy, period),
                        apgcode: named(format!("xq{period}")),
                    },
                });
            }
        }
        Ok(Identity::Unknown { searched: period })
    }

    /// Whether a move could go on for ever, and not end at a wall.
    fn may_travel(&self, dx: i64, dy: i64) -> bool {
        match self.rule.topology() {
            Topology::Walled { width, height } => {
                (dx == 0 || width == 0) && (dy == 0 || height == 0)
            }
            Topology::Infinite | Topology::Torus { .. } | Topology::ShiftedTorus { .. } => true,
            // It comes back mirrored or turned.
            _ => false,
        }
    }

    fn unmarked(&self) -> Planes {
        match self.rule.has_history() {
            true => self.live().clone().into(),
            false => self.cells.clone(),
        }
    }

    /// The shortest code of any phase and orientation, and of those the first in ASCII order.
    async fn canonical_code(&mut self, period: u64, progress: &Progress) -> Result<Option<String>> {
        const MAX_SIDE: u64 = 1 << 16;
        if !self.rule.has_apgcodes() {
            return Ok(None);
        }
        let mut best: Option<(usize, String)> = None;
        let mut cells_encoded = 0;
        for _ in 0..period {
            cells_encoded += self.population();
            let is_small = |bounds: &Rect| {
                bounds.width.max(bounds.height) <= MAX_SIDE && cells_encoded <= MAX_CELLS_ENCODED
            };
            let Some(mut cells) = self
                .bounds()
                .filter(is_small)
                .and_then(|bounds| self.cells_in(bounds, usize::MAX))
            else {
                return Ok(None);
            };
            // Under a flashing background a code stands for an even generation.
            if self.generation.is_multiple_of(2) || !self.rule.alternates() {
                for orientation in 0..8 {
                    let turn = if orientation == 4 {
                        Turn::FlipLeftRight
                    } else {
                        Turn::Clockwise
                    };
                    cells
                        .iter_mut()
                        .for_each(|cell| *cell = turn.of_cell(*cell));
                    let code = apgcode::encode(cells.iter().copied());
                    best = best.into_iter().chain([(code.len(), code)]).min();
                }
            }
            self.advance_in_slices(1, &progress.silent()).await?;
        }
        Ok(best.map(|(_, code)| code))
    }
}

/// A speed in lowest terms, where c is one cell a generation.
fn speed(dx: i64, dy: i64, period: u64) -> String {
    let (far, near) = (
        dx.unsigned_abs().max(dy.unsigned_abs()),
        dx.unsigned_abs().min(dy.unsigned_abs()),
    );
    let divisor = (1..=far)
        .rev()
        .find(|&n| [far, near, period].iter().all(|part| part % n == 0))
        .unwrap_or(1);
    let (far, near, period) = (far / divisor, near / divisor, period / divisor);
    let per = if period == 1 {
        String::new()
    } else {
        format!("/{period}")
    };
    let cells = if far == 1 {
        String::new()
    } else {
        far.to_string()
    };
    match near {
        0 => format!("{cells}c{per} orthogonal"),
        _ if near == far => format!("{cells}c{per} diagonal"),
        _ => format!("({far},{near})c{per} oblique"),
    }
}

impl Identity {
    /// Catagolue's name for it, if it is periodic and not huge.
    pub fn apgcode(&self) -> Option<&str> {
        match self {
            Self::StillLife { apgcode, .. }
            | Self::Oscillator { apgcode, .. }
            | Self::Spaceship { apgcode, .. } => apgcode.as_deref(),
            _ => None,
        }
    }
}

/// Without the apgcode, which can be long.
impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Empty => write!(f, "empty"),
            Self::StillLife { .. } => write!(f, "still life"),
            Self::Oscillator { period, .. } => write!(f, "oscillator, period {period}"),
            Self::Spaceship {
                period,
                dx,
                dy,
                speed,
                ..
            } => write!(
                f,
                "spaceship, period {period}, speed {speed}, moving ({dx}, {dy})"
            ),
            Self::Dies { after: 1 } => write!(f, "dies out after 1 generation"),
            Self::Dies { after } => write!(f, "dies out after {after} generations"),
            Self::Unknown { searched } => {
                write!(f, "does not repeat within {searched} generations")
            }
        }
    }
}
