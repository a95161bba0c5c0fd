//! The numbers that a cell may hold, as bits.

/// A set of numbers, with bit 0 for 1.
pub(super) type Numbers = u64;

pub(super) const MAX_SIDE: usize = Numbers::BITS as usize;

pub(super) fn only(number: u32) -> Numbers {
    1 << (number - 1)
}
