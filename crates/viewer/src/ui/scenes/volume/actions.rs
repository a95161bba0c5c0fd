//! The edits that each key makes.

use common::Axis;
use hw5_grids::Camera;

use super::bindings::Shortcut;
use super::model::VolumeModel;
use super::tool::Tool;
use crate::document::{
    Arrange, Coloring, Cuts, Edit, Framing, Goto, Layout, Part, Projection, Ramp, Rendering,
    Restyle, View,
};
use crate::scan::Window;
use crate::space::{Turn, Vec3};

/// The slabs that `[` and `]` step through. After the last that fits comes the whole volume.
const SLABS: [usize; 10] = [2, 3, 5, 10, 20, 40, 80, 160, 320, 640];
const DEGREES_A_SECOND: f64 = 45.0;

impl VolumeModel {
    pub fn press(&mut self, shortcut: Shortcut) {
        let document = self.document();
        let unless = |is_on: bool, layout: Layout| {
            Arrange::Layout(if is_on { Layout::Single } else { layout })
        };
        match shortcut {
            Shortcut::Look(axis) => self.look_along(axis),
            Shortcut::TogglePlanes => {
                self.apply(unless(document.layout.is_linked(), Layout::Planes));
            }
            Shortcut::ToggleMontage => {
                self.apply(unless(document.layout.is_montage(), Layout::montage(Cuts::USUAL)));
            }
            Shortcut::ToggleNeurological => {
                let [side, [front_x, front_y], [top_x, top_y]] = document.pans;
                self.apply(Edit::Neurological(!document.neurological));
                self.apply(Framing::PanTo([side, [-front_x, front_y], [-top_x, top_y]]));
            }
            Shortcut::ToggleUpright => self.toggle_upright(),
            Shortcut::ToggleCrosshair => {
                let edit = if document.hidden.contains(&Part::Crosshair) {
                    Edit::Show
                } else {
                    Edit::Hide
                };
                self.apply(edit([Part::Crosshair].into()));
            }
            Shortcut::Measure(kind) => {
                let was_in_hand = self.tool.as_ref().is_some_and(|tool| tool.kind == kind);
                self.tool = (!was_in_hand).then(|| Tool::new(kind));
                self.toolbox.put_down();
            }
            Shortcut::ToggleBall => self.toggle_ball(),
            Shortcut::Settle(keeps) => self.settle_proposal(keeps),
            Shortcut::Judge(verdict) => {
                self.apply(Edit::Verdict(
                    Some(verdict).filter(|&new| document.verdict != Some(new)),
                ));
            }
            Shortcut::TogglePlottingRegion => {
                (self.plots_region, self.has_plot) =
                    (!(self.plots_region && self.has_plot), document.has_frames());
            }
            Shortcut::Step(slices) => self.step(document.axis, slices),
            Shortcut::Frame(step) => self.show_frame(self.frame().saturating_add_signed(step)),
            Shortcut::TogglePlaying => self.playing = self.playing.xor(Some(0.0)),
            Shortcut::TogglePlot => self.has_plot = !self.has_plot && document.has_frames(),
            Shortcut::ToggleProjection => match document.view {
                View::Slice | View::Render(_) => self.project(self.projection, self.thickness),
                _ => self.show(View::Slice),
            },
            Shortcut::NextProjection => {
                let next = match self.projection {
                    Projection::Maximum => Projection::Minimum,
                    Projection::Minimum => Projection::Mean,
                    Projection::Mean => Projection::Maximum,
                };
                self.project(next, self.thickness);
            }
            Shortcut::Thinner if self.toolbox.has_round_tool() => self.resize_brush(-1),
            Shortcut::Thicker if self.toolbox.has_round_tool() => self.resize_brush(1),
            Shortcut::Thinner => self.change_slab(false),
            Shortcut::Thicker => self.change_slab(true),
            Shortcut::Spin(degrees) => self.turn(degrees, 0.0),
            Shortcut::ToggleSpinning => {
                self.turn(0.0, 0.0);
                self.is_spinning = !self.is_spinning;
            }
            Shortcut::ToggleRendering if document.view.is_rendered() => self.show(View::Slice),
            Shortcut::ToggleRendering => self.show(View::Render(self.rendering)),
            Shortcut::ToggleClip => {
                self.show(View::Render(Rendering { clip: !self.rendering.clip, ..self.rendering }));
            }
            Shortcut::Zoom(factor) => {
                self.apply(Framing::ZoomAbout {
                    factor: document.zoom * factor,
                    fixed: document.cursor_offsets(),
                });
            }
            Shortcut::ToggleBlocky => {
                let blocky = Restyle::Blocky(!document.base().style.blocky);
                (0..document.layers.len()).for_each(|layer| self.apply_to(layer, blocky.clone()));
            }
            Shortcut::SetWindow(window) => self.set_window(window),
            Shortcut::NextLayer => {
                self.apply_to((document.picked() + 1) % document.layers.len(), Edit::Pick);
            }
            Shortcut::ToggleHidden => self.apply(Restyle::Hidden(self.picked().is_shown())),
            Shortcut::Fade => {
                let now = Coloring::new(self.picked()).opacity;
                let next = [0.75, 0.5, 0.25].into_iter().find(|&next| next < now);
                self.apply(Restyle::Opacity(next.or(Some(1.0))));
            }
            Shortcut::ToggleOutline => self.apply(Restyle::Outline(!self.picked().style.outline)),
            Shortcut::MoveThreshold(steps) => self.move_threshold(steps),
        }
    }

