//! A layer's file and how it is read, with the label file that goes with it.

use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;

use super::layer::{Asked, Layer, Role};
use super::origin::{Calculation, Definition};
use super::style::{Restyle, Style};
use crate::formats::paths::extension;
use crate::formats::{
    Folders, LoadOptions, SeriesChoice, Subject, Survey, Under, label_files, load_over, survey,
};
use crate::scan::{
    Adjustments, Content, Error, ErrorKind, Holding, Note, NoteKind, Progress, Scan,
};

#[derive(Clone, PartialEq)]
pub struct LayerFile {
    pub role: Role,
    /// With none, it is the phantom or a formula.
    pub path: Option<PathBuf>,
    pub definition: Option<Definition>,
    pub options: LoadOptions,
    pub labels: Option<PathBuf>,
    /// Its folder's headers, if they have been read for another of its series.
    pub survey: Option<Survey>,
}

impl LayerFile {
    pub fn new(role: Role, path: Option<PathBuf>) -> Self {
        let adjustments = Adjustments {
            holding: Holding::Browsing,
            joins_frames: true,
            ..Adjustments::default()
        };
        Self {
            role,
            path,
            definition: None,
            options: LoadOptions { adjustments, ..LoadOptions::default() },
            labels: None,
            survey: None,
        }
    }

    /// How a layer was read.
    pub fn of(layer: &Layer) -> Self {
        let details = layer.origin.scan.details();
        let options = LoadOptions {
            shape: details.given_shape,
            series: details
                .open_series
                .filter(|_| details.series.len() > 1)
                .map(SeriesChoice::Number),
            adjustments: Adjustments {
                content: layer.style_at(0).content,
                is_probabilistic: false,
                ..layer.origin.scan.adjustments()
            },
        };
        let labels = layer
            .origin
            .labels
            .as_ref()
            .filter(|table| table.is_given)
            .map(|table| table.sources[0].clone());
        match layer.definition().cloned() {
            None => Self { options, labels, ..Self::new(layer.role, details.path.clone()) },
            definition => Self { definition, labels, ..Self::new(layer.role, None) },
        }
    }

    /// The number of the series that is asked for. Any other name for it is looked up in the folder.
    pub fn series_number(&self) -> Option<usize> {
        match self.options.series.as_ref()? {
            SeriesChoice::Number(number) => Some(*number),
            name => {
                let folder = survey(self.path.as_deref()?, &Progress::default()).ok()?;
                name.number_among(&folder.series()).ok()
            }
        }
    }

    /// The same, with the files that its patterns stand for beside the first scan.
    pub fn for_scan(&self, scan: Subject) -> Result<Self, Error> {
        let find = |path| scan.find(path, &Folders::default());
        let [path, labels] = [&self.path, &self.labels].map(|path| path.as_deref().map(find));
        // The first scan's own path is no pattern.
        let path =
            if self.path.as_deref() == scan.path { self.path.clone() } else { path.transpose()? };
        Ok(Self { path, labels: labels.transpose()?, ..self.clone() })
    }

    /// How a layer would be asked for again, with another first scan.
    pub fn as_asked(layer: &Layer) -> Self {
        let (mut file, Asked { path, labels, series }) = (Self::of(layer), layer.asked.clone());
        file.options.series = series;
        Self { path: path.or(file.path), labels: labels.or(file.labels), ..file }
    }

    pub fn load(&self, scan: Subject, under: Under, progress: &Progress) -> Result<Layer, Error> {
        let Self { path, labels, options, .. } = self.clone();
        let layer = self.for_scan(scan)?.read(under, progress)?;
        Ok(Layer { asked: Asked { path, labels, series: options.series }, ..layer })
    }

    fn read(&self, under: Under, progress: &Progress) -> Result<Layer, Error> {
        if let Some(definition) = &self.definition {
            return self.calculation(definition, under);
        }
        self.layer_of(|options| {
            Ok(Arc::new(load_over(
                self.path.as_deref(),
                options,
                self.survey.as_ref(),
                under,
                progress,
            )?))
        })
    }

