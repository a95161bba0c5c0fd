//! From a session's text to its settings, all checked. No scan is read, and nothing is written.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::paths::{folder_of, located};
use super::surroundings::Surroundings;
use super::text::{Line, check_version, lines};
use super::vocabulary::{
    ASKED_SERIES, COHORT, CURRENT, DRAWN_ON, OPEN, SHOWN_FRAME, UNSAVED, VISITED, about, args_of,
    is_output, is_own, is_path, path_value, paths_in, value_in,
};
use crate::document::{Arrangement, Belongings, Drawing, Edit, LayerFile, Mark, Pair, Verdict};
use crate::formats::SeriesChoice;
use crate::formats::text::{read_bytes, text_of};
use crate::scan::{Error, ErrorKind, Fault};
use crate::settings::args::{About, Args, Group, Value};
use crate::settings::request::Request;
use crate::settings::table::{VERDICT, window};
use crate::settings::values::number;
use crate::steps::DRAWN;

const MOST_MEBIBYTES: u64 = 256;
const MOST_SETTINGS: usize = 200_000;
const MOST_LAYERS: usize = 1000;
/// Of one layer, or of the view.
const MOST_IN_A_PART: usize = 500;
const MOST_MARKS_A_SCAN: usize = 10_000;
const MOST_MEBIBYTES_A_VALUE: usize = 64;
/// Of a path, a formula or other text.
const MOST_KIBIBYTES_A_TEXT: usize = 64;
/// A message quotes no more of a line than fits in this.
const MOST_LETTERS_A_MESSAGE: usize = 400;

#[derive(Clone)]
pub struct Session {
    pub(super) path: PathBuf,
    /// Each layer's settings, with paths that start from the current folder.
    pub(super) layers: Vec<Vec<Pair>>,
    /// Those of no one layer, apart from the marks and the verdict.
    pub(super) whole: Vec<Pair>,
    /// Their places are a user's coordinates.
    pub(super) marks: Vec<Mark>,
    pub(super) verdict: Option<Verdict>,
    pub(super) keeps_frames: bool,
    pub arrangement: Arrangement,
    pub around: Surroundings,
}

impl Session {
    pub fn read(path: &Path) -> Result<Self, Error> {
        let text = || {
            let file = std::fs::metadata(path)?;
            if !file.is_file() {
                return Err(Fault::new(ErrorKind::BadText, "is not a regular file"));
            }
            check_size(file.len())?;
            let bytes = read_bytes(path, MOST_MEBIBYTES)?;
            // A later version may not be text after its first line.
            let first = bytes[..bytes.len().min(80)].split(|&byte| byte == b'\n').next();
            match check_version(&String::from_utf8_lossy(first.unwrap_or_default())) {
                Err(later) if later.kind == ErrorKind::Unsupported => Err(later),
                _ => text_of(bytes),
            }
        };
        text().and_then(|text| Self::parse(&text, path)).map_err(|fault| fault.in_file(path))
    }

    pub(super) fn parse(text: &str, path: &Path) -> Result<Self, Fault> {
        check_size(text.len() as u64)?;
        let mut reader = Reader { folder: folder_of(path), ..Reader::default() };
        reader.layers.push(Vec::new());
        for (count, line) in lines(text)?.enumerate() {
            let line = line?;
            let number = line.number;
            let taken = check_count(count, MOST_SETTINGS, "settings");
            taken
                .and_then(|()| reader.take(line))
                .map_err(|error| Fault::bad_text(number, shortened(&error.to_string())))?;
        }
        reader.finish(path).map_err(|error| Fault::new(ErrorKind::BadText, error))
    }

    /// The scan that was shown. `None` is the phantom.
    pub fn scan(&self) -> Option<&Path> {
        value_in(&self.layers[0], OPEN).map(Path::new)
    }

    /// How the first scan is read.
    pub fn first_file(&self) -> Result<LayerFile, Error> {
        Ok(request_of(&self.layers[0])?.files.swap_remove(0))
    }

