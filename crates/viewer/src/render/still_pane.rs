//! A pane's pixels stay as they are while the cursor is dragged in it, or a brush in another.

use std::sync::Arc;

use hw6_graphics::Pixmap;

use super::blank::new_pixmap;
use super::cut::Cut;
use super::pane_look::{Look, Seen};
use super::renderer::{Lines, Renderer};
use crate::document::{Document, Layer, Layout};
use crate::layout::{Page, Pane, PaneKind};
use crate::scan::Fault;

impl Renderer {
    /// `pane` is alone on the picture that this gives, with the lines to be drawn over it.
    pub(super) fn pane_picture(
        &mut self,
        document: &Document,
        page: &Page,
        pane: &Pane,
    ) -> Result<Arc<(Pixmap, Lines)>, Fault> {
        let draw = |renderer: &mut Self| {
            let mut image = new_pixmap(pane.rect.width() as usize, pane.rect.height() as usize)?;
            renderer.draw_images(document, page, pane, &mut image).map(|lines| (image, lines))
        };
        let is_plain = self.shows_cursor
            && document.layout == Layout::Planes
            && pane.kind == PaneKind::Slice
            && !document.bare
            && !page.is_cropped;
        if !is_plain {
            return draw(self).map(Arc::new);
        }
        let layers = &document.layers[pane.stack.clone()];
        // The panel reads values from the sections, so they are kept too.
        let seen = |layer: &Layer| {
            let cut = Cut::new(layer, pane);
            let shown = cut.as_ref().filter(|_| layer.is_shown());
            let section = shown.map(|cut| self.section(layer, &cut.extraction)).transpose()?;
            Ok(Seen { layer: layer.clone(), cut, section })
        };
        let look = Look {
            layers: layers.iter().map(seen).collect::<Result<_, Fault>>()?,
            rects: [pane.rect, pane.frame],
            is_mirrored: pane.is_mirrored,
            line_width: page.line_width,
        };
        let mut panes = std::mem::take(&mut self.panes);
        let picture = panes.get(&layers[0], &look, || draw(self));
        self.panes = panes;
        picture
    }
}
