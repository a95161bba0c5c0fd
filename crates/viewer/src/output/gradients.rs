//! FSL's `.bval` and `.bvec`, and the frames that they describe.

use itertools::Itertools;

use crate::scan::Weighting;
use crate::space::Affine;

#[derive(Default)]
pub struct Gradients {
    /// Those that were asked for, less any that were derived from the others.
    pub frames: Vec<usize>,
    pub bval: Option<String>,
    pub bvec: Option<String>,
    pub warnings: Vec<String>,
}

impl Gradients {
    /// `weightings` are those of all the scan's frames, and `affine` is the written file's.
    pub fn of(weightings: &[Weighting], asked: &[usize], affine: &Affine) -> Self {
        let has = |test: fn(Weighting) -> bool| asked.iter().any(|&frame| test(weightings[frame]));
        // Trace images would spoil a fit to directions. Without those, they are the measurements.
        let keeps_traces = !has(Weighting::is_along_one_direction);
        let (frames, derived): (Vec<usize>, Vec<usize>) =
            asked.iter().partition(|&&frame| match weightings[frame] {
                Weighting::Derived => false,
                Weighting::Trace(_) => keeps_traces,
                Weighting::Directed(..) | Weighting::Unknown(..) => true,
            });
        let has_traces = has(|weighting| matches!(weighting, Weighting::Trace(_)));
        if !derived.is_empty() && keeps_traces && !has_traces {
            let warning = "It is derived from a diffusion series, and so gets no .bval or .bvec";
            return Self {
                frames: asked.to_vec(),
                warnings: vec![warning.into()],
                ..Self::default()
            };
        }

        let mut warnings = Vec::new();
        if !derived.is_empty() {
            warnings.push(format!(
                "Left out as derived from the others: frame {}; --frame writes one",
                derived.iter().join(", ")
            ));
        }
        let (b_values, ways): (Vec<_>, Vec<_>) =
            frames.iter().map(|&frame| gradient(weightings[frame], affine)).unzip();
        let bval = b_values.into_iter().collect::<Option<Vec<_>>>().map(line);
        let bvec = match ways.into_iter().collect::<Result<Vec<_>, _>>() {
            Ok(ways) => Some((0..3).map(|axis| line(ways.iter().map(|way| way[axis]))).collect()),
            Err(why) => {
                let lacking = if bval.is_some() { ".bvec" } else { ".bval or .bvec" };
                warnings.push(format!("It gets no {lacking}, as {why}"));
                None
            }
        };
        Self { frames, bval, bvec, warnings }
    }
}

/// A frame's b-value, and its direction or why that cannot be written.
fn gradient(
    weighting: Weighting,
    affine: &Affine,
) -> (Option<f64>, Result<[f64; 3], &'static str>) {
    match weighting {
        Weighting::Trace(b_value) => (Some(b_value), Ok([0.0; 3])),
        Weighting::Directed(b_value, way) if affine.is_sheared() && way.length() > 0.0 => {
            (Some(b_value), Err("its affine is sheared; --upright mends that"))
        }
        Weighting::Directed(b_value, way) => {
            (Some(b_value), Ok(affine.fsl_axes().steps.map(|axis| way.dot(axis))))
        }
        Weighting::Unknown(b_value, why) if !why.is_empty() => (b_value, Err(why)),
        Weighting::Unknown(..) | Weighting::Derived => (None, Err("a frame has no b-value")),
    }
}

/// Adding zero takes the sign off a negative zero.
fn line(values: impl IntoIterator<Item = f64>) -> String {
    values.into_iter().map(|value| (value * 1e6).round() / 1e6 + 0.0).join(" ") + "\n"
}
