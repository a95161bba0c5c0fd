//! Draws figures, and keeps what the next one is likely to need again.

use std::sync::Arc;

use common::{Axis, Grid};
use hw5_grids::{BlockMaxima, Tissue};
use hw6_graphics::{Canvas, ColorMap, Pixmap, Point, Rect, Stroke};

use super::cache::Cache;
use super::cut::Cut;
use super::glass::Drawing;
use super::pane_look::Look;
use super::plot::{Chart, Subject};
use super::section::{Extraction, Section};
use super::solid::Solid;
use crate::document::{Coloring, Document, Layer, Ramp, Stops, View};
use crate::layout::{Medium, Page, Pane};
use crate::measure::Filter;
use crate::scan::{Content, Error, Fault, Frame, Window};
use crate::space::VoxelGrid;

/// Among a pane's pixels.
pub type Lines = Vec<(Vec<Point>, Stroke)>;

/// The lines of one value, in a pane's image coordinates.
pub type Contours = Vec<Vec<Point>>;

#[derive(Default)]
pub struct Renderer {
    pub(super) sifted: Cache<(Filter, bool), Arc<Frame>>,
    pub(super) sections: Cache<Extraction, Section>,
    pub(super) airs: Cache<Extraction, Grid<f32>>,
    pub(super) drawings: Cache<Extraction, Drawing>,
    pub(super) edges: Cache<(Extraction, Rect, Option<Window>), Drawing>,
    pub(super) isolines: Cache<(Cut, Vec<f64>), Vec<Contours>>,
    windows: Cache<Extraction, Window>,
    pub(super) carved: Cache<Vec<Layer>, Arc<Frame>>,
    pub(super) blocks: Cache<(), BlockMaxima>,
    ramps: Cache<Ramp, Stops>,
    pub(super) tissues: Cache<(Ramp, Option<ColorMap>), Tissue>,
    pub(super) solids: Cache<(VoxelGrid, Content, Filter), Vec<Arc<Solid>>>,
    pub(super) panes: Cache<Look, (Pixmap, Lines)>,
    /// The last plot, and what it is of.
    pub(super) chart: Option<Arc<(Subject, Chart)>>,
    /// A rendering casts one ray for each square of this many pixels a side, or for each pixel if 0.
    pub coarseness: usize,
    /// How long the last rendering's rays took, apart from what is kept for the next.
    pub casting_seconds: Option<f64>,
    /// Whether a single plane shows the cursor, as it does in the window.
    pub shows_cursor: bool,
    pub(super) medium: Medium,
}

impl Renderer {
    pub fn on(medium: Medium) -> Self {
        Self { medium, ..Self::default() }
    }

    pub fn draw(&mut self, document: &Document, picture: &mut Pixmap) -> Result<(), Error> {
        if document.layout.plot().is_some() {
            return self.draw_on(document, picture);
        }
        let page = Page::on(self.medium, document, picture.size());
        self.draw_sifted(document, |renderer, document| match &page.panes[..] {
            // This spares the window a copy of all its pixels.
            [only] if only.rect == picture.bounds() => {
                let lines = renderer.draw_images(document, &page, only, picture)?;
                renderer.draw_lines(document, &page, only, &lines, picture);
                renderer.draw_lettering(document, &page, picture)
            }
            _ => renderer.draw_page(document, &page, picture),
        })
    }

    /// The same picture on any canvas, with each pane's pixels as one image.
    pub fn draw_on(&mut self, document: &Document, canvas: &mut dyn Canvas) -> Result<(), Error> {
        if let Some(kind) = document.layout.plot() {
            return self.draw_plot(document, kind, canvas);
        }
        let page = Page::on(self.medium, document, canvas.size());
        self.draw_sifted(document, |renderer, document| renderer.draw_page(document, &page, canvas))
    }

    fn draw_sifted(
        &mut self,
        document: &Document,
        draw: impl FnOnce(&mut Self, &Document) -> Result<(), Fault>,
    ) -> Result<(), Error> {
        let drawn = self.sift(document).and_then(|document| draw(self, &document));
        self.chart = None;
        self.sifted.forget_unused();
        self.sections.forget_unused();
        self.airs.forget_unused();
        self.drawings.forget_unused();
        self.edges.forget_unused();
        self.isolines.forget_unused();
        self.windows.forget_unused();
        self.carved.forget_unused();
        self.blocks.forget_unused();
        self.ramps.forget_unused();
        self.tissues.forget_unused();
        self.solids.forget_unused();
        self.panes.forget_unused();
        drawn.map_err(|fault| fault.in_file(document.scan().path()))
    }

