//! What a typed line asks for, and the document that it makes.

use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;

use super::phrases::{Phrase, phrases, vocabulary};
use crate::document::{Document, Edit, Framing, Layer, LayerFile, Role, layers_for};
use crate::scan::{Error, Progress};
use crate::settings::args::{About, Args, Group};
use crate::settings::line::setting_named;
use crate::settings::request::{Given, Request};
use crate::settings::session::is_session;
use crate::settings::values::{finite, within};
use crate::spelling::suggestion;

pub struct Order {
    pub request: Request,
    pub out: Option<PathBuf>,
    /// One that is to take the place of everything.
    pub session: Option<PathBuf>,
    /// The radius of a brush that is taken up, or none for one that is put down.
    pub brush: Option<Option<f64>>,
    /// Whether the request's first file is a new first scan.
    pub opens: bool,
    /// An edit of the picked layer that is all of the line.
    alone: Option<Edit>,
}

impl Order {
    /// A layer's setting belongs to the picked layer, unless another comes before it on the line.
    /// `scans` are those that `stack` would take.
    pub fn parse(line: &str, document: &Document, scans: &[PathBuf]) -> Result<Self, Error> {
        let (cleared, args) =
            settings_in(line.trim_start_matches([':', ' ']).trim_end(), document)?;
        let given = |name: &str| {
            let (_, value) = args.given.iter().find(|(about, _)| about.name == name)?;
            Some(PathBuf::from(&value.raw))
        };
        let (open, settings) = (given("--open"), args.given.len() + cleared.len());
        let session = open.clone().filter(|path| is_session(path));
        if session.is_some() && settings > 1 {
            return Err(Error::bad_setting("a session is opened by a line of its own"));
        }
        let mut request =
            Request::starting_from(open.is_none().then_some((document, document.picked())));
        (request.is_typed, request.scans) = (true, scans.into());
        let brush = brush_in(&args, &cleared)?;
        for About { name, .. } in cleared.into_iter().filter(|about| about.name != "--brush") {
            let refusal = || Error::bad_setting(format!("{name} is nothing that can be cleared"));
            setting_named(name).and_then(|setting| request.clear(setting)).ok_or_else(refusal)?;
        }
        let mut request = request.with(&args)?;
        if open.is_some() {
            request.files[0].path.clone_from(&open);
        }
        let out = given("--out");
        if out.is_none() && (request.wanted.size.is_some() || request.wanted.millimetres.is_some())
        {
            return Err(Error::bad_setting(
                "size is for out FILE; drag the window's edge to resize it",
            ));
        }
        let alone = lone_edit(&args, settings, &request)?;
        Ok(Self { request, out, session, brush, opens: open.is_some(), alone })
    }

    /// The last layer that the line names is then picked.
    pub fn applied_to(&self, old: &Document, progress: &Progress) -> Result<Document, Error> {
        let (mut request, mut document) = (self.request.clone(), old.clone());
        if let Some(edit) = self.alone.clone() {
            document.apply(request.start, edit, progress)?;
            return document.follow_units(old, progress).map(|()| document);
        }
        if self.opens {
            // The old scan's settings and steps go with it.
            let mut layers = old.layers.clone();
            layers[0] = Layer::new(Arc::clone(&layers[0].origin.scan), Role::Scan);
            document.edit(Edit::Scan(layers_for(&request.files[0], &layers, progress)?))?;
            document.edit(Edit::FromItsPlane)?;
            document.edit(Framing::Set { zoom: 1.0, pans: document.pans })?;
            request.files[0] = LayerFile::of(document.base());
        }
        let mut document = request.applied_to(&document, progress)?;
        let last = request.layer_in(&document, request.files.len() - 1);
        document.apply(last, Edit::Pick, progress).map(|()| document)
    }
}

fn brush_in(args: &Args, cleared: &[About]) -> Result<Option<Option<f64>>, Error> {
    let Some((about, value)) = args.given.iter().find(|(about, _)| about.name == "--brush") else {
        return Ok(cleared.iter().any(|about| about.name == "--brush").then_some(None));
    };
    let radius = within(value.text.trim_end_matches("mm"), 1e-6..=1e6);
    Ok(Some(Some(radius.ok_or_else(|| about.refusal(value))?)))
}

