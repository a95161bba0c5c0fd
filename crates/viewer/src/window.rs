//! The only module that names minifb. It turns raw input into events, and presents pixels.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use hw6_graphics::{Pixmap, Point};
use minifb::{InputCallback, Key as Raw, MouseButton, MouseMode, ScaleMode, WindowOptions};

use crate::failure::Failure;
use crate::input::{Arrow, Button, Drag, Event, Key};

/// minifb does not report being uncovered, so an unchanged frame is presented again this often.
const REPAINT: Duration = Duration::from_millis(250);

pub struct Window {
    inner: minifb::Window,
    typed: Receiver<Typed>,
    shift: bool,
    active: bool,
    title: String,
    size: (usize, usize),
    pointer: Option<Point>,
    drag: Option<(MouseButton, Button, Drag)>,
    /// Part of a notch of the wheel.
    scrolled: f32,
    ticked: Instant,
    presented: Instant,
}

impl Window {
    pub fn open(title: &str, size: (usize, usize)) -> Result<Self, Failure> {
        let options =
            WindowOptions { resize: true, scale_mode: ScaleMode::UpperLeft, ..Default::default() };
        let mut inner = minifb::Window::new(title, size.0, size.1, options).map_err(|error| {
            Failure::Input(format!(
                "cannot open a window ({error}); with no display, use --out FILE.png"
            ))
        })?;
        inner.set_target_fps(60);
        let (sender, typed) = mpsc::channel();
        inner.set_input_callback(Box::new(Keyboard(sender)));
        let now = Instant::now();
        Ok(Self {
            inner,
            typed,
            shift: false,
            active: false,
            title: title.to_owned(),
            size,
            pointer: None,
            drag: None,
            scrolled: 0.0,
            ticked: now,
            presented: now,
        })
    }

    pub fn is_open(&self) -> bool {
        self.inner.is_open()
    }

    pub fn set_title(&mut self, title: String) {
        if title != self.title {
            self.inner.set_title(&title);
            self.title = title;
        }
    }

    /// Shows `frame`, waits for the next 60th of a second, and returns what happened meanwhile.
    pub fn exchange(&mut self, frame: &Pixmap, changed: bool) -> Result<Vec<Event>, Failure> {
        if changed || self.presented.elapsed() >= REPAINT {
            self.inner
                .update_with_buffer(frame.pixels(), frame.width(), frame.height())
                .map_err(Failure::input)?;
            self.presented = Instant::now();
        } else {
            self.inner.update();
        }
        let mut events = Vec::new();
        let size = self.inner.get_size();
        if std::mem::replace(&mut self.size, size) != size {
            events.push(Event::Resize(size.0, size.1));
        }
        self.read_keys(&mut events);
        self.read_pointer(&mut events);
        self.read_wheel(&mut events);
        let ticked = std::mem::replace(&mut self.ticked, Instant::now());
        events.push(Event::Tick((self.ticked - ticked).as_secs_f64()));
        Ok(events)
    }

    fn read_keys(&mut self, events: &mut Vec<Event>) {
        for typed in self.typed.try_iter() {
            match typed {
                Typed::Shift(down) => self.shift = down,
                Typed::Key(Key::Arrow(arrow)) if self.shift => {
                    events.push(Event::Key(Key::ShiftArrow(arrow)));
                }
                Typed::Key(key) => events.push(Event::Key(key)),
            }
        }
        // Once the focus has gone, the release of Shift goes to another window.
        let was_active = std::mem::replace(&mut self.active, self.inner.is_active());
        self.shift &= self.active || !was_active;
    }

    fn read_pointer(&mut self, events: &mut Vec<Event>) {
        let at = |mode| {
            self.inner.get_mouse_pos(mode).map(|(x, y)| Point::new(x as f64 + 0.5, y as f64 + 0.5))
        };
        let (inside, anywhere) = (at(MouseMode::Discard), at(MouseMode::Pass));
        if std::mem::replace(&mut self.pointer, inside) != inside {
            events.push(Event::Hover(inside));
        }
        if let (Some((held, button, drag)), Some(current)) = (&mut self.drag, anywhere) {
            if current != drag.current {
                *drag = Drag { previous: drag.current, current, ..*drag };
                events.push(Event::Drag(*button, *drag));
            }
            if !self.inner.get_mouse_down(*held) {
                self.drag = None;
            }
        } else if let Some(start) = inside {
            let left = if self.shift { Button::ShiftLeft } else { Button::Left };
            let buttons = [(MouseButton::Left, left), (MouseButton::Right, Button::Right)];
            let pressed = buttons.into_iter().find(|(raw, _)| self.inner.get_mouse_down(*raw));
            let drag = Drag { start, previous: start, current: start };
            self.drag = pressed.map(|(raw, button)| (raw, button, drag));
            events.extend(pressed.map(|(_, button)| Event::Drag(button, drag)));
        }
    }

    fn read_wheel(&mut self, events: &mut Vec<Event>) {
        let Some((_, up)) = self.inner.get_scroll_wheel().filter(|wheel| wheel.1 != 0.0) else {
            return;
        };
        // X11 counts a notch's press and its release, which may come in different frames. Other
        // systems' units vary, so only the sign counts there.
        self.scrolled +=
            if cfg!(any(windows, target_os = "macos")) { up.signum() } else { up / 2.0 };
        let key = if self.scrolled > 0.0 { Key::WheelUp } else { Key::WheelDown };
        events.extend(std::iter::repeat_n(Event::Key(key), self.scrolled.abs() as usize));
        self.scrolled = self.scrolled.fract();
    }
}

enum Typed {
    Key(Key),
    Shift(bool),
}

/// Polling misses a tap that is over within a frame, but this callback sees them all.
struct Keyboard(Sender<Typed>);

impl InputCallback for Keyboard {
    /// Letters and signs are taken as characters, which works with every keyboard layout.
    fn add_char(&mut self, code: u32) {
        if let Some(character) = char::from_u32(code).filter(|character| !character.is_control()) {
            let _ = self.0.send(Typed::Key(Key::Char(character.to_ascii_lowercase())));
        }
    }

    fn set_key_state(&mut self, key: Raw, down: bool) {
        let typed = match key {
            Raw::LeftShift | Raw::RightShift => Typed::Shift(down),
            _ if !down => return,
            Raw::Up => Typed::Key(Key::Arrow(Arrow::Up)),
            Raw::Down => Typed::Key(Key::Arrow(Arrow::Down)),
            Raw::Left => Typed::Key(Key::Arrow(Arrow::Left)),
            Raw::Right => Typed::Key(Key::Arrow(Arrow::Right)),
            Raw::PageUp => Typed::Key(Key::PageUp),
            Raw::PageDown => Typed::Key(Key::PageDown),
            Raw::Home => Typed::Key(Key::Home),
            Raw::End => Typed::Key(Key::End),
            Raw::Tab => Typed::Key(Key::Tab),
            Raw::Escape => Typed::Key(Key::Escape),
            _ => return,
        };
        let _ = self.0.send(typed);
    }
}
