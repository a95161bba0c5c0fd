//! Outlines, dashes, turned text, the font's range, colour maps and files.

use std::path::Path;
use std::{fs, io};

use hw6_graphics::*;

const INK: Stroke = Stroke::new(2.0, Color::BLACK);

fn drawn(draw: impl FnOnce(&mut Pixmap)) -> Pixmap {
    let mut picture = Pixmap::new(100, 100).unwrap();
    draw(&mut picture);
    picture
}

fn ink(picture: &Pixmap) -> f64 {
    picture.pixels().iter().map(|pixel| 1.0 - f64::from(pixel & 0xff) / 255.0).sum()
}

#[test]
fn outlines_cover_their_length_times_their_width() {
    let rect = Rect::new((20.0, 70.0), (50.0, -40.0));
    assert_eq!(ink(&drawn(|picture| picture.fill_rect(rect, Color::BLACK))), 2000.0);
    assert_eq!(ink(&drawn(|picture| picture.stroke_rect(rect, INK))), 360.0);
    let closed = ink(&drawn(|picture| picture.stroke_polygon(&rect.corners(), INK)));
    let circle = ink(&drawn(|picture| picture.stroke_circle(rect.center(), 30.0, INK)));
    assert!((closed - 360.0).abs() < 2.0 && (circle - 377.0).abs() < 3.0, "{closed} {circle}");
}

#[test]
fn dashes_keep_their_rhythm_round_corners_and_far_off_the_picture() {
    let is_black = |picture: &Pixmap, x, y| picture.pixel(x, y) == Some(Color::BLACK);
    let bent = [(0.0, 10.0), (25.0, 10.0), (25.0, 90.0)].map(Point::from);
    let bent = drawn(|picture| picture.stroke_dashed(&bent, 10.0, 10.0, INK));
    let places = [(5, 10), (15, 10), (25, 13), (25, 20), (25, 30)];
    assert_eq!(places.map(|(x, y)| is_black(&bent, x, y)), [true, false, true, false, true]);
    let long = [(-2e12, 10.0), (2e12, 10.0)].map(Point::from);
    let long = drawn(|picture| picture.stroke_dashed(&long, 10.0, 10.0, INK));
    assert_eq!([5, 15, 25].map(|x| is_black(&long, x, 10)), [true, false, true]);
}

#[test]
fn nan_leaves_a_gap() {
    let path =
        [(10.0, 10.0), (30.0, 10.0), (f64::NAN, 0.0), (60.0, 10.0), (90.0, 10.0)].map(Point::from);
    let apart = drawn(|picture| {
        [&path[..2], &path[3..]].iter().for_each(|run| picture.stroke_path(run, INK));
    });
    assert_eq!(drawn(|picture| picture.stroke_path(&path, INK)), apart);
    let mut svg = Svg::new(100, 100).unwrap();
    svg.stroke_path(&path, INK);
    assert_eq!(svg.to_string().matches("<polyline").count(), 2);
}

#[test]
fn upward_text_is_level_text_turned() {
    let (middle, style) = (Point::new(50.0, 50.0), TextStyle::new(20.0, Color::BLACK));
    let grid_of = |picture: Pixmap| Grid::from_vec(100, 100, picture.pixels().to_vec()).unwrap();
    let level = grid_of(drawn(|picture| picture.draw_text("Fé", middle, style)));
    let upward = grid_of(drawn(|picture| picture.draw_text_upward("Fé", middle, style)));
    let differences =
        level.turned_left().into_iter().zip(upward).map(|(a, b)| (a & 0xff).abs_diff(b & 0xff));
    assert!(differences.max() <= Some(1) && level.iter().any(|&pixel| pixel == 0));
}

#[test]
fn every_latin_letter_has_a_shape_of_its_own() {
    let mut seen = std::collections::HashMap::new();
    for character in ('!'..='~').chain('¡'..='ſ').chain("‘’“”–—€".chars()) {
        assert!(has_glyph(character), "{character}");
        let style = TextStyle::new(48.0, Color::BLACK);
        let picture = drawn(|picture| {
            picture.draw_text(&character.to_string(), Point::new(20.0, 70.0), style);
        });
        let twin = seen.insert(picture.pixels().to_vec(), character);
        assert!(twin.is_none() || "\u{ad}Đ".contains(character), "{character} {twin:?}");
    }
    assert!(!has_glyph('\u{301}') && !has_glyph('ж'));
}

