//! The colour and the opacity of each value, and their sums over any stretch of values.

use std::array;

use itertools::Itertools;

use super::quad::Quad;

/// The values from the first stop to the last are divided into so many bins.
const BINS: usize = 1024;
/// Full opacity would absorb at an endless rate, so it lets this much through.
const LEAST_CLEAR: f64 = 1e-4;

/// In bins, between the ends of a slab.
const LEAST_CHANGE: f32 = 1.0 / 64.0;

/// The look of one value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    /// A voxel's value.
    pub value: f64,
    /// Red, green and blue, each from 0 to 1.
    pub color: [f32; 3],
    /// How much a layer of that value hides, from 0 to 1.
    pub opacity: f64,
}

/// A transfer function: colours and opacities that change in straight lines from stop to stop, and
/// are the end stops' beyond them.
#[derive(Clone, Debug)]
pub struct Transfer {
    first: f32,
    bins_a_value: f32,
    has_colors: bool,
    /// With one more at each end, which goes on for ever.
    bins: Box<[Bin; BINS + 2]>,
}

/// Light is absorbed at a rate for each unit of length. Unlike opacities, rates can be added up.
#[derive(Clone, Copy, Debug, Default)]
struct Bin {
    /// Times red, green, blue and 1.
    rate: Quad,
    sum_before: Quad,
    /// Where the next bin that is not clear starts, which may be this one.
    tissue_start: f32,
}

/// What four slabs absorb.
pub(super) struct Absorption {
    /// Each one's rate times its length, or 0 where a value is NaN.
    pub depths: Quad,
    /// Each depth times red, green, blue and 1.
    pub colors: [Quad; 4],
    /// The share of each that lies before its tissue starts.
    pub clear_parts: Quad,
}

impl Transfer {
    /// The stops may come in any order. Their opacities are those of a layer of this `thickness`,
    /// in the unit of the camera's spacing. With no stop, everything is clear.
    pub fn new(stops: &[Stop], thickness: f64) -> Self {
        let mut stops = stops.to_vec();
        stops.sort_by(|a, b| a.value.total_cmp(&b.value));
        let [first, last] =
            [stops.first(), stops.last()].map(|end| end.map_or(0.0, |end| end.value));
        let width = ((last - first) / BINS as f64).max(1e-12 * first.abs()).max(1e-30);
        let mut bins = Box::new([Bin::default(); BINS + 2]);
        let mut sum = Quad::ZERO;
        for (index, bin) in bins.iter_mut().enumerate() {
            let Some(stop) = Stop::between(&stops, first + (index as f64 - 0.5) * width) else {
                break;
            };
            let rate = (-(1.0 - stop.opacity).clamp(LEAST_CLEAR, 1.0).ln() / thickness) as f32;
            let [red, green, blue] = stop.color;
            *bin = Bin {
                rate: Quad([red, green, blue, 1.0]) * rate,
                sum_before: sum,
                tissue_start: 0.0,
            };
            sum = sum + bin.rate;
        }
        let mut tissue_start = 0.0;
        for (index, bin) in bins.iter_mut().enumerate().rev() {
            if bin.rate.0[3] > 0.0 {
                tissue_start = if index == 0 { f32::NEG_INFINITY } else { index as f32 };
            }
            bin.tissue_start = tissue_start;
        }
        let has_colors = !stops.iter().map(|stop| stop.color).all_equal();
        Self { first: first as f32, bins_a_value: (1.0 / width) as f32, has_colors, bins }
    }

    /// The stretches of values that are clear, from the lowest up, with both ends of each.
    pub(super) fn clear_stretches(&self) -> Vec<[f32; 2]> {
        let start = |bin: usize| match bin {
            0 => f32::NEG_INFINITY,
            _ if bin <= BINS + 1 => self.first + (bin - 1) as f32 / self.bins_a_value,
            _ => f32::INFINITY,
        };
        let clear =
            self.bins.iter().positions(|bin| bin.rate.0[3] == 0.0).map(|bin| [bin, bin + 1]);
        let joined =
            clear.coalesce(|a, b| if a[1] == b[0] { Ok([a[0], b[1]]) } else { Err((a, b)) });
        joined.map(|ends| ends.map(start)).collect()
    }

