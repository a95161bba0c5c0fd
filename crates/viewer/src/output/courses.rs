//! Time courses as tables: of the cursor, or of each region.

use itertools::Itertools;

use super::table::{Cell, Table};
use crate::figure::Figure;
use crate::figure::numbers::precise;
use crate::measure::{region_courses, time_course};
use crate::scan::{Error, ErrorKind, Progress};
use crate::settings::Wanted;

/// In a cohort, each row names its scan.
pub fn course_table(
    figure: &Figure,
    wanted: &Wanted,
    is_cohort: bool,
    progress: &Progress,
) -> Result<Table, Error> {
    let scan = figure.scan();
    let courses = match wanted.by_region {
        true => of_regions(figure, progress)?,
        false => vec![(
            "value".into(),
            time_course(figure.base().source(), figure.cursor, wanted.sphere, progress)?,
        )],
    };
    let row = |frame: usize| {
        let seconds = scan.details().frame_axis.seconds(frame);
        let seconds = seconds.and_then(|seconds| precise(seconds, 12).parse::<f64>().ok());
        let cells = [
            Cell::Text(scan.path().to_string_lossy().into_owned()),
            Cell::Whole(frame as i64),
            seconds.into(),
        ];
        cells
            .into_iter()
            .chain(courses.iter().map(|(_, values)| values[frame].into()))
            .skip(usize::from(!is_cohort))
            .collect()
    };
    let columns = FIRST_COLUMNS.into_iter().chain(courses.iter().map(|(name, _)| name.as_str()));
    Ok(Table::new(
        &columns.skip(usize::from(!is_cohort)).collect_vec(),
        (0..scan.frames()).map(row).collect(),
    ))
}

const FIRST_COLUMNS: [&str; 3] = ["file", "frame", "seconds"];

/// Each is headed by its name, or its number, or both where the name alone would not tell it.
fn of_regions(figure: &Figure, progress: &Progress) -> Result<Vec<(String, Vec<f64>)>, Error> {
    let cause = "has no mask or atlas over it for --by-region";
    let atlas = figure
        .atlas_of(figure.stacks().remove(0))
        .ok_or_else(|| figure.scan().error(ErrorKind::OutOfRange, cause))?;
    let atlas = figure.layers[atlas].measured()?;
    let mut courses = region_courses(figure.base().source(), atlas.source(), progress)?;
    for label in atlas.source().expected_regions() {
        courses.entry(label).or_insert_with(|| vec![f64::NAN; figure.scan().frames()]);
    }
    let name_of = |label: i64| atlas.source().name_of(label).unwrap_or_else(|| label.to_string());
    let uses = courses.keys().copied().map(name_of).chain(FIRST_COLUMNS.map(String::from)).counts();
    let heading = |label: i64| match name_of(label) {
        name if uses[&name] > 1 => format!("{name} ({label})"),
        name => name,
    };
    Ok(courses.into_iter().map(|(label, values)| (heading(label), values)).collect())
}
