//! One self-contained HTML page for a cohort.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;

use common::internal::base64;
use itertools::Itertools;

use super::html::escape;
use super::ranking_page;
use super::scores_page;
use super::sheet::Sheet;
use super::target::Target;

use crate::answers::{Answer, OVERLAPS, Questions, Ranked, Table};
use crate::document::Document;
use crate::formats::{Batch, scratch_file};
use crate::numbers::spacing_in_words;
use crate::scan::{Error, ErrorKind, Fault, Note};
use crate::settings::Wanted;

/// Two figures fit side by side on a laptop's screen.
const FIGURE_WIDTH: usize = 900;

const STYLE: &str = "body{margin:0;padding:20px;background:#14181e;color:#e6ebf2;font:14px/1.45 system-ui,sans-serif}\
h1{margin:0;font-size:22px}h2{margin:0;font-size:15px;overflow-wrap:anywhere}p{margin:2px 0;color:#aab5c5;overflow-wrap:anywhere}\
ul{margin:8px 0;padding-left:18px;color:#ffd479}main{display:grid;gap:14px;margin-top:16px;\
grid-template-columns:repeat(auto-fill,minmax(min(560px,100%),1fr))}section{padding:10px 12px;background:#1f2630;\
border:2px solid transparent;border-radius:8px}img{display:block;width:100%;margin-top:8px;border-radius:4px}\
mark{padding:0 5px;background:#ffd479;border-radius:3px}.odd{border-color:#ffd479}.failed{border-color:#ff6b5e}.failed p{color:#ffb3ab}";
/// For a page that starts with a table, and with links to its scans.
const TABLE_STYLE: &str = ":root{color-scheme:dark}a{color:#8fc1ff}section:target{outline:3px solid #8fc1ff}\
table{border-collapse:collapse;font-variant-numeric:tabular-nums}th{position:sticky;top:0;background:#1f2630}\
th,td{padding:3px 8px;text-align:right;white-space:nowrap;border-bottom:1px solid #2c3542}tr>:first-child{text-align:left}";

/// What the page says of one scan.
#[derive(Default)]
pub struct Entry {
    path: String,
    /// Both are empty if the scan failed.
    shape: String,
    spacing: String,
    notes: Vec<String>,
    /// Of its regions, if they were scored or are to be summed up.
    figures: Option<Table>,
    png: Vec<u8>,
    /// Where that is in the temporary file.
    place: Range<u64>,
}

impl Entry {
    pub fn new(
        document: &Document,
        warnings: &[String],
        answers: &[Answer],
        wanted: &Wanted,
    ) -> Result<Self, Error> {
        // The title heads the page, and is not repeated in each figure.
        let mut document = Document { title: None, ..document.clone() };
        let key =
            wanted.questions.has(&OVERLAPS).then(|| scores_page::tell_sides_apart(&mut document));
        scores_page::go_to_worst_region(&mut document, answers);
        let document = &document;
        let scan = document.scan();
        let mut sheet = Sheet::new(document, wanted, Target::Html)?;
        if let ([width, height], None, None) = (sheet.size, wanted.size, wanted.millimetres) {
            sheet.size =
                [width.min(FIGURE_WIDTH), (height * width.min(FIGURE_WIDTH) / width).max(1)];
        }
        let png = sheet.png(&scan.path())?;
        let frames = Some(scan.frames()).filter(|&frames| frames > 1);
        Ok(Self {
            path: String::new(),
            shape: scan.grid().shape.into_iter().chain(frames).join("x"),
            spacing: spacing_in_words(scan.grid()).unwrap_or("unknown spacing".into()),
            notes: scan
                .details()
                .notes
                .iter()
                .map(Note::worded)
                .chain(warnings.iter().cloned())
                .chain(key.flatten())
                .unique()
                .collect(),
            figures: None,
            place: 0..0,
            png,
        })
    }

