//! Regions that are written as `.seg.nrrd` and as `.stl`.

use std::collections::HashSet;
use std::fs;

use common::Volume;
use itertools::Itertools;

use crate::segments::slicer_file;
use crate::support::nifti::Nifti;
use crate::support::{Desk, assert_near, storage_orders};

const SHAPE: [usize; 3] = [12, 10, 8];
const OBLIQUE: [[f64; 3]; 3] = [[0.6, 0.8, 0.0], [-1.6, 1.2, 0.0], [0.0, 0.5, 3.0]];

fn nifti(value: impl Fn([usize; 3]) -> f64) -> Nifti {
    Nifti { datatype: 16, ..Nifti::of(Volume::from_fn(SHAPE, value)) }
}

/// Two blocks of 160 voxels that share a side.
fn atlas() -> Nifti {
    nifti(|[i, _, k]| if k < 4 { [0.0, 5.0, 300.0][i / 4] } else { 0.0 })
}

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("scan.nii", nifti(|[i, j, k]| (i * 7 + j * j + k) as f64 + 0.5).bytes());
    desk.write("atlas.nii", atlas().bytes());
    desk.write("atlas.tsv", "index\tname\tcolor\n5\tNoyau\\né:=1\t#123456\n300\tRest\t#fe0180\n");
    desk.write("a.seg.nrrd", slicer_file());
    desk
}

fn rows(desk: &Desk, overlay: &str) -> Vec<String> {
    desk.columns(&format!("scan.nii --overlay {overlay} --stats"), "label name voxels mean sd")
}

#[test]
fn segments_come_back_with_their_voxels_names_colours_and_overlaps() {
    let desk = desk();
    for (overlay, sizes) in [
        ("atlas.nii", "sizes: 12 10 8"),
        ("atlas.nii --except 5", "sizes: 12 10 8"),
        ("a.seg.nrrd", "sizes: 2 12 10 8"),
    ] {
        let file = desk.exports(&format!("scan.nii --overlay {overlay}"), "b.seg.nrrd");
        assert!(String::from_utf8_lossy(&file).contains(sizes), "{overlay}");
        assert_eq!(rows(&desk, "b.seg.nrrd"), rows(&desk, overlay));
        let picture =
            |overlay| desk.picture(&format!("scan.nii --overlay {overlay} --voxel 2,2,2 --bare"));
        assert!(picture("b.seg.nrrd") == picture(overlay), "{overlay}");
    }
    desk.refuses("scan.nii --overlay a.seg.nrrd -o a.seg.nrrd", 1, &["never written over"]);
}

#[test]
fn a_mask_has_its_layers_name_and_colour() {
    let desk = desk();
    let said = desk.says("scan.nii --calc a>90 --name Bone --cmap blue --save b.seg.nrrd");
    assert!(!said.contains("no effect"), "{said}");
    let file = String::from_utf8_lossy(&fs::read(desk.path("b.seg.nrrd")).unwrap()).into_owned();
    assert!(file.contains("Name:=Bone\n") && file.contains("Color:=0.000000 0.000000 1.000000\n"));
    assert!(
        desk.says("scan.nii --calc a>90 --cmap blue -o b.stl").contains("--cmap has no effect")
    );
}

#[test]
fn negative_regions_are_numbered_anew() {
    let desk = desk();
    desk.write("b.nii", nifti(|[i, ..]| [-3.0, 0.0, 7.0][i / 4]).bytes());
    assert!(desk.says("b.nii --as labels -o b.seg.nrrd").contains("numbered anew"));
    assert_eq!(
        desk.columns("scan.nii --overlay b.seg.nrrd --stats", "label name"),
        ["1 Region -3", "2 Region 7"]
    );
}

