//! A pane of shaded 3D: the ray caster's hits, turned into colours.

use common::Grid;
use hw5_grids::{BlockMaxima, Camera, Hit, Sampling, render_volume, sample_line};
use hw6_graphics::{Color, Pixmap};

use super::coloring::{Coloring, blend};
use super::cut::sampling_of;
use super::layer::Layer;
use super::magnify::level;
use super::pane::Pane;
use super::ramp::material;
use super::view::Rendering;
use crate::scan::{Content, Window, with_volumes};
use crate::space::{Affine, Place, Vec3};

/// An overlay colours a surface from this deep beneath it, which reaches through the cortex.
const DEPTH_MILLIMETRES: f64 = 5.0;
const DEPTH_SAMPLES: usize = 6;
const HIGHLIGHT: f32 = 0.2;
/// How much darker the back of the anatomy is than its front.
const FOG: f32 = 0.58;
const EXPOSURE: f32 = 1.08;

pub struct Shading<'a> {
    pub base: &'a Layer,
    pub cursor: Place,
    pub rendering: Rendering,
    pub ramp: [f64; 2],
    pub blocks: &'a BlockMaxima,
    pub overlays: &'a [(&'a Layer, Coloring)],
    /// For the greys of a cut face.
    pub window: Window,
    pub ground: Color,
}

impl Shading<'_> {
    /// `pane` is alone on `picture`. One ray is cast for each square of `coarseness` pixels a side.
    /// A coarse picture's samples are as far apart along its rays as across them.
    pub fn draw(&self, picture: &mut Pixmap, pane: &Pane, coarseness: usize) {
        let (base, scan) = (self.base, &*self.base.scan);
        let [rows, cols] =
            [picture.height(), picture.width()].map(|side| side.div_ceil(coarseness));
        let shift = (pane.frame.center() - pane.rect.center()) * (1.0 / coarseness as f64);
        let pixel_size = coarseness as f64 * pane.cell.width / pane.frame.width();
        let mut camera = Camera::new(rows, cols, pixel_size)
            .spacing(scan.grid().proportions)
            .turned(self.rendering.azimuth, self.rendering.elevation)
            .shifted(shift.x, shift.y);
        if coarseness > 1 {
            camera = camera.sample_distance(pixel_size);
        }
        if self.rendering.clip {
            camera = camera.clipped_at(
                Vec3::from(self.cursor.index_on(&base.affine).nearest_voxel(scan.grid().shape)).0,
            );
        }

        let proportions = scan.grid().proportions;
        let forward = camera.directions()[2];
        let inward = Vec3([0, 1, 2].map(|axis| forward[axis] / proportions[axis]));
        let diagonal =
            Vec3([0, 1, 2].map(|axis| scan.grid().shape[axis] as f64 * proportions[axis])).length();
        let painter = Painter {
            shading: self,
            base: Reader::new(base, base),
            overlays: self
                .overlays
                .iter()
                .map(|(layer, coloring)| (Reader::new(layer, base), coloring))
                .collect(),
            material: base
                .style
                .colors
                .map_or_else(|| material(scan, self.ramp[0]), |colors| colors.at(1.0)),
            inward: inward * (DEPTH_MILLIMETRES.min(diagonal / 20.0) / (DEPTH_SAMPLES - 1) as f64),
            depth_scale: (diagonal / pane.cell.width) as f32,
        };
        let [low, high] = self.ramp.map(|real| scan.rescale().undo(real));
        let paint: &(dyn Fn(Hit) -> u32 + Sync) = &|hit| painter.paint(hit);
        let pixels: Grid<u32> = with_volumes!(&base.frame.voxels, |volumes| {
            render_volume(&volumes[0], self.blocks, &camera, low..high, paint)
        });

        let width = picture.width();
        for (y, line) in picture.pixels_mut().chunks_mut(width).enumerate() {
            let source = pixels.row(y / coarseness);
            match coarseness {
                1 => line.copy_from_slice(source),
                _ => line
                    .chunks_mut(coarseness)
                    .zip(source)
                    .for_each(|(run, &pixel)| run.fill(pixel)),
            }
        }
    }
}

