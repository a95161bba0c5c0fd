//! The settings of the cursor, the view, the layout and the marks.

use hw6_graphics::Color;
use itertools::Itertools;

use crate::document::{
    Arrange, Cuts, Document, Edit, Goto, Layout, Projection, Ramp, Stop, Stops, View,
};
use crate::numbers::exact;
use crate::settings::args::Group::{self, Cursor, Marks, Rendering};
use crate::settings::names::{self, AXES, PARTS};
use crate::settings::setting::{Setting, arranging, doing, editing};
use crate::settings::values::{choice, finite, items, line, list, name_of, number, within};
use crate::settings::words::{numbers, switch, word};
use crate::settings::{effects, marks};
use crate::space::{Turn, Vec3};

#[rustfmt::skip]
pub fn rows() -> Vec<Setting> {
    let montage = || Arrange::Layout(Layout::montage(Cuts::USUAL));
    vec![
        editing(Group::View, "--axis", "0|1|2", "or x, y, z, or sagittal, coronal, axial", |text| Some(Arrange::Axis(choice(text, &AXES)?).into()))
            .reading(|document, _| word(Some(document.axis.index())))
            .acting(effects::axis).offering(names::planes),
        editing(Cursor, "--world", "X,Y,Z", "millimetres to the right, the front and the head, as in NIfTI and papers",
            |text| Some(Goto::World(Vec3(list(text, finite)?)).into()))
            .reading(|document, _| word(document.world().filter(|_| document.cursor_voxel().is_none()).map(|world| numbers(world.0))))
            .keeping(|document, _| word(document.world().map(|world| numbers(world.0))))
            .acting(effects::cursor).excluding(&["--voxel", "--index"]),
        editing(Cursor, "--region", "NAME|N", "the middle of one of an atlas's regions", |text| Some(Goto::Region(line(text)?).into()))
            .acting(effects::cursor).excluding(&["--world", "--voxel", "--index"]).offering(Document::region_names),
        editing(Cursor, "--peak", "N", "the peak of a cluster of the last map, from 1, as --clusters numbers them",
            |text| Some(Goto::Peak(within(text, 1..=usize::MAX)?).into()))
            .acting(effects::cursor).excluding(&["--world", "--region", "--voxel", "--index"]),
        editing(Cursor, "--voxel", "I,J,K", "a voxel in the file's own order, as nibabel counts", |text| Some(Goto::Voxel(list(text, number)?).into()))
            .reading(|document, _| word(document.cursor_voxel().map(|voxel| voxel.iter().join(","))))
            .keeping(|document, _| word(document.cursor_voxel().filter(|_| document.world().is_none()).map(|voxel| voxel.iter().join(","))))
            .acting(effects::cursor).excluding(&["--index"]),
        editing(Cursor, "--index", "N", "the slice along the axis, as the file counts; the middle one by default",
            |text| Some(Goto::Index(number(text)?).into()))
            .acting(effects::cursor),

        arranging(Group::View, "--upright", "slice along the world's axes, and not the scan's own; a written volume is resampled", Arrange::Turn(Some(Turn::UPRIGHT)))
            .reading(|document, _| switch(document.turn.and(document.turn_shown()).is_some()))
            .acting(effects::planes),
        editing(Group::View, "--oblique", "X,Y,Z", "turn the upright planes about the cursor by these degrees: about x, then y, then z",
            |text| Some(Arrange::Turn(Some(Turn(list(text, finite)?))).into()))
            .reading(|document, _| word(document.turn_shown().filter(|&turn| turn != Turn::UPRIGHT).map(|turn| numbers(turn.0))))
            .acting(effects::planes).leaving(Arrange::Turn(None)),
        arranging(Group::View, "--mip", "the maximum intensity projection", Arrange::Project(Projection::Maximum)).acting(effects::image),
        arranging(Group::View, "--minip", "the minimum intensity projection", Arrange::Project(Projection::Minimum)).acting(effects::image),
        arranging(Group::View, "--mean", "the mean projection", Arrange::Project(Projection::Mean)).acting(effects::image),
        editing(Group::View, "--slab", "N", "project only N slices, 1 or more, around the current one",
            |text| Some(Arrange::Slab(within(text, 1..=usize::MAX)?).into()))
            .reading(|document, _| word(document.view.as_slab().1))
            .acting(effects::image).leaving(Arrange::Slab(1)),
        editing(Group::View, "--spin", "DEGREES", "the MIP turned about axis 2, from the view along axis 1 or 0", |text| Some(Arrange::Spin(finite(text)?).into()))
            .reading(|document, _| word(if let View::Spin { degrees } = document.view { Some(exact(degrees)) } else { None }))
            .acting(effects::image).leaving(Arrange::Spin(0.0)),

        editing(Rendering, "--render", "PRESET|LOW,HIGH|VALUE:COLOR:OPACITY,...",
            "3D: bone, skin, skin-and-bone, vessels, muscle, lungs, brain or auto; clear at LOW and opaque at a greater HIGH; or 2 to 10 stops with rising values, and opacities from 0 to 1",
            |text| Some(Arrange::Ramp(ramp(text)?).into()))
            .reading(|document, _| word(document.view.rendering().map(|rendering| rendering.ramp)))
            .leaving(Arrange::Render).offering(names::ramps),
        editing(Rendering, "--view", "AZIMUTH,ELEVATION", "degrees: 0,0 faces the patient, 90,0 is from their left, 0,90 from above",
            |text| Some(Arrange::Camera(list(text, finite)?).into()))
            .reading(|document, _| word(document.view.rendering().map(|rendering| numbers([rendering.azimuth, rendering.elevation]))))
            .leaving(Arrange::Camera([0.0; 2])),
        arranging(Rendering, "--clip", "remove what lies between the camera and the cursor", Arrange::Clip),
        arranging(Rendering, "--carve", "remove what the regions cover, such as a head holder, instead of colouring it", Arrange::Carve)
            .acting(effects::carving),

        arranging(Group::Layout, "--planes", "three linked planes", Arrange::Layout(Layout::Planes)),
        arranging(Group::Layout, "--row", "three planes side by side, at one scale", Arrange::Layout(Layout::Row)),
        arranging(Group::Layout, "--glass", "the maps' projections over a line drawing of the scan", Arrange::Layout(Layout::Glass)),
        editing(Group::Layout, "--montage", "N", "from 1 to 1000 slices along the axis, over what is not empty",
            |text| Some(Arrange::Layout(Layout::montage(Cuts::Spread(within(text, 1..=Cuts::MOST)?))).into()))
            .reading(|document, _| word(if let Layout::Montage { cuts: Cuts::Spread(count), .. } = document.layout { Some(count) } else { None }))
            .leaving(montage()),
        editing(Group::Layout, "--cuts", "MM,MM,...|peaks", "up to 1000 upright slices along the axis, at these world coordinates or through the strongest peaks", cuts)
            .reading(|document, _| word(if let Layout::Montage { cuts: Cuts::At(places), .. } = &document.layout { Some(numbers(places.clone())) } else { None }))
            .leaving(montage()),
        editing(Group::Layout, "--columns", "N", "of a montage, from 1 to 1000", |text| Some(Arrange::Columns(within(text, 1..=Cuts::MOST)?).into()))
            .reading(|document, _| word(if let Layout::Montage { columns, .. } = document.layout { columns } else { None }))
            .leaving(Arrange::Columns(1)),
        doing(Group::Layout, "--neurological", "the patient's left on the left, in pictures", Edit::Neurological(true))
            .reading(|document, _| switch(document.neurological))
            .acting(effects::sides).cleared_by(Edit::Neurological(false)),
        editing(Group::Layout, "--title", "TEXT", "a line above the panes", |text| Some(Edit::Title(line(text).filter(|title| !title.is_empty()))))
            .reading(|document, _| word(document.title.as_ref()))
            .acting(effects::title).cleared_by(Edit::Title(None)),
        editing(Group::Layout, "--background", "COLOR", "also fills the air around the anatomy; a CSS name or #RRGGBB",
            |text| Some(Edit::Background(Some(text.parse().ok().filter(|color: &Color| color.alpha() == 255)?))))
            .reading(|document, _| word(document.background))
            .cleared_by(Edit::Background(None)).offering(|_| vec!["white".into(), "black".into()]),
        doing(Group::Layout, "--legend", "name the masks and regions that show", Edit::Legend(true))
            .reading(|document, _| switch(document.has_legend))
            .acting(effects::legend).cleared_by(Edit::Legend(false)),
        doing(Group::Layout, "--bare", "no lettering, crosshair, frame, colour bar or margin", Edit::Bare(true))
            .reading(|document, _| switch(document.bare))
            .cleared_by(Edit::Bare(false)),
        editing(Group::Layout, "--hide", "PART,...", "leave out the crosshair, sides, coordinates, scale or bar",
            |text| text.split(',').map(|name| choice(name.trim(), &PARTS)).collect::<Option<_>>().map(Edit::Hide))
            .reading(|document, _| word((!document.hidden.is_empty()).then(|| document.hidden.iter().filter_map(|part| name_of(part, &PARTS)).join(","))))
            .acting(effects::panes).cleared_by(Edit::Show(PARTS.map(|(_, part)| part).into())).offering(names::parts),

        editing(Marks, "--ruler", "X,Y,Z,X,Y,Z", "the distance between two places in the world", marks::ruler)
            .reading(|document, _| marks::named(document, "Ruler"))
            .acting(|case| effects::marks(case, "Ruler")).cleared_by(Edit::ClearMarks("Ruler")),
        editing(Marks, "--angle", "X,Y,Z,X,Y,Z,X,Y,Z", "the angle at the second of three places in the world", marks::angle)
            .reading(|document, _| marks::named(document, "Angle"))
            .acting(|case| effects::marks(case, "Angle")).cleared_by(Edit::ClearMarks("Angle")),
        editing(Marks, "--circle", "X,Y,Z,RADIUS,AXIS", "a disc on the slice along that axis, labelled with its statistics", marks::circle)
            .reading(|document, _| marks::named(document, "Circle"))
            .acting(|case| effects::marks(case, "Circle")).cleared_by(Edit::ClearMarks("Circle")),
    ]
}

fn ramp(text: &str) -> Option<Ramp> {
    let between = || list(text, finite).filter(|[low, high]| low < high).map(Ramp::Between);
    choice(text, &Ramp::PRESETS).or_else(between).or_else(|| stops(text).map(Ramp::Stops))
}

fn stops(text: &str) -> Option<Stops> {
    let stop = |text: &str| {
        let (value, color, opacity) = text.split(':').collect_tuple()?;
        let color = color.trim().parse().ok().filter(|color: &Color| color.alpha() == 255)?;
        Some(Stop { value: number(value)?, color, opacity: within(opacity, 0.0..=1.0)? })
    };
    let stops: Vec<Stop> = text.split(',').map(stop).collect::<Option<_>>()?;
    (stops.len() <= Stops::MOST).then(|| Stops::of(stops)).filter(Stops::are_in_order)
}

fn cuts(text: &str) -> Option<Edit> {
    if text.eq_ignore_ascii_case("peaks") {
        return Some(Edit::CutThroughPeaks);
    }
    let places = items(text, finite).filter(|places| places.len() <= Cuts::MOST)?;
    Some(Arrange::Layout(Layout::montage(Cuts::At(places))).into())
}
