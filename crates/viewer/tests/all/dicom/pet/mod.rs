//! PET as SUV. Each scan is made from the SUVs that it must give back.

mod refusals;
mod showing;

use common::Grid;
use itertools::{Itertools, iproduct};

use super::stacks::nested;
use super::{flat, folder};
use crate::support::dicom::{Dicom, EXPLICIT, element, items_of};
use crate::support::{Desk, assert_near};

const HALF_LIFE: f64 = 6586.2;
/// The Bq/ml of an SUV of 1, for 350 megabecquerels in 70 kg.
const AT_INJECTION: f64 = 5000.0;

const SERIES_TIME: u32 = 0x0008_0031;
const ACQUISITION_DATE: u32 = 0x0008_0022;
const ACQUISITION_TIME: u32 = 0x0008_0032;
const WEIGHT: u32 = 0x0010_1030;
const CORRECTIONS: u32 = 0x0028_0051;
const UNITS: u32 = 0x0054_1001;
const SUV_TYPE: u32 = 0x0054_1006;
const DECAY: u32 = 0x0054_1102;
const REFERENCE_TIME: u32 = 0x0054_1300;

fn activity_after(seconds: f64) -> f64 {
    AT_INJECTION * 0.5_f64.powf(seconds / HALF_LIFE)
}

/// A time of more than six digits has a date. What is empty is left out.
fn injected(file: Dicom, time: &str, dose: &str, half_life: &str) -> Dicom {
    let (tag, kind) = if time.len() > 6 { (0x0018_1078, "DT") } else { (0x0018_1072, "TM") };
    let nuclide =
        element(EXPLICIT, 0x0008_0100, "SH", if half_life == "by code" { b"C-111A1" } else { b"" });
    let given = [(tag, kind, time), (0x0018_1074, "DS", dose), (0x0018_1075, "DS", half_life)];
    let elements = given
        .iter()
        .sorted()
        .map(|(tag, kind, value)| element(EXPLICIT, *tag, kind, value.as_bytes()));
    file.sequence(0x0054_0016, &[elements.chain([nested(0x0054_0300, nuclide)]).concat()])
}

/// Injected at 10:00 by the tag that has a date, and at `time` by the one that has none.
fn injected_at_both(time: &str) -> Dicom {
    let given = [
        (0x0018_1072, "TM", time),
        (0x0018_1074, "DS", "350"),
        (0x0018_1075, "DS", "6586.2"),
        (0x0018_1078, "DT", "20240229100000"),
    ];
    let elements = given.map(|(tag, kind, value)| element(EXPLICIT, tag, kind, value.as_bytes()));
    slice().sequence(0x0054_0016, &[elements.concat()])
}

/// A slice with an SUV of 2, taken from 11:00 for 5 minutes, an hour after the injection.
fn slice() -> Dicom {
    let file = flat(2000.0, 0.0)
        .with(0x0008_0060, "CS", "PT")
        .with(0x0008_0021, "DA", "20240229")
        .with(SERIES_TIME, "TM", "110000")
        .with(ACQUISITION_DATE, "DA", "20240229")
        .with(ACQUISITION_TIME, "TM", "110000")
        .with(0x0010_0040, "CS", "F")
        .with(0x0010_1020, "DS", "1.75")
        .with(WEIGHT, "DS", "70")
        .with(0x0018_0050, "DS", "5")
        .with(0x0018_1242, "IS", "300000")
        .with(CORRECTIONS, "CS", "NORM\\DTIM\\ATTN\\SCAT\\DECY")
        .with(UNITS, "CS", "BQML")
        .with(DECAY, "CS", "START");
    scaled(injected(file, "100000", "350000000", "6586.2"), activity_after(3600.0))
}

/// `one` is the real value that an SUV of 1 has.
fn scaled(file: Dicom, one: f64) -> Dicom {
    file.with(0x0028_1053, "DS", format!("{:.9e}", one / 1000.0))
}

fn at_height(file: Dicom, height: f64) -> Dicom {
    file.numbers(0x0020_0032, &[0.0, 0.0, height])
}

fn numbers(desk: &Desk, words: &str, column: &str) -> Vec<f64> {
    desk.columns(words, column).iter().map(|cell| cell.parse().unwrap()).collect()
}

#[track_caller]
fn gives_two(files: impl IntoIterator<Item = Dicom>) {
    let desk = folder(files);
    for row in desk.table("ct --suv --stats") {
        assert_near(&["min", "max"].map(|name| row[name].parse().unwrap()), &[2.0; 2], 2e-4);
        assert_eq!(row["unit"], "SUV");
    }
}

