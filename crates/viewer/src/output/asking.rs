//! Finds the answers that a line asks for.

use std::path::Path;

use super::target::{Target, takes_long, writes_every_frame};
use crate::answers::{Answer, CohortSummary, HeaderInquiry, Inquiry, Kind, Origin};
use crate::document::{Document, LayerFile};
use crate::scan::{Error, Progress};
use crate::settings::Wanted;

/// An answer that needs only a file's headers.
pub fn from_headers(
    kind: &Kind,
    path: &Path,
    file: &LayerFile,
    is_cohort: bool,
    progress: &Progress,
) -> Result<Answer, Error> {
    let Origin::Headers { find, .. } = kind.origin else {
        return Err(Error::bad_setting(format!("{} needs the voxels", kind.flag)));
    };
    let (series, survey) = (file.options.series.clone(), file.survey.as_ref());
    find(&HeaderInquiry { path, series, survey, is_cohort, progress })
}

/// The answers, once the document's files are known to be whole. That is left to the `target` if
/// nothing is printed and writing it reads them through.
pub fn answers(
    document: &Document,
    wanted: &Wanted,
    target: Option<Target>,
    is_cohort: bool,
    progress: &Progress,
) -> Result<Vec<Answer>, Error> {
    let (questions, kinds) = (&wanted.questions, wanted.questions.kinds());
    let is_left = questions.of_headers().is_some()
        || (kinds.is_empty() && writes_every_frame(document, wanted, target));

    let is_lazy = |&layer: &usize| document.layers[layer].scan.is_lazy();
    let swept = kinds.iter().flat_map(|kind| kind.reads(document, questions).every_frame);
    let swept = Vec::from_iter(swept.filter(is_lazy));
    let unread =
        (0..document.layers.len()).filter(|layer| is_lazy(layer) && !swept.contains(layer));
    let checks = if is_left { 0 } else { unread.count() };
    progress.expect(swept.len() + checks + usize::from(takes_long(wanted, target)));

    let answer = |kind: &Kind| match kind.origin {
        Origin::Voxels { find, .. } => find(&Inquiry { document, questions, is_cohort, progress }),
        Origin::Headers { .. } => {
            let file = LayerFile::of(document.base());
            from_headers(kind, &document.scan().path(), &file, is_cohort, progress)
        }
    };
    let mut answers: Vec<Answer> = kinds.into_iter().map(answer).collect::<Result<_, _>>()?;
    // A cohort's summary is made once all its scans are done.
    if let Some(rank) = questions.of_regions().filter(|_| questions.summary && !is_cohort) {
        let mut summary = CohortSummary::default();
        answers[rank].table.iter().for_each(|table| summary.add(table));
        answers[rank].table = Some(summary.table());
    }
    if !is_left {
        document.check_files(progress)?;
    }
    Ok(answers)
}