struct Painter<'a> {
    shading: &'a Shading<'a>,
    base: Reader<'a>,
    overlays: Vec<(Reader<'a>, &'a Coloring)>,
    material: Color,
    /// The step in the base's indices from one sample beneath a surface to the next.
    inward: Vec3,
    /// From a hit's depth to one in radii of the anatomy.
    depth_scale: f32,
}

impl Painter<'_> {
    fn paint(&self, hit: Hit) -> u32 {
        if hit.opacity == 0.0 {
            return self.shading.ground.to_hex();
        }
        let place = Vec3(hit.place.map(f64::from));
        if hit.is_cut {
            return self.tinted(self.grey_at(place), place, 1);
        }
        let [_, red, green, blue] =
            self.tinted(self.material.to_hex(), place, DEPTH_SAMPLES).to_be_bytes();
        let distance = (0.5 * (hit.depth * self.depth_scale + 0.7)).clamp(0.0, 1.0);
        let fog = EXPOSURE * (1.0 - FOG * distance);
        let ground = self.shading.ground.to_rgb();
        let lit = |channel: u8, behind: u8| {
            let own = fog * (f32::from(channel) / 255.0 * hit.light + HIGHLIGHT * hit.highlight);
            level(own + f32::from(behind) / 255.0 * (1.0 - hit.opacity))
        };
        u32::from_be_bytes([0, lit(red, ground[0]), lit(green, ground[1]), lit(blue, ground[2])])
    }

    /// The slice's own grey.
    fn grey_at(&self, place: Vec3) -> u32 {
        let base = self.shading.base;
        let shape = base.scan.grid().shape;
        let inside = Vec3([0, 1, 2].map(|axis| place[axis].clamp(0.0, (shape[axis] - 1) as f64)));
        let mut value = [0.0];
        self.base.read(inside, Vec3::default(), &mut value);
        let [low, _] = self.shading.window.ends();
        let grey = level(((value[0] - low) / self.shading.window.width) as f32);
        match base.style.colors {
            _ if base.scan.details().is_color => value[0] as u32,
            Some(colors) => colors.at(f64::from(grey) / 255.0).to_hex(),
            None => u32::from(grey) * 0x010101,
        }
    }

    /// `pixel` under each overlay: a map's strongest value among the samples, or the first label.
    fn tinted(&self, mut pixel: u32, place: Vec3, samples: usize) -> u32 {
        for (reader, coloring) in &self.overlays {
            let values = &mut [0.0; DEPTH_SAMPLES][..samples];
            let is_map = coloring.content == Content::Map;
            reader.read(place, self.inward, values);
            let mut shown = values.iter().copied().filter(|&value| coloring.shows(value));
            let value = if is_map {
                shown.max_by(|a, b| a.abs().total_cmp(&b.abs()))
            } else {
                shown.next()
            };
            if let Some(value) = value {
                pixel = blend(pixel, coloring.color(value));
            }
        }
        pixel
    }
}

/// Reads a layer along lines through the base.
struct Reader<'a> {
    layer: &'a Layer,
    from_base: Affine,
    sampling: Sampling,
}

impl<'a> Reader<'a> {
    fn new(layer: &'a Layer, base: &Layer) -> Self {
        Self {
            layer,
            from_base: base.affine.then(&layer.affine.inverse()),
            sampling: sampling_of(layer),
        }
    }

    /// Adds real values to the zeros in `out`, which stand for what is clear. A colour is packed as `0xRRGGBB`.
    fn read(&self, start: Vec3, step: Vec3, out: &mut [f64]) {
        let Layer { scan, frame, .. } = self.layer;
        let (start, step) = (self.from_base.apply(start), self.from_base.apply_to_step(step));
        let stored = &mut [0.0; DEPTH_SAMPLES][..out.len()];
        let sampling = if scan.details().is_color { Sampling::NEAREST } else { self.sampling };
        for channel in 0..scan.channels() {
            with_volumes!(&frame.voxels, |volumes| sample_line(
                &volumes[channel],
                start.0,
                step.0,
                sampling,
                stored
            ));
            for (out, real) in out.iter_mut().zip(stored.iter().map(|&stored| scan.real(stored))) {
                *out = 256.0 * *out + if real.is_nan() { 0.0 } else { real };
            }
        }
    }
}
