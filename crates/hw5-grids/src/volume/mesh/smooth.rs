//! How far each vertex slides out from the middle of its face, in voxels.

use itertools::{Itertools, izip};

use super::march::{Face, Links, Shell};
use super::triangles::volume_within;

/// The furthest that a vertex slides either way, which is just short of a voxel's centre.
const MAX_SHIFT: f32 = 0.45;
/// Marching cubes cuts off a voxel's edges. This shift for each makes up for it: a wire then has
/// 0.98 of its volume, and a lone voxel 0.97.
const SHIFT_PER_BEND: f32 = 0.1;
const ROUNDS: usize = 10;
/// The share of its pull by which a vertex moves in a round. Much more would overshoot.
const RATE: f32 = 0.7;
/// The share of its last move that a vertex makes again, so that wide terraces go in few rounds.
const MOMENTUM: f32 = 0.6;
/// The share by which a shell's volume may be off.
const TOLERANCE: f64 = 1e-6;
const MAX_TRIES: usize = 40;

/// Evens out the curvature. A vertex moves by how much more it bulges than its neighbours do, so
/// what one loses the others gain, and nothing shrinks.
pub(super) fn smooth_shifts(links: &[Links]) -> Vec<f32> {
    let start = |links: &Links| SHIFT_PER_BEND * f32::from(links.bends.iter().sum::<i8>());
    let mut shifts = links.iter().map(start).collect_vec();
    let (mut bulges, mut moves) = (vec![0.0; links.len()], vec![0.0; links.len()]);
    for _ in 0..ROUNDS {
        for (bulge, shift, links) in izip!(&mut bulges, &shifts, links) {
            *bulge = shift - flat_shift(links, &shifts);
        }
        for (shift, last_move, bulge, links) in izip!(&mut shifts, &mut moves, &bulges, links) {
            let around: f32 = links.neighbors.iter().map(|&it| bulges[it as usize]).sum();
            let wanted = *shift + MOMENTUM * *last_move + RATE * (around / 4.0 - bulge);
            let moved = wanted.clamp(-MAX_SHIFT, MAX_SHIFT);
            (*last_move, *shift) = (moved - *shift, moved);
        }
    }
    shifts
}

/// The shift that puts a vertex level with the chords between its opposite neighbours.
fn flat_shift(links: &Links, shifts: &[f32]) -> f32 {
    let (mut heights, mut aside) = ([0.0; 4], [0.0; 4]);
    for slot in 0..4 {
        // A neighbour straight on slides up and down, one voxel aside. One round a bend slides
        // sideways, half a voxel below or above.
        let (shift, bend) = (shifts[links.neighbors[slot] as usize], f32::from(links.bends[slot]));
        let straight = 1.0 - bend * bend;
        heights[slot] = straight * shift - 0.5 * bend;
        aside[slot] = 0.5 + 0.5 * straight + bend * shift;
    }
    let chord = |a: usize, b: usize| {
        (heights[a] * aside[b] + heights[b] * aside[a]) / (aside[a] + aside[b])
    };
    (chord(0, 1) + chord(2, 3)) / 2.0
}

/// Slides all of a shell's vertices alike, until it holds as much as its voxels' faces do.
pub(super) fn restore_volume(shell: &Shell, faces: &[Face], shifts: &mut [f32]) {
    let vertices = shell.vertices.iter().map(|&vertex| vertex as usize);
    let prisms =
        vertices.clone().map(|it| faces[it].place(0.0)[0] * f64::from(faces[it].outward[0]));
    let wanted: f64 = prisms.sum();
    let smooth = vertices.clone().map(|vertex| shifts[vertex]).collect_vec();
    let mut excess_at = |offset: f64| {
        for (vertex, shift) in vertices.clone().zip(&smooth) {
            shifts[vertex] = (shift + offset as f32).clamp(-MAX_SHIFT, MAX_SHIFT);
        }
        volume_within(&shell.triangles, |it| faces[it as usize].place(shifts[it as usize])) - wanted
    };

    // The secant method, which halves the range instead where it would leave it.
    let (mut low, mut high) = (-1.0, 1.0);
    let (mut offset, mut excess, mut slope) = (0.0, excess_at(0.0), smooth.len() as f64);
    for _ in 0..MAX_TRIES {
        if excess.abs() <= TOLERANCE * wanted.abs() {
            break;
        }
        (low, high) = if excess < 0.0 { (offset, high) } else { (low, offset) };
        let guess = offset - excess / slope;
        let next = if low < guess && guess < high { guess } else { (low + high) / 2.0 };
        let next_excess = excess_at(next);
        slope = (next_excess - excess) / (next - offset);
        (offset, excess) = (next, next_excess);
    }
}
