//! The table that scores one segmentation against another.

use hw5_grids::Connectivity;
use itertools::{Itertools, iproduct};

use super::answer::Answer;
use super::kinds::{Inquiry, Kind, Origin, Questions};
use super::probe::tidy;
use super::reads::Reads;
use super::table::{Cell, Table};
use crate::document::{Document, Layer};
use crate::measure::{Overlap, Scoring, compare};
use crate::scan::{Content, Error, ErrorKind, NoteKind};

/// Of surface Dice, in millimetres.
const USUAL_TOLERANCE: f64 = 1.0;

pub static OVERLAPS: Kind = Kind {
    flag: "--compare",
    help: "Dice, volumes, surface distances and lesions of the last two masks or segmentations, as CSV",
    name: "--compare",
    origin: Origin::Voxels { reads, find },
};

fn reads(document: &Document, _: &Questions) -> Reads {
    Reads { lesions: true, ..Reads::chosen(document.compared().into_iter().flatten()) }
}

fn find(&Inquiry { document, questions, .. }: &Inquiry) -> Result<Answer, Error> {
    let scan = document.scan();
    let cause = "has no two masks or segmentations for --compare; --as labels or --as mask with a --threshold says that a layer is one";
    let [reference, other] =
        document.compared_layers().ok_or_else(|| scan.error(ErrorKind::OutOfRange, cause))?;
    let is_mixed_folder = |side: &Layer| {
        let details = side.scan.details();
        details.series.is_empty() && details.notes.iter().any(|note| note.kind == NoteKind::LeftOut)
    };
    if is_mixed_folder(&reference) && is_mixed_folder(&other) {
        let cause = "is taken as one case, with a mask in each file, but holds other volumes; to score a test set, give truth/* --overlay 'model/{case}.nii.gz'";
        return Err(reference.scan.error(ErrorKind::Unsupported, cause));
    }
    // It is whichever side's was given.
    let given = [&reference, &other].map(|side| side.style.connectivity);
    let scoring = Scoring {
        tolerance: scan
            .check_is_measured()
            .ok()
            .map(|()| questions.tolerance.unwrap_or(USUAL_TOLERANCE)),
        connectivity: Some(if given[1] == Connectivity::Faces { given[0] } else { given[1] }),
    };
    let overlaps =
        compare(&document.base().unsifted(), [&reference.source()?, &other.source()?], scoring)?;

    let warnings = doubts([&reference, &other], &overlaps);
    let row = |Overlap { label, name, volumes, dice, distances, surface_dice, lesions, .. }| {
        let mut row =
            vec![Cell::Text(scan.path().to_string_lossy().into_owned()), label.into(), name.into()];
        row.extend(volumes.map(|volume| scan.cubic_millimetres(volume).into()));
        row.push(dice.into());
        row.extend([0, 1, 2].map(|kind| distances.map(|distances| tidy(distances[kind])).into()));
        row.extend([(dice / (2.0 - dice)).into(), surface_dice.into()]);
        let counts =
            lesions.into_iter().flat_map(|all| [all.in_reference, all.found, all.false_ones]);
        row.extend(counts.map(|count| Cell::Whole(count as i64)));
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
        "iou",
        "surface_dice",
        "lesions",
        "lesions_found",
        "lesions_false",
    ];
    Ok(Answer {
        warnings,
        ..Answer::table(Table::new(columns, overlaps.into_iter().map(row).collect()))
    })
}

/// Why the scores may not be those that were meant.
fn doubts(sides: [&Layer; 2], overlaps: &[Overlap]) -> Vec<String> {
    let are_namesakes = sides[0].scan.name() == sides[1].scan.name();
    let name = |side: &Layer| {
        if are_namesakes { side.scan.path().display().to_string() } else { side.scan.name() }
    };
    let ([one, other], mut doubts) = (sides.map(name), Vec::new());
    let has_both =
        [0, 1].iter().all(|&side| overlaps.iter().any(|overlap| overlap.volumes[side] > 0.0));
    if has_both && overlaps.iter().all(|overlap| !overlap.is_on_both_sides) {
        doubts.push(format!("No region is in both {one} and {other}, so all score 0; if only their numbers differ, --only on each pairs two, and --as mask takes all as one"));
    }
    let is_first_class = |layer: &&Layer| {
        layer.kind == Content::Labels
            && layer.scan.content() == Content::Mask
            && layer.style.pick.is_all()
    };
    if let Some(lone) = sides
        .into_iter()
        .find(is_first_class)
        .filter(|_| overlaps.iter().all(|overlap| overlap.label != 1))
    {
        doubts.push(format!("{} holds only class 1, which is not picked; if it is a mask of the picked one, give it --as mask", lone.scan.name()));
    }
    let [first, second] = sides.map(|layer| &layer.scan);
    let strays = |corner: [usize; 3]| {
        let [a, b] = [first, second].map(|scan| scan.stack().world_at(corner.into()));
        (a - b).length() > 0.1 * first.grid().proportions.into_iter().fold(f64::MAX, f64::min)
    };
    let [cols, rows, slices] = first.shape().map(|side| [0, side - 1]);
    let mut corners = iproduct!(cols, rows, slices).map(<[usize; 3]>::from);
    // Each format has its own usual order of the same voxels.
    let is_reordered = first.grid().bounds() == second.grid().bounds()
        && first.details().format != second.details().format;
    if first.shape() == second.shape()
        && first.grid().space.is_some()
        && !is_reordered
        && corners.any(strays)
    {
        doubts.push(format!("{one} and {other} have equal shapes but different affines. They are compared by their places, and not voxel for voxel"));
    }
    let repeated = overlaps.iter().filter_map(|overlap| overlap.name.as_ref()).duplicates();
    doubts
        .extend(repeated.map(|name| {
            format!("Several regions are named {name}, and are paired in their order")
        }));
    let is_soft = |layer: &&Layer| !layer.is_thresholded() && !layer.scan.has_whole_values();
    let soft = sides.into_iter().filter(|layer| layer.kind == Content::Mask).filter(is_soft);
    doubts.extend(soft.map(|layer| {
        format!(
            "All of {} that is not zero is taken as its mask; --threshold cuts it",
            layer.scan.name()
        )
    }));
    doubts
}
