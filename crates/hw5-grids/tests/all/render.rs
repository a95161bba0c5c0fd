//! The ray caster, against a slow and obvious one.

use common::internal::Rng;
use hw5_grids::*;
use itertools::{Itertools, iproduct};

const SIDE: usize = 60;

/// Positive inside a ball, by the distance to its surface.
fn ball(shape: [usize; 3], spacing: [f64; 3], middle: [f64; 3], radius: f64) -> Volume<f32> {
    Volume::from_fn(shape, |index| {
        let squares = (0..3).map(|i| ((index[i] as f64 - middle[i]) * spacing[i]).powi(2));
        (radius - squares.sum::<f64>().sqrt()) as f32
    })
}

fn hits(volume: &Volume<f32>, camera: &Camera) -> Grid<Hit> {
    render_volume(volume, &BlockMaxima::new(volume), camera, 0.0..1.0, |hit| hit)
}

fn interpolated(volume: &Volume<f32>, place: [f64; 3]) -> f64 {
    let corner = |(x, y, z): (usize, usize, usize)| {
        let index = [place[0] as usize + x, place[1] as usize + y, place[2] as usize + z];
        let weight: f64 = (0..3).map(|i| 1.0 - (place[i] - index[i] as f64).abs()).product();
        weight * volume.get(index).map_or(-9.0, |&value| f64::from(value))
    };
    if place.iter().any(|&part| part < 0.0) {
        -9.0
    } else {
        iproduct!(0..2, 0..2, 0..2).map(corner).sum()
    }
}

#[test]
fn it_agrees_with_marching_every_ray_in_small_steps() {
    let mut rng = Rng::new(1);
    for _ in 0..4 {
        let middle = [(); 3].map(|()| rng.between(10.0, 14.0));
        let volume = ball([24; 3], [1.0; 3], middle, 8.0);
        let camera =
            Camera::new(SIDE, SIDE, 0.5).turned(rng.between(0.0, 360.0), rng.between(-90.0, 90.0));
        let [right, down, forward] = camera.directions();
        let mut compared = 0;
        for (pos, hit) in hits(&volume, &camera).indexed() {
            let [x, y] = [pos.col, pos.row].map(|pixel| 0.5 * (pixel as f64 - 29.5));
            let at = |depth: f64| {
                [0, 1, 2].map(|i| 11.5 + x * right[i] + y * down[i] + depth * forward[i])
            };
            let path = (-400..400).map(|step| at(f64::from(step) / 20.0)).collect_vec();
            let deepest =
                path.iter().map(|&place| interpolated(&volume, place)).fold(-9.0, f64::max);
            if deepest <= 0.0 {
                assert_eq!(hit.opacity, 0.0);
            } else if deepest > 1.2 {
                let surface =
                    path.iter().find(|&&place| interpolated(&volume, place) > 0.0).unwrap();
                let normal = [0, 1, 2].map(|i| f64::from(hit.place[i]) - middle[i]);
                let along = |way: [f64; 3]| {
                    (0..3).map(|i| normal[i] * way[i]).sum::<f64>()
                        / (0..3).map(|i| normal[i].powi(2)).sum::<f64>().sqrt()
                };
                let lit =
                    (-0.36 * along(right) - 0.48 * along(down) - 0.8 * along(forward)).max(0.0);
                let light = 0.12 - 0.22 * along(forward) + 0.66 * lit;
                assert!(
                    hit.opacity > 0.98 && (f64::from(hit.light) - light).abs() < 0.03,
                    "{hit:?} {light}"
                );
                // A ray that grazes the ball goes a good way before it is deep in it.
                assert!((0..3).all(|i| (f64::from(hit.place[i]) - surface[i]).abs() < 2.0));
                assert!((0.0..1.1).contains(&interpolated(&volume, hit.place.map(f64::from))));
                compared += 1;
            }
        }
        assert!(compared > 400);
    }
}

fn stops_of(list: &[(f64, [f32; 3], f64)]) -> Vec<Stop> {
    list.iter().map(|&(value, color, opacity)| Stop { value, color, opacity }).collect()
}

fn colored(volume: &Volume<f32>, stops: &[Stop], camera: &Camera) -> Grid<Hit> {
    let tissue = Tissue::new(volume, &BlockMaxima::new(volume), Transfer::new(stops, 1.0));
    render_tissue(volume, &tissue, camera, |hit| hit)
}

const RED: [f32; 3] = [1.0, 0.0, 0.0];
const BLUE: [f32; 3] = [0.0, 0.0, 1.0];

