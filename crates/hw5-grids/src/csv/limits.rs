//! How much a file may hold.

/// The most values in one file: a volume of 1024 cubed.
pub(super) const MAX_VALUES: usize = 1 << 30;
pub(super) const MAX_FILE_BYTES: u64 = 32 * MAX_VALUES as u64;
/// The most cells that `read_csv_rows` keeps, because each one is a `String`.
pub(super) const MAX_TEXT_CELLS: usize = 1 << 20;
