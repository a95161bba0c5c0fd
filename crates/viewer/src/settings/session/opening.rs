//! From a session and its files to a document. A layer that does not open is set aside, by name.

use std::path::Path;

use super::letters::{letter_for_document, letters_after};
use super::paths::has_inner_dir;
use super::reading::{Session, request_of};
use super::surroundings::Surroundings;
use super::vocabulary::{
    ASKED_SERIES, HIDDEN, SHOWN_FRAME, SOLID, about, args_of, paths_in, value_in,
};
use crate::document::{Absent, Belongings, Document, Drawing, Edit, Mark, Pair, Restyle, Role};
use crate::formats::{SeriesChoice, Subject, has_fields};
use crate::scan::{Error, ErrorKind, Fault, Holding, Progress};
use crate::settings::args::{Args, Group};
use crate::settings::request::Request;
use crate::settings::values::number;
use crate::steps::{DRAWN, STEPS, Work};

impl Session {
    /// The document as it was left. If its scan does not open, it is that of another scan of the
    /// cohort, or else one of the layers stands in.
    pub fn open(
        &self,
        may_pan: bool,
        progress: &Progress,
    ) -> Result<(Document, Surroundings), Error> {
        let mut around = self.around.clone();
        let reason = match self.open_for(self.scan(), may_pan, progress) {
            Ok(document) => return Ok((document, around)),
            Err(reason) => reason,
        };
        let scans = self.around.cohort.iter().map(Option::as_deref).enumerate();
        let others = scans.cycle().skip(around.subject).take(around.cohort.len());
        for (subject, scan) in others.filter(|&(_, scan)| scan != self.scan()) {
            progress.go_on().map_err(|fault| fault.in_file(&self.path))?;
            let Ok(mut document) = self.open_for(scan, may_pan, progress) else { continue };
            document.edit(Edit::Warn(format!("{reason}. Another scan of the cohort is shown")))?;
            let (path, marks) = (self.scan().map(Path::to_owned), self.marks.clone());
            let (drawings, verdict) = (self.drawings(&document), self.verdict);
            around.shelf.put(Belongings {
                path,
                marks,
                verdict,
                drawings,
                ..Belongings::default()
            });
            return Ok((document, Surroundings { subject, ..around }));
        }
        let mut document = self.stand_in(progress).ok_or_else(|| reason.clone())?;
        self.leave_out(&mut document, 0, reason)?;
        Ok((self.finish(document, self.scan(), may_pan, progress)?, around))
    }

    /// The document with this scan of the cohort as its first.
    pub fn open_for(
        &self,
        scan: Option<&Path>,
        may_pan: bool,
        progress: &Progress,
    ) -> Result<Document, Error> {
        let document = self.with_layer(None, 0, scan, progress)?;
        self.finish(document, scan, may_pan, progress)
    }

    /// Those of the scan that was shown, by the layers of a document that shows another.
    fn drawings(&self, other: &Document) -> Vec<Drawing> {
        let is_open = |&number: &usize| other.absent.iter().all(|absent| absent.number != number);
        let open = Vec::from_iter((0..self.layers.len()).filter(is_open));
        let drawing = |(number, layer): (usize, String)| {
            let voxels = value_in(&self.layers[*open.get(number)?], DRAWN.flag)?;
            Some(Drawing { layer, step: DRAWN.step(voxels.to_str()?)? })
        };
        other.drawing_keys().into_iter().filter_map(drawing).collect()
    }

    /// The first layer whose file opens as a scan.
    fn stand_in(&self, progress: &Progress) -> Option<Document> {
        self.layers[1..].iter().find_map(|pairs| {
            let file = request_of(pairs).ok()?.files.pop()?;
            let file = file.for_scan(Subject { path: self.scan(), series: None }).ok()?;
            let mut request = request_of(&[]).ok()?;
            request.files[0].options = file.options;
            let path = file.path.filter(|path| check_is_stored(path).is_ok())?;
            request.open(Some(&path), false, progress).ok()
        })
    }

