//! Seeded damage to every kind of file.

use common::internal::Rng;
use itertools::{Itertools, iproduct};

use super::codecs::{colored, compressed};
use super::stacks::{enhanced, siemens_mosaic, uih_mosaic};
use crate::support::{Desk, corrupt};

#[test]
fn corrupt_files_never_crash() {
    let others = compressed()
        .into_iter()
        .map(|(file, _)| file)
        .chain(colored().into_iter().map(|(file, _)| file));
    let files = [enhanced(), siemens_mosaic(), uih_mosaic()]
        .into_iter()
        .chain(others)
        .map(|file| file.bytes());
    let (desk, mut rng) = (Desk::new(), Rng::new(3));
    for (whole, round) in iproduct!(files.collect_vec(), 0..200) {
        let kept = if round % 2 == 0 { 132 } else { whole.len() - 130 };
        desk.write(
            "a.dcm",
            [&whole[..kept], &corrupt(&whole[kept..], usize::MAX, &mut rng)].concat(),
        );
        desk.survives("a.dcm", round);
    }
}
