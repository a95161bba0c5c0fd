//! What each maker's private tags put in a sidecar. The expected values are dcm2niix's.

use std::fs;
use std::io::Write;

use flate2::write::GzEncoder;
use itertools::{Itertools, iproduct};

use super::sidecars::field;
use super::{flat, folder};
use crate::support::dicom::Dicom;
use crate::support::{Desk, assert_near};

const MAKER: u32 = 0x0008_0070;
const REORDERING: u32 = 0x0018_9034;
const SEQUENCE: u32 = 0x0019_109c;
const DIRECTION: &str = "PhaseEncodingDirection";
const BANDS: &str = "MultibandAccelerationFactor";

/// Two echo-planar volumes, 1.2 s apart. `describe` takes each slice's number, from 0.
fn volumes(slices: usize, describe: impl Fn(Dicom, usize) -> Dicom) -> Desk {
    folder(iproduct!(0..2, 0..slices).map(|(volume, slice)| {
        let file = flat(volume as f64, slice as f64)
            .with(0x0008_0060, "CS", "MR")
            .with(0x0018_0020, "CS", "EP")
            .with(0x0018_0080, "DS", "1200")
            .with(0x0018_1312, "CS", "COL")
            .with(0x0020_0013, "IS", (volume * slices + slice + 1).to_string());
        describe(file, slice)
    }))
}

fn sidecar(desk: &Desk, series: usize) -> String {
    desk.says(&format!("ct --series {series} --sidecar -o a.nii"));
    fs::read_to_string(desk.path("a.json")).unwrap()
}

fn word(json: &str, name: &str) -> Option<String> {
    Some(json.split_once(&format!("\"{name}\": \""))?.1.split('"').next()?.into())
}

fn ge(slices: usize, prescription: &str, change: impl Fn(Dicom, usize) -> Dicom) -> Desk {
    let mut block = GzEncoder::new(vec![0; 4], Default::default());
    block.write_all(prescription.as_bytes()).unwrap();
    let block = block.finish().unwrap();
    volumes(slices, |file, slice| {
        let file = file
            .with(MAKER, "LO", "GE MEDICAL SYSTEMS")
            .with(0x0018_1020, "LO", "28\\LX\\MR Software release:RX28.0_R04_2111.a")
            .with(SEQUENCE, "LO", "epi")
            .short(0x0021_104f, slices)
            .with(0x0025_101b, "OB", &block);
        change(file, slice)
    })
}

/// `offsets` are those of the options, the polarity and the order of lines.
fn user_data(version: f32, offsets: [usize; 3], words: [u16; 3]) -> Vec<u8> {
    let mut block = vec![0; 1024];
    block[24] = 32;
    block[32..36].copy_from_slice(&version.to_le_bytes());
    for (offset, word) in offsets.into_iter().zip(words) {
        block[32 + offset..][..2].copy_from_slice(&word.to_le_bytes());
    }
    block
}

#[test]
fn ges_phase_direction_is_given_only_where_it_is_sure() {
    let direction = |change: &dyn Fn(Dicom) -> Dicom| {
        word(&sidecar(&ge(1, "", |file, _| change(file)), 0), DIRECTION)
    };
    let layouts = [(24.0, [0x3a, 0x30, 0x394]), (28.003, [0x86, 0x7c, 0x354])];
    let cases = [
        ([0x800, 0, 0], Some("j")),
        ([0x800, 4, 0], Some("j-")),
        ([0x800, 0, 2], Some("j-")),
        ([0x800, 4, 2], Some("j")),
        ([0x800, 0, 1], None),
        ([0, 0, 0], None),
    ];
    for ((version, offsets), (words, expected)) in iproduct!(layouts, cases) {
        let block = user_data(version, offsets, words);
        assert_eq!(direction(&|file| file.with(0x0043_102a, "OB", &block)).as_deref(), expected);
    }
    assert_eq!(direction(&|file| file.with(0x0043_102a, "OB", [255; 40])), None);
    let linear = |file: Dicom| file.with(REORDERING, "CS", "LINEAR");
    assert_eq!(direction(&|file| linear(file).with(0x0018_1312, "CS", "ROW")).unwrap(), "i-");
    assert_eq!(direction(&|file| linear(file).with(SEQUENCE, "LO", "epi2_pepolar")), None);

    let both = ge(1, "", |file, _| {
        linear(file).with(SEQUENCE, "LO", "epi_pepolar").with(0x0019_10b3, "DS", "2")
    });
    assert_eq!([0, 1].map(|series| word(&sidecar(&both, series), DIRECTION).unwrap()), ["j-", "j"]);
}

