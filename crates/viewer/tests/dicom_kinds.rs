//! Enhanced, mosaic, colour and compressed DICOM, and series that are not one plain stack.
#![cfg(feature = "scans")]

mod support;

use common::internal::Rng;
use common::{Axis, Grid, Volume, grid};
use hw5_grids::vol_slicer;
use itertools::{Itertools, iproduct};
use support::dicom::{
    BIG_ENDIAN, Dicom, EXPLICIT, IMPLICIT, LOSSLESS_JPEG, RLE, element, items_of, jpeg,
};
use support::{Desk, assert_near, corrupt, numbered, numbers_in};

const ACQUISITION: u32 = 0x0020_0012;
const NUMBER: u32 = 0x0020_0013;

fn folder(files: impl IntoIterator<Item = Dicom>) -> Desk {
    let desk = Desk::new();
    for (number, file) in files.into_iter().enumerate() {
        desk.write(
            &format!("ct/I{number:02}"),
            file.with(0x0008_0018, "UI", format!("9.{number}")).bytes(),
        );
    }
    desk
}

fn flat(value: f64, height: f64) -> Dicom {
    Dicom::axial(Grid::filled(2, 2, value), height)
}

/// One voxel of each slice, from the top of the head down.
fn column(desk: &Desk, flags: &str) -> Vec<f64> {
    desk.image(&format!("ct --axis 0 {flags}")).col(0).copied().collect()
}

fn text(tag: u32, value: &str) -> Vec<u8> {
    element(EXPLICIT, tag, "DS", value.as_bytes())
}

fn nested(tag: u32, item: Vec<u8>) -> Vec<u8> {
    element(EXPLICIT, tag, "SQ", &items_of(&[item]))
}

/// `numbered` twice, the second time negated by its rescale, with the frames out of order.
fn enhanced() -> Dicom {
    let order = [(1, 2), (0, 1), (1, 1), (0, 2)];
    let groups = order.map(|(slice, time): (usize, u32)| {
        let content =
            nested(0x0020_9111, element(EXPLICIT, 0x0020_9128, "UL", &time.to_le_bytes()));
        let position = nested(0x0020_9113, text(0x0020_0032, &format!("0\\0\\-{}", 3 * slice)));
        [
            content,
            position,
            nested(0x0028_9145, text(0x0028_1053, if time == 2 { "-1" } else { "1" })),
        ]
        .concat()
    });
    let shared = [
        nested(0x0020_9116, text(0x0020_0037, "1\\0\\0\\0\\1\\0")),
        nested(0x0028_9110, text(0x0028_0030, "2\\1")),
    ];
    let frames = order.map(|(slice, _)| vol_slicer(&numbered(), slice, Axis::Z)).to_vec();
    let file = Dicom::axial(frames[0].clone(), 0.0)
        .without(0x0020_0032)
        .without(0x0020_0037)
        .without(0x0028_0030);
    Dicom { frames, ..file }
        .with(0x0028_0008, "IS", "4")
        .sequence(0x5200_9229, &[shared.concat()])
        .sequence(0x5200_9230, &groups)
}

/// `numbered` in a sheet of tiles that is two across and `rows` down.
fn sheet(rows: usize) -> Dicom {
    let tile = |pos: common::Pos| {
        numbered().get([pos.col % 4, pos.row, pos.col / 4]).copied().unwrap_or(0.0)
    };
    Dicom::axial(Grid::from_fn(3 * rows, 8, tile), 0.0)
}

fn siemens_mosaic() -> Dicom {
    let csa_tag = |name: &str, values: &[&str]| {
        let mut bytes = name.as_bytes().to_vec();
        bytes.resize(76, 0);
        bytes.extend([values.len() as u32, 77].map(u32::to_le_bytes).concat());
        values.iter().for_each(|value| {
            bytes.extend(
                [&[4u32; 4].map(u32::to_le_bytes).concat(), format!("{value:4}").as_bytes()]
                    .concat(),
            );
        });
        bytes
    };
    let header = [
        b"SV10\x04\x03\x02\x01\x02\0\0\0M\0\0\0".to_vec(),
        csa_tag("NumberOfImagesInMosaic", &["2"]),
        csa_tag("SliceNormalVector", &["0", "0", "-1"]),
    ];
    let file = sheet(2).with(0x0008_0008, "CS", "ORIGINAL\\PRIMARY\\MOSAIC").with(
        0x0029_1010,
        "OB",
        header.concat(),
    );
    file.numbers(0x0020_0032, &[-2.0, -3.0, 0.0]).numbers(0x0018_0088, &[3.0])
}

