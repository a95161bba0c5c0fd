//! From stored values to real values, and from those to shades of grey.

/// `slope * value + intercept`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Linear {
    pub slope: f64,
    pub intercept: f64,
}

impl Linear {
    pub const IDENTITY: Self = Self { slope: 1.0, intercept: 0.0 };

    #[inline]
    pub fn apply(self, value: f64) -> f64 {
        self.slope * value + self.intercept
    }

    pub fn is_identity(self) -> bool {
        self == Self::IDENTITY
    }
}

/// A radiographer's window: the `width` of the real values that run from black to white, and the
/// `level` that is mid-grey.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contrast {
    pub width: f64,
    pub level: f64,
}

impl Contrast {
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

    /// Spans the finite values but for a thousandth at each end, so that a stray voxel does not
    /// darken the rest. If that leaves one value, as in a sparse mask, it spans the whole `range`.
    pub(super) fn from_sample(mut values: Vec<f64>, range: [f64; 2]) -> Self {
        values.retain(|value| value.is_finite());
        let Some(last) = values.len().checked_sub(1) else {
            return Self { width: 1.0, level: 0.0 };
        };
        let mut ranked = |ranks: [usize; 2]| {
            ranks.map(|rank| *values.select_nth_unstable_by(rank, f64::total_cmp).1)
        };
        let (usual, extreme) = (ranked([last / 1000, last * 999 / 1000]), ranked([0, last]));
        let level = usual[0];
        [usual, range, extreme]
            .into_iter()
            .find_map(Self::spanning)
            .unwrap_or(Self { width: 1.0, level })
    }
}
