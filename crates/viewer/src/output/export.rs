//! One figure as a file: a picture, an animation, a table or NIfTI.

use std::io;
use std::path::Path;
use std::time::Duration;

use hw6_graphics::{AnimatedPng, Canvas, Size};

use crate::cli::console::{print_bytes, tell};
use crate::cli::failure::Failure;
use crate::cli::terminal;
use crate::figure::{
    Cut, Figure, Page, Renderer, Rendering, Section, View, pane_name, side_labels,
};
use crate::formats::Progress;
use crate::formats::paths::check_is_no_input;
use crate::output::files::{self, Target, picture_of};
use crate::scan::Error;
use crate::settings::request::Animation;
use crate::ui::scene::{Table, missing_glyphs};

const FRAMES_A_TURN: usize = 72;

pub struct Export<'a> {
    pub path: &'a Path,
    pub target: Target,
    pub size: Option<[usize; 2]>,
    pub animation: Option<Animation>,
    /// The one frame of the scan that was asked for.
    pub frame: Option<usize>,
}

pub fn check_is_none_of_its_files(path: &Path, figure: &Figure) -> Result<(), Error> {
    let tables = figure
        .layers
        .iter()
        .filter_map(|layer| layer.labels.as_ref())
        .flat_map(|table| &table.sources);
    check_is_no_input(
        path,
        figure.layers.iter().flat_map(|layer| &layer.scan.details().sources).chain(tables),
    )
}

impl Export<'_> {
    /// Writes the file, and returns any warnings about it.
    pub fn write(&self, figure: &Figure, progress: &Progress) -> Result<Vec<String>, Failure> {
        check_is_none_of_its_files(self.path, figure)?;
        let scan = figure.scan();
        match self.target {
            Target::Nifti | Target::ZippedNifti => {
                return Ok(scan.write_nifti(self.path, self.frame)?);
            }
            Target::Csv => self.write_table(figure)?,
            target if target.is_terminal() => print_on_terminal(figure, self.size)?,
            _ => self.write_pictures(figure, progress)?,
        }
        Ok(Vec::new())
    }

    /// The base's real values, with the volume's minimum where a pan leaves a gap.
    fn write_table(&self, figure: &Figure) -> Result<(), Failure> {
        let scan = figure.scan();
        let page = Page::new(figure, Size::new(100.0, 100.0));
        let Some(cut) =
            Cut::of_values(figure.base(), &page.panes[0]).filter(|_| !scan.details().is_color)
        else {
            return Err(Failure::in_file(
                self.path,
                "colour has no table of values; use .png or .nii",
            ));
        };
        let image = Section::new(scan, figure.base().frame, &cut.extraction)
            .map_err(|fault| fault.in_file(scan.path()))?;
        let pan = figure.pan(figure.axis);
        let panned = (pan != [0, 0]).then(|| image.channels[0].panned(pan, scan.stored_range()[0]));
        let channel = panned.as_ref().unwrap_or(&image.channels[0]);
        let cell = |pos| scan.rescale().apply(channel.stored(pos)).to_string();
        files::write_table(self.path, &Table { shape: channel.shape(), cell: Box::new(cell) })
    }

    fn write_pictures(&self, figure: &Figure, progress: &Progress) -> Result<(), Failure> {
        let lacking =
            missing_glyphs(figure.title.as_deref().filter(|_| !figure.bare).unwrap_or(""));
        if !lacking.is_empty() {
            return Err(Failure::in_file(
                self.path,
                format!("the built-in font lacks {lacking}; change the --title"),
            ));
        }
        let mut picture =
            picture_of(self.size.unwrap_or_else(|| Page::natural_size(figure)), self.path)?;
        let mut renderer = Renderer::default();
        let Some(animation) = self.animation else {
            renderer.draw(figure, &mut picture)?;
            return files::write(self.path, |out| picture.write_png(out));
        };

        let timed =
            figure.layers.iter().max_by_key(|layer| layer.scan.frames()).unwrap_or(figure.base());
        let (count, seconds) = match animation {
            Animation::Turn => (FRAMES_A_TURN, 0.06),
            Animation::Slices => (figure.grid().side(figure.axis), 0.06),
            Animation::Frames => (timed.scan.frames(), timed.scan.seconds_to_show_a_frame()),
        };
        progress.begin(count);
        files::write(self.path, |out| {
            let mut png = AnimatedPng::new(out, count as u32, Duration::from_secs_f64(seconds));
            for number in 0..count {
                renderer
                    .draw(&still_of(figure, animation, number), &mut picture)
                    .map_err(io::Error::other)?;
                png.add_frame(&picture)?;
                progress.advance(1);
            }
            png.finish().map(drop)
        })
    }
}

/// The figure as it is in one frame of an animation.
fn still_of(figure: &Figure, animation: Animation, number: usize) -> Figure {
    let mut still = figure.clone();
    let turned = 360.0 * number as f64 / FRAMES_A_TURN as f64;
    match (animation, figure.view) {
        (Animation::Turn, View::Render(rendering)) => {
            still.view =
                View::Render(Rendering { azimuth: rendering.azimuth + turned, ..rendering });
        }
        (Animation::Turn, View::Spin { degrees }) => still.view = View::spin(degrees + turned),
        (Animation::Turn, _) => {}
        (Animation::Slices, _) => still.set_slice(figure.axis, number),
        (Animation::Frames, _) => still
            .layers
            .iter_mut()
            .for_each(|layer| layer.frame = number.min(layer.scan.frames() - 1)),
    }
    still
}

/// Lettering would be unreadable at this size, so each pane is named in words on stderr.
pub fn print_on_terminal(figure: &Figure, size: Option<[usize; 2]>) -> Result<(), Failure> {
    let bare = Figure { bare: true, ..figure.clone() };
    let mut picture = picture_of(
        size.unwrap_or_else(|| terminal::size_like(Page::natural_size(&bare))),
        &figure.scan().path(),
    )?;
    Renderer::default().draw(&bare, &mut picture)?;
    print_bytes(terminal::half_blocks(&picture).as_bytes())?;
    let page = Page::new(&bare, picture.size());
    let captions = page.panes.iter().take(4).filter(|_| !figure.bare).filter_map(|pane| {
        let [[left, _], [top, _]] = side_labels(figure, pane)?;
        let name = if pane.is_flat() { pane_name(figure, pane) + ": " } else { String::new() };
        Some(format!("{name}{left} left, {top} up"))
    });
    let captions: Vec<String> = captions.collect();
    if !captions.is_empty() {
        tell(captions.join("; "));
    }
    Ok(())
}
