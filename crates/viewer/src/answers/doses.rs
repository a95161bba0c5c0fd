//! The table of each structure's dose-volume measures.

use itertools::Itertools;

use super::answer::Answer;
use super::dose_measure::DoseMeasure;
use super::kinds::{Inquiry, Kind, Origin, Questions};
use super::reads::Reads;
use super::table::{Cell, Table};
use crate::document::Document;
use crate::measure::{DoseVolume, map_dose_volumes};
use crate::scan::{Content, Error, ErrorKind};

pub static DOSES: Kind = Kind {
    flag: "--dvh",
    help: "each region's dose as CSV, with such measures as D95, D2cc, V20 and V12cc; for V95% of 60 Gy, give V57",
    name: "the DVH",
    origin: Origin::Voxels { reads, find },
};

fn reads(document: &Document, _: &Questions) -> Reads {
    let layers = document.dose().into_iter().chain(document.atlases());
    Reads { names: true, ..Reads::chosen(layers) }
}

fn find(&Inquiry { document, questions, .. }: &Inquiry) -> Result<Answer, Error> {
    let (number, atlases) = document.dose_and_structures()?;
    let (dose, base) = (document.layers[number].unfiltered(), document.base().unsifted());
    let (names, unit) = (document.layer_names(), &dose.scan.details().unit);
    let measures = &questions.dose_measures;
    if let Some(measure) =
        measures.iter().find(|measure| measure.says_gray && !["", "Gy"].contains(&&**unit))
    {
        let cause = format!("has the unit \"{unit}\" and not Gy, so it has no {}", measure.word);
        return Err(dose.scan.error(ErrorKind::OutOfRange, cause));
    }

    let mut warnings = Vec::new();
    let mut rows = Vec::new();
    for atlas in atlases {
        let source = document.layers[atlas].source()?;
        let cells_of = |doses: &DoseVolume| {
            let ([min, max], outside) = (doses.range, doses.outside / doses.volume);
            let mut cells = vec![base.scan.cubic_millimetres(doses.volume).into()];
            cells.extend([outside, min, doses.mean, max].map(Cell::Real));
            let has_size = base.scan.cubic_millimetres(1.0).is_some();
            let value = |measure: &DoseMeasure| {
                (has_size || !measure.is_in_millilitres()).then(|| measure.of(doses))
            };
            cells.extend(measures.iter().map(|measure| value(measure).into()));
            (cells, outside > 0.0)
        };
        let by_label = map_dose_volumes([&dose, &base, &source], cells_of)?;
        if by_label.values().any(|&(_, is_cut_off)| is_cut_off) {
            warnings.push(format!(
                "{} reaches outside {}, and that part counts as no dose; the column outside has its share",
                names[atlas], names[number]
            ));
        }
        for (label, (cells, _)) in by_label {
            let of_mask = (source.content == Content::Mask).then(|| names[atlas].clone());
            let file = dose.scan.path().to_string_lossy().into_owned();
            let mut row = vec![file.into(), label.into(), source.name_of(label).or(of_mask).into()];
            row.extend(cells);
            row.push(names[atlas].clone().into());
            row.push(Some(unit.clone()).filter(|unit| !unit.is_empty()).into());
            rows.push(row);
        }
    }
    let columns = ["file", "label", "name", "volume_mm3", "outside", "min", "mean", "max"];
    let words = measures.iter().map(|measure| measure.word.as_str());
    let columns = columns.into_iter().chain(words).chain(["regions", "unit"]).collect_vec();
    Ok(Answer { warnings, ..Answer::table(Table::new(&columns, rows)) })
}
