//! Draws the model, and changes nothing.

use common::Axis;
use hw6_graphics::{
    Align, Canvas, Color, Pixmap, Point, Rect, Stroke, TextStyle, Vector, VerticalAlign,
};

use super::describe::brief;
use super::magnify;
use super::mapping::Mapping;
use super::model::VolumeModel;
use crate::app::pixmap;
use crate::scan::SIDES;

const FRAME: Color = Color::hex(0x39424f);
const LABEL: Color = Color::hex(0xffd479);
const SCALE: Color = Color::hex(0xc3ccda);
const RULER: Color = Color::hex(0x5cf2d6);
/// The colour of each axis's pane, and of the line where its slice cuts the others.
const PLANE_COLORS: [Color; 3] = [Color::hex(0xff8a7a), Color::hex(0x7ddc8c), Color::hex(0x6fb7ff)];

/// A smaller pane has no room for lettering.
const LEAST_LETTERED: f64 = 120.0;

pub fn paint(model: &VolumeModel, picture: &mut Pixmap) {
    let mappings = model.mappings(picture.size());
    if let [only] = mappings[..] {
        return paint_pane(model, only, picture);
    }
    picture.clear(FRAME);
    for mapping in mappings {
        // Drawing each pane on a picture of its own clips it.
        let mut pane = pixmap(mapping.pane.width() as usize, mapping.pane.height() as usize);
        paint_pane(model, mapping.within_pane(), &mut pane);
        picture.draw_pixmap(&pane, mapping.pane.left as usize, mapping.pane.top as usize);
    }
}

fn paint_pane(model: &VolumeModel, mapping: Mapping, pane: &mut Pixmap) {
    let (axis, settings) = (mapping.axis, &model.settings);
    pane.clear(Color::BLACK);
    if settings.spin.is_none() {
        draw_frame(mapping.frame, pane);
    }
    let brightness = model.scan.brightness(model.contrast(axis));
    magnify::draw(pane, &*model.shown(axis).image, mapping.frame, brightness, settings.blocky);
    if settings.planes {
        draw_crosshair(model, mapping, pane);
    }
    if mapping.pane.width().min(mapping.pane.height()) >= LEAST_LETTERED {
        draw_lettering(model, mapping, pane);
    }
    if let Some(ruler) = model.ruler.filter(|ruler| ruler.axis == axis) {
        draw_ruler(
            ruler.ends.map(|end| mapping.to_pixels(end)),
            &model.ruler_length(ruler, mapping),
            pane,
        );
    }
}

fn draw_frame(frame: Rect, canvas: &mut dyn Canvas) {
    let [left, top, right, bottom] =
        [frame.left, frame.top, frame.right, frame.bottom].map(f64::round);
    let outer = Rect { left, top, right, bottom }.inflated(1.0);
    for edge in [
        Rect { right: left, ..outer },
        Rect { left: right, ..outer },
        Rect { bottom: top, ..outer },
        Rect { top: bottom, ..outer },
    ] {
        canvas.fill_rect(edge, FRAME);
    }
}

/// The lines stop short of the middle, so that they do not hide what they point at.
fn draw_crosshair(model: &VolumeModel, mapping: Mapping, canvas: &mut dyn Canvas) {
    let (down, across) = mapping.axis.image_axes();
    let middle_of = |axis: Axis| model.settings.at[axis.index()] as f64 + 0.5;
    let middle = mapping.to_pixels(Point::new(middle_of(across), middle_of(down)));
    let (x, y, frame) = (middle.x.floor(), middle.y.floor(), mapping.frame);
    let (upright, level) =
        (Rect { left: x, right: x + 1.0, ..frame }, Rect { top: y, bottom: y + 1.0, ..frame });
    for (axis, arm) in [
        (across, Rect { bottom: y - 8.0, ..upright }),
        (across, Rect { top: y + 9.0, ..upright }),
        (down, Rect { right: x - 8.0, ..level }),
        (down, Rect { left: x + 9.0, ..level }),
    ] {
        canvas.fill_rect(arm, PLANE_COLORS[axis.index()].with_alpha(200));
    }
}

