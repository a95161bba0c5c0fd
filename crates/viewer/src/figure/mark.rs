//! Measurements at places in the world.

use common::Axis;

use crate::space::Place;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Ruler([Place; 2]),
    /// It lies in the plane that is seen along `axis`.
    Circle {
        centre: Place,
        radius: f64,
        axis: Axis,
    },
}

impl Mark {
    /// Where the drag that drew it began.
    pub fn start(self) -> Place {
        match self {
            Self::Ruler([start, _]) | Self::Circle { centre: start, .. } => start,
        }
    }
}
