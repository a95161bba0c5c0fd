//! What is drawn over a pane's image: its frame, marks, the crosshair, and lettering.

use common::Axis;
use hw6_graphics::{Align, Canvas, Color, Point, Rect, TextStyle, Vector, VerticalAlign};
use itertools::Itertools;

use super::captions::{pane_name, side_labels};
use super::label::draw_label;
use super::layout::Page;
use super::model::Figure;
use super::numbers::brief;
use super::pane::Pane;
use super::view::{Layout, Part};

pub const FRAME: Color = Color::hex(0x39424f);
const SIDE_LABEL: Color = Color::hex(0xffd479);
pub const LETTERING: Color = Color::hex(0xc3ccda);
/// The colour of each axis's pane, and of the line where its slice cuts the others.
const PLANE_COLORS: [Color; 3] = [Color::hex(0xff8a7a), Color::hex(0x7ddc8c), Color::hex(0x6fb7ff)];
/// A pane that is smaller than this many font sizes has no room for lettering.
const LEAST_LETTERED: f64 = 10.0;

/// Draws on a canvas that is just the pane.
pub struct Annotator<'a> {
    pub figure: &'a Figure,
    pub page: &'a Page,
    pub pane: &'a Pane,
    /// The pane's place among those of its scan.
    pub number: usize,
    /// Whether a single plane has a crosshair too.
    pub shows_cursor: bool,
}

