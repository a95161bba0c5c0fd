//! Saved plots, read back from their SVG through their own ticks.

use common::Volume;
use common::internal::Rng;
use itertools::Itertools;

use crate::support::nifti::Nifti;
use crate::support::{Desk, assert_near};

struct Drawn(String);

impl Drawn {
    fn of(desk: &Desk, words: &str) -> Self {
        let words = format!("{words} --size 90mm");
        let said = desk.says(&format!("{words} -o plot.svg"));
        assert_eq!(said, "", "{words}");
        Self(std::fs::read_to_string(desk.path("plot.svg")).unwrap())
    }

    fn elements(&self, name: &str) -> Vec<&str> {
        self.0.split('<').filter(|element| element.starts_with(name)).collect()
    }

    fn has_text(&self, text: &str) -> bool {
        self.0.contains(&format!(">{text}</text>"))
    }

    /// The curves in the axes' own numbers. The y axis is drawn first, and its labels are at its ticks' middles.
    fn curves(&self) -> Vec<Vec<[f64; 2]>> {
        let attribute = |element: &str, name: &str| {
            element
                .split(&format!(" {name}=\""))
                .nth(1)
                .unwrap()
                .split('"')
                .next()
                .unwrap()
                .to_owned()
        };
        let scale = |anchor: &str, name: &str, shift: f64| {
            let tick = |text: &str| {
                let value: f64 = text.split('>').nth(1)?.replace('−', "-").parse().ok()?;
                text.contains(anchor)
                    .then(|| (attribute(text, name).parse::<f64>().unwrap() - shift, value))
            };
            let ticks = self.elements("text").into_iter().filter_map(tick).collect_vec();
            let [(a, from), (b, to)] = [ticks[0], ticks[1]];
            move |pixel: f64| from + (to - from) * (pixel - a) / (b - a)
        };
        let (x, y) =
            (scale("\"middle\"", "x", 0.0), scale("\"end\"", "y", 0.36 * 8.0 * 300.0 / 72.0));
        let points = |line: &str| {
            let numbers = attribute(line, "points")
                .split([' ', ','])
                .map(|number| number.parse().unwrap())
                .collect_vec();
            numbers.chunks(2).map(|pair| [x(pair[0]), y(pair[1])]).collect()
        };
        self.elements("polyline").into_iter().map(points).collect()
    }
}

/// Twelve frames, in which the left half rises and the right half falls, and an atlas of those halves.
fn series() -> Desk {
    let frame = |time: usize| {
        Volume::from_fn(
            [4, 4, 4],
            |[col, ..]| if col < 2 { 100 + time } else { 200 - 2 * time } as f64,
        )
    };
    let desk = Nifti { frames: (0..12).map(frame).collect(), ..Nifti::of(frame(0)) }.desk();
    desk.write(
        "halves.nii",
        Nifti::of(Volume::from_fn([4, 4, 4], |[col, ..]| (1 + col / 2) as f64)).bytes(),
    );
    desk.write("halves.txt", "1 Rising\n2 <Falling>\n");
    desk
}

#[test]
fn a_time_course_has_each_regions_mean_under_its_name_and_in_its_colour() {
    let desk = series();
    let drawn = Drawn::of(&desk, "a.nii --overlay halves.nii --plot timecourse");
    let expected = [(100.0, 1.0), (200.0, -2.0)]
        .map(|(start, slope)| (0..12).map(f64::from).map(move |time| [time, start + slope * time]));
    assert_near(
        drawn.curves().concat().as_flattened(),
        expected.into_iter().flatten().collect_vec().as_flattened(),
        0.05,
    );
    assert!(
        ["Frame", "Mean signal", "Rising", "&lt;Falling&gt;"]
            .iter()
            .all(|text| drawn.has_text(text))
    );
    assert!(drawn.elements("polyline")[0].contains("#ff3b30"));

    let at_cursor = Drawn::of(&desk, "a.nii --voxel 3,0,0 --plot timecourse").curves();
    assert_near(&at_cursor[0][11], &[11.0, 178.0], 0.05);
    let in_sphere =
        Drawn::of(&desk, "a.nii --overlay halves.nii --voxel 1,1,1 --sphere 1 --plot timecourse")
            .curves();
    assert_near(&[in_sphere.len() as f64, in_sphere[0][0][1]], &[1.0, 400.0 / 3.0], 0.05);
}

