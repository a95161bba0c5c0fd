//! A ray from front to back, four planes at a time, where it can meet something.

use super::quad::Quad;
use super::rays::Rays;
use super::sampler::BATCH;
use super::transfer::{Absorption, Transfer};

/// A ray stops once so little light gets through, and then counts as opaque.
pub(super) const OPAQUE: f32 = 0.02;
/// A patch ends once the ray is so many slabs behind its middle, or where the next tissue starts.
const PATCH_REACH: f32 = 3.0;

/// A slab that absorbs more than this hides much of its own back, whose colour then counts less.
const DENSE: f32 = 0.7;

pub(super) struct Ray<'a> {
    /// The index at which it crosses plane 0.
    pub start: Quad,
    /// The first of the four planes that it has come to, and the values there.
    pub plane: u32,
    pub values: Quad,
    /// The value at the plane before, or NaN if it has skipped that.
    value_before: f32,
    slabs: &'a [u64],
    /// The planes, with fractions, at which it enters and leaves what is not clipped of the volume.
    enter: f32,
    leave: f32,
    face: Face,
    /// The share of the background that still shows.
    clear: f32,
    /// Of the patch that it is in: the colour, the sum of planes times shares, and the face.
    color: Quad,
    moment: f32,
    is_on_face: bool,
}

/// Where a ray enters the volume.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Face {
    /// The volume's own, across this axis.
    Outer(u8),
    Cut,
}

/// A short stretch of a ray, which is lit once, at its middle. That is weighted by what each part
/// hides, so it follows a surface smoothly wherever the planes happen to cross it.
pub(super) struct Patch {
    pub ray: u32,
    /// The share of the pixel that it makes up, times red, green, blue and 1.
    pub color: Quad,
    pub plane: f32,
    pub place: Quad,
    /// Where the ray enters the volume within tissue, that is the surface.
    pub face: Option<Face>,
}

impl<'a> Ray<'a> {
    /// `slabs` has a bit for each slab in which it can meet something. `None` if there is none
    /// between where it enters and leaves.
    #[inline(always)]
    pub fn new(
        start: Quad,
        slabs: &'a [u64],
        [enter, leave]: [f32; 2],
        face: Face,
    ) -> Option<Self> {
        let plane = next_set(slabs, enter as u32)
            .filter(|&plane| enter < leave && (plane as f32) < leave)?;
        Some(Self {
            start,
            plane,
            values: Quad::ZERO,
            value_before: f32::NAN,
            slabs,
            enter,
            leave,
            face,
            clear: 1.0,
            color: Quad::ZERO,
            moment: 0.0,
            is_on_face: false,
        })
    }

    /// To the next four planes. Returns whether there are any that can still show.
    #[inline(always)]
    fn move_on(&mut self) -> bool {
        let last = self.plane + 3;
        let next = if self.clear < OPAQUE { None } else { next_set(self.slabs, last) };
        let Some(slab) = next.filter(|&slab| (slab as f32) < self.leave) else { return false };
        (self.plane, self.value_before) =
            if slab == last { (last + 1, self.values.0[3]) } else { (slab, f32::NAN) };
        true
    }
}

/// What each of four slabs would do to a ray that nothing had dimmed yet.
#[derive(Clone, Copy, Default)]
struct Slabs {
    /// The share that it hides, times red, green, blue and 1.
    colors: [Quad; 4],
    through: Quad,
    /// The plane, with a fraction, at the middle of what it hides.
    middles: Quad,
    /// How far a patch's middle may lie before that, for the slab to join it.
    reaches: Quad,
}

pub(super) struct Marcher<'a> {
    transfer: &'a Transfer,
    floor: f32,
    forward: Quad,
    slab_length: f32,
}

impl<'a> Marcher<'a> {
    pub fn new(rays: &Rays, transfer: &'a Transfer) -> Self {
        Self {
            transfer,
            floor: transfer.floor(),
            forward: Quad::of(rays.forward),
            slab_length: rays.slab_length as f32,
        }
    }

    /// Takes each of the `moving` rays through the slabs up to its four planes, and on to the next
    /// four. Those that have none left stop moving.
    pub fn advance(&self, rays: &mut [Ray], moving: &mut Vec<u32>, patches: &mut Vec<Patch>) {
        let floor = self.floor;
        let (mut meeting, mut slabs) = ([0; BATCH], [Slabs::default(); BATCH]);
        for batch in moving.chunks(BATCH) {
            let mut count = 0;
            for &number in batch {
                let Ray { values, value_before, .. } = rays[number as usize];
                let Quad([a, b, c, d]) = values.max(Quad::from(value_before).max(floor));
                // Counting takes no branch, which the processor could not foresee.
                meeting[count % BATCH] = number;
                count += usize::from((a > floor) | (b > floor) | (c > floor) | (d > floor));
            }
            for (&number, slabs) in meeting[..count].iter().zip(&mut slabs) {
                self.look_up(&mut rays[number as usize], slabs);
            }
            for (&number, slabs) in meeting[..count].iter().zip(&slabs) {
                self.cross(number, &mut rays[number as usize], slabs, patches);
            }
        }
        moving.retain(|&number| {
            let ray = &mut rays[number as usize];
            let goes_on = ray.move_on();
            if !goes_on {
                self.end_patch(number, ray, patches);
            }
            goes_on
        });
    }

