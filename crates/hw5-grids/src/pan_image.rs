use std::ops::Range;

use common::Grid;

/// A copy of `image` shifted `dx` to the right and `dy` down, with `background` where it left.
///
/// Any shift is fine. One that moves the image right off leaves only background.
///
/// ```
/// # use hw5_grids::{grid, pan_image};
/// assert_eq!(pan_image(&grid![[1, 2], [3, 4]], 1, -1, 0), grid![[0, 3], [0, 0]]);
/// ```
pub fn pan_image<T: Clone>(image: &Grid<T>, dx: isize, dy: isize, background: T) -> Grid<T> {
    let (old_rows, new_rows) = survivors(image.rows(), dy);
    let (old_cols, new_cols) = survivors(image.cols(), dx);
    let mut panned = Grid::filled(image.rows(), image.cols(), background);
    for (old, new) in old_rows.zip(new_rows) {
        panned.row_mut(new)[new_cols.clone()].clone_from_slice(&image.row(old)[old_cols.clone()]);
    }
    panned
}

/// The indices that stay within `0..length` under `shift`: where they were and where they go.
fn survivors(length: usize, shift: isize) -> (Range<usize>, Range<usize>) {
    let lost = shift.unsigned_abs().min(length);
    let (early, late) = (0..length - lost, lost..length);
    if shift >= 0 { (early, late) } else { (late, early) }
}
