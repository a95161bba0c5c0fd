use std::path::Path;

use hw5_grids::{CsvError, CsvErrorKind, read_csv_volume};

use super::Scan;
use super::voxels::Voxel;
use crate::failure::Failure;

/// Reads the file into the narrowest type that holds its values exactly. A type that is too narrow
/// nearly always fails within the first slices, so the retries cost little.
pub fn load(path: &Path, shape: Option<[usize; 3]>) -> Result<Scan, Failure> {
    let mut result = read::<i16>(path, shape);
    for wider in [read::<i32>, read::<f64>] {
        if result.as_ref().is_err_and(|error| error.kind() == CsvErrorKind::DoesNotFit) {
            result = wider(path, shape);
        }
    }
    result.map_err(|error| match error.kind() {
        CsvErrorKind::Shape => Failure::Input(format!(
            "{error}; if it is not cut off, give its shape with --shape COLS,ROWS,SLICES"
        )),
        _ => Failure::input(error),
    })
}

fn read<T: Voxel>(path: &Path, shape: Option<[usize; 3]>) -> Result<Scan, CsvError> {
    let file = read_csv_volume::<T>(path, shape)?;
    let mut scan = Scan::new(vec![file.volume]);
    scan.facts.push(("format", format!("CSV, with its shape {}", file.shape_source)));
    if file.title_lines > 0 {
        scan.notes.push(format!("Title lines skipped: {}", file.title_lines));
    }
    Ok(scan)
}
