//! From a request and its files to a figure.

use std::path::Path;
use std::sync::Arc;

use common::internal::for_each_in_parallel;
use itertools::Itertools;

use super::layer_file::LayerFile;
use super::request::Request;
use crate::figure::{Figure, Layer, Role};
use crate::scan::{Error, Holding, Progress};

impl Request {
    /// The scan and the other layers, with no setting applied but those on how they are read.
    pub fn load(&self, scan: Option<&Path>, progress: &Progress) -> Result<Figure, Error> {
        let mut files = self.files_for(scan);
        files[0].path = scan.map(Path::to_owned);
        figure_of(load_all(&files, progress)?)
    }

    /// The figure of a scan, or of the phantom.
    pub fn open(
        &self,
        scan: Option<&Path>,
        may_pan: bool,
        progress: &Progress,
    ) -> Result<Figure, Error> {
        let mut figure = self.load(scan, progress)?;
        self.edit_figure(&mut figure, may_pan, progress)?;
        Ok(figure)
    }

    /// The figure that there would be if the line had come at the end of this figure's own.
    pub fn applied_to(&self, old: &Figure) -> Result<Figure, Error> {
        let mut files = self.files_for(old.scan().details().path.as_deref());
        let mut layers = old.layers.clone();
        if let Some(last) = layers.last_mut().filter(|last| self.files[0] != LayerFile::of(last)) {
            files[0].path.clone_from(&self.files[0].path);
            *last = files[0].reload(last)?;
        }
        layers.extend(load_all(&files[1..], &Progress::default())?);
        let Figure { layers, cursor: middle, .. } = figure_of(layers)?;
        let cursor = if layers[0].scan.reaches(old.cursor) { old.cursor } else { middle };
        let mut figure = Figure { layers, cursor, ..old.clone() };
        self.edit_figure(&mut figure, true, &Progress::default())?;
        Ok(figure)
    }

    /// For a figure that is made once, and so need keep no frames to come back to.
    pub fn keep_no_frames(&mut self) {
        for file in &mut self.files {
            file.options.adjustments.holding = Holding::Passing;
        }
    }

    pub fn files_for(&self, scan: Option<&Path>) -> Vec<LayerFile> {
        self.files.iter().map(|file| file.for_scan(scan)).collect()
    }
}

/// What a user must be told of a figure's files and settings.
pub fn warnings(figure: &Figure) -> Vec<String> {
    let has_more = |layer: &&Layer| {
        layer.role != Role::Scan && layer.scan.frames() > 1 && !layer.is_frame_chosen
    };
    let more = |layer: &Layer| {
        format!(
            "{}: This is the first of its {} frames; --frame picks another",
            layer.scan.name(),
            layer.scan.frames()
        )
    };
    let mut warnings = figure.layer_warnings();
    warnings.extend(figure.layers.iter().filter(has_more).map(more));
    warnings.extend(figure.doubts.iter().unique().cloned());
    warnings
}

/// The files are read side by side, and `progress` follows the first.
fn load_all(files: &[LayerFile], progress: &Progress) -> Result<Vec<Layer>, Error> {
    let mut loads = files.iter().map(|file| (file, None)).collect_vec();
    let steps = if loads.len() > 1 { usize::MAX } else { 0 };
    for_each_in_parallel(loads.iter_mut().enumerate(), steps, |(number, (file, loaded))| {
        let unwatched = Progress::default();
        *loaded = Some(file.load(if number == 0 { progress } else { &unwatched }));
    });
    loads.into_iter().filter_map(|(_, loaded)| loaded).collect()
}

fn figure_of(layers: Vec<Layer>) -> Result<Figure, Error> {
    let mut figure = Figure::new(Arc::clone(&layers[0].scan));
    figure.layers[0] = layers[0].clone();
    layers.into_iter().skip(1).try_for_each(|layer| figure.add(layer))?;
    Ok(figure)
}
