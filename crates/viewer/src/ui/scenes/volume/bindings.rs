//! The controls.

use common::Axis;
use hw6_graphics::Point;

use super::drawing::toolbox::Tool;
use super::tool::Kind;
use crate::document::Verdict;
use crate::scan::Window;
use crate::ui::input::{Arrow, Button, Drag, Group, Key, On, bind, essential, group};
use crate::ui::picker::Purpose;

#[derive(Clone, Copy)]
pub enum Action {
    Press(Shortcut),
    Point(Gesture),
    /// To a scan of the cohort, or a series of the folder, so many on.
    MoveSubject(isize),
    MoveSeries(isize),
    /// Takes up a drawing tool, or puts it down if it is in hand.
    Take(Tool),
    PrintCommand,
    Prompt,
    /// Opens the list of files.
    Browse(Purpose),
    /// To a row of the list so many on. With no list, the clusters are listed.
    MoveEntry(isize),
    Undo,
    Redo,
}

/// What a key does that needs to know nothing of pixels.
#[derive(Clone, Copy)]
pub enum Shortcut {
    Look(Axis),
    TogglePlanes,
    ToggleMontage,
    ToggleNeurological,
    ToggleUpright,
    ToggleCrosshair,
    Step(isize),
    Frame(isize),
    TogglePlaying,
    TogglePlot,
    TogglePlottingRegion,
    ToggleProjection,
    NextProjection,
    Thinner,
    Thicker,
    Spin(f64),
    ToggleSpinning,
    ToggleRendering,
    ToggleClip,
    Zoom(f64),
    ToggleBlocky,
    SetWindow(Option<Window>),
    NextLayer,
    ToggleHidden,
    Fade,
    ToggleOutline,
    MoveThreshold(f64),
    /// Takes up a tool, or puts it down if it is in hand.
    Measure(Kind),
    ToggleBall,
    /// Whether what a step proposes is kept.
    Settle(bool),
    /// Gives the scan this verdict, or takes it back if it has it.
    Judge(Verdict),
}

/// A change that depends on where the panes are.
#[derive(Clone, Copy)]
pub enum Gesture {
    /// A step in the plane under the pointer.
    Scroll(isize),
    Pan(f64, f64),
    /// Moves the crosshair, turns a rendering, or else pans.
    Grab(Drag),
    DragPan(Drag),
    PlaceCursor(Point),
    ZoomAtPointer(f64),
    AdjustWindow(Drag),
    Ruler(Drag),
    Circle(Drag),
    RemoveMark(Point),
}

