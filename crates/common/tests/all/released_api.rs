//! Every public item of release `0b4c5f3`, used as a program may use it. The check is that this
//! compiles. A release adds lines here, and none changes one.
#![allow(unused, clippy::all, clippy::pedantic, reason = "it spells signatures out, and is never run")]

use std::convert::TryInto;
use std::fmt::Debug;
use std::fmt::Display;
use std::hash::Hash;
use std::ops::Add;
use std::ops::Index;
use std::ops::IndexMut;
use std::ops::Mul;
use std::ops::Neg;
use std::ops::Sub;
use std::str::FromStr;

use common::{
    Axis, AxisError, Grid, Pos, ShapeError, Step, Volume, grid, is_kings_tour, is_tour,
};

mod of_axis {
    use super::*;
    fn variants(this: Axis) {
        match this {
            Axis::X => {}
            Axis::Y => {}
            Axis::Z => {}
        }
    }
    const _: [Axis; 3] = Axis::ALL;
    const fn index(this: Axis) -> usize { Axis::index(this) }
    const fn image_axes(this: Axis) -> (Axis, Axis) { Axis::image_axes(this) }
    fn traits_0(this: Axis) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash + PartialOrd + Ord + TryFrom<usize> { this }
}

mod of_axis_error {
    use super::*;
    fn traits_0(this: AxisError) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Display + std::error::Error { this }
}

