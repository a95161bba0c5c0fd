//! A column of sections: it lays out a scene's rows, and knows what is under the pointer.

mod drawing;
mod row;
mod scroll;
mod section;
mod widgets;

use std::collections::HashMap;

use hw6_graphics::{Point, Rect};

pub use row::{
    Choice, Control, Dial, Face, Hint, Histogram, Icon, PADDING, Row, Slider, WIDEST_LETTERS,
    Widget,
};
use scroll::Scroll;
use section::Folds;
pub use section::Section;

use super::input::{Button, Drag, Event, Key};

const ROWS_A_NOTCH: isize = 2;

#[derive(Default)]
pub struct Panel {
    /// In the window. It is empty while the panel is hidden.
    rect: Rect,
    scale: f64,
    folds: Folds,
    scrolls: HashMap<&'static str, Scroll>,
    /// Where each list is that has more rows than it shows.
    rooms: Vec<(&'static str, Rect)>,
    spots: Vec<Spot>,
    pointer: Option<Point>,
    /// While the button is down, what it went down on.
    held: Option<Option<Spot>>,
}

/// Where a control is. A later one lies over an earlier one.
#[derive(Clone)]
struct Spot {
    rect: Rect,
    /// What the middle of its knob travels.
    track: Rect,
    control: Control,
    hint: Hint,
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
    /// What is folded stays so.
    pub fn hide(&mut self) {
        let (folds, pointer) = (std::mem::take(&mut self.folds), self.pointer);
        *self = Self { folds, pointer, ..Self::default() };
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
            Some(held) => held.as_ref(),
            None => self.spot_at(self.pointer?),
        }
    }

    fn spot_at(&self, point: Point) -> Option<&Spot> {
        self.spots.iter().rfind(|spot| spot.rect.contains(point))
    }

    pub fn handle(&mut self, event: Event) -> Use {
        match event {
            Event::Hover(pointer) => self.pointer = pointer,
            Event::Key(Key::WheelUp) => return self.scroll(-ROWS_A_NOTCH),
            Event::Key(Key::WheelDown) => return self.scroll(ROWS_A_NOTCH),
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

    fn scroll(&mut self, rows: isize) -> Use {
        let is_under = |room: Rect| self.pointer.is_some_and(|pointer| room.contains(pointer));
        let Some(&(name, _)) = self.rooms.iter().find(|(_, room)| is_under(*room)) else {
            return Use::None;
        };
        self.scrolls.entry(name).or_default().move_by(rows);
        Use::Own
    }

    fn drag(&mut self, Drag { start, current, .. }: Drag, is_held: bool) -> Use {
        let held = self.held.take().unwrap_or_else(|| self.spot_at(start).cloned());
        self.held = is_held.then(|| held.clone());
        let Some(Spot { rect, track, control, .. }) = held else { return Use::Own };
        let share = (current.x - track.left) / track.width();
        let is_click = !is_held && rect.contains(current);
        match control {
            Control::Scroll(name) => {
                let share = (current.y - track.top) / track.height().max(1.0);
                self.scrolls.entry(name).or_default().move_to(share);
            }
            Control::Fold(name, is_folded) if is_click => self.folds.set(name, is_folded),
            Control::Slide(Slider::Dot(handle, _)) => {
                let height = (track.bottom - current.y) / track.height();
                let control = Control::Slide(Slider::Dot(handle, height.clamp(0.0, 1.0)));
                return Use::Control { control, share, is_held };
            }
            control if is_click || matches!(control, Control::Slide(_)) => {
                return Use::Control { control, share, is_held };
            }
            _ => {}
        }
        Use::Own
    }
}
