//! Whether a setting has an effect on something that is made, from what that reads.

use super::request::Request;
use super::wanted::Animation;
use crate::answers::Reads;
use crate::document::{Coloring, Document, Layer, PlotKind, Restyle, Role};
use crate::layout::{Legend, Page};
use crate::scan::Content;
use crate::steps::Work;

/// A setting of this layer, and what one product reads.
pub struct Case<'a> {
    pub request: &'a Request,
    pub document: &'a Document,
    pub layer: usize,
    pub reads: &'a Reads,
}

impl Case<'_> {
    fn layer(&self) -> &Layer {
        &self.document.layers[self.layer]
    }

    fn without(&self, cleared: impl IntoIterator<Item = Restyle>) -> Layer {
        let mut layer = self.layer().clone();
        cleared.into_iter().for_each(|edit| layer.restyle(edit));
        layer
    }

    fn is_the_map(&self) -> bool {
        std::ptr::eq(self.document.map(), self.layer())
    }

    /// Whether this flag places the cursor, and the product is made there.
    fn is_placed_by(&self, flag: &str) -> bool {
        self.reads.cursor && self.request.has(flag)
    }

    fn finds_clusters(&self) -> bool {
        self.reads.clusters
            || self.is_placed_by("--peak")
            || (self.reads.looks && self.request.has("--cuts"))
    }
}

pub fn always(_: &Case) -> bool {
    true
}

/// For what only a later step can act on.
pub fn never(_: &Case) -> bool {
    false
}

pub fn looks(case: &Case) -> bool {
    case.reads.looks
}

/// For what a plot does not have.
pub fn panes(case: &Case) -> bool {
    looks(case) && image(case)
}

pub fn colors(case: &Case) -> bool {
    looks(case)
        || (case.reads.colors && filter(case) && Coloring::one_color(case.layer()).is_some())
}

pub fn header(case: &Case) -> bool {
    if case.layer == 0 { case.reads.header } else { kind(case) }
}

pub fn voxels(case: &Case) -> bool {
    if case.layer == 0 { case.reads.voxels } else { kind(case) }
}

/// For what a layer hides.
pub fn filter(case: &Case) -> bool {
    case.reads.layers.contains(&case.layer)
        || (case.is_placed_by("--region") && case.layer().kind.is_regions())
        || (case.is_placed_by("--peak") && case.is_the_map())
}

/// For a layer's being there, and for what it is. Both may decide which others are read.
pub fn kind(case: &Case) -> bool {
    filter(case)
        || case.reads.chooses_layers
        || case.is_placed_by("--region")
        || case.is_placed_by("--peak")
}

pub fn frame(case: &Case) -> bool {
    kind(case) && !case.reads.every_frame.contains(&case.layer)
}

/// A segmentation has no values for a threshold to cut.
pub fn threshold(case: &Case) -> bool {
    let plain = case.without([Restyle::Threshold(None)]);
    filter(case) && (case.finds_clusters() || plain.filter() != case.layer().filter())
}

/// A map's range hides values, and a rendering shows its scan's window only on a cut face.
pub fn window(case: &Case) -> bool {
    let is_whole = case.document.view.rendering().is_some_and(|rendering| !rendering.clip);
    let is_unseen =
        case.document.is_only_rendered() && is_whole && case.layer().kind == Content::Anatomy;
    let hides = || case.without([Restyle::Window(None)]).filter() != case.layer().filter();
    let is_binned =
        case.document.layout.plot() == Some(PlotKind::Histogram) && looks(case) && filter(case);
    (panes(case) && !is_unseen) || is_binned || (filter(case) && hides())
}

pub fn connectivity(case: &Case) -> bool {
    filter(case)
        && (case.reads.lesions
            || case.layer().has_step(Work::Regions)
            || case.layer().has_step(Work::Drawing)
            || case.layer().filter().hides_clusters()
            || (case.finds_clusters() && case.is_the_map()))
}

/// Beside its look, an outline or a solid says that a scan is no anatomy.
pub fn painting(case: &Case) -> bool {
    let plain = || case.without([Restyle::Outline(false), Restyle::Solid(false)]);
    panes(case) || (kind(case) && plain().kind != case.layer().kind)
}

pub fn isolines(case: &Case) -> bool {
    looks(case) && planes(case) && !case.layer().isolines().is_empty()
}

/// A scan that is drawn as edges is not the map that has clusters.
pub fn edges(case: &Case) -> bool {
    looks(case) || case.finds_clusters()
}

pub fn carving(case: &Case) -> bool {
    image(case) && case.document.layers.iter().skip(1).any(|layer| layer.kind.is_regions())
}

pub fn sampling(case: &Case) -> bool {
    case.reads.sampling && filter(case)
}

pub fn name(case: &Case) -> bool {
    let (document, layer) = (case.document, case.layer());
    let is_beside = layer.role == Role::Scan && document.stacks().len() > 1;
    let is_lettered =
        !document.bare && (document.has_bar(layer) || is_beside || document.has_legend);
    case.reads.names || (looks(case) && (is_lettered || document.has_circles()))
}

pub fn picked(case: &Case) -> bool {
    let document = case.document;
    if document.has_circles() { looks(case) } else { document.heeds_pick() }
}

pub fn cursor(case: &Case) -> bool {
    case.reads.cursor
}

pub fn axis(case: &Case) -> bool {
    case.reads.axis
        || case.is_placed_by("--index")
        || (case.reads.image && case.request.has("--pan"))
}

pub fn planes(case: &Case) -> bool {
    case.reads.planes
}

pub fn image(case: &Case) -> bool {
    case.reads.image
}

pub fn sides(case: &Case) -> bool {
    looks(case) && planes(case)
}

pub fn title(case: &Case) -> bool {
    case.reads.title
}

pub fn legend(case: &Case) -> bool {
    looks(case) && Legend::of(case.document).names().next().is_some()
}

pub fn animation(case: &Case) -> bool {
    looks(case)
        && (case.request.wanted.animation != Some(Animation::Frames) || case.document.has_frames())
}

/// Whether every mark that has this name is on some pane.
pub fn marks(case: &Case, name: &str) -> bool {
    let page = Page::new(case.document, hw6_graphics::Size::new(1000.0, 1000.0));
    let mut marks = case.document.marks.iter().filter(|mark| mark.name() == name);
    case.reads.marks
        || (looks(case) && marks.all(|mark| page.panes.iter().any(|pane| mark.is_in(pane))))
}
