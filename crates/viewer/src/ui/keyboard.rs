//! From what a keyboard reports to events: modifiers, the keypad, and keys that are held.

use super::input::{Button, Event, Key};

#[derive(Clone, Copy)]
pub enum Modifier {
    LeftShift,
    RightShift,
    LeftCtrl,
    RightCtrl,
}

#[derive(Clone, Copy)]
pub enum Typed {
    Char(char),
    Key(Key),
    /// A letter's key went down. It counts only with Ctrl, as a character comes otherwise.
    Letter(char),
    /// What a key of the keypad means with Num Lock off. With it on, a digit comes too.
    Keypad(Key),
    /// Whether it is down.
    Modifier(Modifier, bool),
    /// Some other key went down, or any key but a modifier came up.
    Pressed,
    Released,
}

#[derive(Default)]
pub struct Keyboard {
    /// Each is tracked apart, or letting one go would end the other.
    modifiers: [bool; 4],
    /// The last character, if its key was still down when the last batch ended.
    held: Option<char>,
}

impl Keyboard {
    /// The events in all that was reported since the last frame.
    ///
    /// X11 reports a repeat as a release and a press at the same instant. No finger does that
    /// within a frame, so the same character from a key that was down at the last frame is a repeat.
    pub fn events(&mut self, batch: &[Typed]) -> Vec<Event> {
        let was_held = self.held;
        let mut events = Vec::new();
        for (index, &typed) in batch.iter().enumerate() {
            let has_digit = matches!(batch.get(index + 1), Some(Typed::Char('0'..='9')));
            match typed {
                Typed::Modifier(modifier, is_down) => self.modifiers[modifier as usize] = is_down,
                Typed::Released => self.held = None,
                Typed::Letter(letter) if self.has_ctrl() => {
                    events.push(Event::Key(if self.has_shift() {
                        Key::CtrlShift(letter)
                    } else {
                        Key::Ctrl(letter)
                    }));
                }
                Typed::Pressed | Typed::Letter(_) => {}
                Typed::Keypad(_) if has_digit => {}
                Typed::Key(key) | Typed::Keypad(key) => events.push(Event::Key(self.shifted(key))),
                Typed::Char(character) => {
                    self.held = Some(character);
                    events.push(if was_held == self.held {
                        Event::Repeat(character)
                    } else {
                        Event::Key(Key::Char(character))
                    });
                }
            }
        }
        events
    }

    fn has_shift(&self) -> bool {
        self.modifiers[Modifier::LeftShift as usize]
            || self.modifiers[Modifier::RightShift as usize]
    }

    fn has_ctrl(&self) -> bool {
        self.modifiers[Modifier::LeftCtrl as usize] || self.modifiers[Modifier::RightCtrl as usize]
    }

    fn shifted(&self, key: Key) -> Key {
        match key {
            Key::Arrow(arrow) if self.has_shift() => Key::ShiftArrow(arrow),
            Key::Arrow(arrow) if self.has_ctrl() => Key::CtrlArrow(arrow),
            Key::Backspace if self.has_ctrl() => Key::CtrlBackspace,
            Key::Tab if self.has_shift() => Key::ShiftTab,
            other => other,
        }
    }

    pub fn left_button(&self) -> Button {
        match (self.has_shift(), self.has_ctrl()) {
            (true, _) => Button::ShiftLeft,
            (_, true) => Button::CtrlLeft,
            _ => Button::Left,
        }
    }

    pub fn wheel(&self, is_up: bool) -> Key {
        match (self.has_ctrl(), is_up) {
            (true, true) => Key::CtrlWheelUp,
            (true, false) => Key::CtrlWheelDown,
            (false, true) => Key::WheelUp,
            (false, false) => Key::WheelDown,
        }
    }
}
