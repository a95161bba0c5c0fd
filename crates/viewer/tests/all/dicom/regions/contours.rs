//! Which voxels closed contours hold.

use common::internal::Rng;
use itertools::{Itertools, iproduct};

use super::{Contour, column, desk, field, place, square, structure_set, structure_set_with};

const JOINED: &str = "CLOSED_PLANAR";
const EXCLUSIVE: &str = "CLOSEDPLANAR_XOR";

fn through(kind: &'static str, corners: &[[f64; 2]], turn: f64) -> Contour {
    (kind, corners.iter().map(|&[col, row]| place([col, row, 4.0], turn)).collect())
}

fn rectangle(kind: &'static str, [left, right]: [f64; 2], [top, bottom]: [f64; 2]) -> Contour {
    through(kind, &[[left, top], [right, top], [right, bottom], [left, bottom]], 0.0)
}

#[test]
fn a_centre_on_a_contour_is_inside_even_after_rounding() {
    for turn in [0.0, 0.4] {
        let desk = desk(turn);
        let on = |corners: &[[f64; 2]]| through(JOINED, corners, turn);
        let outer = on(&[[1.0, 1.0], [5.0, 1.0], [5.0, 5.0], [1.0, 5.0]]);
        let regions = [
            ("Square", vec![outer.clone()]),
            ("Ring", vec![outer, on(&[[3.0, 2.0], [4.0, 3.0], [3.0, 4.0], [2.0, 3.0]])]),
            ("Row", vec![on(&[[1.0, 6.0], [7.0, 6.0]])]),
            ("Diagonal", vec![on(&[[0.8, 1.2], [4.1, 3.9]])]),
            ("Voxel", vec![on(&[[7.3, 2.8]])]),
        ];
        desk.write("rs.dcm", structure_set("1.7", &regions));
        assert_eq!(column(&desk, "ct --overlay rs.dcm", "voxels"), [25.0, 24.0, 7.0, 4.0, 1.0]);
    }
}

#[test]
fn contours_that_cross_or_coincide_are_joined_unless_they_are_exclusive() {
    let desk = desk(0.0);
    let boxed = |kind, low: f64, high: f64| {
        rectangle(kind, [low - 0.5, high + 0.5], [low - 0.5, high + 0.5])
    };
    let touching = rectangle(JOINED, [-0.51, 2.5], [0.5, 2.5]);
    let regions = [
        ("Crossing", vec![boxed(JOINED, 0.0, 3.0), boxed(JOINED, 2.0, 5.0)]),
        ("Twice", vec![boxed(JOINED, 0.0, 3.0); 2]),
        ("Ring twice", [0.0, 1.0, 0.0, 1.0].map(|low| boxed(JOINED, low, 3.0 - low)).into()),
        ("Hole at the edge", vec![boxed(JOINED, 0.0, 3.0), touching]),
        (
            "Hole half covered",
            vec![boxed(JOINED, 0.0, 3.0), boxed(JOINED, 1.0, 2.0), boxed(JOINED, 2.0, 5.0)],
        ),
        ("Exclusive", vec![boxed(EXCLUSIVE, 0.0, 3.0), boxed(EXCLUSIVE, 2.0, 5.0)]),
        ("Cancelled", vec![boxed(EXCLUSIVE, 0.0, 3.0); 2]),
    ];
    desk.write("rs.dcm", structure_set("1.7", &regions));
    assert_eq!(
        column(&desk, "ct --overlay rs.dcm", "voxels"),
        [28.0, 16.0, 12.0, 10.0, 25.0, 24.0, 0.0]
    );
}

#[test]
fn a_traced_wall_of_one_voxel_stays_hollow() {
    let desk = desk(0.0);
    let both_ways = |(kind, points): Contour| {
        vec![(kind, points.iter().copied().rev().collect()), (kind, points)]
    };
    let diamond = through(JOINED, &[[3.0, 0.0], [6.0, 3.0], [3.0, 6.0], [0.0, 3.0]], 0.0);
    let regions = [
        ("Wall", both_ways(diamond.clone())),
        ("Wall twice", [both_ways(diamond.clone()), both_ways(diamond.clone())].concat()),
        ("Solid twice", vec![diamond; 2]),
        ("Not traced", both_ways(rectangle(JOINED, [0.5, 3.5], [0.5, 3.5]))),
    ];
    desk.write("rs.dcm", structure_set("1.7", &regions));
    assert_eq!(column(&desk, "ct --overlay rs.dcm", "voxels"), [12.0, 12.0, 25.0, 9.0]);
}

#[test]
fn a_contour_that_leaves_another_only_through_a_notch_is_no_hole() {
    let desk = desk(0.0);
    let notched = [[0, 0], [8, 0], [8, 6], [5, 6], [5, 3], [3, 3], [3, 6], [0, 6]];
    let notched = through(JOINED, &notched.map(|corner| corner.map(f64::from)), 0.0);
    let regions = [4.5, 2.5].map(|bottom| {
        ("Both", vec![notched.clone(), rectangle(JOINED, [1.5, 6.5], [1.5, bottom])])
    });
    desk.write("rs.dcm", structure_set("1.7", &regions));
    assert_eq!(column(&desk, "ct --overlay rs.dcm", "voxels"), [61.0, 55.0]);
}

