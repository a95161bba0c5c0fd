//! What a line of settings asks for, before any file is opened.

use std::path::{Path, PathBuf};

use common::internal::Ordered;

use super::args::{About, Group, Value};
use super::values::set;
use super::wanted::Wanted;
use crate::document::{Definition, Document, Edit, LayerFile, Restyle, Role};
use crate::formats::{SeriesChoice, has_fields};
use crate::scan::{Content, Error};
use crate::steps::Step;

/// One setting of the line.
#[derive(Clone)]
pub struct Given {
    pub about: About,
    /// Its place in the table of settings.
    pub row: usize,
    /// Counts the request's files.
    pub layer: usize,
    /// How many of its layer's steps that use up the filter come before it on the line.
    pub stage: usize,
    pub edit: Option<Edit>,
}

impl Given {
    pub fn step(&self) -> Option<&Step> {
        if let Some(Edit::Step(step)) = &self.edit { Some(step) } else { None }
    }
}

#[derive(Clone)]
pub struct Request {
    /// The layer that the line starts from, and then each that it adds.
    pub files: Vec<LayerFile>,
    /// The number, in its document, of the layer that the line starts from.
    pub start: usize,
    /// Whether it is from the prompt. A zoom is then about the cursor, and a frame may be the scan's.
    pub is_typed: bool,
    /// Whether that layer has [values of its own](crate::document::Layer::has_new_values) already.
    pub starts_anew: bool,
    /// All the scans that are named, for `--stack`.
    pub scans: Vec<PathBuf>,
    pub given: Vec<Given>,
    pub wanted: Wanted,
}

impl Request {
    pub fn has(&self, name: &str) -> bool {
        self.given.iter().any(|given| given.about.name == name)
    }

    /// Its edits in the order in which they are made: layer by layer, and then those of the whole.
    /// They follow the table, so the order of a line matters only around steps.
    pub(super) fn edits(&self) -> impl Iterator<Item = (&Given, &Edit)> {
        let rank = |&(given, edit): &(&Given, &Edit)| match (given.about.group, edit) {
            (Group::Layer, Edit::ChooseFrame(_)) => (given.layer, usize::MAX, given.row),
            (Group::Layer, _) => (given.layer, given.stage, given.row),
            (Group::Step, _) => (given.layer, given.stage, usize::MAX),
            _ => (usize::MAX, 0, given.row),
        };
        let edits = self.given.iter().filter_map(|given| Some((given, given.edit.as_ref()?)));
        edits.ordered_by_key(rank)
    }

    /// The title that it gives.
    pub fn title(&self) -> Option<&str> {
        self.edits().find_map(
            |(_, edit)| if let Edit::Title(title) = edit { title.as_deref() } else { None },
        )
    }

    /// The number in the document of one of the request's files. Those that it adds are the last.
    pub(super) fn layer_in(&self, document: &Document, file: usize) -> usize {
        if file == 0 { self.start } else { document.layers.len() - self.files.len() + file }
    }

    /// Without the other layers and their settings, and without a cursor that may depend on them.
    pub fn for_first_scan(&self) -> Self {
        let is_kept = |given: &&Given| match given.about.group {
            Group::Layer | Group::Step => given.layer == 0,
            group => !matches!(group, Group::NewLayer | Group::Cursor),
        };
        let given = self
            .given
            .iter()
            .filter(is_kept)
            .map(|given| Given { layer: 0, ..given.clone() })
            .collect();
        Self { files: self.files[..1].into(), given, ..self.clone() }
    }

    /// The layers of this request's document that are to be saved, and the templates of their files.
    pub fn saves(&self, document: &Document) -> Vec<(usize, &Path)> {
        let saves = self.wanted.saves.iter();
        saves.map(|(file, path)| (self.layer_in(document, *file), path.as_path())).collect()
    }

    /// The file that a layer's setting belongs to.
    pub(super) fn file(&mut self) -> &mut LayerFile {
        self.files.last_mut().expect("a request starts with a file")
    }

    /// A frame or a step that is asked for as a file is opened is of the file's own frames, and not of its regions.
    pub(super) fn keep_frames_apart(&mut self) {
        if self.files.len() > 1 || self.files[0].path.is_none() {
            self.file().options.adjustments.joins_frames = false;
        }
    }

    /// One series, or for the first scan `all`.
    pub(super) fn pick_series(&mut self, text: &str) -> Option<()> {
        if !text.eq_ignore_ascii_case("all") {
            return set(&mut self.file().options.series, SeriesChoice::parse(text));
        }
        let is_first_scan = self.files.len() == 1 && self.files[0].path.is_none();
        is_first_scan.then(|| self.wanted.every_series = true)
    }

    pub(super) fn add_layer(&mut self, role: Role, path: &Value) -> Option<()> {
        self.start_layer(LayerFile::new(role, Some(PathBuf::from(&path.raw))))
    }

    pub(super) fn add_defined(&mut self, definition: Definition) -> Option<()> {
        let file = LayerFile::new(Role::Overlay { rank: 0 }, None);
        self.start_layer(LayerFile { definition: Some(definition), ..file })
    }

    fn start_layer(&mut self, file: LayerFile) -> Option<()> {
        self.files.push(file);
        let given = self.given.last_mut()?;
        (given.layer, given.stage) = (given.layer + 1, 0);
        Some(())
    }

    pub(super) fn stage(&self) -> usize {
        let own = self.given.iter().filter(|given| given.layer == self.files.len() - 1);
        own.filter_map(Given::step).filter(|step| step.row.work.takes_filter()).count()
    }

    /// What a file holds decides how it is read. What a formula or a step made is only restyled.
    pub(super) fn set_content(&mut self, content: Option<Content>) -> Option<()> {
        let is_start = self.files.len() == 1;
        if self.stage() > 0 || self.file().definition.is_some() || (is_start && self.starts_anew) {
            return self.edit(Restyle::Content(content).into());
        }
        self.file().options.adjustments.content = content;
        Some(())
    }

    /// Refuses a pattern after the last `--stack`, where it would stand for the first scan's file alone.
    pub(super) fn check_patterns_are_stacked(&self) -> Result<(), Error> {
        let stacks = |given: &&Given| given.step().is_some_and(|step| step.scans.len() > 1);
        let later =
            self.given.iter().rfind(stacks).map_or(&[][..], |given| &self.files[given.layer + 1..]);
        match later.iter().filter_map(|file| file.path.as_deref()).find(|path| has_fields(path)) {
            Some(path) => Err(Error::bad_setting(format!(
                "{} is another file for each scan, so after --stack it needs a --stack of its own",
                path.display()
            ))),
            None => Ok(()),
        }
    }

    /// The files that its steps name, which may be patterns.
    pub fn step_files(&self) -> Vec<PathBuf> {
        let steps = self.given.iter().filter_map(Given::step);
        steps.flat_map(|step| step.file().map(Path::to_owned)).collect()
    }

    /// Has the present setting make this edit, once there is a document.
    pub(super) fn edit(&mut self, edit: Edit) -> Option<()> {
        self.given.last_mut()?.edit = Some(edit);
        Some(())
    }
}