    /// A copy that can draw on another thread. This one then answers only from what it has kept,
    /// and so is never slow.
    pub fn lend(&mut self) -> Self {
        Self {
            sifted: self.sifted.lend(),
            sections: self.sections.lend(),
            airs: self.airs.lend(),
            drawings: self.drawings.lend(),
            edges: self.edges.lend(),
            isolines: self.isolines.lend(),
            windows: self.windows.lend(),
            carved: self.carved.lend(),
            blocks: self.blocks.lend(),
            ramps: self.ramps.lend(),
            tissues: self.tissues.lend(),
            solids: self.solids.lend(),
            panes: self.panes.lend(),
            chart: self.chart.take(),
            ..*self
        }
    }

    /// The figure with 0 in the hidden voxels that colours alone would not leave out. Those are
    /// all of them, where anatomy is projected or rendered before it is coloured.
    pub fn sift(&mut self, document: &Document) -> Result<Document, Fault> {
        let mut sifted = document.clone();
        for layer in sifted.layers.iter_mut().filter(|layer| layer.is_shown()) {
            let source = layer.unsifted();
            let by_value = layer.kind == Content::Anatomy
                && document.view != View::Slice
                && !layer.scan.details().is_color;
            let sift = || match (source.needs_sifting(), by_value) {
                (_, true) => source.shown_frame(),
                (true, _) => source.sifted_frame(),
                _ => source.picked_frame(),
            };
            if source.needs_sifting()
                || !source.filter.pick.is_all()
                || (by_value && source.filter.hides_any())
            {
                let frame = self.sifted.get(layer, &(source.filter.clone(), by_value), sift)?;
                layer.frame = Arc::clone(&frame);
            }
        }
        Ok(sifted)
    }

    pub(super) fn section(
        &mut self,
        layer: &Layer,
        extraction: &Extraction,
    ) -> Result<Arc<Section>, Fault> {
        let Layer { scan, frame, .. } = layer;
        let reads = |bounds| extraction.reads(scan, bounds);
        self.sections.get_part(layer, extraction, &reads, || Section::new(scan, frame, extraction))
    }

    /// The real value of each channel that a pane's image of a layer has at `pixel`.
    pub fn values_at(&mut self, layer: &Layer, pane: &Pane, pixel: Point) -> Option<Vec<f64>> {
        let cut = Cut::of_values(layer, pane)?;
        let section = self.section(layer, &cut.extraction).ok()?;
        let cell = cut.placement(pane, section.shape()).cell_at(pixel)?;
        Some(section.channels.iter().map(|channel| layer.scan.real(channel.stored(cell))).collect())
    }

    /// A scan's window in the pane along `axis`.
    ///
    /// A whole projection's values are far from a slice's, so it gets a first window of its own. A
    /// spin keeps that of the view from the front at every angle, or it would flicker.
    pub fn window(
        &mut self,
        document: &Document,
        layer: &Layer,
        axis: Axis,
    ) -> Result<Window, Fault> {
        let scan = &layer.scan;
        let whole = match (layer.style.window, document.view) {
            (Some(window), _) => return Ok(window),
            _ if scan.details().is_color => None,
            (_, View::Slab { thickness: None, .. }) => {
                Some(Pane::flat(document, axis, document.cursor))
            }
            (_, View::Spin { .. }) => Some(Pane::flat(
                &Document { view: View::MIP, ..document.clone() },
                Axis::Y,
                document.cursor,
            )),
            _ => None,
        };
        let Some(Cut { extraction, .. }) = whole.and_then(|pane| Cut::of_values(layer, &pane))
        else {
            return Ok(layer.first_window());
        };
        let Self { sections, windows, .. } = self;
        let section = || Section::new(scan, &layer.frame, &extraction);
        let find = || Ok(sections.get(layer, &extraction, section)?.usual_window(scan));
        Ok(*windows.get(layer, &extraction, find)?)
    }

    /// A ramp's stops on a layer's scan.
    pub fn stops(&mut self, layer: &Layer, ramp: Ramp) -> Result<Stops, Fault> {
        Ok(*self.ramps.get(layer, &ramp, || Ok(ramp.stops(&layer.scan)))?)
    }

    pub(super) fn coloring(
        &mut self,
        document: &Document,
        layer: &Layer,
        axis: Axis,
    ) -> Result<Coloring, Fault> {
        Ok(match layer.kind {
            Content::Anatomy => Coloring::windowed(layer, self.window(document, layer, axis)?),
            _ => Coloring::new(layer),
        })
    }
}
