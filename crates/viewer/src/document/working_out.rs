//! Works a layer's formula and steps out again, when what they take has changed.

use std::path::Path;
use std::sync::Arc;

use super::alignment::{affine_in, extent, lie_apart};
use super::layer::{Layer, Role};
use super::layer_file::LayerFile;
use super::loading::layers_for;
use super::model::Document;
use super::origin::{Listed, Settings, Taken};
use super::renumbering::pick_by_name;
use super::style::Style;
use crate::formats::{Subject, has_fields};
use crate::measure::Source;
use crate::scan::{Content, Error, ErrorKind, Holding, Pick, Progress};
use crate::space::Place;
use crate::steps::{Files, Input, Made, Seed, Step, Stroke, Work};

impl Taken {
    pub fn grid_of(layer: &Layer) -> Self {
        Self {
            scan: Arc::clone(&layer.scan),
            labels: None,
            base: None,
            settings: Settings::default(),
        }
    }

    pub fn shown_by(layer: &Layer) -> Self {
        let settings = Settings {
            kind: Some((layer.kind, layer.mixing())),
            filter: Some(layer.filter()),
            frame: layer.is_frame_chosen.then_some(layer.frame.number),
            ..Settings::default()
        };
        Self { labels: layer.labels.clone(), settings, ..Self::grid_of(layer) }
    }

    fn by_step(step: &Step, layer: &Layer, input: &Input, subject: Option<&Path>) -> Self {
        let (work, operation) = (step.row.work, &step.operation);
        let mut taken = if matches!(work, Work::Frames | Work::Unit) || step.is_drawn() {
            Self::grid_of(layer)
        } else {
            Self::shown_by(layer)
        };
        let reads_filter =
            work.takes_filter() || operation.reads_filter() || layer.scan.probabilities().is_some();
        let settings = &mut taken.settings;
        settings.filter.take_if(|_| !reads_filter);
        settings.seed = operation.follows_cursor().then_some(input.seed);
        settings.subject =
            subject.filter(|_| step.file().is_some_and(has_fields)).map(Path::to_owned);
        if work == Work::Drawing && !step.is_drawn() {
            (settings.pen, taken.base) =
                (Some(input.pen.clone()), Some(Arc::clone(&input.base.frame)));
        }
        taken
    }
}

impl Document {
    /// Brings every layer up to date with its origin and its steps, and places it. The cursor goes
    /// to the middle if it was there, or if the first scan no longer reaches it.
    pub(super) fn work_out(&mut self, progress: &Progress) -> Result<(), Error> {
        let (before, middle) = (self.scan_addresses(), self.scan().grid().middle());
        for number in 0..self.layers.len() {
            self.calculate(number, progress)?;
            self.take_steps(number, progress)?;
            if self.scan_addresses() == before {
                continue;
            }
            self.layers[number].affine = match number {
                0 => self.scan().grid().affine,
                _ => affine_in(&self.layers[number].scan, self.scan())?,
            };
            if self.cursor == middle || !self.scan().reaches(self.cursor) {
                self.cursor = self.scan().grid().middle();
            }
        }
        Ok(())
    }

    /// Keeps each layer's window and threshold on the same voxels as in `old`, if its unit has changed.
    pub fn follow_units(&mut self, old: &Self, progress: &Progress) -> Result<(), Error> {
        let mut has_changed = false;
        for (layer, old) in self.layers.iter_mut().zip(&old.layers) {
            if let Some(style) = layer.style_in_new_unit(old) {
                (layer.style, has_changed) = (style, true);
            }
        }
        if has_changed { self.work_out(progress) } else { Ok(()) }
    }

    fn take_steps(&mut self, number: usize, progress: &Progress) -> Result<(), Error> {
        let layer = &self.layers[number];
        if layer.steps.is_empty()
            && Arc::ptr_eq(&layer.scan, &layer.origin.scan)
            && layer.made_as == layer.origin.kind
        {
            return Ok(());
        }
        let mut now = layer.at_origin();
        for (rank, listed) in layer.steps.iter().enumerate() {
            now.style = layer.style_at(rank);
            now.decide_kind();
            let made = self.result_of(listed, &now, number, progress)?;
            if let Some((kind, labels)) = made.1.kind.clone() {
                (now.made_as, now.labels) = (Some(kind), labels);
            }
            (now.scan, now.frame) =
                (Arc::clone(&made.1.scan), Arc::clone(made.1.scan.first_frame()));
            now.steps.push(listed.with_result(made));
        }
        let layer = &mut self.layers[number];
        (layer.steps, layer.made_as, layer.labels) = (now.steps, now.made_as, now.labels);
        if !Arc::ptr_eq(&now.scan, &layer.scan) {
            layer.is_frame_chosen &= now.scan.frames() > 1;
            layer.scan = now.scan;
            layer.show_frame(layer.frame.number, progress)?;
        }
        layer.decide_kind();
        Ok(())
    }

