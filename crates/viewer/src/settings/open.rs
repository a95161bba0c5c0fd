//! From options and files to a figure.

use std::path::Path;
use std::sync::Arc;

use common::Axis;
use common::internal::for_each_in_parallel;
use itertools::Itertools;

use crate::cli::failure::Failure;
use crate::figure::numbers::brief;
use crate::figure::{Cuts, Figure, Layer, Layout, Role, View};
use crate::formats::{Progress, label_files, load};
use crate::scan::{Content, Error, ErrorKind, Note, NoteKind};
use crate::settings::request::{LayerOptions, Options, Place, fill_in};
use crate::space::Vec3;

/// A note as the command says it, with the flags that act on it.
pub fn worded(note: &Note) -> String {
    let advice = if note.kind == NoteKind::OtherSeries {
        "; --info lists them and --series picks"
    } else {
        ""
    };
    format!("{}{advice}", note.text)
}

/// A scan and its overlays, loaded side by side, and what the user must be told of them.
pub fn load_layers(
    options: &Options,
    scan: Option<&Path>,
    progress: &Progress,
) -> Result<Vec<Layer>, Error> {
    let overlays =
        options.overlays.iter().map(|overlay| (overlay, Some(fill_in(&overlay.path, scan))));
    let wanted = [(&options.base, scan.map(Path::to_owned))].into_iter().chain(overlays);
    let mut jobs = wanted.map(|(options, path)| (options, path, None)).collect_vec();
    let steps = if jobs.len() > 1 { usize::MAX } else { 0 };
    for_each_in_parallel(
        jobs.iter_mut().enumerate(),
        steps,
        |(number, (options, path, loaded))| {
            let unwatched = Progress::default();
            *loaded = Some(load_layer(
                options,
                path.as_deref(),
                scan,
                if number == 0 { progress } else { &unwatched },
            ));
        },
    );

    let mut layers: Vec<Layer> = Vec::new();
    for (options, loaded) in
        jobs.into_iter().filter_map(|(options, _, loaded)| Some((options, loaded?)))
    {
        let (mut layer, passed_over) = loaded?;
        if !layers.is_empty() {
            layer.role = Role::Overlay { rank: 0 };
        }
        let notes = layer.scan.details().notes.iter().filter(|note| note.kind != NoteKind::Remark);
        let unused =
            passed_over.iter().map(|error| format!("{error}, so it is not used for labels"));
        layer.warnings = notes
            .map(worded)
            .chain(unused)
            .chain(doubts(&layer, options, !layers.is_empty()))
            .collect();
        layers.push(layer);
    }
    let mut figure = Figure::new(Arc::clone(&layers[0].scan));
    figure.layers.splice(.., layers.drain(..1));
    layers.into_iter().try_for_each(|layer| figure.add(layer))?;
    Ok(figure.layers)
}

/// Why a layer may not show what the user takes it to.
fn doubts(layer: &Layer, options: &LayerOptions, is_overlay: bool) -> impl Iterator<Item = String> {
    let frames = layer.scan.frames();
    let has_more = is_overlay && frames > 1 && options.frame.is_none();
    let is_named = layer.labels.is_some() || layer.style.content == Some(Content::Labels);
    let is_rounded =
        is_named && layer.content() == Content::Labels && !layer.scan.has_whole_values();
    let doubts = [
        has_more
            .then(|| format!("This is the first of its {frames} frames; --frame picks another")),
        is_rounded.then(|| {
            "Its values are not all labels, which are whole numbers from 0 up; they are rounded"
                .into()
        }),
    ];
    doubts.into_iter().flatten()
}

fn load_layer(
    options: &LayerOptions,
    path: Option<&Path>,
    base: Option<&Path>,
    progress: &Progress,
) -> Result<(Layer, Vec<Error>), Error> {
    let given = options
        .labels
        .as_ref()
        .map(|labels| label_files::read(&fill_in(labels, base)))
        .transpose()?;
    let mut load_options = options.load;
    if given.is_some() {
        load_options.adjustments.content.get_or_insert(Content::Labels);
    }
    let mut layer = Layer {
        style: options.style.clone(),
        ..Layer::new(Arc::new(load(path, load_options, progress)?))
    };
    let (mut found, errors) =
        path.filter(|_| given.is_none()).map(label_files::read_beside).unwrap_or_default();
    // A text file of the same name is as likely to be notes, unless the values could be labels.
    found = found
        .filter(|_| options.style.content != Some(Content::Map) && layer.scan.has_whole_values());
    let passed_over = if layer.content() == Content::Labels { errors } else { Vec::new() };
    layer.labels = given.or(found).map(Arc::new);
    Ok((layer, passed_over))
}

