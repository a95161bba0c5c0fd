//! The patient's weight, and the other measures of a body that an SUV may have been made with.

use crate::formats::dicom::describe::{Exam, units};
use crate::scan::NoSuv;

/// A weight over 1000 was entered in grams. The least is a mouse's.
pub fn kilograms(exam: &Exam) -> Result<f64, NoSuv> {
    let given = exam.weight.ok_or("it has no Patient's Weight")?;
    let kilograms = if given > 1000.0 { given / 1000.0 } else { given };
    (0.005..=500.0)
        .contains(&kilograms)
        .then_some(kilograms)
        .ok_or("its Patient's Weight is absurd")
}

/// It should be in metres, and is often entered in centimetres.
fn centimetres(exam: &Exam) -> Result<f64, NoSuv> {
    match exam.height.ok_or("it has no Patient's Size, which its kind of SUV needs")? {
        metres @ 0.3..2.6 => Ok(100.0 * metres),
        centimetres @ 30.0..260.0 => Ok(centimetres),
        _ => Err("its Patient's Size is absurd"),
    }
}

/// From kilograms and centimetres to what a man's and a woman's SUV is made with.
type Norm = fn(f64, f64) -> [f64; 2];

/// What takes another kind of SUV to that by body weight. The formulas are in PS3.3 C.8.9.1.1.3.
pub fn weight_over_norm(unit: &str, exam: &Exam) -> Result<f64, NoSuv> {
    let norm: Norm = match unit {
        units::SUV_LEAN => |weight, height| james(weight, height, 120.0),
        units::SUV_LEAN_128 => |weight, height| james(weight, height, 128.0),
        units::SUV_LEAN_JANMA => janmahasatian,
        units::SUV_IDEAL => |_, height| ideal_weight(height),
        units::SUV_SURFACE => |weight, height| [du_bois(weight, height); 2],
        "" => return Err("it has no Units"),
        _ => return Err("its Units or its SUV Type are no activity, counts or known kind of SUV"),
    };
    let (weight, height) = (kilograms(exam)?, centimetres(exam)?);
    if !(8.0..=100.0).contains(&body_mass_index(weight, height)) {
        return Err("its Patient's Weight is absurd for its Patient's Size");
    }
    let norm = match (exam.sex.as_str(), norm(weight, height)) {
        ("M", [man, _]) => man,
        ("F", [_, woman]) => woman,
        (sex, [man, woman]) if sex == "O" || man == woman => man.midpoint(woman),
        _ => return Err("it has no Patient's Sex, which its kind of SUV needs"),
    };
    (norm > 0.0)
        .then(|| weight / norm)
        .ok_or("its kind of SUV has no meaning at its Patient's Size")
}

fn body_mass_index(weight: f64, height: f64) -> f64 {
    weight / (height / 100.0).powi(2)
}

/// Lean body mass. The constant for men was misprinted as 120, and both are in use.
fn james(weight: f64, height: f64, for_men: f64) -> [f64; 2] {
    let square = (weight / height).powi(2);
    [1.10 * weight - for_men * square, 1.07 * weight - 148.0 * square]
}

/// Lean body mass.
fn janmahasatian(weight: f64, height: f64) -> [f64; 2] {
    let index = body_mass_index(weight, height);
    [6680.0 + 216.0 * index, 8780.0 + 244.0 * index].map(|divisor| 9270.0 * weight / divisor)
}

fn ideal_weight(height: f64) -> [f64; 2] {
    [48.0 + 1.06 * (height - 152.0), 45.5 + 0.91 * (height - 152.0)]
}

/// The body's surface in thousands of square centimetres, as a kilogram is a thousand grams.
fn du_bois(weight: f64, height: f64) -> f64 {
    0.07184 * height.powf(0.725) * weight.powf(0.425)
}