#[test]
fn pixels_are_set_and_come_from_a_grid() {
    let mut picture = Pixmap::from_grid(&grid![[Color::RED, Color::BLUE.with_alpha(0)]]).unwrap();
    assert_eq!(picture.pixels(), [0xff0000, 0xffffff]);
    picture.set_pixel(1, 0, Color::GREEN);
    picture.set_pixel(5, 5, Color::GREEN);
    assert_eq!(picture.pixel(1, 0), "green".parse().ok());
}

#[test]
fn colour_maps_parse_back_and_grow_lighter() {
    for map in ColorMap::NAMED.iter().chain(&[ColorMap::ramp(Color::GOLD)]) {
        assert_eq!(map.to_string().to_uppercase().parse(), Ok(*map));
        let reversed: ColorMap = format!("{map}_r").parse().unwrap();
        assert_eq!(reversed.to_string().parse(), Ok(reversed));
        assert_eq!(
            [0.0, 0.25, 1.0].map(|at| reversed.at(at)),
            [1.0, 0.75, 0.0].map(|at| map.at(at))
        );
    }
    let first = |name: &str| name.parse::<ColorMap>().unwrap().at(0.0).to_hex();
    assert_eq!(["RdBu_r", "inverted", "Greys_r"].map(first), [0x053061, 0xffffff, 0x000000]);
    for map in [ColorMap::VIRIDIS, ColorMap::INFERNO, ColorMap::PLASMA, ColorMap::HOT] {
        let luma = |tenth: u8| {
            map.at(f64::from(tenth) / 10.0)
                .to_rgb()
                .iter()
                .zip([3, 6, 1])
                .map(|(&c, w)| w * u32::from(c))
                .sum::<u32>()
        };
        assert!((0..=10).map(luma).is_sorted(), "{map}");
    }
    assert_eq!(round_ticks(3.1, 7.9, 6), [4.0, 5.0, 6.0, 7.0]);
    assert!(round_ticks(1.0, f64::NAN, 5).is_empty() && round_ticks(0.0, 1e308, 3).len() <= 3);
}

#[test]
fn saving_names_the_path_and_refuses_another_format() {
    let folder = tempfile::tempdir().unwrap();
    let picture = Pixmap::new(1920, 1080).unwrap();
    let errors = [
        (picture.save(folder.path().join("x.SVG")), "x.SVG"),
        (picture.save(folder.path().join("no/x.png")), "x.png"),
        (Svg::new(9, 9).unwrap().save(folder.path().join("x.png")), "x.png"),
        (Pdf::new(Paper::A4).save(folder.path().join("x.svg")), "x.svg"),
    ];
    assert!(
        errors.into_iter().all(|(outcome, name)| outcome.unwrap_err().to_string().contains(name))
    );
    picture.save(folder.path().join("blank.png")).unwrap();
    assert!(folder.path().join("blank.png").metadata().unwrap().len() < 12_000);
}

#[test]
fn a_file_holds_the_format_that_its_name_promises() {
    let folder = tempfile::tempdir().unwrap();
    let names = ["x.jpg", "x.png.gz", "x.html", "x.PNG", "x.svg", "x.pdf", "x"];
    let saved_by = |save: &dyn Fn(&Path) -> io::Result<()>| {
        let is_saved = |name: &&str| {
            let path = folder.path().join(name);
            fs::write(&path, "old").unwrap();
            let is_saved = save(&path).is_ok();
            assert_eq!(is_saved, fs::read(path).unwrap() != b"old");
            is_saved
        };
        names.into_iter().filter(is_saved).collect::<Vec<_>>()
    };
    assert_eq!(saved_by(&|path| Pixmap::new(9, 9).unwrap().save(path)), ["x.PNG", "x"]);
    assert_eq!(saved_by(&|path| Svg::new(9, 9).unwrap().save(path)), ["x.svg", "x"]);
    assert_eq!(saved_by(&|path| Pdf::new(Paper::A4).save(path)), ["x.pdf", "x"]);
}