#[test]
fn ges_echo_spacing_allows_for_acceleration_and_partial_fourier() {
    for (options, echoes) in [("FS", 86.0), ("PFF\\FS", 88.0)] {
        let desk = ge(1, "", |file, _| {
            file.with(0x0018_0022, "CS", options)
                .with(0x0018_1310, "US", [96, 0, 0, 128].map(u16::to_le_bytes).concat())
                .short(0x0043_102c, 636)
                .with(0x0043_1083, "DS", "0.666667\\1")
        });
        // The image has two rows, and so its readout is one spacing.
        for name in ["EffectiveEchoSpacing", "TotalReadoutTime"] {
            assert_near(&field(&sidecar(&desk, 0), name), &[(echoes - 1.0) * 636e-6 / 127.0], 1e-9);
        }
    }
}

#[test]
fn uihs_echo_spacing_goes_by_the_lines_that_were_acquired() {
    let desk = volumes(1, |file, _| {
        file.with(MAKER, "LO", "UIH")
            .with(0x0018_1310, "US", [96, 0, 0, 50].map(u16::to_le_bytes).concat())
            .with(0x0019_1028, "FD", 40_f64.to_le_bytes())
    });
    assert_near(&field(&sidecar(&desk, 0), "EffectiveEchoSpacing"), &[0.0005], 1e-9);
}

#[track_caller]
fn has_times(desk: Desk, step: f64, turns: &[u8]) -> String {
    let json = sidecar(&desk, 0);
    let expected = turns.iter().map(|&turn| step * f64::from(turn)).collect_vec();
    assert_near(&field(&json, "SliceTiming"), &expected, 1e-6);
    json
}

#[test]
fn ges_slice_times_follow_its_prescription() {
    let plain = |file, _| file;
    has_times(ge(5, "", plain), 0.24, &[0, 3, 1, 4, 2]);
    let downward =
        |file: Dicom, slice: usize| file.numbers(0x0020_0032, &[0.0, 0.0, -(slice as f64)]);
    has_times(ge(4, "IOPT \"EPI, FMRI\"\nSLICEORDER \"0\"\n", downward), 0.3, &[3, 2, 1, 0]);
    let json = has_times(ge(8, "MBACCEL \"2\"\n", plain), 0.3, &[0, 3, 1, 2, 0, 3, 1, 2]);
    assert_eq!(field(&json, BANDS), [2.0]);
    let early = |file: Dicom, _| {
        file.with(0x0018_1020, "LO", "27\\LX\\MR Software release:RX27.0_R02_1831.a").with(
            0x0043_10b6,
            "LO",
            "2\\4\\19",
        )
    };
    has_times(ge(8, "", early), 0.24, &[0, 3, 1, 4, 2, 0, 3, 1]);

    let json = has_times(ge(2, "IOPT \"MPh\"\nDELACQNOAV \"0.5\"\n", plain), 0.6, &[0, 1]);
    assert_eq!(field(&json, "RepetitionTime"), [1.7]);
    has_times(ge(2, "IOPT \"MPhVar\"\n", plain), 0.0, &[]);
    for (model, turns) in [("SIGNA Pioneer", &[0, 1][..]), ("SIGNA Premier", &[])] {
        let diffusion =
            |file: Dicom, _| file.with(SEQUENCE, "LO", "epi2").with(0x0008_1090, "LO", model);
        has_times(ge(2, "", diffusion), 0.6, turns);
    }
}

#[test]
fn some_of_ges_slices_keep_their_times_in_the_whole_volume() {
    let desk = ge(6, "", |file, _| file);
    for number in [0, 4, 5, 6, 10, 11] {
        fs::remove_file(desk.path(&format!("ct/I{number:02}"))).unwrap();
    }
    has_times(desk, 0.2, &[3, 1, 4]);
}

