//! The panel's controls.

use hw6_graphics::Point;
use viewer::internal::{App, Event, Key};

use crate::controls::layered_desk;
use crate::support::window::{click, command, controls, drag_through, keys, say, type_in, wheel};

const LAYERS: &str = "base.nii --overlay atlas.nii --as mask --overlay map.nii --size 300x800";

/// Drags a slider from its middle, through a third of its way, to some share of it.
fn slide(app: &mut App, name: &str, share: f64) {
    let rect = controls(app, name)[0].inflated(-6.0);
    let at = |share: f64| Point::new(rect.left + share * rect.width(), rect.center().y);
    drag_through(app, &[0.5, 0.33, share].map(at));
}

#[test]
fn buttons_do_what_their_flags_do() {
    let desk = layered_desk();
    for (clicks, flags) in [
        (&[("Sagittal", 0), ("Three", 0), ("Mean", 0)][..], "--axis 0 --planes --mean"),
        (&[("3D", 0), ("Row", 0), ("Slice", 2), ("One", 0), ("Cursor", 0)], "--hide crosshair"),
        (&[("Colours", 1), ("Outline", 0)], "--cmap hot --outline"),
        (&[("Hide or show", 0)], "--opacity 0"),
    ] {
        let mut app = desk.app(LAYERS);
        clicks.iter().for_each(|&(name, which)| click(&mut app, name, which));
        assert_eq!(command(&app), command(&desk.app(&format!("{LAYERS} {flags}"))));
    }
}

#[test]
fn a_drag_is_one_step_and_a_click_on_its_number_edits_it() {
    let desk = layered_desk();
    let mut app = desk.app(LAYERS);
    let first = command(&app);
    for (name, share, word) in [
        ("Opacity", 0.25, "--opacity 0.25"),
        ("Threshold", 1.0, "--threshold 29"),
        ("Frame", 1.0, "--frame 2"),
        ("Handles", 0.25, "--range"),
    ] {
        slide(&mut app, name, share);
        assert!(command(&app).contains(word), "{}", command(&app));
        keys(&mut app, [Key::Ctrl('z')]);
        assert_eq!(command(&app), first);
    }
    click(&mut app, "Threshold", 1);
    type_in(&mut app, "3.1");
    keys(&mut app, [Key::Enter]);
    assert!(command(&app).contains("--threshold 3.1 "));
}

#[test]
fn a_stop_is_dragged_by_its_knob_or_its_dot_and_stays_in_order() {
    let desk = layered_desk();
    let with = |stops: &str| desk.app(&format!("base.nii --size 300x800 --render {stops}"));
    let mut app = with("5:red:0,10:lime:0.25,15:blue:1");
    let (knob, dot) = (controls(&mut app, "Handles")[1], controls(&mut app, "Handles")[4].center());
    drag_through(&mut app, &[dot, Point::new(dot.x - 900.0, dot.y - 200.0)]);
    assert_eq!(command(&app), command(&with("5:red:0,5:lime:1,15:blue:1")));
    keys(&mut app, [Key::Ctrl('z')]);
    let foot = Point::new(dot.x, knob.bottom - 5.0);
    drag_through(&mut app, &[foot, Point::new(foot.x + 900.0, 0.0)]);
    assert_eq!(command(&app), command(&with("5:red:0,15:lime:0.25,15:blue:1")));
}

#[test]
fn the_slider_the_status_and_the_pointer_all_give_the_files_own_voxel() {
    let desk = layered_desk();
    let mut app = desk.app("base.nii --axis 2 --size 300x800");
    slide(&mut app, "Slice", 0.2);
    let voxel = viewer::internal::figure_of(&app).unwrap().probe()[0].voxel.unwrap();
    assert_eq!(voxel[1], 2);
    app.handle(Event::Hover(Some(Point::new(60.0, 380.0))));
    drag_through(&mut app, &[Point::new(60.0, 380.0)]);
    let [i, j, k] = viewer::internal::figure_of(&app).unwrap().probe()[0].voxel.unwrap();
    let status = app.status();
    assert!(
        status.contains("Slice j = 2 (0-10)") && status.ends_with(&format!("at {i}, {j}, {k}")),
        "{status}"
    );
}

#[test]
fn a_mask_keeps_its_colour_when_layers_change_places() {
    let desk = layered_desk();
    let mut app = desk.app(LAYERS);
    click(&mut app, "Lower the picked layer", 0);
    click(&mut app, "Close the picked layer", 0);
    assert!(
        app.sharp_picture().unwrap()
            == desk
                .app("base.nii --overlay atlas.nii --as mask --size 300x800")
                .sharp_picture()
                .unwrap()
    );
    keys(&mut app, [Key::Ctrl('z')]);
    let moved =
        "base.nii --overlay map.nii --overlay atlas.nii --as mask --cmap #ff3b30 --size 300x800";
    assert_eq!(command(&app), command(&desk.app(moved)));
}

#[test]
fn a_listed_row_and_the_time_plot_lead_to_their_places() {
    let desk = layered_desk();
    let mut app = desk.app("base.nii --frame 0 --overlay atlas.nii --only 2,3,4 --size 500x800");
    say(&mut app, "stats");
    click(&mut app, "Go to this row's place", 1);
    assert_eq!(viewer::internal::figure_of(&app).unwrap().probe()[1].label, Some(3));

    keys(&mut app, [Key::Ctrl('t')]);
    app.draw();
    let of_region = app.picture().clone();
    keys(&mut app, [Key::Ctrl('t')]);
    app.draw();
    assert!(*app.picture() != of_region);
    drag_through(&mut app, &[Point::new(145.0, 700.0)]);
    assert!(command(&app).contains("--frame 1"));
}

#[test]
fn a_low_panel_scrolls_below_its_layers_and_its_hints_name_real_keys_and_flags() {
    let desk = layered_desk();
    let mut app = desk.app(&LAYERS.replace("800", "380"));
    let layers = controls(&mut app, "Pick this layer");
    let below = Point::new(320.0, 300.0);
    assert!(controls(&mut app, "Angle").is_empty() && !controls(&mut app, "Outline").is_empty());
    for _ in 0..20 {
        if controls(&mut app, "Angle").is_empty() {
            wheel(&mut app, below, 1);
        }
    }
    assert_eq!(controls(&mut app, "Pick this layer"), layers);
    let middle = controls(&mut app, "Angle")[0].center();
    app.handle(Event::Hover(Some(middle)));
    assert!(app.status().contains("Ctrl+A  |  --angle X,Y,Z"), "{}", app.status());

    let mut app = desk.app(&format!("{LAYERS} --slab 3"));
    app.draw();
    for (name, hinted, _) in app.controls() {
        let is_bound =
            |(keys, _): &(String, &str)| format!("  {keys}  ").contains(&format!("  {hinted}  "));
        assert!(hinted.is_empty() || app.keys().iter().any(is_bound), "{name}");
    }
}
