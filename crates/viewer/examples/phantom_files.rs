//! Writes the phantom, its labels and a synthetic map into the current folder, as `head.nii`,
//! `lobes.nii` with `lobes.tsv`, and `map.nii`.

use std::fs;

use viewer::Scan;
use viewer::internal::phantom;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    Scan::phantom().save_nifti("head.nii")?;
    phantom::labels().save_nifti("lobes.nii")?;
    phantom::map().save_nifti("map.nii")?;
    let rows = (1..).zip(phantom::LABEL_NAMES).map(|(label, name)| format!("{label}\t{name}\n"));
    Ok(fs::write("lobes.tsv", format!("index\tname\n{}", rows.collect::<String>()))?)
}
