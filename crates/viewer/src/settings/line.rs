//! A whole line of settings: how it is read, checked and applied.

use std::ffi::OsString;

use common::Axis;
use itertools::Itertools;

use super::args::{About, Args};
use super::request::{Given, Request};
use super::setting::{Clear, Setting};
use super::table::SETTINGS;
use super::wanted::Wanted;
use crate::document::{
    Arrange, Arrangement, Document, Edit, Framing, Goto, Layer, LayerFile, Restyle, Role,
};
use crate::scan::{Error, Pick, Progress};
use crate::steps::{DIRECTIONS, STACK};

pub fn flags() -> Vec<About> {
    SETTINGS.iter().map(|setting| setting.about).collect()
}

pub(super) fn setting_named(name: &str) -> Option<&'static Setting> {
    row_named(name).map(|row| &SETTINGS[row])
}

fn row_named(name: &str) -> Option<usize> {
    SETTINGS.iter().position(|setting| setting.about.name == name)
}

impl Request {
    /// Every setting is checked here, so that a typo does not wait for a long load. A layer's
    /// setting that comes before any new layer belongs to `start`, or else to the scan.
    pub fn new(args: &Args, start: Option<(&Document, usize)>) -> Result<Self, Error> {
        Self { scans: args.operands.clone(), ..Self::starting_from(start) }.with(args)
    }

    pub(super) fn starting_from(start: Option<(&Document, usize)>) -> Self {
        let file = start.map(|(document, layer)| LayerFile::of(&document.layers[layer]));
        let mut wanted = Wanted::default();
        wanted.questions.is_seed = start.is_some_and(|(document, _)| document.follows_cursor());
        Self {
            files: vec![file.unwrap_or(LayerFile::new(Role::Scan, None))],
            start: start.map_or(0, |(_, layer)| layer),
            is_typed: false,
            starts_anew: start
                .is_some_and(|(document, layer)| document.layers[layer].has_new_values()),
            scans: Vec::new(),
            given: Vec::new(),
            wanted,
        }
    }

    pub(super) fn with(mut self, args: &Args) -> Result<Self, Error> {
        for (about, value) in &args.given {
            // It changes the voxels, and so is a step, though one says it as a kind.
            let is_directions =
                about.name == "--as" && value.text.eq_ignore_ascii_case("directions");
            let Some(row) = row_named(if is_directions { DIRECTIONS.flag } else { about.name })
            else {
                continue;
            };
            let (setting, layer) = (&SETTINGS[row], self.files.len() - 1);
            self.given.push(Given {
                about: setting.about,
                row,
                layer,
                stage: self.stage(),
                edit: None,
            });
            (setting.take)(&mut self, value).ok_or_else(|| setting.about.refusal(value))?;
        }
        let mut steps = self.given.iter().filter_map(Given::step);
        self.wanted.questions.is_seed |= steps.any(|step| step.operation.follows_cursor());
        self.wanted.questions.sphere.take_if(|_| self.wanted.questions.is_seed);
        // Beside a plot these say what it is of, and ask for no table.
        if self.has("--plot") && self.wanted.questions.asked.is_empty() && !self.wanted.json {
            (self.wanted.questions.sphere, self.wanted.questions.by_region) = (None, false);
        }
        self.check_patterns_are_stacked()?;
        Ok(self)
    }

    /// It must come before any new layer.
    pub(super) fn clear(&mut self, setting: &Setting) -> Option<()> {
        let (about, row) = (setting.about, row_named(setting.about.name)?);
        self.given.push(Given { about, row, layer: 0, stage: 0, edit: None });
        match setting.clear.as_ref()? {
            Clear::Edit(edit) => self.edit(edit.clone())?,
            Clear::File(clear) => clear(self.file()),
            Clear::Request(clear) => clear(self)?,
        }
        Some(())
    }

    /// From words that start from a document's last layer. They are all settings, but for any scans to stack.
    pub fn parse(words: &[&str], document: Option<&Document>) -> Result<Self, Error> {
        let args = Args::parse(&words.iter().map(OsString::from).collect_vec(), &flags())?;
        let stacks = args.given.iter().any(|(about, _)| about.name == STACK.flag);
        match args.operands.first().filter(|_| !stacks) {
            Some(word) => Err(Error::bad_setting(format!("{:?} is not a setting", word.display()))),
            None => {
                Self::new(&args, document.map(|document| (document, document.layers.len() - 1)))
            }
        }
    }

