/// The lines that were not read as data.
#[derive(Default)]
pub(super) struct Skipped {
    pub titles: Vec<usize>,
    pub comments: Vec<usize>,
    /// The cells of the last title, which may name the columns.
    pub header: Vec<String>,
}
