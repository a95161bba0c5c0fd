//! Scenes as files.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use common::Pos;
use common::internal::replace_file;
use hw6_graphics::Svg;
use itertools::Itertools;

use crate::app::pixmap;
use crate::failure::Failure;
use crate::file_name::extension;
use crate::scene::{Scene, Table};

/// Writes the scene in the format that the extension names.
pub fn write(scene: &dyn Scene, path: &Path, [width, height]: [usize; 2]) -> Result<(), Failure> {
    let refuse = |cause: &str| Err(Failure::in_file(path, cause));
    let facts = scene.describe();
    if let Ok(target) = path.canonicalize()
        && facts
            .sources()
            .iter()
            .any(|source| source.canonicalize().is_ok_and(|real| real == target))
    {
        return refuse("is the input, which is never written over; give --out another name");
    }
    let written = match extension(path).as_str() {
        "csv" => match facts.table() {
            Some(table) => write_csv(&table, path),
            None => return refuse("this view has no table of data; use .png"),
        },
        "svg" => {
            let mut svg = Svg::new(width, height).map_err(Failure::input)?;
            if !scene.draw(&mut svg) {
                return refuse("this view is made of pixels; use .png");
            }
            svg.save(path)
        }
        _ => {
            if let Some(why) = facts.unfit_for_pixels() {
                return refuse(&why);
            }
            let mut picture = pixmap(width, height);
            scene.paint(&mut picture);
            picture.save(path)
        }
    };
    written.map_err(|error| Failure::in_file(path, format!("cannot write it: {error}")))
}

/// Cells are numbers or single letters, so none needs quoting or can be taken for a formula.
fn write_csv(Table { shape: (rows, cols), cell }: &Table, path: &Path) -> io::Result<()> {
    let line = |row| (0..*cols).map(move |col| cell(Pos { row, col })).format(",");
    replace_file(path, |out| (0..*rows).try_for_each(|row| writeln!(out, "{}", line(row))))
}

/// Saves the picture in the current folder under the first free name, and returns that.
pub fn snapshot(scene: &dyn Scene, size: [usize; 2]) -> Result<String, Failure> {
    let format = if scene.describe().unfit_for_pixels().is_some() { "svg" } else { "png" };
    let mut number = 1;
    let name = loop {
        let name = format!("viewer-{number}.{format}");
        match File::create_new(&name) {
            Ok(_) => break name,
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            Err(error) => return Err(Failure::Input(format!("cannot write {name}: {error}"))),
        }
    };
    write(scene, Path::new(&name), size).inspect_err(|_| drop(fs::remove_file(&name)))?;
    Ok(name)
}
