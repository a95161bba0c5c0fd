//! The list of marks, dragging their ends, and the sphere about the cursor.

use common::Volume;
use hw6_graphics::{Color, Point};
use itertools::{Itertools, iproduct};
use viewer::internal::{App, Key};

use crate::support::Desk;
use crate::support::nifti::Nifti;
use crate::support::window::{click, command, drag_through, keys, lines_from, panel, say};

/// In its axial slice at this size, a millimetre is ten pixels.
fn app(desk: &Desk, flags: &str) -> App {
    let sform = Some([[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]);
    let file = Nifti { sform, origin: [0.0; 3], ..Nifti::of(Volume::filled([60; 3], 1.0)) };
    desk.write("cube.nii", file.bytes());
    desk.app(&format!("cube.nii --size 656x656 {flags}"))
}

/// Of a place's first two coordinates.
fn pixel((x, y): (f64, f64)) -> Point {
    Point::new(33.0 - 10.0 * x, 33.0 - 10.0 * y)
}

#[test]
fn marks_are_listed_and_a_click_turns_to_one_or_removes_it() {
    let desk = Desk::new();
    let (ruler, angle) = ("--ruler -10,-8,2,-10,-14,10", "--angle -9,-9,7,-5,-9,7,-5,-2,7");
    let mut shown = app(&desk, &format!("{ruler} {angle} --render auto"));
    assert_eq!(lines_from(&mut shown, "Measure")[2..4], ["Angle 1 90.0°", "Ruler 1 10.0 mm"]);
    for (row, flags) in [(1, "--axis 0 --world -10,-11,6"), (0, "--axis 2 --world -5,-9,7")] {
        click(&mut shown, "Go to this mark", row);
        assert_eq!(command(&shown), command(&app(&desk, &format!("{ruler} {angle} {flags}"))));
    }
    click(&mut shown, "Remove this mark", 1);
    assert_eq!(command(&shown), command(&app(&desk, &format!("{angle} --world -5,-9,7"))));
}

#[test]
fn a_drag_moves_one_end_and_is_one_step() {
    let desk = Desk::new();
    for (before, from, to, after) in [
        (
            "--ruler -10,-10,7,-20,-10,7",
            (-20.3, -10.2),
            (-30.0, -25.0),
            "--ruler -10,-10,7,-30,-25,7",
        ),
        (
            "--slab 9 --ruler -10,-10,5,-20,-10,5",
            (-10.0, -10.0),
            (-4.0, -3.0),
            "--slab 9 --ruler -4,-3,5,-20,-10,5",
        ),
        (
            "--angle -9,-9,7,-5,-9,7,-5,-2,7",
            (-5.0, -9.0),
            (-20.0, -20.0),
            "--angle -9,-9,7,-20,-20,7,-5,-2,7",
        ),
        ("--circle -30,-30,7,5,2", (-30.0, -30.0), (-12.0, -40.0), "--circle -12,-40,7,5,2"),
        ("--circle -30,-30,7,5,2", (-27.0, -34.0), (-30.0, -18.0), "--circle -30,-30,7,12,2"),
    ] {
        let [mut dragged, expected] =
            [before, after].map(|mark| app(&desk, &format!("{mark} --world -1,-1,7")));
        let first = command(&dragged);
        drag_through(&mut dragged, &[from, (-50.0, -50.0), to].map(pixel));
        assert_eq!(command(&dragged), command(&expected));
        keys(&mut dragged, [Key::Ctrl('z')]);
        assert_eq!(command(&dragged), first);
    }
}

#[test]
fn an_end_stops_short_of_the_other() {
    let desk = Desk::new();
    let mut shown = app(&desk, "--ruler -10,-10,7,-20,-10,7 --world -1,-1,7");
    drag_through(&mut shown, &[(-20.0, -10.0), (-12.0, -10.0), (-10.0, -10.0)].map(pixel));
    assert_eq!(lines_from(&mut shown, "Ruler")[0], "Ruler 1 2.0 mm");
}

/// The pixels of the window's picture that have the sphere's colour.
fn rim(app: &mut App) -> Vec<Point> {
    app.draw();
    let picture = app.picture();
    let pixels = iproduct!(0..picture.width(), 0..picture.height());
    let inked = pixels.filter(|&(x, y)| picture.pixel(x, y) == Some(Color::hex(0xffd479)));
    inked.map(|(x, y)| Point::new(x as f64 + 0.5, y as f64 + 0.5)).collect()
}

#[test]
fn a_sphere_is_drawn_where_each_plane_cuts_it() {
    let desk = Desk::new();
    let mut shown = app(&desk, "--world -20,-30,30 --hide sides");
    say(&mut shown, "sphere 13");
    let centre = pixel((-20.0, -30.0));
    let radii = rim(&mut shown).into_iter().map(|pixel| (pixel - centre).length()).collect_vec();
    assert!(radii.len() > 300 && radii.iter().all(|radius| (radius - 130.0).abs() < 1.0));

    // The cuts are 12 and 5 millimetres in radius, and the last slice misses it.
    let mut width_at = |cut: &str| {
        say(&mut shown, &format!("cuts {cut}"));
        let (left, right) = rim(&mut shown).iter().map(|pixel| pixel.x).minmax().into_option()?;
        Some(right - left)
    };
    let [whole, near, far] = ["30", "35", "18"].map(|cut| width_at(cut).unwrap());
    crate::support::assert_near(&[near, far], &[whole * 12.0 / 13.0, whole * 5.0 / 13.0], 2.0);
    assert_eq!(width_at("44"), None);
}

#[test]
fn removing_the_sphere_puts_away_the_answer_that_measured_it() {
    let desk = Desk::new();
    let mut shown = app(&desk, "--planes --hide sides");
    say(&mut shown, "sphere 1e150");
    shown.draw();
    say(&mut shown, "sphere 9");
    assert!(panel(&mut shown).contains("Statistics") && !rim(&mut shown).is_empty());
    shown.handle(viewer::internal::Event::Resize(996, 720));
    click(&mut shown, "Remove the sphere", 0);
    assert!(!panel(&mut shown).contains("Statistics") && rim(&mut shown).is_empty());
}

#[test]
fn the_table_has_each_marks_size_and_each_layer_in_a_circle() {
    use crate::support::nifti::Nifti;
    let sform = Some([[-1.0, 0.0, 0.0], [0.0, -1.0, 0.0], [0.0, 0.0, 1.0]]);
    let ramp = |gain: usize| {
        let volume =
            common::Volume::from_fn([20, 20, 5], |[x, y, z]| (gain * x + y + 100 * z) as f64);
        Nifti { sform, origin: [0.0; 3], ..Nifti::of(volume) }
    };
    let desk = ramp(1).desk();
    desk.write("b.nii", ramp(3).bytes());
    let marks =
        "--circle 10,10,2,1,z --ruler 0,0,0,3,4,12 --angle 5,0,1,0,0,1,4,4,1 --ruler 1,1,1,1,1,3";
    let words = format!("a.nii --overlay b.nii --as map {marks}");
    let columns = "mark kind x y z length_mm degrees area_mm2 layer mean min max";
    let expected = [
        "1 ruler 1.5 2 6 13      ",
        "2 ruler 1 1 2 2      ",
        "1 angle 0 0 1  45     ",
        "1 circle 10 10 2   3.141593 a 220 219 221",
        "1 circle 10 10 2   3.141593 b 240 237 243",
    ];
    assert_eq!(desk.columns(&format!("{words} --marks"), columns), expected);
    assert!(!desk.says(&format!("{words} --marks")).contains("no effect"));
    desk.says(&format!("{words} -o work.view"));
    assert_eq!(desk.columns("work.view --marks", columns), expected);
    assert!(desk.says("a.nii --marks").contains("no marks"));
}