#[test]
fn the_computed_layer_is_written_or_else_the_last_of_regions() {
    let desk = desk();
    let names = |words: &str| {
        desk.says(&format!("{words} -o b.seg.nrrd"));
        desk.columns("scan.nii --overlay b.seg.nrrd --stats", "name").join("|")
    };
    assert_eq!(names("atlas.nii --only Rest"), "Rest");
    assert_eq!(names("atlas.nii --overlay a.seg.nrrd --only Liver --overlay scan.nii"), "Liver");
    assert_eq!(
        names("scan.nii --overlay atlas.nii --only Rest --dilate 2 --overlay a.seg.nrrd"),
        "Rest"
    );
    assert_eq!(names("scan.nii --new Spot --ball -9,-9,0,3 --overlay atlas.nii"), "Spot");
    assert_eq!(names("scan.nii --threshold 90 --as mask"), "scan");

    for file in ["c.seg.nrrd", "c.stl"] {
        for words in ["scan.nii -o", "scan.nii --save", "atlas.nii --calc a/7 -o"] {
            let ways = ["--threshold T --as mask", "--calc 'a > T'"];
            desk.refuses(&format!("{words} {file}"), 1, &ways);
        }
        let frames = vec![atlas().frames.remove(0); 2];
        desk.write("series.nii", Nifti { frames, ..atlas() }.bytes());
        desk.refuses(&format!("series.nii --as labels -o {file}"), 1, &["2 frames", "--frame"]);
        assert!(!desk.path(file).exists());
        desk.says(&format!("series.nii --as labels --frame 1 -o {file}"));
    }
    desk.refuses("c.stl --info", 1, &["never read"]);
}

#[test]
fn a_region_that_falls_between_the_scans_voxels_is_named_in_every_format() {
    let desk = desk();
    let fine = |slice: usize| {
        let steps = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
        let atlas = nifti(|[.., k]| if k == slice { 5.0 } else { 300.0 * f64::from(k > 4) });
        Nifti { sform: Some(steps), origin: [0.0; 3], ..atlas }
    };
    let steps = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 3.0]];
    desk.write(
        "thick.nii",
        Nifti { sform: Some(steps), origin: [0.0; 3], ..nifti(|[i, ..]| i as f64 + 0.5) }.bytes(),
    );
    desk.write("fine.nii", fine(1).bytes());
    let save = |overlay: &str, file: &str| {
        desk.says(&format!("thick.nii --overlay {overlay} --labels atlas.tsv --save {file}"))
    };
    for file in ["b.nii", "b.nrrd", "b.mha", "b.seg.nrrd", "{name}.nii"] {
        let said = save("fine.nii", file);
        assert!(
            said.contains("no voxel on the scan's grid: Noyau") && !said.contains("Rest"),
            "{said}"
        );
    }
    assert_eq!(desk.columns("thick.nii --overlay b.nii --stats", "label"), ["300"]);
    assert_eq!(save("fine.nii", "b.stl"), "");

    // Only the frames that are written count.
    let frames = [fine(1).frames, fine(3).frames, fine(1).frames].concat();
    desk.write("series.nii", Nifti { frames, ..fine(1) }.bytes());
    assert_eq!(save("series.nii --frame 1", "b.nii"), "");
    assert!(save("series.nii --frame 2", "b.nii").contains("no voxel"));
    assert!(save("series.nii --frame 2 --min-cluster 2", "b.nii").contains("no voxel"));
}

#[test]
fn regions_of_unknown_size_are_said_not_to_be_to_scale() {
    let desk = Desk::new();
    desk.write("m_2_1_2.csv", "0,1\n1,1\n");
    for file in ["b.seg.nrrd", "b.stl"] {
        let says = |flags| desk.says(&format!("m_2_1_2.csv --as mask {flags} -o {file}"));
        assert!(
            says("").contains("not to scale") && !says("--spacing 1,2,3").contains("not to scale")
        );
    }
}

type Point = [f64; 3];

