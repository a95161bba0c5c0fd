//! The table of settings. They are applied, and printed, in its order.

mod files;
mod layers;
mod outputs;
mod plots;
mod steps;
mod verdict;
mod views;

use std::sync::LazyLock;

use super::setting::Setting;
pub use layers::{window, window_in_words};
pub use verdict::VERDICT;

pub static SETTINGS: LazyLock<Vec<Setting>> = LazyLock::new(|| {
    [files::rows, layers::rows, steps::rows, views::rows, plots::rows, verdict::rows, outputs::rows]
        .into_iter()
        .flat_map(|rows| rows())
        .collect()
});
