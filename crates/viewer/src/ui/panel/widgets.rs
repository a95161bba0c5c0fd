//! How each kind of widget is drawn.

use std::ops::Range;

use hw6_graphics::{Canvas, Color, Ellipse, Point, Rect, Stroke, TextStyle, Vector};

use super::row::{Face, Histogram, Icon, SMALL_SIZE, TEXT_SIZE};
use crate::ui::look::{BACKGROUND, HEADING, KEYS, QUIET, RAISED, SUNKEN, TEXT, left, shortened};

/// A slider's knob and a histogram's handles stay so far inside their widget.
pub const KNOB: f64 = 6.0;

pub struct Brush<'a> {
    pub canvas: &'a mut dyn Canvas,
    pub scale: f64,
    /// Whether the pointer is on the widget.
    pub is_lit: bool,
}

impl Brush<'_> {
    pub fn draw(&mut self, face: &Face, rect: Rect) {
        let scale = self.scale;
        let inner = inner_of(rect, scale);
        match face {
            Face::Text { text, size, color, is_bold } => {
                let style = left(size * scale, *color);
                self.write(text, rect, if *is_bold { style.bold() } else { style });
            }
            Face::Cell(text, color) => {
                let fitting = left(SMALL_SIZE * scale, *color).shrunk_to_fit(text, rect.width());
                let style = left(fitting.size.max(9.0 * scale), *color);
                let start = (rect.right - style.width(text)).max(rect.left);
                self.write(text, Rect { left: start, ..rect }, style);
            }
            Face::Field(text) => {
                self.rounded(inner, if self.is_lit { RAISED } else { SUNKEN });
                let room =
                    Rect { left: rect.left + 5.0 * scale, right: rect.right - 3.0 * scale, ..rect };
                let style = left(TEXT_SIZE * scale, TEXT);
                self.write(
                    text,
                    room,
                    left(style.shrunk_to_fit(text, room.width()).size.max(10.0 * scale), TEXT),
                );
            }
            Face::Typing { text, selected, invitation } => {
                self.rounded(inner, HEADING);
                self.rounded(inner.inflated(-scale.round().max(1.0)), SUNKEN);
                let room = inner.inflated(-4.0 * scale);
                if text.is_empty() {
                    let room = Rect { left: room.left + 6.0 * scale, ..room };
                    self.write(invitation, room, left(TEXT_SIZE * scale, QUIET));
                }
                self.typing(text, selected, Rect { left: room.left + 2.0 * scale, ..room });
            }
            Face::Button { text, is_on } => {
                let (ground, ink) = if *is_on { (HEADING, SUNKEN) } else { (RAISED, TEXT) };
                self.rounded(
                    inner,
                    if self.is_lit { ground.mix(Color::WHITE, 0.15) } else { ground },
                );
                self.canvas.draw_text(
                    text,
                    inner.center(),
                    TextStyle::new(SMALL_SIZE * scale, ink).centered(),
                );
            }
            Face::Icon(icon) => self.icon(*icon, rect.center()),
            Face::Slider(share) => self.slider(*share, rect),
            Face::Colors { colors, is_on } => {
                if *is_on || self.is_lit {
                    self.rounded(inner, if *is_on { TEXT } else { QUIET });
                    self.canvas.fill_rect(whole(inner.inflated(-1.4 * scale)), BACKGROUND);
                }
                self.strip(colors, whole(inner.inflated(-2.4 * scale)));
            }
            Face::Histogram(histogram) => self.histogram(histogram, inner),
            Face::Gap => {}
        }
    }

    pub fn rounded(&mut self, rect: Rect, color: Color) {
        let radius = (3.0 * self.scale).round();
        for corner in rect.inflated(-radius).corners() {
            self.canvas.fill_circle(corner, radius, color);
        }
        self.canvas.fill_rect(
            Rect { left: rect.left + radius, right: rect.right - radius, ..rect },
            color,
        );
        self.canvas.fill_rect(
            Rect { top: rect.top + radius, bottom: rect.bottom - radius, ..rect },
            color,
        );
    }

    fn write(&mut self, text: &str, rect: Rect, style: TextStyle) {
        let start = Point::new(rect.left, rect.center().y);
        self.canvas.draw_text(&shortened(text, style, rect.width()), start, style);
    }

    /// Long text loses its start, to keep the caret in sight.
    fn typing(&mut self, text: &str, selected: &Range<usize>, room: Rect) {
        let (style, caret) = (left(TEXT_SIZE * self.scale, TEXT), selected.end);
        let mut starts = text[..caret].char_indices().map(|(at, _)| at);
        let start =
            starts.find(|&at| style.width(&text[at..caret]) < room.width()).unwrap_or(caret);
        let x = |at: usize| room.left + style.width(&text[start..at.max(start)]);
        let selection = Rect { left: x(selected.start), right: x(caret), ..room };
        self.canvas.fill_rect(whole(selection), HEADING.with_alpha(90));
        self.write(&text[start..], room, style);
        let right = x(caret) + 1.5 * self.scale;
        self.canvas.fill_rect(whole(Rect { left: x(caret), right, ..room }), KEYS);
    }

    fn ink(&self) -> Color {
        if self.is_lit { Color::WHITE } else { QUIET }
    }

    fn icon(&mut self, icon: Icon, middle: Point) {
        let (scale, ink) = (self.scale, self.ink());
        let at = |x: f64, y: f64| middle + Vector::new(x, y) * scale;
        let stroke = Stroke::new(1.5 * scale, ink);
        let canvas = &mut *self.canvas;
        match icon {
            Icon::Eye { is_open } => {
                let rim = Ellipse::new(middle, 6.5 * scale, 4.0 * scale);
                canvas.stroke_arc(rim, 0.0..std::f64::consts::TAU, Stroke::new(1.2 * scale, ink));
                match is_open {
                    true => canvas.fill_circle(middle, 2.2 * scale, ink),
                    false => canvas.stroke_path(&[at(-5.5, 5.5), at(5.5, -5.5)], stroke),
                }
            }
            Icon::Lock { is_locked } => {
                let (ink, x) = if is_locked { (KEYS, 0.0) } else { (ink.with_alpha(150), 3.5) };
                let bow = [(-2.5, -1.0), (-2.5, -4.0), (-1.0, -5.5), (1.0, -5.5), (2.5, -4.0)];
                let bow = bow.into_iter().chain([(2.5, if is_locked { -1.0 } else { -2.5 })]);
                let bow = Vec::from_iter(bow.map(|(right, down)| at(x + right, down)));
                canvas.stroke_path(&bow, Stroke::new(1.4 * scale, ink));
                canvas.fill_rect(whole(Rect::new(at(-4.5, -1.0), (9.0 * scale, 7.0 * scale))), ink);
            }
            Icon::Dot(color) => canvas.fill_circle(middle, 4.5 * scale, color),
            Icon::Up => canvas.stroke_path(&[at(-4.0, 2.0), at(0.0, -2.0), at(4.0, 2.0)], stroke),
            Icon::Down => {
                canvas.stroke_path(&[at(-4.0, -2.0), at(0.0, 2.0), at(4.0, -2.0)], stroke);
            }
            Icon::Right => {
                canvas.stroke_path(&[at(-2.0, -4.0), at(2.0, 0.0), at(-2.0, 4.0)], stroke);
            }
            Icon::Cross => {
                canvas.stroke_path(&[at(-3.5, -3.5), at(3.5, 3.5)], stroke);
                canvas.stroke_path(&[at(-3.5, 3.5), at(3.5, -3.5)], stroke);
            }
            Icon::Folder => {
                let corners =
                    [(-6.5, -5.0), (-2.0, -5.0), (0.0, -3.0), (6.5, -3.0), (6.5, 5.0), (-6.5, 5.0)];
                canvas.fill_polygon(&corners.map(|(x, y)| at(x, y)), KEYS.mix(QUIET, 0.25));
            }
            Icon::Scan(color) => {
                canvas.fill_rect(
                    whole(Rect::new(at(-6.0, -6.0), (12.0 * scale, 12.0 * scale))),
                    RAISED.mix(QUIET, 0.2),
                );
                canvas.fill_ellipse(Ellipse::new(middle, 3.4 * scale, 4.4 * scale), color);
            }
            Icon::Page(color) => {
                let corners = [(-4.5, -6.0), (1.0, -6.0), (4.5, -2.5), (4.5, 6.0), (-4.5, 6.0)];
                canvas.fill_polygon(&corners.map(|(x, y)| at(x, y)), color);
            }
            Icon::Play => canvas.fill_polygon(&[at(-4.0, -5.5), at(5.5, 0.0), at(-4.0, 5.5)], ink),
            Icon::Pause => {
                for x in [-4.5, 1.5] {
                    canvas
                        .fill_rect(whole(Rect::new(at(x, -5.0), (3.0 * scale, 10.0 * scale))), ink);
                }
            }
        }
    }

    fn slider(&mut self, share: f64, rect: Rect) {
        let (track, y) = (track_of(rect, self.scale), rect.center().y);
        let x = along(track, share);
        let bar = Rect { top: y - 1.5 * self.scale, bottom: y + 1.5 * self.scale, ..track };
        self.canvas.fill_rect(whole(bar), RAISED.mix(QUIET, 0.2));
        self.canvas.fill_rect(whole(Rect { right: x, ..bar }), HEADING);
        let knob = if self.is_lit { Color::WHITE } else { TEXT };
        self.canvas.fill_circle(Point::new(x, y), (KNOB - 0.5) * self.scale, knob);
    }

    fn strip(&mut self, colors: &[Color], rect: Rect) {
        let x = |edge: usize| along(rect, edge as f64 / colors.len() as f64).round();
        for (number, &color) in colors.iter().enumerate() {
            self.canvas.fill_rect(Rect { left: x(number), right: x(number + 1), ..rect }, color);
        }
    }

    fn histogram(
        &mut self,
        histogram @ Histogram { heights, handles, hidden, colors, dots }: &Histogram,
        rect: Rect,
    ) {
        let (scale, plot) = (self.scale, plot_of(rect, self.scale));
        let x = |share: f64| along(plot, share).round();
        let [start, end] = [handles[0], handles[handles.len() - 1]].map(x);
        self.canvas.fill_rect(plot, SUNKEN);
        self.canvas.fill_rect(Rect { left: start, right: end, ..plot }, HEADING.with_alpha(45));
        for (bin, height) in heights.iter().enumerate() {
            let [left, right] = [bin, bin + 1].map(|edge| x(edge as f64 / heights.len() as f64));
            let top = (plot.bottom - 0.95 * height * plot.height()).round();
            self.canvas.fill_rect(Rect { left, right, top, ..plot }, QUIET);
        }
        let foot = whole(Rect {
            top: plot.bottom + 3.0 * scale,
            bottom: plot.bottom + 9.0 * scale,
            ..plot
        });
        self.strip(colors, Rect { left: start, right: end, ..foot });
        let shade = Rect { left: x(hidden[0]), right: x(hidden[1]), bottom: foot.bottom, ..plot };
        self.canvas.fill_rect(shade, BACKGROUND.with_alpha(190));
        for x in [start, end] {
            let line = Rect { left: x - 0.5 * scale, right: x + 0.5 * scale, ..plot };
            self.canvas.fill_rect(whole(line), HEADING);
        }
        let curve = dots_of(histogram, plot);
        self.canvas.stroke_path(&curve, Stroke::new(1.5 * scale, TEXT));
        for (&middle, &(_, color)) in curve.iter().zip(dots) {
            self.canvas.fill_circle(middle, 4.0 * scale, SUNKEN);
            self.canvas.fill_circle(middle, 3.0 * scale, color);
        }
        for x in handles.iter().copied().map(x) {
            let middle = Point::new(x, foot.center().y);
            self.canvas.fill_circle(middle, KNOB * scale, SUNKEN);
            self.canvas.fill_circle(
                middle,
                (KNOB - 1.0) * scale,
                if self.is_lit { Color::WHITE } else { TEXT },
            );
        }
    }
}