mod of_grid {
    use super::*;
    fn filled<T: Clone>(rows: usize, cols: usize, value: T) -> Grid<T> { Grid::filled(rows, cols, value) }
    fn from_fn<T>(rows: usize, cols: usize, cell: impl FnMut(Pos) -> T) -> Grid<T> { Grid::from_fn(rows, cols, cell) }
    fn from_vec<T>(rows: usize, cols: usize, cells: Vec<T>) -> Result<Grid<T>, ShapeError> { Grid::from_vec(rows, cols, cells) }
    fn from_rows<T>(rows: Vec<Vec<T>>) -> Result<Grid<T>, ShapeError> { Grid::from_rows(rows) }
    fn to_rows<T: Clone>(this: &Grid<T>) -> Vec<Vec<T>> { Grid::to_rows(this) }
    fn rows<T>(this: &Grid<T>) -> usize { Grid::rows(this) }
    fn cols<T>(this: &Grid<T>) -> usize { Grid::cols(this) }
    fn shape<T>(this: &Grid<T>) -> (usize, usize) { Grid::shape(this) }
    fn len<T>(this: &Grid<T>) -> usize { Grid::len(this) }
    fn is_empty<T>(this: &Grid<T>) -> bool { Grid::is_empty(this) }
    fn get<T>(this: &Grid<T>, pos: impl Into<Pos>) -> Option<&T> { Grid::get(this, pos) }
    fn get_mut<T>(this: &mut Grid<T>, pos: impl Into<Pos>) -> Option<&mut T> { Grid::get_mut(this, pos) }
    fn row<T>(this: &Grid<T>, row: usize) -> &[T] { Grid::row(this, row) }
    fn row_mut<T>(this: &mut Grid<T>, row: usize) -> &mut [T] { Grid::row_mut(this, row) }
    fn iter_rows<T>(this: &Grid<T>) -> impl ExactSizeIterator<Item = &[T]> + DoubleEndedIterator + Clone { Grid::iter_rows(this) }
    fn iter_rows_mut<T>(this: &mut Grid<T>) -> impl ExactSizeIterator<Item = &mut [T]> { Grid::iter_rows_mut(this) }
    fn col<T>(this: &Grid<T>, col: usize) -> impl ExactSizeIterator<Item = &T> + DoubleEndedIterator + Clone { Grid::col(this, col) }
    fn iter_cols<T>(this: &Grid<T>) -> impl ExactSizeIterator<Item = impl ExactSizeIterator<Item = &T> + DoubleEndedIterator + Clone> + DoubleEndedIterator + Clone { Grid::iter_cols(this) }
    fn iter<T>(this: &Grid<T>) -> std::slice::Iter<'_, T> { Grid::iter(this) }
    fn iter_mut<T>(this: &mut Grid<T>) -> std::slice::IterMut<'_, T> { Grid::iter_mut(this) }
    fn positions<T>(this: &Grid<T>) -> impl ExactSizeIterator<Item = Pos> + DoubleEndedIterator + Clone { Grid::positions(this) }
    fn indexed<T>(this: &Grid<T>) -> impl ExactSizeIterator<Item = (Pos, &T)> + DoubleEndedIterator { Grid::indexed(this) }
    fn step<T>(this: &Grid<T>, pos: Pos, step: Step) -> Option<Pos> { Grid::step(this, pos, step) }
    fn neighbors<T>(this: &Grid<T>, pos: Pos) -> impl Iterator<Item = Pos> + Clone { Grid::neighbors(this, pos) }
    fn orthogonal_neighbors<T>(this: &Grid<T>, pos: Pos) -> impl Iterator<Item = Pos> + Clone { Grid::orthogonal_neighbors(this, pos) }
    fn position_of<T: PartialEq>(this: &Grid<T>, value: &T) -> Option<Pos> { Grid::position_of(this, value) }
    fn swap<T>(this: &mut Grid<T>, a: impl Into<Pos>, b: impl Into<Pos>) { Grid::swap(this, a, b) }
    fn map<T, U>(this: &Grid<T>, convert: impl FnMut(&T) -> U) -> Grid<U> { Grid::map(this, convert) }
    fn as_slice<T>(this: &Grid<T>) -> &[T] { Grid::as_slice(this) }
    fn as_mut_slice<T>(this: &mut Grid<T>) -> &mut [T] { Grid::as_mut_slice(this) }
    fn into_vec<T>(this: Grid<T>) -> Vec<T> { Grid::into_vec(this) }
    fn transposed<T: Clone>(this: &Grid<T>) -> Grid<T> { Grid::transposed(this) }
    fn turned_right<T: Clone>(this: &Grid<T>) -> Grid<T> { Grid::turned_right(this) }
    fn turned_left<T: Clone>(this: &Grid<T>) -> Grid<T> { Grid::turned_left(this) }
    fn traits_0<T: Send>(this: Grid<T>) -> impl Send { this }
    fn traits_1<T: Sync>(this: Grid<T>) -> impl Sync { this }
    fn traits_2<T: Clone>(this: Grid<T>) -> impl Clone { this }
    fn traits_3<T: PartialEq>(this: Grid<T>) -> impl PartialEq { this }
    fn traits_4<T: Eq>(this: Grid<T>) -> impl Eq { this }
    fn traits_5<T: Hash>(this: Grid<T>) -> impl Hash { this }
    fn traits_6<T>(this: Grid<T>) -> impl Default + IntoIterator { this }
    fn traits_7<T, const ROWS: usize, const COLS: usize>(this: Grid<T>) -> impl From<[[T; COLS]; ROWS]> { this }
    fn traits_8<T, P: Into<Pos>>(this: Grid<T>) -> impl Index<P> + IndexMut<P> { this }
    fn traits_9<'a, T>(this: &'a Grid<T>) -> impl IntoIterator { this }
    fn traits_10<'a, T>(this: &'a mut Grid<T>) -> impl IntoIterator { this }
    fn traits_11(this: Grid<char>) -> impl FromStr { this }
    fn traits_12<T: Display>(this: Grid<T>) -> impl Display { this }
    fn traits_13<T: Debug>(this: Grid<T>) -> impl Debug { this }
}

mod of_pos {
    use super::*;
    fn fields(Pos { row, col }: Pos) -> (usize, usize) { (row, col) }
    const fn new(row: usize, col: usize) -> Pos { Pos::new(row, col) }
    fn step_within(this: Pos, step: Step, arg2: (usize, usize)) -> Option<Pos> { Pos::step_within(this, step, arg2) }
    fn traits_0(this: Pos) -> impl Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq + Hash + PartialOrd + Ord + From<(usize, usize)> + Display + Sub { this }
}

mod of_shape_error {
    use super::*;
    fn variants(this: ShapeError) {
        match this {
            ShapeError::Ragged { row, expected, found } => { let _: usize = row; let _: usize = expected; let _: usize = found; }
            ShapeError::WrongLength { shape, found } => { let _: Vec<usize> = shape; let _: usize = found; }
            _ => {}
        }
    }
    fn traits_0(this: ShapeError) -> impl Send + Sync + Clone + Debug + PartialEq + Eq + Display + std::error::Error { this }
}

