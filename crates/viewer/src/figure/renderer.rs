//! Draws figures, and keeps what the next one is likely to need again.

use std::sync::Arc;

use common::Axis;
use hw5_grids::BlockMaxima;
use hw6_graphics::{Canvas, Color, ColorMap, MAX_PICTURE_SIDE, Pixmap, Rect, TextStyle};

use super::annotate::{Annotator, FRAME, draw_label};
use super::cache::Cache;
use super::color_bar;
use super::coloring::{Coloring, Signs, blend};
use super::layout::Page;
use super::magnify::{self, Filter};
use super::model::Figure;
use super::overlay::{self, Overlay};
use super::pane::Pane;
use super::polarity::Polarity;
use super::projection::ProjectedLayer;
use super::section::{Extraction, Section};
use super::shaded::Shading;
use super::view::{Layout, Projection, Ramp, View};
use crate::scan::memory::check_room;
use crate::scan::{Content, Error, Fault, Interval, Window, with_volumes};

#[derive(Default)]
pub struct Renderer {
    images: Cache<Extraction, Section>,
    windows: Cache<Extraction, Window>,
    shadows: Cache<(Extraction, Content, Signs, f64), ProjectedLayer>,
    blocks: Cache<(), BlockMaxima>,
    ramps: Cache<Ramp, [f64; 2]>,
    /// A rendering casts one ray for each square of this many pixels a side, or for each pixel if 0.
    pub coarseness: usize,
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
        let drawn = self.draw_page(figure, picture);
        self.images.forget_unused();
        self.windows.forget_unused();
        self.shadows.forget_unused();
        self.blocks.forget_unused();
        self.ramps.forget_unused();
        drawn.map_err(|fault| fault.in_file(figure.scan().path()))
    }

    /// The base's image in a pane that has one.
    pub fn image(
        &mut self,
        figure: &Figure,
        extraction: &Extraction,
    ) -> Result<Arc<Section>, Fault> {
        let base = figure.base();
        self.images.get(base, extraction, || Section::new(&base.scan, base.frame, extraction))
    }

    /// The base's window in the pane along `axis`.
    ///
    /// A whole projection's values are far from a slice's, so it gets a first window of its own. A
    /// spin keeps that of the view from the front at every angle, or it would flicker.
    pub fn window(&mut self, figure: &Figure, axis: Axis) -> Result<Window, Fault> {
        let (base, scan) = (figure.base(), figure.scan());
        let whole =
            |axis, projection| Extraction::Slab(axis, projection, 0..scan.grid().side(axis));
        let extraction = match (base.style.window, figure.view) {
            (Some(window), _) => return Ok(window),
            _ if scan.details().is_color => return Ok(scan.first_window()),
            (_, View::Slab { projection, thickness: None }) => whole(axis, projection),
            (_, View::Spin { .. }) => whole(Axis::Y, Projection::Maximum),
            _ => return Ok(scan.first_window()),
        };
        let Self { images, windows, .. } = self;
        let find = || {
            Ok(images
                .get(base, &extraction, || Section::new(scan, base.frame, &extraction))?
                .usual_window(scan))
        };
        Ok(*windows.get(base, &extraction, find)?)
    }

    /// The real values at which a rendering's opacity is none and full.
    pub fn ramp(&mut self, figure: &Figure, ramp: Ramp) -> Result<[f64; 2], Fault> {
        Ok(*self.ramps.get(figure.base(), &ramp, || Ok(ramp.values(figure.scan())))?)
    }

    fn draw_page(&mut self, figure: &Figure, picture: &mut Pixmap) -> Result<(), Fault> {
        let page = Page::new(figure, picture.size());
        let layers = figure.layers.iter().enumerate();
        let colored = layers.filter(|&(_, layer)| layer.is_shown() && !layer.is_windowed());
        let colorings: Vec<_> =
            colored.map(|(number, layer)| (number, Coloring::new(layer))).collect();
        if matches!(&page.panes[..], [only] if only.rect == picture.bounds()) {
            return self.draw_pane(figure, &page, 0, &colorings, picture);
        }

        picture.clear(Color::BLACK);
        if figure.layout == Layout::Planes && !figure.bare {
            page.panes.iter().for_each(|pane| draw_border(picture, pane.rect));
        }
        for (number, pane) in page.panes.iter().enumerate() {
            if pane.rect.width() >= 1.0 && pane.rect.height() >= 1.0 {
                // Drawing each pane on a picture of its own clips it.
                let mut part = new_pixmap(pane.rect.width() as usize, pane.rect.height() as usize)?;
                self.draw_pane(figure, &page, number, &colorings, &mut part)?;
                picture.draw_pixmap(&part, pane.rect.left as usize, pane.rect.top as usize);
            }
        }
        for &(number, room) in &page.bars {
            let layer = &figure.layers[number];
            let coloring = match layer.style.colors.filter(|_| layer.is_windowed()) {
                Some(colors) => Coloring::of_base(
                    colors,
                    self.window(figure, figure.axis)?,
                    layer.style.threshold,
                ),
                None => Coloring::new(layer),
            };
            color_bar::draw(
                picture,
                room,
                &coloring,
                &layer.scan.details().unit,
                page.font_size,
                page.line_width,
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

    fn draw_pane(
        &mut self,
        figure: &Figure,
        page: &Page,
        number: usize,
        colorings: &[(usize, Coloring)],
        picture: &mut Pixmap,
    ) -> Result<(), Fault> {
        let pane = &page.panes[number].alone();
        let base = figure.base();
        let mut overlays = Vec::new();
        for (layer, coloring) in colorings {
            let layer = &figure.layers[*layer];
            let shadow = match &pane.extraction {
                None | Some(Extraction::Slice(..)) => None,
                Some(projected) => {
                    // Of a map the greatest magnitude wins, whatever the threshold.
                    let least =
                        if coloring.content == Content::Map { 0.0 } else { coloring.threshold };
                    let key = (projected.clone(), coloring.content, coloring.signs, least);
                    Some(self.shadows.get(layer, &key, || {
                        ProjectedLayer::new(layer, pane, coloring.signs, least)
                    })?)
                }
            };
            overlays.push(Overlay { layer, coloring, shadow });
        }

        let annotator = Annotator { figure, page, pane, number };
        if let (None, View::Render(rendering)) = (&pane.extraction, figure.view) {
            check_room(
                size_of_val(picture.pixels())
                    + figure.scan().grid().shape.iter().product::<usize>() / 8,
            )?;
            let volume = base.frame * base.scan.channels();
            let blocks = self.blocks.get(base, &(), || {
                Ok(with_volumes!(base.scan.voxels(), |volumes| BlockMaxima::new(&volumes[volume])))
            })?;
            let ramp = self.ramp(figure, rendering.ramp)?;
            let window = self.window(figure, pane.axis)?;
            let shading =
                Shading { figure, rendering, ramp, blocks: &blocks, overlays: &overlays, window };
            shading.draw(picture, pane, self.coarseness.max(1));
        } else {
            picture.clear(Color::BLACK);
            annotator.draw_frame(picture);
            if base.is_shown() && base.is_windowed() {
                self.draw_base(figure, pane, picture)?;
            }
            overlay::draw(picture, pane, &overlays, page.line_width as usize);
        }
        annotator.draw_over(picture);
        Ok(())
    }

    fn draw_base(
        &mut self,
        figure: &Figure,
        pane: &Pane,
        picture: &mut Pixmap,
    ) -> Result<(), Fault> {
        let Some(extraction) = &pane.extraction else { return Ok(()) };
        let (base, scan) = (figure.base(), figure.scan());
        let style = &base.style;
        let image = self.image(figure, extraction)?;
        let pane = &Pane { shape: image.channels[0].shape(), ..pane.clone() };
        let window = self.window(figure, pane.axis)?;
        let brightness = window.brightness(scan.rescale());
        let curve = scan
            .details()
            .curve
            .as_ref()
            .filter(|_| style.window.is_none() && Some(window) == scan.details().window);
        let [low, high] = [-style.threshold, style.threshold].map(|real| scan.rescale().undo(real));
        let hidden =
            [scan.details().padding, Interval { low: low.next_up(), high: high.next_down() }];
        let polarity = Polarity::of(scan, extraction);
        let filter = match base.content() {
            Content::Map if style.blocky => Filter::Blocky,
            Content::Map => Filter::Smooth,
            _ => Filter::Nearest,
        };

        let opacity = (255.0 * style.opacity.unwrap_or(1.0)).round() as u8;
        let is_plain = style.colors.is_none() && opacity == u8::MAX;
        for (number, channel) in image.channels.iter().enumerate() {
            let read_row = |row: usize, first_col: usize, out: &mut [f32]| {
                channel.read_row(row, first_col, brightness, hidden, out);
                if let Some(curve) = curve {
                    out.iter_mut().for_each(|value| *value = curve.apply(*value));
                }
                polarity.apply(row, first_col, out);
            };
            if is_plain && image.channels.len() == 1 {
                let grey = |(pixel, &level): (&mut u32, &u8)| {
                    *pixel = u32::from_le_bytes([level, level, level, 0]);
                };
                magnify::draw(picture, pane, filter, &read_row, &|pixels, levels| {
                    pixels.iter_mut().zip(levels).for_each(grey);
                });
                continue;
            }
            let colors = match image.channels.len() {
                1 => style.colors.unwrap_or(ColorMap::GRAY),
                _ => ColorMap::ramp(Color::hex(0xff0000 >> (8 * number))),
            };
            let table: Vec<u32> = (0..=255)
                .map(|level| blend(0, colors.at(f64::from(level) / 255.0).with_alpha(opacity)))
                .collect();
            let add = |(pixel, &level): (&mut u32, &u8)| *pixel |= table[usize::from(level)];
            magnify::draw(picture, pane, filter, &read_row, &|pixels, levels| {
                pixels.iter_mut().zip(levels).for_each(add);
            });
        }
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
