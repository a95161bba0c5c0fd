//! The view, the layout and the planes. They know no scan, so edits that clash are found before one is read.

use std::mem::discriminant;

use common::Axis;

use super::view::{Cuts, Layout, Projection, Ramp, Rendering, View};
use crate::scan::Error;
use crate::space::Turn;

#[derive(Clone)]
pub struct Arrangement {
    pub view: View,
    pub layout: Layout,
    pub axis: Axis,
    pub turn: Option<Turn>,
}

/// An edit of the arrangement. Whatever does not suit it gives way.
#[derive(Clone, Debug, PartialEq)]
pub enum Arrange {
    View(View),
    Layout(Layout),
    Columns(usize),
    Axis(Axis),
    Turn(Option<Turn>),
    /// Each of these two keeps what the other has set.
    Project(Projection),
    Slab(usize),
    /// The MIP, turned by so many degrees from the view along the axis.
    Spin(f64),
    /// Turns it further, or starts to. A rendering stays as it is.
    SpinOn(f64),
    /// Each of these asks for a rendering, and keeps the rest of one that is there.
    Render,
    Ramp(Ramp),
    Camera([f64; 2]),
    Clip,
    Carve,
    /// Takes back an edit of this sort, whatever its value was.
    Leave(Box<Arrange>),
}

impl Default for Arrangement {
    fn default() -> Self {
        Self { view: View::Slice, layout: Layout::Single, axis: Axis::Z, turn: None }
    }
}

impl Arrangement {
    pub fn apply(&mut self, edit: &Arrange) -> Result<(), Error> {
        let (projection, thickness) = self.view.as_slab();
        let rendering = self.view.rendering().unwrap_or(Rendering::new(Ramp::Auto));
        match *edit {
            Arrange::View(view) => self.set_view(view),
            Arrange::Layout(ref layout) => self.set_layout(layout.clone()),
            Arrange::Columns(count) => match &mut self.layout {
                Layout::Montage { columns, .. } => *columns = Some(count),
                _ => return Err(Error::bad_setting("--columns is for --montage or --cuts")),
            },
            Arrange::Axis(axis) => self.look_along(axis),
            Arrange::Turn(turn) => self.turn = turn,
            Arrange::Project(projection) => self.set_view(View::Slab { projection, thickness }),
            Arrange::Slab(slices) => {
                self.set_view(View::Slab { projection, thickness: Some(slices) });
            }
            Arrange::Spin(degrees) => {
                self.set_view(View::MIP);
                self.spin(degrees);
            }
            Arrange::SpinOn(_) if self.view.is_rendered() => {}
            Arrange::SpinOn(degrees) => self.spin(degrees),
            Arrange::Render => self.set_view(View::Render(rendering)),
            Arrange::Ramp(ramp) => self.set_view(View::Render(Rendering { ramp, ..rendering })),
            Arrange::Camera([azimuth, elevation]) => {
                self.set_view(View::Render(Rendering { azimuth, elevation, ..rendering }));
            }
            Arrange::Clip => self.set_view(View::Render(Rendering { clip: true, ..rendering })),
            Arrange::Carve => self.set_view(View::Render(Rendering { carve: true, ..rendering })),
            Arrange::Leave(ref edit) => self.leave(edit),
        }
        Ok(())
    }

    /// Whether what an edit of this sort asks for is so. A later edit that ends it clashes with it.
    pub fn holds(&self, edit: &Arrange) -> bool {
        match (edit, &self.layout) {
            (Arrange::View(view), _) => discriminant(view) == discriminant(&self.view),
            (Arrange::Layout(Layout::Montage { cuts, .. }), Layout::Montage { cuts: own, .. }) => {
                discriminant(cuts) == discriminant(own)
            }
            (Arrange::Layout(layout), own) => layout == own,
            (Arrange::Columns(_), own) => own.is_montage(),
            (Arrange::Turn(Some(turn)), own) => *turn == Turn::UPRIGHT || !own.is_upright(),
            (Arrange::Project(projection), _) => {
                matches!(self.view, View::Slab { .. } | View::Spin { .. })
                    && self.view.as_slab().0 == *projection
            }
            (Arrange::Slab(_), _) => self.view.as_slab().1.is_some(),
            (Arrange::Spin(_), _) => matches!(self.view, View::Spin { .. }),
            (Arrange::Render | Arrange::Ramp(_) | Arrange::Camera(_), _) => self.view.is_rendered(),
            (Arrange::Clip, _) => self.view.rendering().is_some_and(|rendering| rendering.clip),
            (Arrange::Carve, _) => self.view.rendering().is_some_and(|rendering| rendering.carve),
            (
                Arrange::Axis(_) | Arrange::Turn(None) | Arrange::SpinOn(_) | Arrange::Leave(_),
                _,
            ) => false,
        }
    }

    fn leave(&mut self, edit: &Arrange) {
        let holds = self.holds(edit);
        match (edit, &mut self.view, &mut self.layout) {
            (Arrange::Turn(Some(Turn::UPRIGHT)), ..) => self.turn = None,
            (Arrange::Turn(_), ..) => self.turn = self.turn.and(Some(Turn::UPRIGHT)),
            (Arrange::Layout(layout), _, own) if discriminant(layout) == discriminant(own) => {
                *own = Layout::Single;
            }
            (Arrange::Columns(_), _, Layout::Montage { columns, .. }) => *columns = None,
            (Arrange::Camera(_), View::Render(own), _) => [own.azimuth, own.elevation] = [0.0; 2],
            (Arrange::Clip, View::Render(own), _) => own.clip = false,
            (Arrange::Carve, View::Render(own), _) => own.carve = false,
            (Arrange::Spin(_), ..) if holds => self.set_view(View::MIP),
            _ if holds => self.set_view(View::Slice),
            _ => {}
        }
    }

    fn set_view(&mut self, view: View) {
        if !view.suits(&self.layout) {
            self.layout = Layout::Single;
        }
        if matches!(view, View::Spin { .. }) {
            self.axis = Axis::Y;
        }
        self.view = view;
    }

    fn set_layout(&mut self, layout: Layout) {
        if !self.view.suits(&layout) {
            self.view = if View::MIP.suits(&layout) { View::MIP } else { View::Slice };
        }
        self.layout = layout;
    }

    fn look_along(&mut self, axis: Axis) {
        self.axis = axis;
        if matches!(self.view, View::Spin { .. }) {
            self.view = View::MIP;
        }
        // Coordinates along one axis mean nothing along another.
        if let Layout::Montage { cuts: cuts @ Cuts::At(_), .. } = &mut self.layout {
            *cuts = Cuts::USUAL;
        }
    }

    fn spin(&mut self, degrees: f64) {
        let from = match self.view {
            View::Spin { degrees } => degrees,
            _ if self.axis == Axis::X => 90.0,
            _ => 0.0,
        };
        self.set_view(View::spin(from + degrees % 360.0));
    }
}
