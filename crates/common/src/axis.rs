use std::fmt;

/// One of a [`Volume`](crate::Volume)'s three axes.
///
/// They are numbered from the one that moves fastest in memory, which is the reverse of NumPy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Axis {
    /// Axis 0 counts columns. Looking along it gives `image[slice][row]`.
    X,
    /// Axis 1 counts rows. Looking along it gives `image[slice][col]`.
    Y,
    /// Axis 2 counts slices. Looking along it gives `image[row][col]`.
    Z,
}

impl Axis {
    /// The axes in the order of their numbers.
    pub const ALL: [Axis; 3] = [Axis::X, Axis::Y, Axis::Z];

    /// The axis's number, which is also its place in `[col, row, slice]`.
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The axes that run `(down, across)` the image seen along this one.
    pub const fn image_axes(self) -> (Axis, Axis) {
        match self {
            Axis::X => (Axis::Z, Axis::Y),
            Axis::Y => (Axis::Z, Axis::X),
            Axis::Z => (Axis::Y, Axis::X),
        }
    }
}

/// The axis with this number.
impl TryFrom<usize> for Axis {
    type Error = AxisError;

    fn try_from(number: usize) -> Result<Self, AxisError> {
        Self::ALL.get(number).copied().ok_or(AxisError(number))
    }
}

/// A number that is not an [`Axis`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AxisError(usize);

impl fmt::Display for AxisError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "there is no axis {}; the axes are 0, 1 and 2", self.0)
    }
}

impl std::error::Error for AxisError {}
