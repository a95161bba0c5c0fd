#![doc = include_str!("../README.md")]

mod boxed;
mod canvas;
mod clip;
mod color;
mod dashes;
mod deflate;
mod draw;
mod file;
mod geometry;
mod inset;
#[doc(hidden)]
pub mod internal;
mod magnify;
mod operators;
mod outline;
mod paper;
mod pdf;
mod picture_size;
mod pixmap;
mod polyline;
mod star;
mod stroke;
mod sudoku;
mod svg;
mod text;
mod ticks;
mod without_import;

pub use common::{Grid, Pos, ShapeError, Step, grid, is_kings_tour};

pub use canvas::Canvas;
pub use color::{Color, ColorMap, ParseColorError, ParseColorMapError};
pub use draw::Draw;
pub use geometry::{Ellipse, Point, Rect, Size, Vector};
pub use inset::Inset;
pub use paper::Paper;
pub use pdf::Pdf;
pub use picture_size::{MAX_PICTURE_SIDE, PictureSizeError};
pub use pixmap::{AnimatedPng, Pixmap};
pub use star::{StarError, draw_star};
pub use stroke::Stroke;
pub use sudoku::{SudokuError, draw_sudoku_board, sudoku_box_shape};
pub use svg::Svg;
pub use text::{Align, TextStyle, VerticalAlign, has_glyph};
pub use ticks::round_ticks;