mod of_step {
    use super::*;
    fn fields(Step { rows, cols }: Step) -> (isize, isize) { (rows, cols) }
    const _: Step = Step::UP_LEFT;
    const _: Step = Step::UP;
    const _: Step = Step::UP_RIGHT;
    const _: Step = Step::LEFT;
    const _: Step = Step::RIGHT;
    const _: Step = Step::DOWN_LEFT;
    const _: Step = Step::DOWN;
    const _: Step = Step::DOWN_RIGHT;
    const _: [Step; 4] = Step::ORTHOGONAL;
    const _: [Step; 8] = Step::KING;
    const _: [Step; 8] = Step::KNIGHT;
    const fn new(rows: isize, cols: isize) -> Step { Step::new(rows, cols) }
    const fn turned_right(this: Step) -> Step { Step::turned_right(this) }
    const fn turned_left(this: Step) -> Step { Step::turned_left(this) }
    const fn manhattan_length(this: Step) -> usize { Step::manhattan_length(this) }
    fn traits_0(this: Step) -> impl Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq + Hash + PartialOrd + Ord + Neg + Add + Mul<isize> { this }
}

mod of_volume {
    use super::*;
    fn filled<T: Clone>(shape: [usize; 3], value: T) -> Volume<T> { Volume::filled(shape, value) }
    fn from_vec<T>(shape: [usize; 3], voxels: Vec<T>) -> Result<Volume<T>, ShapeError> { Volume::from_vec(shape, voxels) }
    fn from_fn<T>(shape: [usize; 3], voxel: impl FnMut([usize; 3]) -> T) -> Volume<T> { Volume::from_fn(shape, voxel) }
    fn shape<T>(this: &Volume<T>) -> [usize; 3] { Volume::shape(this) }
    fn side<T>(this: &Volume<T>, axis: Axis) -> usize { Volume::side(this, axis) }
    fn image_shape<T>(this: &Volume<T>, axis: Axis) -> (usize, usize) { Volume::image_shape(this, axis) }
    fn len<T>(this: &Volume<T>) -> usize { Volume::len(this) }
    fn is_empty<T>(this: &Volume<T>) -> bool { Volume::is_empty(this) }
    fn get<T>(this: &Volume<T>, index: [usize; 3]) -> Option<&T> { Volume::get(this, index) }
    fn get_mut<T>(this: &mut Volume<T>, index: [usize; 3]) -> Option<&mut T> { Volume::get_mut(this, index) }
    fn row<T>(this: &Volume<T>, row: usize, slice: usize) -> &[T] { Volume::row(this, row, slice) }
    fn map<T, U>(this: &Volume<T>, convert: impl FnMut(&T) -> U) -> Volume<U> { Volume::map(this, convert) }
    fn as_slice<T>(this: &Volume<T>) -> &[T] { Volume::as_slice(this) }
    fn as_mut_slice<T>(this: &mut Volume<T>) -> &mut [T] { Volume::as_mut_slice(this) }
    fn into_vec<T>(this: Volume<T>) -> Vec<T> { Volume::into_vec(this) }
    fn traits_0<T: Send>(this: Volume<T>) -> impl Send { this }
    fn traits_1<T: Sync>(this: Volume<T>) -> impl Sync { this }
    fn traits_2<T: Clone>(this: Volume<T>) -> impl Clone { this }
    fn traits_3<T: PartialEq>(this: Volume<T>) -> impl PartialEq { this }
    fn traits_4<T: Eq>(this: Volume<T>) -> impl Eq { this }
    fn traits_5<T: Hash>(this: Volume<T>) -> impl Hash { this }
    fn traits_6<T>(this: Volume<T>) -> impl Index<[usize; 3]> + IndexMut<[usize; 3]> { this }
    fn traits_7<T: Debug>(this: Volume<T>) -> impl Debug { this }
}

mod functions {
    use super::*;
    fn is_kings_tour<T: Copy + TryInto<usize>>(board: &Grid<T>) -> bool { common::is_kings_tour(board) }
    fn is_tour<T: Copy + TryInto<usize>>(board: &Grid<T>, steps: &[Step]) -> bool { common::is_tour(board, steps) }
}
