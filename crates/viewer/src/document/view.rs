//! What a document shows of its volume, and how its panes are laid out.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum View {
    Slice,
    /// A projection of `thickness` slices around the cursor, or of them all.
    Slab {
        projection: Projection,
        thickness: Option<usize>,
    },
    /// The whole MIP, turned about the patient's long axis from the view from the front.
    Spin {
        degrees: f64,
    },
    Render(Rendering),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Projection {
    Maximum,
    Minimum,
    Mean,
}

impl Projection {
    pub fn name(self) -> &'static str {
        match self {
            Self::Maximum => "MIP",
            Self::Minimum => "MinIP",
            Self::Mean => "Mean",
        }
    }
}

impl View {
    pub const MIP: Self = Self::Slab { projection: Projection::Maximum, thickness: None };

    pub fn is_rendered(self) -> bool {
        matches!(self, Self::Render(_))
    }

    pub fn rendering(self) -> Option<Rendering> {
        if let Self::Render(rendering) = self { Some(rendering) } else { None }
    }

    /// The projection and the thickness that it has, or that a slab would start from.
    pub fn as_slab(self) -> (Projection, Option<usize>) {
        match self {
            Self::Slab { projection, thickness } => (projection, thickness),
            _ => (Projection::Maximum, None),
        }
    }

    pub fn spin(degrees: f64) -> Self {
        Self::Spin { degrees: degrees.rem_euclid(360.0) }
    }

    /// The one rule for which views go with which layouts. A spin has one pane, and a montage of
    /// whole projections or renderings would repeat one image.
    pub fn suits(self, layout: &Layout) -> bool {
        match (self, layout) {
            (view, Layout::Glass | Layout::Plot(_)) => view == Self::Slice,
            (_, Layout::Single) | (Self::Slice | Self::Slab { thickness: Some(_), .. }, _) => true,
            (Self::Spin { .. }, _) | (_, Layout::Montage { .. }) => false,
            (_, Layout::Planes | Layout::Row) => true,
        }
    }

    /// The slices that a slab around `index` takes in. It is cut short at the ends.
    pub fn slab(thickness: Option<usize>, index: usize, side: usize) -> Range<usize> {
        thickness.map_or(0..side, |thickness| {
            index.saturating_sub(thickness / 2)..(index + thickness.div_ceil(2)).min(side)
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rendering {
    pub ramp: Ramp,
    /// In degrees, as [`hw5_grids::Camera::turned`] takes them.
    pub azimuth: f64,
    pub elevation: f64,
    /// Whether what lies between the camera and the cursor is removed.
    pub clip: bool,
}

impl Rendering {
    /// Facing the patient.
    pub fn new(ramp: Ramp) -> Self {
        Self { ramp, azimuth: 0.0, elevation: 0.0, clip: false }
    }
}

/// The real values over which opacity rises from none to full.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ramp {
    Bone,
    Skin,
    Auto,
    Between([f64; 2]),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Layout {
    Single,
    /// Three linked planes, of which the current one is large.
    Planes,
    /// Three planes side by side, at one scale.
    Row,
    /// The maps' projections over a line drawing of the scan, from both sides, the front and above.
    Glass,
    /// Slices along the current axis.
    Montage {
        cuts: Cuts,
        columns: Option<usize>,
    },
    /// In place of any pane.
    Plot(PlotKind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlotKind {
    TimeCourse,
    Carpet,
    Histogram,
    Profile,
    DoseVolume,
}

impl PlotKind {
    /// Whether it reads every frame of a series.
    pub fn is_over_time(self) -> bool {
        matches!(self, Self::TimeCourse | Self::Carpet)
    }
}

impl Layout {
    pub fn montage(cuts: Cuts) -> Self {
        Self::Montage { cuts, columns: None }
    }

    pub fn plot(&self) -> Option<PlotKind> {
        if let Self::Plot(kind) = self { Some(*kind) } else { None }
    }

    pub fn is_montage(&self) -> bool {
        matches!(self, Self::Montage { .. })
    }

    /// Whether its planes are the world's, however they are turned.
    pub fn is_upright(&self) -> bool {
        matches!(self, Self::Glass | Self::Montage { cuts: Cuts::At(_), .. })
    }

    /// Whether it is a figure for print, which has no frames, and quieter colours.
    pub fn is_for_print(&self) -> bool {
        !matches!(self, Self::Single | Self::Planes)
    }

    /// Whether it has three planes and a crosshair.
    pub fn is_linked(&self) -> bool {
        matches!(self, Self::Planes | Self::Row)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cuts {
    /// So many, over what is not empty.
    Spread(usize),
    /// At these world coordinates.
    At(Vec<f64>),
}

impl Cuts {
    pub const MOST: usize = 1000;
    pub const USUAL: Self = Self::Spread(12);
}

/// Something beside the images, which can be hidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Crosshair,
    Sides,
    Coordinates,
    Scale,
    Bar,
}
