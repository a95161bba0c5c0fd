//! From flags and a file to the first model.

use std::path::Path;

use common::Axis;
use hw6_graphics::Size;

use super::actions::{MAX_ZOOM, MIN_ZOOM};
use super::model::{Settings, VolumeModel};
use crate::args::{Args, Flag, choice, finite, flag, list, number, within};
use crate::failure::{Failure, tell};
use crate::file_name::extension;
use crate::scan::{self, Contrast, Hints, Projection, SPACINGS};
use crate::scene::{Model, Scene};

pub const FLAGS: &[Flag] = &[
    flag("--axis", "0|1|2", "or x, y, z, or sagittal, coronal, axial"),
    flag("--index", "N", "the slice along that axis; the middle one by default"),
    flag("--mip", "", "the maximum intensity projection"),
    flag("--minip", "", "the minimum intensity projection"),
    flag("--mean", "", "the mean projection"),
    flag("--slab", "N", "project only N slices, 1 or more, around the current one"),
    flag("--spin", "DEGREES", "the MIP turned about axis 2, from the view along axis 1 or 0"),
    flag("--planes", "", "three linked planes"),
    flag("--at", "COL,ROW,SLICE", "the voxel that the slices pass through"),
    flag("--pan", "DX,DY", "shift the image right and down, in whole voxels"),
    flag("--zoom", "FACTOR", "from 0.25 to 64; 1 fits the picture"),
    flag("--blocky", "", "magnify without smoothing"),
    flag(
        "--window",
        "PRESET|WIDTH,LEVEL",
        "brain, soft-tissue, bone or lung, or a width above 0 and a level",
    ),
    flag("--frame", "N", "the frame of a 4D scan"),
    flag("--series", "N", "the series in a DICOM folder, as --info lists them"),
    flag("--shape", "COLS,ROWS,SLICES", "the shape of a CSV volume"),
    flag("--spacing", "X,Y,Z", "a voxel's size in millimetres, each above 0"),
    flag("--info", "", "print the shape, type, range and geometry, and open no window"),
];

const AXES: [(&str, Axis); 9] = {
    use Axis::*;
    [
        ("0", X),
        ("1", Y),
        ("2", Z),
        ("x", X),
        ("y", Y),
        ("z", Z),
        ("sagittal", X),
        ("coronal", Y),
        ("axial", Z),
    ]
};

pub fn open(args: &Args, _: Size) -> Result<Box<dyn Scene>, Failure> {
    // Every flag is checked first, so that a typo does not wait for a long load.
    check_conflicts(args)?;
    let axis = args.get("--axis", choice(&AXES))?;
    let spin = args.get("--spin", finite)?;
    let index = args.get("--index", number::<i128>)?;
    let at = args.get("--at", list::<i128, 3>(number))?;
    let frame = args.get("--frame", number)?;
    let pan = args.get("--pan", list(number))?.unwrap_or_default();
    let spacing = args.get("--spacing", list(within(SPACINGS)))?;
    let kinds = [("--minip", Projection::Minimum), ("--mean", Projection::Mean)];
    let mut settings = Settings {
        projecting: ["--mip", "--minip", "--mean", "--slab"].iter().any(|name| args.has(name)),
        projection: kinds
            .iter()
            .find(|kind| args.has(kind.0))
            .map_or(Projection::Maximum, |kind| kind.1),
        slab: args.get("--slab", within(1..=usize::MAX))?,
        planes: args.has("--planes"),
        zoom: args.get("--zoom", within(MIN_ZOOM..=MAX_ZOOM))?.unwrap_or(1.0),
        blocky: args.has("--blocky"),
        contrast: args.get("--window", contrast)?,
        ..Settings::default()
    };
    let hints = Hints {
        shape: args.get("--shape", list(within(1..=usize::MAX)))?,
        series: args.get("--series", number)?,
    };

    let mut scan = scan::load(args.operand(), hints)?;
    scan.warnings.iter().for_each(tell);
    scan.spacing = spacing.map_or(scan.spacing, |given: [f64; 3]| given.map(Some));
    let in_range = |flag: &str, what: &str, wanted: i128, count: usize| {
        usize::try_from(wanted).ok().filter(|&index| index < count).ok_or_else(|| {
            let cause = format!("{flag} {wanted} is out of range: {what} from 0 to {}", count - 1);
            Failure::in_file(args.operand().unwrap_or(scan.name.as_ref()), cause)
        })
    };
    settings.axis = axis.unwrap_or(scan.plane);
    for along in Axis::ALL {
        let side = scan.side(along);
        let (flag, wanted) = match (index, at) {
            (Some(index), _) if along == settings.axis => ("--index", index),
            (_, at) => ("--at", at.map_or(side as i128 / 2, |at| at[along.index()])),
        };
        settings.at[along.index()] =
            in_range(flag, &format!("axis {} runs", along.index()), wanted, side)?;
    }
    settings.frame =
        in_range("--frame", "the frames run", frame.unwrap_or(0), scan.voxels.frames())?;
    if let Some(degrees) = spin {
        settings.axis = axis.unwrap_or(Axis::Y);
        settings.spin_by(degrees);
    }
    settings.pans[settings.axis.index()] = pan;
    Ok(VolumeModel::new(scan, settings).into_scene())
}

fn check_conflicts(args: &Args) -> Result<(), Failure> {
    let projections = ["--mip", "--minip", "--mean"];
    args.forbid(&projections, &projections)?;
    args.forbid(&["--spin"], &["--minip", "--mean", "--slab", "--planes"])?;
    args.forbid(&["--index"], &["--at"])?;
    if args.has("--planes")
        && args.raw("--out").is_some_and(|out| extension(Path::new(out)) == "csv")
    {
        return Err(Failure::Usage(
            "--planes shows three images, and .csv holds one; use --axis".into(),
        ));
    }
    Ok(())
}

fn contrast(text: &str) -> Option<Contrast> {
    let presets = [
        ("brain", Contrast::BRAIN),
        ("soft-tissue", Contrast::SOFT_TISSUE),
        ("soft", Contrast::SOFT_TISSUE),
        ("bone", Contrast::BONE),
        ("lung", Contrast::LUNG),
    ];
    let preset = choice(&presets)(&text.replace([' ', '_'], "-"));
    preset.or_else(|| list(finite)(text).and_then(|[width, level]| Contrast::new(width, level)))
}