/// `holds_cursor` is whether a zoom may pan, which it must not do to the values in a table.
pub fn figure(
    options: &Options,
    mut layers: Vec<Layer>,
    scale: f64,
    holds_cursor: bool,
) -> Result<Figure, Failure> {
    for (layer, options) in
        layers.iter_mut().zip([&options.base].into_iter().chain(&options.overlays))
    {
        let frames = layer.scan.frames();
        layer.frame =
            in_range(layer, "--frame", "the frames run", options.frame.unwrap_or(0), frames)?;
    }
    let mut figure = Figure::new(Arc::clone(&layers[0].scan));
    figure.layers = layers;
    figure.axis = options.axis.unwrap_or(figure.axis);
    if let Some(place) = options.place {
        go_to(&mut figure, place)?;
    }
    figure.view = options.view();
    if matches!(figure.view, View::Spin { .. }) {
        figure.axis = Axis::Y;
    }
    figure.layout = match options.layout.clone() {
        Some(Layout::Montage { cuts, .. }) => {
            check_cuts(&figure, &cuts)?;
            Layout::Montage { cuts, columns: options.columns }
        }
        layout => layout.unwrap_or(Layout::Single),
    };
    figure.neurological = options.neurological;
    figure.title = options.title.clone();
    figure.bare = options.bare;
    figure.scale = scale;

    let is_about_cursor =
        holds_cursor && matches!(options.place, Some(Place::World(_) | Place::Voxel(_)));
    let zoom = options.zoom.unwrap_or(1.0);
    figure.zoom_about(zoom, if is_about_cursor { figure.cursor_offsets() } else { [[0.0; 2]; 3] });
    let first = if options.pan.len() == 2 { 2 * figure.axis.index() } else { 0 };
    for (pan, &by) in figure.pans.as_flattened_mut()[first..].iter_mut().zip(&options.pan) {
        *pan += by as f64;
    }
    Ok(figure)
}

fn in_range(
    layer: &Layer,
    flag: &str,
    what: &str,
    wanted: i128,
    count: usize,
) -> Result<usize, Error> {
    usize::try_from(wanted).ok().filter(|&index| index < count).ok_or_else(|| {
        layer.scan.error(
            ErrorKind::OutOfRange,
            format_args!("{flag} {wanted} is out of range: {what} from 0 to {}", count - 1),
        )
    })
}

fn go_to(figure: &mut Figure, place: Place) -> Result<(), Failure> {
    let base = figure.base().clone();
    let check = |flag: &str,
                 whose: &str,
                 wanted: [i128; 3],
                 shape: [usize; 3]|
     -> Result<[usize; 3], Error> {
        let [i, j, k] = [0, 1, 2].map(|axis| {
            in_range(&base, flag, &format!("{whose}axis {axis} runs"), wanted[axis], shape[axis])
        });
        Ok([i?, j?, k?])
    };
    let shape = base.scan.grid().shape;
    match place {
        Place::At(at) => {
            figure.cursor = base.scan.grid().place_of(check("--at", "", at, shape)?.into());
        }
        Place::Voxel(voxel) => {
            figure.cursor = base.scan.grid().place_of(base.scan.grid_index_of(check(
                "--voxel",
                "the file's ",
                voxel,
                base.scan.shape(),
            )?));
        }
        Place::Index(index) => {
            let mut at = Axis::ALL.map(|axis| figure.slice(axis) as i128);
            at[figure.axis.index()] = index;
            figure.cursor = base.scan.grid().place_of(check("--index", "", at, shape)?.into());
        }
        Place::World(world) => figure.go_to(Vec3(world)).map_err(|error| match error.kind() {
            ErrorKind::NoGeometry => Failure::Input(format!("{error} for --world; use --voxel")),
            _ => error.into(),
        })?,
    }
    Ok(())
}

fn check_cuts(figure: &Figure, cuts: &Cuts) -> Result<(), Failure> {
    let Cuts::At(places) = cuts else { return Ok(()) };
    let (axis, scan) = (figure.axis, figure.scan());
    if scan.grid().space.is_none() {
        return Err(Failure::in_file(
            &scan.path(),
            "has no geometry, and so no world coordinates for --cuts; use --montage",
        ));
    }
    let [low, high] = scan.grid().bounds().map(|end| end[axis.index()]);
    match places.iter().find(|place| !(low..=high).contains(place)) {
        Some(place) => {
            let name = ["x", "y", "z"][axis.index()];
            let cause = format!(
                "--cuts {place} is outside the scan: {name} runs from {} to {} mm",
                brief(low),
                brief(high)
            );
            Err(Failure::in_file(&scan.path(), cause))
        }
        None => Ok(()),
    }
}