#[test]
fn a_pdfs_table_points_at_its_objects_and_its_text_is_no_syntax() {
    let mut page = Pdf::new(Paper::Letter);
    page.draw_text(") Tj endstream", Point::new(9.0, 99.0), TextStyle::new(12.0, Color::BLACK));
    let mut bytes = Vec::new();
    page.write_pdf(&mut bytes).unwrap();
    let text = String::from_utf8(bytes).unwrap();
    let offsets: Vec<_> = text.lines().filter_map(|line| line.strip_suffix(" 00000 n ")).collect();
    assert!(offsets.len() > 5 && !text.contains(") Tj"));
    for (number, offset) in (1..).zip(offsets) {
        assert!(text[offset.parse().unwrap()..].starts_with(&format!("{number} 0 obj")));
    }
}

#[test]
fn an_image_lands_on_the_same_pixels_through_any_canvas() {
    let mut rng = common::internal::Rng::new(4);
    let colors = Grid::from_fn(5, 7, |_| rng.pick(&[Color::RED, Color::BLUE]));
    let image = Pixmap::from_grid(&colors).unwrap();
    for corner in [(2.0, 3.0), (-3.0, -1.0), (8.0, 7.0), (40.0, 0.0), (f64::NAN, 0.0)] {
        let [mut copied, mut filled] = [(); 2].map(|()| Pixmap::new(12, 10).unwrap());
        copied.draw_image(&image, corner);
        Inset::new(&mut filled, copied.bounds()).draw_image(&image, corner);
        assert_eq!(copied.pixels(), filled.pixels(), "{corner:?}");
        assert_eq!(copied.pixel(2, 3) == Some(Color::WHITE), corner.0 > 2.0 || corner.0.is_nan());
    }
}

#[test]
fn a_pdf_has_its_pages_its_size_and_only_the_fonts_that_it_needs() {
    let mut pdf = Pdf::with_dpi(600, 300, 300.0).unwrap().in_helvetica();
    let bytes_of = |pdf: &Pdf| {
        let mut bytes = Vec::new();
        pdf.write_pdf(&mut bytes).unwrap();
        String::from_utf8_lossy(&bytes).into_owned()
    };
    pdf.draw_text("é−€)", Point::new(9.0, 50.0), TextStyle::new(20.0, Color::BLACK));
    let first = bytes_of(&pdf);
    assert!(["[0 0 144 72]", "/Helvetica ", "<e9018029>"].iter().all(|part| first.contains(part)));
    assert!(!first.contains("Type3"));
    pdf.next_page();
    pdf.draw_text("ő", Point::new(9.0, 50.0), TextStyle::new(20.0, Color::BLACK));
    assert!(["/Count 2", "Type3"].iter().all(|part| bytes_of(&pdf).contains(part)));
}

#[test]
fn each_line_of_a_text_is_drawn_as_it_would_be_alone() {
    let style = TextStyle::new(16.0, Color::BLACK).centered();
    let draw = |canvas: &mut dyn Canvas, is_whole: bool| {
        if is_whole {
            canvas.draw_text("one\r\nthree", Point::new(50.0, 50.0), style);
            canvas.draw_text_upward("up\nward", Point::new(20.0, 50.0), style);
        } else {
            canvas.draw_text("one", Point::new(50.0, 40.0), style);
            canvas.draw_text("three", Point::new(50.0, 60.0), style);
            canvas.draw_text_upward("up", Point::new(10.0, 50.0), style);
            canvas.draw_text_upward("ward", Point::new(30.0, 50.0), style);
        }
    };
    let [whole, apart] = [true, false].map(|is_whole| {
        let mut boxed = Box::new(Pixmap::new(100, 100).unwrap());
        boxed.clear(Color::WHITE);
        draw(&mut boxed, is_whole);
        let (mut svg, mut pdf) =
            (Svg::new(100, 100).unwrap(), Pdf::with_dpi(100, 100, 72.0).unwrap());
        draw(&mut svg, is_whole);
        draw(&mut pdf, is_whole);
        let mut bytes = Vec::new();
        pdf.write_pdf(&mut bytes).unwrap();
        (boxed, svg.to_string().matches("<text").count(), bytes)
    });
    assert!(whole == apart);
    assert_eq!(style.width("one\nthree"), style.width("three"));
}

#[test]
fn points_and_vectors_change_in_place() {
    let (mut point, mut step) = (Point::new(1.0, 1.0), 2.0 * Vector::from((3.0, 4.0)) / 4.0);
    step *= 4.0;
    step /= 2.0;
    step -= Vector::new(1.0, 0.0);
    point += step;
    assert_eq!(point, Point::new(3.0, 5.0));
}
