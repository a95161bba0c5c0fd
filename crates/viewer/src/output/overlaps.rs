//! The table that scores one segmentation against another.

use itertools::Itertools;

use super::probe::tidy;
use super::table::{Cell, Table};
use crate::figure::{Figure, Layer};
use crate::measure::{Overlap, compare};
use crate::scan::{Content, Error, ErrorKind};

/// The scores, and what a reader of them must be told.
pub fn overlap_table(figure: &Figure) -> Result<(Table, Vec<String>), Error> {
    let scan = figure.scan();
    let cause = "has no two masks or segmentations for --compare; --as labels or --as mask with a --threshold says that a layer is one";
    let [reference, other] =
        figure.compared().ok_or_else(|| scan.error(ErrorKind::OutOfRange, cause))?;
    let (reference, other) = (reference.measured()?, other.measured()?);
    let is_measured = scan.check_is_measured().is_ok();
    let overlaps =
        compare(figure.base().source(), [reference.source(), other.source()], is_measured)?;

    let warnings = doubts([&reference, &other], &overlaps);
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
    Ok((Table::new(columns, overlaps.into_iter().map(row).collect()), warnings))
}

/// Why the scores may not be those that were meant.
fn doubts(sides: [&Layer; 2], overlaps: &[Overlap]) -> Vec<String> {
    let ([one, other], mut doubts) = (sides.map(|layer| layer.scan.name()), Vec::new());
    let has_both =
        [0, 1].iter().all(|&side| overlaps.iter().any(|overlap| overlap.volumes[side] > 0.0));
    let are_guessed =
        sides.iter().all(|layer| layer.content() == Content::Mask && layer.style.content.is_none());
    match overlaps.iter().find_map(|overlap| overlap.pair) {
        None if has_both => doubts.push(format!("No region is in both {one} and {other}; --only on each pairs two, and --as mask takes all as one")),
        Some((a, b)) if has_both && are_guessed && a != b && a.max(b) < 255 => {
            doubts.push(format!("{one} has only {a} and {other} only {b}, and they are paired as masks; --as labels keeps them apart"));
        }
        _ => {}
    }
    let repeated = overlaps.iter().filter_map(|overlap| overlap.name.as_ref()).duplicates();
    doubts
        .extend(repeated.map(|name| {
            format!("Several regions are named {name}, and are paired in their order")
        }));
    let is_soft = |layer: &&Layer| !layer.style.is_thresholded() && !layer.scan.has_whole_values();
    let soft = sides.into_iter().filter(|layer| layer.content() == Content::Mask).filter(is_soft);
    doubts.extend(soft.map(|layer| {
        format!(
            "All of {} that is not zero is taken as its mask; --threshold cuts it",
            layer.scan.name()
        )
    }));
    doubts
}
