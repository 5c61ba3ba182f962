//! How a measure of a figure, such as its length, changes from step to step.

use super::number::Number;

/// The values of a measure at steps 0, 1, 2 and so on, and their limit.
pub(crate) struct Sequence {
    values: Values,
    pub limit: Limit,
}

enum Values {
    /// The value at step n is the sum of first · ratioⁿ over these pairs.
    Geometric(Vec<(Number, Number)>),
    Listed(Vec<Number>),
}

#[derive(Clone, Copy)]
pub(crate) enum Limit {
    Infinite,
    At(Number),
    Unknown,
}

impl Sequence {
    /// Creates the sequence first · ratioⁿ.
    pub fn geometric(first: Number, ratio: Number) -> Self {
        Self::geometric_sum(vec![(first, ratio)])
    }

    /// Creates a sum of geometric sequences, from pairs of a first value and a ratio of 0 or more.
    pub fn geometric_sum(terms: Vec<(Number, Number)>) -> Self {
        let lasting = terms
            .iter()
            .filter(|(first, ratio)| !first.is_zero() && ratio.value() >= 1.0);
        let limit = match lasting.clone().any(|(_, ratio)| ratio.value() > 1.0) {
            true => Limit::Infinite,
            false => Limit::At(lasting.fold(Number::whole(0), |sum, term| sum.plus(term.0))),
        };
        let values = Values::Geometric(terms);
        Self { values, limit }
    }

    /// Creates a sequence from its first values, beginning at step 0.
    pub fn listed(values: impl IntoIterator<Item = Number>, limit: Limit) -> Self {
        let values = Values::Listed(values.into_iter().collect());
        Self { values, limit }
    }

    /// Returns the value at `step`, or `None` past the end of a listed sequence.
    pub fn at(&self, step: u32) -> Option<Number> {
        match &self.values {
            Values::Geometric(terms) => (terms.iter())
                .map(|(first, ratio)| first.times(ratio.power(step)))
                .reduce(Number::plus),
            Values::Listed(values) => values.get(step as usize).copied(),
        }
    }
}