fn uih_mosaic() -> Dicom {
    sheet(1)
        .without(0x0020_0032)
        .sequence(0x0065_1051, &[text(0x0020_0032, "0\\0\\0"), text(0x0020_0032, "0\\0\\-3")])
}

#[test]
fn enhanced_files_and_mosaics_stack_like_any_other() {
    for file in [enhanced(), siemens_mosaic(), uih_mosaic()] {
        let desk = folder([file]);
        desk.shows("ct", &numbered());
        assert_near(
            &numbers_in(&desk.prints("ct --at 3,1,1 --probe --json"), "world"),
            &[-3.0, -2.0, -3.0],
            1e-9,
        );
    }
    folder([enhanced()]).shows("ct --frame 1", &numbered().map(|value| -value));
}

#[test]
fn passes_repeats_and_strays() {
    let pass = |number: f64, heights: &[f64]| {
        heights
            .iter()
            .map(|&height| flat(number, height).numbers(ACQUISITION, &[number]))
            .collect_vec()
    };
    let two_passes = folder([pass(1.0, &[0.0, 5.0, 10.0]), pass(2.0, &[2.5, 7.5, 12.5])].concat());
    assert_eq!(
        [column(&two_passes, "--series 0"), column(&two_passes, "--series 1")],
        [[1.0; 3], [2.0; 3]]
    );
    let repeated = folder([pass(1.0, &[0.0, 5.0]), pass(2.0, &[0.01, 5.01])].concat());
    assert_eq!(column(&repeated, "--frame 1"), [2.0; 2]);
    let shared = folder([pass(1.0, &[0.0, 1.0, 2.0]), pass(2.0, &[2.0, 3.0])].concat());
    assert!(
        column(&shared, "") == [2.0, 1.0, 1.0, 1.0]
            && shared.says("ct --info").contains("sharing a place")
    );
    let stopped = folder(
        [pass(1.0, &[0.0, 1.0, 2.0]), pass(2.0, &[0.0, 1.0, 2.0]), pass(3.0, &[0.0, 1.0])].concat(),
    );
    assert!(
        column(&stopped, "--frame 1") == [2.0; 3]
            && stopped.says("ct --info").contains("incomplete")
    );
    folder(
        [pass(1.0, &[0.0, 1.0]), pass(2.0, &[0.0, 1.0, 2.0]), pass(3.0, &[0.0, 1.0, 2.0])].concat(),
    )
    .refuses("ct --info", 1, &["same place"]);

    // What is split off is numbered after the series that had a number.
    let other = flat(7.0, 0.0).with(0x0020_000e, "UI", "1.9");
    let stray = folder(pass(1.0, &[0.0, 1.0, 2.0, 3000.0]).into_iter().chain([other]));
    assert_eq!(
        ["0", "1", "2"].map(|series| column(&stray, &format!("--series {series}"))),
        [vec![1.0; 3], vec![7.0], vec![1.0]]
    );
}

#[test]
fn tied_numbers_give_way_to_times_and_echoes() {
    for tag in [0x0020_0100, 0x0018_0081] {
        let files = [(2.0, 0.0), (1.0, 0.0), (1.0, 1.0), (2.0, 1.0)].map(|(time, height)| {
            flat(time, height).numbers(tag, &[time]).numbers(NUMBER, &[height])
        });
        assert_eq!(column(&folder(files), "--frame 1"), [2.0; 2]);
    }
}

