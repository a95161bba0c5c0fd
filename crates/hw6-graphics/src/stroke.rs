use crate::Color;

/// How a line is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stroke {
    /// Pixels from one side of the line to the other.
    pub width: f64,
    /// Its colour.
    pub color: Color,
}

impl Stroke {
    /// A line of `width` and `color`.
    pub const fn new(width: f64, color: Color) -> Self {
        Self { width, color }
    }

    pub(crate) fn is_drawable(self) -> bool {
        self.width > 0.0 && self.width.is_finite()
    }
}
