//! Draws figures, and keeps what the next one is likely to need again.

use std::sync::Arc;

use common::Axis;
use hw5_grids::BlockMaxima;
use hw6_graphics::{Canvas, Color, MAX_PICTURE_SIDE, Pixmap, Point, Rect, TextStyle};

use super::annotate::{Annotator, FRAME};
use super::cache::Cache;
use super::captions::scan_name;
use super::color_bar;
use super::coloring::Coloring;
use super::cut::Cut;
use super::label::draw_label;
use super::layer::Layer;
use super::layout::Page;
use super::model::Figure;
use super::overlay::Painted;
use super::pane::{Pane, PaneKind};
use super::polarity::Polarity;
use super::section::{Extraction, Section};
use super::shaded::Shading;
use super::view::{Layout, Ramp, Rendering, View};
use super::windowed::Windowed;
use crate::measure::Sieve;
use crate::scan::memory::check_room;
use crate::scan::{Error, Fault, Frame, Window, with_volumes};

#[derive(Default)]
pub struct Renderer {
    sifted: Cache<Sieve, Frame>,
    sections: Cache<Extraction, Section>,
    windows: Cache<Extraction, Window>,
    blocks: Cache<(), BlockMaxima>,
    ramps: Cache<Ramp, [f64; 2]>,
    /// A rendering casts one ray for each square of this many pixels a side, or for each pixel if 0.
    pub coarseness: usize,
    /// Whether a single plane shows the cursor, as it does in the window.
    pub shows_cursor: bool,
}

/// A picture as near to this size as there can be, or a refusal if there is no memory for it.
pub fn new_pixmap(width: usize, height: usize) -> Result<Pixmap, Fault> {
    let [width, height] = [width, height].map(|side| side.clamp(1, MAX_PICTURE_SIDE));
    // The rest is for the bands that are drawn and compressed.
    check_room(width * height * size_of::<u32>() + (width << 11))?;
    Ok(Pixmap::new(width, height).expect("the size is within the limits"))
}

impl Renderer {
    pub fn draw(&mut self, figure: &Figure, picture: &mut Pixmap) -> Result<(), Error> {
        let drawn = self.sift(figure).and_then(|figure| self.draw_page(&figure, picture));
        self.sifted.forget_unused();
        self.sections.forget_unused();
        self.windows.forget_unused();
        self.blocks.forget_unused();
        self.ramps.forget_unused();
        drawn.map_err(|fault| fault.in_file(figure.scan().path()))
    }

    /// A copy that can draw on another thread. This one then answers only from what it has kept,
    /// and so is never slow.
    pub fn lend(&mut self) -> Self {
        Self {
            sifted: self.sifted.lend(),
            sections: self.sections.lend(),
            windows: self.windows.lend(),
            blocks: self.blocks.lend(),
            ramps: self.ramps.lend(),
            ..*self
        }
    }

    /// The figure with 0 in the voxels that its layers hide.
    fn sift(&mut self, figure: &Figure) -> Result<Figure, Fault> {
        let mut figure = figure.clone();
        for layer in
            figure.layers.iter_mut().filter(|layer| layer.is_shown() && layer.needs_sifting())
        {
            let sieve = layer.sieve();
            layer.frame =
                self.sifted.get(layer, &sieve, || sieve.sift(&layer.scan, &layer.frame))?;
        }
        Ok(figure)
    }

