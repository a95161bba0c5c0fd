//! A layer's settings, and their edits.

use std::collections::BTreeSet;

use hw5_grids::Connectivity;
use hw6_graphics::ColorMap;

use crate::measure::Signs;
use crate::scan::{Content, Pick, Window};
use crate::steps::Pen;

/// What the user has chosen. Whatever is `None` follows from the scan.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Style {
    pub content: Option<Content>,
    pub colors: Option<ColorMap>,
    pub window: Option<Window>,
    /// These five make its [filter](super::Layer::filter).
    pub threshold: Option<f64>,
    pub tail: Option<Signs>,
    pub least_cluster: usize,
    pub connectivity: Connectivity,
    pub pick: Pick,
    pub pen: Pen,
    /// Whether its regions are solids in 3D.
    pub solid: bool,
    /// For its colour bar, the legend and tables.
    pub name: Option<String>,
    pub opacity: Option<f64>,
    pub is_hidden: bool,
    pub outline: bool,
    /// The values whose contours are drawn, from the least up.
    pub isolines: Vec<f64>,
    /// Whether only the boundaries between its tissues are drawn.
    pub edges: bool,
    pub blocky: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Restyle {
    Whole(Box<Style>),
    Content(Option<Content>),
    Colors(Option<ColorMap>),
    Window(Option<Window>),
    Threshold(Option<f64>),
    Tail(Option<Signs>),
    LeastCluster(usize),
    Connectivity(Connectivity),
    /// Each of these two adds to its regions, or with none forgets them.
    Only(Option<Vec<i64>>),
    Except(Option<Vec<i64>>),
    Pick(Pick),
    Pen(Option<String>),
    Within(Option<[f64; 2]>),
    Locked(BTreeSet<i64>),
    Solid(bool),
    Name(Option<String>),
    /// It shows the layer too.
    Opacity(Option<f64>),
    /// One that is clear, and not just hidden, comes back at its usual opacity.
    Hidden(bool),
    Outline(bool),
    Isolines(Vec<f64>),
    Edges(bool),
    Blocky(bool),
}

impl Style {
    pub(super) fn apply(&mut self, edit: Restyle) {
        match edit {
            Restyle::Whole(style) => *self = *style,
            Restyle::Content(content) => self.content = content,
            Restyle::Colors(colors) => self.colors = colors,
            Restyle::Window(window) => self.window = window,
            Restyle::Threshold(threshold) => self.threshold = threshold,
            Restyle::Tail(tail) => self.tail = tail,
            Restyle::LeastCluster(voxels) => self.least_cluster = voxels,
            Restyle::Connectivity(connectivity) => self.connectivity = connectivity,
            Restyle::Only(Some(labels)) => self.pick.only.get_or_insert_default().extend(labels),
            Restyle::Only(None) => self.pick.only = None,
            Restyle::Except(Some(labels)) => self.pick.except.extend(labels),
            Restyle::Except(None) => self.pick.except.clear(),
            Restyle::Pick(pick) => self.pick = pick,
            Restyle::Pen(region) => self.pen.region = region,
            Restyle::Within(range) => self.pen.within = range,
            Restyle::Locked(regions) => self.pen.locked = regions,
            Restyle::Solid(is_on) => self.solid = is_on,
            Restyle::Name(name) => self.name = name,
            Restyle::Opacity(opacity) => (self.opacity, self.is_hidden) = (opacity, false),
            Restyle::Hidden(is_hidden) => {
                self.is_hidden = is_hidden;
                self.opacity.take_if(|opacity| *opacity == 0.0);
            }
            Restyle::Outline(is_on) => self.outline = is_on,
            Restyle::Isolines(values) => self.isolines = values,
            Restyle::Edges(is_on) => self.edges = is_on,
            Restyle::Blocky(is_on) => self.blocky = is_on,
        }
    }
}
