//! Every public item of release `0b4c5f3`, used as a program may use it. The check is that this
//! compiles. A release adds lines here, and none changes one.
#![allow(unused, clippy::all, clippy::pedantic, reason = "it spells signatures out, and is never run")]

use std::fmt::Debug;
use std::fmt::Display;
use std::hash::Hash;
use std::io::Read;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::Path;
use std::str::FromStr;

use hw5_grids::{
    Axis, AxisError, BlockMaxima, Camera, Cell, CsvError, CsvErrorKind, CsvRow, CsvVolume,
    Directions, Grid, Hit, Integer, Line, MagicSquareError, Number, ParseCellError, Placement, Pos,
    Puzzle, PuzzleError, PuzzleOptions, ShapeError, ShapeSource, Step, Value, Volume, WordList,
    destructive_remove_row_and_col, grid, is_kings_tour, is_magic_square, magic_sum,
    make_word_search, make_word_search_from, maximum_intensity_projection,
    mean_intensity_projection, minimum_intensity_projection, nondestructive_remove_row_and_col,
    pan_image, read_csv_grid, read_csv_grid_from, read_csv_rows, read_csv_rows_from,
    read_csv_volume, read_csv_volume_from, render_volume, rotated_maximum_projection,
    slab_maximum_projection, slab_mean_projection, slab_minimum_projection, vol_slicer,
    word_search_with_integer_wildcards,
};

mod of_block_maxima {
    use super::*;
    fn new<T: Number>(volume: &Volume<T>) -> BlockMaxima { BlockMaxima::new(volume) }
    fn traits_0(this: BlockMaxima) -> impl Send + Sync + Clone + Debug { this }
}

mod of_camera {
    use super::*;
    fn new(rows: usize, cols: usize, pixel_size: f64) -> Camera { Camera::new(rows, cols, pixel_size) }
    fn spacing(this: Camera, spacing: [f64; 3]) -> Camera { Camera::spacing(this, spacing) }
    fn turned(this: Camera, azimuth: f64, elevation: f64) -> Camera { Camera::turned(this, azimuth, elevation) }
    fn shifted(this: Camera, right: f64, down: f64) -> Camera { Camera::shifted(this, right, down) }
    fn clipped_at(this: Camera, index: [f64; 3]) -> Camera { Camera::clipped_at(this, index) }
    fn sample_distance(this: Camera, sample_distance: f64) -> Camera { Camera::sample_distance(this, sample_distance) }
    fn directions(this: &Camera) -> [[f64; 3]; 3] { Camera::directions(this) }
    fn traits_0(this: Camera) -> impl Send + Sync + Clone + Copy + Debug + PartialEq { this }
}

mod of_cell {
    use super::*;
    fn variants(this: Cell) {
        match this {
            Cell::Letter(part0) => { let _: char = part0; }
            Cell::Wildcard(part0) => { let _: NonZeroUsize = part0; }
        }
    }
    fn traits_0(this: Cell) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash + From<char> + FromStr + Display { this }
}

mod of_csv_error {
    use super::*;
    fn kind(this: &CsvError) -> CsvErrorKind { CsvError::kind(this) }
    fn message(this: &CsvError) -> &str { CsvError::message(this) }
    fn path(this: &CsvError) -> &Path { CsvError::path(this) }
    fn line(this: &CsvError) -> Option<usize> { CsvError::line(this) }
    fn traits_0(this: CsvError) -> impl Send + Sync + Debug + Display + std::error::Error { this }
}

mod of_csv_error_kind {
    use super::*;
    fn variants(this: CsvErrorKind) {
        match this {
            CsvErrorKind::Io(part0) => { let _: std::io::ErrorKind = part0; }
            CsvErrorKind::NoNumbers => {}
            CsvErrorKind::Ragged => {}
            CsvErrorKind::NotANumber => {}
            CsvErrorKind::DoesNotFit => {}
            CsvErrorKind::Ambiguous => {}
            CsvErrorKind::Shape => {}
            CsvErrorKind::NotAnImage => {}
            CsvErrorKind::TooLarge => {}
            _ => {}
        }
    }
    fn traits_0(this: CsvErrorKind) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq { this }
}

mod of_csv_row {
    use super::*;
    fn fields(CsvRow { line, cells, .. }: CsvRow) -> (usize, Vec<String>) { (line, cells) }
    fn traits_0(this: CsvRow) -> impl Send + Sync + Clone + Debug + PartialEq + Eq { this }
}

