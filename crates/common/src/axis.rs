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