    #[inline(never)]
    fn look_up(&self, ray: &mut Ray, slabs: &mut Slabs) {
        let first = ray.plane as f32;
        if first <= ray.enter {
            self.enter(ray);
        }
        let planes = Quad([0.0, 1.0, 2.0, 3.0]) + first;
        let starts = (planes - 1.0).max(ray.enter);
        let lengths = (planes.min(ray.leave) - starts).max(0.0);
        let Absorption { colors, depths, clear_parts } =
            self.transfer.absorption(ray.value_before, ray.values, lengths * self.slab_length);
        let (through, shares_a_depth) = beer_lambert(depths);
        for ((shares, colors), share) in slabs.colors.iter_mut().zip(colors).zip(shares_a_depth.0) {
            *shares = colors * share;
        }
        slabs.through = through;
        slabs.reaches =
            clear_parts.zip(0.0, |part, none| if part > none { 0.0 } else { PATCH_REACH });
        // The denser a slab is, the nearer to where its tissue starts is the middle of what it hides.
        slabs.middles = starts
            + lengths * (clear_parts + (Quad::from(1.0) - clear_parts) / (depths * 0.3 + 2.0));

        if self.transfer.has_colors()
            && let Some(slab) = depths.0.iter().position(|&depth| depth > DENSE)
        {
            let front = if slab == 0 { ray.value_before } else { ray.values.0[slab - 1] };
            let (back, clear_part) = (ray.values.0[slab], clear_parts.0[slab]);
            let length = (1.0 - clear_part) * lengths.0[slab] * self.slab_length;
            let color = self.color_in_parts([front + (back - front) * clear_part, back], length);
            slabs.colors[slab] =
                color * (slabs.colors[slab].0[3] / color.0[3].max(f32::MIN_POSITIVE));
        }
    }

    /// What a slab's tissue hides when it is taken in four parts, times red, green, blue and 1.
    #[inline(never)]
    fn color_in_parts(&self, [front, back]: [f32; 2], length: f32) -> Quad {
        let values = Quad::from(front).towards(back.into(), Quad([0.2, 0.4, 0.65, 1.0]));
        let Absorption { colors, depths, .. } =
            self.transfer.absorption(front, values, Quad([0.2, 0.2, 0.25, 0.35]) * length);
        let (through, shares_a_depth) = beer_lambert(depths);
        (0..4).rfold(Quad::ZERO, |behind, part| {
            colors[part] * shares_a_depth.0[part] + behind * through.0[part]
        })
    }

    #[inline(always)]
    fn cross(&self, number: u32, ray: &mut Ray, slabs: &Slabs, patches: &mut Vec<Patch>) {
        for slab in 0..4 {
            if slabs.through.0[slab] < 1.0 {
                let (color, middle) = (slabs.colors[slab] * ray.clear, slabs.middles.0[slab]);
                if (middle - slabs.reaches.0[slab]) * ray.color.0[3] > ray.moment {
                    self.end_patch(number, ray, patches);
                }
                ray.color = ray.color + color;
                ray.moment += color.0[3] * middle;
                ray.clear *= slabs.through.0[slab];
                if ray.clear < OPAQUE {
                    return;
                }
            }
        }
    }

    /// Moves the first value to where the ray enters, and sees whether that is within tissue.
    #[cold]
    fn enter(&self, ray: &mut Ray) {
        let Quad([first, second, ..]) = &mut ray.values;
        *first += (*second - *first) * (ray.enter - ray.plane as f32);
        ray.is_on_face = self.transfer.shows(*first);
    }

    #[inline(always)]
    fn end_patch(&self, number: u32, ray: &mut Ray, patches: &mut Vec<Patch>) {
        let (color, face) = (ray.color, ray.is_on_face.then_some(ray.face));
        if color.0[3] > 0.0 {
            let plane = if face == Some(Face::Cut) { ray.enter } else { ray.moment / color.0[3] };
            patches.push(Patch {
                ray: number,
                color,
                plane,
                place: ray.start + self.forward * plane,
                face,
            });
            (ray.color, ray.moment, ray.is_on_face) = (Quad::ZERO, 0.0, false);
        }
    }
}

/// The share of light that gets through, which is `exp(-depth)`, and the rest over the depth. Both
/// come from the series of `exp(depth)`, so a depth of 0 is no exception.
#[inline(always)]
fn beer_lambert(depths: Quad) -> (Quad, Quad) {
    let series = (depths * 0.5 + 1.0) + (depths * depths) * (depths / 16.0 + 1.0 / 6.0);
    let through = Quad::from(1.0) / (depths * series + 1.0);
    (through, through * series)
}

/// The first bit that is set from `from` on.
#[inline(always)]
fn next_set(words: &[u64], from: u32) -> Option<u32> {
    let mut word = from / 64;
    let mut bits = words.get(word as usize)? & u64::MAX << (from % 64);
    while bits == 0 {
        word += 1;
        bits = *words.get(word as usize)?;
    }
    Some(64 * word + bits.trailing_zeros())
}