    /// A lone scan's summary has taken its table's place, and is not shown.
    pub fn with_figures(self, answers: &[Answer], questions: &Questions) -> Self {
        let rank = questions.of_regions().filter(|_| questions.summary || questions.has(&OVERLAPS));
        let table = rank.and_then(|rank| answers.get(rank)?.table.clone());
        Self { figures: table.filter(|table| table.column("measure").is_none()), ..self }
    }

    pub fn failed(failure: &impl ToString) -> Self {
        Self { notes: vec![failure.to_string()], ..Self::default() }
    }

    fn has_failed(&self) -> bool {
        self.shape.is_empty()
    }
}

/// What is odd about a scan is known only once all are seen. Until then the pictures wait in a
/// temporary file, so that memory does not grow with the cohort.
pub struct CohortPage {
    entries: Vec<Entry>,
    pictures: File,
}

impl CohortPage {
    pub fn new() -> Result<Self, Error> {
        Ok(Self { entries: Vec::new(), pictures: scratch_file().map_err(in_temporary_folder)? })
    }

    pub fn add(&mut self, title: String, mut entry: Entry) -> Result<(), Error> {
        let start = self.entries.last().map_or(0, |last| last.place.end);
        entry.place = start..start + entry.png.len() as u64;
        self.pictures.write_all(&std::mem::take(&mut entry.png)).map_err(in_temporary_folder)?;
        self.entries.push(Entry { path: title, ..entry });
        Ok(())
    }

    /// With a `ranking` of its scans, they are in that order, under a table of them all.
    pub fn save(
        &self,
        path: &Path,
        title: Option<&str>,
        ranking: Option<&[Ranked]>,
        batch: &mut Batch,
    ) -> Result<(), Error> {
        let has_figures = self.entries.iter().any(|entry| entry.figures.is_some());
        let title = escape(title.unwrap_or(if has_figures { "Regions" } else { "Scans" }));
        let style = match ranking {
            Some(_) => format!("{STYLE}{TABLE_STYLE}{}", ranking_page::STYLE),
            None if has_figures => format!("{STYLE}{TABLE_STYLE}{}", scores_page::STYLE),
            None => STYLE.into(),
        };
        let opened = self.entries.iter().filter(|entry| !entry.has_failed()).count();
        batch.write(path, |out| {
            writeln!(
                out,
                "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width\">"
            )?;
            writeln!(
                out,
                "<title>{title}</title><style>{style}</style></head><body>\n<h1>{title}</h1>"
            )?;
            write!(out, "<p>{opened} of {} opened.</p>", self.entries.len())?;
            match ranking {
                Some(ranking) => self.write_ranked(out, ranking)?,
                None if has_figures => self.write_scored(out)?,
                None => self.write_in_order(out)?,
            }
            writeln!(out, "</main></body></html>")
        })
    }

    fn write_ranked(&self, out: &mut dyn Write, ranking: &[Ranked]) -> io::Result<()> {
        ranking_page::write_summary(out, ranking)?;
        writeln!(out, "<main>")?;
        for Ranked { number, concerns, finding } in ranking {
            let items = concerns
                .iter()
                .map(|concern| format!("<li>{}</li>", escape(&concern.text)))
                .join("");
            let entry = &self.entries[*number];
            let class = if entry.has_failed() {
                "failed"
            } else if concerns.is_empty() {
                ""
            } else {
                "odd"
            };
            writeln!(
                out,
                "<section id=\"scan{number}\" class=\"{class}\"><h2>{}{}</h2><ul>{items}</ul>",
                escape(&entry.path),
                ranking_page::badge(finding.verdict)
            )?;
            if !entry.has_failed() {
                self.write_body(out, entry, &[None, None])?;
            }
            writeln!(out, "</section>")?;
        }
        Ok(())
    }

