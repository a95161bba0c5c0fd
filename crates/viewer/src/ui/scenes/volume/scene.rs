//! Joins the model to its renderer, its caches and the scans that it can switch to.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use hw6_graphics::{Canvas, Pixmap, Rect, Size, Stroke};

use super::bindings::{Action, BINDINGS};
use super::describe;
use super::model::VolumeModel;
use super::plots::Plots;
use super::reader::Reader;
use super::subjects::{Choice, Subjects};
use crate::figure::{Figure, Layout, Renderer, View, new_pixmap};
use crate::scan::{Error, Fault};
use crate::ui::input::{self, Button, Event, Instruction, Pick};
use crate::ui::panel::{Histogram, KEYS, PanelContent};
use crate::ui::scene::{Reply, Scene};

/// A moving rendering is made coarse enough to take about this many seconds.
const MOVING_SECONDS: f64 = 0.014;
/// It is made coarser after taking this long, while there is still time for 30 frames a second.
const TOO_SLOW_SECONDS: f64 = 0.021;
/// With one ray for a larger square of pixels than this, anatomy is hard to make out.
const MAX_COARSENESS: f64 = 10.0;
/// A rendering is drawn sharp once it is let go, or has been still for this long.
const STILL_SECONDS: f64 = 0.045;

pub struct VolumeScene {
    model: VolumeModel,
    /// What a reset comes back to.
    first: VolumeModel,
    renderer: Renderer,
    subjects: Option<Subjects>,
    /// Of each scan by its layer, and of the first. Each is made when it is first shown.
    histograms: HashMap<usize, Histogram>,
    plots: Plots,
    reader: Reader,
    patience: Duration,
    motion: Motion,
}

/// Chooses how finely a rendering is drawn.
#[derive(Default)]
struct Motion {
    /// Since the last change, or `None` before the first tick after it, whose time came before it.
    still_seconds: Option<f64>,
    sharp_seconds: f64,
}

impl VolumeScene {
    pub fn new(figure: Figure, subjects: Option<Subjects>) -> Self {
        let model = VolumeModel::new(figure);
        let (renderer, motion) = Default::default();
        Self {
            first: model.clone(),
            model,
            renderer,
            subjects,
            histograms: HashMap::new(),
            plots: Plots::default(),
            reader: Reader::default(),
            patience: Duration::MAX,
            motion,
        }
    }

    /// Whether the last picture was drawn with fewer rays than pixels.
    fn is_coarse(&self) -> bool {
        self.renderer.coarseness > 1
    }

    fn tick(&mut self, seconds: f64) -> Reply {
        let mut reply = Reply::Nothing;
        let still_seconds = self.motion.still_seconds.map_or(0.0, |so_far| so_far + seconds);
        self.motion.still_seconds = Some(still_seconds);
        if self.is_coarse() && still_seconds >= STILL_SECONDS {
            reply = Reply::Redraw;
        }
        if self.model.tick(seconds) {
            self.motion.still_seconds = None;
            reply = Reply::Redraw;
        }
        reply = reply.max(self.fetch_subject());
        let fetched = self.reader.fetch_frames(&mut self.model, self.patience);
        if fetched == Reply::Redraw {
            self.motion.still_seconds = None;
        }
        if self.plots.poll() {
            reply = Reply::Redraw;
        }
        if let Some(damage) = self.reader.check_files(&self.model.figure.layers) {
            self.model.failure = Some(damage);
            reply = reply.max(Reply::RedrawPanel);
        }
        reply.max(fetched)
    }

    fn fetch_subject(&mut self) -> Reply {
        let Some(subjects) = &mut self.subjects else { return Reply::Nothing };
        match subjects.poll() {
            None if subjects.is_waiting => return Reply::RedrawPanel,
            None => return Reply::Nothing,
            Some(Err(error)) => self.model.failure = Some(error),
            Some(Ok(layers)) => {
                let keeps_window = subjects.choice.series.is_none();
                self.first.replace_layers(layers.clone(), keeps_window);
                self.model.replace_layers(layers, keeps_window);
                self.histograms.clear();
            }
        }
        Reply::Redraw
    }

    fn choose_series(&mut self, series: Option<usize>) -> Reply {
        if let Some(subjects) = self.subjects.as_mut().filter(|_| series.is_some()) {
            self.model.failure = None;
            subjects.choose(Choice { series, ..subjects.choice });
        }
        Reply::RedrawPanel
    }

    /// The number of the series that is `step` on from the one last asked for, among those that open.
    fn series_after(&self, step: isize) -> Option<usize> {
        let details = self.model.figure.scan().details();
        let now = self.subjects.as_ref()?.choice.series.or(details.open_series)?;
        let mut numbers = details
            .series
            .iter()
            .filter(|series| series.problem.is_none())
            .map(|series| series.number);
        if step > 0 {
            numbers.find(|&number| number > now)
        } else {
            numbers.rfind(|&number| number < now)
        }
    }

    fn paint_figure(&mut self, picture: &mut Pixmap) -> Result<(), Error> {
        let VolumeModel { figure, has_plot, .. } = &self.model;
        self.renderer.draw(figure, picture)?;
        let page = crate::figure::Page::new(figure, picture.size());
        // A single pane has no crosshair to show whose time course is plotted.
        if let (true, Layout::Single, [pane, ..]) = (*has_plot, &figure.layout, &page.panes[..])
            && pane.is_flat()
        {
            picture.stroke_circle(
                pane.pixel_of(figure.cursor),
                6.0 * figure.scale,
                Stroke::new(1.5 * figure.scale, KEYS),
            );
        }
        Ok(())
    }

