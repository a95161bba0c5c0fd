//! The settings that say which files are layers, and how they are read.

use std::path::PathBuf;

use itertools::Itertools;

use crate::document::{self, Definition, LayerFile, Role};
use crate::formats::SeriesChoice;
use crate::settings::args::Group::{Layer, NewLayer};
use crate::settings::effects;
use crate::settings::names::CONTENTS;
use crate::settings::setting::{Setting, requesting};
use crate::settings::values::{choice, line, list, name_of, set, turn_on, within};
use crate::settings::words::{numbers, path, switch, word};
use crate::space::SPACINGS;

#[rustfmt::skip]
pub fn rows() -> Vec<Setting> {
    vec![
        requesting(NewLayer, "--overlay", "FILE", "lay a mask, an atlas or a map over the scan; {dir}, {stem} and {sub} are the scan's, and * matches one file",
            |request, value| request.add_layer(Role::Overlay { rank: 0 }, value))
            .reading(|_, layer| path(Some(&*layer.scan.path()).filter(|_| layer.role != Role::Scan && layer.definition().is_none())))
            .keeping(|_, layer| path(LayerFile::as_asked(layer).path.as_deref().filter(|_| layer.role != Role::Scan)))
            .acting(effects::kind),
        requesting(NewLayer, "--beside", "FILE", "another scan in panes of its own, at the same cursor; later overlays lie on it",
            |request, value| request.add_layer(Role::Scan, value))
            .reading(|document, layer| path(Some(&*layer.scan.path()).filter(|_| layer.role == Role::Scan && !std::ptr::eq(layer, document.base()))))
            .keeping(|document, layer| path(LayerFile::as_asked(layer).path.as_deref().filter(|_| layer.role == Role::Scan && !std::ptr::eq(layer, document.base()))))
            .acting(effects::kind),

        requesting(NewLayer, "--calc", "FORMULA", "a layer computed from the earlier ones, a, b, c, ..., on the first scan's grid, as in 'a - b' or 'a > 300'",
            |request, value| request.add_defined(Definition::Formula(value.text.clone())))
            .reading(|_, layer| word(layer.formula()))
            .acting(effects::kind),

        requesting(NewLayer, "--new", "NAME", "a layer to draw on, on the first scan's grid, with one empty region of this name",
            |request, value| request.add_defined(Definition::Blank(line(&value.text).filter(|name| !name.is_empty())?)))
            .reading(|_, layer| word(layer.definition().filter(|_| layer.formula().is_none()).map(Definition::text)))
            .acting(effects::kind),

        requesting(Layer, "--series", "N|TEXT", "the series in a DICOM folder: its number in --list, part of its description, or '#N' for the scanner's number; for the first scan, all takes each in turn",
            |request, value| request.pick_series(&value.text))
            .reading(|_, layer| word(LayerFile::of(layer).options.series)).keeping(|_, layer| word(lasting_series(layer)))
            .acting(effects::header).cleared_in_file(|file| file.options.series = None),
        requesting(Layer, "--shape", "COLS,ROWS,SLICES", "the shape of a CSV volume, each 1 or more",
            |request, value| set(&mut request.file().options.shape, list(&value.text, |side| within(side, 1..=usize::MAX))))
            .reading(|_, layer| word(layer.origin.scan.details().given_shape.map(|shape| shape.iter().join(","))))
            .acting(effects::voxels).cleared_in_file(|file| file.options.shape = None),
        requesting(Layer, "--spacing", "X,Y,Z", "a voxel's size where the file has no affine: millimetres, each from 0.000001 to 1000000",
            |request, value| set(&mut request.file().options.adjustments.spacing, spacing(&value.text)))
            .reading(|_, layer| word(layer.origin.scan.adjustments().spacing.filter(|_| layer.origin.scan.adjustments().true_spacing.is_none()).map(numbers)))
            .acting(effects::voxels).cleared_in_file(|file| file.options.adjustments.spacing = None),
        requesting(Layer, "--true-spacing", "X,Y,Z", "correct a wrong header: millimetres along the file's axes, each from 0.000001 to 1000000; nothing is resampled",
            |request, value| set(&mut request.file().options.adjustments.true_spacing, spacing(&value.text)))
            .reading(|_, layer| word(layer.origin.scan.adjustments().true_spacing.map(numbers))).excluding(&["--spacing"])
            .acting(effects::voxels).cleared_in_file(|file| file.options.adjustments.true_spacing = None),
        requesting(Layer, "--as-acquired", "", "a tilted or uneven stack without resampling",
            |request, _| turn_on(&mut request.file().options.adjustments.as_acquired))
            .reading(|_, layer| switch(layer.origin.scan.adjustments().as_acquired))
            .acting(effects::voxels).cleared_in_file(|file| file.options.adjustments.as_acquired = false),
        requesting(Layer, "--as", "anatomy|map|mask|labels|directions", "what the values are; found from the file by default",
            |request, value| request.set_content(Some(choice(&value.text, &CONTENTS)?)))
            .reading(|_, layer| word(layer.style.content.and_then(|content| name_of(&content, &CONTENTS))))
            .filtering().acting(effects::kind).cleared_in_request(|request| request.set_content(None)),
        requesting(Layer, "--labels", "FILE", "the regions' names and colours; found beside the atlas by default",
            |request, value| set(&mut request.file().labels, Some(PathBuf::from(&value.raw))))
            .reading(|_, layer| path(LayerFile::of(layer).labels.as_deref())).keeping(|_, layer| path(LayerFile::as_asked(layer).labels.as_deref()))
            .acting(effects::kind).cleared_in_file(|file| file.labels = None),
    ]
}

fn spacing(text: &str) -> Option<[f64; 3]> {
    list(text, |side| within(side, SPACINGS))
}

/// The scanner's number where that tells it apart, as its place in the list changes when the folder
/// gains a series.
fn lasting_series(layer: &document::Layer) -> Option<SeriesChoice> {
    let details = layer.origin.scan.details();
    let open = details.series.iter().find(|series| Some(series.number) == details.open_series)?;
    let own = open.scanner_number.map(|number| SeriesChoice::ScannerNumber(number as i32));
    let own = own.filter(|own| own.number_among(&details.series) == Ok(open.number));
    own.or(LayerFile::of(layer).options.series)
}