    /// `before` is the layer that has this number, as it is before the step.
    fn result_of(
        &self,
        listed: &Listed,
        before: &Layer,
        number: usize,
        progress: &Progress,
    ) -> Result<(Taken, Made), Error> {
        let (step, subject) = (&listed.step, self.scan().details().path.as_deref());
        let layer = before.as_taken_by(step.row.work);
        let input = Input {
            other_scans: step.scans_beside(subject),
            ..self.input(&layer, number, progress)
        };
        let taken = Taken::by_step(step, &layer, &input, subject);
        match listed.result_for(&taken) {
            Some(made) => Ok((taken, made.clone())),
            None => Ok((taken, step.operation.apply(&input)?)),
        }
    }

    /// Of a step on `layer`, which stands where the layer of this number does.
    fn input<'a>(&self, layer: &Layer, number: usize, progress: &'a Progress) -> Input<'a> {
        let (scan, first) = (&layer.scan, if number == 0 { layer } else { self.base() });
        let source = Source { affine: scan.grid().affine, ..layer.unsifted() };
        let mut base = first.unfiltered();
        base.affine = affine_in(&first.scan, scan).unwrap_or(first.scan.grid().affine);
        // The keys move through a series with no change to what has been drawn on it.
        if !first.is_frame_chosen {
            base.frame = Arc::clone(first.scan.first_frame());
        }
        let place = Place::of(first.scan.grid().index_of(self.cursor), &base.affine);
        let place = if base.affine == first.scan.grid().affine { self.cursor } else { place };
        Input {
            is_on_base: source.has_grid_of(&base),
            source,
            follows_a_step: !layer.steps.is_empty(),
            mixing: layer.mixing(),
            seed: Seed { place, radius: self.sphere },
            pen: layer.style.pen.clone(),
            base,
            other_scans: Vec::new(),
            files: Arc::new(Surroundings(
                self.layers[..number].iter().chain([layer]).cloned().collect(),
            )),
            progress,
        }
    }

    pub(super) fn draw(
        &mut self,
        number: usize,
        stroke: &Stroke,
        progress: &Progress,
    ) -> Result<(), Error> {
        let mut layer = self.layers[number].as_taken_by(Work::Drawing);
        if layer.kind == Content::Labels {
            layer.style.pick = Pick::ALL;
        }
        let mut input = self.input(&layer, number, progress);
        input.base.frame = Arc::clone(&self.base().frame);
        let step = stroke.step(&input)?;
        self.layers[number].replace_drawing(step);
        Ok(())
    }
}

impl Layer {
    /// A first scan that looks like a mask or an atlas is one, for a step that needs regions.
    fn as_taken_by(&self, work: Work) -> Self {
        let as_regions = matches!(work, Work::Regions | Work::Drawing).then(|| self.as_overlay());
        as_regions.filter(|layer| layer.kind.is_regions()).unwrap_or_else(|| self.clone())
    }
}

/// A document's layers up to the input of a step, which is the last.
struct Surroundings(Vec<Layer>);

impl Surroundings {
    fn input(&self) -> &Layer {
        &self.0[self.0.len() - 1]
    }

    fn placed(&self, layer: &Layer) -> Result<Source, Error> {
        let (scan, own) = (&layer.scan, &self.input().scan);
        let affine = affine_in(scan, own)?;
        if scan.grid().space.is_some() && lie_apart(scan, own) {
            let cause = format!("lies wholly outside {}: it covers {}", own.name(), extent(scan));
            return Err(scan.error(ErrorKind::OutOfRange, cause));
        }
        Ok(Source { affine, ..layer.unsifted() })
    }
}

impl Files for Surroundings {
    fn overlay(&self, pattern: &Path) -> Result<Source, Error> {
        let mut file = LayerFile::new(Role::Overlay { rank: 0 }, Some(pattern.into()));
        file.options.adjustments.holding = Holding::Passing;
        let first = &self.0[0].origin.scan;
        self.placed(&file.load(
            Subject::of(first),
            &|| Some(Arc::clone(first)),
            &Progress::default(),
        )?)
    }

    fn for_scan(&self, scan: &Path) -> Result<Source, Error> {
        let first = LayerFile { path: Some(scan.into()), ..LayerFile::as_asked(&self.0[0]) };
        let (mut layers, input) =
            (layers_for(&first, &self.0, &Progress::default())?, self.input());
        let mut layer = layers.swap_remove(self.0.len() - 1);
        (layer.style, layer.kind) =
            (Style { pick: pick_by_name(input, &layer)?, ..input.style.clone() }, input.kind);
        self.placed(&layer)
    }
}