    fn error(&self, fault: Fault) -> Error {
        fault.in_file(self.model.figure.scan().path())
    }
}

impl Scene for VolumeScene {
    fn handle(&mut self, event: Event, picture: Size) -> Reply {
        let action = input::action_for(BINDINGS, event);
        if action.is_some() {
            self.model.failure = None;
        }
        match (action, event) {
            (Some(Action::Edit(edit)), _) => self.model.edit(edit),
            (Some(Action::Point(gesture)), _) => {
                self.model.point(gesture, picture, &mut self.renderer);
            }
            (Some(Action::PrintCommand), _) => return Reply::PrintCommand,
            (Some(Action::MoveSeries(step)), _) => {
                return self.choose_series(self.series_after(step));
            }
            (Some(Action::MoveSubject(step)), _) => {
                self.subjects.iter_mut().for_each(|subjects| subjects.move_by(step));
                return Reply::RedrawPanel;
            }
            (None, Event::Pick(Pick::Series(series))) => return self.choose_series(Some(series)),
            (None, Event::Pick(Pick::Layer(layer))) => {
                self.model.picked = layer.min(self.model.figure.layers.len() - 1);
            }
            (None, Event::Hover(pointer)) => {
                self.model.pointer = pointer;
                return Reply::RedrawPanel;
            }
            (None, Event::Tick(seconds)) => return self.tick(seconds),
            (None, Event::Release(..)) if self.is_coarse() => {
                self.motion.still_seconds = Some(STILL_SECONDS);
                return Reply::Redraw;
            }
            (None, Event::Release(Button::Left, _)) if self.model.figure.is_resliced() => {
                self.model.settle_cursor();
            }
            (None, _) => return Reply::Nothing,
        }
        self.reader.fetch_frames(&mut self.model, self.patience);
        self.motion.still_seconds = None;
        Reply::Redraw
    }

    fn set_patience(&mut self, patience: Duration) {
        self.patience = patience;
    }

    fn reset(&mut self) {
        self.model = self.first.clone();
    }

    fn paint(&mut self, picture: &mut Pixmap, is_for_file: bool) -> Result<(), Error> {
        let is_rendered = matches!(self.model.figure.view, View::Render(_));
        let is_moving = is_rendered
            && !is_for_file
            && self.motion.still_seconds.is_none_or(|seconds| seconds < STILL_SECONDS);
        self.renderer.coarseness = if is_moving {
            (self.motion.sharp_seconds / MOVING_SECONDS).sqrt().ceil().min(MAX_COARSENESS) as usize
        } else {
            1
        };
        let start = Instant::now();
        if self.model.has_plot {
            let height = self.model.figure_size(picture.size()).height;
            let mut upper =
                new_pixmap(picture.width(), height as usize).map_err(|fault| self.error(fault))?;
            self.paint_figure(&mut upper)?;
            picture.draw_pixmap(&upper, 0, 0);
            let area = Rect { top: height, ..picture.bounds() };
            self.plots.draw(picture, area, &self.model.figure, self.patience);
        } else {
            self.paint_figure(picture)?;
        }
        if is_rendered && !self.is_coarse() {
            self.motion.sharp_seconds = start.elapsed().as_secs_f64();
        } else if is_rendered && start.elapsed().as_secs_f64() > TOO_SLOW_SECONDS {
            // The view has become harder to draw since it was last sharp.
            self.motion.sharp_seconds *= 2.0;
        }
        Ok(())
    }

    fn title(&self) -> String {
        self.model.figure.scan().name()
    }

    fn status(&mut self, picture: Size) -> String {
        let status = match (&self.model.failure, &self.subjects) {
            (Some(error), _) => error.to_string(),
            (_, Some(subjects)) if subjects.is_waiting => {
                format!("Loading… {}%", subjects.percent().unwrap_or(0))
            }
            _ if !self.model.wanted_frames.is_empty() && self.model.playing.is_none() => {
                format!("Reading frame {}… {}%", self.model.frame(), self.reader.percent)
            }
            _ => describe::status(&self.model, &mut self.renderer, picture),
        };
        match self.subjects.as_ref().filter(|subjects| subjects.count > 1) {
            Some(subjects) => {
                format!("Scan {} of {}  |  {status}", subjects.choice.subject + 1, subjects.count)
            }
            None => status,
        }
    }

    fn panel(&mut self) -> PanelContent {
        let figure = &self.model.figure;
        let scan = self.model.picked_scan();
        let histogram = self
            .histograms
            .entry(scan)
            .or_insert_with(|| describe::histogram(&figure.layers[scan].scan));
        let mut notes = describe::notes(figure.scan());
        // The scans of a cohort often share one name, and differ in their folders.
        if self.subjects.as_ref().is_some_and(|subjects| subjects.count > 1) {
            notes.insert(0, figure.scan().path().display().to_string());
        }
        notes.splice(0..0, self.reader.damage().map(Error::to_string));
        PanelContent {
            notes,
            sections: describe::sections(&self.model),
            histogram: describe::marked(histogram, &self.model, &mut self.renderer),
        }
    }

    fn instructions(&self) -> Vec<Instruction> {
        input::instructions(BINDINGS)
    }

    fn as_figure(&self) -> Option<&Figure> {
        Some(&self.model.figure)
    }
}
