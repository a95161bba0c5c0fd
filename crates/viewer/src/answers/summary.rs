//! Each region's figures over a cohort, from the tables of its scans.

use std::collections::HashMap;

use common::internal::Ordered;
use itertools::Itertools;

use super::table::{Cell, Table};
use crate::measure::{Summary, percentile};
use crate::scan::plain_name;

/// The columns that say what a row is of. All the others are measures.
const NAMING: [&str; 8] = ["file", "series", "label", "name", "layer", "regions", "unit", "frame"];
/// Those that a summary ends with, if its tables have them.
const LAST: [&str; 4] = ["layer", "regions", "unit", "frame"];

#[derive(Default)]
pub struct CohortSummary {
    groups: Vec<Group>,
    numbers: HashMap<Key, usize>,
    /// In the order of the tables.
    columns: Vec<String>,
}

/// What makes rows of different scans the same region of the same layer.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    /// Layers go by their rank in a table, as their names differ from scan to scan.
    layers: [usize; 2],
    unit: Option<String>,
    frame: Option<i64>,
    /// Its name, as its number may differ too, or else its number.
    region: Result<String, Option<i64>>,
}

struct Group {
    order: ([usize; 2], Option<i64>, Option<i64>),
    /// By column, what all its rows have in common, or each row's value.
    naming: HashMap<String, Cell>,
    values: HashMap<String, Vec<f64>>,
}

impl CohortSummary {
    pub fn is_measure(column: &str) -> bool {
        !NAMING.contains(&column)
    }

    /// Takes in one scan's table. A class that neither side of a comparison has is left out.
    pub fn add(&mut self, table: &Table) {
        let new = table.columns.iter().filter(|name| !self.columns.contains(name));
        self.columns.extend(new.cloned().collect_vec());
        let mut seen: [Vec<Option<String>>; 2] = Default::default();
        for row in &table.rows {
            let cell = |column: &str| table.column(column).map(|at| &row[at]);
            let text = |column: &str| cell(column).and_then(Cell::as_text).map(String::from);
            let whole =
                |column: &str| cell(column).and_then(Cell::number).map(|number| number as i64);
            if cell("dice").is_some_and(|dice| dice.number().is_none()) {
                continue;
            }
            // A mask goes by its layer's name.
            let name = text("name").filter(|name| text("regions").as_ref() != Some(name));
            let key = Key {
                layers: [
                    rank_in(&mut seen[0], text("layer")),
                    rank_in(&mut seen[1], text("regions")),
                ],
                unit: text("unit"),
                frame: whole("frame"),
                region: name.as_deref().map(plain_name).ok_or(whole("label")),
            };
            let order = (key.layers, key.frame, whole("label"));
            let number = *self.numbers.entry(key).or_insert(self.groups.len());
            if number == self.groups.len() {
                self.groups.push(Group { order, naming: HashMap::new(), values: HashMap::new() });
            }
            self.groups[number].add(&table.columns, row, name.is_some());
        }
    }

    /// A row for each region and measure. `n` counts the scans that have a value for it.
    pub fn table(&self) -> Table {
        let last = LAST
            .into_iter()
            .filter(|name| self.columns.iter().any(|own| own == name))
            .collect_vec();
        let measures = self.columns.iter().filter(|name| Self::is_measure(name));
        let mut rows = Vec::new();
        for (group, measure) in
            self.groups.iter().ordered_by_key(|group| group.order).cartesian_product(measures)
        {
            let common = |column: &str| group.naming.get(column).cloned().unwrap_or(Cell::Unknown);
            let (mut values, mut all) =
                (group.values.get(measure).cloned().unwrap_or_default(), Summary::default());
            all.add(values.iter().copied());
            let [min, max] = all.range();
            let mut row = vec![
                common("label"),
                common("name"),
                measure.clone().into(),
                Cell::Whole(all.count as i64),
            ];
            row.extend(
                [all.mean(), all.deviation(), percentile(&mut values, 50.0), min, max]
                    .map(Cell::Real),
            );
            row.extend(last.iter().map(|column| common(column)));
            rows.push(row);
        }
        let first = ["label", "name", "measure", "n", "mean", "sd", "median", "min", "max"];
        Table::new(&[&first[..], &last].concat(), rows)
    }
}

impl Group {
    /// A name of its own is kept as the first scan spells it.
    fn add(&mut self, columns: &[String], row: &[Cell], has_own_name: bool) {
        for (column, cell) in columns.iter().zip(row) {
            if CohortSummary::is_measure(column) {
                self.values.entry(column.clone()).or_default().extend(cell.number());
                continue;
            }
            let common = self.naming.entry(column.clone()).or_insert_with(|| cell.clone());
            match (common.as_text(), cell.as_text()) {
                _ if column == "name" && has_own_name => {}
                (Some(one), Some(other)) => *common = pattern_of(one, other).into(),
                _ if common.number() != cell.number() => *common = Cell::Unknown,
                _ => {}
            }
        }
    }
}

fn rank_in(seen: &mut Vec<Option<String>>, name: Option<String>) -> usize {
    seen.iter().position(|earlier| *earlier == name).unwrap_or_else(|| {
        seen.push(name);
        seen.len() - 1
    })
}

/// What two names share, with a `*` where they differ: `sub-0*_pet`.
fn pattern_of(one: &str, other: &str) -> String {
    if one == other {
        return one.into();
    }
    let shared = |pairs: &mut dyn Iterator<Item = (char, char)>| {
        pairs.take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
    };
    let start: usize = shared(&mut one.chars().zip(other.chars()));
    let end: usize = shared(&mut one[start..].chars().rev().zip(other[start..].chars().rev()));
    format!("{}*{}", &one[..start], &one[one.len() - end..])
}
