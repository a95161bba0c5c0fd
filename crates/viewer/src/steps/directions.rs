//! `--as directions`: a field of vectors, such as a diffusion tensor's main direction, as colours.

use std::sync::Arc;

use common::Volume;
use itertools::{Itertools, izip};

use super::step::{Input, Made, Operation, StepRow, Work};
use crate::scan::memory::zeroed;
use crate::scan::{Content, Error, ErrorKind, Recipe, Voxels};
use crate::space::{Affine, Vec3};

pub static DIRECTIONS: StepRow = StepRow {
    flag: "--directions",
    value: "",
    help: "colour three frames as a vector: red is left and right, green front and back, blue up and down",
    work: Work::Values,
    repeats: false,
    parse: |_| Some((String::new(), Arc::new(Directions))),
};

struct Directions;

impl Operation for Directions {
    fn apply(&self, input: &Input) -> Result<Made, Error> {
        let (source, scan) = (input.source.clone(), Arc::clone(input.scan()));
        scan.check_is_grey()?;
        let Some(axes) = scan.details().frame_axis.vector_axes.filter(|_| scan.frames() == 3)
        else {
            let cause =
                format!("is no field of directions, which has 3 frames; it has {}", scan.frames());
            return Err(scan.error(ErrorKind::Shape, cause));
        };
        let mut recipe = Recipe::like(&scan).of_real_values(3).in_acquired_order();
        (recipe.extent.frames, recipe.details) = (1, scan.header().1.of_grid());
        recipe.details.is_color = true;
        let make = move |_| {
            let parts: Vec<Volume<f32>> =
                (0..3).map(|frame| source.at(frame)?.reals()).try_collect()?;
            let channels: Result<Vec<Volume<u8>>, _> =
                (0..3).map(|_| zeroed(parts[0].shape())).collect();
            let mut channels = channels.map_err(|fault| fault.in_file(scan.path()))?;
            let vectors = izip!(parts[0].as_slice(), parts[1].as_slice(), parts[2].as_slice());
            for (voxel, (&i, &j, &k)) in vectors.enumerate() {
                let color = color_of(Vec3([i, j, k].map(f64::from)), &axes);
                channels
                    .iter_mut()
                    .zip(color)
                    .for_each(|(channel, level)| channel.as_mut_slice()[voxel] = level);
            }
            Ok(Voxels::U8(channels))
        };
        Ok(Made::new(recipe.scan(Box::new(make), input.progress)?).holding(Content::Anatomy, None))
    }
}

/// A length of 1 or more is the brightest, and NaN is black.
fn color_of(vector: Vec3, axes: &Affine) -> [u8; 3] {
    let in_world = axes.apply_to_step(vector);
    in_world.0.map(|part| (255.0 * part.abs() / in_world.length().max(1.0)).round() as u8)
}
