//! What is typical of a scan, from which its first view is chosen.

use std::sync::Arc;

use common::Volume;
use itertools::Itertools;

use crate::scan::ball::Ball;
use crate::scan::bounds::Bounds;
use crate::scan::content::{Content, FEW_LABELS, NAMED_LABEL_SLACK, is_whole, may_be_labels};
use crate::scan::voxels::{Voxel, sample, with_volumes};
use crate::scan::window::Window;

use super::{Scan, guess_content};
use crate::scan::frame::Frame;

impl Scan {
    /// Whether its values are near enough to whole numbers, as far as a sample shows.
    pub(crate) fn has_whole_values(&self) -> bool {
        if self.is_segmentation() {
            return true;
        }
        *self.has_whole_values.get_or_init(|| {
            let mut values = self.sample().into_iter().chain(self.real_range());
            values.all(|value| value.is_nan() || is_whole(value, NAMED_LABEL_SLACK))
        })
    }

    /// What it holds if it is laid over another scan. There a few small whole numbers are labels
    /// even if their regions are too ragged to tell by, and nothing at all is an empty mask.
    pub(crate) fn content_as_overlay(&self) -> Content {
        if self.is_segmentation() && self.content().is_regions() {
            return self.content();
        }
        let ([low, high], voxels) = (self.real_range(), self.first_frame().voxels());
        let are_few = low == 0.0
            && high <= FEW_LABELS
            && voxels.is_integer()
            && self.rescale.slope == 1.0
            && !self.details.is_color;
        let are_labels =
            || with_volumes!(voxels, |volumes| may_be_labels(&volumes[0], self.rescale));
        match self.content() {
            Content::Mask if !self.details.unit.is_empty() && high.fract() != 0.0 => Content::Map,
            content if content.is_regions() => content,
            _ if !self.details.unit.is_empty() => Content::Map,
            _ if (low == 0.0 && high == 0.0) || low.is_nan() => Content::Mask,
            _ if are_few && are_labels() => Content::Labels,
            _ => Content::Map,
        }
    }

    /// Whether any but the very first of the first frames looks like a mask or an atlas. An empty one does not tell.
    pub(crate) fn has_a_later_frame_of_labels(&self) -> bool {
        let is_labels = |frame: &Arc<Frame>| {
            guess_content(frame.voxels(), self.rescale, &self.details).is_regions()
        };
        self.store.first[1..].iter().any(is_labels)
    }

    /// Some real values from all over the first frame.
    pub(crate) fn sample(&self) -> Vec<f64> {
        self.sample_of(self.first_frame())
    }

    pub(crate) fn sample_of(&self, frame: &Frame) -> Vec<f64> {
        let stored = with_volumes!(frame.voxels(), |volumes| sample(volumes[0].as_slice()));
        stored.into_iter().map(|value| self.real(value)).collect()
    }

    /// The window that spans all but the most extreme values of the first frame.
    pub(crate) fn usual_window(&self) -> Window {
        *self.usual_window.get_or_init(|| Window::from_sample(self.sample(), self.real_range()))
    }

    /// The greatest magnitude, unless that is a lone voxel far above the rest. A hot spot is small
    /// too, but has more than one voxel.
    pub(crate) fn usual_peak(&self) -> f64 {
        *self.usual_peak.get_or_init(|| {
            let [low, high] = self.real_range();
            let peak = low.abs().max(high.abs());
            let magnitudes =
                self.sample().into_iter().map(f64::abs).filter(|size| size.is_normal());
            let magnitudes = magnitudes.sorted_by(f64::total_cmp).collect_vec();
            let is_far_above = |&usual: &f64| peak > 3.0 * usual && magnitudes.len() > 1000;
            let usual = magnitudes.get(magnitudes.len() * 999 / 1000).copied().filter(is_far_above);
            let shared = usual.map(|usual| usual.max(self.greatest_of_neighbours()));
            shared.filter(is_far_above).or(peak.is_normal().then_some(peak)).unwrap_or(1.0)
        })
    }

    /// The greatest finite magnitude that two neighbours in a row both reach.
    fn greatest_of_neighbours(&self) -> f64 {
        fn within<T: Voxel>(volume: &Volume<T>, scan: &Scan) -> f64 {
            let magnitudes = volume.as_slice().iter().map(|&voxel| scan.real(voxel.into()).abs());
            let finite = magnitudes.map(|size| if size.is_finite() { size } else { 0.0 });
            finite.tuple_windows().map(|(a, b)| a.min(b)).fold(0.0, f64::max)
        }
        let greatest = |frame: &Arc<Frame>| {
            with_volumes!(frame.voxels(), |volumes| {
                volumes.iter().map(|volume| within(volume, self)).fold(0.0, f64::max)
            })
        };
        self.store.first.iter().map(greatest).fold(0.0, f64::max)
    }

    /// Whether its values are Hounsfield units, which a NIfTI file does not say. Air gives them away.
    pub(crate) fn is_ct(&self) -> bool {
        let air = self.usual_window().ends()[0];
        self.details().unit == "HU"
            || ((-3100.0..-900.0).contains(&air) && self.real_range()[1] > 0.0)
    }

    /// Real values up to this are background.
    pub(crate) fn empty_level(&self) -> f64 {
        let window = self.usual_window();
        let share = if self.content().is_image() { 0.1 } else { 0.0 };
        window.ends()[0] + share * window.width
    }

    /// Where the first frame is not empty.
    pub(crate) fn bounds(&self) -> &Bounds {
        self.bounds.get_or_init(|| {
            let empty = self.rescale.undo(self.empty_level());
            Bounds::of(self.first_frame().voxels(), empty, self.grid.proportions)
        })
    }

    /// What a rendering turns about. Only an image holds all that is drawn with it, so a mask or
    /// an atlas keeps all that is not empty in sight.
    pub(crate) fn ball(&self) -> Ball {
        *self.bounds().ball.get_or_init(|| {
            let (voxels, empty) =
                (self.first_frame().voxels(), self.rescale.undo(self.empty_level()));
            let around = self
                .content()
                .is_image()
                .then(|| Ball::around(voxels, empty, self.grid.proportions));
            around.flatten().unwrap_or(Ball {
                middle: self.grid.shape.map(|side| (side - 1) as f64 / 2.0),
                radius: self.bounds().radius,
            })
        })
    }

    /// The file's own rate where the eye can follow it and is not kept waiting, or else ten a second.
    pub(crate) fn seconds_to_show_a_frame(&self) -> f64 {
        self.details
            .frame_axis
            .step
            .filter(|seconds| (0.015..=0.25).contains(seconds))
            .unwrap_or(0.1)
    }

    /// The window that a slice opens with.
    pub(crate) fn first_window(&self) -> Window {
        let bytes = Window::spanning([0.0, 255.0]).filter(|_| self.details.is_color);
        bytes.or(self.details.window).unwrap_or_else(|| self.usual_window())
    }
}
