//! The table that scores one segmentation against another.

use super::answers::Answer;
use super::probe::tidy;
use super::table::{Cell, Table};
use crate::figure::Figure;
use crate::measure::{Overlap, compare};
use crate::scan::{Error, ErrorKind};

pub fn overlap_answer(figure: &Figure) -> Result<Answer, Error> {
    let scan = figure.scan();
    let cause = "has no two masks or segmentations for --compare; --as labels or --as mask says that a layer is one";
    let [reference, other] =
        figure.compared().ok_or_else(|| scan.error(ErrorKind::OutOfRange, cause))?;
    let (reference, other) = (reference.measured()?, other.measured()?);
    let is_measured = scan.check_is_measured().is_ok();
    let overlaps =
        compare(figure.base().source(), [reference.source(), other.source()], is_measured)?;

    let mut warnings = Vec::new();
    let has_both =
        [0, 1].iter().all(|&side| overlaps.iter().any(|overlap| overlap.volumes[side] > 0.0));
    if has_both && !overlaps.iter().any(|overlap| overlap.is_paired) {
        let [one, another] = [&reference, &other].map(|layer| layer.scan.name());
        warnings.push(format!("No region is in both {one} and {another}; --only on each pairs two, and --as mask takes all as one"));
    }
    let row = |Overlap { label, name, volumes, dice, distances, .. }| {
        let mut row =
            vec![Cell::Text(scan.path().to_string_lossy().into_owned()), label.into(), name.into()];
        row.extend(volumes.map(|volume| scan.cubic_millimetres(volume).into()));
        row.push(dice.into());
        row.extend([0, 1, 2].map(|kind| distances.map(|distances| tidy(distances[kind])).into()));
        row
    };
    let columns = &[
        "file",
        "label",
        "name",
        "reference_mm3",
        "other_mm3",
        "dice",
        "hd95_mm",
        "hd_mm",
        "assd_mm",
    ];
    Ok(Answer {
        warnings,
        ..Answer::table(Table::new(columns, overlaps.into_iter().map(row).collect()))
    })
}
