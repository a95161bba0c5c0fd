//! From stored numbers to real values, and from those to the picture.

use common::grid;
use itertools::Itertools;

use super::{flat, folder};
use crate::support::dicom::{Dicom, EXPLICIT, element};
use crate::support::numbers_in;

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
