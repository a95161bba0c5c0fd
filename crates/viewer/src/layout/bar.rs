//! A colour bar's name, and how much room it takes.

use hw6_graphics::{Color, TextStyle};
use itertools::Itertools;

use super::text::width_of;
use crate::document::Document;

pub struct Bar {
    /// The layer whose colours it shows.
    pub layer: usize,
    /// The name that the user gave it.
    pub name: Option<String>,
}

impl Bar {
    /// These are in font sizes.
    const WIDTH: f64 = 5.6;
    pub const UPWARD_NAME_WIDTH: f64 = 1.3;

    /// The bar of one layer, or of several that look alike. Names that differ head their panes.
    pub fn of(document: &Document, layers: &[usize]) -> Self {
        let mut names =
            layers.iter().filter_map(|&layer| document.layers[layer].style.name.clone());
        Self { layer: layers[0], name: names.all_equal_value().ok() }
    }

    /// A name that is too long to stand above the bar runs up its side.
    pub fn has_upward_name(&self) -> bool {
        let width = |name: &String| width_of(name, TextStyle::new(100.0, Color::BLACK)) / 100.0;
        self.name.as_ref().is_some_and(|name| width(name) > Self::WIDTH - 1.2)
    }

    pub fn width(&self, font_size: f64) -> f64 {
        let name = if self.has_upward_name() { Self::UPWARD_NAME_WIDTH } else { 0.0 };
        (font_size * (Self::WIDTH + name)).round()
    }
}
