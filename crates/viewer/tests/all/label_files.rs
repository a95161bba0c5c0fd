//! The names that each tool's label table gives.

use common::Volume;
use itertools::Itertools;

use crate::support::nifti::Nifti;

const FSL: &str = "<?xml version='1.0'?>\n<atlas><header><type>Probabalistic</type></header><data>\n\
    <label index=\"0\" x=\"2\">Frontal Pole</label><!-- <label index=\"1\">No</label> -->\n\
    <label x='5' index='1'>A &amp; B</label></data></atlas>";

fn atlas(frames: usize) -> Nifti {
    let volume = Volume::from_fn([2, 1, 1], |[x, ..]| 1.0 + x as f64);
    Nifti { frames: vec![volume.clone(); frames], ..Nifti::of(volume) }
}

#[test]
fn names_are_found_whatever_numbers_stand_beside_them() {
    let desk = atlas(1).desk();
    for (table, names) in [
        ("1 Precentral_L 1\n2 Precentral_R 2", ["Precentral_L", "Precentral_R"]),
        ("1 Area 1\n2 Area 2", ["Area 1", "Area 2"]),
        ("1 Area 4\n2 Insula", ["Area 4", "Insula"]),
        ("1 bankssts 25 100 40 0 2647065\n2 cuneus 220 20 100 0 6558940", ["bankssts", "cuneus"]),
        ("1 V1 255 0 0 255\n2 44 0 255 0 255", ["V1", "44"]),
        ("1 Area 4 255 0 9 255\n2 Area 6 0 255 9 255", ["Area 4", "Area 6"]),
        ("1 0.5 0 0 V1\n2 0 1 0 44", ["V1", "44"]),
        ("color\tindex\tname\n#ff0000\t1\tOne\n# A comment\n#00ff00\t2\tTwo", ["One", "Two"]),
        ("index\tcolor\n1\t#ff0000\n2\t#00ff00", ["", ""]),
        ("index\tabbreviation\n1\tGM\n2\tWM", ["GM", "WM"]),
        ("index\tlabel_name\n1\tLiver\n2\tSpleen", ["Liver", "Spleen"]),
        ("1 Segment 1 255 0 0 255\n2 Segment 2 0 9 255 255", ["Segment 1", "Segment 2"]),
        ("1 9 9 9 1 1 1 \"Liver\"\n2 9 0 0 1 1 1 \"\"", ["Liver", ""]),
        ("LabelValue,Name,Color_R,Color_G,Color_B\n1,liver,2,3,4\n2,gut,5,6,7", ["liver", "gut"]),
        ("\"index\" \"name\"\n\"1\" 2 \"Two\"\n\"2\" 1 \"One\"", ["One", "Two"]),
        (&FSL.replace("&amp;", "&#38;&#x26;"), ["Frontal Pole", "A && B"]),
        (FSL, ["Frontal Pole", "A & B"]),
        (&FSL.replace("Probabalistic", "Label"), ["A & B", ""]),
    ] {
        desk.write("table", table);
        let lines = desk.prints("a.nii --labels table --stats");
        let found = lines.lines().skip(1).map(|line| line.split(',').nth(2).unwrap());
        assert_eq!(found.collect_vec(), names, "{table}");
    }
}

#[test]
fn a_table_with_no_names_gives_colours() {
    let desk = atlas(1).desk();
    desk.write("a.tsv", "color\tindex\n#0000ff\t1\n#00ff00\t2");
    assert_eq!(
        desk.picture("a.nii --as labels --axis 2 --bare --size 2x2").row(0),
        [[0, 0, 255], [0, 255, 0]]
    );
}

#[test]
fn probabilities_are_not_looked_up_as_labels() {
    let desk = atlas(2).desk();
    desk.write("fsl.xml", FSL);
    assert!(desk.prints("a.nii --labels fsl.xml --frame 0 --probe").ends_with("value 2\n"));
}
