//! A pane of shaded 3D: the ray caster's hits, turned into colours.

use std::sync::Arc;

use common::{Axis, Grid, Pos};
use hw5_grids::{Hit, Sampling, Tissue, render_tissue, sample_line};
use hw6_graphics::internal::level;
use hw6_graphics::{Canvas, Color, Pixmap};

use super::blend::blend;
use super::cut::sampling_of;
use super::ramp::{channels_of, color_of};
use super::solid::Solid;
use super::stage::{Shot, Stage};
use super::surfaces::{Surface, Surfaces};
use crate::document::{Coloring, Layer, Rendering};
use crate::layout::Pane;
use crate::scan::{Window, with_volumes};
use crate::space::{Affine, Place, Vec3};

/// An overlay colours a surface from this deep beneath it, which reaches through the cortex.
const DEPTH_MILLIMETRES: f64 = 5.0;
const DEPTH_SAMPLES: usize = 6;
/// Of a scan around solids, and of a solid that holds another.
const SCAN_OPACITY: f64 = 0.3;
const HOLDER_OPACITY: f64 = 0.42;
/// A cut face counts as so many radii further back, so that the solids in it are in front.
const BEHIND_SOLIDS: f32 = 0.02;
/// A black solid would have no shading to show its shape.
const DARKEST: u8 = 80;

pub struct Shading<'a> {
    pub base: &'a Layer,
    pub cursor: Place,
    pub rendering: Rendering,
    pub tissue: &'a Tissue,
    pub overlays: &'a [(&'a Layer, Coloring)],
    pub solids: &'a [(&'a Layer, Arc<Vec<Arc<Solid>>>)],
    /// For the greys of a cut face.
    pub window: Window,
    pub ground: Color,
}

impl Shading<'_> {
    /// `pane` is alone on `picture`. One ray is cast for each square of `coarseness` pixels a side.
    pub fn draw(&self, picture: &mut Pixmap, pane: &Pane, coarseness: usize) {
        let stage = Stage::new(&self.base.scan, pane, self.rendering, coarseness);
        let (corner, pixels) = if self.solids.is_empty() {
            let ground = self.ground.to_hex();
            self.scan_on(&stage, 1.0, |surface| blend(ground, surface.color))
        } else {
            let (rows, cols) = stage.shape();
            let mut surfaces = Surfaces::new(rows, cols);
            self.add_solids(&stage, &mut surfaces);
            if self.base.is_shown() && !self.base.style.solid {
                let opacity = self.base.style.opacity.unwrap_or(SCAN_OPACITY);
                surfaces.add(self.scan_on(&stage, opacity as f32, |surface| surface));
            }
            (Pos::new(0, 0), surfaces.over(self.ground))
        };
        picture.clear(self.ground);
        let width = picture.width();
        let lines = picture.pixels_mut().chunks_mut(width).skip(corner.row * coarseness);
        for (y, line) in lines.take(pixels.rows() * coarseness).enumerate() {
            let (line, source) =
                (&mut line[width.min(corner.col * coarseness)..], pixels.row(y / coarseness));
            match coarseness {
                1 => line[..source.len()].copy_from_slice(source),
                _ => line
                    .chunks_mut(coarseness)
                    .zip(source)
                    .for_each(|(run, &pixel)| run.fill(pixel)),
            }
        }
    }

    /// The shot of a volume, which is clipped at the cursor's voxel if the rendering is.
    fn shot(&self, stage: &Stage, shape: [usize; 3], to_grid: &Affine) -> Shot {
        let mut shot = stage.shot_of(shape, to_grid);
        if self.rendering.clip {
            let cursor =
                self.cursor.index_on(&self.base.affine).nearest_voxel(self.base.scan.grid().shape);
            shot.camera = shot.camera.clipped_at(to_grid.inverse().apply(cursor.into()).0);
        }
        shot
    }

    /// The pixels that `finish` makes of the scan's surfaces, and where the first of them is.
    fn scan_on<P: Clone + Send>(
        &self,
        stage: &Stage,
        opacity: f32,
        finish: impl Fn(Surface) -> P + Sync,
    ) -> (Pos, Grid<P>) {
        let (base, grid) = (self.base, self.base.scan.grid());
        let shot = self.shot(stage, grid.shape, &Affine::IDENTITY);
        let inward =
            Vec3([0, 1, 2].map(|axis| shot.camera.directions()[2][axis] / grid.proportions[axis]));
        let diagonal = Vec3(Axis::ALL.map(|axis| grid.extent(axis))).length();
        let painter = Painter {
            shading: self,
            base: Reader::new(base, base),
            overlays: self
                .overlays
                .iter()
                .map(|(layer, coloring)| (Reader::new(layer, base), coloring))
                .collect(),
            inward: inward * (DEPTH_MILLIMETRES.min(diagonal / 20.0) / (DEPTH_SAMPLES - 1) as f64),
        };
        let paint = |hit: Hit| {
            let is_plain = !hit.is_cut && (self.overlays.is_empty() || hit.opacity == 0.0);
            let color = if is_plain { hit.color } else { painter.color_of(&hit) };
            let mut surface = shot.surface(&hit, color, opacity);
            surface.distance += if hit.is_cut { BEHIND_SOLIDS } else { 0.0 };
            finish(surface)
        };
        let pixels = with_volumes!(base.frame.voxels(), |volumes| render_tissue(
            &volumes[0],
            self.tissue,
            &shot.camera,
            paint
        ));
        (shot.corner, pixels)
    }

    fn add_solids(&self, stage: &Stage, surfaces: &mut Surfaces) {
        let all = || self.solids.iter().flat_map(|(_, solids)| solids.iter());
        for (layer, solids) in self.solids {
            let coloring = Coloring::new(layer);
            for solid in solids.iter() {
                let usual =
                    || if all().any(|other| solid.holds(other)) { HOLDER_OPACITY } else { 1.0 };
                let (color, opacity) =
                    (coloring.color(solid.label as f64), layer.style.opacity.unwrap_or_else(usual));
                let color = if color.to_rgb().iter().all(|&channel| channel < DARKEST) {
                    Color::rgb(DARKEST, DARKEST, DARKEST)
                } else {
                    color
                };
                let (shot, color) =
                    (self.shot(stage, solid.cells.shape(), &solid.to_grid), channels_of(color));
                let paint = |hit: Hit| shot.surface(&hit, color, opacity as f32);
                surfaces.add((
                    shot.corner,
                    render_tissue(&solid.cells, &solid.tissue, &shot.camera, paint),
                ));
            }
        }
    }
}

struct Painter<'a> {
    shading: &'a Shading<'a>,
    base: Reader<'a>,
    overlays: Vec<(Reader<'a>, &'a Coloring)>,
    /// The step in the base's indices from one sample beneath a surface to the next.
    inward: Vec3,
}

impl Painter<'_> {
    /// The tissue's colour, or a cut face's grey, under the overlays.
    fn color_of(&self, hit: &Hit) -> [f32; 3] {
        let place = Vec3(hit.place.map(f64::from));
        channels_of(Color::hex(match hit.is_cut {
            true => self.tinted(self.grey_at(place), place, 1),
            false => self.tinted(color_of(hit.color).to_hex(), place, DEPTH_SAMPLES),
        }))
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
            let is_map = coloring.content.is_image();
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
            with_volumes!(frame.voxels(), |volumes| sample_line(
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