#[test]
fn skipping_clear_space_changes_nothing() {
    let mut rng = Rng::new(2);
    for round in 0..90 {
        let mut shape = [(); 3].map(|()| 1 + rng.below(20));
        shape[round % 3] = rng.pick(&[1, 9, 63, 64, 65, 140]);
        let background = rng.pick(&[-0.2, 2.5]);
        let speck = |_| {
            if rng.below(150) == 0 {
                rng.pick(&[f32::NAN, -1.0, 1.0, 3.0, 40.0])
            } else {
                background
            }
        };
        let volume = Volume::from_fn(shape, speck);
        let mut camera = Camera::new(40, 47, rng.between(0.1, 2.5))
            .spacing([(); 3].map(|()| rng.between(0.5, 2.5)))
            .turned(rng.pick(&[0.0, 90.0, 33.0, 211.0, 290.0]), rng.pick(&[0.0, 90.0, -41.0, 65.0]))
            .shifted(rng.between(-9.0, 9.0), 2.0);
        if round % 4 == 0 {
            camera = camera.clipped_at(shape.map(|side| side as f64 / 3.0));
        }
        // A haze too faint to see leaves nothing to skip.
        let [skipped, unskipped] = [0.0, 1e-9].map(|clear| {
            let stops = [
                (0.0, RED, clear),
                (1.0, RED, 0.5),
                (2.0, RED, clear),
                (3.0, RED, clear),
                (4.0, RED, 0.9),
            ];
            colored(&volume, &stops_of(&stops), &camera)
        });
        for (a, b) in skipped.iter().zip(&unskipped) {
            assert!((a.opacity - b.opacity).abs() < 0.025, "round {round}: {a:?} {b:?}");
        }
    }
}

#[test]
fn two_tissues_mix_as_marching_in_small_steps_mixes_them() {
    let volume = ball([30; 3], [1.0; 3], [14.5; 3], 12.0);
    let stops = stops_of(&[
        (0.0, BLUE, 0.0),
        (1.0, BLUE, 0.2),
        (2.0, BLUE, 0.0),
        (5.0, RED, 0.0),
        (7.0, RED, 0.3),
    ]);
    for (azimuth, elevation) in [(0.0, 0.0), (130.0, 20.0), (250.0, -60.0)] {
        let camera = Camera::new(20, 20, 1.1).turned(azimuth, elevation);
        let [right, down, forward] = camera.directions();
        for (pos, hit) in colored(&volume, &stops, &camera).indexed() {
            let [x, y] = [pos.col, pos.row].map(|pixel| 1.1 * (pixel as f64 - 9.5));
            let (mut clear, mut red) = (1.0, 0.0);
            for depth in (-140..140).map(|step| f64::from(step) / 10.0) {
                let place =
                    [0, 1, 2].map(|i| 14.5 + x * right[i] + y * down[i] + depth * forward[i]);
                let stop = Stop::between(&stops, interpolated(&volume, place)).unwrap();
                let share = clear * (1.0 - (1.0 - stop.opacity).powf(0.1));
                (clear, red) = (clear - share, red + share * f64::from(stop.color[0]));
            }
            assert!(
                (f64::from(hit.opacity) - (1.0 - clear)).abs() < 0.025,
                "{pos:?} {hit:?} {clear}"
            );
            // The colours are mixed by their light, which is the same for both only in the middle.
            if x.hypot(y) < 1.0 || red == 0.0 {
                assert!(
                    (f64::from(hit.color[0] * hit.opacity) - red).abs() < 0.05,
                    "{pos:?} {hit:?} {red}"
                );
            }
        }
    }
}

#[test]
fn an_opacity_is_that_of_a_length_and_holds_beyond_the_end_stops() {
    let stops = stops_of(&[(0.0, BLUE, 0.1), (1.0, RED, 0.2)]);
    for (value, color, opacity) in
        [(-1e6, BLUE, 0.1), (0.5, [0.5, 0.0, 0.5], 0.15), (7.0, RED, 0.2)]
    {
        for (rows, side) in [(4, 1.0), (16, 0.25), (2, 2.0)] {
            let camera = Camera::new(1, 1, 1.0).spacing([1.0, side, 1.0]);
            let hit = colored(&Volume::filled([5, rows, 5], value), &stops, &camera)[(0, 0)];
            assert!(
                (hit.opacity - (1.0 - f32::powi(1.0 - opacity, 4))).abs() < 0.005,
                "{value} {hit:?}"
            );
            assert!((0..3).all(|i| (hit.color[i] - color[i]).abs() < 0.01), "{value} {hit:?}");
        }
    }
}

#[test]
fn a_pit_is_darker_and_flat_ground_is_not() {
    let is_pit = |col: usize, slice: usize| (27..33).contains(&col) && (27..33).contains(&slice);
    let ground = Volume::from_fn([60, 30, 60], |[col, row, slice]| {
        f32::from(row > if is_pit(col, slice) { 15 } else { 5 })
    });
    let camera = Camera::new(SIDE, SIDE, 1.0);
    let [plain, darkened] =
        [camera, camera.darkening_hollows(16.0)].map(|camera| hits(&ground, &camera));
    assert!(darkened[(30, 30)].light < 0.65 * plain[(30, 30)].light);
    assert!(darkened[(14, 14)].light > 0.97 * plain[(14, 14)].light);
}