mod of_csv_volume {
    use super::*;
    fn fields<T>(CsvVolume { volume, shape_source, title_lines, notes, .. }: CsvVolume<T>) -> (Volume<T>, ShapeSource, usize, Vec<String>) { (volume, shape_source, title_lines, notes) }
    fn traits_0<T: Send>(this: CsvVolume<T>) -> impl Send { this }
    fn traits_1<T: Sync>(this: CsvVolume<T>) -> impl Sync { this }
    fn traits_2<T: Clone>(this: CsvVolume<T>) -> impl Clone { this }
    fn traits_3<T: Debug>(this: CsvVolume<T>) -> impl Debug { this }
    fn traits_4<T: PartialEq>(this: CsvVolume<T>) -> impl PartialEq { this }
}

mod of_directions {
    use super::*;
    fn variants(this: Directions) {
        match this {
            Directions::Easy => {}
            Directions::Medium => {}
            Directions::All => {}
            _ => {}
        }
    }
    fn steps(this: Directions) -> &'static [Step] { Directions::steps(this) }
    fn traits_0(this: Directions) -> impl Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq + Hash { this }
}

mod of_hit {
    use super::*;
    fn fields(Hit { opacity, light, highlight, place, depth, is_cut, .. }: Hit) -> (f32, f32, f32, [f32; 3], f32, bool) { (opacity, light, highlight, place, depth, is_cut) }
    fn traits_0(this: Hit) -> impl Send + Sync + Clone + Copy + Debug + PartialEq { this }
}

mod of_integer {
    use super::*;
    fn implemented_1(this: i8) -> impl Integer { this }
    fn implemented_2(this: i16) -> impl Integer { this }
    fn implemented_3(this: i32) -> impl Integer { this }
    fn implemented_4(this: i64) -> impl Integer { this }
    fn implemented_5(this: isize) -> impl Integer { this }
    fn implemented_6(this: u8) -> impl Integer { this }
    fn implemented_7(this: u16) -> impl Integer { this }
    fn implemented_8(this: u32) -> impl Integer { this }
    fn implemented_9(this: u64) -> impl Integer { this }
    fn implemented_10(this: usize) -> impl Integer { this }
}

mod of_line {
    use super::*;
    fn variants(this: Line) {
        match this {
            Line::Row(part0) => { let _: usize = part0; }
            Line::Col(part0) => { let _: usize = part0; }
            Line::Diagonal => {}
            Line::AntiDiagonal => {}
            _ => {}
        }
    }
    fn traits_0(this: Line) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash + Display { this }
}

mod of_magic_square_error {
    use super::*;
    fn variants(this: MagicSquareError) {
        match this {
            MagicSquareError::NotSquare { rows, cols } => { let _: usize = rows; let _: usize = cols; }
            MagicSquareError::WrongSum { line, expected, found } => { let _: Line = line; let _: i128 = expected; let _: i128 = found; }
            MagicSquareError::Repeated { first, second } => { let _: Pos = first; let _: Pos = second; }
            _ => {}
        }
    }
    fn traits_0(this: MagicSquareError) -> impl Send + Sync + Clone + Debug + PartialEq + Eq + Display + std::error::Error { this }
}

mod of_number {
    use super::*;
    fn implemented_11(this: i8) -> impl Number { this }
    fn implemented_12(this: i16) -> impl Number { this }
    fn implemented_13(this: i32) -> impl Number { this }
    fn implemented_14(this: i64) -> impl Number { this }
    fn implemented_15(this: i128) -> impl Number { this }
    fn implemented_16(this: isize) -> impl Number { this }
    fn implemented_17(this: u8) -> impl Number { this }
    fn implemented_18(this: u16) -> impl Number { this }
    fn implemented_19(this: u32) -> impl Number { this }
    fn implemented_20(this: u64) -> impl Number { this }
    fn implemented_21(this: u128) -> impl Number { this }
    fn implemented_22(this: usize) -> impl Number { this }
    fn implemented_23(this: f32) -> impl Number { this }
    fn implemented_24(this: f64) -> impl Number { this }
}

mod of_parse_cell_error {
    use super::*;
    fn traits_0(this: ParseCellError) -> impl Send + Sync + Clone + Debug + PartialEq + Eq + Display + std::error::Error { this }
}

