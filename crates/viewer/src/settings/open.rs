//! From a request and its files to a document.

use std::path::Path;
use std::sync::Arc;

use super::request::{Given, Request};
use crate::document::{Document, Edit, Goto, LayerFile, load_all};
use crate::formats::{Folders, Subject, has_star};
use crate::scan::{Error, Holding, Progress};
use crate::steps::Work;

impl Request {
    /// The document of a scan, or of the phantom.
    pub fn open(
        &self,
        scan: Option<&Path>,
        may_pan: bool,
        progress: &Progress,
    ) -> Result<Document, Error> {
        let mut files = self.files.clone();
        files[0].path = scan.map(Path::to_owned);
        let mut layers = load_all(
            &files,
            Subject { path: scan, series: files[0].series_number() },
            None,
            progress,
        )?;
        let mut document = Document::new(Arc::clone(&layers[0].scan));
        let added = layers.split_off(1);
        document.edit(Edit::Layers(layers))?;
        self.with_voxel_placed(&document)?.edit_document(
            &mut document,
            added,
            may_pan,
            progress,
        )?;
        Ok(document)
    }

    /// A `--voxel` that comes before the first scan gets a new grid is one of the file's.
    fn with_voxel_placed(&self, document: &Document) -> Result<Self, Error> {
        let mut request = self.clone();
        let regrids = |given: &Given| {
            given.layer == 0 && given.step().is_some_and(|step| step.row.work == Work::Grid)
        };
        let before = self.given.iter().position(regrids).unwrap_or(0);
        for edit in request.given[..before].iter_mut().flat_map(|given| &mut given.edit) {
            if let Edit::Cursor(Goto::Voxel(_)) = edit {
                let mut placed = document.clone();
                placed.edit(edit.clone())?;
                *edit = placed.world().map_or(Goto::Place(placed.cursor), Goto::World).into();
            }
        }
        Ok(request)
    }

    /// Puts in the file that each `*` matches for this scan, so that a cohort can share `folders`.
    pub fn find_files(&mut self, scan: Option<&Path>, folders: &Folders) -> Result<(), Error> {
        let scan = Subject { path: scan, series: self.files[0].series_number() };
        let paths = self.files.iter_mut().flat_map(|file| [&mut file.path, &mut file.labels]);
        for path in paths.flatten().filter(|path| has_star(path)) {
            *path = scan.find(path, folders)?;
        }
        Ok(())
    }

    /// The document that there would be if the line had come at the end of this document's own.
    pub fn applied_to(&self, old: &Document, progress: &Progress) -> Result<Document, Error> {
        let scan = Subject::of(old.scan());
        let mut layers = old.layers.clone();
        let under = Some(old.scan_under(self.start)).filter(|&under| under != self.start);
        let (start, under) = (
            &mut layers[self.start],
            under.map(|under| Arc::clone(&old.layers[under].origin.scan)),
        );
        if self.files[0] != LayerFile::of(start) {
            let path = self.files[0].path.clone();
            *start = LayerFile { path, ..self.files[0].for_scan(scan)? }.reload(
                start,
                &|| under.clone(),
                progress,
            )?;
        }
        let under = Arc::clone(&layers[old.scan_under(layers.len() - 1)].origin.scan);
        let added = load_all(&self.files[1..], scan, Some(&under), progress)?;
        let mut document = old.clone();
        document.apply(0, Edit::Layers(layers), progress)?;
        self.edit_document(&mut document, added, true, progress)?;
        document.follow_units(old, progress)?;
        Ok(document)
    }

    /// For a document that is made once, and so need keep no frames to come back to.
    pub fn keep_no_frames(&mut self) {
        for file in &mut self.files {
            file.options.adjustments.holding = Holding::Passing;
        }
    }
}

/// What a user must be told of a document's files and settings.
pub fn warnings(document: &Document) -> Vec<String> {
    let mut warnings = document.layer_warnings();
    warnings.extend(document.doubts.iter().cloned());
    warnings
}
