//! From stored values to real values, and from those to brightness.

/// `slope * value + intercept`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rescale {
    pub slope: f64,
    pub intercept: f64,
}

impl Rescale {
    pub const IDENTITY: Self = Self { slope: 1.0, intercept: 0.0 };

    #[inline]
    pub fn apply(self, value: f64) -> f64 {
        self.slope * value + self.intercept
    }

    /// The value that [`apply`](Self::apply) takes to `result`.
    pub fn undo(self, result: f64) -> f64 {
        (result - self.intercept) / self.slope
    }
}

/// A radiographer's window: the `width` of the real values that run from black to white, and the
/// `level` that is mid-grey.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    pub width: f64,
    pub level: f64,
}

impl Window {
    // In Hounsfield units, as in 3D Slicer.
    pub const BRAIN: Self = Self { width: 100.0, level: 50.0 };
    pub const SOFT_TISSUE: Self = Self { width: 350.0, level: 40.0 };
    pub const BONE: Self = Self { width: 1000.0, level: 400.0 };
    pub const LUNG: Self = Self { width: 1400.0, level: -500.0 };

    pub fn new(width: f64, level: f64) -> Option<Self> {
        (width > 0.0 && width.is_normal() && level.is_finite()).then_some(Self { width, level })
    }

    pub fn spanning([low, high]: [f64; 2]) -> Option<Self> {
        Self::new(high - low, low.midpoint(high))
    }

    /// The window that shows the same of values that are so many times as great.
    pub fn times(self, factor: f64) -> Option<Self> {
        Self::new(self.width * factor, self.level * factor)
    }

    /// The real values at black and at white.
    pub fn ends(self) -> [f64; 2] {
        [self.level - self.width / 2.0, self.level + self.width / 2.0]
    }

    /// From values that are stored with `rescale` to 0 for black and 1 for white.
    pub fn brightness(self, rescale: Rescale) -> Rescale {
        let gain = 1.0 / self.width;
        let intercept = 0.5 + (rescale.intercept - self.level) * gain;
        Rescale { slope: rescale.slope * gain, intercept }
    }

    /// Spans the finite values but for a thousandth at each end, so that a stray voxel does not
    /// darken the rest. If that leaves one value, as in a sparse mask, it spans the whole `range`.
    pub fn from_sample(mut values: Vec<f64>, range: [f64; 2]) -> Self {
        values.retain(|value| value.is_finite());
        let Some(last) = values.len().checked_sub(1) else {
            return Self { width: 1.0, level: 0.0 };
        };
        let mut ranked = |rank: usize| *values.select_nth_unstable_by(rank, f64::total_cmp).1;
        let usual = [ranked(last / 1000), ranked(last * 999 / 1000)];
        let extreme = [ranked(0), ranked(last)];
        let spanned = [usual, range, extreme].into_iter().find_map(Self::spanning);
        spanned.unwrap_or(Self { width: 1.0, level: usual[0] })
    }
}

/// How brightness rises across a file's own window, where that is not a straight line.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(not(feature = "scans"), expect(dead_code, reason = "only DICOM has curves"))]
pub enum Curve {
    Sigmoid,
    /// Brightnesses from 0 to 1, evenly spread from one end of the window to the other.
    Table(Vec<f32>),
}

impl Curve {
    /// The brightness at `linear`, which is 0 at the window's low end and 1 at its high end.
    pub fn apply(&self, linear: f32) -> f32 {
        match self {
            Self::Sigmoid => 1.0 / (1.0 + (2.0 - 4.0 * linear).exp()),
            Self::Table(_) if linear.is_nan() => linear,
            Self::Table(table) => {
                let last = table.len() - 1;
                table[((linear * last as f32 + 0.5) as usize).min(last)]
            }
        }
    }
}
