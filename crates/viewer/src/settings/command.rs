//! The command that draws a figure.

use std::ffi::OsStr;
use std::path::Path;

use itertools::Itertools;

use crate::figure::{Cuts, Figure, Layer, Layout, Projection, Ramp, View};
use crate::output::json::exact;
use crate::settings::table::{CONTENTS, OVER_TIME, RAMPS, WINDOWS};
use crate::settings::values::name_of;

/// One line for a POSIX shell. With `--out`, it writes the picture that the window shows at `size`.
pub fn command_line(figure: &Figure, [width, height]: [usize; 2]) -> String {
    let mut line = Line(vec!["viewer".into()]);
    for (number, layer) in figure.layers.iter().enumerate() {
        line.switch("--overlay", number > 0);
        line.add_layer(layer);
    }
    line.flag("--axis", Some(figure.axis.index()));
    line.flag("--at", Some(common::Axis::ALL.map(|axis| figure.slice(axis)).iter().join(",")));
    match figure.view {
        View::Slice => {}
        View::Slab { projection, thickness } => {
            line.switch("--mip", projection == Projection::Maximum);
            line.switch("--minip", projection == Projection::Minimum);
            line.switch("--mean", projection == Projection::Mean);
            line.flag("--slab", thickness);
        }
        View::Spin { degrees } => line.flag("--spin", Some(exact(degrees))),
        View::Render(rendering) => {
            let given = if let Ramp::Between(values) = rendering.ramp {
                Some(numbers(&values))
            } else {
                None
            };
            line.flag("--render", name_of(&rendering.ramp, &RAMPS).map(String::from).or(given));
            line.flag("--view", Some(numbers(&[rendering.azimuth, rendering.elevation])));
            line.switch("--clip", rendering.clip);
        }
    }
    line.switch("--planes", figure.layout == Layout::Planes);
    line.switch("--row", figure.layout == Layout::Row);
    if let Layout::Montage { cuts, columns } = &figure.layout {
        match cuts {
            Cuts::Spread(count) => line.flag("--montage", Some(count)),
            Cuts::At(places) => line.flag("--cuts", Some(numbers(places))),
        }
        line.flag("--columns", *columns);
    }
    let pans = common::Axis::ALL.map(|axis| figure.pan(axis));
    line.flag("--zoom", (figure.zoom != 1.0).then(|| exact(figure.zoom)));
    line.flag("--pan", (pans != [[0; 2]; 3]).then(|| pans.as_flattened().iter().join(",")));
    line.switch("--neurological", figure.neurological);
    line.flag("--title", figure.title.as_ref());
    line.switch("--bare", figure.bare);
    line.flag("--scale", (figure.scale != 1.0).then(|| exact(figure.scale)));
    line.flag("--size", Some(format!("{width}x{height}")));
    line.0.join(" ")
}

fn numbers(values: &[f64]) -> String {
    values.iter().copied().map(exact).join(",")
}

/// Words that are already quoted.
struct Line(Vec<String>);

impl Line {
    fn switch(&mut self, name: &str, is_on: bool) {
        self.0.extend(is_on.then(|| name.to_owned()));
    }

    fn flag(&mut self, name: &str, value: Option<impl ToString>) {
        if let Some(value) = value {
            self.0.extend([name.to_owned(), quoted(value.to_string().as_ref())]);
        }
    }

    /// A bare name could be taken for a flag or for a scene.
    fn path(&mut self, path: &Path) {
        let text = path.to_string_lossy();
        let is_ambiguous = text.starts_with('-') || !text.contains(['.', '/', '\\']);
        self.0.push(quoted(
            if is_ambiguous { Path::new(".").join(path) } else { path.to_owned() }.as_os_str(),
        ));
    }

    fn add_layer(&mut self, layer: &Layer) {
        let Layer { scan, style, .. } = layer;
        let (details, adjustments) = (scan.details(), scan.adjustments());
        details.path.iter().for_each(|path| self.path(path));
        self.flag("--series", details.open_series.filter(|_| details.series.len() > 1));
        self.flag("--shape", details.given_shape.map(|shape| shape.iter().join(",")));
        self.flag("--spacing", adjustments.spacing.map(|spacing| numbers(&spacing)));
        self.switch("--as-acquired", adjustments.as_acquired);
        self.flag("--over-time", adjustments.over_time.and_then(|how| name_of(&how, &OVER_TIME)));
        self.flag("--frame", Some(layer.frame).filter(|&frame| frame > 0));
        self.flag("--as", style.content.and_then(|content| name_of(&content, &CONTENTS)));
        if let Some(table) = layer.labels.as_ref().filter(|table| table.is_given) {
            self.switch("--labels", true);
            self.path(&table.sources[0]);
        }
        let preset = style.window.and_then(|window| name_of(&window, &WINDOWS)).map(String::from);
        self.flag(
            "--window",
            preset.or(style.window.map(|window| numbers(&[window.width, window.level]))),
        );
        self.flag("--cmap", style.colors);
        self.flag("--threshold", (style.threshold > 0.0).then(|| exact(style.threshold)));
        self.flag("--opacity", if style.is_hidden { Some(0.0) } else { style.opacity }.map(exact));
        self.switch("--outline", style.outline);
        self.switch("--blocky", style.blocky);
    }
}

/// A word as a shell will read it back. Control characters and bytes that are not UTF-8 are
/// escaped, so the line is safe to print.
fn quoted(word: &OsStr) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_./,+:@".contains(c);
    match word.to_str().filter(|text| !text.contains(char::is_control)) {
        Some(text) if !text.is_empty() && text.chars().all(is_plain) => text.to_owned(),
        Some(text) => format!("'{}'", text.replace('\'', "'\\''")),
        None => {
            let escape = |&byte: &u8| {
                if is_plain(byte.into()) {
                    char::from(byte).into()
                } else {
                    format!("\\{byte:03o}")
                }
            };
            format!("$'{}'", word.as_encoded_bytes().iter().map(escape).join(""))
        }
    }
}