    fn section(&mut self, layer: &Layer, extraction: &Extraction) -> Result<Arc<Section>, Fault> {
        self.sections.get(layer, extraction, || Section::new(&layer.scan, &layer.frame, extraction))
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
    pub fn window(&mut self, figure: &Figure, layer: &Layer, axis: Axis) -> Result<Window, Fault> {
        let scan = &layer.scan;
        let whole = match (layer.style.window, figure.view) {
            (Some(window), _) => return Ok(window),
            _ if scan.details().is_color => None,
            (_, View::Slab { thickness: None, .. }) => {
                Some(Pane::flat(figure, axis, figure.cursor))
            }
            (_, View::Spin { .. }) => Some(Pane::flat(
                &Figure { view: View::MIP, ..figure.clone() },
                Axis::Y,
                figure.cursor,
            )),
            _ => None,
        };
        let Some(Cut { extraction, .. }) = whole.and_then(|pane| Cut::of_values(layer, &pane))
        else {
            return Ok(scan.first_window());
        };
        let Self { sections, windows, .. } = self;
        let section = || Section::new(scan, &layer.frame, &extraction);
        let find = || Ok(sections.get(layer, &extraction, section)?.usual_window(scan));
        Ok(*windows.get(layer, &extraction, find)?)
    }

    /// The real values at which a rendering's opacity is none and full.
    pub fn ramp(&mut self, layer: &Layer, ramp: Ramp) -> Result<[f64; 2], Fault> {
        Ok(*self.ramps.get(layer, &ramp, || Ok(ramp.values(&layer.scan)))?)
    }

    fn coloring(&mut self, figure: &Figure, layer: &Layer, axis: Axis) -> Result<Coloring, Fault> {
        Ok(match layer.is_windowed() {
            true => Coloring::windowed(layer, self.window(figure, layer, axis)?),
            false => Coloring::new(layer),
        })
    }

    fn draw_page(&mut self, figure: &Figure, picture: &mut Pixmap) -> Result<(), Fault> {
        let page = Page::new(figure, picture.size());
        if matches!(&page.panes[..], [only] if only.rect == picture.bounds()) {
            return self.draw_pane(figure, &page, 0, picture);
        }

        picture.clear(Color::BLACK);
        for (number, pane) in page.panes.iter().enumerate() {
            if pane.rect.width() >= 1.0 && pane.rect.height() >= 1.0 {
                // Drawing each pane on a picture of its own clips it.
                let mut part = new_pixmap(pane.rect.width() as usize, pane.rect.height() as usize)?;
                self.draw_pane(figure, &page, number, &mut part)?;
                picture.draw_pixmap(&part, pane.rect.left as usize, pane.rect.top as usize);
            }
        }
        if figure.layout == Layout::Planes && !figure.bare {
            page.panes.iter().for_each(|pane| draw_border(picture, pane.rect));
        }
        for &(number, room) in &page.bars {
            let layer = &figure.layers[number];
            let coloring = self.coloring(figure, layer, figure.axis)?;
            color_bar::draw(
                picture,
                room,
                &coloring,
                &layer.scan.details().unit,
                page.font_size,
                page.line_width,
            );
        }
        for &(number, room) in &page.names {
            let (name, style) =
                (scan_name(figure, number), TextStyle::new(page.font_size, Color::WHITE));
            draw_label(
                picture,
                &name,
                room.center(),
                style.centered().bold().shrunk_to_fit(&name, 0.96 * room.width()),
            );
        }
        if let Some((room, title)) = page.title.zip(figure.title.as_ref()) {
            let style =
                TextStyle::new((1.35 * page.font_size).round(), Color::WHITE).centered().bold();
            draw_label(
                picture,
                title,
                room.center(),
                style.shrunk_to_fit(title, 0.96 * room.width()),
            );
        }
        Ok(())
    }

    /// `picture` is just the pane.
    fn draw_pane(
        &mut self,
        figure: &Figure,
        page: &Page,
        number: usize,
        picture: &mut Pixmap,
    ) -> Result<(), Fault> {
        let pane = &page.panes[number].alone();
        let number = page.panes[..number].iter().filter(|other| other.stack == pane.stack).count();
        let annotator = Annotator { figure, page, pane, number, shows_cursor: self.shows_cursor };
        if let (PaneKind::Shaded, View::Render(rendering)) = (pane.kind, figure.view) {
            self.draw_shaded(figure, pane, rendering, picture)?;
        } else {
            picture.clear(Color::BLACK);
            annotator.draw_frame(picture);
            for layer in figure.layers[pane.stack.clone()].iter().filter(|layer| layer.is_shown()) {
                self.draw_layer(figure, layer, pane, page.line_width as usize, picture)?;
            }
        }
        annotator.draw_over(picture);
        Ok(())
    }

    fn draw_layer(
        &mut self,
        figure: &Figure,
        layer: &Layer,
        pane: &Pane,
        line_width: usize,
        picture: &mut Pixmap,
    ) -> Result<(), Fault> {
        let Some(cut) = Cut::new(layer, pane) else { return Ok(()) };
        let section = self.section(layer, &cut.extraction)?;
        let placement = cut.placement(pane, section.shape());
        let coloring = &self.coloring(figure, layer, pane.axis)?;
        if layer.is_windowed() {
            let window = self.window(figure, layer, pane.axis)?;
            let polarity = Polarity::of(&layer.scan, &cut.extraction);
            Windowed { layer, coloring, window, polarity }.draw(picture, &section, placement);
        } else {
            let is_smooth = layer.is_smooth() && pane.kind == PaneKind::Slice;
            Painted { layer, coloring, is_smooth, line_width }.draw(picture, &section, placement);
        }
        Ok(())
    }

    fn draw_shaded(
        &mut self,
        figure: &Figure,
        pane: &Pane,
        rendering: Rendering,
        picture: &mut Pixmap,
    ) -> Result<(), Fault> {
        let layers = &figure.layers[pane.stack.clone()];
        let (base, scan) = (&layers[0], &layers[0].scan);
        check_room(
            size_of_val(picture.pixels()) + scan.grid().shape.iter().product::<usize>() / 8,
        )?;
        let maxima =
            || Ok(with_volumes!(&base.frame.voxels, |volumes| BlockMaxima::new(&volumes[0])));
        let blocks = self.blocks.get(base, &(), maxima)?;
        let painted = layers.iter().filter(|layer| layer.is_shown() && !layer.is_windowed());
        let shading = Shading {
            base,
            cursor: figure.cursor,
            rendering,
            ramp: self.ramp(base, rendering.ramp)?,
            blocks: &blocks,
            overlays: &Vec::from_iter(painted.map(|layer| (layer, Coloring::new(layer)))),
            window: self.window(figure, base, pane.axis)?,
        };
        shading.draw(picture, pane, self.coarseness.max(1));
        Ok(())
    }
}

fn draw_border(picture: &mut Pixmap, inner: Rect) {
    let outer = inner.inflated(2.0);
    for side in [
        Rect { bottom: inner.top, ..outer },
        Rect { top: inner.bottom, ..outer },
        Rect { right: inner.left, ..outer },
        Rect { left: inner.right, ..outer },
    ] {
        picture.fill_rect(side, FRAME);
    }
}