#[test]
fn thick_slices_leave_no_rings_on_a_ball() {
    // Each voxel holds the share of its thickness that lies in the ball.
    let volume = Volume::from_fn([64, 64, 32], |[col, row, slice]| {
        let height = (28f32.powi(2) - (col as f32 - 31.5).powi(2) - (row as f32 - 31.5).powi(2))
            .max(0.0)
            .sqrt();
        2.0 * (height / 2.0 - (slice as f32 - 15.5).abs() + 0.5).clamp(0.0, 1.0) - 0.5
    });
    let seen = hits(&volume, &Camera::new(81, 81, 0.5).spacing([1.0, 1.0, 2.0]).turned(0.0, 90.0));
    // Away from the lamp, the light only falls.
    let lights = (40..81).map(|col| seen[(40, col)].light).collect_vec();
    assert!(lights.is_sorted_by(|a, b| b < &(a + 0.004)), "{lights:?}");
}

fn covered(hits: &Grid<Hit>) -> Vec<Pos> {
    hits.indexed().filter(|(_, hit)| hit.opacity > 0.5).map(|(pos, _)| pos).collect()
}

#[test]
fn a_marker_on_the_right_front_top_is_where_a_person_would_see_it() {
    let volume = ball([20; 3], [1.0; 3], [3.0; 3], 2.5);
    for (side, azimuth, elevation, is_right, is_low) in [
        ("front", 0.0, 0.0, false, false),
        ("left", 90.0, 0.0, false, false),
        ("back", 180.0, 0.0, true, false),
        ("right", 270.0, 0.0, true, false),
        ("above", 0.0, 90.0, false, true),
        ("below", 0.0, -90.0, false, false),
    ] {
        let seen =
            covered(&hits(&volume, &Camera::new(SIDE, SIDE, 0.4).turned(azimuth, elevation)));
        let quarters = seen.iter().map(|pos| (pos.col >= SIDE / 2, pos.row >= SIDE / 2));
        assert_eq!(quarters.unique().collect_vec(), [(is_right, is_low)], "from the {side}");
    }
}

#[test]
fn a_ball_in_long_voxels_is_round_and_a_clip_cuts_it() {
    let spacing = [1.0, 1.0, 2.5];
    let volume = ball([41, 41, 17], spacing, [20.0, 20.0, 8.0], 15.0);
    for (azimuth, elevation) in [(0.0, 0.0), (40.0, 35.0)] {
        let camera = Camera::new(SIDE, SIDE, 0.6).spacing(spacing).turned(azimuth, elevation);
        let seen = covered(&hits(&volume, &camera));
        let radius = |pos: &Pos| 0.6 * (pos.row as f64 - 29.5).hypot(pos.col as f64 - 29.5);
        let furthest = seen.iter().map(radius).fold(0.0, f64::max);
        let by_area = 0.6 * (seen.len() as f64 / std::f64::consts::PI).sqrt();
        assert!(furthest < 15.1 && by_area > 14.6, "{furthest} {by_area}");
        let middle = hits(&volume, &camera.clipped_at([20.0, 20.0, 8.0]))[(30, 30)];
        assert!(middle.is_cut && (middle.place[1] - 20.0).abs() < 0.6);
    }
}

#[test]
fn odd_volumes_and_cameras_do_not_panic() {
    let shapes = [[0, 3, 3], [1, 1, 1], [9, 1, 9], [5, 5, 5]];
    for (shape, value, pixel) in
        iproduct!(shapes, [f32::NAN, 0.0, 5.0, f32::INFINITY], [0.2, 0.0, 1e-30, 1e30, f64::NAN])
    {
        let seen = covered(&hits(
            &Volume::filled(shape, value),
            &Camera::new(9, 9, pixel).turned(10.0, 5.0),
        ));
        if pixel == 0.2 && value != f32::INFINITY {
            assert_eq!(seen.is_empty(), shape[0] == 0 || value != 5.0, "{shape:?} {value}");
        }
    }
}

#[test]
fn an_adaptive_picture_is_nearly_the_exact_one() {
    let from_middle =
        |index: [usize; 3]| index.iter().map(|&i| (i as f32 - 15.5).powi(2)).sum::<f32>();
    let is_wire = |[x, y, _]: [usize; 3]| (x, y) == (2, 3);
    let volume = Volume::from_fn([32; 3], |index| {
        if is_wire(index) { 3.0 } else { 11.0 - from_middle(index).sqrt() }.max(-1.0)
    });
    for (rows, cols, degrees) in [(101, 99, 20.0), (130, 77, 75.0), (1, 2, 0.0)] {
        let camera = Camera::new(rows, cols, 0.4).turned(degrees, 15.0);
        let [exact, adaptive] = [camera, camera.adaptive()].map(|camera| hits(&volume, &camera));
        assert_eq!(covered(&exact), covered(&adaptive));
        assert!(exact.iter().zip(&adaptive).all(|(a, b)| (a.light - b.light).abs() < 0.06));
    }
}