/// The volume and the centroid of a binary STL, which must be closed, with normals that suit its corners.
#[track_caller]
fn solid_in(file: &[u8]) -> (f64, Point) {
    assert!(
        String::from_utf8_lossy(&file[..80]).contains("SPACE=LPS") && !file.starts_with(b"solid")
    );
    let count = u32::from_le_bytes(file[80..84].try_into().unwrap()) as usize;
    assert_eq!(file.len(), 84 + 50 * count);
    let cross =
        |a: Point, b: Point| [(1, 2), (2, 0), (0, 1)].map(|(m, n)| a[m] * b[n] - a[n] * b[m]);
    let dot = |a: Point, b: Point| (0..3).map(|n| a[n] * b[n]).sum::<f64>();
    let (mut edges, mut volume, mut moment) = (HashSet::new(), 0.0, [0.0; 3]);
    for facet in file[84..].chunks(50) {
        let numbers = facet.as_chunks().0.iter().map(|&bytes| f64::from(f32::from_le_bytes(bytes)));
        let [normal, a, b, c] =
            numbers.tuples().map(|(x, y, z)| [x, y, z]).collect_array().unwrap();
        let across = cross([0, 1, 2].map(|n| b[n] - a[n]), [0, 1, 2].map(|n| c[n] - a[n]));
        assert!((dot(normal, across) / dot(across, across).sqrt() - 1.0).abs() < 1e-5);
        for edge in [[a, b], [b, c], [c, a]] {
            assert!(edges.insert(edge.map(|end| end.map(f64::to_bits))), "an edge is doubled");
        }
        let cone = dot(a, cross(b, c)) / 6.0;
        volume += cone;
        moment = [0, 1, 2].map(|n| moment[n] + cone * (a[n] + b[n] + c[n]) / 4.0);
    }
    assert!(edges.iter().all(|&[from, to]| edges.contains(&[to, from])), "it is open");
    (volume, moment.map(|sum| sum / volume))
}

#[test]
fn a_surface_faces_outward_and_lies_in_lps_however_its_file_is_ordered() {
    let desk = Desk::new();
    for (volume, origin, steps) in storage_orders() {
        // The voxel of the last column, row and slice.
        let mask = volume.map(|&value| f64::from(value == 74.0));
        desk.write("a.nii", Nifti { sform: Some(steps), origin, ..Nifti::of(mask) }.bytes());
        let (volume, [x, y, z]) = solid_in(&desk.exports("a.nii", "a.stl"));
        assert_near(&[volume, x, y, z], &[6.0, 3.0, 4.0, -3.0], 1e-3);
    }
}

#[test]
fn regions_that_touch_are_each_closed_on_an_oblique_grid() {
    let desk = desk();
    for way in [1.0, -1.0] {
        let [i, j, k] = [OBLIQUE[0].map(|mm| way * mm), OBLIQUE[1], OBLIQUE[2]];
        desk.write("atlas.nii", Nifti { sform: Some([i, j, k]), ..atlas() }.bytes());
        let (volume, centre) = solid_in(&desk.exports("atlas.nii", "a.stl"));
        assert_near(&[volume], &[320.0 * 6.0], 0.05);
        assert_near(&centre, &[0, 1, 2].map(|n| 7.0 + 7.5 * i[n] + 4.5 * j[n] + 1.5 * k[n]), 0.05);
    }
}

#[test]
fn each_region_may_have_a_file_of_its_own() {
    let desk = desk();
    let said = desk.says("scan.nii --overlay a.seg.nrrd --save parts/{name}.stl");
    assert!(said.contains("Empty.stl is not written") && !desk.path("parts/Empty.stl").exists());
    for (name, voxels) in [("Liver", 64.0), ("Tumour_big", 8.0)] {
        let (volume, _) = solid_in(&fs::read(desk.path(&format!("parts/{name}.stl"))).unwrap());
        assert_near(&[volume], &[6.0 * voxels], 0.01);
    }
    desk.refuses("scan.nii --overlay a.seg.nrrd --only Empty -o a.stl", 1, &["would be empty"]);
}
