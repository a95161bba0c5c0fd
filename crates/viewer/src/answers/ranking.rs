//! A cohort in the order of its concerns, and its table.

use common::internal::Ordered;
use itertools::Itertools;

use super::answer::{Answer, Finding};
use super::kinds::{Inquiry, Kind, Origin, Questions};
use super::reads::Reads;
use super::table::{Cell, Table};
use crate::document::{Document, Verdict};
use crate::formats::paths::unzipped;
use crate::measure::{
    BASICS, Check, Concern, FAULT, Measure, OF_THE_IMAGE, OF_THE_MASKS_FIT, Source, compare_looks,
    concerns,
};
use crate::numbers::brief;
use crate::scan::{Error, Progress};

pub static CHECKS: Kind = Kind {
    flag: "--qc",
    help: "each scan's measures and concerns, worst first, as CSV; an HTML page shows them too",
    name: "--qc",
    origin: Origin::Voxels { reads, find },
};

fn reads(document: &Document, _: &Questions) -> Reads {
    Reads::all_layers(document)
}

/// It judges the scan alone. A cohort judges its findings again, against one another.
fn find(inquiry: &Inquiry) -> Result<Answer, Error> {
    let finding = Finding::of(inquiry.document, inquiry.progress)?;
    let table = ranking_table(&rank(vec![finding.clone()]));
    Ok(Answer { finding: Some(finding), ..Answer::table(table) })
}

pub struct Ranked {
    /// Its place in the cohort as that was given.
    pub number: usize,
    pub finding: Finding,
    pub concerns: Vec<Concern>,
}

impl Finding {
    pub fn of(document: &Document, progress: &Progress) -> Result<Self, Error> {
        let mask = document.atlas().map(|mask| document.layers[mask].source()).transpose()?;
        let sides = document.compared().into_iter().flatten();
        let sides: Vec<Source> =
            sides.map(|layer| document.layers[layer].as_overlay().source()).try_collect()?;
        let mut check = Check::of(
            &document.base().source()?,
            mask.as_ref(),
            sides.iter().collect_array(),
            progress,
        )?;
        // The frames of a diffusion series are meant to differ.
        if unzipped(&document.scan().path()).with_extension("bval").exists() {
            check.jumps.clear();
        }
        let last = document.layers[1..]
            .iter()
            .rfind(|layer| !layer.style.edges)
            .filter(|_| mask.is_none());
        let doubts = Vec::from_iter(last.map(|layer| {
            format!(
                "{} is no mask, as it has other values than 0 and whole numbers.",
                layer.scan.name()
            )
        }));
        Ok(Self {
            file: document.scan().path().to_string_lossy().into_owned(),
            check: Some(check),
            verdict: document.verdict,
            failure: None,
            doubts,
        })
    }
}

/// Worst first, and otherwise in their order. A person's verdict counts for more than any concern.
pub fn rank(mut findings: Vec<Finding>) -> Vec<Ranked> {
    let looks = findings.iter_mut().filter_map(|finding| finding.check.as_mut()?.looks.as_mut());
    compare_looks(&mut looks.collect_vec());
    let mut all = concerns(
        &findings
            .iter()
            .map(|finding| (finding.file.as_str(), finding.check.as_ref()))
            .collect_vec(),
    );
    // An overlay that is no mask is meant so, unless the others are masks.
    let has_masks = 2 * findings
        .iter()
        .filter(|finding| finding.check.as_ref().is_some_and(|check| check.mask.is_some()))
        .count()
        > findings.len();
    for (finding, concerns) in findings.iter().zip(&mut all) {
        let failure = finding
            .failure
            .iter()
            .map(|text| (text, if finding.check.is_some() { 4.0 } else { 5.0 }));
        let faults =
            failure.chain(finding.doubts.iter().filter(|_| has_masks).map(|text| (text, 3.0)));
        concerns.splice(
            0..0,
            faults.map(|(text, times)| Concern {
                text: text.clone(),
                weight: times * FAULT,
                measure: None,
            }),
        );
    }
    let weight = |ranked: &Ranked| {
        ranked
            .concerns
            .first()
            .map_or(0.0, |worst| worst.weight + 0.01 * ranked.concerns.len() as f64)
    };
    let ranked = findings
        .into_iter()
        .zip(all)
        .enumerate()
        .map(|(number, (finding, concerns))| Ranked { number, finding, concerns });
    let order = [Some(Verdict::Bad), Some(Verdict::Doubtful), None, Some(Verdict::Good)];
    let group = |ranked: &Ranked| order.iter().position(|&it| it == ranked.finding.verdict);
    ranked
        .ordered_by(|a, b| group(a).cmp(&group(b)).then(weight(b).total_cmp(&weight(a))))
        .collect()
}

impl Ranked {
    pub fn cell(&self, measure: Measure) -> Cell {
        let Some(check) = &self.finding.check else { return Cell::Unknown };
        let mask = check.mask.as_ref();
        let rounded = |value: f64, decimals| {
            (value * 10f64.powi(decimals)).round() / 10f64.powi(decimals) + 0.0
        };
        match measure {
            Measure::Shape => check
                .shape
                .into_iter()
                .chain((check.frames > 1).then_some(check.frames))
                .join("x")
                .into(),
            Measure::Spacing => check
                .spacing
                .iter()
                .map(|side| side.map(brief))
                .collect::<Option<Vec<_>>>()
                .map(|sides| sides.join("x"))
                .into(),
            Measure::Tilt => check.tilt.map(|degrees| rounded(degrees, 2)).into(),
            Measure::Median => check.median.into(),
            Measure::MaskVolume => mask.and_then(|mask| mask.cubic_millimetres).into(),
            Measure::MaskOutside => mask.map(|mask| rounded(mask.outside, 6)).into(),
            Measure::MaskMedian => mask.map(|mask| mask.median).into(),
            Measure::Dice => check.dice.into(),
            _ => check
                .looks
                .as_ref()
                .and_then(|looks| looks.get(measure))
                .map(|value| rounded(value, 4))
                .into(),
        }
    }
}

pub fn ranking_table(ranking: &[Ranked]) -> Table {
    let of_looks = || OF_THE_IMAGE.iter().chain(OF_THE_MASKS_FIT);
    let row = |ranked: &Ranked| {
        let mut row = vec![ranked.finding.file.clone().into()];
        row.extend(BASICS.iter().map(|column| ranked.cell(column.measure)));
        row.push(Cell::Sentences(ranked.concerns.iter().map(|it| it.text.clone()).collect()));
        row.push(ranked.finding.verdict.map(|verdict| verdict.name().to_owned()).into());
        row.extend(of_looks().map(|column| ranked.cell(column.measure)));
        row
    };
    let mut columns = vec!["file"];
    columns.extend(BASICS.iter().map(|column| column.name));
    columns.extend(["concerns", "verdict"]);
    columns.extend(of_looks().map(|column| column.name));
    Table::new(&columns, ranking.iter().map(row).collect())
}