#[rustfmt::skip]
pub const BINDINGS: &[Group<Action>] = {
    use {Action::{Press as E, Point as P, *}, Arrow::*, Shortcut::*, Gesture::*};
    &[
        group("Slices", &[
            essential("Axis 0, 1, 2", &[On::Char('x', E(Look(Axis::X))), On::Char('y', E(Look(Axis::Y))), On::Char('z', E(Look(Axis::Z)))]),
            essential("One slice", &[
                On::Key(Key::Arrow(Up), E(Step(-1))), On::Key(Key::Arrow(Down), E(Step(1))),
                On::Key(Key::WheelUp, P(Scroll(-1))), On::Key(Key::WheelDown, P(Scroll(1))),
            ]),
            bind("Ten slices", &[On::Key(Key::PageUp, E(Step(-10))), On::Key(Key::PageDown, E(Step(10)))]),
            bind("First, last slice", &[On::Key(Key::Home, E(Step(isize::MIN))), On::Key(Key::End, E(Step(isize::MAX)))]),
            bind("Place the cursor", &[On::Click(Button::Left, |point| P(PlaceCursor(point)))]),
            bind("Three planes or one", &[On::Char('v', E(TogglePlanes))]),
            bind("Montage", &[On::Char('g', E(ToggleMontage))]),
            bind("Upright, with handles to turn", &[On::Tap('j', E(ToggleUpright))]),
            bind("Hide or show the cursor", &[On::Key(Key::Ctrl('x'), E(ToggleCrosshair))]),
            bind("Swap left and right", &[On::Tap('/', E(ToggleNeurological))]),
        ]),
        group("Projections and 3D", &[
            essential("Slice or MIP", &[On::Char('m', E(ToggleProjection))]),
            bind("Maximum, minimum, mean", &[On::Char('n', E(NextProjection))]),
            bind("Thinner, thicker slab", &[On::Char('[', E(Thinner)), On::Char(']', E(Thicker))]),
            bind("Shaded 3D", &[On::Tap('e', E(ToggleRendering))]),
            bind("Cut 3D at the cursor", &[On::Tap('k', E(ToggleClip))]),
            bind("Turn the MIP or 3D", &[On::Key(Key::Arrow(Left), E(Spin(-5.0))), On::Key(Key::Arrow(Right), E(Spin(5.0)))]),
            bind("Turn by itself", &[On::Char(' ', E(ToggleSpinning))]),
        ]),
        group("Picture", &[
            essential("Pan", &[On::Char('w', P(Pan(0.0, -1.0))), On::Char('a', P(Pan(-1.0, 0.0))), On::Char('s', P(Pan(0.0, 1.0))), On::Char('d', P(Pan(1.0, 0.0)))]),
            bind("Pan", &[
                On::Key(Key::ShiftArrow(Up), P(Pan(0.0, -1.0))), On::Key(Key::ShiftArrow(Left), P(Pan(-1.0, 0.0))),
                On::Key(Key::ShiftArrow(Down), P(Pan(0.0, 1.0))), On::Key(Key::ShiftArrow(Right), P(Pan(1.0, 0.0))),
            ]),
            bind("Pan, move cursor, turn 3D", &[On::Drag(Button::Left, |drag| P(Grab(drag)))]),
            bind("Pan that pane", &[On::Drag(Button::Middle, |drag| P(DragPan(drag)))]),
            bind("Zoom at the cursor", &[On::Char('+', E(Zoom(1.25))), On::Char('=', E(Zoom(1.25))), On::Char('-', E(Zoom(0.8)))]),
            bind("Zoom at the pointer", &[On::Key(Key::CtrlWheelUp, P(ZoomAtPointer(1.25))), On::Key(Key::CtrlWheelDown, P(ZoomAtPointer(0.8)))]),
            bind("Blocky or smooth", &[On::Char('b', E(ToggleBlocky))]),
            bind("Print this view's command", &[On::Tap('c', PrintCommand)]),
        ]),
        group("Window and level", &[
            bind("Adjust it, or the 3D ramp", &[On::Drag(Button::Right, |drag| P(AdjustWindow(drag)))]),
            bind("Brain, soft, bone, lung", &[
                On::Char('1', E(SetWindow(Some(Window::BRAIN)))), On::Char('2', E(SetWindow(Some(Window::SOFT_TISSUE)))),
                On::Char('3', E(SetWindow(Some(Window::BONE)))), On::Char('4', E(SetWindow(Some(Window::LUNG)))),
            ]),
            bind("First window", &[On::Char('0', E(SetWindow(None)))]),
        ]),
        group("Layers", &[
            bind("Pick the next layer", &[On::Tap('l', E(NextLayer))]),
            bind("Hide or show it", &[On::Tap('u', E(ToggleHidden))]),
            bind("Fade it", &[On::Char('f', E(Fade))]),
            bind("Outline or fill it", &[On::Tap('o', E(ToggleOutline))]),
            bind("Lower, raise its threshold", &[On::Char('(', E(MoveThreshold(-1.0))), On::Char(')', E(MoveThreshold(1.0)))]),
        ]),
        group("Measuring", &[
            bind("Ruler", &[On::Drag(Button::ShiftLeft, |drag| P(Ruler(drag)))]),
            bind("Circle, with statistics", &[On::Drag(Button::CtrlLeft, |drag| P(Circle(drag)))]),
            bind("Ruler, by clicks", &[On::Key(Key::Ctrl('r'), E(Measure(Kind::Ruler)))]),
            bind("Angle, by clicks", &[On::Key(Key::Ctrl('a'), E(Measure(Kind::Angle)))]),
            bind("Circle, by clicks", &[On::Key(Key::Ctrl('e'), E(Measure(Kind::Circle)))]),
            bind("Remove the nearest", &[On::Click(Button::ShiftLeft, |point| P(RemoveMark(point)))]),
        ]),
        group("Drawing", &[
            bind("Brush, eraser", &[On::Tap('5', Take(Tool::Brush)), On::Tap('6', Take(Tool::Eraser))]),
            bind("Lasso that fills, or cuts", &[On::Tap('7', Take(Tool::Lasso)), On::Tap('8', Take(Tool::Scissors))]),
            bind("Grow from a click", &[On::Tap('9', Take(Tool::Grow))]),
            bind("Keep, remove an island", &[On::Key(Key::Ctrl('k'), Take(Tool::KeepIsland)), On::Key(Key::Ctrl('d'), Take(Tool::RemoveIsland))]),
            bind("Smaller, larger brush", &[On::Char('[', E(Thinner)), On::Char(']', E(Thicker))]),
            bind("Flat brush or ball", &[On::Key(Key::Ctrl('b'), E(ToggleBall))]),
            bind("Place the cursor meanwhile", &[On::Click(Button::CtrlLeft, |point| P(PlaceCursor(point)))]),
            bind("Keep, discard a result", &[On::Key(Key::Enter, E(Settle(true))), On::Key(Key::Delete, E(Settle(false)))]),
        ]),
        group("Time and other scans", &[
            bind("Previous, next frame", &[On::Char(',', E(Frame(-1))), On::Char('.', E(Frame(1)))]),
            bind("Play the frames", &[On::Tap('q', E(TogglePlaying))]),
            bind("Plot the time course", &[On::Tap('t', E(TogglePlot))]),
            bind("Plot the region or voxel", &[On::Key(Key::Ctrl('t'), E(TogglePlottingRegion))]),
            bind("Previous, next scan", &[On::Char('<', MoveSubject(-1)), On::Char('>', MoveSubject(1))]),
            bind("Good, doubtful, bad scan", &[On::Tap('*', E(Judge(Verdict::Good))), On::Tap('?', E(Judge(Verdict::Doubtful))), On::Tap('!', E(Judge(Verdict::Bad)))]),
            bind("Previous, next series", &[On::Char('{', MoveSeries(-1)), On::Char('}', MoveSeries(1))]),
        ]),
        group("Commands", &[
            essential("Type any setting", &[On::Tap(':', Prompt)]),
            bind("Open a scan", &[On::Key(Key::Ctrl('o'), Browse(Purpose::Open))]),
            bind("Add a layer", &[On::Key(Key::Ctrl('l'), Browse(Purpose::Overlay))]),
            bind("Save as", &[On::Key(Key::Ctrl('s'), Browse(Purpose::Save))]),
            bind("Next, previous peak", &[On::Key(Key::Ctrl('n'), MoveEntry(1)), On::Key(Key::Ctrl('p'), MoveEntry(-1))]),
            bind("Undo", &[On::Key(Key::Ctrl('z'), Undo)]),
            bind("Redo", &[On::Key(Key::CtrlShift('z'), Redo)]),
        ]),
    ]
};