    /// The scan under it stands in for its values, until a document works those out.
    fn calculation(&self, definition: &Definition, under: Under) -> Result<Layer, Error> {
        let LoadOptions { shape, series, adjustments } = &self.options;
        let spacing = adjustments.spacing.or(adjustments.true_spacing);
        let is_as_read =
            shape.is_some() || series.is_some() || spacing.is_some() || adjustments.as_acquired;
        let refusal = "--series, --shape, --spacing, --true-spacing and --as-acquired are for a file, and not for --calc or --new";
        let scan = under().filter(|_| !is_as_read).ok_or(Error::bad_setting(refusal))?;
        let mut layer = Layer::new(scan, Role::Scan);
        layer.role = self.role;
        layer.origin.labels =
            self.labels.as_deref().map(label_files::read).transpose()?.map(Arc::new);
        layer.origin.calculation = Some(Calculation::new(definition.clone()));
        Ok(layer)
    }

    /// A layer that was read in another way. Its scan is read again only if its voxels would differ.
    pub fn reload(&self, old: &Layer, under: Under, progress: &Progress) -> Result<Layer, Error> {
        let mut options = Self::of(old).options;
        let origin = &old.origin.scan;
        let may_differ = origin.is_resampled() || origin.is_segmentation();
        if !may_differ || self.path.is_none() {
            options.adjustments.content = self.options.adjustments.content;
        }
        let changes_labels = self.labels != Self::of(old).labels;
        let is_atlas =
            self.path.is_some() && (origin.frames() > 1 || origin.probabilities().is_some());
        let mut layer =
            match (options == self.options && !(changes_labels && is_atlas), &self.path) {
                _ if self.definition.is_some() => self.read(under, progress)?,
                (true, _) => self.layer_of(|_| Ok(Arc::clone(origin)))?,
                (false, None) if !origin.details().is_phantom => {
                    return Err(origin
                        .error(ErrorKind::Unsupported, "has no file that could be read again"));
                }
                (false, _) => self.read(under, progress)?,
            };
        let content = if old.has_new_values() { old.style.content } else { layer.style.content };
        let style = Style { content, ..old.style.clone() };
        layer.restyle(Restyle::Whole(Box::new(style)));
        layer.show_frame(old.frame.number, progress)?;
        (layer.steps, layer.is_frame_chosen) = (old.steps.clone(), old.is_frame_chosen);

        layer.asked = Asked {
            labels: old.asked.labels.clone().filter(|_| !changes_labels),
            ..old.asked.clone()
        };
        Ok(layer)
    }

    fn layer_of(
        &self,
        scan: impl FnOnce(LoadOptions) -> Result<Arc<Scan>, Error>,
    ) -> Result<Layer, Error> {
        let given = self.labels.as_deref().map(label_files::read).transpose()?;
        let beside = self.path.as_deref().filter(|_| given.is_none());
        let (found, errors) = beside.map(label_files::read_beside).transpose()?.unwrap_or_default();
        let (mut options, content) = (self.options.clone(), self.options.adjustments.content);
        let asked = &mut options.adjustments;
        asked.joins_frames &= !content.is_some_and(Content::is_image);
        let table = given.as_ref().or(found.as_ref().filter(|_| self.role != Role::Scan));
        asked.is_probabilistic =
            asked.joins_frames && table.is_some_and(|table| table.is_probabilistic);
        if given.is_some() {
            asked.content.get_or_insert(Content::Labels);
        }
        let mut layer = Layer::new(scan(options)?, self.role);
        layer.style.content = content;
        let notes = layer.scan.details().notes.iter().filter(|note| note.kind != NoteKind::Remark);
        layer.warnings = notes.map(Note::worded).collect();
        let looks_like_regions = || layer.scan.content_as_overlay().is_regions();
        let is_missed = |error: &&Error| extension(error.path()) == "xml" || looks_like_regions();
        let missed = errors.iter().filter(is_missed);
        let missed =
            missed.map(|error| format!("{error}, so it is not used for labels")).collect_vec();
        // A text file of the same name is as likely to be notes, unless the values could be labels.
        let found = found.filter(|table| {
            let is_likely = || {
                self.role != Role::Scan
                    || content.is_some()
                    || table.is_probabilistic
                    || looks_like_regions()
            };
            !content.is_some_and(Content::is_image) && layer.scan.has_whole_values() && is_likely()
        });
        layer.warnings.extend(missed);
        let own = layer.labels.take().filter(|own| !own.labels.is_empty());
        let found = found.filter(|_| own.is_none() || !layer.scan.is_segmentation());
        layer.labels = given.or(found).map(Arc::new).or(own);
        layer.origin.labels.clone_from(&layer.labels);
        layer.decide_kind();
        if layer.kind == Content::Labels && !layer.scan.has_whole_values() {
            layer
                .warnings
                .push("Its values are not all whole numbers, and are rounded to be labels".into());
        }
        Ok(layer)
    }
}
