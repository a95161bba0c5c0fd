//! Lines that are typed in the window, and undo.

use common::internal::Rng;
use hw6_graphics::Point;
use itertools::Itertools;
use viewer::internal::{App, Arrow, Event, Key};

use crate::controls::{layered_desk, random_event};
use crate::support::Desk;
use crate::support::window::{click, command, drag_through, keys, say, type_in};

const LAYERS: &str = "base.nii --overlay atlas.nii --overlay map.nii --size 260x240";

pub fn named_desk() -> Desk {
    let desk = layered_desk();
    desk.write("atlas.txt", "1 Left_Hand\n2 Left_Foot\n3 Broca's-area\n");
    desk
}

/// `line` with the names of the desk's files made whole paths.
fn located(desk: &Desk, line: &str) -> String {
    line.replace("@", &desk.path("").display().to_string())
}

#[test]
fn a_line_gives_the_figure_that_its_flags_do() {
    let desk = named_desk();
    for (lines, flags) in [
        ("world -15,3,14", "--world -15,3,14"),
        ("(\u{2212}15, 3, 14)", "--world -15,3,14"),
        ("MNI [x = \u{2013}15; y=3; z = 14 mm]", "--world -15,3,14"),
        ("  World -15 3  14 Planes", "--world -15,3,14 --planes"),
        ("threshold 3.1|range 2 9", "--threshold 3.1 --range 2,9"),
        ("--threshold=3 cmap light blue", "--threshold 3 --cmap lightblue"),
        ("--overlay @map.nii --threshold 3", "--overlay map.nii --threshold 3"),
        ("opacity 0.5 overlay @atlas.nii outline", "--opacity 0.5 --overlay atlas.nii --outline"),
        ("left hand", "--region 1"),
        ("broca's area", "--region 3"),
        ("mip slab 3 row|no-mip", "--row"),
        ("threshold 3 outline bare|no-threshold --no-bare", "--outline"),
        ("render auto clip|no-clip", "--render auto"),
        ("render auto carve|no-carve", "--render auto"),
        ("title mean", "--title mean"),
    ] {
        let mut app = desk.app(LAYERS);
        lines.split('|').for_each(|line| say(&mut app, &located(&desk, line)));
        assert_eq!(command(&app), command(&desk.app(&format!("{LAYERS} {flags}"))), "{lines}");
    }
}

#[test]
fn every_setting_that_a_figure_holds_can_be_cleared() {
    let desk = named_desk();
    let plain = command(&desk.app("base.nii --axis 1"));
    for line in [
        "true-spacing 1,2,3",
        "over-time sd",
        "frame 2",
        "as mask",
        "window bone",
        "range 0,9",
        "cmap hot",
        "threshold 2",
        "opacity 0",
        "outline",
        "blocky",
        "upright",
        "mip",
        "minip",
        "mean",
        "slab 3",
        "render auto",
        "render -1.5:tan:0,0.1:#102030:0.25,9:red:1",
        "render brain",
        "planes",
        "row",
        "montage 4",
        "cuts 0",
        "neurological",
        "title x",
        "bare",
        "hide bar,sides",
        "ruler 0,0,0,1,1,1",
        "angle 0,0,0,1,1,1,2,0,0",
        "circle 0,0,0,3,z",
        "zoom 3",
        "pan 1,2",
    ] {
        let mut app = desk.app("base.nii --axis 1");
        say(&mut app, line);
        assert_ne!(command(&app), plain, "{line}");
        say(&mut app, &format!("no-{}", line.split(' ').next().unwrap()));
        assert_eq!(command(&app), plain, "{line}");
    }
}

#[test]
fn a_layers_flag_goes_to_the_picked_layer_and_files_come_and_go() {
    let desk = named_desk();
    let mut app = desk.app(LAYERS);
    type_in(&mut app, "l");
    say(&mut app, "window bone");
    type_in(&mut app, "l");
    say(&mut app, "close");
    let expected = "base.nii --window bone --overlay map.nii --size 260x240";
    assert_eq!(command(&app), command(&desk.app(expected)));

    say(&mut app, "-15 3 14");
    say(&mut app, &located(&desk, "open @atlas.nii --as map"));
    let expected = "atlas.nii --as map --overlay map.nii --size 260x240 --world -15,3,14";
    assert_eq!(command(&app), command(&desk.app(expected)));
    type_in(&mut app, "mr");
    assert_eq!(command(&app), command(&desk.app(expected)));
}

