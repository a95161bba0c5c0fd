//! What gives no SUV.

use super::*;

#[test]
fn a_fact_that_is_missing_or_absurd_is_named_without_its_value() {
    let tracer = |time, dose, half_life| injected(slice(), time, dose, half_life);
    let lean = slice().with(UNITS, "CS", "GML").with(SUV_TYPE, "CS", "LBM");
    let counts = slice().with(UNITS, "CS", "CNTS");
    let cases = [
        (slice().without(WEIGHT), "no Patient's Weight"),
        (slice().with(WEIGHT, "DS", "0"), "no Patient's Weight"),
        (slice().with(WEIGHT, "DS", "700"), "Weight is absurd"),
        (slice().with(WEIGHT, "DS", "1.75"), "absurd for its Patient's Weight"),
        (tracer("100000", "", "6586.2"), "no Radionuclide Total Dose"),
        (tracer("100000", "35000", "6586.2"), "Dose is absurd"),
        (tracer("100000", "350000", "6586.2"), "Dose is absurd"),
        (tracer("100000", "9.5", "6586.2"), "mCi"),
        (tracer("100000", "150", "6586.2").with(WEIGHT, "DS", "1.75"), "absurd for its"),
        (tracer("20240229235000", "350", "282276"), "after the scan"),
        (injected_at_both("090000"), "Start DateTime contradict"),
        (slice().without(UNITS).with(0x0028_1054, "LO", "SUV"), "no Units"),
        (tracer("100000", "350", ""), "no Radionuclide Half Life"),
        (tracer("100000", "350", "109.77"), "absurdly long"),
        (tracer("", "350", "6586.2"), "no Radiopharmaceutical Start Time"),
        (tracer("113000", "350", "6586.2"), "after the scan"),
        (tracer("20230229100000", "350", "6586.2"), "absurdly long"),
        (tracer("000000", "350", "9000"), "blanked"),
        (tracer("100000", "350", "282276"), "no date"),
        (slice().without(DECAY), "no known Decay Correction"),
        (slice().with(DECAY, "CS", "NONE"), "contradict"),
        (slice().without(ACQUISITION_TIME), "no Acquisition Time"),
        (slice().with(SERIES_TIME, "TM", "143000"), "when the scan began"),
        (slice().with(0x0008_0021, "DA", "20240301"), "when the scan began"),
        (slice().with(CORRECTIONS, "CS", "DECY"), "attenuation"),
        (slice().with(0x0028_1052, "DS", "5"), "Rescale Intercept"),
        (slice().with(UNITS, "CS", "PROPCPS"), "Units"),
        (lean.clone().with(SUV_TYPE, "CS", "OTHER"), "SUV Type"),
        (lean.clone().without(0x0010_1020), "no Patient's Size"),
        (lean.without(0x0010_0040), "no Patient's Sex"),
        (counts.clone().with(0x7053_1000, "DS", "0.5"), "no scale factor"),
        (counts.with(0x0008_0070, "LO", "Philips").with(0x7053_1000, "DS", "0"), "Philips's"),
        (uncorrected().remove(0).without(0x0018_1242), "no Actual Frame Duration"),
        (flat(1.0, 0.0), "not a DICOM PET"),
    ];
    for (file, cause) in cases {
        let output = folder([file]).run("ct --suv --stats");
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && said.contains(cause), "{cause}: {said}");
        assert!(!said.contains(|letter| ('1'..='9').contains(&letter)), "{said}");
    }
    let two_weights = [slice(), at_height(slice(), 5.0).with(WEIGHT, "DS", "80")];
    folder(two_weights).refuses("ct --suv --stats", 1, &["files differ"]);
}

#[test]
fn it_follows_the_steps_that_keep_the_unit_and_no_others() {
    let later = slice().with(ACQUISITION_TIME, "TM", "110500");
    let desk = folder([slice(), later]);
    for steps in ["--smooth 3 --resample 1 --over-time mean --suv", "--suv --frames 1 --suv"] {
        assert_near(&numbers(&desk, &format!("ct {steps} --stats"), "max"), &[2.0], 2e-4);
    }
    for steps in ["--over-time tsnr", "--calc a*2", "--threshold 1 --largest 1", "ct --stack"] {
        desk.refuses(&format!("ct {steps} --suv --stats"), 1, &["straight after a DICOM PET"]);
    }
}

#[test]
fn each_of_a_stack_has_its_own_weight() {
    let desk = folder([slice()]);
    desk.write("heavy/1", slice().with(WEIGHT, "DS", "105").bytes());
    assert_near(&numbers(&desk, "ct heavy --suv --stack --stats", "max"), &[2.0, 3.0], 2e-4);
}