/// The part of a widget that a knob travels.
pub fn track_of(rect: Rect, scale: f64) -> Rect {
    Rect { left: rect.left + KNOB * scale, right: rect.right - KNOB * scale, ..rect }
}

pub fn along(track: Rect, share: f64) -> f64 {
    track.left + track.width() * if share > 0.0 { share.min(1.0) } else { 0.0 }
}

/// On whole pixels, which keeps its edges crisp.
pub fn whole(Rect { left, top, right, bottom }: Rect) -> Rect {
    Rect { left: left.round(), top: top.round(), right: right.round(), bottom: bottom.round() }
}

/// A widget's rectangle, without the room between rows.
pub fn inner_of(rect: Rect, scale: f64) -> Rect {
    whole(Rect { top: rect.top + 2.0 * scale, bottom: rect.bottom - 2.0 * scale, ..rect })
}

/// The part of a histogram that its bars stand in.
pub fn plot_of(inner: Rect, scale: f64) -> Rect {
    whole(Rect { bottom: inner.bottom - 12.0 * scale, ..track_of(inner, scale) })
}

pub fn dots_of(Histogram { handles, dots, .. }: &Histogram, plot: Rect) -> Vec<Point> {
    let dot = |(&share, (height, _)): (&f64, &(f64, Color))| {
        Point::new(along(plot, share), plot.bottom - height * plot.height())
    };
    handles.iter().zip(dots).map(dot).collect()
}
