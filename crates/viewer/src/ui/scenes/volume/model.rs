//! All that the volume scene's actions change.

use std::collections::BTreeMap;
use std::mem::discriminant;
use std::path::PathBuf;
use std::sync::Arc;

use hw6_graphics::{Point, Size};

use super::drawing::toolbox::Toolbox;
use super::tool::{End, Tool};
use crate::document::{
    Document, Edit, Goto, Layer, Projection, Ramp, Rendering, Restyle, Shelf, View,
    is_each_subjects, pick_by_name,
};
use crate::layout::Page;
use crate::scan::{Error, Progress};
use crate::settings::session::Surroundings;
use crate::space::{Place, Vec3};

/// The share of the picture's height that the plots take.
const PLOT_SHARE: f64 = 0.27;

#[derive(Clone)]
pub struct VolumeModel {
    /// It changes only by [`apply_to`](Self::apply_to).
    document: Document,
    /// The scans that it steps through. They are others only once a session has been opened.
    pub cohort: Arc<[Option<PathBuf>]>,
    /// Its scan's place in the cohort.
    pub subject: usize,
    /// What a reset comes back to: the document as it was when its files last changed.
    pub home: Arc<Document>,
    pub shelf: Shelf,
    /// The session that was opened, or last saved.
    pub file: Option<PathBuf>,
    /// What M and E come back to.
    pub projection: Projection,
    pub thickness: Option<usize>,
    pub rendering: Rendering,
    pub is_spinning: bool,
    /// While the frames play, the seconds for which this one has shown.
    pub playing: Option<f64>,
    /// By layer, the frames that have been asked for and are not yet read.
    pub wanted_frames: BTreeMap<usize, usize>,
    pub has_plot: bool,
    /// Whether the plot is of the region at the cursor, and not of the voxel.
    pub plots_region: bool,
    pub tool: Option<Tool>,
    pub toolbox: Toolbox,
    pub pointer: Option<Point>,
    /// Why the last scan or frame that was asked for is not shown.
    pub failure: Option<Error>,
    /// Whether the present drag began on one of the crosshair's handles.
    pub holds_handle: bool,
    /// The end of a mark that it began on.
    pub held_end: Option<End>,
    /// Where the cursor waits in a scan that does not reach its place in the world, and that place.
    displaced: Option<(Place, Vec3)>,
}

impl VolumeModel {
    pub fn new(document: Document) -> Self {
        let mut model = Self {
            home: Arc::new(document.clone()),
            document,
            cohort: Arc::default(),
            subject: 0,
            file: None,
            shelf: Shelf::default(),
            projection: Projection::Maximum,
            thickness: None,
            rendering: Rendering::new(Ramp::Auto),
            is_spinning: false,
            playing: None,
            wanted_frames: BTreeMap::new(),
            has_plot: false,
            plots_region: false,
            tool: None,
            toolbox: Toolbox::default(),
            pointer: None,
            failure: None,
            holds_handle: false,
            held_end: None,
            displaced: None,
        };
        model.remember_view();
        model
    }

    pub fn among(document: Document, around: Surroundings) -> Self {
        let Surroundings { cohort, subject, shelf, file, .. } = around;
        Self { cohort, subject, shelf, file, ..Self::new(document) }
    }

