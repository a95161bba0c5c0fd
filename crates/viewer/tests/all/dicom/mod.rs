//! DICOM of every kind.

mod classic;
mod codecs;
mod corruption;
mod frames;
mod makers;
mod odd_files;
mod pet;
mod protocols;
mod regions;
mod series;
mod sidecars;
mod stacks;
mod values;

use crate::support::Desk;
use crate::support::dicom::Dicom;
use common::Grid;

fn folder(files: impl IntoIterator<Item = Dicom>) -> Desk {
    let desk = Desk::new();
    for (number, file) in files.into_iter().enumerate() {
        desk.write(
            &format!("ct/I{number:02}"),
            file.with(0x0008_0018, "UI", format!("9.{number}")).bytes(),
        );
    }
    desk
}

fn flat(value: f64, height: f64) -> Dicom {
    Dicom::axial(Grid::filled(2, 2, value), height)
}

/// One voxel of each slice, from the top of the head down.
fn column(desk: &Desk, flags: &str) -> Vec<f64> {
    desk.image(&format!("ct --axis 0 {flags}")).col(0).copied().collect()
}
