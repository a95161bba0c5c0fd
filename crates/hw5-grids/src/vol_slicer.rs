use common::{Axis, Grid, Volume};

/// The image made of the voxels whose position along `axis` is `index`.
///
/// [`Axis`] says which way up each image is.
///
/// # Panics
/// If `index` is out of range.
///
/// ```
/// # use hw5_grids::{Axis, Volume, grid, vol_slicer};
/// let volume = Volume::from_vec([2, 2, 2], "abcdefgh".chars().collect())?;
/// assert_eq!(vol_slicer(&volume, 1, Axis::X), grid![['b', 'd'], ['f', 'h']]);
/// assert_eq!(vol_slicer(&volume, 1, Axis::Y), grid![['c', 'd'], ['g', 'h']]);
/// assert_eq!(vol_slicer(&volume, 1, Axis::Z), grid![['e', 'f'], ['g', 'h']]);
/// # Ok::<(), hw5_grids::ShapeError>(())
/// ```
#[track_caller]
pub fn vol_slicer<T: Clone>(volume: &Volume<T>, index: usize, axis: Axis) -> Grid<T> {
    let side = volume.side(axis);
    assert!(index < side, "index {index} is outside axis {axis:?}, which has {side} voxels");
    let (rows, cols) = volume.image_shape(axis);
    let mut cells = Vec::with_capacity(rows * cols);
    for down in 0..rows {
        match axis {
            Axis::X => {
                let slice = &volume.as_slice()[down * cols * side..][..cols * side];
                cells.extend(slice.chunks_exact(side).map(|row| row[index].clone()));
            }
            Axis::Y => cells.extend_from_slice(volume.row(index, down)),
            Axis::Z => cells.extend_from_slice(volume.row(down, index)),
        }
    }
    Grid::from_vec(rows, cols, cells).expect("every row was given `cols` cells")
}
