//! Figures for a paper: their size, their ground, their lettering and their vector forms.

use common::Volume;
use common::internal::Rng;
use hw6_graphics::{Color, Rect, TextStyle};
use itertools::Itertools;

use crate::support::nifti::Nifti;
use crate::support::{Desk, middle_of};

/// A ball with a dark hollow, far off the middle of its volume, with a map and two regions in it.
fn desk() -> Desk {
    let from = |index: [usize; 3], centre: [f64; 3]| {
        (0..3).map(|axis| (index[axis] as f64 - centre[axis]).powi(2)).sum::<f64>().sqrt()
    };
    let sform = Some([[2.0, 0.0, 0.0], [0.0, 2.0, 0.0], [0.0, 0.0, -2.0]]);
    let desk = Desk::new();
    let write = |name: &str, value: &dyn Fn([usize; 3]) -> f64| {
        let volume = Volume::from_fn([70, 60, 60], value);
        desk.write(
            name,
            Nifti { datatype: 16, sform, origin: [0.0; 3], ..Nifti::of(volume) }.bytes(),
        );
    };
    write("ball.nii", &|index| {
        if (5.0..18.0).contains(&from(index, [25.0; 3])) { 50.5 + index[1] as f64 } else { 0.0 }
    });
    // Its spot is on the patient's right.
    write("map.nii", &|index| (8.0 - 1.1 * from(index, [14.0, 25.0, 25.0])).max(0.0));
    write("atlas.nii", &|index| {
        [(1.0, 33.0), (2.0, 10.0)]
            .iter()
            .map(|&(label, slice)| label * f64::from(from(index, [30.0, 25.0, slice]) < 4.0))
            .sum()
    });
    desk.write("atlas.txt", "1 Lower\n2 Upper\n");
    desk
}

/// The words of each text in an SVG, and the rectangle that its capitals and digits take.
fn texts(svg: &[u8]) -> Vec<(String, Rect)> {
    let text_of = |element: &str| {
        let attribute = |name: &str| {
            element.split(&format!(" {name}=\"")).nth(1).map(|rest| rest.split('"').next().unwrap())
        };
        let [x, y, size] =
            ["x", "y", "font-size"].map(|name| attribute(name).unwrap().parse::<f64>().unwrap());
        let words = element.split(['>', '<']).nth(2).unwrap().to_owned();
        // Small letters are snapped to pixels, which those of an SVG are not.
        let width = TextStyle::new(100.0, Color::BLACK).width(&words) * size / 100.0;
        let back = attribute("text-anchor")
            .map_or(0.0, |anchor| if anchor == "end" { width } else { width / 2.0 });
        let rect = match attribute("transform") {
            Some(_) => Rect::new((x - 0.36 * size, y - 0.36 * size - back), (0.72 * size, width)),
            None => Rect::new((x - back, y - 0.72 * size), (width, 0.72 * size)),
        };
        (words, rect)
    };
    String::from_utf8_lossy(svg)
        .lines()
        .filter(|line| line.starts_with("<text"))
        .map(text_of)
        .collect()
}

fn words(desk: &Desk, flags: &str) -> Vec<String> {
    texts(&desk.exports(flags, "a.svg")).into_iter().map(|(words, _)| words).collect()
}

#[test]
fn no_two_labels_overlap_at_any_size() {
    let (desk, mut rng) = (desk(), Rng::new(24));
    let layers = "ball.nii --overlay atlas.nii --overlay map.nii --threshold 2.9 --voxel 25,25,33 --legend --title A_title";
    let layouts = [
        "",
        "--row",
        "--planes",
        "--glass",
        "--montage 7",
        "--row --oblique 10,0,9",
        "--row --beside ball.nii",
    ];
    let marks = "--ruler -40,-50,-66,-60,-50,-66 --ruler -40,-51,-66,-60,-51,-66";
    for round in 0..70 {
        let size = match round % 3 {
            0 => format!("{}mm --dpi 72", 20 + rng.below(180)),
            1 => format!("{}x{}mm --dpi 90 --scale 1.5", 20 + rng.below(160), 10 + rng.below(90)),
            _ => format!("{}x{}", 30 + rng.below(700), 30 + rng.below(400)),
        };
        let name = rng.pick(&["z", "A_long_name_of_a_map"]);
        let flags = format!("{layers} --name {name} {marks} {} --size {size}", layouts[round % 7]);
        for [(one, a), (other, b)] in
            texts(&desk.exports(&flags, "a.svg")).into_iter().array_combinations()
        {
            assert!(!a.overlaps(b), "{one} and {other}: {flags}");
        }
    }
}

