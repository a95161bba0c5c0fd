//! The panel on the right: it lays out a scene's rows, scrolls them, and knows what is under the pointer.

mod row;
mod widgets;

use hw6_graphics::{Canvas, Pixmap, Point, Rect};

pub use row::{Control, Face, Hint, Histogram, Icon, Row, Slider, Widget};
use row::{ROW_WIDTH, SMALL_SIZE};
use widgets::{Brush, along, track_of, whole};

use super::input::{Button, Drag, Event, Instruction, Key};
use super::look::{BACKGROUND, KEYS, KEYS_WIDTH, PANEL_WIDTH, QUIET, RAISED, TEXT, left};

/// These are pixels at a scale of 1.
const PADDING: f64 = (PANEL_WIDTH - ROW_WIDTH) / 2.0;
const GAP: f64 = 3.0;
const KEY_HEIGHT: f64 = 16.0;
const NOTCH: f64 = 46.0;

#[derive(Default)]
pub struct Panel {
    /// In the window. It is empty while the panel is hidden.
    rect: Rect,
    /// The part of it that scrolls.
    view: Rect,
    scale: f64,
    scrolled: f64,
    overflow: f64,
    /// Where the listed answer starts, so that a new one can be brought into view.
    listing_top: Option<f64>,
    spots: Vec<Spot>,
    pointer: Option<Point>,
    held: Option<Held>,
}

/// Where a control is. A later one lies over an earlier one.
#[derive(Clone)]
struct Spot {
    rect: Rect,
    track: Rect,
    control: Control,
    hint: Hint,
}

enum Held {
    Spot(Spot),
    ScrollBar,
    Nothing,
}

/// What the panel made of an event.
pub enum Use {
    /// It is for the picture.
    None,
    Own,
    /// A slider also has the share of its way that it is dragged to, and whether that goes on.
    Control {
        control: Control,
        share: f64,
        is_held: bool,
    },
}

impl Panel {
    pub fn hide(&mut self) {
        *self = Self::default();
    }

    pub fn hint(&self) -> Option<Hint> {
        self.lit().map(|spot| spot.hint)
    }

    /// Where each control is, by the name in its hint.
    pub fn controls(&self) -> impl Iterator<Item = (Hint, Rect)> {
        self.spots.iter().map(|spot| (spot.hint, spot.rect))
    }

    fn lit(&self) -> Option<&Spot> {
        match &self.held {
            Some(Held::Spot(spot)) => Some(spot),
            Some(_) => None,
            None => self.spot_at(self.pointer?),
        }
    }

    fn spot_at(&self, point: Point) -> Option<&Spot> {
        self.spots.iter().rfind(|spot| spot.rect.contains(point) && self.view.contains(point))
    }

    pub fn handle(&mut self, event: Event) -> Use {
        let can_scroll =
            self.overflow > 0.0 && self.pointer.is_some_and(|point| self.rect.contains(point));
        match event {
            Event::Hover(pointer) => self.pointer = pointer,
            Event::Key(key @ (Key::WheelUp | Key::WheelDown)) if can_scroll => {
                self.scroll_to(
                    self.scrolled
                        + NOTCH * self.scale * if key == Key::WheelUp { -1.0 } else { 1.0 },
                );
                return Use::Own;
            }
            Event::Drag(Button::Left, drag) if self.rect.contains(drag.start) => {
                return self.drag(drag, true);
            }
            Event::Release(Button::Left, drag) if self.rect.contains(drag.start) => {
                return self.drag(drag, false);
            }
            _ => {}
        }
        Use::None
    }

    fn drag(&mut self, Drag { start, current, .. }: Drag, is_held: bool) -> Use {
        let is_on_bar =
            self.overflow > 0.0 && start.x > self.rect.right - 0.6 * PADDING * self.scale;
        let held = self.held.take().unwrap_or_else(|| match self.spot_at(start) {
            _ if is_on_bar => Held::ScrollBar,
            Some(spot) => Held::Spot(spot.clone()),
            None => Held::Nothing,
        });
        let used = match &held {
            Held::Spot(Spot { rect, track, control, .. })
                if matches!(control, Control::Slide(_)) || (!is_held && rect.contains(current)) =>
            {
                Use::Control {
                    control: control.clone(),
                    share: (current.x - track.left) / track.width(),
                    is_held,
                }
            }
            Held::ScrollBar => {
                let (height, share) =
                    (self.view.height(), (current.y - self.view.top) / self.view.height());
                self.scroll_to(share * (height + self.overflow) - height / 2.0);
                Use::Own
            }
            _ => Use::Own,
        };
        self.held = is_held.then_some(held);
        used
    }

    fn scroll_to(&mut self, pixels: f64) {
        self.scrolled = pixels.min(self.overflow).max(0.0).round();
    }

