//! The scores of a segmentation against slow, obvious versions, and their summary over a test set.

use common::Volume;
use common::internal::Rng;
use itertools::{Itertools, iproduct};

use crate::support::nifti::Nifti;
use crate::support::{Desk, SPACING, assert_near, numbers_in};

type Voxel = [usize; 3];
const SHAPE: Voxel = [14, 10, 8];

fn file_of(label: impl FnMut(Voxel) -> f64) -> Vec<u8> {
    Nifti::of(Volume::from_fn(SHAPE, label)).bytes()
}

/// The voxels of a few boxes.
fn boxes(rng: &mut Rng) -> Vec<Voxel> {
    let mut voxels = Vec::new();
    for _ in 0..=rng.below(5) {
        let [cols, rows, slices] = SHAPE.map(|side| {
            let start = rng.below(side);
            start..side.min(start + 1 + rng.below(5))
        });
        voxels.extend(iproduct!(cols, rows, slices).map(Voxel::from));
    }
    voxels.into_iter().unique().collect()
}

fn steps_between(a: &Voxel, b: &Voxel) -> Voxel {
    [0, 1, 2].map(|axis| a[axis].abs_diff(b[axis]))
}

fn share_a_face(a: &Voxel, b: &Voxel) -> bool {
    steps_between(a, b).iter().sum::<usize>() == 1
}

/// MONAI's: a surface is what one erosion across faces removes.
fn surface_dice(sides: [&[Voxel]; 2], tolerance: f64) -> f64 {
    let [one, other] = sides.map(|all| {
        all.iter().filter(|a| all.iter().filter(|b| share_a_face(a, b)).count() < 6).collect_vec()
    });
    let is_near = |a: &Voxel, b: &Voxel| {
        let lengths =
            steps_between(a, b).into_iter().zip(SPACING).map(|(steps, mm)| steps as f64 * mm);
        lengths.map(|length| length * length).sum::<f64>().sqrt() <= tolerance
    };
    let near = |from: &[&Voxel], to: &[&Voxel]| {
        from.iter().filter(|a| to.iter().any(|b| is_near(a, b))).count()
    };
    (near(&one, &other) + near(&other, &one)) as f64 / (one.len() + other.len()) as f64
}

fn parts(voxels: &[Voxel], touch: fn(&Voxel, &Voxel) -> bool) -> Vec<Vec<Voxel>> {
    let mut parts: Vec<Vec<Voxel>> = Vec::new();
    for voxel in voxels {
        let joined = parts.extract_if(.., |part| part.iter().any(|other| touch(voxel, other)));
        let joined = joined.flatten().chain([*voxel]).collect();
        parts.push(joined);
    }
    parts
}

#[test]
fn iou_surface_dice_and_lesions_are_those_of_their_definitions() {
    let (desk, mut rng) = (Desk::new(), Rng::new(39));
    for round in 0..24 {
        let [truth, model] = [(); 2].map(|()| boxes(&mut rng));
        desk.write("truth.nii", file_of(|voxel| truth.contains(&voxel).into()));
        desk.write("model.nii", file_of(|voxel| model.contains(&voxel).into()));
        let (flags, tolerance, touch): (_, _, fn(&Voxel, &Voxel) -> bool) = match round % 2 {
            0 => ("--compare", 1.0, share_a_face),
            _ => ("--connectivity 26 --tolerance 3", 3.0, |a, b| {
                steps_between(a, b).iter().all(|&steps| steps < 2)
            }),
        };
        let said = desk.says(&format!("truth.nii --overlay model.nii {flags} --json"));
        assert!(!said.contains("no effect"), "{said}");

        let shared = truth.iter().filter(|voxel| model.contains(voxel)).count();
        let [lesions, predicted] = [&truth, &model].map(|voxels| parts(voxels, touch));
        let meeting = |parts: &[Vec<Voxel>], other: &[Voxel]| {
            parts.iter().filter(|part| part.iter().any(|voxel| other.contains(voxel))).count()
        };
        let expected = [
            shared as f64 / (truth.len() + model.len() - shared) as f64,
            surface_dice([&truth, &model], tolerance),
            lesions.len() as f64,
            meeting(&lesions, &model) as f64,
            (predicted.len() - meeting(&predicted, &truth)) as f64,
        ];
        let columns = ["iou", "surface_dice", "lesions", "lesions_found", "lesions_false"];
        assert_near(&columns.map(|name| numbers_in(&said, name)[0]), &expected, 1e-12);
    }
}
