//! One pane's pixels, layer by layer.

use std::sync::Arc;
use std::time::Instant;

use hw5_grids::{BlockMaxima, Tissue};
use hw6_graphics::{Canvas, Color, Pixmap, Point, Rect, Stroke};

use super::air::{self, Survey};
use super::annotate::Annotator;
use super::carving::carved;
use super::cut::Cut;
use super::edges::edges;
use super::glass::Drawing;
use super::lettering::Inks;
use super::overlay::Painted;
use super::polarity::Polarity;
use super::renderer::{Lines, Renderer};
use super::shaded::Shading;
use super::solid::Solid;
use super::surfaces::Surfaces;
use super::windowed::Windowed;
use crate::document::{Coloring, Document, Layer, Layout, Ramp, Rendering, Stops, View};
use crate::layout::{Page, Pane, PaneKind};
use crate::scan::memory::check_room;
use crate::scan::{Content, Fault, with_volumes};

impl Renderer {
    /// `pane` is alone on `picture`. It gives the lines that are still to be drawn over it.
    pub(super) fn draw_images(
        &mut self,
        document: &Document,
        page: &Page,
        pane: &Pane,
        picture: &mut Pixmap,
    ) -> Result<Lines, Fault> {
        let mut lines = Lines::new();
        if let (PaneKind::Shaded, View::Render(rendering)) = (pane.kind, document.view) {
            return self.draw_shaded(document, pane, rendering, picture).map(|()| lines);
        }
        picture.clear(document.ground());
        Annotator { document, page, pane, shows_cursor: false }.draw_frame(picture);
        let layers = &document.layers[pane.stack.clone()];
        if document.layout == Layout::Glass && layers[0].is_shown() {
            lines = self.glass_lines(document, page, &layers[0], pane)?;
        }
        for layer in layers.iter().filter(|layer| document.draws(layer)) {
            if layer.style.edges {
                lines.extend(self.edge_lines(page, layer, pane)?);
            } else if layer.kind == Content::Anatomy && document.layout != Layout::Glass {
                self.draw_windowed(document, layer, pane, picture)?;
            } else if layer.kind != Content::Anatomy && layer.is_washed() {
                lines.extend(self.draw_painted(document, page, layer, pane, picture)?);
            }
            lines.extend(self.isoline_strokes(page, layer, pane)?);
        }
        Ok(lines)
    }

    fn draw_windowed(
        &mut self,
        document: &Document,
        layer: &Layer,
        pane: &Pane,
        picture: &mut Pixmap,
    ) -> Result<(), Fault> {
        let Some(cut) = Cut::new(layer, pane) else { return Ok(()) };
        let section = self.section(layer, &cut.extraction)?;
        let placement = cut.placement(pane, section.shape());
        if document.ground() != Color::BLACK {
            let (rows, cols) = placement.pixels(picture);
            picture.fill_rect(
                Rect::new(
                    (cols.start as f64, rows.start as f64),
                    (cols.len() as f64, rows.len() as f64),
                ),
                Color::BLACK,
            );
        }
        let (coloring, window) =
            (&self.coloring(document, layer, pane.axis)?, self.window(document, layer, pane.axis)?);
        let polarity = Polarity::of(&layer.scan, &cut.extraction);
        Windowed { layer, coloring, window, polarity }.draw(picture, &section, placement);

        if let Some((ground, cut)) =
            document.background.and_then(|ground| Some((ground, Survey::cut(layer, pane)?)))
        {
            let is_dark = air::test_for(&layer.scan);
            let air = self.airs.get(layer, &cut.extraction, || {
                Ok(Survey::new(layer, pane, cut.clone())?.air(is_dark))
            })?;
            air::paint(picture, &air, cut.placement(pane, air.shape()), ground);
        }
        Ok(())
    }

    /// For paper, an outline is given back as lines.
    fn draw_painted(
        &mut self,
        document: &Document,
        page: &Page,
        layer: &Layer,
        pane: &Pane,
        picture: &mut Pixmap,
    ) -> Result<Lines, Fault> {
        let is_glass = document.layout == Layout::Glass;
        let cut = if is_glass { Cut::through_glass(layer, pane) } else { Cut::new(layer, pane) };
        let Some(cut) = cut else { return Ok(Lines::new()) };
        let section = self.section(layer, &cut.extraction)?;
        let placement = cut.placement(pane, section.shape());
        let is_smooth = layer.is_smooth() && (pane.kind == PaneKind::Slice || is_glass);
        let painted = Painted {
            layer,
            coloring: &Coloring::new(layer),
            is_smooth,
            line_width: page.line_width as usize,
        };
        if !layer.style.outline || !(page.medium.is_vector || page.medium.is_paper()) {
            painted.draw(picture, &section, placement)?;
            return Ok(Lines::new());
        }
        check_room(8 * size_of_val(picture.pixels()))?;
        let outlines = painted.outlines(picture, &section, placement)?.into_iter();
        Ok(outlines
            .map(|(line, color)| (line, Stroke::new(1.2 * page.line_width, color)))
            .collect())
    }

