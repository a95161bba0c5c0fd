//! The count, mean, spread and range of some values.

/// Values are summed as their differences from a run's first, and runs are merged by Chan's
/// formula. So a large offset costs no precision.
#[derive(Clone, Copy, Debug)]
pub struct Summary {
    pub count: u64,
    /// The mean is `origin + offset`.
    origin: f64,
    offset: f64,
    sum: f64,
    /// Of the differences from the mean.
    squares: f64,
    least: f64,
    most: f64,
}

impl Default for Summary {
    fn default() -> Self {
        let [least, most] = [f64::NAN; 2];
        Self { count: 0, origin: 0.0, offset: 0.0, sum: 0.0, squares: 0.0, least, most }
    }
}

impl Summary {
    /// Takes in a run of values, and passes over NaN.
    #[inline]
    pub fn add(&mut self, values: impl Iterator<Item = f64>) {
        let mut values = values.filter(|value| !value.is_nan());
        let Some(first) = values.next() else { return };
        let origin = if first.is_finite() { first } else { 0.0 };
        let (mut count, mut sum, mut squares) = (1, first - origin, 0.0);
        let (mut least, mut most) = (first, first);
        // Unlike `for`, this walks a chain of runs as nested loops.
        values.for_each(|value| {
            let difference = value - origin;
            count += 1;
            sum += difference;
            squares += difference * difference;
            least = if value < least { value } else { least };
            most = if value > most { value } else { most };
        });
        let offset = sum / count as f64;
        let (squares, sum) = (squares - sum * offset, sum + origin * count as f64);
        self.merge(Self { count, origin, offset, sum, squares, least, most });
    }

    pub fn merge(&mut self, other: Self) {
        if self.count == 0 {
            *self = other;
        } else if other.count > 0 {
            let share = other.count as f64 / (self.count + other.count) as f64;
            let apart = (other.origin - self.origin) + (other.offset - self.offset);
            self.squares += other.squares + apart * apart * self.count as f64 * share;
            self.offset += apart * share;
            self.sum += other.sum;
            self.count += other.count;
            self.least = self.least.min(other.least);
            self.most = self.most.max(other.most);
        }
    }

    /// NaN if there are no values.
    pub fn mean(&self) -> f64 {
        // With an infinite value, the ends sum to the mean.
        let ends = self.least / 2.0 + self.most / 2.0;
        if ends.is_finite() { self.origin + self.offset } else { ends }
    }

    /// It is exact for whole numbers, which the mean times the count need not be.
    pub fn sum(&self) -> f64 {
        self.sum
    }

    /// With n - 1, and NaN if there are fewer than two values.
    pub fn deviation(&self) -> f64 {
        if self.count < 2 || self.squares.is_nan() {
            f64::NAN
        } else {
            (self.squares.max(0.0) / (self.count - 1) as f64).sqrt()
        }
    }

    pub fn range(&self) -> [f64; 2] {
        [self.least, self.most]
    }
}
