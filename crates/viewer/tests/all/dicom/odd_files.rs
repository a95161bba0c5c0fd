//! Files and elements that are passed over, and what is said of them.

use common::Volume;

use super::stacks::enhanced;
use super::{column, flat, folder};
use crate::support::dicom::{Dicom, EXPLICIT, IMPLICIT, element};
use crate::support::{Desk, numbered, numbers_in};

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
            "0 regions of a series that is not here",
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