/// The edit of a verb that goes with nothing else, on a line of so many settings.
fn lone_edit(args: &Args, settings: usize, request: &Request) -> Result<Option<Edit>, Error> {
    for (about, value) in &args.given {
        let rank = || {
            within(&value.text, 1..=usize::MAX)
                .map(|number| number - 1)
                .ok_or_else(|| about.refusal(value))
        };
        let (edit, length) = match about.name {
            "--close" => (Edit::Close, 1),
            "--formula" => (Edit::Formula(value.text.clone()), 1),
            "--remove-step" => (Edit::ChangeStep(rank()?, None), 1),
            "--step" => {
                let step = request.given.iter().find_map(Given::step).cloned();
                let step = step.ok_or(Error::bad_setting(
                    "a step must follow its number, as in: step 2 smooth 4",
                ))?;
                (Edit::ChangeStep(rank()?, Some(step)), 2)
            }
            _ => continue,
        };
        let refusal =
            || Error::bad_setting(format!("{} stands alone on its line", &about.name[2..]));
        return (settings == length).then_some(Some(edit)).ok_or_else(refusal);
    }
    Ok(None)
}

/// Those that the line clears, and those that it gives.
fn settings_in(line: &str, document: &Document) -> Result<(Vec<About>, Args), Error> {
    let (mut cleared, mut args) = (Vec::new(), Args::default());
    let phrases = phrases(line);
    let is_one_setting =
        matches!(&phrases[..], [only] if only.about.is_some() && only.values.is_empty());
    let mut tables = document.layers.iter().filter_map(|layer| layer.labels.as_ref());
    let is_region = !is_one_setting && tables.any(|table| table.find(line).is_some());
    let bare = match place_in(line) {
        Some(place) => Some(("--world", place)),
        None => is_region.then(|| ("--region", line.to_owned())),
    };
    if let Some((setting, value)) =
        bare.and_then(|(name, value)| Some((setting_named(name)?, value)))
    {
        args.add(setting.about, value.into())?;
        return Ok((cleared, args));
    }
    for phrase in phrases {
        let Some(about) = phrase.about else {
            return Err(not_understood(&phrase.name.text, line, document));
        };
        let has_new_layer = args.given.iter().any(|(about, _)| about.group == Group::NewLayer);
        match (phrase.is_cleared, phrase.takes_value() && phrase.values.is_empty()) {
            (true, _) if has_new_layer && about.group.is_of_a_layer() => {}
            (true, _) => cleared.push(about),
            (_, true) => {
                return Err(Error::bad_setting(format!(
                    "{} needs a value: {}",
                    about.name, about.value
                )));
            }
            _ => args.add(about, value_of(&phrase, about, line).into())?,
        }
    }
    Ok((cleared, args))
}

fn not_understood(word: &str, line: &str, document: &Document) -> Error {
    if !word.starts_with("--") && !word.starts_with(char::is_alphabetic) {
        return Error::bad_setting(format!(
            "{word} is no setting, and a place needs three numbers"
        ));
    }
    let mut near = suggestion(line, &document.region_names());
    if near.is_empty() {
        let names = vocabulary().iter().map(|about| about.name[2..].to_owned()).collect_vec();
        near = suggestion(word, &names);
    }
    Error::bad_setting(format!("{word} is no setting and no region{near}"))
}

/// The value as the command line would have it, after a shell.
fn value_of(phrase: &Phrase, about: About, line: &str) -> String {
    let value = phrase.value();
    let parts = value.split([' ', ',']).filter(|part| !["", "to"].contains(part)).collect_vec();
    match (about.value, value.strip_prefix("~/").zip(std::env::home_dir())) {
        // Quotes within a formula are its own.
        ("FORMULA", _) if phrase.values.len() > 1 => line
            [phrase.values[0].span.start..phrase.values[phrase.values.len() - 1].span.end]
            .into(),
        (wanted, Some((rest, home))) if wanted.ends_with("FILE") => {
            home.join(rest).to_string_lossy().into_owned()
        }
        ("X,Y,Z", _) => place_in(&value).unwrap_or(value),
        (list, _) if list.contains(',') && parts.iter().all(|part| finite(part).is_some()) => {
            parts.join(",")
        }
        _ => value,
    }
}

/// Three numbers, from such as "MNI [x = −42, y = −22, z = 54] mm".
fn place_in(text: &str) -> Option<String> {
    let text = text.to_lowercase().replace(['\u{2212}', '\u{2010}', '\u{2011}', '\u{2013}'], "-");
    let parts = text.split(|letter: char| letter.is_whitespace() || ",;:=/()[]{}".contains(letter));
    let parts = parts
        .map(|part| part.trim_end_matches("mm"))
        .filter(|part| !["", "x", "y", "z", "mni"].contains(part));
    let numbers = parts.collect_vec();
    (numbers.len() == 3 && numbers.iter().all(|number| finite(number).is_some()))
        .then(|| numbers.join(","))
}