    fn edge_lines(&mut self, page: &Page, layer: &Layer, pane: &Pane) -> Result<Lines, Fault> {
        let Some(cut) = Survey::cut(layer, pane) else { return Ok(Lines::new()) };
        let drawing =
            self.edges.get(layer, &(cut.extraction, cut.extent, layer.style.window), || {
                edges(layer, pane)
            })?;
        let stroke = Stroke::new(page.line_width, Coloring::new(layer).color(1.0));
        let in_pixels =
            |line: &Vec<Point>| line.iter().map(|&point| pane.pixel_at(point)).collect();
        Ok(drawing.outline.iter().map(|line| (in_pixels(line), stroke)).collect())
    }

    fn glass_lines(
        &mut self,
        document: &Document,
        page: &Page,
        layer: &Layer,
        pane: &Pane,
    ) -> Result<Lines, Fault> {
        let Some(cut) = Survey::cut(layer, pane) else { return Ok(Lines::new()) };
        let drawing = self.drawings.get(layer, &cut.extraction, || Drawing::of(layer, pane))?;
        let (ink, width) = (Inks::on(document.ground()).strong, page.font_size / 16.0);
        let details =
            drawing.details.iter().map(|line| (line, Stroke::new(0.6 * width, ink.with_alpha(90))));
        let outline = drawing.outline.iter().map(|line| (line, Stroke::new(1.5 * width, ink)));
        let in_pixels =
            |line: &Vec<Point>| line.iter().map(|&point| pane.pixel_at(point)).collect();
        Ok(details.chain(outline).map(|(line, stroke)| (in_pixels(line), stroke)).collect())
    }

    fn draw_shaded(
        &mut self,
        document: &Document,
        pane: &Pane,
        rendering: Rendering,
        picture: &mut Pixmap,
    ) -> Result<(), Fault> {
        let layers = &document.layers[pane.stack.clone()];
        let (base, scan) = (&layers[0], &layers[0].scan);
        check_room(
            3 * size_of_val(picture.pixels()) + scan.grid().shape.iter().product::<usize>() / 2,
        )?;
        layers
            .iter()
            .filter(|layer| !layer.style.solid)
            .chain([base])
            .try_for_each(|layer| layer.frame.check_values())?;
        let painted = layers.iter().filter(|layer| {
            layer.is_shown() && layer.kind != Content::Anatomy && !layer.style.edges
        });
        let (solid, mut painted): (Vec<_>, Vec<_>) =
            painted.partition(|layer| layer.style.solid && layer.kind.is_regions());
        let carves =
            |layer: &mut &Layer| rendering.carve && layer.kind.is_regions() && *layer != base;
        let carving = Vec::from_iter(painted.extract_if(.., carves).cloned());
        let mut rest = base.clone();
        if !carving.is_empty() {
            rest.frame = Arc::clone(&*self.carved.get(base, &carving, || carved(base, &carving))?);
        }
        // The panel asks for the stops of the scan itself, which stay the same however it is carved.
        let stops = self.stops(base, rendering.ramp)?;
        let tissue = self.tissue(&rest, rendering.ramp, &stops)?;
        let mut solids = Vec::new();
        for layer in solid {
            check_room(picture.pixels().len() * Surfaces::BYTES_A_PIXEL)?;
            let key = (scan.grid().clone(), layer.kind, layer.filter());
            let known = Vec::from_iter(self.solids.all_for(&key).flatten().cloned());
            let make = || Solid::all_of(layer, base, &known);
            solids.push((layer, self.solids.get(layer, &key, make)?));
        }
        let shading = Shading {
            base: &rest,
            cursor: document.cursor,
            rendering,
            tissue: &tissue,
            overlays: &Vec::from_iter(
                painted.into_iter().map(|layer| (layer, Coloring::new(layer))),
            ),
            solids: &solids,
            window: self.window(document, base, pane.axis)?,
            ground: document.ground(),
        };
        let start = Instant::now();
        shading.draw(picture, pane, self.coarseness.max(1));
        self.casting_seconds = Some(start.elapsed().as_secs_f64());
        Ok(())
    }

    fn tissue(&mut self, layer: &Layer, ramp: Ramp, stops: &Stops) -> Result<Arc<Tissue>, Fault> {
        let voxels = layer.frame.voxels();
        let maxima = || Ok(with_volumes!(voxels, |volumes| BlockMaxima::new(&volumes[0])));
        let blocks = self.blocks.get(layer, &(), maxima)?;
        self.tissues.get(layer, &(ramp, layer.style.colors), || {
            let transfer = ramp.transfer(stops, layer);
            Ok(with_volumes!(voxels, |volumes| Tissue::new(&volumes[0], &blocks, transfer)))
        })
    }
}