/// In whole numbers, so that it is exact.
fn holds(corners: &[[i64; 2]], [x, y]: [i64; 2]) -> bool {
    let mut is_inside = false;
    for (&[ax, ay], &[bx, by]) in corners.iter().circular_tuple_windows() {
        let side = (bx - ax) * (y - ay) - (by - ay) * (x - ax);
        if side == 0 && (x - ax) * (x - bx) <= 0 && (y - ay) * (y - by) <= 0 {
            return true;
        }
        is_inside ^= (ay > y) != (by > y) && (side > 0) == (by > ay);
    }
    is_inside
}

#[test]
fn random_polygons_hold_the_centres_that_an_exact_test_finds() {
    let (desk, mut rng) = (desk(0.0), Rng::new(3));
    for _ in 0..25 {
        // In halves of a voxel, so that many edges go through centres.
        let count = 3 + rng.below(40);
        let corners = (0..count).map(|_| [17, 13].map(|side| rng.below(side) as i64)).collect_vec();
        let halved =
            corners.iter().map(|corner| corner.map(|half| half as f64 / 2.0)).collect_vec();
        desk.write("rs.dcm", structure_set("1.7", &[("Any", vec![through(JOINED, &halved, 0.0)])]));
        let expected =
            iproduct!(0..9, 0..7).filter(|&(col, row)| holds(&corners, [2 * col, 2 * row]));
        assert_eq!(
            column(&desk, "ct --overlay rs.dcm", "voxels"),
            [expected.count() as f64],
            "{corners:?}"
        );
    }
}

#[test]
fn a_slab_has_the_thickness_and_the_offset_that_its_file_gives() {
    let desk = desk(0.0);
    let (thickness, offset) =
        (|mm: &str| field(0x3006_0044, "DS", mm), field(0x3006_0045, "DS", "0\\0\\7"));
    for (more, voxels, mean) in [
        (thickness("6"), 12.0, 2.0),
        ([thickness("2"), offset.clone()].concat(), 4.0, 9.0),
        (offset, 4.0, 2.0),
    ] {
        let regions = [("Slab", vec![square(1.0, 2.0, 2.0, 0.0)])];
        desk.write("rs.dcm", structure_set_with("1.7", &regions, &more, ""));
        let found = ["voxels", "mean"].map(|name| column(&desk, "ct --overlay rs.dcm", name));
        assert_eq!(found, [[voxels], [mean]]);
    }
}

#[test]
fn no_slice_is_lost_between_slabs_whose_heights_are_rounded() {
    let desk = desk(0.0);
    let regions = [("Slabs", vec![square(1.0, 2.0, 0.99, 0.0), square(1.0, 2.0, 3.01, 0.0)])];
    desk.write("rs.dcm", structure_set_with("1.7", &regions, &field(0x3006_0044, "DS", "2"), ""));
    assert_eq!(column(&desk, "ct --overlay rs.dcm", "voxels"), [12.0]);
}

#[test]
fn only_the_regions_that_are_cut_off_are_said_to_be() {
    let desk = desk(0.0);
    let regions =
        [("Body", vec![square(5.0, 9.0, 2.0, 0.0)]), ("Node", vec![square(1.0, 2.0, 2.0, 0.0)])];
    desk.write("rs.dcm", structure_set("1.7", &regions));
    assert_eq!(column(&desk, "ct --overlay rs.dcm", "voxels"), [8.0, 4.0]);
    assert!(desk.says("ct --overlay rs.dcm --stats").contains("where the scan ends: Body\n"));
}

#[test]
fn names_are_in_the_files_character_set() {
    let desk = desk(0.0);
    for (terms, bytes, name) in [
        ("", &b"C\xf4te"[..], "Côte"),
        ("ISO_IR 192", "Печень".as_bytes(), "Печень"),
        ("ISO_IR 148", b"Karaci\xf0er", "Karaciğer"),
        ("ISO_IR 203", b"C\xbdur", "Cœur"),
        ("GB18030", b"\xb8\xce", "肝"),
        ("\\ISO 2022 IR 87", b"R \x1b$B4NB!\x1b(B 2", "R 肝臓 2"),
        ("ISO 2022 IR 13\\ISO 2022 IR 87", b"\xb6\x1b$B4N\x1b(J\xdd", "ｶ肝ﾝ"),
        ("\\ISO 2022 IR 149", b"\x1b$)C\xb0\xa3", "간"),
        ("ISO 2022 IR 100\\ISO 2022 IR 126", b"\xe9\x1b-F\xe1\x1b-A\xe9", "éαé"),
    ] {
        let regions = [(bytes, vec![square(1.0, 2.0, 2.0, 0.0)])];
        desk.write("rs.dcm", structure_set_with("1.7", &regions, &[], terms));
        let table = desk.prints("ct --overlay rs.dcm --stats");
        assert!(table.contains(&format!(",{name},4,")), "{terms}: {table}");
    }
}

#[test]
fn what_a_contour_has_beyond_the_scan_counts_as_outside_and_gets_no_dose() {
    let desk = desk(0.0);
    let regions = [("Cut", vec![rectangle(JOINED, [5.5, 9.5], [0.5, 2.5])])];
    desk.write("rs.dcm", structure_set("1.7", &regions));
    assert_eq!(column(&desk, "ct --overlay rs.dcm", "outside"), [0.25]);
    let doses = desk.columns("ct --as map --overlay rs.dcm --dvh V1,D95", "outside V1 D95");
    assert_eq!(doses, ["0.25 75 0"]);
}