impl Annotator<'_> {
    /// A figure for print has no frames, and quieter colours.
    fn is_for_print(&self) -> bool {
        matches!(self.figure.layout, Layout::Row | Layout::Montage { .. })
    }

    pub fn draw_frame(&self, canvas: &mut dyn Canvas) {
        if self.figure.bare || self.is_for_print() || !self.pane.is_flat() {
            return;
        }
        let Rect { left, top, right, bottom } = self.pane.frame;
        let [left, top, right, bottom] = [left, top, right, bottom].map(f64::round);
        let outer = Rect { left, top, right, bottom }.inflated(self.page.line_width);
        for edge in [
            Rect { right: left, ..outer },
            Rect { left: right, ..outer },
            Rect { bottom: top, ..outer },
            Rect { top: bottom, ..outer },
        ] {
            canvas.fill_rect(edge, FRAME);
        }
    }

    pub fn draw_over(&self, canvas: &mut dyn Canvas) {
        if !self.figure.bare {
            self.draw_guides(canvas);
        }
        // A command gives them kind by kind, so their order in time must not show.
        let marks = self.figure.marks.iter().filter(|mark| mark.is_in(self.pane));
        for mark in marks.sorted_by_key(|mark| mark.name()) {
            mark.draw(self.figure, self.page, self.pane, canvas);
        }
    }

    fn draw_guides(&self, canvas: &mut dyn Canvas) {
        let layout = &self.figure.layout;
        let has_cursor = layout.is_linked() || (self.shows_cursor && *layout == Layout::Single);
        if has_cursor && self.pane.is_flat() && self.figure.shows(Part::Crosshair) {
            self.draw_crosshair(canvas);
        }
        for (axis, handle) in handles(self.figure, self.pane) {
            let radius = 4.5 * self.page.line_width;
            canvas.fill_circle(handle, radius + 1.0, Color::BLACK);
            canvas.fill_circle(handle, radius, PLANE_COLORS[axis.index()]);
        }
        let least =
            if self.is_for_print() { 0.6 } else { 1.0 } * LEAST_LETTERED * self.page.font_size;
        if self.pane.rect.width().min(self.pane.rect.height()) >= least {
            self.draw_lettering(canvas);
        }
    }

    /// The lines stop short of the middle, so that they do not hide what they point at.
    fn draw_crosshair(&self, canvas: &mut dyn Canvas) {
        let (down, across) = self.pane.axis.image_axes();
        let (width, frame) = (self.page.line_width, self.pane.frame);
        let middle = self.pane.pixel_of(self.figure.cursor);
        let [x, y] = [middle.x, middle.y].map(|place| (place - (width - 1.0) / 2.0).floor());
        let upright = Rect { left: x, right: x + width, ..frame };
        let level = Rect { top: y, bottom: y + width, ..frame };
        let gap = 8.0 * width;
        for (axis, arm) in [
            (across, Rect { bottom: y - gap, ..upright }),
            (across, Rect { top: y + width + gap, ..upright }),
            (down, Rect { right: x - gap, ..level }),
            (down, Rect { left: x + width + gap, ..level }),
        ] {
            let color = if self.is_for_print() {
                Color::WHITE.with_alpha(110)
            } else {
                PLANE_COLORS[axis.index()].with_alpha(200)
            };
            if arm.width() > 0.0 && arm.height() > 0.0 {
                canvas.fill_rect(arm, color);
            }
        }
    }

    fn draw_lettering(&self, canvas: &mut dyn Canvas) {
        let Self { figure, page, pane, number, .. } = *self;
        let is_montage = figure.layout.is_montage();
        let size = page.font_size;
        let mut inside = pane.rect.inflated(-0.55 * size);
        if figure.layout == Layout::Row {
            // In a tall picture the lettering stays with the images.
            let tallest = page.panes.iter().map(|pane| pane.frame.height()).fold(0.0, f64::max);
            let spare = ((inside.height() - tallest) / 2.0 - 1.2 * size).max(0.0);
            inside = Rect { top: inside.top + spare, bottom: inside.bottom - spare, ..inside };
        }
        let middle = inside.center();
        let [top_left, top_right, bottom_right, bottom_left] = inside.corners();
        let style = |color, align, vertical| TextStyle::new(size, color).aligned(align, vertical);
        let mut label =
            |text: &str, anchor: Point, style: TextStyle| draw_label(canvas, text, anchor, style);

        let side_color = if self.is_for_print() { Color::WHITE } else { SIDE_LABEL };
        match side_labels(figure, pane).filter(|_| figure.shows(Part::Sides)) {
            Some([[left, right], _]) if is_montage => {
                let style = |align| style(side_color, align, VerticalAlign::Baseline).bold();
                if number == 0 {
                    label(&left, bottom_left, style(Align::Left));
                    label(&right, bottom_right, style(Align::Right));
                }
            }
            Some([[left, right], [top, bottom]]) => {
                for (text, x, y, align, vertical) in [
                    (left, inside.left, middle.y, Align::Left, VerticalAlign::Middle),
                    (right, inside.right, middle.y, Align::Right, VerticalAlign::Middle),
                    (top, middle.x, inside.top, Align::Center, VerticalAlign::Top),
                    (bottom, middle.x, inside.bottom, Align::Center, VerticalAlign::Baseline),
                ] {
                    label(&text, Point::new(x, y), style(side_color, align, vertical).bold());
                }
            }
            None => {}
        }
        let is_plain_slice = figure.layout == Layout::Single
            && figure.layers.len() == 1
            && figure.turn_shown().is_none();
        if pane.is_flat() && !is_plain_slice && figure.shows(Part::Coordinates) {
            let color = if figure.layout == Layout::Planes {
                PLANE_COLORS[pane.axis.index()]
            } else {
                LETTERING
            };
            label(
                &pane_name(figure, pane).replace('-', "−"),
                top_left,
                style(color, Align::Left, VerticalAlign::Top),
            );
        }
        let is_last = number + 1 == page.panes.len() / figure.stacks().len();
        if figure.layers[pane.stack.start].scan.details().is_phantom
            && if self.is_for_print() { is_last } else { number == 0 }
        {
            label("Synthetic", top_right, style(LETTERING, Align::Right, VerticalAlign::Top));
        }
        let has_room = (!is_montage || number > 0) && figure.shows(Part::Scale);
        if pane.is_measured(figure) && has_room && (is_last || !self.is_for_print()) {
            self.draw_scale_bar(
                canvas,
                bottom_right,
                style(LETTERING, Align::Right, VerticalAlign::Baseline),
            );
        }
    }

    /// A round length that takes up to a quarter of the pane, ending at `end`.
    fn draw_scale_bar(&self, canvas: &mut dyn Canvas, end: Point, style: TextStyle) {
        let width = self.page.line_width;
        let pixels_a_mm = self.pane.scale();
        let most = 0.25 * self.pane.rect.width() / pixels_a_mm;
        let power = 10f64.powf(most.log10().floor());
        let length =
            [5.0 * power, 2.0 * power].into_iter().find(|&length| length <= most).unwrap_or(power);
        let (right, bottom) = (end.x.round(), end.y.round());
        let bar = Rect {
            left: right - (length * pixels_a_mm).round(),
            top: bottom - 2.0 * width,
            right,
            bottom,
        };
        canvas.fill_rect(bar.inflated(1.0), Color::BLACK);
        canvas.fill_rect(bar, style.color);
        draw_label(
            canvas,
            &format!("{} mm", brief(length)),
            Point::new(right, bottom - 6.0 * width),
            style,
        );
    }
}

/// Where the crosshair can be taken hold of to turn the planes, with the axis of each line.
pub fn handles(figure: &Figure, pane: &Pane) -> Vec<(Axis, Point)> {
    if figure.layout != Layout::Planes
        || figure.turn_shown().is_none()
        || !pane.is_flat()
        || !figure.shows(Part::Crosshair)
    {
        return Vec::new();
    }
    let (down, across) = pane.axis.image_axes();
    let (middle, reach) =
        (pane.pixel_of(figure.cursor), 0.3 * pane.rect.width().min(pane.rect.height()));
    let arms = [(down, 1.0, 0.0), (down, -1.0, 0.0), (across, 0.0, 1.0), (across, 0.0, -1.0)];
    arms.map(|(axis, x, y)| (axis, middle + Vector::new(x, y) * reach)).into()
}
