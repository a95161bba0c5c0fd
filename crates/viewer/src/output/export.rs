//! One figure's files: a picture, an animation, a table or a volume, and the layers that are saved.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use common::internal::real_path;
use hw6_graphics::AnimatedPng;
use itertools::Itertools;

use super::files::picture_of;
use super::inputs::check_is_none_of_its_files;
use super::masks::mask_paths;
use super::page::{CohortPage, Entry};
use super::region_files::{save_regions, written_regions};
use super::save::{save_layer, save_masks};
use super::sheet::Sheet;
use super::sidecar::{Sidecar, frames_to_write, sidecar_paths};
use super::table_file::TableFile;
use super::target::Target;
use super::values::write_values;
use crate::answers::{Answer, rank};
use crate::document::{Arrange, Document, Edit, Goto, Layer, View};
use crate::formats::{Batch, Subject, region_writer_of, with_name};
use crate::render::Renderer;
use crate::scan::{Error, Progress};
use crate::settings::session::{self, Paths, Surroundings};
use crate::settings::{Animation, Request, Wanted, warnings};

const FRAMES_A_TURN: usize = 72;

pub struct Export<'a> {
    document: &'a Document,
    wanted: &'a Wanted,
    out: Option<(PathBuf, Target)>,
    saves: Vec<Save>,
    around: Surroundings,
}

struct Save {
    layer: usize,
    path: PathBuf,
    /// Each region and its file, if `path` only stands for those.
    masks: Option<Vec<(i64, PathBuf)>>,
}

impl Save {
    fn paths(&self) -> Vec<PathBuf> {
        match &self.masks {
            Some(masks) => masks.iter().map(|(_, path)| path.clone()).collect(),
            None => vec![self.path.clone()],
        }
    }
}

/// The path of `--out`, and those of any sidecars that go with it.
pub fn with_sidecars(out: &Path, target: Target, wanted: &Wanted) -> Vec<PathBuf> {
    let sidecars = (wanted.sidecar && target.is_volume()).then(|| sidecar_paths(out));
    [out.to_owned()].into_iter().chain(sidecars.into_iter().flatten()).collect()
}

impl<'a> Export<'a> {
    /// `document` is the request's own. The fields of `out` are filled in already.
    pub fn new(
        document: &'a Document,
        request: &'a Request,
        out: Option<(PathBuf, Target)>,
    ) -> Result<Self, Error> {
        let scan = Subject::of(document.scan());
        let save = |(layer, template): (usize, &Path)| {
            let masks = with_name(template, "").map(|_| mask_paths(document, layer, template));
            Ok::<_, Error>(Save {
                layer,
                path: scan.fill_in_save(template)?,
                masks: masks.transpose()?,
            })
        };
        let saves = request.saves(document).into_iter().map(save);
        let (saves, around) = (saves.try_collect()?, Surroundings::default());
        Ok(Self { document, wanted: &request.wanted, out, saves, around })
    }

    /// With what a session holds beside the document.
    pub fn among(self, around: &Surroundings) -> Self {
        Self { around: Surroundings { is_unsaved: false, ..around.clone() }, ..self }
    }

    /// The files that the user named.
    pub fn named_paths(&self) -> impl Iterator<Item = &Path> {
        let out = self.out.iter().map(|(path, _)| path.as_path());
        out.chain(self.saves.iter().map(|save| save.path.as_path()))
    }

    /// Every file that it may write.
    pub fn paths(&self) -> Vec<PathBuf> {
        let out = self.out.iter();
        let out = out.flat_map(|(path, target)| with_sidecars(path, *target, self.wanted));
        out.chain(self.saves.iter().flat_map(Save::paths)).collect()
    }

    /// Writes all the files or none, and returns any warnings about them.
    pub fn write(&self, answers: &[Answer], progress: &Progress) -> Result<Vec<String>, Error> {
        let mut batch = Batch::default();
        let warnings = self.draft(answers, &mut batch, progress)?;
        batch.commit().map(|()| warnings)
    }

    /// As [`write`](Self::write), for files that are to be committed with others.
    pub fn draft(
        &self,
        answers: &[Answer],
        batch: &mut Batch,
        progress: &Progress,
    ) -> Result<Vec<String>, Error> {
        let (document, paths) = (self.document, self.paths());
        paths.iter().try_for_each(|path| check_is_none_of_its_files(path, document))?;
        if let Some(path) = paths.iter().duplicates_by(|path| real_path(path).ok()).next() {
            return Err(Error::bad_setting(format!("{} would be written twice", path.display())));
        }
        paths.iter().try_for_each(|path| batch.prepare(path))?;

        let mut warnings = Vec::new();
        for Save { layer: number, path, masks } in &self.saves {
            let (layer, unwatched) = (&document.layers[*number], &Progress::default());
            let frames = &frames_to_write(layer);
            warnings.extend(match (region_writer_of(path), masks.as_deref()) {
                (Some(writer), apart) => {
                    save_regions(document, *number, writer, (path, apart), batch, unwatched)?
                }
                (None, Some(masks)) => save_masks(document, *number, frames, (path, masks), batch)?,
                (None, None) => save_layer(document, *number, frames, path, batch, unwatched)?,
            });
        }
        let Some((path, target)) = &self.out else { return Ok(warnings) };
        if let Some(mut file) = target.table_format(self.wanted).map(TableFile::new) {
            file.add(answers);
            return file.write(path, batch).map(|()| warnings);
        }
        if let Some(writer) = region_writer_of(path) {
            let number = written_regions(document);
            warnings.extend(save_regions(document, number, writer, (path, None), batch, progress)?);
            return Ok(warnings);
        }
        match target {
            Target::Volume => {
                warnings.extend(self.write_volume(path, batch, progress)?);
            }
            Target::Csv => write_values(document, path, batch)?,
            Target::Session => {
                let text = session::text_of(document, &self.around, path, Paths::Relative)?;
                batch.write(path, |out| out.write_all(text.as_bytes()))?;
            }
            Target::Html => self.write_page(path, answers, batch)?,
            _ => self.write_pictures(path, *target, batch, progress)?,
        }
        Ok(warnings)
    }