#[test]
fn siemens_slice_times_may_be_negative_and_show_multiband() {
    let siemens = |tag: u32, kind: &'static str, times: [&str; 4]| {
        volumes(4, |file, slice| file.with(MAKER, "LO", "SIEMENS").with(tag, kind, times[slice]))
    };
    let json =
        has_times(siemens(0x0021_1104, "DS", ["-0.2", "0.3", "-0.2", "0.3"]), 0.5, &[0, 1, 0, 1]);
    assert_eq!(field(&json, BANDS), [2.0]);
    let clocks = ["101059.9", "101059.4", "101100.15", "101059.65"];
    assert!(!has_times(siemens(0x0008_0032, "TM", clocks), 0.25, &[2, 0, 3, 1]).contains(BANDS));
    let rounded = ["101001", "101000", "101001", "101000"];
    assert!(!has_times(siemens(0x0008_0032, "TM", rounded), 0.0, &[]).contains(BANDS));
    assert_eq!(field(&sidecar(&siemens(0x0051_1011, "LO", ["p2 s4"; 4]), 0), BANDS), [4.0]);
}

#[test]
fn a_field_map_has_its_two_echo_times() {
    let echoes = |json: &str| [field(json, "EchoTime1"), field(json, "EchoTime2")].concat();
    for (kind, expected) in [("P", &[0.00492, 0.00738][..]), ("M", &[])] {
        let siemens = volumes(1, |file, _| {
            file.with(MAKER, "LO", "SIEMENS")
                .with(0x0008_0008, "CS", format!("ORIGINAL\\PRIMARY\\{kind}"))
                .with(0x0029_1020, "OB", "\nalTE[0]\t = \t4920\nalTE[1]\t = \t7380\n")
        });
        assert_near(&echoes(&sidecar(&siemens, 0)), expected, 1e-9);
    }
    let desk = ge(2, "", |file, _| {
        file.with(SEQUENCE, "LO", "3db0map").with(0x0018_0081, "DS", "4.6").with(
            0x0019_10e2,
            "DS",
            "-69.198",
        )
    });
    let [magnitude, map] = [0, 1].map(|series| sidecar(&desk, series));
    assert_near(&echoes(&map), &[0.0046, 0.0069], 1e-6);
    assert_eq!([&magnitude, &map].map(|json| word(json, "Units")), [None, Some("Hz".into())]);
    assert_eq!(desk.columns("ct --series all --stats", "max unit"), ["1 ", "0 Hz"]);
}

#[test]
fn philips_scale_is_that_of_the_values_that_are_written() {
    // A signal of 2000 is stored twice.
    let images = [("M", 1000.0, 2.0, 0.5_f32), ("M", 250.0, 3.0, 0.125)];
    let file = |(time, (kind, stored, slope, scale)): (u8, (&str, f64, f64, f32))| {
        flat(stored, 0.0)
            .with(0x0008_0008, "CS", format!("ORIGINAL\\PRIMARY\\{kind}"))
            .with(0x0008_0060, "CS", "MR")
            .with(MAKER, "LO", "Philips")
            .numbers(0x0020_0100, &[time.into()])
            .numbers(0x0028_1053, &[slope])
            .with(0x2005_100e, "FL", scale.to_le_bytes())
    };
    let desk = folder((1..).zip(images).map(file));
    desk.says("ct --frame 1 --sidecar -o a.nii");
    let json = fs::read_to_string(desk.path("a.json")).unwrap();
    let [rescale, scale] =
        ["PhilipsRescaleSlope", "PhilipsScaleSlope"].map(|name| field(&json, name)[0]);
    assert_eq!(desk.image("a.nii")[(0, 0)] / (rescale * scale), 2000.0);

    let desk = folder((1..).zip([images[0], ("B0 MAP\\B0", 7.0, 1.0, 4.0)]).map(file));
    assert_eq!(word(&sidecar(&desk, 1), "Units").unwrap(), "Hz");
    assert!(desk.prints("ct --list").contains("(field map)"));
}
