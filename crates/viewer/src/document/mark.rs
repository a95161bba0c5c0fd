//! Measurements at places in the world.

use common::Axis;

use crate::space::Place;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Ruler([Place; 2]),
    /// Its vertex is the middle place.
    Angle([Place; 3]),
    /// It lies in the plane that is seen along `axis`.
    Circle {
        centre: Place,
        radius: f64,
        axis: Axis,
    },
}

impl Mark {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ruler(_) => "Ruler",
            Self::Angle(_) => "Angle",
            Self::Circle { .. } => "Circle",
        }
    }

    pub fn map(self, moved: impl Fn(Place) -> Place) -> Self {
        match self {
            Self::Ruler(ends) => Self::Ruler(ends.map(moved)),
            Self::Angle(corners) => Self::Angle(corners.map(moved)),
            Self::Circle { centre, radius, axis } => {
                Self::Circle { centre: moved(centre), radius, axis }
            }
        }
    }

    /// A ruler's middle, an angle's vertex or a circle's centre.
    pub fn middle(self) -> Place {
        match self {
            Self::Ruler([from, to]) => Place((from.0 + to.0) * 0.5),
            Self::Angle([_, place, _]) | Self::Circle { centre: place, .. } => place,
        }
    }

    /// The angle at the second of three places.
    pub fn degrees([from, vertex, to]: [Place; 3]) -> f64 {
        let [one, other] = [from, to].map(|end| end.0 - vertex.0);
        one.cross(other).length().atan2(one.dot(other)).to_degrees()
    }

    /// The ends of its lines, or its centre.
    pub fn places(&self) -> &[Place] {
        match self {
            Self::Ruler(ends) => ends,
            Self::Angle(corners) => corners,
            Self::Circle { centre, .. } => std::slice::from_ref(centre),
        }
    }
}