#[test]
fn thin_slices_all_show_and_keep_their_places() {
    for thin in [1.0, 0.06] {
        let heights = (0..12)
            .map(|slice| {
                if slice < 8 { 5.0 * f64::from(slice) } else { 35.0 + thin * f64::from(slice - 7) }
            })
            .collect_vec();
        let dot =
            |(slice, &height): (usize, &f64)| {
                Dicom::axial(
                    Grid::from_fn(2, 12, |pos| {
                        if pos.col == slice { 1000.0 + slice as f64 } else { -1.0 }
                    }),
                    height,
                )
            };
        let desk = folder(heights.iter().enumerate().map(dot));
        assert!(desk.image("ct --mip").iter().all(|&value| value > 500.0), "{thin}");
        assert_near(
            &numbers_in(&desk.prints("ct --voxel 9,0,9 --probe --json"), "world"),
            &[-9.0, 0.0, heights[9]],
            1e-6,
        );
        assert!(desk.says("ct -o a.nii").contains("resampled"));
        assert_eq!(column(&desk, "--as-acquired").len(), 12);
    }
}

#[test]
fn a_cine_loop_is_time_and_a_spect_stack_is_placed_by_its_detector() {
    let frames = (0..3).map(|frame| Grid::filled(2, 2, f64::from(frame))).collect_vec();
    let file = Dicom { frames, ..flat(0.0, 0.0) }
        .with(0x0028_0008, "IS", "3")
        .numbers(0x0018_0088, &[4.0]);
    let cine = folder([file
        .clone()
        .with(0x0028_0009, "AT", b"\x18\0\x63\x10")
        .numbers(0x0018_1063, &[40.0])]);
    assert!(cine.prints("ct --timecourse").ends_with("2,0.08,2\n"));
    let detector = [text(0x0020_0032, "0\\0\\0"), text(0x0020_0037, "1\\0\\0\\0\\1\\0")].concat();
    let spect = file
        .without(0x0020_0032)
        .without(0x0020_0037)
        .sequence(0x0054_0022, &[detector])
        .with(0x0054_0080, "US", [1, 0, 2, 0, 3, 0]);
    assert_eq!(column(&folder([spect]), ""), [2.0, 1.0, 0.0]);
}

fn table(first: u16, entries: &[u16]) -> Vec<u8> {
    let words = |words: &[u16]| words.iter().flat_map(|word| word.to_le_bytes()).collect_vec();
    [
        element(EXPLICIT, 0x0028_3002, "US", &words(&[entries.len() as u16, first, 16])),
        element(EXPLICIT, 0x0028_3006, "OW", &words(entries)),
    ]
    .concat()
}

#[test]
fn values_and_greys_follow_the_standard() {
    let ramp = Dicom::axial(grid![[1.0, 2.0, 3.0, 4.0]], 0.0).numbers(0x0028_0030, &[1.0, 1.0]);
    let greys = |file: Dicom, flags: &str| {
        folder([file])
            .picture(&format!("ct --bare --size 4x1 {flags}"))
            .into_iter()
            .map(|[grey, ..]| grey)
            .collect_vec()
    };
    assert_eq!(
        folder([ramp.clone().sequence(0x0028_3000, &[table(2, &[50, 70])])]).image("ct"),
        grid![[50.0, 50.0, 70.0, 70.0]]
    );
    assert_eq!(folder([ramp.clone().sequence(0x0028_3000, &[])]).image("ct"), ramp.frames[0]);
    let curved = ramp.clone().sequence(0x0028_3010, &[table(1, &[0, 0xc0c0, 0xe0e0, 0xffff])]);
    assert_eq!(
        [greys(curved.clone(), ""), greys(curved, "--range 1,4")],
        [[0, 192, 224, 255], [0, 85, 170, 255]]
    );
    let sigmoid = ramp.clone().numbers(0x0028_1050, &[3.0]).numbers(0x0028_1051, &[4.0]).with(
        0x0028_1056,
        "CS",
        "SIGMOID",
    );
    assert_eq!(greys(sigmoid, ""), [30, 69, 128, 186]);

    let padded = folder([ramp
        .clone()
        .short(0x0028_0120, 1)
        .with(0x0028_1054, "LO", "MGML")
        .with(0x0028_1053, "DS", "0,5")
        .with(0x0028_1052, "DS", " ")]);
    assert!(padded.prints("ct --info").contains("1 to 2 mg/ml"));
    assert_eq!(
        (
            numbers_in(&padded.prints("ct --stats --json"), "mean"),
            padded.image("ct --mean --axis 0")
        ),
        (vec![1.5], grid![[1.5]])
    );

    let mixed = folder([
        flat(9.0, 0.0),
        flat(9.0, 1.0).with(0x0028_0004, "CS", "MONOCHROME1"),
        flat(9.0, 2.0),
    ]);
    assert_eq!(
        mixed
            .picture("ct --axis 1 --range 0,9 --bare --size 2x3")
            .col(0)
            .map(|pixel| pixel[0])
            .collect_vec(),
        [255, 0, 255]
    );
    let unplaced = flat(9.0, 0.0).without(0x0020_0032).without(0x0028_0030);
    let tall = folder([unplaced.clone().with(0x0028_0034, "IS", "2\\1")]).picture("ct --bare");
    assert_eq!(tall.rows(), 2 * tall.cols());
    let has_letters =
        |file: Dicom| folder([file]).picture("ct").iter().contains(&[0xff, 0xd4, 0x79]);
    assert!(
        has_letters(unplaced.clone().with(0x0020_0020, "CS", "R\\F")) && !has_letters(unplaced)
    );
}