    /// The [written](Document::written) layer as `--save` writes it, and its sidecars.
    fn write_volume(
        &self,
        path: &Path,
        batch: &mut Batch,
        progress: &Progress,
    ) -> Result<Vec<String>, Error> {
        let (document, number) = (self.document, self.document.written());
        let layer = &document.layers[number];
        let sidecar = self.wanted.sidecar.then(|| Sidecar::of(document, path)).transpose()?;
        sidecar.iter().try_for_each(|sidecar| sidecar.write(path, batch))?;
        let frames = sidecar
            .as_ref()
            .map_or_else(|| frames_to_write(layer), |sidecar| sidecar.frames.clone());
        let mut warnings = save_layer(document, number, &frames, path, batch, progress)?;
        // What has been read through is not read again.
        document.check_files(&Progress::default())?;
        if let Some(sidecar) = sidecar {
            sidecar.add_warnings(&mut warnings);
        }
        Ok(warnings)
    }

    fn write_page(&self, path: &Path, answers: &[Answer], batch: &mut Batch) -> Result<(), Error> {
        let (document, mut page) = (self.document, CohortPage::new()?);
        page.add(
            document.scan().path().display().to_string(),
            Entry::new(document, &warnings(document), answers, self.wanted)?
                .with_figures(answers, &self.wanted.questions),
        )?;
        let finding = answers.iter().find_map(|answer| answer.finding.clone());
        let ranking = finding.map(|finding| rank(vec![finding]));
        page.save(path, document.title.as_deref(), ranking.as_deref(), batch)
    }

    fn write_pictures(
        &self,
        path: &Path,
        target: Target,
        batch: &mut Batch,
        progress: &Progress,
    ) -> Result<(), Error> {
        let sheet = Sheet::new(self.document, self.wanted, target)?;
        sheet.check_letters(path, target)?;
        let Some(animation) = self.wanted.animation else {
            sheet.write(path, target, batch)?;
            // What a plot has read through is not read again.
            return self.document.check_files(&Progress::default());
        };

        let (document, mut picture, mut renderer) =
            (self.document, picture_of(sheet.size, path)?, Renderer::on(sheet.medium));
        let timed = document
            .layers
            .iter()
            .max_by_key(|layer| layer.scan.frames())
            .unwrap_or(document.base());
        let (count, seconds) = match animation {
            Animation::Turn => (FRAMES_A_TURN, 0.06),
            Animation::Slices => (document.grid().side(document.axis), 0.06),
            Animation::Frames => (timed.scan.frames(), timed.scan.seconds_to_show_a_frame()),
        };
        progress.begin(count);
        batch.write(path, |out| {
            let mut png = AnimatedPng::new(out, count as u32, Duration::from_secs_f64(seconds));
            for number in 0..count {
                still_of(document, animation, number)
                    .and_then(|still| renderer.draw(&still, &mut picture))
                    .map_err(io::Error::other)?;
                png.add_frame(&picture)?;
                progress.advance(1);
            }
            document.check_files(progress).map_err(io::Error::other)?;
            png.finish().map(drop)
        })
    }
}

/// The figure as it is in one frame of an animation.
fn still_of(document: &Document, animation: Animation, number: usize) -> Result<Document, Error> {
    let mut still = document.clone();
    let turned = 360.0 * number as f64 / FRAMES_A_TURN as f64;
    match (animation, document.view) {
        (Animation::Turn, View::Render(rendering)) => {
            still.edit(Arrange::Camera([rendering.azimuth + turned, rendering.elevation]))?;
        }
        (Animation::Turn, _) => still.edit(Arrange::SpinOn(turned))?,
        (Animation::Slices, _) => still.edit(Goto::Plane(number))?,
        (Animation::Frames, _) => {
            for (layer, Layer { scan, .. }) in document.layers.iter().enumerate() {
                let frame = scan.frame(number.min(scan.frames() - 1), &Progress::default())?;
                still.apply(layer, Edit::ShowFrame(frame), &Progress::default())?;
            }
        }
    }
    Ok(still)
}
