//! The command that C prints draws what the window shows.

use common::internal::Rng;
use hw6_graphics::Point;
use itertools::Itertools;
use viewer::internal::{App, Button, Event, Key};

use crate::controls::{drag, layered_desk, press, random_look};

fn probe_of(app: &App) -> String {
    viewer::internal::figure_of(app).unwrap().answer(&["--probe", "--json"]).unwrap()
}

#[test]
fn the_printed_command_draws_the_same_picture() {
    let desk = layered_desk();
    let mut rng = Rng::new(3);
    for start in [
        "base.nii",
        "base.nii --world -15,3,14 --zoom 2 --row --overlay atlas.nii --overlay map.nii --cmap viridis",
        "base.nii --oblique 10,-20,5 --planes --beside map.nii --overlay atlas.nii",
    ] {
        let mut app = desk.app(&format!("{start} --size 260x240"));
        for round in 0..170 {
            for _ in 0..6 {
                let event = random_look(&mut rng);
                if !matches!(event, Event::Resize(..) | Event::Key(Key::Char('t'))) {
                    app.handle(event);
                }
            }
            if round % 20 == 0 {
                press(&mut app, "r");
            }
            let command = viewer::internal::command_line(&app).unwrap();
            let mut again = viewer::internal::open(
                &command.split(' ').skip(1).map(|word| word.trim_matches('\'')).collect_vec(),
            )
            .unwrap();
            assert!(app.sharp_picture().unwrap() == again.sharp_picture().unwrap(), "{command}");
            assert_eq!(probe_of(&app), probe_of(&again), "{command}");
        }
    }
}

#[cfg(unix)]
#[test]
fn a_shell_reads_the_command_back_as_text() {
    let desk = layered_desk();
    let name = "it's $(a) b;.nii";
    std::fs::copy(desk.path("base.nii"), desk.path(name)).unwrap();
    let app = viewer::internal::open(&[desk.path(name).to_str().unwrap(), "--title", "`x` \"y\""])
        .unwrap();
    let script =
        viewer::internal::command_line(&app).unwrap().replacen("viewer", "printf '%s\\n'", 1);
    let words = String::from_utf8(
        std::process::Command::new("sh").args(["-c", &script]).output().unwrap().stdout,
    )
    .unwrap();
    assert!(
        words.lines().next().unwrap().ends_with(name) && words.lines().contains(&"`x` \"y\""),
        "{words}"
    );
}

#[test]
fn kept_panes_are_never_stale() {
    let (desk, mut rng) = (layered_desk(), Rng::new(8));
    let mut app =
        desk.app("base.nii --planes --overlay atlas.nii --overlay map.nii --size 260x240");
    for _ in 0..150 {
        let key = rng.pick(b"wd+-b,.034/lufo()j");
        let moved = Point::new(rng.between(0.0, 260.0), rng.between(0.0, 240.0));
        match rng.below(3) {
            0 => drag(
                &mut app,
                rng.pick(&[Button::Left, Button::Right]),
                (moved.x, moved.y),
                (moved.x + 3.0, moved.y),
            ),
            _ => _ = app.handle(Event::Key(Key::Char(key.into()))),
        }
        app.draw();
        let command = viewer::internal::command_line(&app).unwrap();
        let mut fresh = viewer::internal::open(&command.split(' ').skip(1).collect_vec()).unwrap();
        fresh.draw();
        assert!(app.picture() == fresh.picture(), "{command}");
    }
}
