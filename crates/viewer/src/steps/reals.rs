//! A frame's real values, a chunk at a time: NaN for padding, and 0 for what is hidden.

use common::Volume;
use common::internal::for_each_in_parallel;

use crate::measure::Source;
use crate::scan::memory::zeroed;
use crate::scan::{Error, Fault, Interval, Progress, Rescale, Scan, Voxel, Voxels, with_volumes};

pub struct Reals<'a> {
    voxels: &'a Voxels,
    rescale: Rescale,
    padding: Interval,
    hidden: Interval,
}

impl<'a> Reals<'a> {
    /// Of the acquired voxels of an image that has been [sifted](Source::sifted).
    pub fn of(source: &'a Source) -> Self {
        let hidden = source.filter.hidden_values();
        Self { hidden, ..Self::stored(source.frame.acquired(), &source.scan) }
    }

    /// Of voxels that are stored as the scan's are, with nothing hidden.
    pub fn stored(voxels: &'a Voxels, scan: &Scan) -> Self {
        Self { rescale: scan.rescale(), padding: scan.details().padding, ..Self::plain(voxels) }
    }

    pub fn plain(voxels: &'a Voxels) -> Self {
        Self { voxels, rescale: Rescale::IDENTITY, padding: Interval::NONE, hidden: Interval::NONE }
    }

    /// Fills a chunk with those from `start` on.
    pub fn fill<New: Voxel>(&self, start: usize, chunk: &mut [New]) {
        with_volumes!(self.voxels, |volumes| self.convert(&volumes[0].as_slice()[start..], chunk));
    }

    fn convert<Old: Voxel, New: Voxel>(&self, stored: &[Old], chunk: &mut [New]) {
        let Self { rescale, padding, hidden, .. } = *self;
        let pairs = chunk.iter_mut().zip(stored);
        if rescale == Rescale::IDENTITY && !padding.exists() && !hidden.exists() {
            return pairs.for_each(|(new, &old)| *new = New::nearest(old.into()));
        }
        for (new, &old) in pairs {
            let real = rescale.apply(old.into());
            let shown = if hidden.contains(real) { 0.0 } else { real };
            *new = New::nearest(if padding.contains(old.into()) { f64::NAN } else { shown });
        }
    }

    pub fn to_volume(&self) -> Result<Volume<f32>, Fault> {
        const CHUNK: usize = 1 << 16;
        let mut volume = zeroed::<f32>(self.voxels.shape())?;
        let steps = volume.len();
        let chunks = (0..).step_by(CHUNK).zip(volume.as_mut_slice().chunks_mut(CHUNK));
        for_each_in_parallel(chunks, steps, |(start, chunk)| self.fill(start, chunk));
        Ok(volume)
    }
}

impl Source {
    /// The frame that has this number, [sifted](Self::sifted).
    pub(super) fn at(&self, frame: usize) -> Result<Self, Error> {
        self.at_frame(&self.scan.frame(frame, &Progress::default())?)
    }

    /// All the [`Reals`] of a sifted image.
    pub(super) fn reals(&self) -> Result<Volume<f32>, Error> {
        Reals::of(self).to_volume().map_err(|fault| fault.in_file(self.scan.path()))
    }
}