    /// The value up to which everything is clear.
    pub(super) fn floor(&self) -> f32 {
        let lowest = self.clear_stretches().into_iter().find(|[low, _]| *low == f32::NEG_INFINITY);
        lowest.map_or(f32::NEG_INFINITY, |[_, high]| high)
    }

    /// Whether it has more than one.
    pub(super) fn has_colors(&self) -> bool {
        self.has_colors
    }

    pub(super) fn shows(&self, value: f32) -> bool {
        self.absorption(value, Quad::from(value), Quad::from(1.0)).depths.0[0] > 0.0
    }

    /// For four slabs of these `lengths`, in which the value goes from `first` to each of `values`
    /// in turn.
    ///
    /// A slab absorbs at the mean rate of all the values between its ends. This is Engel, Kraus and
    /// Ertl's pre-integration: a ray misses no tissue, however few values that takes in, and where
    /// the planes fall does not show as rings.
    #[inline(always)]
    pub(super) fn absorption(&self, first: f32, values: Quad, lengths: Quad) -> Absorption {
        let in_bins = |values: Quad| (values - self.first) * self.bins_a_value + 1.0;
        let Quad([a, b, c, _]) = values;
        let (fronts, backs) = (in_bins(Quad([first, a, b, c])), in_bins(values));
        // A mean needs a stretch of values. Far beyond the stops, it takes a longer one to count.
        let least = fronts.zip(1e-6, |front, share| share * front.abs()).max(LEAST_CHANGE);
        let backs = (backs - fronts)
            .zip(least, |change, least| if change.abs() < least { -2.0 * least } else { 0.0 })
            + backs;
        let look_up = |positions: Quad| {
            let (starts, indices) = (positions - 0.499_9).max(0.0).min((BINS + 1) as f32).round();
            ((positions - starts).0, indices)
        };
        let ((front_parts, front_bins), (back_parts, back_bins)) =
            (look_up(fronts), look_up(backs));
        let per_bin = Quad::from(1.0) / (backs - fronts);
        let scales = lengths * per_bin;
        let (mut colors, mut depths, mut tissue_starts) = ([Quad::ZERO; 4], Quad::ZERO, Quad::ZERO);
        for slab in 0..4 {
            let (front, back) =
                (&self.bins[front_bins[slab] as usize], &self.bins[back_bins[slab] as usize]);
            let sum = (back.sum_before - front.sum_before)
                + (back.rate * back_parts[slab] - front.rate * front_parts[slab]);
            colors[slab] = sum * scales.0[slab];
            (depths.0[slab], tissue_starts.0[slab]) = (colors[slab].0[3], front.tissue_start);
        }
        let clear_parts = ((tissue_starts - fronts).max(0.0) * per_bin).max(0.0).min(1.0);
        Absorption { depths: depths.max(0.0), colors, clear_parts }
    }
}

impl Stop {
    /// The look of a value, by stops that are in rising order. `None` if there are none.
    pub fn between(stops: &[Self], value: f64) -> Option<Self> {
        let next = stops.partition_point(|stop| stop.value < value);
        let (from, to) = (stops.get(next.saturating_sub(1))?, stops.get(next).or(stops.last())?);
        let share = if to.value > from.value {
            (value - from.value) / (to.value - from.value)
        } else {
            0.0
        };
        Some(Self {
            value,
            color: array::from_fn(|i| from.color[i] + (to.color[i] - from.color[i]) * share as f32),
            opacity: from.opacity + (to.opacity - from.opacity) * share,
        })
    }
}