    /// Adds the other layers, the view, the marks and the verdict to the first scan.
    fn finish(
        &self,
        mut document: Document,
        scan: Option<&Path>,
        may_pan: bool,
        progress: &Progress,
    ) -> Result<Document, Error> {
        let mut lacks_scan = false;
        for (layer, pairs) in self.layers.iter().enumerate().skip(1) {
            let is_scan = role_of(pairs) == Role::Scan;
            let added = if lacks_scan && !is_scan {
                let name = Path::new(pairs[0].1.as_deref().unwrap_or_default());
                Err(Fault::new(ErrorKind::OutOfRange, "lies on a scan that is left out")
                    .in_file(name))
            } else {
                self.with_layer(Some(&document), layer, scan, progress)
            };
            progress.go_on().map_err(|fault| fault.in_file(&self.path))?;
            lacks_scan = if is_scan { added.is_err() } else { lacks_scan };
            match added {
                Ok(added) => document = added,
                Err(reason) => self.leave_out(&mut document, layer, reason)?,
            }
        }
        self.around.shelf.restore_drawings(&mut document)?;
        let mut document = self.with_view(&document, may_pan, progress)?;
        let placed = |mark: &Mark| mark.map(|place| document.scan().place_at(place.0));
        let shelf = &self.around.shelf;
        let (marks, verdict) = match scan == self.scan() {
            true => (self.marks.iter().map(placed).collect(), self.verdict),
            false => (shelf.marks_of(&document), shelf.verdict_of(&document)),
        };
        document.edit(Edit::Verdict(verdict))?;
        document.edit(Edit::Marks(marks)).map(|()| document)
    }

    fn leave_out(&self, document: &mut Document, layer: usize, reason: Error) -> Result<(), Error> {
        let settings = &self.layers[layer];
        document.edit(Edit::LeaveOut(Box::new(Absent {
            number: layer,
            letters: letters_after(document).into_iter().map(Some).collect(),
            after: if layer == 0 { 0 } else { document.layers.len() },
            role: if layer == 0 { Role::Scan } else { role_of(settings) },
            follows_scan: paths_in(settings).any(has_fields),
            settings: settings.clone(),
            reason,
        })))
    }

    /// `below` with one more of the session's layers, or else a document of its first scan.
    fn with_layer(
        &self,
        below: Option<&Document>,
        layer: usize,
        scan: Option<&Path>,
        progress: &Progress,
    ) -> Result<Document, Error> {
        let mut pairs = self.layers[layer].clone();
        let asked = value_in(&pairs, ASKED_SERIES).map(ToOwned::to_owned);
        if scan != self.scan() && (layer == 0 || paths_in(&pairs).any(has_fields)) {
            pairs.retain(|(flag, _)| *flag != "--series");
            pairs.extend(asked.clone().map(|series| ("--series", Some(series))));
        }
        // What was drawn by hand is of the scan that was shown.
        let is_defined = pairs.first().is_some_and(|(flag, _)| ["--calc", "--new"].contains(flag));
        let is_its_own = layer == 0 || is_defined || paths_in(&pairs).any(has_fields);
        if scan != self.scan() && is_its_own && value_in(&pairs, DRAWN.flag).is_some() {
            let draws =
                |flag: &str| STEPS.iter().any(|row| row.flag == flag && row.work == Work::Drawing);
            let is_of_pen = |flag: &str| ["--pen", "--within", "--lock"].contains(&flag);
            pairs.retain(|(flag, _)| !draws(flag) && !is_of_pen(flag));
        }
        // A stand-in's path is not the one that patterns follow.
        if below.is_some_and(Document::has_stand_in) && paths_in(&pairs).any(has_fields) {
            let name = paths_in(&pairs).find(|path| has_fields(path)).unwrap_or(&self.path);
            return Err(
                Fault::new(ErrorKind::OutOfRange, "follows a scan that is left out").in_file(name)
            );
        }
        // With a `..` in it, such a pattern could lead to another file, even to the scan itself.
        let climbs = scan.is_some_and(|scan| scan.iter().any(|part| part == ".."));
        if let Some(pattern) = paths_in(&pairs).find(|path| climbs && has_inner_dir(path)) {
            let cause =
                "has {dir} within it, so open the session from the folder where it was made";
            return Err(Fault::new(ErrorKind::OutOfRange, cause).in_file(pattern));
        }
        let definition = request_of(&pairs)?.files.pop().and_then(|file| file.definition);
        if let Some(definition) = definition.filter(|_| below.is_some_and(Document::has_stand_in)) {
            let cause = "is on the grid of a scan that is left out";
            return Err(Error::bad_setting(format!("{} {cause}", definition.text())));
        }
        paths_in(&pairs).chain(scan).try_for_each(check_is_stored)?;

        below.map_or(Ok(()), |below| letter_for_document(&mut pairs, below))?;
        // A step that starts from the cursor is worked out once, at its own place.
        if request_of(&pairs)?.wanted.questions.is_seed {
            let places = |flag| about(flag).is_some_and(|about| about.group == Group::Cursor);
            let seed = self.whole.iter().filter(|(flag, _)| places(flag) || *flag == "--sphere");
            pairs.extend(seed.cloned());
        }

        let mut request = request_over(&args_of(&pairs)?, below)?;
        request
            .given
            .iter_mut()
            .flat_map(|given| &mut given.edit)
            .for_each(take_numbers_as_they_are);
        if let Some(file) = request.files.last_mut().filter(|_| !self.keeps_frames) {
            file.options.adjustments.holding = Holding::Passing;
        }
        let mut document = match below {
            Some(below) => request.applied_to(below, progress)?,
            None => request.open(scan, false, progress)?,
        };

        let (mut layers, last) = (document.layers.clone(), document.layers.len() - 1);
        layers[last].asked.series = asked.and_then(|text| SeriesChoice::parse(text.to_str()?));
        let mut edits = vec![Edit::Layers(layers)];
        edits.extend(value_in(&pairs, SOLID).map(|_| Restyle::Solid(true).into()));
        edits.extend(value_in(&pairs, HIDDEN).map(|_| Restyle::Hidden(true).into()));
        if let Some(frame) = value_in(&pairs, SHOWN_FRAME).and_then(|text| number(text.to_str()?)) {
            let scan = &document.layers[last].scan;
            edits
                .push(Edit::ShowFrame(scan.frame(usize::min(frame, scan.frames() - 1), progress)?));
        }
        edits.into_iter().try_for_each(|edit| document.apply(last, edit, progress))?;
        Ok(document)
    }