/// A baseline JPEG of one block of 8 by 8 in each component, each flat, and each within 7 of 128.
fn flat_jpeg(levels: &[i8]) -> Vec<u8> {
    let segment =
        |marker: u8, body: &[u8]| [&[0xff, marker, 0, body.len() as u8 + 2], body].concat();
    let count = levels.len() as u8;
    let frame = [8, 0, 8, 0, 8, count]
        .into_iter()
        .chain((1..=count).flat_map(|id| [id, 0x11, 0]))
        .collect_vec();
    let scan = [count]
        .into_iter()
        .chain((1..=count).flat_map(|id| [id, 0]))
        .chain([0, 63, 0])
        .collect_vec();
    // Both tables have the one code 0: a difference of 6 bits, and the end of the block.
    let huffman =
        |class: u8, symbol: u8| segment(0xc4, &[&[class, 1][..], &[0; 15], &[symbol]].concat());
    let blocks = levels
        .iter()
        .map(|&level| (if level < 0 { 8 * level + 63 } else { 8 * level } as u8) << 1)
        .collect_vec();
    let parts = [
        vec![0xff, 0xd8],
        segment(0xdb, &[&[0][..], &[1; 64]].concat()),
        segment(0xc0, &frame),
        huffman(0, 6),
        huffman(0x10, 0),
        segment(0xda, &scan),
        blocks,
        vec![0xff, 0xd9],
    ];
    parts.concat()
}

/// The values 0, 100, 200 and so on to 1500, in 4 by 4 and 16 bits, as `OpenJPEG` encodes them losslessly.
const JPEG_2000: &str = "ff4fff5100290000000000040000000400000000000000000000000400000004000000000000000000010f0101\
    ff52000c00000001000004040001ff5c00044080ff640005000178ff90000a00000000002f0001ff93dff890e8\
    120bd35f4b933406d8c6b2c131c9d0060d816dcfcbbbb403d5b1b8061fffd9";

