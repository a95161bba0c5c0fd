//! A scan, the frame of it that is shown, and how it looks.

use std::path::PathBuf;
use std::sync::Arc;

use super::origin::{Listed, Origin};
use super::style::{Restyle, Style};
use crate::formats::SeriesChoice;
use crate::measure::{Filter, Signs, Source};
use crate::numbers::precise;
use crate::scan::{Content, Error, Frame, LABEL_SLACK, LabelTable, Pick, Progress, Scan, Window};
use crate::space::Affine;
use crate::steps::Mixing;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It has panes of its own, and the overlays after it lie on it.
    Scan,
    /// `rank` counts a document's overlays from 0, so that each mask has another colour.
    Overlay { rank: usize },
}

/// A layer's files as they were asked for, before any pattern was filled in from the scan's path.
#[derive(Clone, Debug, Default)]
pub struct Asked {
    pub path: Option<PathBuf>,
    pub labels: Option<PathBuf>,
    pub series: Option<SeriesChoice>,
}

#[derive(Clone, Debug)]
pub struct Layer {
    pub origin: Origin,
    pub steps: Vec<Listed>,
    /// What the steps make of the origin, which is what is shown and measured.
    pub scan: Arc<Scan>,
    pub asked: Asked,
    pub role: Role,
    /// Whether it is an image or regions, as [`decide_kind`](Self::decide_kind) found.
    pub kind: Content,
    /// What its formula or its steps say that it holds.
    pub made_as: Option<Content>,
    pub frame: Arc<Frame>,
    /// Whether the frame was asked for, and is not just the first.
    pub is_frame_chosen: bool,
    pub style: Style,
    /// The range that it has in common with the maps beside it, unless its style has one.
    pub shared_span: Option<[f64; 2]>,
    pub labels: Option<Arc<LabelTable>>,
    /// From an index on its grid to the document's world.
    pub affine: Affine,
    /// What a user must be told of how it was read.
    pub warnings: Vec<String>,
}

/// Layers are equal if they show the very same voxels in the same way.
impl PartialEq for Layer {
    fn eq(&self, other: &Self) -> bool {
        let labels = |layer: &Self| layer.labels.as_ref().map(Arc::as_ptr);
        Arc::ptr_eq(&self.scan, &other.scan)
            && self.definition() == other.definition()
            && Arc::ptr_eq(&self.frame, &other.frame)
            && (labels(self), self.shared_span) == (labels(other), other.shared_span)
            && (self.role, self.kind, self.is_frame_chosen)
                == (other.role, other.kind, other.is_frame_chosen)
            && (&self.style, &self.steps, self.affine) == (&other.style, &other.steps, other.affine)
    }
}

impl Layer {
    pub fn new(scan: Arc<Scan>, role: Role) -> Self {
        let labels = scan.own_labels().cloned();
        let mut layer = Self {
            origin: Origin {
                scan: Arc::clone(&scan),
                labels: labels.clone(),
                kind: None,
                calculation: None,
            },
            steps: Vec::new(),
            frame: Arc::clone(scan.first_frame()),
            labels,
            affine: scan.grid().affine,
            scan,
            asked: Asked::default(),
            role,
            kind: Content::Anatomy,
            made_as: None,
            is_frame_chosen: false,
            style: Style::default(),
            shared_span: None,
            warnings: Vec::new(),
        };
        layer.decide_kind();
        layer
    }

    /// Settles what it is: as the user or a step says, or else its labels, its header or its values. A scan
    /// is anatomy unless something says otherwise, as a setting that only suits overlays does.
    pub fn decide_kind(&mut self) {
        let (scan, style) = (&self.scan, &self.style);
        let is_painted =
            self.role != Role::Scan || style.outline || style.solid || !style.pick.is_all();
        let image = if is_painted { Content::Map } else { Content::Anatomy };
        self.kind = match (style.content.or(self.made_as), &self.labels) {
            (Some(Content::Anatomy), _) => image,
            (Some(said), _) => said,
            _ if !style.isolines.is_empty() && !scan.is_segmentation() => image,
            (_, Some(table)) if table.is_probabilistic && scan.frames() > 1 => image,
            (_, Some(_)) => Content::Labels,
            _ if scan.details().is_labels && scan.has_whole_values() => Content::Labels,
            _ if scan.details().is_labels => image,
            _ if !is_painted => Content::Anatomy,
            _ => match scan.content_as_overlay() {
                // An atlas that has only its first region looks like a mask.
                Content::Mask if !style.pick.is_all() && scan.real_range()[1].round() != 255.0 => {
                    Content::Labels
                }
                content => content,
            },
        };
    }

    /// Changes its settings, some of which say what it is.
    pub fn restyle(&mut self, edit: Restyle) {
        let telling = |style: &Style| {
            (
                style.content,
                style.outline,
                style.solid,
                style.pick.is_all(),
                style.isolines.is_empty(),
            )
        };
        let before = telling(&self.style);
        self.style.apply(edit);
        if telling(&self.style) != before {
            self.decide_kind();
        }
    }

    /// Takes the settings of another subject's layer, and its kind where the values leave that
    /// open. A prediction that found one class looks like a mask, and so does an empty map.
    pub fn follow(&mut self, old: &Self, pick: Pick) {
        self.restyle(Restyle::Whole(Box::new(Style { pick, ..old.style.clone() })));
        let keeps_kind = match (old.kind, self.kind) {
            (Content::Map, Content::Mask | Content::Labels) => self.labels.is_none(),
            (Content::Labels, Content::Mask | Content::Map) => self.scan.has_whole_values(),
            _ => false,
        };
        if keeps_kind && self.made_as.is_none() {
            self.restyle(Restyle::Content(Some(old.kind)));
        }
    }