#[test]
fn the_dose_the_weight_and_the_injection_may_be_entered_in_several_ways() {
    gives_two([slice()]);
    gives_two([injected_at_both("100020")]);
    gives_two([scaled(
        injected(slice(), "100000", "7000000", "6586.2"),
        activity_after(3600.0) / 50.0,
    )]);
    gives_two([slice().with(WEIGHT, "DS", "70000")]);
    gives_two([injected(slice(), "20240229100000", "350", "by code")]);
    gives_two([injected(slice(), "20240229040000-0500", "350", "6586.2").with(
        0x0008_0201,
        "SH",
        "+0100",
    )]);
    // A zone that only one of the times has is that of all.
    gives_two([injected(slice(), "20240229100000+0900", "350", "6586.2")]);
    gives_two([scaled(injected(slice(), "20240226110000", "350", "259200"), AT_INJECTION / 2.0)]);
    gives_two([scaled(injected(slice(), "110030", "350", "6586.2"), activity_after(-30.0))]);
    gives_two([scaled(injected(slice(), "", "350", ""), AT_INJECTION).with(DECAY, "CS", "ADMIN")]);
}

#[test]
fn midnight_may_pass_with_dates_or_without() {
    let late = slice().with(SERIES_TIME, "TM", "003000").with(ACQUISITION_TIME, "TM", "003000");
    for injection in ["233000", "20240228233000", "20240229233000"] {
        let file = injected(late.clone(), injection, "350", "6586.2");
        gives_two([file.clone()]);
        gives_two([file.without(ACQUISITION_DATE).without(0x0008_0021)]);
    }
}

#[test]
fn a_nuclide_that_lasts_may_be_scanned_late_on_the_day_of_its_injection() {
    let late = slice().with(SERIES_TIME, "TM", "220000").with(ACQUISITION_TIME, "TM", "220000");
    gives_two([scaled(injected(late, "20240229080000", "350", "50400"), AT_INJECTION / 2.0)]);
}

#[test]
fn a_series_time_that_was_rewritten_is_not_believed() {
    // The first bed is missing. The mean activity of 5 minutes comes 149.6 s into them.
    let beds = |into_frame: f64| {
        [("110500", 300.0), ("111000", 600.0)].map(|(time, start)| {
            let file = at_height(slice(), start).with(ACQUISITION_TIME, "TM", time);
            file.numbers(REFERENCE_TIME, &[1000.0 * (start + into_frame)])
        })
    };
    gives_two(beds(0.0));
    for time in ["110000", "143000", "103000", "000000", ""] {
        gives_two(beds(149.6).map(|file| file.with(SERIES_TIME, "TM", time)));
    }
    let late = slice().with(SERIES_TIME, "TM", "143000");
    gives_two([late.clone().numbers(REFERENCE_TIME, &[0.0])]);
    let of_ge =
        late.with(0x0008_0070, "LO", "GE MEDICAL SYSTEMS").with(ACQUISITION_TIME, "TM", "112000");
    gives_two([of_ge.with(0x0009_100d, "DT", "19990101110000")]);
}

/// The mean over a frame, second by second.
fn mean_activity(start: u32, seconds: u32) -> f64 {
    (start..start + seconds).map(|second| activity_after(f64::from(second) + 0.5)).sum::<f64>()
        / f64::from(seconds)
}

/// Two frames of two beds, the second of which is lower.
fn uncorrected() -> Vec<Dicom> {
    let image = |(frame, bed): (u32, u32)| {
        let (minutes, seconds) = (30 * frame + 10 * bed, 200 + 400 * frame);
        let file = at_height(slice(), -5.0 * f64::from(bed))
            .with(ACQUISITION_TIME, "TM", format!("11{minutes:02}00"))
            .with(0x0018_1242, "IS", (1000 * seconds).to_string())
            .with(CORRECTIONS, "CS", "ATTN")
            .with(DECAY, "CS", "NONE");
        scaled(file, mean_activity(3600 + 60 * minutes, seconds))
    };
    iproduct!(0..2, 0..2).map(image).collect()
}

#[test]
fn with_no_correction_each_slice_of_each_frame_has_its_own_decay() {
    gives_two(uncorrected());
    let desk = folder(uncorrected());
    assert_near(
        &numbers(&desk, "ct --suv --frames 1- --reorient RAI --stats", "min"),
        &[2.0],
        2e-4,
    );
    desk.refuses("ct --frames 1- --suv --stats", 1, &["put --suv before"]);
}

