//! `--stack`: all the scans as the frames of one series. It reads one file at a time.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use super::new_grid::NewGrid;
use super::resample::{Mixing, Resample};
use super::step::{Files, Input, Made, Operation, StepRow, Work};
use crate::measure::{Filter, Source};
use crate::scan::{
    Content, Error, ErrorKind, FrameAxis, Intent, Progress, Recipe, Scan, Voxels, lock,
};

pub static STACK: StepRow = StepRow {
    flag: "--stack",
    value: "",
    help: "all the scans as the frames of one series, on the first one's grid; what comes before it is done to each",
    work: Work::Values,
    repeats: false,
    parse: |_| Some((String::new(), Arc::new(Stack))),
};

struct Stack;

impl Operation for Stack {
    fn apply(&self, input: &Input) -> Result<Made, Error> {
        input.scan().check_is_grey()?;
        let first = input.source.on_even_grid(input.mixing, input.progress)?;
        let kind = first.content;
        let mut members = Members {
            paths: input.other_scans.clone(),
            files: Arc::clone(&input.files),
            mixing: input.mixing,
            ends: Vec::new(),
            keeps_type: first.frame.acquired().is_integer()
                && kind.is_image()
                && !first.filter.hides_any(),
            open: Mutex::new((0, first.clone())),
            first,
        };
        let has_one_step = members.survey(input.progress)?;

        let mut recipe = Recipe::like(&members.first.scan);
        if !members.keeps_type {
            recipe = recipe.of_real_values(size_of::<f32>()).in_acquired_order();
        }
        recipe.extent.frames = members.ends[members.paths.len()];
        let details = &mut recipe.details;
        let step = details.frame_axis.step.filter(|_| has_one_step);
        details.frame_axis = FrameAxis { step, ..FrameAxis::default() };
        details.timing = details.timing.filter(|_| has_one_step);
        (details.protocol, details.probabilities, details.suv) = (None, None, None);
        if !details.intent.sides.is_empty() {
            details.intent = Intent::default();
        }
        let scan = recipe.scan(Box::new(move |number| members.frame(number)), input.progress)?;
        let labels = input.source.labels.clone();
        Ok(Made { read: input.other_scans.clone(), ..Made::new(scan).holding(kind, labels) })
    }
}

struct Members {
    first: Source,
    /// Of the others.
    paths: Vec<PathBuf>,
    files: Arc<dyn Files>,
    mixing: Mixing,
    /// For each member, how many frames there are up to its end.
    ends: Vec<usize>,
    /// Whether all are whole numbers that are stored alike, and that no resampling will mix.
    keeps_type: bool,
    /// The member that was last read, by its number.
    open: Mutex<(usize, Source)>,
}

impl Members {
    /// Counts the frames, and says whether all are series with one step in time. Volumes of
    /// floats are the commonest case and may be thousands, so those are not opened twice.
    fn survey(&mut self, progress: &Progress) -> Result<bool, Error> {
        let first = Arc::clone(&self.first.scan);
        let mut has_one_step = first.frames() > 1;
        if !has_one_step && !self.keeps_type {
            self.ends = (1..=self.paths.len() + 1).collect();
            return Ok(false);
        }
        let storage = |scan: &Scan| {
            (scan.first_frame().acquired().type_name(), scan.rescale(), scan.details().padding)
        };
        self.ends.push(first.frames());
        progress.begin(self.paths.len());
        for (number, path) in self.paths.iter().enumerate() {
            progress.go_on().map_err(|fault| fault.in_file(path))?;
            let member = self.files.for_scan(path)?;
            let is_stored_alike = storage(&member.scan) == storage(&first);
            self.keeps_type &=
                is_stored_alike && (self.is_on_grid(&member) || !self.mixing.suits(&first));
            has_one_step &=
                member.scan.details().frame_axis.step == first.details().frame_axis.step;
            self.ends.push(self.ends[number] + member.scan.frames());
            progress.advance(1);
        }
        Ok(has_one_step)
    }

    fn is_on_grid(&self, member: &Source) -> bool {
        member.has_grid_of(&self.first) && member.scan.stack() == self.first.scan.stack()
    }

    fn frame(&self, number: usize) -> Result<Voxels, Error> {
        let wanted = self.ends.partition_point(|&end| end <= number);
        let start = wanted.checked_sub(1).map_or(0, |before| self.ends[before]);
        let mut open = lock(&self.open);
        if open.0 != wanted {
            *open = (wanted, self.member(wanted, self.ends[wanted] - start)?);
        }
        let (member, first) = (&open.1, &self.first);
        if first.content.is_regions() {
            let (stack, shape) = (first.scan.acquired_stack(), first.scan.acquired_shape());
            let regions = member.at(number - start)?.regions_on(first, &stack, shape);
            // Every frame must be of one type.
            let greatest = if first.content == Content::Mask { 1 } else { i64::MAX };
            return regions
                .and_then(|regions| regions.painted(greatest))
                .map_err(|fault| fault.in_file(member.scan.path()));
        }
        if self.keeps_type {
            return member.scan.stored_frame(number - start);
        }
        Ok(Voxels::F32(vec![member.at(number - start)?.reals()?]))
    }

    /// One of so many frames, on the first one's grid.
    fn member(&self, number: usize, frames: usize) -> Result<Source, Error> {
        let Some(other) = number.checked_sub(1) else { return Ok(self.first.clone()) };
        let member = self.files.for_scan(&self.paths[other])?;
        let (scan, first) = (&member.scan, &self.first.scan);
        scan.check_is_grey()?;
        if scan.frames() != frames {
            let cause = format!(
                "has {} frames, and {} has one; to stack series, name a series first",
                scan.frames(),
                first.name()
            );
            return Err(scan.error(ErrorKind::OutOfRange, cause));
        }
        if self.is_on_grid(&member) || member.content.is_regions() {
            return Ok(member);
        }
        let (to, mixing) = (NewGrid::of(first)?, self.mixing);
        let resample = Resample {
            to,
            mixing,
            may_keep_type: self.keeps_type,
            is_nan_outside: mixing.suits(first),
        };
        let resampled = member.of_scan(resample.of(&member, &Progress::default())?);
        Ok(Source { filter: Filter::NONE, ..resampled })
    }
}
