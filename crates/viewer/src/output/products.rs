//! All that a line makes of a document, and what each of its files reads.

use itertools::{Either, Itertools};

use super::region_files::written_regions;
use super::target::Target;
use crate::answers::Reads;
use crate::document::{Document, Layout, PlotKind, Plotted, Role, View};
use crate::formats::{RegionForm, region_writer_of};
use crate::settings::{Animation, Product, Request};
use crate::space::Turn;

const SESSION: &str = "the session";

pub fn products(document: &Document, request: &Request, target: Option<Target>) -> Vec<Product> {
    let (wanted, questions) = (&request.wanted, &request.wanted.questions);
    let answers =
        questions.kinds().into_iter().map(|kind| (kind.name, kind.reads(document, questions)));
    let (saved, as_regions): (Vec<_>, Vec<_>) =
        request.saves(document).into_iter().partition_map(|(layer, path)| {
            match region_writer_of(path) {
                None => Either::Left(layer),
                Some(writer) => Either::Right(("--save", regions(document, layer, writer.form))),
            }
        });
    let saves = (!saved.is_empty()).then(|| ("--save", volume(document, saved)));
    let file =
        target.filter(|target| target.table_format(wanted).is_none()).map(|target| match target {
            Target::Csv => ("the slice's values", values(document)),
            Target::Volume => ("the volume", volume(document, vec![document.written()])),
            Target::Session => (SESSION, Reads::layers([])),
            Target::Regions(form) => {
                let is_chosen = !document.layers[document.written()].is_computed();
                let reads = regions(document, written_regions(document), form);
                ("the regions' file", Reads { chooses_layers: is_chosen, ..reads })
            }
            _ => {
                let reads = match document.layout.plot() {
                    Some(kind) => plot(document, kind),
                    None => picture(document, wanted.animation),
                };
                // A page has a title of its own.
                ("the picture", Reads { title: reads.title || target == Target::Html, ..reads })
            }
        });
    let product = |(name, reads)| Product { name, reads, holds_settings: name == SESSION };
    answers.chain(saves).chain(as_regions).chain(file).map(product).collect()
}

fn volume(document: &Document, layers: Vec<usize>) -> Reads {
    Reads {
        cursor: document.turn.is_some_and(|turn| turn != Turn::UPRIGHT),
        planes: true,
        sampling: document.turn.is_some() || layers != [0],
        ..Reads::layers(layers)
    }
}

fn regions(document: &Document, layer: usize, form: RegionForm) -> Reads {
    match form {
        RegionForm::Volume => Reads { names: true, colors: true, ..volume(document, vec![layer]) },
        RegionForm::Frames => Reads { names: true, colors: true, ..Reads::layers([layer]) },
        RegionForm::Surfaces => Reads::layers([layer]),
    }
}

fn values(document: &Document) -> Reads {
    Reads {
        cursor: matches!(document.view, View::Slice | View::Slab { thickness: Some(_), .. }),
        planes: true,
        sampling: document.turn.is_some(),
        image: true,
        axis: true,
        ..Reads::layers([0])
    }
}

fn plot(document: &Document, kind: PlotKind) -> Reads {
    let Plotted { images, atlases } = document.plotted(kind).unwrap_or_default();
    let (every_frame, still) = if kind.is_over_time() {
        (images.clone(), Vec::new())
    } else {
        (Vec::new(), images.clone())
    };
    let takes_sphere = !matches!(kind, PlotKind::Profile | PlotKind::DoseVolume);
    Reads {
        every_frame,
        one_frame: [still, atlases.clone()].concat(),
        cursor: (takes_sphere && document.measured_sphere().is_some())
            || (kind == PlotKind::TimeCourse && atlases.is_empty()),
        marks: kind == PlotKind::Profile,
        names: true,
        looks: true,
        title: !document.bare,
        ..Reads::chosen([images, atlases].concat())
    }
}

fn picture(document: &Document, animation: Option<Animation>) -> Reads {
    let is_in_3d = document.is_only_rendered();
    let cursor = match (document.view, &document.layout) {
        (_, Layout::Montage { .. } | Layout::Glass) | (View::Spin { .. }, _) => false,
        (View::Render(rendering), Layout::Single) => rendering.clip,
        (View::Slab { thickness: None, .. }, Layout::Single) => document.zoom != 1.0,
        _ => true,
    };
    // A scan's own pane is expected to be of one frame.
    let is_still = |&layer: &usize| {
        document.layers[layer].role != Role::Scan && animation != Some(Animation::Frames)
    };
    Reads {
        one_frame: (0..document.layers.len()).filter(is_still).collect(),
        cursor,
        planes: !is_in_3d,
        sampling: true,
        image: true,
        axis: !is_in_3d && !matches!(document.layout, Layout::Row | Layout::Glass),
        looks: true,
        title: !document.bare,
        ..Reads::all_layers(document)
    }
}