#[test]
fn other_kinds_of_suv_are_named_and_converted() {
    // Worked out by hand for 70 kg and 175 cm.
    let kinds = [
        ("GML", "", "F", 70.0, "SUV"),
        ("GML", "LBM", "M", 57.8, "SUVlbm"),
        ("GML", "LBM", "F", 51.22, "SUVlbm"),
        ("GML", "LBMJAMES128", "M", 56.52, "SUVlbm(James128)"),
        ("GML", "LBMJANMA", "M", 55.857, "SUVlbm(Janma)"),
        ("GML", "LBMJANMA", "F", 45.197, "SUVlbm(Janma)"),
        ("GML", "IBW", "O", 69.405, "SUVibw"),
        ("CM2ML", "BSA", "", 18.481, "SUVbsa"),
    ];
    for (units, kind, sex, norm, name) in kinds {
        let file = slice().with(UNITS, "CS", units).with(SUV_TYPE, "CS", kind);
        let file = scaled(file.with(0x0010_0040, "CS", sex).without(0x0054_0016), norm / 70.0);
        assert_eq!(folder([file.clone()]).columns("ct --stats", "unit"), [name]);
        gives_two([file]);
    }
}

#[test]
fn counts_take_philips_factors_or_a_calibration() {
    let counts = slice().with(UNITS, "CS", "CNTS");
    let philips = counts.clone().with(0x0008_0070, "LO", "Philips Medical Systems");
    gives_two([scaled(philips.clone(), 2000.0).with(0x7053_1000, "DS", "0.0005").without(WEIGHT)]);
    let by_activity = philips.with(0x7053_1000, "DS", "0").with(0x7053_1009, "DS", "4");
    gives_two([scaled(by_activity, activity_after(3600.0) / 4.0)]);

    let in_a_voxel = activity_after(3600.0) * 0.01;
    gives_two([scaled(counts, in_a_voxel * 300.0 / 8.0).with(0x0054_1322, "DS", "8")]);
    let rate = slice().with(UNITS, "CS", "CPS").with(
        CORRECTIONS,
        "CS",
        "NORM\\DTIM\\ATTN\\SCAT\\DECY\\DCAL",
    );
    gives_two([scaled(rate, in_a_voxel).with(0x0054_1322, "DS", "8")]);
}

/// Two beds in one file, the second 10 minutes after the first. `ones` are their values for an SUV of 1.
fn enhanced(unit: &str, ones: [f64; 2], is_corrected: &str) -> Dicom {
    let frame = |bed: usize| {
        let code = element(
            EXPLICIT,
            if unit.len() > 16 { 0x0008_0119 } else { 0x0008_0100 },
            "UC",
            unit.as_bytes(),
        );
        let content = [
            element(EXPLICIT, 0x0018_9074, "DT", format!("2024022911{bed}000").as_bytes()),
            element(EXPLICIT, 0x0018_9220, "FD", &300_000_f64.to_le_bytes()),
        ];
        let mapping = [
            element(EXPLICIT, 0x0040_08ea, "SQ", &items_of(&[code])),
            element(EXPLICIT, 0x0040_9225, "FD", &(ones[bed] / 1000.0).to_le_bytes()),
        ];
        let place = element(EXPLICIT, 0x0020_0032, "DS", format!("0\\0\\{bed}").as_bytes());
        [
            nested(0x0020_9111, content.concat()),
            nested(0x0020_9113, place),
            nested(0x0040_9096, mapping.concat()),
        ]
        .concat()
    };
    let classic = [UNITS, DECAY, CORRECTIONS, ACQUISITION_TIME, 0x0018_1242, 0x0028_1053];
    let file = injected(
        classic.into_iter().fold(slice(), Dicom::without),
        "20240229100000",
        "350",
        "6586.2",
    )
    .with(0x0018_9701, "DT", "20240229103000")
    .with(0x0018_9758, "CS", is_corrected)
    .with(0x0018_9759, "CS", "YES")
    .with(0x0028_0008, "IS", "2")
    .sequence(0x5200_9230, &[frame(0), frame(1)]);
    Dicom { frames: vec![Grid::filled(2, 2, 2000.0); 2], ..file }
}

#[test]
fn an_enhanced_file_has_its_own_units_and_times() {
    gives_two([enhanced("Bq/ml", [activity_after(1800.0); 2], "YES")]);
    gives_two([enhanced("Bq/ml", [3600, 4200].map(|start| mean_activity(start, 300)), "NO")]);
    gives_two([enhanced("g/ml{SUVbw}", [1.0; 2], "YES")]);
    gives_two([enhanced("g/ml{SUVlbm(James128)}", [51.22 / 70.0; 2], "YES")]);
}