    /// What it would be as an overlay, for an answer that takes the first scan for a mask.
    pub fn as_overlay(&self) -> Self {
        let mut layer = Self { role: Role::Overlay { rank: 0 }, ..self.clone() };
        layer.decide_kind();
        layer
    }

    /// Reads a frame, or the last if there are fewer. On failure it keeps the one that it has.
    pub fn show_frame(&mut self, number: usize, progress: &Progress) -> Result<(), Error> {
        self.frame = self.scan.frame(number.min(self.scan.frames() - 1), progress)?;
        Ok(())
    }

    /// Whether it stands for all the frames of a series, and not for one that was asked for.
    pub fn is_series(&self) -> bool {
        self.scan.frames() > 1 && !self.is_frame_chosen
    }

    /// Whether its values are mixed between voxels. Masks and labels never are.
    pub fn is_smooth(&self) -> bool {
        let may_be_mixed = match self.kind {
            Content::Anatomy => self.scan.content().is_image(),
            Content::Map => !self.scan.details().is_color,
            Content::Mask | Content::Labels => false,
        };
        may_be_mixed && !self.style.blocky
    }

    /// Whether its values may be interpolated for a file, which is stricter than for the eye.
    pub fn mixing(&self) -> Mixing {
        match self.style.content {
            _ if self.kind.is_regions() || self.style.blocky => Mixing::Never,
            Some(_) => Mixing::Always,
            None => Mixing::UnlessLabels,
        }
    }

    /// A map's range on one side of zero has no colour for the other side, nor, unless there is a
    /// threshold, for what is nearer to zero.
    pub fn filter(&self) -> Filter {
        let style = &self.style;
        let range = style.window.filter(|_| self.kind == Content::Map).map(Window::ends);
        let (side, near_end) = match range {
            Some([low, _]) if low >= 0.0 => (Signs::Positive, low),
            Some([_, high]) if high <= 0.0 => (Signs::Negative, -high),
            _ => (Signs::Both, 0.0),
        };
        // A window is kept by its width and level, which leaves an end's last digits to chance.
        let near_end = precise(near_end, 12).parse().unwrap_or(near_end);
        let given = style.threshold.unwrap_or(near_end);
        // A segmentation's values are only the numbers of its regions.
        let threshold = if self.scan.is_segmentation() { 0.0 } else { given };
        Filter {
            threshold,
            signs: style.tail.unwrap_or(side),
            hides_zero: threshold > 0.0
                || style.tail.is_some_and(|tail| tail != Signs::Both)
                || style.least_cluster > 1
                || !style.pick.is_all(),
            least_voxels: style.least_cluster,
            connectivity: style.connectivity,
            pick: style.pick.clone(),
            least_probability: if self.scan.probabilities().is_some() { given } else { 0.0 },
        }
    }

    /// Whether it has been told which values count, as its clusters need.
    pub fn is_thresholded(&self) -> bool {
        self.style.threshold.is_some() || self.filter().threshold > 0.0
    }

    /// Values nearer to zero than this are clear, and are in no region. A rescale may have left the
    /// zero of a mask or an atlas a little off.
    pub fn least_magnitude(&self) -> f64 {
        let rescale = self.scan.rescale();
        let stored_zero = rescale.apply(rescale.undo(0.0).round()).abs();
        let floor = match self.kind {
            Content::Labels => 0.5,
            Content::Mask if stored_zero <= LABEL_SLACK && stored_zero > 0.0 => {
                stored_zero.next_up()
            }
            _ => 0.0,
        };
        self.filter().threshold.max(floor)
    }

    /// What is measured or written of it.
    pub fn source(&self) -> Result<Source, Error> {
        self.unsifted().sifted()
    }

    /// With 0 in the hidden voxels that their own values do not give away.
    pub fn sifted(&self) -> Result<Self, Error> {
        Ok(Self { frame: self.source()?.frame, ..self.clone() })
    }

    /// Its [source](Self::source) at no cost, for what does not depend on its clusters or has [sifted](Source::sifted) it.
    pub fn unsifted(&self) -> Source {
        Source {
            scan: Arc::clone(&self.scan),
            frame: Arc::clone(&self.frame),
            affine: self.affine,
            content: self.kind,
            labels: self.labels.clone(),
            filter: self.filter(),
            least_magnitude: self.least_magnitude(),
        }
    }

    /// With nothing hidden.
    pub fn unfiltered(&self) -> Source {
        Source { filter: Filter::NONE, ..self.unsifted() }
    }

    /// The window that a slice of it has until one is chosen. What a filter hides is black, so a
    /// signed map's lowest values must not be.
    pub fn first_window(&self) -> Window {
        let (window, [lowest, _]) = (self.scan.first_window(), self.scan.real_range());
        let filter = self.filter();
        let shows_lowest = filter.hides_any() && !filter.hidden_values().contains(lowest);
        let [_, high] = window.ends();
        let widened = (lowest < 0.0 && shows_lowest && !self.scan.is_ct())
            .then_some([lowest - 0.3 * (high - lowest), high]);
        self.shared_span.or(widened).and_then(Window::spanning).unwrap_or(window)
    }

    pub fn is_shown(&self) -> bool {
        !self.style.is_hidden && self.style.opacity != Some(0.0)
    }
}