    /// The instructions stay at its foot, and the rows scroll above them.
    pub fn draw(
        &mut self,
        frame: &mut Pixmap,
        rect: Rect,
        rows: &[Row],
        instructions: &[Instruction],
        scale: f64,
    ) {
        let essentials: Vec<_> = instructions.iter().filter(|line| line.is_essential).collect();
        let foot = ((essentials.len() as f64 + 0.9) * KEY_HEIGHT * scale).round();
        (self.rect, self.scale) = (rect, scale);
        self.view = Rect { bottom: (rect.bottom - foot).max(rect.top), ..rect };
        frame.fill_rect(rect, BACKGROUND);
        self.draw_rows(frame, rows);

        // This also covers what the last row has drawn past the view's end.
        let top = self.view.bottom;
        frame.fill_rect(Rect { top, ..rect }, BACKGROUND);
        frame.fill_rect(Rect { top, bottom: top + scale.round().max(1.0), ..rect }, RAISED);
        for (number, Instruction { keys, help, .. }) in essentials.into_iter().enumerate() {
            let start = Point::new(
                rect.left + PADDING * scale,
                top + (number as f64 + 1.0) * KEY_HEIGHT * scale,
            );
            frame.draw_text(keys, start, left(SMALL_SIZE * scale, KEYS));
            frame.draw_text(
                help,
                Point::new(start.x + KEYS_WIDTH * scale, start.y),
                left(SMALL_SIZE * scale, TEXT),
            );
        }
        if self.overflow > 0.0 {
            let share = self.view.height() / (self.view.height() + self.overflow);
            let corner = (rect.right - 6.0 * scale, self.view.top + self.scrolled * share);
            let thumb =
                Rect::new(corner, (4.0 * scale, (self.view.height() * share).max(6.0 * scale)));
            frame.fill_rect(whole(thumb), QUIET.with_alpha(130));
        }
    }

    fn draw_rows(&mut self, frame: &mut Pixmap, rows: &[Row]) {
        let (view, scale) = (self.view, self.scale);
        let mut end = (0.6 * PADDING * scale).round();
        let mut tops = Vec::new();
        for row in rows {
            tops.push(end + (row.margin * scale).round());
            end += (row.margin * scale).round() + (row.height * scale).round();
        }
        self.overflow = (end + (6.0 * scale).round() - view.height()).max(0.0);
        let starts_listing = |row: &Row| {
            row.widgets
                .iter()
                .any(|widget| matches!(widget.control, Some((Control::Entry(None), _))))
        };
        let listing_top = rows.iter().position(starts_listing).map(|row| tops[row]);
        let is_new = std::mem::replace(&mut self.listing_top, listing_top).is_none();
        let to_listing =
            listing_top.filter(|_| is_new).map(|top| self.scrolled.max(top - 0.4 * view.height()));
        self.scroll_to(to_listing.unwrap_or(self.scrolled));

        let lit = self.lit().map(|spot| (spot.control.clone(), spot.hint));
        self.spots.clear();
        for (row, top) in rows.iter().zip(tops) {
            let corner = (view.left + (PADDING * scale).round(), view.top + top - self.scrolled);
            let rect = Rect::new(corner, (ROW_WIDTH * scale, (row.height * scale).round()));
            if rect.bottom > view.top && rect.top < view.bottom {
                self.draw_row(
                    &mut Brush { canvas: frame, scale, is_lit: false },
                    row,
                    rect,
                    lit.as_ref(),
                );
            }
        }
    }

    fn draw_row(
        &mut self,
        brush: &mut Brush,
        row: &Row,
        rect: Rect,
        lit: Option<&(Control, Hint)>,
    ) {
        let scale = self.scale;
        if let Some(doing @ (control, hint)) = &row.control {
            let rect = whole(Rect {
                left: rect.left - 5.0 * scale,
                right: rect.right + 5.0 * scale,
                ..rect
            });
            if row.is_current || lit == Some(doing) {
                brush.rounded(rect, BACKGROUND.mix(RAISED, if row.is_current { 1.0 } else { 0.5 }));
            }
            self.spots.push(Spot { rect, track: rect, control: control.clone(), hint: *hint });
        }
        let fixed: f64 = row.widgets.iter().map(|widget| widget.width.unwrap_or(0.0) + GAP).sum();
        let sharing = row.widgets.iter().filter(|widget| widget.width.is_none()).count();
        let mut left = rect.left;
        for widget in &row.widgets {
            let width = widget.width.unwrap_or((ROW_WIDTH + GAP - fixed) / sharing as f64) * scale;
            let rect = whole(Rect { left, right: left + width, ..rect });
            left += width + GAP * scale;
            brush.is_lit = lit.is_some() && lit == widget.control.as_ref();
            brush.draw(&widget.face, rect);
            let Some((control, hint)) = widget.control.clone() else { continue };
            let track = track_of(rect, scale);
            self.spots.push(Spot { rect, track, control, hint });
            // The nearer of a histogram's two handles is the one that is taken hold of.
            if let Face::Histogram(Histogram { handles: [low, high], .. }) = widget.face {
                let rect = Rect { left: along(track, low).midpoint(along(track, high)), ..rect };
                self.spots.push(Spot {
                    rect,
                    track,
                    control: Control::Slide(Slider::Handle(1)),
                    hint,
                });
            }
        }
    }
}
