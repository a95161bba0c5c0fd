//! The setting that draws a plot.

use crate::document::{Arrange, Layout, PlotKind};
use crate::settings::args::Group;
use crate::settings::setting::{Setting, editing};
use crate::settings::values::{choice, name_of};
use crate::settings::words::word;

const PLOTS: [(&str, PlotKind); 5] = [
    ("timecourse", PlotKind::TimeCourse),
    ("carpet", PlotKind::Carpet),
    ("histogram", PlotKind::Histogram),
    ("profile", PlotKind::Profile),
    ("dvh", PlotKind::DoseVolume),
];

#[rustfmt::skip]
pub fn rows() -> Vec<Setting> {
    vec![
        editing(Group::Layout, "--plot", "timecourse|carpet|histogram|profile|dvh", "draw this plot in place of the panes",
            |text| Some(Arrange::Layout(Layout::Plot(choice(text, &PLOTS)?)).into()))
            .reading(|document, _| word(document.layout.plot().and_then(|kind| name_of(&kind, &PLOTS))))
            .leaving(Arrange::Layout(Layout::Plot(PlotKind::Histogram))),
    ]
}
