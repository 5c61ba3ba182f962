//! One thread's part of a search. What it makes of a soup depends on that soup alone.

use super::batch::Batch;
use super::findings::{Findings, Lifespan};
use super::{MAX_GENERATIONS, STRIDE, SoupSearch};
use crate::automaton::Progress;
use crate::automaton::census::{Catalogue, Census};
use crate::automaton::engine::Sample;
use crate::automaton::error::Result;
use crate::support::slices;

/// In strides: the longest period that every look tries, and that a look now and then does.
const USUAL_LAGS: usize = 8;
const MOST_LAGS: usize = 1024;
const STRIDES_BETWEEN_LONG_LOOKS: usize = 64;
/// For one soup, in passes of a tile.
const MAX_WORK: u64 = 1 << 20;
const UNIDENTIFIED_CELL_WORK: u64 = 256;

pub(crate) struct Searcher {
    search: SoupSearch,
    batch: Batch,
    slots: Vec<Option<RunningSoup>>,
    catalogue: Catalogue,
}

#[derive(Default)]
struct RunningSoup {
    number: u64,
    /// One for each stride so far.
    signatures: Vec<u64>,
    /// After a census that was not final, the next waits for this stride.
    next_census: usize,
    work: u64,
    /// A pass of a tile fills at most that tile, so tiles need counting only after so much work.
    next_count: u64,
}

impl RunningSoup {
    /// The stride since which the signatures repeat, if they have long enough to be worth a census.
    fn repeats_since(&self) -> Option<usize> {
        let (signatures, count) = (&self.signatures, self.signatures.len());
        let lags = match count % STRIDES_BETWEEN_LONG_LOOKS {
            0 => MOST_LAGS,
            _ => USUAL_LAGS,
        };
        (1..=lags.min(count / 2)).find_map(|lag| {
            let pairs = signatures
                .iter()
                .rev()
                .zip(signatures[..count - lag].iter().rev());
            let repeats = pairs.take_while(|(a, b)| a == b).count();
            (repeats >= lag.max(2)).then_some(count - repeats - lag)
        })
    }
}

impl Searcher {
    /// An amount of work, in passes of a tile, that takes some tens of milliseconds.
    pub const A_WHILE: u64 = 1 << 17;

    pub(super) fn new(search: SoupSearch, slots: usize, max_memory: usize) -> Result<Self> {
        Ok(Self {
            batch: Batch::new(search.rule, slots, max_memory)?,
            slots: (0..slots).map(|_| None).collect(),
            catalogue: Catalogue::new(search.rule).limited_to(max_memory),
            search,
        })
    }

    /// Does `enough` work on the soups that `numbers` gives it. `None` once there are no more, and
    /// all that it had are done.
    pub async fn search(
        &mut self,
        enough: u64,
        mut numbers: impl FnMut() -> Option<u64>,
        progress: &Progress,
    ) -> Result<Option<Findings>> {
        let (mut findings, mut work) = (Findings::default(), 0);
        let mut samples = vec![Sample::default(); self.slots.len()];
        while work < enough {
            slices::pause().await;
            progress.check()?;
            for (slot, soup) in self.slots.iter_mut().enumerate() {
                if let Some(number) = soup.is_none().then(&mut numbers).flatten() {
                    self.batch.load(slot, self.search.soup(number))?;
                    soup.insert(RunningSoup::default()).number = number;
                }
            }
            if self.slots.iter().all(Option::is_none) {
                return Ok((work > 0).then_some(findings));
            }
            self.batch
                .run(&mut samples, &mut self.catalogue, progress)
                .await?;
            for (slot, sample) in samples.iter().enumerate() {
                work += 1 + sample.work;
                if self.look_at(slot, sample, &mut findings, progress).await? {
                    self.batch.clear(slot);
                    self.slots[slot] = None;
                }
            }
        }
        Ok(Some(findings))
    }

    /// Says whether the soup has ended, and is among the `findings`.
    async fn look_at(
        &mut self,
        slot: usize,
        sample: &Sample,
        findings: &mut Findings,
        progress: &Progress,
    ) -> Result<bool> {
        let Some(soup) = &mut self.slots[slot] else {
            return Ok(false);
        };
        soup.signatures.push(sample.signature);
        soup.work += sample.work;
        let strides = soup.signatures.len();
        let generation = strides as u64 * STRIDE;
        if let Some(since) = soup.repeats_since().filter(|_| strides >= soup.next_census) {
            let cells = self.batch.cells(slot)?;
            let census = Census::take(&cells, &mut self.catalogue, progress).await?;
            if census.is_final() {
                let lifespan = Lifespan {
                    soup: soup.number,
                    generations: since as u64 * STRIDE,
                    settled_by: generation,
                };
                findings.add_settled(lifespan, &census);
                return Ok(true);
            }
            // By its size, since the time that it took depends on what the catalogue knew.
            soup.work +=
                cells.len() as u64 + UNIDENTIFIED_CELL_WORK * census.unidentified_count() as u64;
            soup.next_census = strides + 1 + strides / 4;
        }
        let max_tiles = self.search.max_tiles;
        let mut is_hopeless = generation >= MAX_GENERATIONS || soup.work > MAX_WORK;
        if soup.work >= soup.next_count + max_tiles as u64 {
            soup.next_count = soup.work;
            is_hopeless |= self.batch.tile_count(slot) > max_tiles;
        }
        if is_hopeless {
            findings.add_unsettled(soup.number);
        }
        Ok(is_hopeless)
    }
}