    /// Every file and pattern that its layers name.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.layers.iter().flat_map(|pairs| paths_in(pairs))
    }

    /// For documents that are made once, and so need keep no frames to come back to.
    pub fn keep_no_frames(&mut self) {
        self.keeps_frames = false;
    }
}

pub(super) fn request_of(pairs: &[Pair]) -> Result<Request, Error> {
    Request::new(&args_of(pairs)?, None)
}

#[derive(Default)]
struct Reader {
    folder: PathBuf,
    layers: Vec<Vec<Pair>>,
    whole: Vec<Pair>,
    /// Those of the last layer, and of the whole, to find one that is given twice.
    given: [Args; 2],
    marks: Vec<Mark>,
    verdict: Option<Verdict>,
    cohort: Vec<Option<PathBuf>>,
    visited: Vec<Belongings>,
    /// The layer that the next drawing is of.
    drawn_on: Option<String>,
    around: Surroundings,
}

impl Reader {
    fn take(&mut self, Line { name, value, .. }: Line) -> Result<(), Error> {
        let about = setting_of(name, value.as_ref())?;
        let value = value.map(|value| match is_path(about.name, &value) {
            true => path_value(about.name, located(Path::new(&value), &self.folder).into()),
            false => value,
        });
        let raw = value.clone().unwrap_or_default();
        let given = Value { text: raw.to_string_lossy().trim().to_owned(), raw };
        let refusal = || about.refusal(&given);
        let path = || value.clone().map(PathBuf::from);
        match (about.name, self.visited.last_mut()) {
            (VISITED, _) => self.visited.push(Belongings { path: path(), ..Default::default() }),
            (COHORT, _) => self.cohort.push(path()),
            (CURRENT, _) => {
                let misplaced = || Error::bad_setting("current must follow a scan of the cohort");
                self.around.subject = self.cohort.len().checked_sub(1).ok_or_else(misplaced)?;
            }
            (UNSAVED, _) => self.around.is_unsaved = true,
            (_, visited) if about.group == Group::Marks => {
                let marks = visited.map_or(&mut self.marks, |scan| &mut scan.marks);
                check_count(marks.len(), MOST_MARKS_A_SCAN, "marks on a scan")?;
                marks.push(mark_of(&(about.name, value))?);
            }
            (VERDICT, visited) => {
                let verdict = visited.map_or(&mut self.verdict, |scan| &mut scan.verdict);
                if verdict.replace(Verdict::named(&given.text).ok_or_else(refusal)?).is_some() {
                    return Err(Error::bad_setting("a scan has one verdict at most"));
                }
            }
            ("--series", Some(scan)) => {
                scan.series = Some(number(&given.text).ok_or_else(refusal)?);
            }
            ("--window", Some(scan)) => {
                scan.window = Some(window(&given.text).ok_or_else(refusal)?);
            }
            (DRAWN_ON, Some(_)) => self.drawn_on = Some(given.text),
            (DRAWN_ON, None) => {
                return Err(Error::bad_setting("drawn-on must follow a visited scan"));
            }
            (flag, Some(scan)) if flag == DRAWN.flag && self.drawn_on.is_some() => {
                let step = DRAWN.step(&given.text).ok_or_else(refusal)?;
                scan.drawings.extend(self.drawn_on.take().map(|layer| Drawing { layer, step }));
            }
            (_, Some(_)) => {
                return Err(Error::bad_setting(format!(
                    "{name} must come before any visited scan"
                )));
            }
            (SHOWN_FRAME, _) if number::<usize>(&given.text).is_none() => return Err(refusal()),
            (ASKED_SERIES, _) if SeriesChoice::parse(&given.text).is_none() => {
                return Err(refusal());
            }
            _ => self.take_of_document(about, value)?,
        }
        Ok(())
    }