fn compressed() -> Vec<(Dicom, Grid<f64>)> {
    let steps = Grid::from_fn(4, 4, |pos| (400 * pos.row + 100 * pos.col) as f64);
    let with = |syntax, bytes| Dicom {
        syntax,
        raw: Some(vec![bytes]),
        ..Dicom::axial(steps.clone(), 0.0).short(0x0028_0103, 0)
    };
    let from_hex = |text: &str| {
        (0..text.len())
            .step_by(2)
            .map(|at| u8::from_str_radix(&text[at..at + 2], 16).unwrap())
            .collect_vec()
    };
    let mut jpeg_ls = Vec::new();
    jpegls::encode(&steps.map(|&value| value as u16).into_vec(), 4, 4, &mut jpeg_ls).unwrap();
    let mut rle = [4u32, 64, 66, 68, 70].map(u32::to_le_bytes).concat();
    rle.resize(64, 0);
    rle.extend([1, 2, 3, 4].into_iter().flat_map(|byte| [241, byte]));
    let grey = Dicom::axial(Grid::filled(8, 8, 0.0), 0.0).eight_bits(
        "1.2.840.10008.1.2.4.50",
        "MONOCHROME2",
        1,
        flat_jpeg(&[5]),
    );
    let swapped = Dicom::axial(grid![[0.0; 4]; 1], 0.0).eight_bits(
        BIG_ENDIAN,
        "MONOCHROME2",
        1,
        vec![0, 1, 2, 3],
    );
    vec![
        // The header claims fewer bits than the frame has, and the frame is right.
        (with("1.2.840.10008.1.2.4.90", from_hex(JPEG_2000)).short(0x0028_0101, 8), steps.clone()),
        (with("1.2.840.10008.1.2.4.80", jpeg_ls), steps.clone()),
        (with(RLE, rle).short(0x0028_0100, 32), Grid::filled(4, 4, f64::from(0x0102_0304))),
        (grey, Grid::filled(8, 8, 133.0)),
        (swapped, grid![[0.0, 1.0, 2.0, 3.0]]),
    ]
}

fn colored() -> Vec<(Dicom, [f64; 3])> {
    let pair = Dicom::axial(grid![[0.0, 0.0]], 0.0);
    let palette = (0..3).fold(
        pair.clone().eight_bits(EXPLICIT, "PALETTE COLOR", 1, vec![6, 5]),
        |file, channel| {
            file.with(0x0028_1101 + channel, "US", [2, 0, 5, 0, 16, 0]).with(
                0x0028_1201 + channel,
                "OW",
                [0, 0, 0, 10 + channel as u8],
            )
        },
    );
    let block = Dicom::axial(Grid::filled(8, 8, 0.0), 0.0);
    vec![
        (pair.clone().eight_bits(EXPLICIT, "RGB", 3, vec![1, 2, 3, 4, 5, 6]), [1.0, 2.0, 3.0]),
        (
            pair.clone()
                .eight_bits(IMPLICIT, "RGB", 3, vec![1, 2, 3, 4, 5, 6])
                .short(0x0028_0006, 1),
            [1.0, 3.0, 5.0],
        ),
        (pair.eight_bits(EXPLICIT, "YBR_FULL_422", 3, vec![76, 0, 85, 255]), [254.0, 0.0, 0.0]),
        (palette, [10.0, 11.0, 12.0]),
        (
            block.clone().eight_bits("1.2.840.10008.1.2.4.50", "RGB", 3, flat_jpeg(&[5, -6, 7])),
            [133.0, 122.0, 135.0],
        ),
        (
            block.eight_bits("1.2.840.10008.1.2.4.50", "YBR_FULL_422", 3, flat_jpeg(&[5, -6, 7])),
            [143.0, 130.0, 122.0],
        ),
    ]
}

#[test]
fn every_compression_and_colour_model_decodes() {
    for (file, expected) in compressed() {
        assert_eq!(folder([file]).image("ct"), expected);
    }
    for (file, expected) in colored() {
        assert_near(
            &numbers_in(&folder([file]).prints("ct --voxel 0,0,0 --probe --json"), "rgb"),
            &expected,
            1.0,
        );
    }
    let plain = jpeg(&[1; 4], 2);
    let mut shifted = plain.clone();
    shifted[plain.windows(2).position(|marker| marker == [0xff, 0xda]).unwrap() + 9] = 1;
    for (bytes, cause) in [
        (shifted, "point transform"),
        ([&plain[..2], &[0xff, 0xdd, 0, 4, 0, 2], &plain[2..]].concat(), "restart"),
    ] {
        folder([Dicom { syntax: LOSSLESS_JPEG, raw: Some(vec![bytes]), ..flat(0.0, 0.0) }])
            .refuses("ct --info", 1, &[cause, "not supported"]);
    }
}

