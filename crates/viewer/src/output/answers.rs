//! `--probe`, `--stats` and `--timecourse`, as text, CSV and JSON.

use itertools::Itertools;

use crate::cli::console::printable;
use crate::figure::numbers::{precise, with_unit};
use crate::figure::{Figure, Layer};
use crate::measure::{Region, probe, regions, sphere, time_course};
use crate::output::info::{info, info_as_json};
use crate::output::json::{Json, exact};
use crate::scan::{Content, Error};
use crate::settings::request::Answers;

const STATS_HEADER: &str = "file,label,name,voxels,volume_mm3,mean,sd,min,max";

/// Lines to print, under a header that stands once however many scans there are.
pub struct Answer {
    pub header: Option<&'static str>,
    pub text: String,
}

/// Warnings of the overlays that `--stats` passes over, where the user may take them for regions.
pub fn unmeasured(figure: &Figure, wanted: &Answers) -> Vec<String> {
    let overlays =
        figure.layers[1..].iter().rev().filter(|_| wanted.stats && wanted.sphere.is_none());
    let maps = overlays.take_while(|layer| layer.content() == Content::Map);
    let warning = |layer: &Layer| {
        format!(
            "{} is taken as a map, which has no regions for --stats; --as labels or --as mask says otherwise",
            layer.scan.name()
        )
    };
    maps.map(warning).collect()
}

/// In a cohort, each answer names its scan.
pub fn answers(figure: &Figure, wanted: &Answers, is_cohort: bool) -> Result<Vec<Answer>, Error> {
    let scan = figure.scan();
    let file = scan.path().to_string_lossy().into_owned();
    let mut answers = Vec::new();
    let mut add = |header, text: String| answers.push(Answer { header, text });
    let gap = if is_cohort { "\n" } else { "" };
    match (wanted.info, wanted.json) {
        (true, true) => add(None, info_as_json(scan).to_string()),
        (true, false) if is_cohort => {
            add(None, format!("{:13}{}\n{}\n", "file:", printable(&file), info(scan)));
        }
        (true, false) => add(None, info(scan)),
        _ => {}
    }
    if wanted.probe {
        add(
            None,
            if wanted.json {
                probe_as_json(figure).to_string()
            } else {
                probe_as_text(figure) + gap
            },
        );
    }
    if wanted.wants_stats() {
        let is_measured = scan.grid().spacing.iter().all(Option::is_some)
            || (scan.grid().space.is_some() && scan.originals().is_some());
        let atlas = figure.layers.iter().rfind(|layer| layer.has_regions()).map(Layer::source);
        let regions = match wanted.sphere {
            Some(radius) => vec![sphere(figure.base().source(), figure.cursor, radius)?],
            None => regions(figure.base().source(), atlas)?,
        };
        let mut lines =
            regions.into_iter().map(|region| region_line(&file, &region, is_measured, wanted.json));
        add((!wanted.json).then_some(STATS_HEADER), lines.join("\n"));
    }
    if wanted.time_course {
        let named = if is_cohort { cell(&file) + "," } else { String::new() };
        let line = |(frame, value): (usize, f64)| {
            let seconds = scan
                .details()
                .frame_axis
                .seconds(frame)
                .map(|seconds| precise(seconds, 12))
                .unwrap_or_default();
            format!("{named}{frame},{seconds},{}", number_cell(value))
        };
        let header = if is_cohort { "file,frame,seconds,value" } else { "frame,seconds,value" };
        add(
            Some(header),
            time_course(figure.base().source(), figure.cursor, wanted.sphere)?
                .into_iter()
                .enumerate()
                .map(line)
                .join("\n"),
        );
    }
    Ok(answers)
}

fn probe_as_text(figure: &Figure) -> String {
    let world = figure.world().map_or("unknown".into(), |world| {
        world.0.map(|mm| precise(tidy(mm), 6)).join(", ") + " mm"
    });
    let line = |layer: &Layer| {
        let reading = probe(layer.source(), figure.cursor);
        let parts = [
            Some(
                reading
                    .voxel
                    .map_or("outside".into(), |voxel| format!("voxel {}", voxel.iter().join(","))),
            ),
            match (reading.color, reading.label) {
                (Some(color), _) => Some(format!("colour {}", color.iter().join(","))),
                (_, Some(label)) => Some(format!("label {label}")),
                _ => reading.value.map(|value| {
                    format!("value {}", with_unit(value, 7, &layer.scan.details().unit))
                }),
            },
            reading.name.clone(),
        ];
        printable(&format!(
            "{}: {}",
            layer.scan.path().display(),
            parts.into_iter().flatten().join(", ")
        ))
    };
    format!("world: {world}\n{}", figure.layers.iter().map(line).join("\n"))
}

/// Millimetres without the last digits, which two affines have left to chance.
fn tidy(millimetres: f64) -> f64 {
    format!("{millimetres:.9}").parse().unwrap_or(millimetres)
}

fn probe_as_json(figure: &Figure) -> Json {
    let object = |layer: &Layer| {
        let reading = probe(layer.source(), figure.cursor);
        let mut fields = vec![
            ("file", layer.scan.path().to_string_lossy().as_ref().into()),
            ("voxel", reading.voxel.into()),
            ("value", reading.value.into()),
        ];
        fields.extend(reading.color.map(|color| ("rgb", color.into())));
        if layer.content() == Content::Labels {
            fields.extend([("label", reading.label.into()), ("name", reading.name.into())]);
        }
        Json::object(fields)
    };
    let layers = Json::array(figure.layers.iter().map(object));
    Json::object([
        ("world", figure.world().map(|world| world.0.map(tidy)).into()),
        ("layers", layers),
    ])
}

fn region_line(file: &str, region: &Region, is_measured: bool, is_json: bool) -> String {
    let Region { label, name, summary, volume } = region;
    let [least, most] = summary.range();
    let volume =
        if is_measured { precise(*volume, 12).parse().unwrap_or(*volume) } else { f64::NAN };
    let numbers = [
        ("volume_mm3", volume),
        ("mean", summary.mean()),
        ("sd", summary.deviation()),
        ("min", least),
        ("max", most),
    ];
    if is_json {
        let fields = [
            ("file", file.into()),
            ("label", (*label).into()),
            ("name", name.as_deref().into()),
            ("voxels", (summary.count as i64).into()),
        ];
        return Json::object(
            fields.into_iter().chain(numbers.map(|(name, number)| (name, number.into()))),
        )
        .to_string();
    }
    let label = label.map(|label| label.to_string()).unwrap_or_default();
    let name = cell(name.as_deref().unwrap_or(""));
    format!(
        "{},{label},{name},{},{}",
        cell(file),
        summary.count,
        numbers.map(|(_, number)| number_cell(number)).join(",")
    )
}

/// What is unknown is left empty.
fn number_cell(number: f64) -> String {
    if number.is_nan() { String::new() } else { exact(number) }
}

/// Text as a cell of CSV. An apostrophe goes before what a spreadsheet would take for a formula.
fn cell(text: &str) -> String {
    let text = printable(text);
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    match text.contains([',', ';', '"']) {
        true => format!("\"{guard}{}\"", text.replace('"', "\"\"")),
        false => format!("{guard}{text}"),
    }
}
