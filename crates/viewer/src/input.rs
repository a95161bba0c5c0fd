//! Input, and the tables that turn it into actions and into the instructions.

use hw6_graphics::Point;
use itertools::Itertools;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// A letter in lower case, a digit, a sign or a space.
    Char(char),
    Arrow(Arrow),
    ShiftArrow(Arrow),
    PageUp,
    PageDown,
    Home,
    End,
    Tab,
    Escape,
    WheelUp,
    WheelDown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrow {
    Up,
    Down,
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    ShiftLeft,
    Right,
}

/// One step of a drag. The first has all three points equal.
#[derive(Clone, Copy, Debug)]
pub struct Drag {
    pub start: Point,
    pub previous: Point,
    pub current: Point,
}

#[derive(Clone, Copy, Debug)]
pub enum Event {
    Key(Key),
    Drag(Button, Drag),
    /// The pointer moved, or left.
    Hover(Option<Point>),
    /// This many seconds passed.
    Tick(f64),
    Resize(usize, usize),
}

/// An input and the action that it stands for.
pub enum On<A> {
    Key(Key, A),
    Char(char, A),
    Drag(Button, fn(Drag) -> A),
}

/// One line of the instructions, and the inputs that it describes.
pub struct Binding<A: 'static>(pub &'static str, pub &'static [On<A>]);

/// Bindings under a heading.
pub struct Group<A: 'static>(pub &'static str, pub &'static [Binding<A>]);

/// A [`Group`] as the panel shows it: each line is the inputs and what they do.
pub struct Instructions {
    pub heading: &'static str,
    pub lines: Vec<(String, &'static str)>,
}

pub fn action_for<A: Copy>(groups: &[Group<A>], event: Event) -> Option<A> {
    let mut inputs = groups.iter().flat_map(|group| group.1).flat_map(|binding| binding.1);
    inputs.find_map(|on| match (on, event) {
        (&On::Key(bound, action), Event::Key(key)) if bound == key => Some(action),
        (&On::Char(bound, action), Event::Key(key)) if Key::Char(bound) == key => Some(action),
        (&On::Drag(bound, action), Event::Drag(button, drag)) if bound == button => {
            Some(action(drag))
        }
        _ => None,
    })
}

pub fn instructions<A>(groups: &[Group<A>]) -> Vec<Instructions> {
    let line =
        |binding: &Binding<A>| (binding.1.iter().map(On::label).dedup().join("  "), binding.0);
    let of = |group: &Group<A>| Instructions {
        heading: group.0,
        lines: group.1.iter().map(line).collect(),
    };
    groups.iter().map(of).collect()
}

impl<A> On<A> {
    fn label(&self) -> String {
        match *self {
            On::Char(' ', _) => "Space".into(),
            On::Char(character, _) => character.to_uppercase().collect(),
            On::Key(Key::Arrow(arrow), _) => format!("{arrow:?}"),
            On::Key(Key::ShiftArrow(_), _) => "Shift+arrow".into(),
            On::Key(Key::WheelUp | Key::WheelDown, _) => "Wheel".into(),
            On::Key(Key::PageUp, _) => "PgUp".into(),
            On::Key(Key::PageDown, _) => "PgDn".into(),
            On::Key(key, _) => format!("{key:?}"),
            On::Drag(Button::Left, _) => "Drag".into(),
            On::Drag(Button::ShiftLeft, _) => "Shift+drag".into(),
            On::Drag(Button::Right, _) => "Right drag".into(),
        }
    }
}
