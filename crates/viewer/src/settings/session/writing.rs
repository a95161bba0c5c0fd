//! A document and its surroundings as the text of a session.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use common::internal::real_path;

use super::letters::{letter_for_session, session_order};
use super::paths::{has_inner_dir, stored};
use super::reading::{Session, mark_of};
use super::surroundings::Surroundings;
use super::text::{FIRST_LINE, quoted};
use super::vocabulary::{
    ASKED_SERIES, COHORT, CURRENT, DRAWN_ON, HIDDEN, OPEN, SHOWN_FRAME, STACKED, UNSAVED, VISITED,
    about, is_path, path_value,
};
use crate::document::{Absent, Belongings, Document, Drawing, Held, Layer, Mark, Pair};
use crate::formats::SeriesChoice;
use crate::scan::{Error, ErrorKind, Fault};
use crate::settings::args::Group;
use crate::settings::marks::spelled;
use crate::settings::pairs::{Purpose, pairs_of_layer, pairs_of_whole};
use crate::settings::table::{VERDICT, window_in_words};
use crate::steps::DRAWN;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Paths {
    /// They start from the session's folder, so that it can be moved with its scans.
    Relative,
    Whole,
}

/// The session that is to be written at `path`. It is refused if it could not be read again.
pub fn text_of(
    document: &Document,
    around: &Surroundings,
    path: &Path,
    paths: Paths,
) -> Result<String, Error> {
    let real = real_path(path).map_err(|error| Fault::from(error).in_file(path))?;
    let folder = real.parent().filter(|_| paths == Paths::Relative);
    let mut paragraphs = layers_in_order(document, around.cohort.len() > 1)?;
    paragraphs.extend([view(document, around), marks(&Belongings::of(document).marks)]);
    paragraphs.push(cohort(around));
    paragraphs.extend(around.shelf.others(document).map(visited));

    let mut text = format!("{FIRST_LINE}\n");
    for pairs in paragraphs.iter().filter(|pairs| !pairs.is_empty()) {
        text.push('\n');
        text.extend(pairs.iter().map(|pair| line(pair, folder)));
    }
    match Session::parse(&text, path) {
        Ok(_) => Ok(text),
        Err(Fault { kind, cause, .. }) => {
            Err(Fault::new(kind, format_args!("could not be opened again: {cause}")).in_file(path))
        }
    }
}

fn line((flag, value): &Pair, folder: Option<&Path>) -> String {
    let name = &flag[2..];
    match value {
        None => format!("{name}\n"),
        Some(path) if is_path(flag, path) => {
            format!("{name} {}\n", quoted(&path_value(flag, stored(Path::new(path), folder))))
        }
        Some(value) => format!("{name} {}\n", quoted(value)),
    }
}

fn pair(flag: &'static str, value: impl AsRef<OsStr>) -> Pair {
    (flag, Some(value.as_ref().to_owned()))
}

/// Each layer's settings, with those that did not open in their old places.
fn layers_in_order(document: &Document, is_cohort: bool) -> Result<Vec<Vec<Pair>>, Error> {
    let (order, mut paragraphs) = (session_order(document), Vec::new());
    for (rank, &held) in order.iter().enumerate() {
        let is_it = |absent: &&Absent| match held {
            Held::Open(number) => number == 0 && absent.after == 0,
            Held::Absent(number) => number == absent.number,
        };
        let (mut pairs, letters) = match (document.absent.iter().find(is_it), held) {
            (Some(absent), _) => (absent.settings.clone(), absent.letters.clone()),
            (None, Held::Open(number) | Held::Absent(number)) => {
                let pairs = layer_pairs(document, &document.layers[number], is_cohort)?;
                (pairs, (0..number).map(Held::Open).map(Some).collect())
            }
        };
        letter_for_session(&mut pairs, &letters, &order[..rank]);
        paragraphs.push(pairs);
    }
    Ok(paragraphs)
}

fn layer_pairs(document: &Document, layer: &Layer, is_cohort: bool) -> Result<Vec<Pair>, Error> {
    let (scan, is_first) = (&layer.origin.scan, std::ptr::eq(layer, document.base()));
    let path = scan.details().path.as_deref();
    if path.is_none() && layer.definition().is_none() && !(is_first && scan.details().is_phantom) {
        let cause = "is in no file, so a session cannot name it";
        return Err(scan.error(ErrorKind::Unsupported, cause));
    }
    let mut pairs = Vec::from_iter(path.filter(|_| is_first).map(|path| pair(OPEN, path)));
    pairs.extend(pairs_of_layer(document, layer, Purpose::Session));
    if let Some(((_, Some(asked)), path)) = pairs.first_mut().zip(path).filter(|_| !is_cohort)
        && has_inner_dir(Path::new(asked))
    {
        *asked = path.into();
    }
    let stacked =
        layer.steps.iter().map(|listed| &listed.step.scans).find(|scans| !scans.is_empty());
    pairs.extend(stacked.into_iter().flatten().map(|path| pair(STACKED, path)));
    pairs.extend(layer.asked.series.as_ref().filter(|_| is_cohort).map(|series| match series {
        SeriesChoice::Description(words) => pair(ASKED_SERIES, words),
        numbered => pair(ASKED_SERIES, numbered.to_string()),
    }));
    if layer.frame.number > 0 && !layer.is_frame_chosen {
        pairs.push(pair(SHOWN_FRAME, layer.frame.number.to_string()));
    }
    pairs.extend(layer.style.is_hidden.then_some((HIDDEN, None)));
    Ok(pairs)
}

fn view(document: &Document, around: &Surroundings) -> Vec<Pair> {
    let mut pairs = pairs_of_whole(document, Purpose::Session);
    pairs.retain(|(flag, _)| about(flag).is_some_and(|about| about.group != Group::Marks));
    pairs.extend(around.is_unsaved.then_some((UNSAVED, None)));
    pairs
}

/// In the order in which they were made. One that has shrunk to a point measures nothing.
fn marks(marks: &[Mark]) -> Vec<Pair> {
    let pairs = marks.iter().map(spelled).map(|(flag, value)| (flag, Some(value)));
    pairs.filter(|pair| mark_of(pair).is_ok()).collect()
}

fn cohort(around: &Surroundings) -> Vec<Pair> {
    let mut pairs = Vec::new();
    if around.cohort.len() > 1 {
        for (subject, scan) in around.cohort.iter().enumerate() {
            pairs.extend(scan.as_ref().map(|path| pair(COHORT, path)));
            pairs.extend((subject == around.subject).then_some((CURRENT, None)));
        }
    }
    pairs
}

/// A scan that has only been looked at is not named. One series of several keeps its window too.
fn visited(scan: &Belongings) -> Vec<Pair> {
    let window = scan.window.filter(|_| scan.series.is_some());
    let has_work = !scan.marks.is_empty() || !scan.drawings.is_empty() || scan.verdict.is_some();
    if !has_work && window.is_none() {
        return Vec::new();
    }
    let mut pairs = vec![(VISITED, scan.path.clone().map(PathBuf::into_os_string))];
    pairs.extend(scan.series.map(|series| pair("--series", series.to_string())));
    pairs.extend(window.map(|window| pair("--window", window_in_words(window))));
    pairs.extend(scan.verdict.map(|verdict| pair(VERDICT, verdict.name())));
    pairs.extend(marks(&scan.marks));
    for Drawing { layer, step } in &scan.drawings {
        pairs.push(pair(DRAWN_ON, layer));
        pairs.extend(step.operation.spelled_voxels().map(|voxels| pair(DRAWN.flag, voxels)));
    }
    pairs
}
