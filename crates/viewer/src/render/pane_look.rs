//! What decides whether a pane must be drawn again.

use std::sync::Arc;

use hw6_graphics::Rect;

use super::cut::Cut;
use super::section::Section;
use crate::document::Layer;

/// All that the pixels of a plain slice in the window depend on.
#[derive(Clone, PartialEq)]
pub struct Look {
    pub layers: Vec<Seen>,
    pub rects: [Rect; 2],
    pub is_mirrored: bool,
    pub line_width: f64,
}

#[derive(Clone)]
pub struct Seen {
    pub layer: Layer,
    pub cut: Option<Cut>,
    pub section: Option<Arc<Section>>,
}

/// Regions look the same for as long as their section stands, whatever is drawn elsewhere.
impl PartialEq for Seen {
    fn eq(&self, other: &Self) -> bool {
        let (own, others) = (&self.layer, &other.layer);
        let sections = self.section.as_ref().zip(other.section.as_ref());
        let is_untouched = || {
            sections.is_some_and(|(own, others)| Arc::ptr_eq(own, others))
                && own.kind.is_regions()
                && !own.style.edges
                && (own.role, own.kind, &own.style) == (others.role, others.kind, &others.style)
                && own.labels == others.labels
                && own.scan.has_overlaps() == others.scan.has_overlaps()
        };
        self.cut == other.cut && (own == others || is_untouched())
    }
}
