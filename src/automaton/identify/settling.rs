//! Finds the generation at which a pattern has reached its end.

use crate::automaton::Progress;
use crate::automaton::census::Census;
use crate::automaton::error::Result;
use crate::automaton::universe::Universe;

/// Finds by bisection the first generation, from that of `from` on, at which `holds` is true. It
/// must be true at generation `last`, and stay true once it is.
pub(super) async fn first_generation(
    from: &Universe,
    mut last: u64,
    progress: &Progress,
    holds: impl AsyncFn(&Universe) -> Result<bool>,
) -> Result<u64> {
    if holds(from).await? {
        return Ok(from.generation);
    }
    let mut before = from.clone();
    while last - before.generation > 1 {
        let middle = (before.after((last - before.generation) / 2, progress)).await?;
        match holds(&middle).await? {
            true => last = middle.generation,
            false => before = middle,
        }
    }
    Ok(last)
}

/// Finds the first generation, from that of `from` on, that has only the objects of `census`. The
/// census was taken at generation `last`.
pub(in crate::automaton) async fn settling_generation(
    from: &Universe,
    census: &Census,
    last: u64,
    progress: &Progress,
) -> Result<u64> {
    first_generation(from, last, progress, async |then| {
        let objects = census.rewound(last - then.generation);
        Ok(objects.len() as u128 == then.population() && objects == then.cell_list()?)
    })
    .await
}
