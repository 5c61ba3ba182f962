//! The arithmetic of periods.

pub(super) fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// `None` if it overflows.
pub(super) fn lcm(periods: impl IntoIterator<Item = u64>) -> Option<u64> {
    (periods.into_iter()).try_fold(1, |all: u64, next| (all / gcd(all, next)).checked_mul(next))
}

/// Rising, and each as often as it divides.
pub(super) fn prime_factors(mut number: u64) -> Vec<u64> {
    let (mut factors, mut divisor) = (Vec::new(), 2);
    while divisor <= number / divisor {
        if number.is_multiple_of(divisor) {
            factors.push(divisor);
            number /= divisor;
        } else {
            divisor += 1;
        }
    }
    factors.extend((number > 1).then_some(number));
    factors
}

/// Populations that rise by `growth` in any `period` generations.
#[derive(Clone, Copy)]
pub(super) struct Trend {
    pub period: u64,
    pub growth: u128,
}

impl Trend {
    /// The shortest that holds for all of `populations`, and shows in them over twice.
    pub fn of(populations: &[u128]) -> Option<Self> {
        let steps = Vec::from_iter(populations.windows(2).map(|it| it[1].wrapping_sub(it[0])));
        // Knuth, Morris and Pratt: the longest start of each prefix that is also its end.
        let mut borders = vec![0; steps.len()];
        for index in 1..steps.len() {
            let mut border = borders[index - 1];
            while border > 0 && steps[index] != steps[border] {
                border = borders[border - 1];
            }
            borders[index] = border + usize::from(steps[index] == steps[border]);
        }
        let period = steps.len() - borders.last()?;
        let growth = populations[period].checked_sub(populations[0])?;
        (2 * period < steps.len()).then_some(Self {
            period: period as u64,
            growth,
        })
    }
}
