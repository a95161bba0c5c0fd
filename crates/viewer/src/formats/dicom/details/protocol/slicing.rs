//! How the slices of a volume follow one another.

#[derive(Default)]
pub struct Slicing {
    /// In seconds from the start of the volume.
    pub times: Option<Vec<f64>>,
    /// How many are excited at once.
    pub bands: Option<usize>,
}