fn draw_lettering(model: &VolumeModel, mapping: Mapping, canvas: &mut dyn Canvas) {
    let size = (mapping.pane.width().min(mapping.pane.height()) / 45.0).max(12.0).round();
    let (inside, middle) = (mapping.pane.inflated(-0.55 * size), mapping.pane.center());
    let style = |color, align, vertical| TextStyle::new(size, color).aligned(align, vertical);
    if model.scan.oriented {
        let [[left, right], [top, bottom]] = side_labels(model, mapping.axis);
        for (text, x, y, align, vertical) in [
            (left, inside.left, middle.y, Align::Left, VerticalAlign::Middle),
            (right, inside.right, middle.y, Align::Right, VerticalAlign::Middle),
            (top, middle.x, inside.top, Align::Center, VerticalAlign::Top),
            (bottom, middle.x, inside.bottom, Align::Center, VerticalAlign::Baseline),
        ] {
            draw_label(&text, Point::new(x, y), style(LABEL, align, vertical).bold(), canvas);
        }
    }
    let [top_left, top_right, bottom_right, _] = inside.corners();
    if model.settings.planes {
        let color = PLANE_COLORS[mapping.axis.index()];
        draw_label(
            &model.pane_name(mapping.axis),
            top_left,
            style(color, Align::Left, VerticalAlign::Top),
            canvas,
        );
    }
    if mapping.axis == model.settings.axis && model.scan.synthetic {
        draw_label("Synthetic", top_right, style(SCALE, Align::Right, VerticalAlign::Top), canvas);
    }
    if model.is_measured(mapping.axis) {
        draw_scale_bar(
            mapping,
            bottom_right,
            style(SCALE, Align::Right, VerticalAlign::Baseline),
            canvas,
        );
    }
}

/// `[[left, right], [top, bottom]]`. A turned view names both sides that it lies between.
fn side_labels(model: &VolumeModel, axis: Axis) -> [[String; 2]; 2] {
    let (down, across) = axis.image_axes();
    let sides = |axis: Axis| SIDES[axis.index()].map(String::from);
    let Some(degrees) = model.settings.spin else { return [sides(across), sides(down)] };
    let toward = |way: Vector| {
        let mut parts = [(way.x, SIDES[0]), (way.y, SIDES[1])];
        parts.sort_by(|a, b| b.0.abs().total_cmp(&a.0.abs()));
        parts
            .iter()
            .filter(|part| part.0.abs() > 0.3)
            .map(|(share, sides)| sides[usize::from(*share > 0.0)])
            .collect()
    };
    let rightward = Vector::from_angle(degrees.to_radians());
    [[toward(-rightward), toward(rightward)], sides(down)]
}

/// A round length that takes up to a quarter of the pane, ending at `end`.
fn draw_scale_bar(mapping: Mapping, end: Point, style: TextStyle, canvas: &mut dyn Canvas) {
    let pixels_a_mm = mapping.pixels.width / mapping.voxel.width;
    let most = 0.25 * mapping.pane.width() / pixels_a_mm;
    let power = 10f64.powf(most.log10().floor());
    let length = [5.0, 2.0]
        .into_iter()
        .map(|digit| digit * power)
        .find(|&length| length <= most)
        .unwrap_or(power);
    let (right, bottom) = (end.x.round(), end.y.round());
    let bar =
        Rect { left: right - (length * pixels_a_mm).round(), top: bottom - 2.0, right, bottom };
    canvas.fill_rect(bar.inflated(1.0), Color::BLACK);
    canvas.fill_rect(bar, style.color);
    draw_label(&format!("{} mm", brief(length)), Point::new(right, bottom - 6.0), style, canvas);
}

fn draw_ruler([from, to]: [Point; 2], length: &str, canvas: &mut dyn Canvas) {
    for stroke in [Stroke::new(3.5, Color::BLACK.with_alpha(170)), Stroke::new(1.5, RULER)] {
        canvas.stroke_line(from, to, stroke);
        [from, to]
            .into_iter()
            .for_each(|end| canvas.fill_circle(end, 1.5 + stroke.width, stroke.color));
    }
    let style = TextStyle::new(15.0, RULER);
    let room = canvas.bounds().right - style.width(length) - 4.0;
    draw_label(length, Point::new((to.x + 10.0).min(room), (to.y - 10.0).max(18.0)), style, canvas);
}

/// Text with a dark edge, which can be read on bone as well as on air.
fn draw_label(text: &str, anchor: Point, style: TextStyle, canvas: &mut dyn Canvas) {
    let mut shadow = style;
    shadow.color = Color::BLACK;
    for (x, y) in [(-1.0, 0.0), (1.0, 0.0), (0.0, -1.0), (0.0, 1.0)] {
        canvas.draw_text(text, anchor + Vector::new(x, y), shadow);
    }
    canvas.draw_text(text, anchor, style);
}
