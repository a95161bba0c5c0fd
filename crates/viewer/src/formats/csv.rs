//! The course's format: one image row a line, with the slices stacked.

use hw5_grids::{CsvError, CsvErrorKind, read_csv_volume};

use super::request::Request;
use crate::scan::{Acquisition, Details, ErrorKind, Fault, Note, Rescale, Supply, Voxel};
use crate::space::Geometry;

/// Reads the file into the narrowest type that holds its values exactly. A type that is too narrow
/// nearly always fails within the first slices, so the retries cost little.
pub fn read(request: Request) -> Result<Acquisition, Fault> {
    let mut result = read_as::<i16>(request);
    for wider in [read_as::<i32>, read_as::<f64>] {
        if result.as_ref().is_err_and(|error| error.kind() == CsvErrorKind::DoesNotFit) {
            result = wider(request);
        }
    }
    Ok(result?)
}

fn read_as<T: Voxel>(request: Request) -> Result<Acquisition, CsvError> {
    let file = read_csv_volume::<T>(request.path, request.options.shape)?;
    let format = Some(format!("CSV, with its shape {}", file.shape_source));
    let notes = file.notes.into_iter().map(Note::warning).collect();
    let details =
        Details { format, notes, given_shape: request.options.shape, ..Details::default() };
    let geometry = Geometry::unplaced([None; 3], file.volume.shape()[2]);
    Ok(Acquisition {
        supply: Supply::Volume(T::wrap(vec![file.volume])),
        geometry,
        rescale: Rescale::IDENTITY,
        details,
    })
}

impl From<CsvError> for Fault {
    fn from(error: CsvError) -> Self {
        let kind = match error.kind() {
            CsvErrorKind::Io(kind) => ErrorKind::Io(kind),
            CsvErrorKind::Shape => ErrorKind::Shape,
            _ => ErrorKind::BadText,
        };
        Self::new(kind, error.message()).on_line(error.line())
    }
}