#[test]
fn a_region_is_entered_at_one_of_its_own_voxels() {
    let desk = named_desk();
    assert!(desk.prints("atlas.nii --region left_foot --probe").contains("label 2, Left_Foot"));
    desk.refuses("atlas.nii --region nose --probe", 1, &["no atlas with a region nose"]);
}

#[test]
fn an_error_keeps_the_line_and_changes_nothing() {
    let desk = named_desk();
    let mut app = desk.app(LAYERS);
    let first = command(&app);
    for (line, cause) in [
        ("treshold 3", "did you mean threshold?"),
        ("planes threshold -1", "0 or more"),
        ("planes overlay missing.nii", "missing.nii"),
        ("hand left", "did you mean Left_Hand?"),
        ("1 2", "three numbers"),
        ("900 0 0", "outside the scan"),
        ("no-world", "nothing that can be cleared"),
        ("out @map.nii", "never written over"),
        ("out x.jpg", ".png"),
        ("dpi 600", "line of out FILE"),
        ("zoom", "needs a value"),
    ] {
        type_in(&mut app, &format!(":{}", located(&desk, line)));
        keys(&mut app, [Key::Enter]);
        assert!(app.prompt_error().unwrap().contains(cause), "{:?}", app.prompt_error());
        keys(&mut app, [Key::Escape]);
        assert_eq!(command(&app), first);
    }
    type_in(&mut app, ":treshold 3");
    keys(&mut app, [Key::Enter, Key::Home, Key::Arrow(Arrow::Right), Key::Char('h'), Key::Enter]);
    assert!(command(&app).contains("--threshold 3"));
}

#[test]
fn tab_completes_and_up_recalls() {
    let desk = named_desk();
    for (typed, expected) in [
        ("thr\t3", "--threshold 3"),
        ("cmap vi\t", "--cmap viridis"),
        ("cmap gray\t\t", "--cmap gray_r"),
        ("hide bar,si\t", "--hide bar,sides"),
        ("left f\t", "--region 2"),
        ("overlay @atlas.n\t--outl\t", "--overlay atlas.nii --outline"),
    ] {
        let mut app = desk.app(LAYERS);
        let typed = format!(":{}", located(&desk, typed));
        keys(
            &mut app,
            typed.chars().map(|letter| if letter == '\t' { Key::Tab } else { Key::Char(letter) }),
        );
        keys(&mut app, [Key::Enter]);
        assert_eq!(command(&app), command(&desk.app(&format!("{LAYERS} {expected}"))), "{typed}");
    }
    let mut app = desk.app(LAYERS);
    ["threshold 4", "threshold 5", "no-threshold"].iter().for_each(|line| say(&mut app, line));
    let [up, down] = [Arrow::Up, Arrow::Down].map(Key::Arrow);
    keys(&mut app, [Key::Char(':'), up, up, up, up, down, Key::Char('1'), Key::Enter]);
    assert!(command(&app).contains("--threshold 51"));
}

#[test]
fn answers_are_printed_and_a_saved_picture_is_that_of_the_command() {
    let desk = named_desk();
    let mut app = desk.app(LAYERS);
    say(&mut app, "stats");
    let words = command(&app).replacen("viewer", "", 1);
    assert_eq!(app.take_speech().answers, desk.prints(&format!("{words} --stats")).into_bytes());
    say(&mut app, &located(&desk, "out @typed.png"));
    assert!(std::fs::read(desk.path("typed.png")).unwrap() == desk.exports(&words, "given.png"));
}

#[test]
fn what_is_typed_during_a_slow_line_waits_its_turn() {
    let desk = named_desk();
    let mut app = desk.app("base.nii --size 260x240");
    app.stop_waiting();
    for line in ["overlay @atlas.nii", "overlay @map.nii", "threshold 2"] {
        type_in(&mut app, &format!(":{}", located(&desk, line)));
        keys(&mut app, [Key::Enter]);
    }
    let expected = command(&desk.app(&format!("{LAYERS} --threshold 2")));
    while command(&app) != expected {
        assert_eq!(app.prompt_error(), None);
        app.handle(Event::Tick(0.0));
    }
}

#[test]
fn an_angle_takes_three_clicks_and_is_part_of_the_command() {
    let desk = named_desk();
    let mut app = desk.app("map.nii --size 300x300");
    keys(&mut app, [Key::Ctrl('a')]);
    for corner in [(200.0, 150.0), (100.0, 150.0), (150.0, 100.0)] {
        drag_through(&mut app, &[corner.into()]);
    }
    assert!(app.status().contains("Angle 45.0°"), "{}", app.status());
    let mut again =
        viewer::internal::open(&command(&app).split(' ').skip(1).collect_vec()).unwrap();
    assert!(again.status().contains("Angle 45.0°"));
}

