//! A file's bytes, inflated if need be, with a bound on how many there can be.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use super::paths::name_of;
use super::sample::Sample;
use super::spelled::Spelled;
use crate::scan::{ErrorKind, Fault};

pub const GZIP_START: &[u8] = b"\x1f\x8b";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Packing {
    Raw,
    /// In a gzip or a zlib wrapper.
    Deflated,
    /// As decimal numbers, each of which becomes the little-endian bytes of a sample.
    Text(Sample),
}

pub struct Stream {
    reader: Box<dyn Read + Send>,
    packing: Packing,
    /// The most bytes that can be left.
    at_most: u64,
}

/// Opens a file that another one names. Anything but a regular file could block or never end.
pub fn open_beside(path: &Path) -> Result<BufReader<File>, Fault> {
    let name = name_of(path);
    match path.metadata() {
        Ok(kind) if kind.is_file() => Ok(buffered(path)?),
        Ok(_) => {
            let cause = format!("names {name} for its voxels, which is not a regular file");
            Err(Fault::new(ErrorKind::Unsupported, cause))
        }
        Err(_) => Err(missing_half(&name)),
    }
}

pub fn missing_half(name: &str) -> Fault {
    Fault::new(ErrorKind::MissingHalf, format_args!("is half of a pair, and {name} is missing"))
}

pub fn buffered(path: &Path) -> io::Result<BufReader<File>> {
    Ok(BufReader::with_capacity(1 << 16, File::open(path)?))
}

impl Stream {
    /// The whole of a file, which is inflated if it starts as gzip does.
    pub fn open(path: &Path) -> Result<Self, Fault> {
        let mut file = buffered(path)?;
        let is_gzip = file.fill_buf()?.starts_with(GZIP_START);
        Self::rest_of(file, if is_gzip { Packing::Deflated } else { Packing::Raw })
    }

    pub fn rest_of(mut file: BufReader<File>, packing: Packing) -> Result<Self, Fault> {
        let left = file.get_ref().metadata()?.len().saturating_sub(file.stream_position()?);
        match packing {
            Packing::Raw => Ok(Self { reader: Box::new(file), packing, at_most: left }),
            Packing::Text(sample) => {
                let at_most = left.div_ceil(2) * sample.bytes();
                Ok(Self { reader: Box::new(Spelled::new(file, sample)), packing, at_most })
            }
            #[cfg(feature = "scans")]
            Packing::Deflated => {
                let reader: Box<dyn Read + Send> = if file.fill_buf()?.starts_with(GZIP_START) {
                    Box::new(super::gzip::Members::new(file))
                } else {
                    Box::new(flate2::bufread::ZlibDecoder::new(file))
                };
                Ok(Self { reader, packing, at_most: left.saturating_mul(super::gzip::BEST_RATIO) })
            }
            #[cfg(not(feature = "scans"))]
            Packing::Deflated => Err(Fault::needs_scans("a compressed scan")),
        }
    }

    /// The last `bytes` of the rest, for a header that does not know the length of what is before.
    pub fn end_of(mut file: BufReader<File>, packing: Packing, bytes: u64) -> Result<Self, Fault> {
        let start = file.stream_position()?;
        let mut trial = file.get_ref().try_clone()?;
        trial.seek(SeekFrom::Start(start))?;
        let mut trial = Self::rest_of(BufReader::new(trial), packing)?;
        let length = match packing {
            Packing::Raw => trial.at_most,
            _ => io::copy(&mut trial, &mut io::sink())?,
        };
        file.seek(SeekFrom::Start(start))?;
        let mut stream = Self::rest_of(file, packing)?;
        stream.skip(length.saturating_sub(bytes))?;
        Ok(stream)
    }

    /// Refuses a claim that cannot be true, before anything is allocated for it.
    pub fn check_holds(&self, bytes: u64) -> Result<(), Fault> {
        if bytes > self.at_most {
            let sign = format!("it is too short for the {bytes} bytes of voxels that it claims");
            return Err(Fault::damaged(sign));
        }
        Ok(())
    }

    pub fn skip(&mut self, bytes: u64) -> Result<(), Fault> {
        if bytes > self.at_most || io::copy(&mut self.take(bytes), &mut io::sink())? < bytes {
            return Err(Fault::damaged("it ends before its voxels start"));
        }
        Ok(())
    }

    /// Reads compressed bytes to their end, where the checksum is.
    pub fn finish(mut self) -> Result<(), Fault> {
        if self.packing == Packing::Deflated {
            io::copy(&mut self, &mut io::sink())?;
        }
        Ok(())
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.reader.read(buffer)?;
        self.at_most = self.at_most.saturating_sub(length as u64);
        Ok(length)
    }
}