mod of_placement {
    use super::*;
    fn fields(Placement { start, direction }: Placement) -> (Pos, Step) { (start, direction) }
    fn cells(this: Placement, count: usize) -> impl ExactSizeIterator<Item = Pos> + DoubleEndedIterator { Placement::cells(this, count) }
    fn traits_0(this: Placement) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash { this }
}

mod of_puzzle {
    use super::*;
    fn generate(list: &WordList, options: PuzzleOptions) -> Result<Puzzle, PuzzleError> { Puzzle::generate(list, options) }
    fn generate_avoiding(list: &WordList, options: PuzzleOptions, avoided: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Puzzle, PuzzleError> { Puzzle::generate_avoiding(list, options, avoided) }
    fn letters(this: &Puzzle) -> &Grid<char> { Puzzle::letters(this) }
    fn answers(this: &Puzzle) -> impl ExactSizeIterator<Item = (&str, Placement)> { Puzzle::answers(this) }
    fn traits_0(this: Puzzle) -> impl Send + Sync + Clone + Debug + PartialEq + Eq { this }
}

mod of_puzzle_error {
    use super::*;
    fn variants(this: PuzzleError) {
        match this {
            PuzzleError::NoWords => {}
            PuzzleError::TooManyWords => {}
            PuzzleError::TooShort(part0) => { let _: String = part0; }
            PuzzleError::TooLong(part0) => { let _: String = part0; }
            PuzzleError::NotALetter { word, character } => { let _: String = word; let _: char = character; }
            PuzzleError::NoArrangement => {}
            PuzzleError::DoesNotFit { side, usual_side } => { let _: usize = side; let _: usize = usual_side; }
            _ => {}
        }
    }
    fn traits_0(this: PuzzleError) -> impl Send + Sync + Clone + Debug + PartialEq + Eq + Display + std::error::Error { this }
}

mod of_puzzle_options {
    use super::*;
    const _: usize = PuzzleOptions::MAX_SIDE;
    fn side(this: PuzzleOptions, side: usize) -> PuzzleOptions { PuzzleOptions::side(this, side) }
    fn seed(this: PuzzleOptions, seed: u64) -> PuzzleOptions { PuzzleOptions::seed(this, seed) }
    fn directions(this: PuzzleOptions, directions: Directions) -> PuzzleOptions { PuzzleOptions::directions(this, directions) }
    fn traits_0(this: PuzzleOptions) -> impl Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq { this }
}

mod of_shape_source {
    use super::*;
    fn variants(this: ShapeSource) {
        match this {
            ShapeSource::Given => {}
            ShapeSource::FileName => {}
            ShapeSource::BlankLines => {}
            ShapeSource::SquareSlices => {}
            _ => {}
        }
    }
    fn traits_0(this: ShapeSource) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Display { this }
}

mod of_value {
    use super::*;
    fn variants(this: Value) {
        match this {
            Value::Int(part0) => { let _: i64 = part0; }
            Value::Float(part0) => { let _: f64 = part0; }
            Value::Text(part0) => { let _: String = part0; }
            Value::List(part0) => { let _: Vec<Value> = part0; }
            _ => {}
        }
    }
    fn traits_0(this: Value) -> impl Send + Sync + Clone + Debug + PartialEq + From<i64> + From<i32> + From<f64> + From<String> + for<'a> From<&'a str> { this }
    fn traits_1<T: Into<Value>>(this: Value) -> impl From<Vec<T>> { this }
}

mod of_word_list {
    use super::*;
    const _: usize = WordList::MAX_WORDS;
    const _: usize = WordList::MAX_LETTERS;
    fn new(words: impl IntoIterator<Item = impl AsRef<str>>) -> Result<WordList, PuzzleError> { WordList::new(words) }
    fn words(this: &WordList) -> &[String] { WordList::words(this) }
    fn typed_words(this: &WordList) -> &[String] { WordList::typed_words(this) }
    fn title(this: &WordList) -> Option<&str> { WordList::title(this) }
    fn notes(this: &WordList) -> &[String] { WordList::notes(this) }
    fn traits_0(this: WordList) -> impl Send + Sync + Clone + Debug + Eq + PartialEq + FromStr { this }
}

mod functions {
    use super::*;
    fn destructive_remove_row_and_col<T>(grid: &mut Grid<T>, row: usize, col: usize) { hw5_grids::destructive_remove_row_and_col(grid, row, col) }
    fn is_magic_square(list: &[Value]) -> bool { hw5_grids::is_magic_square(list) }
    fn magic_sum<T: Integer>(grid: &Grid<T>) -> Result<i128, MagicSquareError> { hw5_grids::magic_sum(grid) }
    fn make_word_search(words: &[&str], replace_empties: bool) -> Option<Grid<char>> { hw5_grids::make_word_search(words, replace_empties) }
    fn make_word_search_from(words: impl IntoIterator<Item = impl AsRef<str>>, replace_empties: bool) -> Option<Grid<char>> { hw5_grids::make_word_search_from(words, replace_empties) }
    fn maximum_intensity_projection<T: Number>(volume: &Volume<T>, axis: Axis) -> Grid<T> { hw5_grids::maximum_intensity_projection(volume, axis) }
    fn mean_intensity_projection<T: Number>(volume: &Volume<T>, axis: Axis) -> Grid<f64> { hw5_grids::mean_intensity_projection(volume, axis) }
    fn minimum_intensity_projection<T: Number>(volume: &Volume<T>, axis: Axis) -> Grid<T> { hw5_grids::minimum_intensity_projection(volume, axis) }
    fn nondestructive_remove_row_and_col<T: Clone>(grid: &Grid<T>, row: usize, col: usize) -> Grid<T> { hw5_grids::nondestructive_remove_row_and_col(grid, row, col) }
    fn pan_image<T: Clone>(image: &Grid<T>, dx: isize, dy: isize, background: T) -> Grid<T> { hw5_grids::pan_image(image, dx, dy, background) }
    fn read_csv_grid<T: Number>(path: impl AsRef<Path>) -> Result<Grid<T>, CsvError> { hw5_grids::read_csv_grid(path) }
    fn read_csv_grid_from<T: Number>(reader: impl Read) -> Result<Grid<T>, CsvError> { hw5_grids::read_csv_grid_from(reader) }
    fn read_csv_rows(path: impl AsRef<Path>) -> Result<Vec<CsvRow>, CsvError> { hw5_grids::read_csv_rows(path) }
    fn read_csv_rows_from(reader: impl Read) -> Result<Vec<CsvRow>, CsvError> { hw5_grids::read_csv_rows_from(reader) }
    fn read_csv_volume<T: Number>(path: impl AsRef<Path>, shape: Option<[usize; 3]>) -> Result<CsvVolume<T>, CsvError> { hw5_grids::read_csv_volume(path, shape) }
    fn read_csv_volume_from<T: Number>(reader: impl Read, shape: Option<[usize; 3]>) -> Result<CsvVolume<T>, CsvError> { hw5_grids::read_csv_volume_from(reader, shape) }
    fn render_volume<T: Number, P: Clone + Send>(volume: &Volume<T>, blocks: &BlockMaxima, camera: &Camera, ramp: Range<f64>, paint: impl Fn(Hit) -> P + Sync) -> Grid<P> { hw5_grids::render_volume(volume, blocks, camera, ramp, paint) }
    fn rotated_maximum_projection<T: Number>(volume: &Volume<T>, degrees: f64) -> Grid<T> { hw5_grids::rotated_maximum_projection(volume, degrees) }
    fn slab_maximum_projection<T: Number>(volume: &Volume<T>, slab: Range<usize>, axis: Axis) -> Grid<T> { hw5_grids::slab_maximum_projection(volume, slab, axis) }
    fn slab_mean_projection<T: Number>(volume: &Volume<T>, slab: Range<usize>, axis: Axis) -> Grid<f64> { hw5_grids::slab_mean_projection(volume, slab, axis) }
    fn slab_minimum_projection<T: Number>(volume: &Volume<T>, slab: Range<usize>, axis: Axis) -> Grid<T> { hw5_grids::slab_minimum_projection(volume, slab, axis) }
    fn vol_slicer<T: Clone>(volume: &Volume<T>, index: usize, axis: Axis) -> Grid<T> { hw5_grids::vol_slicer(volume, index, axis) }
    fn word_search_with_integer_wildcards(board: &Grid<Cell>, word: &str) -> Option<Placement> { hw5_grids::word_search_with_integer_wildcards(board, word) }
}
