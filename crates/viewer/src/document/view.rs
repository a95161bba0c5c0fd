//! What a document shows of its volume, and how its panes are laid out.

use std::fmt;
use std::ops::{Deref, Range};

use hw6_graphics::Color;
use itertools::Itertools;

use crate::numbers::exact;

/// Voxels to the right and down, for the image along each axis.
pub type Pans = [[f64; 2]; 3];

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
    /// Whether regions are taken out of the scan, instead of colouring it.
    pub carve: bool,
}

impl Rendering {
    /// Facing the patient.
    pub fn new(ramp: Ramp) -> Self {
        Self { ramp, azimuth: 0.0, elevation: 0.0, clip: false, carve: false }
    }
}

/// The colour and the opacity that a rendering gives each value: a preset, or the user's own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ramp {
    Bone,
    Skin,
    SkinAndBone,
    Vessels,
    Muscle,
    Lungs,
    Brain,
    Auto,
    /// The real values over which opacity rises from none to full.
    Between([f64; 2]),
    Stops(Stops),
}

impl Ramp {
    pub const PRESETS: [(&str, Self); 8] = [
        ("bone", Self::Bone),
        ("skin", Self::Skin),
        ("skin-and-bone", Self::SkinAndBone),
        ("vessels", Self::Vessels),
        ("muscle", Self::Muscle),
        ("lungs", Self::Lungs),
        ("brain", Self::Brain),
        ("auto", Self::Auto),
    ];

    /// Whether it has one colour, and only its two ends to be set.
    pub fn is_plain(self) -> bool {
        matches!(self, Self::Auto | Self::Between(_))
    }

    /// Whether it shows next to nothing, or a solid block, unless values are Hounsfield units.
    /// `Vessels` suits an angiogram whose air has been set to 0, too.
    pub fn needs_ct(self) -> bool {
        matches!(self, Self::Bone | Self::Skin | Self::SkinAndBone | Self::Muscle | Self::Lungs)
    }

    /// What it becomes when its stops are moved to these. `None` if they are out of order.
    pub fn moved_to(self, stops: Stops) -> Option<Self> {
        let moved = if self.is_plain() {
            Self::Between(stops.ends().map(shortest))
        } else {
            Self::Stops(stops)
        };
        stops.are_in_order().then_some(moved)
    }
}

/// As `--render` takes it.
impl fmt::Display for Ramp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spelled = |Stop { value, color, opacity }: &Stop| format!("{value}:{color}:{opacity}");
        match self {
            Self::Between(ends) => ends.map(exact).join(",").fmt(f),
            Self::Stops(stops) => stops.iter().map(spelled).format(",").fmt(f),
            _ => Self::PRESETS
                .iter()
                .filter(|(_, ramp)| ramp == self)
                .try_for_each(|(name, _)| name.fmt(f)),
        }
    }
}

/// The number that an `f32` is printed as, so that 0.1 stays 0.1.
fn shortest(value: f64) -> f64 {
    (value as f32).to_string().parse().unwrap_or(value)
}

/// The look of one real value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    pub value: f32,
    pub color: Color,
    /// Of one millimetre.
    pub opacity: f32,
}

/// The stops of a transfer function. They are held in place, so that a view can be copied.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stops {
    count: u8,
    stops: [Stop; Self::MOST],
}

impl Stops {
    pub const MOST: usize = 10;

    /// Of the first [`Self::MOST`].
    pub fn of(given: impl IntoIterator<Item = Stop>) -> Self {
        let mut stops = [Stop { value: 0.0, color: Color::BLACK, opacity: 0.0 }; Self::MOST];
        let mut count = 0;
        for (place, stop) in stops.iter_mut().zip(given) {
            (*place, count) = (stop, count + 1);
        }
        Self { count, stops }
    }

    /// Whether their values are finite and rise. Two may be equal, which makes a step.
    pub fn are_in_order(&self) -> bool {
        let [first, last] = self.ends();
        self.is_sorted_by_key(|stop| stop.value) && first < last && (last - first).is_finite()
    }

    /// The first value and the last.
    pub fn ends(&self) -> [f64; 2] {
        [self.first(), self.last()].map(|end| end.map_or(0.0, |end| end.value.into()))
    }

    /// With each value replaced.
    pub fn moved(&self, mut to: impl FnMut(f64) -> f64) -> Self {
        Self::of(self.iter().map(|&stop| Stop { value: to(stop.value.into()) as f32, ..stop }))
    }
}

impl Deref for Stops {
    type Target = [Stop];

    fn deref(&self) -> &[Stop] {
        &self.stops[..self.count.into()]
    }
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