#[test]
fn odd_files_do_not_block_a_folder_and_the_list_names_no_patient() {
    let desk = folder([
        flat(1.0, 0.0),
        flat(1.0, 1.0),
        enhanced().with(0x0020_000e, "UI", "1.7").with(0x0010_0020, "LO", "SECRET TWO"),
        flat(5.0, 0.0).with(0x0020_000e, "UI", "1.3"),
    ]);
    let in_class = |class: &[u8], file: Dicom| {
        let bytes = file.with(0x0020_000e, "UI", "1.8").bytes();
        [&bytes[..132], &element(EXPLICIT, 0x0002_0002, "UI", class), &bytes[166..]].concat()
    };
    let spectrum = in_class(b"1.2.840.10008.5.1.4.1.1.4.2", flat(0.0, 0.0));
    desk.write("ct/spectrum", &spectrum[..spectrum.len() - 20]);
    desk.write("ct/DICOMDIR", in_class(b"1.2.840.10008.1.3.10", flat(0.0, 0.0)));
    desk.write("ct/segments", in_class(b"1.2.840.10008.5.1.4.1.1.66.4", flat(0.0, 0.0)));
    let cut = flat(0.0, 0.0).with(0x0020_000e, "UI", "1.6").bytes();
    desk.write("ct/cut", &cut[..cut.len() - 3]);

    assert_eq!(
        [column(&desk, "--series 1"), column(&desk, "--series 2")],
        [vec![1.0; 2], vec![5.0]]
    );
    desk.shows("ct/DICOMDIR", &numbered());
    desk.refuses("ct/spectrum --info", 1, &["holds no image"]);
    let list = desk.says("ct --list");
    assert!(
        [
            "Patient 2",
            "2 patients",
            "SECRET DESCRIPTION",
            "segimage2itkimage",
            "no image: spectrum",
            "another series: cut"
        ]
        .iter()
        .all(|part| list.contains(part)),
        "{list}"
    );
    assert!(
        !list.replace("SECRET DESCRIPTION", "").contains("SECRET")
            && !desk.says("ct --info --json").contains("SECRET")
    );
    assert!(
        !String::from_utf8_lossy(
            &[desk.exports("ct", "a.nii"), desk.exports("ct", "a.html")].concat()
        )
        .contains("SECRET")
    );
    assert_eq!(numbers_in(&desk.prints("ct --list --json"), "frames"), [2.0, 1.0, 1.0, 1.0]);

    let mut app = desk.app("ct");
    app.handle(viewer::internal::Event::Key(viewer::internal::Key::Char('}')));
    while app.status().contains("Loading") {
        app.handle(viewer::internal::Event::Tick(0.0));
    }
    assert!(viewer::internal::command_line(&app).unwrap().contains("--series 1"));
}

#[test]
fn a_sequence_of_unknown_type_is_passed_over() {
    let inner = element(IMPLICIT, 0x0008_0100, "SH", b"ABCD");
    let unknown = [
        &b"\x09\0\x01\x10UN\0\0\xff\xff\xff\xff\xfe\xff\0\xe0\xff\xff\xff\xff"[..],
        &inner,
        b"\xfe\xff\x0d\xe0\0\0\0\0\xfe\xff\xdd\xe0\0\0\0\0",
    ]
    .concat();
    let bytes = flat(3.0, 0.0).bytes();
    let at = bytes.windows(4).position(|tag| tag == b"\x10\0\x10\0").unwrap();
    let desk = Desk::new();
    desk.write("a.dcm", [&bytes[..at], &unknown, &bytes[at..]].concat());
    desk.shows("a.dcm", &Volume::filled([2, 2, 1], 3.0));
}

#[test]
fn corrupt_files_never_crash() {
    let others = compressed()
        .into_iter()
        .map(|(file, _)| file)
        .chain(colored().into_iter().map(|(file, _)| file));
    let files = [enhanced(), siemens_mosaic(), uih_mosaic()]
        .into_iter()
        .chain(others)
        .map(|file| file.bytes());
    let (desk, mut rng) = (Desk::new(), Rng::new(3));
    for (whole, round) in iproduct!(files.collect_vec(), 0..200) {
        let kept = if round % 2 == 0 { 132 } else { whole.len() - 130 };
        desk.write(
            "a.dcm",
            [&whole[..kept], &corrupt(&whole[kept..], usize::MAX, &mut rng)].concat(),
        );
        desk.survives("a.dcm", round);
    }
}
