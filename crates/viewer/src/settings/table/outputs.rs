//! The settings of the picture's frame, of how files are written, and of the answers.

use hw6_graphics::MAX_PICTURE_SIDE;
use itertools::Itertools;

use crate::answers::{DOSES, DoseMeasure, KINDS, Kind};
use crate::document::{Arrange, Edit, Framing, MAX_ZOOM, MIN_ZOOM};
use crate::numbers::{distance, exact};
use crate::settings::args::Group::{self, Answers, Output};
use crate::settings::effects;
use crate::settings::names::ANIMATIONS;
use crate::settings::request::Request;
use crate::settings::setting::{Setting, editing, requesting};
use crate::settings::values::{choice, items, list, millimetres, number, set, turn_on, within};
use crate::settings::wanted::Animation;
use crate::settings::words::{numbers, word};

/// The answers that need only headers go with no other.
const OF_HEADERS: &[&str] = &["--header", "--list"];

#[rustfmt::skip]
pub fn rows() -> Vec<Setting> {
    let mut rows = vec![
        requesting(Output, "--animate", "turn|slices|frames", "write a looping animated PNG", |request, value| {
            let animation = *request.wanted.animation.insert(choice(&value.text, &ANIMATIONS)?);
            if animation == Animation::Turn { request.edit(Arrange::SpinOn(0.0).into()) } else { Some(()) }
        })
            .acting(effects::animation),
        editing(Group::View, "--zoom", "FACTOR", "from 0.25 to 64; 1 fits the picture; about the cursor with --world, --voxel, --peak or --region",
            |text| Some(Framing::Zoom { factor: within(text, MIN_ZOOM..=MAX_ZOOM)?, holds_cursor: false }.into()))
            .reading(|document, _| word((document.zoom != 1.0).then(|| exact(document.zoom))))
            .acting(effects::panes).cleared_by(Framing::Set { zoom: 1.0, pans: Default::default() }),
        editing(Group::View, "--pan", "DX,DY", "shift the image right and down, in whole voxels; six numbers shift all three axes",
            |text| Some(Framing::Pan(items(text, number).filter(|pan| [2, 6].contains(&pan.len()))?).into()))
            .reading(|document, _| word(document.pan_after_zoom().map(numbers)))
            .acting(effects::image).cleared_by(Framing::PanTo(Default::default())),
        requesting(Output, "--size", "WxH", "the picture's size in pixels, each from 1 to 16384, or on paper: 180mm or 180x60mm", |request, value| {
            set(&mut request.wanted.millimetres, millimetres(&value.text))
                .or_else(|| set(&mut request.wanted.size, list(&value.text, |side| within(side, 1..=MAX_PICTURE_SIDE))))
        }),
        requesting(Output, "--sidecar", "", "beside NIfTI output: BIDS's .json, and for diffusion .bval and .bvec",
            |request, _| turn_on(&mut request.wanted.sidecar))
            .acting(effects::always),
        requesting(Output, "--dpi", "N", "pixels an inch on paper, from 10 to 4800; 300 for a size in millimetres",
            |request, value| set(&mut request.wanted.dpi, within(&value.text, 10.0..=4800.0))),
        editing(Output, "--scale", "FACTOR", "the size of text and lines, in the window and in pictures, from 0.5 to 4",
            |text| within(text, 0.5..=4.0).map(Edit::Scale))
            .reading(|document, _| word((document.scale != 1.0).then(|| exact(document.scale))))
            .cleared_by(Edit::Scale(1.0)),
    ];
    rows.extend(KINDS.iter().copied().filter(|&kind| *kind != DOSES).map(asking));
    rows.extend([
        requesting(Answers, DOSES.flag, "MEASURE,...", DOSES.help, |request, value| {
            request.wanted.questions.asked.push(&DOSES);
            let measures: Option<Vec<_>> = value.text.split(',').unique().map(DoseMeasure::parse).collect();
            set(&mut request.wanted.questions.dose_measures, measures)
        })
            .excluding(OF_HEADERS),
        requesting(Answers, "--percentiles", "P,...", "more columns for the statistics, each from 0 to 100",
            |request, value| set(&mut request.wanted.questions.percentiles, items(&value.text, |item| within(item, 0.0..=100.0))))
            .excluding(OF_HEADERS),
        requesting(Answers, "--sphere", "RADIUS", "measure within this many millimetres of the cursor, above 0; with --correlate, it is the seed",
            |request, value| {
                request.wanted.questions.sphere = Some(within(&value.text, f64::MIN_POSITIVE..=1e150)?);
                request.edit(Edit::Sphere(request.wanted.questions.sphere))
            })
            .reading(|document, _| word(document.sphere.filter(|_| document.follows_cursor() || document.layout.plot().is_some()).map(exact))).cleared_by(Edit::Sphere(None))
            .keeping(|document, _| word(document.sphere.map(exact)))
            .excluding(OF_HEADERS),
        requesting(Answers, "--by-region", "", "the time course of each region's mean", |request, _| turn_on(&mut request.wanted.questions.by_region))
            .excluding(&["--header", "--list", "--sphere"]),
        requesting(Answers, "--tolerance", "MM", "how near two surfaces must be to agree in the surface Dice of --compare; 1 by default",
            |request, value| set(&mut request.wanted.questions.tolerance, distance(&value.text)))
            .excluding(OF_HEADERS),
        requesting(Answers, "--summary", "", "each region's figures over all the scans, in place of the rows of --compare, --stats or --dvh",
            |request, _| turn_on(&mut request.wanted.questions.summary))
            .excluding(&["--header", "--list", "--qc"]),
        requesting(Answers, "--json", "", "print any answer as one object a line", |request, _| turn_on(&mut request.wanted.json)),
    ]);
    rows
}

fn asking(kind: &'static Kind) -> Setting {
    let take = move |request: &mut Request, _: &_| {
        request.wanted.questions.asked.push(kind);
        Some(())
    };
    Setting::new(Answers, kind.flag, "", kind.help, Box::new(take)).excluding(OF_HEADERS)
}
