//! A scan as one NIfTI file, with nothing in it about the patient.

use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;

use common::Volume;
use common::internal::{map_in_parallel, replace_file};

use super::fields::{self, Fields};
use super::{header, placement};
use crate::formats::paths::{check_is_no_input, extension, unwritable};
use crate::scan::reorder::FileRows;
use crate::scan::{Error, Scan, Voxel, Voxels, with_volumes};
use crate::space::{Affine, Reordering, Vec3};

/// About this many bytes are gathered, and perhaps compressed, by one thread at a time.
const PIECE_BYTES: usize = 1 << 19;

/// Turns a piece of the file into what is written.
type Pack = fn(Vec<u8>) -> io::Result<Vec<u8>>;

impl Scan {
    /// Saves every frame as NIfTI, in gzip if the name ends with `.gz`.
    ///
    /// The voxels are those that were acquired, in the file's order and with their affine. Slices
    /// that are unevenly spaced have no affine, and are written resampled.
    ///
    /// # Errors
    /// If the file cannot be written, in which case any old one is left whole; if the scan was read
    /// from it; or if it needs gzip and the `scans` feature is off.
    pub fn save_nifti(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        check_is_no_input(path, &self.details().sources)?;
        let pack: Pack = match extension(path).as_str() {
            #[cfg(feature = "scans")]
            "gz" => |bytes| crate::formats::gzip::member(&bytes),
            #[cfg(not(feature = "scans"))]
            "gz" => return Err(crate::scan::Fault::needs_scans("writing gzip").in_file(path)),
            _ => Ok,
        };
        let (voxels, order, affine) = self.to_write()?;
        let rows = FileRows::new(voxels.shape(), order);
        let write = |out: &mut dyn Write| {
            out.write_all(&pack(self.header(voxels, rows.shape, &affine))?)?;
            write_voxels(voxels, self.channels(), &rows, pack, out)
        };
        replace_file(path, write).map_err(|error| unwritable(path, error))
    }

    /// The voxels, how they were reordered from the order to write, and the affine of that order.
    fn to_write(&self) -> Result<(&Voxels, Reordering, Affine), Error> {
        match self.originals() {
            None => Ok((self.voxels(), self.order(), self.stack().affine)),
            Some(originals) if self.stack().is_even() => {
                Ok((originals, Reordering::NONE, self.stack().affine))
            }
            Some(_) if self.is_resampled() => {
                let to_grid = self.order().inverse().to_stored(self.grid().shape);
                Ok((self.voxels(), self.order(), to_grid.then(&self.grid().affine)))
            }
            Some(_) => {
                let cause = "has uneven gaps, which NIfTI cannot hold unless they are resampled";
                Err(self.error(crate::scan::ErrorKind::Unsupported, cause))
            }
        }
    }

    fn header(&self, voxels: &Voxels, shape: [usize; 3], affine: &Affine) -> Vec<u8> {
        const MILLIMETRES: i64 = 2;
        const SECONDS: i64 = 8;
        let details = self.details();
        let [cols, rows, slices, frames] =
            [shape[0], shape[1], shape[2], self.frames()].map(|n| n as i64);
        let fits_version_1 = cols.max(rows).max(slices).max(frames) <= i16::MAX.into();
        let mut header = Fields::blank(if fits_version_1 { 1 } else { 2 });
        let offset = header.bytes.len() + 4;

        let dimensions = if frames > 1 { 4 } else { 3 };
        header.put_integers(fields::DIM, &[dimensions, cols, rows, slices, frames, 1, 1, 1]);
        header.put_integers(
            fields::DATATYPE,
            &[if details.is_color { header::RGB } else { datatype(voxels) }],
        );
        header
            .put_integers(fields::BITPIX, &[(8 * voxels.bytes_a_voxel() * self.channels()) as i64]);
        match header.version {
            1 => header.put_reals(fields::VOX_OFFSET, &[offset as f64]),
            _ => header.put_integers(fields::VOX_OFFSET, &[offset as i64]),
        }
        header.put_reals(fields::RESCALE, &[self.rescale().slope, self.rescale().intercept]);
        if details.is_labels {
            header.put_integers(fields::INTENT, &[header::LABELS_INTENT]);
        }

        let [x, y, z] = affine.steps.map(Vec3::length);
        let is_measured = self.grid().spacing.iter().any(Option::is_some);
        let units = MILLIMETRES * i64::from(is_measured)
            + SECONDS * i64::from(details.frame_axis.step.is_some());
        header.put_reals(
            fields::PIXDIM,
            &[1.0, x, y, z, details.frame_axis.step.unwrap_or(1.0), 1.0, 1.0, 1.0],
        );
        header.put_integers(fields::UNITS, &[units]);
        if let Some(space) = self.grid().space {
            placement::put_forms(&mut header, affine, space);
        }
        header.bytes.resize(offset, 0);
        header.bytes
    }
}

/// NIfTI's code for the voxels' type.
fn datatype(voxels: &Voxels) -> i64 {
    match voxels {
        Voxels::U8(_) => 2,
        Voxels::I16(_) => 4,
        Voxels::I32(_) => 8,
        Voxels::F32(_) => 16,
        Voxels::F64(_) => 64,
        Voxels::U16(_) => 512,
    }
}

fn write_voxels(
    voxels: &Voxels,
    channels: usize,
    file_rows: &FileRows,
    pack: Pack,
    out: &mut dyn Write,
) -> io::Result<()> {
    let [cols, rows, slices] = file_rows.shape;
    let line_bytes = cols * channels * voxels.bytes_a_voxel();
    let lines = voxels.volume_count() / channels * slices * rows;
    let lines_a_piece = PIECE_BYTES.div_ceil(line_bytes);
    let piece = |first: usize| {
        let lines = first..lines.min(first + lines_a_piece);
        pack(with_volumes!(voxels, |volumes| gather(volumes, channels, file_rows, lines)))
    };
    let firsts = (0..lines).step_by(lines_a_piece);
    map_in_parallel(firsts, lines * line_bytes, piece, |piece| out.write_all(&piece?))
}

/// The bytes of some of the file's rows, which are counted on from frame to frame.
fn gather<T: Voxel>(
    volumes: &[Volume<T>],
    channels: usize,
    file_rows: &FileRows,
    lines: Range<usize>,
) -> Vec<u8> {
    let [cols, rows, slices] = file_rows.shape;
    let line_bytes = cols * channels * size_of::<T>();
    let mut bytes = vec![0; lines.len() * line_bytes];
    let mut row = vec![T::default(); cols];
    for (line, bytes) in lines.zip(bytes.chunks_mut(line_bytes)) {
        let frame = &volumes[line / (rows * slices) * channels..][..channels];
        for (channel, volume) in frame.iter().enumerate() {
            file_rows.read(volume.as_slice(), line % rows, line / rows % slices, &mut row);
            let places = bytes.chunks_exact_mut(size_of::<T>());
            if channels == 1 {
                places.zip(&row).for_each(|(place, voxel)| voxel.put_little_endian(place));
            } else {
                let places = places.skip(channel).step_by(channels);
                places.zip(&row).for_each(|(place, voxel)| voxel.put_little_endian(place));
            }
        }
    }
    bytes
}
