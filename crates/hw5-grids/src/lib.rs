#![doc = include_str!("../README.md")]

mod any_value;
mod csv;
#[doc(hidden)]
pub mod internal;
mod magic_square;
mod maximum_intensity_projection;
mod number;
mod pan_image;
mod remove_row_and_col;
mod value;
mod vol_slicer;
mod volume;
mod word_search;

pub use common::{Axis, AxisError, Grid, Pos, ShapeError, Step, Volume, grid, is_kings_tour};

pub use crate::csv::{
    CsvError, CsvErrorKind, CsvRow, CsvVolume, ShapeSource, read_csv_grid, read_csv_grid_from,
    read_csv_rows, read_csv_rows_from, read_csv_volume, read_csv_volume_from,
};
pub use any_value::{AnyValue, Integer};
pub use magic_square::{Line, MagicSquareError, is_magic_square, magic_sum};
pub use maximum_intensity_projection::{
    maximum_intensity_projection, plain_maximum_intensity_projection,
};
pub use number::Number;
pub use pan_image::{pan_image, plain_pan_image};
pub use remove_row_and_col::{destructive_remove_row_and_col, nondestructive_remove_row_and_col};
pub use value::Value;
pub use vol_slicer::{plain_vol_slicer, vol_slicer};
pub use volume::blur::{box_blur, box_blur_volume};
pub use volume::connected_parts::{Connectivity, connected_parts};
pub use volume::contours::{contour_lines, simplify_line};
pub use volume::correlation::SeedCorrelation;
pub use volume::edges::canny_edges;
pub use volume::gaussian::{gaussian_blur, gaussian_sigmas};
pub use volume::mesh::Mesh;
pub use volume::nearest::nearest_distances;
pub use volume::projection::{
    mean_intensity_projection, minimum_intensity_projection, rotated_maximum_projection,
    slab_maximum_projection, slab_mean_projection, slab_minimum_projection,
};
pub use volume::render::{
    BlockMaxima, Camera, Hit, Stop, Tissue, Transfer, render_tissue, render_volume,
};
pub use volume::reorder::{flip_axes, permute_axes};
pub use volume::runs::Run;
pub use volume::sampling::{Plane, Sampling, SourceRow, resample, sample_line, sample_plane};
pub use volume::voxel_set::{VoxelSet, dilate_regions, grow_seeds, shared_runs, surface_voxels};
pub use word_search::{
    Cell, Directions, ParseCellError, Placement, Puzzle, PuzzleError, PuzzleOptions, WordList,
    make_word_search, make_word_search_from, word_search_with_integer_wildcards,
};
