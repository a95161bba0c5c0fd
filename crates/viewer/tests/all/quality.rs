//! What `--qc` sees in the image, in cohorts that are made of the phantom.

use common::Volume;
use common::internal::Rng;
use hw5_grids::{Connectivity, VoxelSet};
use itertools::Itertools;
use viewer::internal::phantom;

use crate::support::Desk;
use crate::support::nifti::Nifti;

const SIDE: usize = 36;
const VOXEL_MM: f64 = 7.0;

/// Each fault, and some words of the sentence that names it.
const FAULTS: [(&str, &str); 11] = [
    ("noise", "is noisy"),
    ("ghost", "ghosts or ringing"),
    ("bias", "bias field makes the left"),
    ("wrap", "wraps around"),
    ("cut", "cuts off"),
    ("stripped", "seems stripped"),
    ("contrast", "another contrast"),
    ("axes", "axes were swapped"),
    ("small", "too small for this head"),
    ("half", "part of the mask is missing"),
    ("shifted", "edge does not follow"),
];

/// The phantom in voxels of 3 mm, and its brain.
struct Model {
    hounsfield: Volume<i16>,
    brain: VoxelSet,
}

impl Model {
    fn new() -> Self {
        let hounsfield = phantom::volume(80, 80);
        let soft = VoxelSet::from_volume(&hounsfield, |value| (-10..100).contains(value));
        let core = soft.eroded(2.0, [1.0; 3]).parts(Connectivity::Faces).remove(0);
        Self { hounsfield, brain: core.dilated(2.0, [1.0; 3]).without_holes() }
    }

    /// Writes a subject of some size, pose, brightness and noise, and its mask.
    fn write(&self, desk: &Desk, name: &str, is_ct: bool, rng: &mut Rng) {
        let (size, (sin, cos)) = (rng.between(0.9, 1.02), rng.between(-0.12, 0.12).sin_cos());
        let shift = [(); 3].map(|()| rng.between(-0.7, 0.7));
        let source = |index: [usize; 3], scale: f64, aside: f64| {
            let [x, y, z] = [0, 1, 2].map(|i| index[i] as f64 - SIDE as f64 / 2.0 + shift[i]);
            let turned = [x + aside, cos * y - sin * z, sin * y + cos * z];
            turned.map(|at| (40.0 + at * VOXEL_MM / 3.0 / size / scale).clamp(0.0, 79.0) as usize)
        };
        let anatomy = |[i, j, k]: [usize; 3]| match name {
            "wrap" => [i, (j + 9) % SIDE, k],
            "cut" => [i + 12, j, k],
            "axes" => [i, k, j],
            _ => [i, j, k],
        };
        let signal = |index: [usize; 3]| {
            let voxel = source(anatomy(index), 1.0, 0.0);
            match self.hounsfield[voxel] {
                value if is_ct => f64::from(value.max(-1000)) / 1000.0 + 1.0,
                ..-300 => 0.0,
                -300..-20 => 1.7,
                -20..22 if name == "contrast" => 2.0,
                -20..22 => 0.4,
                22..34 if name != "contrast" => 1.0,
                22..150 => 0.85,
                150.. => 0.2,
            }
        };
        let is_brain = |index| self.brain.contains(source(anatomy(index), 1.0, 0.0));
        let noise = rng.between(0.02, 0.03) * if name == "noise" { 6.0 } else { 1.0 };
        let gain = rng.between(300.0, 450.0);
        let scan = Volume::from_fn([SIDE; 3], |index @ [i, j, k]| {
            let mut normal = || noise * (0..4).map(|_| rng.between(-0.87, 0.87)).sum::<f64>();
            let value = match name {
                "ghost" => signal(index) + 0.15 * signal([i, (j + SIDE / 2) % SIDE, k]),
                "bias" => signal(index) * (0.04 * (i as f64 - 18.0)).exp(),
                _ => signal(index),
            };
            let kept = f64::from(name != "stripped" || is_brain(index));
            match is_ct {
                true => 1000.0 * (kept * (value + normal() / 3.0) - 1.0),
                false => gain * kept * (value + normal()).hypot(normal()),
            }
        });
        let mask = Volume::from_fn([SIDE; 3], |index| match name {
            "small" => self.brain.contains(source(index, 0.85, 0.0)),
            "half" => is_brain(index) && index[0] < SIDE / 2,
            "shifted" => self.brain.contains(source(index, 1.0, 2.0)),
            _ => is_brain(index),
        });
        let sform = Some([[VOXEL_MM, 0.0, 0.0], [0.0, VOXEL_MM, 0.0], [0.0, 0.0, -VOXEL_MM]]);
        for (suffix, volume) in [("", scan), ("_mask", mask.map(|&inside| f64::from(inside)))] {
            desk.write(
                &format!("{name}{suffix}.nii"),
                Nifti { sform, ..Nifti::of(volume) }.bytes(),
            );
        }
    }
}

/// Each fault must have one sentence, which names it, and no other scan may have any.
fn check_cohort(faults: &[(&str, &str)], count: usize, is_ct: bool, seed: u64) {
    let (desk, model, mut rng) = (Desk::new(), Model::new(), Rng::new(seed));
    let sound = (faults.len()..count).map(|number| number.to_string());
    let names = faults.iter().map(|(name, _)| name.to_string()).chain(sound).collect_vec();
    names.iter().for_each(|name| model.write(&desk, name, is_ct, &mut rng));
    let scans = names.iter().map(|name| format!("{name}.nii")).join(" ");
    let rows = desk.table(&format!("{scans} --overlay {{stem}}_mask.nii --qc"));
    let wrong = rows.iter().filter(|row| {
        let said = &row["concerns"];
        match faults.iter().find(|(name, _)| row["file"] == format!("{name}.nii")) {
            Some((_, words)) => !said.contains(words) || said.contains(". "),
            None => !said.is_empty(),
        }
    });
    let wrong = wrong.map(|row| format!("{}: {}", row["file"], row["concerns"])).collect_vec();
    assert!(wrong.is_empty() && rows.len() == count, "{wrong:#?}");
}

#[test]
fn each_fault_of_an_mri_is_named_by_its_cause_alone() {
    check_cohort(&FAULTS, 30, false, 1);
}

#[test]
fn a_ct_is_checked_for_the_faults_that_it_can_have() {
    let is_of_mri = |name: &str| ["ghost", "bias", "wrap", "contrast"].contains(&name);
    let faults = FAULTS.into_iter().filter(|(name, _)| !is_of_mri(name)).collect_vec();
    check_cohort(&faults, 18, true, 2);
}

#[test]
fn both_signal_to_noise_ratios_are_those_of_the_noise_that_was_added() {
    let (desk, mut rng) = (Desk::new(), Rng::new(3));
    let ball = Volume::from_fn([SIDE; 3], |index| {
        let is_inside = index.iter().map(|&i| (i as f64 - 17.5).powi(2)).sum::<f64>() < 200.0;
        let mut normal = || 25.0 * (0..12).map(|_| rng.between(-0.5, 0.5)).sum::<f64>();
        (1000.0 * f64::from(is_inside) + normal()).hypot(normal())
    });
    desk.write("ball.nii", Nifti::of(ball).bytes());
    let row = &desk.table("ball.nii --qc")[0];
    for (column, expected, slack) in
        [("snr", 40.0, 4.0), ("snr_air", 40.0, 4.0), ("bias_x", 1.0, 0.01), ("ghost", 0.0, 0.002)]
    {
        assert!(
            (row[column].parse::<f64>().unwrap() - expected).abs() < slack,
            "{column}: {row:?}"
        );
    }
}
