#![doc = include_str!("../README.md")]

mod csv;
mod number;
mod pan_image;
mod projection;
mod vol_slicer;

pub use common::{Axis, Grid, Pos, ShapeError, Step, Volume, grid, is_kings_tour};

pub use crate::csv::{
    CsvError, CsvErrorKind, CsvRow, CsvVolume, ShapeSource, read_csv_grid, read_csv_rows,
    read_csv_volume,
};
pub use number::Number;
pub use pan_image::pan_image;
pub use projection::{
    maximum_intensity_projection, mean_intensity_projection, minimum_intensity_projection,
    rotated_maximum_projection, slab_maximum_projection, slab_mean_projection,
    slab_minimum_projection,
};
pub use vol_slicer::vol_slicer;
