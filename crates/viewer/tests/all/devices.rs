//! From what a keyboard and a wheel report to events.

use viewer::internal::{Arrow, Key, Keyboard, Modifier, Typed, Wheel};

fn events(batches: &[&[Typed]]) -> String {
    let mut keyboard = Keyboard::default();
    batches.iter().map(|batch| format!("{:?}", keyboard.events(batch))).collect()
}

#[test]
fn a_held_key_repeats_and_a_second_tap_does_not() {
    let (p, up) = (Typed::Char('p'), Typed::Released);
    assert_eq!(
        events(&[&[p], &[up, p], &[up], &[p, up]]),
        "[Key(Char('p'))][Repeat('p')][][Key(Char('p'))]"
    );
}

#[test]
fn one_shift_outlasts_the_other_and_the_keypad_follows_num_lock() {
    let shift = |side, is_down| Typed::Modifier(side, is_down);
    let both = [
        shift(Modifier::LeftShift, true),
        shift(Modifier::RightShift, true),
        shift(Modifier::RightShift, false),
    ];
    assert_eq!(events(&[&both, &[Typed::Key(Key::Tab)]]), "[][Key(ShiftTab)]");
    let left = Typed::Keypad(Key::Arrow(Arrow::Left));
    assert_eq!(events(&[&[left, left, Typed::Char('4')]]), "[Key(Arrow(Left)), Key(Char('4'))]");
}

#[test]
fn a_touchpad_moves_by_its_distance_and_a_wheel_by_its_notches() {
    let mut touchpad = Wheel::new(12.0, true);
    assert_eq!((0..60).map(|_| touchpad.notches(0.5, 1.0 / 60.0)).sum::<isize>(), 3);
    let mut wheel = Wheel::new(2.0, false);
    assert_eq!([-1.0, -1.0, 14.0].map(|up| wheel.notches(up, 0.0)), [0, -1, 7]);
}
