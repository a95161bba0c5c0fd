//! The table of steps. Each row is a flag of a layer, and a setting at the prompt.

use super::step::StepRow;
use super::{
    correlate, crop, directions, drawing, frames, morphology, over_time, parts, regrid, smooth,
    stack, suv,
};

pub static STEPS: &[&StepRow] = &[
    &suv::TO_SUV,
    &smooth::SMOOTH,
    &morphology::DILATE,
    &morphology::ERODE,
    &morphology::FILL_HOLES,
    &parts::LARGEST,
    &parts::PARTS,
    &regrid::RESAMPLE,
    &crop::CROP,
    &regrid::REORIENT,
    &frames::FRAMES,
    &over_time::OVER_TIME,
    &stack::STACK,
    &correlate::CORRELATE,
    &directions::DIRECTIONS,
    &drawing::BALL,
    &drawing::GROW,
    &drawing::FILL_BETWEEN,
    &drawing::FROM_SEEDS,
    &drawing::RENAME,
    &drawing::RECOLOR,
    &drawing::MERGE,
    &drawing::DRAWN,
];
