//! The one way in which a document changes. Flags, the prompt, keys, the pointer, widgets and the
//! library all build these values.

use std::collections::BTreeSet;
use std::sync::Arc;

use common::Axis;
use hw6_graphics::Color;

use super::absent::Absent;
use super::arrangement::{Arrange, Arrangement};
use super::cursor::{Goto, in_range};
use super::framing::Framing;
use super::layer::Layer;
use super::mark::Mark;
use super::model::Document;
use super::style::Restyle;
use super::verdict::Verdict;
use super::view::{Cuts, Layout, Pans, Part};
use crate::scan::{Content, Error, Frame, Progress};
use crate::steps::{Step, Stroke};

#[derive(Clone, Debug)]
pub enum Edit {
    Arrange(Arrange),
    /// A montage through the strongest peaks.
    CutThroughPeaks,
    Cursor(Goto),
    Sphere(Option<f64>),
    Framing(Framing),

    /// These are of one layer.
    Style(Restyle),
    Only(String),
    Except(String),
    Solid,
    Step(Step),
    /// Those that have this flag.
    RemoveSteps(&'static str),
    /// Gives the step of this rank another value, or with none removes it.
    ChangeStep(usize, Option<Step>),
    Formula(String),
    Draw(Stroke),
    /// The regions of these names, in place of those that were locked.
    Lock(String),
    /// Reads a frame that is asked for by its number. With none, the layer is all its frames again.
    ChooseFrame(Option<i128>),
    /// Shows one that has been read.
    ShowFrame(Arc<Frame>),
    Pick,
    Close,
    /// So many places up. The first scan stays first.
    Move(isize),

    Add(Box<Layer>),
    /// Keeps one that did not open.
    LeaveOut(Box<Absent>),
    /// The same scans, or more, as they were read in another way.
    Layers(Vec<Layer>),
    /// Another first scan, and the layers over it.
    Scan(Vec<Layer>),
    /// Shows the planes as the first scan would open with them.
    FromItsPlane,
    /// One that was edited elsewhere, or that there was before.
    Replace(Box<Document>),

    /// Its places are given as a user's coordinates.
    Measure(Mark),
    Marks(Vec<Mark>),
    /// Those that have this name.
    ClearMarks(&'static str),

    Verdict(Option<Verdict>),

    Neurological(bool),
    Title(Option<String>),
    Background(Option<Color>),
    Legend(bool),
    Bare(bool),
    Hide(BTreeSet<Part>),
    Show(BTreeSet<Part>),
    Scale(f64),
    Warn(String),
}

impl Edit {
    /// What it does to the arrangement, whatever the scans.
    pub fn arrangement(&self) -> Option<Arrange> {
        match self {
            Self::Arrange(edit) => Some(edit.clone()),
            Self::CutThroughPeaks => Some(Arrange::Layout(Layout::montage(Cuts::At(vec![0.0])))),
            Self::Solid => Some(Arrange::Render),
            _ => None,
        }
    }
}

impl Document {
    /// `layer` is the one that a layer's edit is of. On failure nothing has changed.
    pub fn apply(&mut self, layer: usize, edit: Edit, progress: &Progress) -> Result<(), Error> {
        let mut edited = self.clone();
        if let Some(arrange) = edit.arrangement() {
            edited.arrange(&arrange)?;
        }
        edited.change(layer, edit, progress)?;
        edited.work_out(progress)?;
        edited.share_ranges();
        *self = edited;
        Ok(())
    }

    /// For an edit that reads no file, of the picked layer.
    pub fn edit(&mut self, edit: impl Into<Edit>) -> Result<(), Error> {
        self.apply(self.picked(), edit.into(), &Progress::default())
    }

    pub(super) fn arrange(&mut self, edit: &Arrange) -> Result<(), Error> {
        let mut arrangement = self.arrangement();
        arrangement.apply(edit)?;
        Arrangement { view: self.view, layout: self.layout, axis: self.axis, turn: self.turn } =
            arrangement;
        Ok(())
    }

    fn change(&mut self, layer: usize, edit: Edit, progress: &Progress) -> Result<(), Error> {
        match edit {
            Edit::Arrange(Arrange::Turn(Some(_))) => self.check_can_be_turned()?,
            Edit::Arrange(Arrange::Layout(Layout::Montage { cuts: Cuts::At(places), .. })) => {
                self.check_cuts(&places)?;
            }
            // In glass, a thresholded scan with nothing over it is itself the map.
            Edit::Arrange(Arrange::Layout(Layout::Glass)) => {
                if let [only] = &mut self.layers[..]
                    && only.kind == Content::Anatomy
                    && only.is_thresholded()
                {
                    only.restyle(Restyle::Content(Some(Content::Map)));
                }
            }
            Edit::Arrange(_) => {}
            Edit::CutThroughPeaks => {
                self.layout = Layout::montage(Cuts::At(self.cuts_through_peaks()?));
            }
            Edit::Cursor(goto) => self.cursor = self.place_for(layer, &goto)?,
            Edit::Sphere(radius) => self.sphere = radius,
            Edit::Framing(framing) => self.reframe(framing),

            Edit::Style(restyle) => self.layers[layer].restyle(restyle),
            Edit::Only(names) => {
                let labels = self.regions_named(layer, &names)?;
                self.layers[layer].restyle(Restyle::Only(Some(labels)));
            }
            Edit::Except(names) => {
                let labels = self.regions_named(layer, &names)?;
                self.layers[layer].restyle(Restyle::Except(Some(labels)));
            }
            Edit::Solid => {
                self.layers[layer].check_has_regions()?;
                self.layers[layer].restyle(Restyle::Solid(true));
            }
            Edit::Step(step) => self.layers[layer].add_step(step),
            Edit::RemoveSteps(flag) => self.layers[layer].remove_steps(flag),
            Edit::ChangeStep(rank, step) => self.layers[layer].change_step(rank, step)?,
            Edit::Draw(stroke) => self.draw(layer, &stroke, progress)?,
            Edit::Lock(names) => {
                let labels = self.regions_named(layer, &names)?;
                self.layers[layer].restyle(Restyle::Locked(labels.into_iter().collect()));
            }
            Edit::Formula(text) => self.set_formula(layer, text)?,
            Edit::ChooseFrame(number) => {
                let layer = &mut self.layers[layer];
                let (scan, wanted) = (&layer.scan, number.unwrap_or(0));
                layer.show_frame(
                    in_range(scan, "--frame", "the frames run", wanted, scan.frames())?,
                    progress,
                )?;
                layer.is_frame_chosen = number.is_some();
            }
            Edit::ShowFrame(frame) => self.layers[layer].frame = frame,
            Edit::Pick => self.picked = Some(layer),
            Edit::Close => self.close(layer)?,
            Edit::Move(places) => self.move_layer(layer, places)?,

            Edit::Add(layer) => self.add(*layer)?,
            Edit::LeaveOut(absent) => self.absent.push(*absent),
            Edit::Layers(layers) => self.set_layers(layers)?,
            Edit::Scan(layers) => self.set_scan(layers)?,
            Edit::FromItsPlane => {
                self.arrange(&Arrange::Axis(self.scan().plane()))?;
                self.pans = Pans::default();
            }
            Edit::Replace(document) => *self = *document,

            Edit::Measure(mark) => self.marks.push(mark.map(|place| self.scan().place_at(place.0))),
            Edit::Marks(marks) => self.marks = marks,
            Edit::ClearMarks(name) => self.marks.retain(|mark| mark.name() != name),

            Edit::Verdict(verdict) => self.verdict = verdict,

            Edit::Neurological(is_on) => {
                self.neurological = is_on;
                if is_on && self.scan().sides(Axis::X).is_none() {
                    self.warn("--neurological mirrors the picture, but this scan does not say which side is left".into());
                }
            }
            Edit::Title(title) => self.title = title,
            Edit::Background(color) => self.background = color,
            Edit::Legend(is_on) => self.has_legend = is_on,
            Edit::Bare(is_on) => self.bare = is_on,
            Edit::Hide(parts) => self.hidden.extend(parts),
            Edit::Show(parts) => self.hidden.retain(|part| !parts.contains(part)),
            Edit::Scale(scale) => self.scale = scale,
            Edit::Warn(doubt) => self.warn(doubt),
        }
        Ok(())
    }

    pub(super) fn warn(&mut self, doubt: String) {
        if !self.doubts.contains(&doubt) {
            self.doubts.push(doubt);
        }
    }
}

impl From<Arrange> for Edit {
    fn from(edit: Arrange) -> Self {
        Self::Arrange(edit)
    }
}

impl From<Goto> for Edit {
    fn from(goto: Goto) -> Self {
        Self::Cursor(goto)
    }
}

impl From<Framing> for Edit {
    fn from(framing: Framing) -> Self {
        Self::Framing(framing)
    }
}

impl From<Restyle> for Edit {
    fn from(restyle: Restyle) -> Self {
        Self::Style(restyle)
    }
}
