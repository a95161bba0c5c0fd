//! Joins the model to its renderer, its caches and the scans that it can switch to.

use std::collections::HashMap;
use std::time::Duration;

use hw6_graphics::{Canvas, Color, Pixmap, Rect, Size};

use super::bindings::{Action, BINDINGS};
use super::describe;
use super::model::VolumeModel;
use super::painter::Painter;
use super::plots::Plots;
use super::reader::Reader;
use super::subjects::{Choice, Subjects};
use crate::figure::{Figure, Renderer};
use crate::output::files::picture_of;
use crate::scan::Error;
use crate::ui::input::{self, Button, Event, Instruction, Pick};
use crate::ui::panel::{Histogram, PanelContent};
use crate::ui::scene::{Reply, Scene};

pub struct VolumeScene {
    model: VolumeModel,
    /// What a reset comes back to.
    first: VolumeModel,
    painter: Painter,
    subjects: Subjects,
    /// Of each scan by its layer, and of the first. Each is made when it is first shown.
    histograms: HashMap<usize, Histogram>,
    plots: Plots,
    reader: Reader,
    patience: Duration,
}

impl VolumeScene {
    pub fn new(figure: Figure, subjects: Subjects) -> Self {
        let model = VolumeModel::new(figure);
        Self {
            first: model.clone(),
            model,
            painter: Painter::new(),
            subjects,
            histograms: HashMap::new(),
            plots: Plots::default(),
            reader: Reader::default(),
            patience: Duration::MAX,
        }
    }

    fn tick(&mut self, seconds: f64) -> Reply {
        let has_news = self.painter.tick(seconds) | self.plots.poll();
        let mut reply = if self.model.tick(seconds) { Reply::Redraw } else { Reply::Nothing };
        reply = reply.max(self.fetch_subject());
        reply = reply.max(self.reader.fetch_frames(&mut self.model, self.patience));
        if reply == Reply::Redraw {
            self.painter.figure_has_changed();
        }
        if let Some(damage) = self.reader.check_files(&self.model.figure.layers) {
            self.model.failure = Some(damage);
            reply = reply.max(Reply::RedrawPanel);
        }
        if has_news { Reply::Redraw } else { reply }
    }

    fn fetch_subject(&mut self) -> Reply {
        let Some((choice, loaded)) = self.subjects.poll(&self.model.figure.layers) else {
            return if self.subjects.awaited.is_some() {
                Reply::RedrawPanel
            } else {
                Reply::Nothing
            };
        };
        let is_same_kind = matches!(choice, Choice::Subject(_));
        let replaced = loaded.and_then(|layers| {
            self.first.replace_layers(layers.clone(), is_same_kind)?;
            self.model.replace_layers(layers, is_same_kind)
        });
        self.model.failure = replaced.err();
        self.histograms.clear();
        Reply::Redraw
    }

    fn choose_series(&mut self, series: Option<usize>) -> Reply {
        self.subjects.awaited = series.map(Choice::Series).or(self.subjects.awaited);
        Reply::RedrawPanel
    }

    /// The number of the series that is `step` on from the one last asked for, among those that open.
    fn series_after(&self, step: isize) -> Option<usize> {
        let details = self.model.figure.scan().details();
        let now = match self.subjects.awaited {
            Some(Choice::Series(series)) => series,
            _ => details.open_series?,
        };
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
                self.model.point(gesture, picture, &mut self.painter.renderer);
            }
            (Some(Action::PrintCommand), _) => return Reply::PrintCommand,
            (Some(Action::MoveSeries(step)), _) => {
                return self.choose_series(self.series_after(step));
            }
            (Some(Action::MoveSubject(step)), _) => {
                self.subjects.move_by(step);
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
            (None, Event::Release(..)) if self.painter.sharpen() => return Reply::Redraw,
            (None, Event::Release(Button::Left, _)) if self.model.figure.is_resliced() => {
                self.model.settle_cursor();
            }
            (None, _) => return Reply::Nothing,
        }
        self.reader.fetch_frames(&mut self.model, self.patience);
        self.painter.figure_has_changed();
        Reply::Redraw
    }

    fn set_patience(&mut self, patience: Duration) {
        self.patience = patience;
    }

    fn reset(&mut self) {
        self.model = self.first.clone();
        self.reader.fetch_frames(&mut self.model, self.patience);
        self.painter.figure_has_changed();
    }

    fn is_busy(&self) -> bool {
        self.painter.is_busy()
    }

    fn paint(&mut self, picture: &mut Pixmap, is_for_file: bool) -> Result<(), Error> {
        let figure = &self.model.figure;
        let height = self.model.figure_size(picture.size()).height;
        let size = [picture.width(), height as usize];
        if is_for_file {
            let mut upper = picture_of(size, &figure.scan().path())?;
            Renderer::default().draw(figure, &mut upper)?;
            picture.draw_pixmap(&upper, 0, 0);
        } else if let Some(upper) = self.painter.picture(figure, size, self.patience) {
            let upper = upper.as_ref().map_err(Error::clone)?;
            if upper.size() != picture.size() {
                picture.clear(Color::BLACK);
            }
            picture.draw_pixmap(upper, 0, 0);
        }
        if self.model.has_plot {
            let area = Rect { top: height, ..picture.bounds() };
            self.plots.draw(picture, area, figure, self.patience);
        }
        Ok(())
    }

    fn title(&self) -> String {
        self.model.figure.scan().name()
    }

    fn status(&mut self, picture: Size) -> String {
        let status = match (&self.model.failure, &self.subjects) {
            (Some(error), _) => error.to_string(),
            (_, subjects) if subjects.awaited.is_some() => {
                format!("Loading… {}%", subjects.percent().unwrap_or(0))
            }
            _ if !self.model.wanted_frames.is_empty() && self.model.playing.is_none() => {
                format!("Reading frame {}… {}%", self.model.frame(), self.reader.percent)
            }
            _ => describe::status(&self.model, &mut self.painter.renderer, picture),
        };
        match Some(&self.subjects).filter(|subjects| subjects.scans.len() > 1) {
            Some(subjects) => {
                format!("Scan {} of {}  |  {status}", subjects.subject + 1, subjects.scans.len())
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
        if self.subjects.scans.len() > 1 {
            notes.insert(0, figure.scan().path().display().to_string());
        }
        notes.splice(0..0, self.reader.damage().map(Error::to_string));
        PanelContent {
            notes,
            sections: describe::sections(&self.model),
            histogram: describe::marked(histogram, &self.model, &mut self.painter.renderer),
        }
    }

    fn instructions(&self) -> Vec<Instruction> {
        input::instructions(BINDINGS)
    }

    fn as_figure(&self) -> Option<&Figure> {
        Some(&self.model.figure)
    }
}