    /// All of them that it knows.
    pub fn surroundings(&self) -> Surroundings {
        Surroundings {
            cohort: Arc::clone(&self.cohort),
            subject: self.subject,
            shelf: self.shelf.clone(),
            file: self.file.clone(),
            ..Surroundings::default()
        }
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn picked(&self) -> &Layer {
        &self.document.layers[self.document.picked()]
    }

    /// A layer's edit is of the picked one.
    pub fn apply(&mut self, edit: impl Into<Edit>) {
        self.apply_to(self.document.picked(), edit);
    }

    /// Edits the document, or else notes why not. If its files or steps change, it is the new home.
    pub fn apply_to(&mut self, layer: usize, edit: impl Into<Edit>) {
        let old = self.document.clone();
        if let Err(error) = self.document.apply(layer, edit.into(), &Progress::default()) {
            self.failure = Some(error);
        }
        if !Arc::ptr_eq(&old.base().origin.scan, &self.document.base().origin.scan) {
            self.shelf.keep(&old);
            self.tool = self.tool.as_ref().map(|tool| Tool::new(tool.kind));
        }
        if !old.is_made_like(&self.document) {
            self.home = Arc::new(self.document.clone());
            self.wanted_frames.clear();
            self.has_plot &= self.document.has_frames();
        }
        self.is_spinning &= discriminant(&old.view) == discriminant(&self.document.view);
        self.remember_view();
    }

    /// Shows one that was edited elsewhere, at its own frames.
    pub fn replace(&mut self, document: Document) {
        self.wanted_frames.clear();
        self.apply(Edit::Replace(Box::new(document)));
    }

    /// For the key that comes back to that kind of view.
    fn remember_view(&mut self) {
        match self.document.view {
            View::Slice => {}
            View::Slab { .. } | View::Spin { .. } => {
                (self.projection, self.thickness) = self.document.view.as_slab();
            }
            View::Render(rendering) => self.rendering = rendering,
        }
    }

    /// Goes back to the home document. The verdict stays, and so does what is on the shelf.
    pub fn reset(&mut self) {
        let (home, shelf) = (Arc::clone(&self.home), std::mem::take(&mut self.shelf));
        *self = Self {
            shelf,
            cohort: Arc::clone(&self.cohort),
            subject: self.subject,
            file: self.file.take(),
            home: Arc::clone(&home),
            ..Self::new(Document { verdict: self.document.verdict, ..Document::clone(&home) })
        };
    }

    /// The scan whose window the keys set: the picked layer, or the one that it lies on.
    pub fn picked_scan(&self) -> usize {
        self.document.scan_under(self.document.picked())
    }

    /// The layer whose frames the keys move through: the picked one, or else the scan under it, or
    /// else the last that has frames.
    pub fn timed_layer(&self) -> usize {
        let has_frames = |&layer: &usize| self.document.layers[layer].scan.frames() > 1;
        let near = [self.document.picked(), self.picked_scan()].into_iter().find(has_frames);
        near.unwrap_or(self.document.timed())
    }

    /// The frame of the [timed layer](Self::timed_layer) that is shown, or is about to be.
    pub fn frame(&self) -> usize {
        self.frame_of(self.timed_layer())
    }

    pub fn frame_of(&self, layer: usize) -> usize {
        self.wanted_frames.get(&layer).copied().unwrap_or(self.document.layers[layer].frame.number)
    }

    /// Asks for a frame of the timed layer, or for its last if there are fewer.
    pub fn show_frame(&mut self, number: usize) {
        let timed = self.timed_layer();
        self.wanted_frames.insert(timed, number.min(self.document.layers[timed].scan.frames() - 1));
    }

    /// The part of the picture that the document has, above any plots.
    pub fn figure_size(&self, picture: Size) -> Size {
        let share = if self.has_plot { PLOT_SHARE } else { 0.0 };
        Size::new(picture.width, picture.height - (share * picture.height).floor())
    }

    pub fn page(&self, picture: Size) -> Page {
        Page::new(&self.document, self.figure_size(picture))
    }

    /// Shows another subject's or another series's layers in the same view.
    pub fn replace_layers(&mut self, layers: Vec<Layer>, is_same_kind: bool) -> Result<(), Error> {
        let last_frames = layers.iter().map(|layer| layer.scan.frames() - 1).enumerate();
        let frames =
            last_frames.map(|(layer, last)| (layer, self.frame_of(layer).min(last))).collect();
        let waiting = self.displaced.filter(|&(cursor, _)| cursor == self.document.cursor);
        let world = waiting.map(|(_, world)| world).or(self.document.world());

        self.shelf.keep(&self.document);
        let mut document = self.moved(&self.document, layers.clone(), is_same_kind)?;
        let is_out_of_reach = |&world: &Vec3| document.edit(Goto::World(world)).is_err();
        self.displaced = world.filter(is_out_of_reach).map(|world| (document.cursor, world));
        let home = self.moved(&self.home, layers, is_same_kind);
        self.replace(document);
        if let Ok(mut home) = home {
            home.edit(Edit::Marks(self.document.marks.clone()))?;
            self.home = Arc::new(home);
        }
        self.wanted_frames = frames;
        Ok(())
    }

    fn moved(
        &self,
        old: &Document,
        mut layers: Vec<Layer>,
        is_same_kind: bool,
    ) -> Result<Document, Error> {
        for (number, (new, old)) in layers.iter_mut().zip(&old.layers).enumerate() {
            // One that all subjects share may have been worked on since these were read.
            if !is_each_subjects(number, old) {
                new.clone_from(old);
                continue;
            }
            let pick = pick_by_name(old, new)?;
            new.follow(old, pick);
            new.is_frame_chosen = old.is_frame_chosen;
            new.asked.series.clone_from(&old.asked.series);
        }
        let mut document = old.clone();
        document.edit(Edit::Scan(layers))?;
        document.edit(self.shelf.marks_for(old, &document))?;
        document.edit(self.shelf.verdict_for(old, &document))?;
        self.shelf.restore_drawings(&mut document)?;
        if !is_same_kind {
            let window = Restyle::Window(self.shelf.window_of(&document));
            document.apply(0, window.into(), &Progress::default())?;
            document.edit(Edit::FromItsPlane)?;
        }
        Ok(document)
    }
}
