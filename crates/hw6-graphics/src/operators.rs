//! The arithmetic of points and vectors.

use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use crate::{Point, Vector};

macro_rules! operators {
    ($($left:ident $symbol:tt $right:ident = $output:ident, $trait:ident, $method:ident;)*) => {$(
        impl $trait<$right> for $left {
            type Output = $output;

            #[inline]
            fn $method(self, other: $right) -> $output {
                $output::new(self.x $symbol other.x, self.y $symbol other.y)
            }
        }
    )*};
}

operators! {
    Point + Vector = Point, Add, add;
    Point - Vector = Point, Sub, sub;
    Point - Point = Vector, Sub, sub;
    Vector + Vector = Vector, Add, add;
    Vector - Vector = Vector, Sub, sub;
}

impl Mul<f64> for Vector {
    type Output = Vector;

    #[inline]
    fn mul(self, factor: f64) -> Vector {
        Vector::new(self.x * factor, self.y * factor)
    }
}

impl Mul<Vector> for f64 {
    type Output = Vector;

    fn mul(self, vector: Vector) -> Vector {
        vector * self
    }
}

impl Div<f64> for Vector {
    type Output = Vector;

    fn div(self, divisor: f64) -> Vector {
        Vector::new(self.x / divisor, self.y / divisor)
    }
}

macro_rules! assignments {
    ($($left:ident $symbol:tt $right:ident, $trait:ident, $method:ident;)*) => {$(
        impl $trait<$right> for $left {
            fn $method(&mut self, other: $right) {
                *self = *self $symbol other;
            }
        }
    )*};
}

assignments! {
    Point + Vector, AddAssign, add_assign;
    Point - Vector, SubAssign, sub_assign;
    Vector + Vector, AddAssign, add_assign;
    Vector - Vector, SubAssign, sub_assign;
    Vector * f64, MulAssign, mul_assign;
    Vector / f64, DivAssign, div_assign;
}

impl Neg for Vector {
    type Output = Vector;

    fn neg(self) -> Vector {
        self * -1.0
    }
}