    /// Moves what plays by itself, and says whether the view turned. Play waits for a slow file.
    pub fn tick(&mut self, seconds: f64) -> bool {
        if self.is_spinning {
            self.turn(seconds * DEGREES_A_SECOND, 0.0);
        }
        if let Some(shown) = self.playing.filter(|_| self.wanted_frames.is_empty()) {
            let layer = &self.document().layers[self.timed_layer()];
            let period = layer.scan.seconds_to_show_a_frame();
            let frames = ((shown + seconds) / period).floor();
            if frames > 0.0 {
                self.show_frame((layer.frame.number + frames as usize) % layer.scan.frames());
            }
            self.playing = Some(shown + seconds - frames * period);
        }
        self.is_spinning
    }

    pub fn show(&mut self, view: View) {
        self.apply(Arrange::View(view));
    }

    fn look_along(&mut self, axis: Axis) {
        self.apply(Arrange::Axis(axis));
        if self.document().is_only_rendered() {
            self.apply(Arrange::Camera([[90.0, 0.0], [0.0, 0.0], [0.0, 90.0]][axis.index()]));
        }
    }

    fn project(&mut self, projection: Projection, thickness: Option<usize>) {
        self.show(View::Slab { projection, thickness });
    }

    /// Moves the cursor by slices. In a montage it changes their number, and in a rendering that
    /// stands alone it moves the cut, or else tilts the camera.
    pub fn step(&mut self, axis: Axis, slices: isize) {
        let document = self.document();
        match (&document.layout, document.view) {
            (&Layout::Montage { cuts: Cuts::Spread(count), columns }, _) => {
                let cuts = Cuts::Spread(count.saturating_add_signed(slices).clamp(1, 100));
                self.apply(Arrange::Layout(Layout::Montage { cuts, columns }));
            }
            (Layout::Single, View::Render(Rendering { clip: false, .. })) => {
                self.turn(0.0, -5.0 * slices as f64);
            }
            (Layout::Single, View::Render(Rendering { azimuth, elevation, .. })) => {
                let forward =
                    Vec3(Camera::new(1, 1, 1.0).turned(azimuth, elevation).directions()[2]);
                let grid = document.scan().grid();
                let index = grid.index_of(document.cursor) + forward * slices as f64;
                self.apply(Goto::Place(grid.place_of(index.nearest_voxel(grid.shape).into())));
            }
            _ => self.apply(Goto::Step(axis, slices)),
        }
    }

    /// Planes that have been turned come back to upright first.
    fn toggle_upright(&mut self) {
        let turn = Some(Turn::UPRIGHT).filter(|&upright| self.document().turn != Some(upright));
        if self.document().zoom == 1.0 {
            self.apply(Arrange::Turn(turn));
        } else {
            self.apply(Framing::TurnAboutCursor(turn));
        }
    }

    /// The thicknesses run from one slice, through the slabs, to the whole volume.
    fn change_slab(&mut self, thicker: bool) {
        let now = match self.document().view {
            View::Slice | View::Render(_) => 1,
            View::Slab { thickness, .. } => thickness.unwrap_or(usize::MAX),
            View::Spin { .. } if thicker => return,
            View::Spin { .. } => usize::MAX,
        };
        let side = self.document().grid().side(self.document().axis);
        let mut slabs = SLABS.into_iter().filter(|&slab| slab < side);
        self.thickness =
            if thicker { slabs.find(|&slab| slab > now) } else { slabs.rfind(|&slab| slab < now) };
        if thicker || self.thickness.is_some() {
            self.project(self.projection, self.thickness);
        } else {
            self.show(View::Slice);
        }
    }

    /// Turns the rendering, or else spins the MIP.
    pub fn turn(&mut self, around: f64, up: f64) {
        let View::Render(rendering) = self.document().view else {
            return self.apply(Arrange::SpinOn(around));
        };
        // Hundredths of a degree are finer than a pixel, and short in a printed command.
        let tidy = |degrees: f64| (100.0 * degrees).round() / 100.0;
        let azimuth = tidy((rendering.azimuth + around).rem_euclid(360.0)) % 360.0;
        self.apply(Arrange::Camera([azimuth, tidy(rendering.elevation + up).clamp(-90.0, 90.0)]));
    }

    /// In a rendering that stands alone, the presets choose the ramp too.
    fn set_window(&mut self, window: Option<Window>) {
        self.apply_to(self.picked_scan(), Restyle::Window(window));
        if self.document().is_only_rendered() {
            self.apply(Arrange::Ramp(match window {
                None => Ramp::Auto,
                Some(window) if window == Window::BONE => Ramp::Bone,
                Some(window) if window == Window::LUNG => Ramp::Lungs,
                Some(_) => Ramp::Skin,
            }));
        }
    }

    /// A step is a round number near a fiftieth of the layer's greatest magnitude.
    fn move_threshold(&mut self, steps: f64) {
        let peak = self.picked().scan.usual_peak();
        let per_unit = 10f64.powf(-(peak / 15.0).log10().floor());
        let moved = ((self.picked().filter().threshold * per_unit).round() + steps) / per_unit;
        self.apply(Restyle::Threshold(Some(if moved.is_finite() {
            moved.clamp(0.0, peak)
        } else {
            0.0
        })));
    }
}