    /// The arrangement that it makes of another. It is refused if one setting undoes an earlier one.
    pub fn arrangement(&self, mut arrangement: Arrangement) -> Result<Arrangement, Error> {
        let mut holding: Vec<(&Given, Arrange)> = Vec::new();
        for (given, edit) in self.edits() {
            let Some(edit) = edit.arrangement() else { continue };
            arrangement.apply(&edit)?;
            if let Some((undone, was)) =
                holding.iter().find(|(_, earlier)| !arrangement.holds(earlier))
            {
                let advice = match was {
                    Arrange::Project(_) if arrangement.layout.is_montage() => {
                        "a montage of whole projections would repeat one image, so give --slab N"
                    }
                    _ => "give one",
                };
                let [first, second] = [undone, given].map(|given| given.about.name);
                return Err(Error::bad_setting(format!("{first} and {second} conflict; {advice}")));
            }
            holding.extend(arrangement.holds(&edit).then_some((given, edit)));
        }
        Ok(arrangement)
    }

    /// Adds its new layers, each of which is edited before the next comes, as a formula may need it.
    /// `may_pan` says whether a zoom may pan to hold the cursor still.
    pub(super) fn edit_document(
        &self,
        document: &mut Document,
        added: Vec<Layer>,
        may_pan: bool,
        progress: &Progress,
    ) -> Result<(), Error> {
        self.arrangement(document.arrangement())?;
        self.edit_layer(document, 0, self.start, progress)?;
        for (file, layer) in (1..).zip(added) {
            document.apply(0, Edit::Add(Box::new(layer)), progress)?;
            self.edit_layer(document, file, document.layers.len() - 1, progress)?;
        }
        let has = |is_such: fn(&Edit) -> bool| self.edits().any(|(_, edit)| is_such(edit));
        let names_a_place =
            has(|edit| matches!(edit, Edit::Cursor(goto) if !matches!(goto, Goto::Index(_))));
        if has(|edit| matches!(edit, Edit::Arrange(Arrange::Spin(_))))
            && has(|edit| matches!(edit, Edit::Arrange(Arrange::Axis(Axis::Z))))
        {
            let doubt =
                "--spin turns about axis 2 and cannot look along it, so it starts from axis 1";
            document.edit(Edit::Warn(doubt.into()))?;
        }
        for (given, edit) in self.edits().filter(|(given, _)| !given.about.group.is_of_a_layer()) {
            let (mut layer, mut edit) = (self.layer_in(document, given.layer), edit.clone());
            match &mut edit {
                Edit::Framing(Framing::Zoom { holds_cursor, .. }) => {
                    *holds_cursor = may_pan && (names_a_place || self.is_typed);
                }
                Edit::Cursor(_) if !self.is_typed => layer = document.layers.len() - 1,
                _ => {}
            }
            document.apply(layer, edit, progress)?;
        }
        Ok(())
    }

    /// Makes the edits of one of its files, whose layer has this number.
    fn edit_layer(
        &self,
        document: &mut Document,
        file: usize,
        number: usize,
        progress: &Progress,
    ) -> Result<(), Error> {
        let is_own = |given: &Given| given.layer == file && given.about.group.is_of_a_layer();
        let own =
            self.edits().filter(|(given, _)| is_own(given)).map(|(_, edit)| edit).collect_vec();
        // At the prompt, a line's regions take the place of those that were picked before.
        if self.is_typed && own.iter().any(|edit| matches!(edit, Edit::Only(_))) {
            document.apply(number, Restyle::Pick(Pick::ALL).into(), progress)?;
        }
        for edit in own {
            let mut layer = number;
            match edit {
                Edit::ChooseFrame(_)
                    if self.is_typed && document.layers[number].scan.frames() == 1 =>
                {
                    layer = document.scan_under(number);
                }
                // The seed is placed first where it can be, so that the series is read for it alone.
                Edit::Step(step) if step.operation.follows_cursor() => {
                    let places = |edit: &&Edit| matches!(edit, Edit::Cursor(_) | Edit::Sphere(_));
                    for edit in self.edits().map(|(_, edit)| edit).filter(places) {
                        let _ = document.apply(number, edit.clone(), progress);
                    }
                }
                _ => {}
            }
            document.apply(layer, edit.clone(), progress)?;
        }
        Ok(())
    }
}
