//! All that the command does to one figure, in the command's own words.

use std::path::Path;

use super::figure::Figure;
use crate::answers::{Printer, Statistics, statistics};
use crate::document::{Arrangement, Document};
use crate::measure::{Reading, probe};
use crate::output::{self, Export, Target};
use crate::scan::{Error, Progress};
use crate::settings::args::Group;
use crate::settings::session::{Session, Surroundings, is_session};
use crate::settings::{Request, command_line, warnings};

impl Figure {
    /// The figure that `viewer PATH SETTINGS...` shows, with the label files that it finds. Its
    /// scans are [opened lazily](crate::Scan::open_lazily). `PATH` may be a session, `NAME.view`, whose
    /// missing layers are then among the [warnings](Self::warnings).
    ///
    /// # Errors
    /// As for [`apply`](Self::apply).
    pub fn open(path: impl AsRef<Path>, settings: &[&str]) -> Result<Self, Error> {
        let (path, progress) = (path.as_ref(), Progress::default());
        if is_session(path) {
            let (document, around) = Session::read(path)?.open(true, &progress)?;
            return Self { document, around }.apply(settings);
        }
        let request = of_figure_alone(Request::parse(settings, None)?)?;
        request.arrangement(Arrangement::default())?;
        let document = request.open(Some(path), true, &progress)?;
        Ok(Self { document, around: Surroundings::default() })
    }

    /// This figure with more of the command's flags, each word by itself. A layer's flag belongs to
    /// the last layer, unless a new one comes before it.
    ///
    /// # Errors
    /// If a setting is wrong or is not for a figure, or a file cannot be read.
    pub fn apply(&self, settings: &[&str]) -> Result<Self, Error> {
        let request = of_figure_alone(Request::parse(settings, Some(&self.document))?)?;
        let document = request.applied_to(&self.document, &Progress::default())?;
        Ok(Self { document, around: self.around.clone() })
    }

    /// What the command would warn of: files in doubt, and layers that may not line up.
    pub fn warnings(&self) -> Vec<String> {
        let of_picture = Request::parse(&[], Some(&self.document)).map(|request| {
            request.notes(
                &self.document,
                &output::products(&self.document, &request, Some(Target::Png)),
            )
        });
        [warnings(&self.document), of_picture.unwrap_or_default()].concat()
    }

    /// What each layer holds at the cursor, in the order in which they were added.
    pub fn probe(&self) -> Vec<Reading> {
        let sources = self
            .document
            .layers
            .iter()
            .map(|layer| layer.source().unwrap_or_else(|_| layer.unsifted()));
        sources.map(|source| probe(&source, self.document.cursor)).collect()
    }

    /// The statistics of every scan and map, frame by frame, in each region of every mask and atlas,
    /// or else in all of it.
    ///
    /// # Errors
    /// If a scan is in colour, or memory runs out.
    pub fn stats(&self) -> Result<Vec<Statistics>, Error> {
        statistics(&self.document)
    }

    /// What the command prints for this figure with more flags, such as `--timecourse` or `--json`.
    ///
    /// # Errors
    /// As for [`apply`](Self::apply), and if the answer cannot be found.
    pub fn answer(&self, settings: &[&str]) -> Result<String, Error> {
        let (document, request) = self.prepared(settings, None)?;
        let wanted = &request.wanted;
        let answers = output::answers(&document, wanted, None, false, &Progress::default())?;
        Export::new(&document, &request, None)?.write(&answers, &Progress::default())?;
        Ok(String::from_utf8_lossy(&Printer::default().lines(&answers, wanted.json)).into_owned())
    }

    /// Writes what `--out` would, with more flags such as `--size` or `--stats`. It returns notes
    /// on the file, and on those flags that had no effect.
    ///
    /// # Errors
    /// As for [`apply`](Self::apply), and if the file cannot be written or is one of the figure's own.
    pub fn save(&self, path: impl AsRef<Path>, settings: &[&str]) -> Result<Vec<String>, Error> {
        let path = path.as_ref();
        let target = Target::of_file(path)?;
        let (document, request) = self.prepared(settings, Some(target))?;
        let wanted = &request.wanted;
        let answers =
            output::answers(&document, wanted, Some(target), false, &Progress::default())?;
        let export = Export::new(&document, &request, Some((path.to_owned(), target)))?;
        let mut notes = export.among(&self.around).write(&answers, &Progress::default())?;
        notes.extend_from_slice(&document.doubts[self.document.doubts.len()..]);
        notes
            .extend(request.notes(&document, &output::products(&document, &request, Some(target))));
        Ok(notes)
    }

    /// The command that shows this figure, for a POSIX shell, if its scans are files.
    pub fn command(&self) -> String {
        command_line(&self.document, None, None)
    }

    fn prepared(
        &self,
        settings: &[&str],
        target: Option<Target>,
    ) -> Result<(Document, Request), Error> {
        let request = Request::parse(settings, Some(&self.document))?;
        let document = request.applied_to(&self.document, &Progress::default())?;
        output::check(&document.arrangement(), &request.wanted, target)?;
        Ok((document, request))
    }
}

/// Refuses a setting that a figure cannot hold, and which would be lost.
fn of_figure_alone(request: Request) -> Result<Request, Error> {
    let flags = request.given.iter().map(|given| (given.about, given.edit.is_some()));
    let mut lost = flags.filter(|&(about, edits)| {
        (matches!(about.group, Group::Answers | Group::Output) && !edits)
            || (about.name == "--sphere" && !request.wanted.questions.is_seed)
            || about.name == "--save"
            || (about.name == "--series" && request.wanted.every_series)
    });
    match lost.next() {
        Some((about, _)) => {
            Err(Error::bad_setting(format!("{} is for `answer` or `save`", about.name)))
        }
        None => Ok(request),
    }
}