pub fn random_work(app: &mut App, rng: &mut Rng, lines: &[String]) {
    let editing = [
        Key::Tab,
        Key::Backspace,
        Key::Home,
        Key::Ctrl('w'),
        Key::CtrlArrow(Arrow::Left),
        Key::Char('é'),
        Key::Char('"'),
        Key::Arrow(Arrow::Up),
    ];
    match rng.below(5) {
        0 | 1 => {
            type_in(app, &format!(":{}", lines[rng.below(lines.len())]));
            (0..rng.below(8).saturating_sub(4)).for_each(|_| keys(app, [rng.pick(&editing)]));
            app.draw();
            keys(app, [Key::Enter]);
            if app.prompt_error().is_some() {
                keys(app, [Key::Escape]);
            }
        }
        2 => {
            app.draw();
            // The plot is no part of the command.
            let controls =
                app.controls().into_iter().filter(|control| !control.0.starts_with("Plot"));
            let (.., rect) = rng.pick(&controls.collect_vec());
            let end = Point::new(rng.between(200.0, 700.0), rect.center().y);
            drag_through(app, &[rect.center(), end][..=rng.below(2)]);
            // A control may have opened the prompt.
            keys(app, [Key::Ctrl('c')]);
        }
        _ => match random_event(rng) {
            Event::Resize(..) | Event::Tick(_) | Event::Key(Key::Char('t')) => {}
            event => _ = app.handle(event),
        },
    }
}

pub fn lines_of_work(desk: &Desk) -> Vec<String> {
    let lines = [
        "overlay @atlas.nii as mask",
        "overlay @map.nii",
        "beside @map.nii",
        "close",
        "close",
        "threshold 5",
        "left hand",
        "-15 3 14",
        "render auto",
        "no-render",
        "slab 3",
        "oblique 10 0 5",
        "stats",
        "timecourse",
        "probe",
        "header",
        "frame 1",
        "over-time sd",
        "no-over-time",
        "zoom 4",
        "montage 3",
        "planes",
        "cuts 0 5",
        "cmap hot",
        "range 1 2",
        "only 2",
        "except left hand",
        "solid",
    ];
    lines.map(|line| located(desk, line)).into()
}

#[test]
fn random_typing_and_clicking_keeps_the_command_true() {
    let (desk, mut rng) = (named_desk(), Rng::new(23));
    let lines = lines_of_work(&desk);
    for _ in 0..12 {
        let mut app = desk.app("base.nii --overlay atlas.nii --size 200x700");
        (0..25).for_each(|_| random_work(&mut app, &mut rng, &lines));
        let last = command(&app);
        if last.contains("first save a session") {
            continue;
        }
        // Every second part is within quotes.
        let parts = last.split('\'').zip([false, true].into_iter().cycle());
        let words = parts.flat_map(|(part, is_quoted)| match is_quoted {
            true => vec![part],
            false => part.split_whitespace().collect(),
        });
        let mut again = viewer::internal::open(&words.skip(1).collect_vec()).unwrap();
        assert!(app.sharp_picture().unwrap() == again.sharp_picture().unwrap(), "{last}");
    }
}

#[test]
fn the_list_of_regions_hides_one_or_goes_to_it_and_a_line_saves_the_rest() {
    let desk = named_desk();
    let mut app = desk.app("base.nii --overlay atlas.nii --size 200x900");
    click(&mut app, "Hide or show this region", 1);
    click(&mut app, "Go to this region", 2);
    let expected =
        desk.app("base.nii --overlay atlas.nii --except Left_Foot --region 3 --size 200x900");
    assert_eq!(command(&app), command(&expected));
    say(&mut app, "only left hand");
    say(&mut app, &located(&desk, "only 3 save @three.nii"));
    assert!(
        desk.says("three.nii --info").contains("0 to 3")
            && command(&app).contains("--only 3 --axis")
    );
}

#[test]
fn no_file_of_any_subject_is_written_over() {
    let desk = named_desk();
    let mut app = desk.app("base.nii map.nii");
    say(&mut app, "out {dir}/{stem}.png");
    assert!(desk.path("base.png").exists());
    type_in(&mut app, &located(&desk, ":out @map.nii"));
    keys(&mut app, [Key::Enter]);
    assert!(app.prompt_error().unwrap().contains("never written over"));
}
