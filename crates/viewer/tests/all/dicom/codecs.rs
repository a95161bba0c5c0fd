//! Every compression and colour model.

use common::{Grid, grid};
use itertools::Itertools;

use super::{flat, folder};
use crate::support::dicom::{BIG_ENDIAN, Dicom, EXPLICIT, IMPLICIT, LOSSLESS_JPEG, RLE, jpeg};
use crate::support::{Desk, assert_near, numbers_in};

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

pub fn compressed() -> Vec<(Dicom, Grid<f64>)> {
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

pub fn colored() -> Vec<(Dicom, [f64; 3])> {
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
    let plain = flat_jpeg(&[5, -6, 7]);
    let short_adobe = [&plain[..2], b"\xff\xee\0\x0cAdobe\0\0\0\0\0", &plain[2..]].concat();
    vec![
        (
            block.clone().eight_bits("1.2.840.10008.1.2.4.50", "RGB", 3, short_adobe),
            [133.0, 122.0, 135.0],
        ),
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
        ([&plain[..3], &[0xcb], &plain[4..]].concat(), "arithmetic"),
        ([&plain[..2], &[0xff, 0xdd, 0, 4, 0, 2], &plain[2..]].concat(), "restart"),
    ] {
        folder([Dicom { syntax: LOSSLESS_JPEG, raw: Some(vec![bytes]), ..flat(0.0, 0.0) }])
            .refuses("ct --info", 1, &[cause, "not supported"]);
    }
}

#[test]
fn implicit_elements_under_an_explicit_syntax_open() {
    let named = |syntax: &'static str| Dicom { syntax, ..flat(7.0, 0.0) }.bytes();
    let start = |bytes: &[u8]| bytes.windows(4).position(|tag| tag == b"\x08\0\x18\0").unwrap();
    let (explicit, implicit) = (named(EXPLICIT), named(IMPLICIT));
    let desk = Desk::new();
    desk.write("a.dcm", [&explicit[..start(&explicit)], &implicit[start(&implicit)..]].concat());
    assert_eq!(desk.image("a.dcm"), Grid::filled(2, 2, 7.0));
}

#[test]
fn a_colour_cine_is_checked_before_its_claim_is_allocated() {
    let mut frame = flat_jpeg(&[5, -6, 7]);
    let cine = |frame: &[u8], frames: usize| {
        let file = flat(0.0, 0.0).eight_bits("1.2.840.10008.1.2.4.50", "YBR_FULL_422", 3, vec![]);
        let file = file.short(0x0028_0010, 0x2020).short(0x0028_0011, 0x2020);
        folder([Dicom {
            raw: Some(vec![frame.to_vec(); frames]),
            ..file.with(0x0028_0008, "IS", "40")
        }])
    };
    cine(&frame, 2).refuses("ct --info", 1, &["has 2 frames, and claims 40"]);
    cine(&frame, 40).refuses("ct --info", 1, &["does not have the size"]);
    // Now the frames claim that size too, and are far too short for it.
    let start = frame.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    frame[start + 5..start + 9].fill(0x20);
    cine(&frame, 40).refuses("ct --info", 1, &["does not have the size"]);
}
