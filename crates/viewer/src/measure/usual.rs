//! What is usual among some values, in a way that a few odd ones do not move.

use itertools::Itertools;

use super::percentile::percentile;

#[derive(Clone, Copy)]
pub struct Usual {
    pub median: f64,
    spread: f64,
}

impl Usual {
    /// Among fewer values, none is unusual.
    pub const FEWEST: usize = 5;
    /// A value is unusual past so many standard deviations.
    const LIMIT: f64 = 4.0;

    /// The spread is the standard deviation that the median absolute deviation implies, or `floor`
    /// if that is more. So values that are all alike do not make a small difference large.
    pub fn of(values: impl Iterator<Item = f64>, floor: f64) -> Option<Self> {
        let mut values = values.filter(|value| value.is_finite()).collect_vec();
        let median = percentile(&mut values, 50.0);
        let mut deviations = values.iter().map(|value| (value - median).abs()).collect_vec();
        // That of a small cohort is often far too low.
        let doubt = 1.0 + 4.0 / values.len() as f64;
        let spread = (1.4826 * doubt * percentile(&mut deviations, 50.0)).max(floor);
        (values.len() >= Self::FEWEST).then_some(Self { median, spread })
    }

    /// How far a value is above the median, where 1 is the limit.
    pub fn excess(self, value: f64) -> f64 {
        (value - self.median) / (Self::LIMIT * self.spread)
    }
}
