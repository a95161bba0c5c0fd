//! Finds the images under a folder, and accounts for every other file.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use common::internal::for_each_in_parallel;

use super::codec::without_panic;
use super::elements::{Elements, Pixels, damaged};
use super::instance::Instance;
use super::tags;
use crate::failure::Failure;
use crate::file_name::{extension, name_of};
use crate::scan::progress::Progress;

const MAX_ENTRIES: usize = 200_000;
/// The families of storage class that are X-ray, CT, MR, captured, angiographic, NM and PET images.
const IMAGE_CLASSES: [&str; 7] = ["1", "2", "4", "7", "12", "20", "128"];

pub enum Found {
    Image(Box<Instance>),
    /// It may be a slice. The series is empty if the file does not get far enough to name it.
    Damaged {
        series_uid: String,
        cause: String,
    },
    /// DICOM that is no image, such as an index or a report.
    Other,
    NotDicom,
}

/// Every file at or under `root`, in order, and what it is.
pub fn survey(root: &Path, progress: &Progress) -> Result<Vec<(PathBuf, Found)>, Failure> {
    let mut files: Vec<_> = list(root)?.into_iter().map(|path| (path, Found::NotDicom)).collect();
    let steps = files.len() << 17;
    progress.begin(files.len());
    for_each_in_parallel(files.iter_mut(), steps, |(path, found)| {
        *found = examine(path);
        progress.advance(1);
    });
    Ok(files)
}

fn list(root: &Path) -> Result<Vec<PathBuf>, Failure> {
    let (mut files, mut waiting, mut visited) = (Vec::new(), vec![root.to_owned()], HashSet::new());
    while let Some(path) = waiting.pop() {
        let named = |error: io::Error| Failure::in_file(&path, error);
        if path.is_dir() {
            // Links may lead in a circle.
            if visited.insert(path.canonicalize().map_err(named)?) {
                for entry in fs::read_dir(&path).map_err(named)?.take(MAX_ENTRIES + 1) {
                    waiting.push(entry.map_err(named)?.path());
                }
            }
        } else if path == root || !name_of(&path).starts_with("._") {
            files.push(path);
        }
        if files.len() + waiting.len() + visited.len() > MAX_ENTRIES {
            return Err(Failure::in_file(
                root,
                format!("is over the limit of {MAX_ENTRIES} files; open a folder within it"),
            ));
        }
    }
    files.sort();
    Ok(files)
}

fn examine(path: &Path) -> Found {
    let mut elements = Elements::default();
    // Opening a pipe would wait for ever.
    let read = if path.is_file() { without_panic(|| elements.read(path, None)) } else { Ok(false) };
    let class = elements.text(if elements.has(tags::STORED_CLASS) {
        tags::STORED_CLASS
    } else {
        tags::CLASS
    });
    let family =
        class.strip_prefix("1.2.840.10008.5.1.4.1.1.").and_then(|rest| rest.split('.').next());
    // A file that ends before its transfer syntax may have lost part of its class too.
    let is_image = class.is_empty()
        || !elements.has(tags::TRANSFER_SYNTAX)
        || family.is_some_and(|family| IMAGE_CLASSES.contains(&family))
        || elements.has(tags::ROWS)
        || !matches!(elements.pixels, Pixels::Missing);
    let instance = match read {
        Ok(false) if matches!(extension(path).as_str(), "dcm" | "ima") => {
            Err(damaged("it does not start as DICOM does"))
        }
        Ok(false) => return Found::NotDicom,
        _ if !is_image => return Found::Other,
        read => read.and_then(|_| Instance::new(path.to_owned(), &elements)),
    };
    match instance {
        Ok(instance) => Found::Image(Box::new(instance)),
        Err(cause) => Found::Damaged { series_uid: elements.text(tags::SERIES_UID), cause },
    }
}