    /// A setting that does not suit the scan, as a place outside it, is left out with a warning.
    fn with_view(
        &self,
        document: &Document,
        may_pan: bool,
        progress: &Progress,
    ) -> Result<Document, Error> {
        let viewed = |pairs: &[Pair]| {
            let mut viewed = document.clone();
            request_of(pairs)?
                .edit_document(&mut viewed, Vec::new(), may_pan, progress)
                .map(|()| viewed)
        };
        viewed(&self.whole).or_else(|_| {
            let (mut suited, mut doubts) = (Vec::new(), Vec::new());
            for pair in &self.whole {
                suited.push(pair.clone());
                if let Err(error) = viewed(&suited) {
                    suited.pop();
                    doubts.push(format!("{error}. The session's {} is left out", &pair.0[2..]));
                }
            }
            let mut viewed = viewed(&suited)?;
            doubts.into_iter().try_for_each(|doubt| viewed.edit(Edit::Warn(doubt)))?;
            Ok(viewed)
        })
    }

    /// A session's document with later flags on top, and their request. A layer's flag belongs to
    /// the last layer, unless a new one comes before it.
    pub fn followed_by(
        document: &Document,
        later: &Args,
        progress: &Progress,
    ) -> Result<(Document, Request), Error> {
        let request = request_over(later, Some(document))?;
        Ok((request.applied_to(document, progress)?, request))
    }
}

fn request_over(args: &Args, below: Option<&Document>) -> Result<Request, Error> {
    Request::new(args, below.map(|below| (below, below.layers.len() - 1)))
}

/// A session's numbers are never names, and a layer keeps them while it is taken as a map.
fn take_numbers_as_they_are(edit: &mut Edit) {
    let numbers = |text: &str| text.split(',').map(number).collect::<Option<Vec<i64>>>();
    let restyle = match edit {
        Edit::Only(text) => numbers(text).map(|labels| Restyle::Only(Some(labels))),
        Edit::Except(text) => numbers(text).map(|labels| Restyle::Except(Some(labels))),
        Edit::Lock(text) => {
            numbers(text).map(|labels| Restyle::Locked(labels.into_iter().collect()))
        }
        _ => None,
    };
    if let Some(restyle) = restyle {
        *edit = restyle.into();
    }
}

fn role_of(pairs: &[Pair]) -> Role {
    let is_beside = pairs.first().is_some_and(|(flag, _)| *flag == "--beside");
    if is_beside { Role::Scan } else { Role::Overlay { rank: 0 } }
}

/// A pipe or a terminal would be waited on for ever.
fn check_is_stored(path: &Path) -> Result<(), Error> {
    if path.exists() && !path.is_file() && !path.is_dir() {
        return Err(Fault::new(ErrorKind::NotAnImage, "is no file and no folder").in_file(path));
    }
    Ok(())
}