#[test]
fn a_histogram_counts_every_voxel_once() {
    let mut rng = Rng::new(5);
    let volume = Volume::from_fn([10, 10, 10], |_| (50 + rng.below(8)) as f64);
    let counts = volume.as_slice().iter().map(|&value| value as usize).counts();
    let steps = Drawn::of(&Nifti::of(volume).desk(), "a.nii --plot histogram").curves().remove(0);
    for (value, count) in counts {
        let bin = steps
            .iter()
            .tuple_windows()
            .find(|([from, _], [to, _])| (*from..*to).contains(&(value as f64)));
        assert_near(&[bin.unwrap().0[1]], &[count as f64], 0.1);
    }
}

#[test]
fn a_profile_and_a_dose_volume_histogram_follow_a_linear_dose() {
    let desk = crate::doses::plan();
    let drawn = Drawn::of(&desk, "ct.nii --overlay dose.nii --ruler 0,0,-7,0,0,14 --plot profile");
    let line = drawn.curves().remove(0);
    assert!(drawn.has_text("Distance (mm)") && line.len() > 20);
    line.iter()
        .for_each(|[distance, dose]| assert_near(&[*dose], &[34.0 + distance * 6.0 / 7.0], 0.02));

    let drawn = Drawn::of(&desk, "ct.nii --overlay dose.nii --overlay ball.nii --plot dvh");
    assert!(["Dose", "Volume (%)", "ball"].iter().all(|text| drawn.has_text(text)));
    for [dose, percent] in drawn.curves().remove(0) {
        assert_near(
            &[percent],
            &[100.0 * crate::doses::cap((dose - 40.0).clamp(-15.0, 15.0))],
            1.0,
        );
    }
}

#[test]
fn a_carpet_shows_a_spike_in_the_rows_of_its_region_alone() {
    let mut rng = Rng::new(2);
    let frame = |time: usize| {
        Volume::from_fn([4, 4, 4], |[col, ..]| {
            (500 + 20 * time + rng.below(5) + if col >= 2 && time == 10 { 90 } else { 0 }) as f64
        })
    };
    let desk = series();
    let frames = (0..21).map(frame).collect_vec();
    desk.write("a.nii", Nifti { frames: frames.clone(), ..Nifti::of(frames[0].clone()) }.bytes());
    let picture = desk.picture("a.nii --overlay halves.nii --plot carpet --size 600x400");
    let rows_of = |color: [u8; 3]| {
        picture
            .indexed()
            .filter(move |(pos, pixel)| pos.col < 100 && **pixel == color)
            .map(|(pos, _)| pos.row)
            .dedup()
    };
    let whites = |color| {
        let middles = rows_of(color).map(|row| picture[(row, 315)][0]).collect_vec();
        assert!(middles.len() > 80);
        middles.iter().filter(|&&grey| grey == 255).count() as f64 / middles.len() as f64
    };
    assert!(whites([0xff, 0x3b, 0x30]) < 0.2 && whites([0x34, 0xd0, 0x58]) > 0.9);
}

#[test]
fn a_plot_says_what_it_lacks_and_is_kept_in_a_session() {
    let desk = series();
    desk.refuses("halves.nii --plot carpet -o a.png", 1, &["one frame"]);
    desk.refuses("a.nii --plot profile -o a.png", 1, &["--ruler"]);
    desk.refuses("a.nii --plot dvh -o a.png", 1, &["no dose"]);
    desk.refuses("a.nii --plot histogram --mip -o a.png", 2, &["conflict"]);
    assert!(desk.says("a.nii --plot carpet --zoom 2 -o a.png").contains("--zoom has no effect"));
    let words = "a.nii --voxel 1,1,1 --sphere 2 --plot timecourse";
    desk.says(&format!("{words} -o work.view"));
    assert!(desk.exports("work.view", "a.pdf") == desk.exports(words, "b.pdf"));
    for size in ["1x1", "30x900", "900x30"] {
        desk.says(&format!("a.nii --overlay halves.nii --plot carpet --size {size} -o a.png"));
    }
}
