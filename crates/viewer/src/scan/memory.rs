//! The limits on a scan, and allocation that fails with a message where `vec!` would abort.

use common::Volume;

use super::error::{ErrorKind, Fault};

/// The most voxels in a scan, over all its frames: 2048 x 2048 x 1024.
const MAX_VOXELS: u64 = 1 << 32;
pub const MAX_SIDE: usize = 65_536;

pub fn check_size(shape: [usize; 3], frames: usize) -> Result<(), Fault> {
    let [cols, rows, slices] = shape;
    let sides = [cols, rows, slices, frames];
    let count = sides.iter().fold(1u64, |count, &side| count.saturating_mul(side as u64));
    if count == 0 || count > MAX_VOXELS || sides.iter().any(|&side| side > MAX_SIDE) {
        let cause = format!(
            "claims {frames} frames of {cols}x{rows}x{slices} voxels, but the limits are 1 to \
             {MAX_SIDE} a side and {MAX_VOXELS} in all"
        );
        return Err(Fault::new(ErrorKind::TooLarge, cause));
    }
    Ok(())
}

/// Checks that `bytes` can be allocated now, by a trial that touches none of them.
pub fn check_room(bytes: usize) -> Result<(), Fault> {
    let mut trial = Vec::<u8>::new();
    if trial.try_reserve_exact(bytes).is_err() {
        let cause = format!("needs {} MiB of memory, which is not available", bytes >> 20);
        return Err(Fault::new(ErrorKind::OutOfMemory, cause));
    }
    drop(std::hint::black_box(trial));
    Ok(())
}

/// The system hands zeroed memory over only as it is written, so a false claim costs nothing.
pub fn zeroed<T: Clone + Default>(shape: [usize; 3]) -> Result<Volume<T>, Fault> {
    /// Left over for the small buffers of whatever fills the volume.
    const MARGIN: usize = 16 << 20;
    let count = shape.into_iter().fold(1, usize::saturating_mul);
    let bytes = count.saturating_mul(size_of::<T>());
    check_room(bytes.saturating_add(bytes.min(MARGIN)))?;
    Ok(Volume::filled(shape, T::default()))
}