#[test]
fn a_size_on_paper_is_recorded_and_its_lettering_is_eight_points() {
    let desk = desk();
    let flags = "ball.nii --row --size 127x50.8mm --dpi 200";
    assert_eq!(desk.picture(flags).shape(), (400, 1000));
    let png = desk.exports(flags, "a.png");
    assert!(png.windows(13).any(|chunk| chunk == b"pHYs\0\0\x1e\xc2\0\0\x1e\xc2\x01"));
    let svg = String::from_utf8(desk.exports(flags, "a.svg")).unwrap();
    assert!(
        svg.contains("width=\"127mm\" height=\"50.8mm\"") && svg.contains("font-size=\"22.22\"")
    );
    let pdf = String::from_utf8_lossy(&desk.exports(flags, "a.pdf")).into_owned();
    assert!(pdf.contains("[0 0 360 144]") && pdf.contains("/Helvetica") && !pdf.contains("Type3"));
    desk.refuses("ball.nii --size 2000mm -o a.png", 2, &["16384"]);
    desk.refuses("ball.nii --size 180mm", 2, &["--out"]);
}

#[test]
fn the_ground_fills_the_air_and_leaves_the_hollow_dark_in_a_cropped_pane() {
    let picture = desk().picture(
        "ball.nii --range 0,400 --voxel 25,25,25 --background white --bare --size 200x200",
    );
    let ([x, y], dark) = middle_of(&picture, |_, pixel| pixel[0] < 128);
    assert!((x - 100.0).abs() < 1.0 && (y - 100.0).abs() < 1.0, "{x}, {y}");
    // The ball is a disc that nearly fills the picture.
    assert!((27_000..31_416).contains(&dark), "{dark}");
    assert_eq!([picture[(100, 100)], picture[(15, 15)]], [[0; 3], [255; 3]]);
}

#[test]
fn a_bar_has_its_name_its_ends_and_its_threshold_and_parts_can_be_hidden() {
    let desk = desk();
    let flags = "ball.nii --overlay map.nii --range 0,7.5 --threshold 2.3 --name <b>&z --voxel 14,25,25 --size 100mm --dpi 99";
    let all = words(&desk, flags);
    for word in ["&lt;b&gt;&amp;z", "7.5", "2.3", "4", "R", "L", "z = −50", "20 mm"] {
        assert!(all.contains(&word.into()), "{word} in {all:?}");
    }
    assert_eq!(words(&desk, &format!("{flags} --hide bar,sides,scale")), ["z = −50"]);
    assert!(words(&desk, "ball.nii --over-time mean").contains(&"Mean".into()));
}

#[test]
fn the_legend_names_what_shows_and_outlines_are_lines() {
    let desk = desk();
    let flags = "ball.nii --overlay atlas.nii --outline --overlay map.nii --as mask --name Spot --legend --hide sides,scale,coordinates";
    assert_eq!(words(&desk, &format!("{flags} --voxel 0,0,33")), ["Lower", "Spot"]);
    let svg =
        String::from_utf8(desk.exports(&format!("{flags} --voxel 30,25,0 --axis 0"), "a.svg"))
            .unwrap();
    assert_eq!((svg.matches("<polyline").count(), svg.matches("<image").count()), (2, 1));
    assert!(svg.contains(">Upper<"));
}

#[test]
fn a_glass_view_keeps_each_side_to_its_own_pane() {
    let desk = desk();
    for (side, panes) in [("", [0, 1, 3]), ("--neurological", [1, 2, 3])] {
        let picture = desk.picture(&format!(
            "ball.nii --overlay map.nii --threshold 3 --glass --bare --size 400x100 {side}"
        ));
        let spot_in = |pane: usize| {
            middle_of(&picture, |pos, [red, _, blue]| {
                pos.col / 100 == pane && red > 200 && blue < 50
            })
        };
        assert_eq!((0..4).filter(|&pane| spot_in(pane).1 > 0).collect_vec(), panes);
        assert_eq!(spot_in(1).0[0] < 150.0, side.is_empty());
        assert!(
            middle_of(&picture, |_, pixel| pixel.iter().all(|&channel| channel < 100)).1 > 600,
            "no outline"
        );
    }
}