    fn take_of_document(&mut self, about: About, value: Option<OsString>) -> Result<(), Error> {
        let pair = (about.name, value);
        if request_of(std::slice::from_ref(&pair))?.wanted.every_series {
            return Err(Error::bad_setting("a session shows one series, and not all"));
        }
        if about.name == OPEN && self.layers != [[]] {
            return Err(Error::bad_setting("open comes once, before every layer's settings"));
        }
        if about.group == Group::NewLayer && about.name != OPEN {
            check_count(self.layers.len(), MOST_LAYERS, "layers")?;
            self.layers.push(Vec::new());
            self.given[0] = Args::default();
        }
        let is_of_a_layer = about.group == Group::NewLayer || about.group.is_of_a_layer();
        let (part, given) = match self.layers.last_mut().filter(|_| is_of_a_layer) {
            Some(layer) => (layer, &mut self.given[0]),
            None => (&mut self.whole, &mut self.given[1]),
        };
        if !is_own(about.name) {
            check_count(
                given.given.len(),
                MOST_IN_A_PART,
                "settings of one layer, or of the view",
            )?;
            given.add(about, pair.1.clone().unwrap_or_default())?;
        }
        part.push(pair);
        Ok(())
    }

    fn finish(self, path: &Path) -> Result<Session, Error> {
        let Self { layers, whole, marks, verdict, mut cohort, visited, mut around, .. } = self;
        let scan = value_in(&layers[0], OPEN).map(PathBuf::from);
        if cohort.is_empty() {
            cohort.push(scan.clone());
        }
        around.subject = cohort
            .iter()
            .position(|other| *other == scan && cohort[around.subject] != scan)
            .unwrap_or(around.subject);
        (around.cohort, around.file) = (cohort.into(), Some(path.to_owned()));
        visited.into_iter().for_each(|scan| around.shelf.put(scan));
        let arrangement = request_of(&whole)?.arrangement(Arrangement::default())?;
        let path = path.to_owned();
        Ok(Session { path, layers, whole, marks, verdict, keeps_frames: true, arrangement, around })
    }
}

/// The setting that a line names, if a session may hold it so.
fn setting_of(name: &str, value: Option<&OsString>) -> Result<About, Error> {
    let name = shortened(name);
    let plain = name.strip_prefix("--").unwrap_or(&name).to_ascii_lowercase();
    let found = about(&format!("--{plain}"));
    let is_text =
        |about: About| ["FILE", "FORMULA", "TEXT"].iter().any(|kind| about.value.ends_with(kind));
    let cause = match (found, value) {
        _ if found.is_some_and(is_output) || ["out", "-o"].contains(&&*plain) => {
            "is for an output or an answer, and a session may ask for neither".into()
        }
        (None, _) => "is no setting of this viewer; a later one may have written it".into(),
        (Some(About { value: "", .. }), Some(_)) => "takes no value".into(),
        // The phantom has marks, and no file.
        (Some(about), None) if !about.value.is_empty() && about.name != VISITED => {
            format!("needs a value: {}", about.value)
        }
        (Some(about), Some(value))
            if is_text(about) && value.len() > MOST_KIBIBYTES_A_TEXT << 10 =>
        {
            format!("is over the limit of {MOST_KIBIBYTES_A_TEXT} KiB")
        }
        (_, Some(value)) if value.len() > MOST_MEBIBYTES_A_VALUE << 20 => {
            format!("is over the limit of {MOST_MEBIBYTES_A_VALUE} MiB")
        }
        (Some(about), _) => return Ok(about),
    };
    Err(Error::bad_setting(format!("{name} {cause}")))
}

pub(super) fn mark_of(pair: &Pair) -> Result<Mark, Error> {
    match request_of(std::slice::from_ref(pair))?.given.pop().and_then(|given| given.edit) {
        Some(Edit::Measure(mark)) => Ok(mark),
        _ => Err(Error::bad_setting(format!("{} is no mark", pair.0))),
    }
}

fn check_size(bytes: u64) -> Result<(), Fault> {
    let cause = format!("is over the limit of {MOST_MEBIBYTES} MiB");
    if bytes > MOST_MEBIBYTES << 20 { Err(Fault::new(ErrorKind::TooLarge, cause)) } else { Ok(()) }
}

/// Refuses one more, where there are so many already.
fn check_count(count: usize, most: usize, what: &str) -> Result<(), Error> {
    if count < most {
        return Ok(());
    }
    Err(Error::bad_setting(format!("a session may have up to {most} {what}")))
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(MOST_LETTERS_A_MESSAGE) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