    /// Those that failed come first, and then those with the lowest mean Dice.
    fn write_scored(&self, out: &mut dyn Write) -> io::Result<()> {
        let cases = self.entries.iter().enumerate();
        let cases = cases.map(|(number, entry)| {
            scores_page::Case::new(number, &entry.path, entry.figures.as_ref())
        });
        let cases = scores_page::worst_first(cases.collect());
        scores_page::write_summary(out, &cases)?;
        writeln!(out, "<main>")?;
        for case in cases {
            let entry = &self.entries[case.number];
            let class = if entry.has_failed() { "failed" } else { "" };
            writeln!(
                out,
                "<section id=\"scan{}\" class=\"{class}\"><h2>{}</h2>",
                case.number,
                case.heading()
            )?;
            self.write_body(out, entry, &[None, None])?;
            case.write_table(out)?;
            writeln!(out, "</section>")?;
        }
        Ok(())
    }

    fn write_in_order(&self, out: &mut dyn Write) -> io::Result<()> {
        let usual_shape = usual(&self.entries, |entry| &entry.shape);
        let usual_spacing = usual(&self.entries, |entry| &entry.spacing);
        let differences = |entry: &Entry| {
            let facts =
                [("shape", &entry.shape, usual_shape), ("spacing", &entry.spacing, usual_spacing)];
            facts.map(|(name, own, usual)| {
                usual
                    .filter(|&usual| usual != own && !entry.has_failed())
                    .map(|usual| format!("{name} differs from the usual {usual}"))
            })
        };
        writeln!(out, "<ul>")?;
        for entry in &self.entries {
            let flagged = differences(entry)
                .into_iter()
                .flatten()
                .chain(entry.has_failed().then(|| "failed".into()))
                .join("; ");
            if !flagged.is_empty() {
                writeln!(out, "<li>{}: {}</li>", escape(&entry.path), escape(&flagged))?;
            }
        }
        writeln!(out, "</ul><main>")?;
        for entry in &self.entries {
            let class = match differences(entry) {
                _ if entry.has_failed() => " class=\"failed\"",
                [None, None] => "",
                _ => " class=\"odd\"",
            };
            writeln!(out, "<section{class}><h2>{}</h2>", escape(&entry.path))?;
            self.write_body(out, entry, &differences(entry))?;
            writeln!(out, "</section>")?;
        }
        Ok(())
    }

    /// `differences` are those of its shape and its spacing from the usual ones.
    fn write_body(
        &self,
        out: &mut dyn Write,
        entry: &Entry,
        differences: &[Option<String>; 2],
    ) -> io::Result<()> {
        let fact = |(own, difference): (&String, &Option<String>)| match difference {
            Some(difference) => format!("<mark>{} ({})</mark>", escape(own), escape(difference)),
            None => escape(own),
        };
        if !entry.has_failed() {
            writeln!(
                out,
                "<p>{}</p>",
                [&entry.shape, &entry.spacing].into_iter().zip(differences).map(fact).join(", ")
            )?;
        }
        entry.notes.iter().try_for_each(|note| writeln!(out, "<p>{}</p>", escape(note)))?;
        if !entry.has_failed() {
            let mut png = vec![0; (entry.place.end - entry.place.start) as usize];
            (&self.pictures).seek(SeekFrom::Start(entry.place.start))?;
            (&self.pictures).read_exact(&mut png)?;
            writeln!(
                out,
                "<img alt=\"{}\" src=\"data:image/png;base64,{}\">",
                escape(&entry.path),
                base64(&png)
            )?;
        }
        Ok(())
    }
}

fn in_temporary_folder(error: io::Error) -> Error {
    let cause = format!("cannot hold the page's pictures: {error}");
    Fault::new(ErrorKind::Io(error.kind()), cause).in_file(std::env::temp_dir())
}

/// What more than half of the scans that opened have.
fn usual(entries: &[Entry], fact: fn(&Entry) -> &String) -> Option<&String> {
    let counts = entries.iter().filter(|entry| !entry.has_failed()).map(fact).counts();
    let total: usize = counts.values().sum();
    let (commonest, &count) = counts.iter().max_by_key(|(_, count)| **count)?;
    (2 * count > total).then_some(commonest)
}
