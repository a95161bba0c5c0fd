//! The topics of `--help`. A flag joins one by its group, by naming it in its help, or by being listed here.

use crate::cli::shared_flags::TOPIC;
use crate::settings::args::{About, Group};

pub struct Topic {
    /// Its name, and then the other words by which a user may ask for it.
    names: &'static str,
    pub job: &'static str,
    pub example: &'static str,
    groups: &'static [Group],
    listed: &'static str,
    /// In the manual's folder.
    pub page: &'static str,
}

/// The first topics are the commonest jobs, which `-h` shows.
pub const COMMONEST: usize = 9;

#[rustfmt::skip]
pub const TOPICS: &[Topic] = &[
    Topic { names: "viewing view look slice projection contrast", job: "Look at a scan", example: "t1.nii.gz --planes",
        groups: &[Group::View], listed: "--world --index --planes --window --range --beside --frame --info", page: "viewing.md" },
    Topic { names: "overlays mask atlas map", job: "Check a mask", example: "t1.nii --overlay mask.nii --outline",
        groups: &[], listed: "--as --labels --cmap --range --threshold --tail --opacity --name --outline --edges --region --probe", page: "overlays.md" },
    Topic { names: "figures layout picture png pdf svg", job: "Make a figure", example: "t1.nii --overlay z.nii --row -o figure.png",
        groups: &[Group::Layout], listed: "--name --size --dpi --scale --out", page: "figures.md" },
    Topic { names: "measuring measure measurement statistics roi", job: "Measure regions", example: "t1.nii --overlay atlas.nii --stats",
        groups: &[Group::Marks], listed: "--probe --stats --percentiles --sphere --timecourse --by-region --json", page: "measuring.md" },
    Topic { names: "computing compute step formula math fslmaths", job: "Compute a volume", example: "ct.nii --calc 'a > 300' -o bone.nii",
        groups: &[Group::Step], listed: "--calc --save --out", page: "computing.md" },
    Topic { names: "3d rendering", job: "See it in 3D", example: "ct.nii --render bone",
        groups: &[Group::Rendering], listed: "--crop --zoom --solid --animate", page: "3d.md" },
    Topic { names: "dicom dcm", job: "List DICOM series", example: "dicom/ --list",
        groups: &[], listed: "--as-acquired --header --save --sidecar --out", page: "converting.md" },
    Topic { names: "converting convert conversion nifti bids format", job: "Convert a series", example: "dicom/ --series 2 -o ct.nii.gz",
        groups: &[], listed: "--series --shape --spacing --true-spacing --save --reorient --info --header --list --sidecar --out", page: "converting.md" },
    Topic { names: "cohorts quality batch subject", job: "Check a cohort", example: "sub-*/t1.nii --qc -o qc.html",
        groups: &[], listed: "--overlay --series --edges --stack --header --qc --out", page: "cohorts.md" },
    Topic { names: "segmentations regions seg rtstruct contour stl mesh", job: "Save a region as a mask", example: "t1.nii --overlay aal.nii --only Insula_L --save insula.nii",
        groups: &[], listed: "--overlay --labels --only --except --solid --save --outline --region --stats", page: "segmentations.md" },
    Topic { names: "scores dice hausdorff", job: "Score a segmentation", example: "truth.nii --overlay model.nii --compare",
        groups: &[], listed: "--only --except --compare --summary --tolerance --connectivity --json", page: "scores.md" },
    Topic { names: "drawing draw paint brush edit", job: "Draw regions", example: "t1.nii --new seed --ball -42,-22,54,6 -o seed.nii",
        groups: &[], listed: "--new --pen --within --lock --ball --grow --fill-between --from-seeds --rename --recolor --merge", page: "drawing.md" },
    Topic { names: "clusters activation", job: "List a map's clusters", example: "t1.nii --overlay z.nii --threshold 3.1 --clusters",
        groups: &[], listed: "--threshold --tail", page: "clusters.md" },
    Topic { names: "fmri time 4d bold tsnr", job: "Work on a time series", example: "bold.nii --over-time tsnr --row -o tsnr.png",
        groups: &[], listed: "--frame --frames --over-time --stack --correlate --timecourse --sphere --by-region --animate", page: "measuring.md" },
    Topic { names: "dose radiotherapy rt rtdose", job: "Measure a dose", example: "ct/ --overlay dose.dcm --overlay structures.dcm --dvh D95,V20",
        groups: &[], listed: "--overlay --series --range --threshold --only --dvh --isolines --plot", page: "dose.md" },
    Topic { names: "pet spect nuclear", job: "Measure uptake", example: "ct/ --overlay pet/ --suv --world 10,-40,120 --sphere 10",
        groups: &[], listed: "--overlay --series --cmap --range --mip --stats --sphere", page: "pet.md" },
    Topic { names: "plots chart graph curve", job: "Save a plot", example: "bold.nii --plot carpet --size 90mm -o carpet.pdf",
        groups: &[], listed: "--plot --sphere --ruler --picked --size --title", page: "plots.md" },
    Topic { names: "sessions", job: "Keep your work for later", example: "t1.nii --overlay z.nii --planes -o work.view",
        groups: &[Group::Scene], listed: "--out", page: "sessions.md" },
    Topic { names: "cursor coordinate mni", job: "Go to a place", example: "t1.nii --planes --world -42,-22,54 --zoom 3",
        groups: &[Group::Cursor], listed: "", page: "viewing.md" },
    Topic { names: "layers", job: "Stack layers, each with its own flags", example: "t1.nii --window brain --overlay z.nii --threshold 3",
        groups: &[Group::NewLayer, Group::Layer], listed: "", page: "overlays.md" },
    Topic { names: "marks annotation distance", job: "Mark a distance, an angle or a disc", example: "t1.nii --world 0,0,40 --ruler -30,0,40,30,0,40",
        groups: &[Group::Marks], listed: "", page: "measuring.md" },
    Topic { names: "answers table csv", job: "Print a table", example: "t1.nii --overlay atlas.nii --stats -o stats.tsv",
        groups: &[Group::Answers], listed: "", page: "outputs.md" },
    Topic { names: "output export write file", job: "Write a file", example: "t1.nii --planes --size 1200x900 -o planes.png",
        groups: &[Group::Output], listed: "--save --json", page: "outputs.md" },
];

impl Topic {
    pub fn named(word: &str) -> Option<&'static Self> {
        TOPICS.iter().find(|topic| topic.names.split(' ').any(|name| is_same_word(name, word)))
    }

    pub fn name(&self) -> &'static str {
        self.names.split(' ').next().unwrap_or_default()
    }

    pub fn has(&self, flag: &About) -> bool {
        self.groups.contains(&flag.group)
            || self.listed.split(' ').any(|name| name == flag.name)
            || mentions(flag, self.name())
    }
}

/// Whether a word stands in a flag's name, its value or its help.
pub fn mentions(flag: &About, word: &str) -> bool {
    let texts = [flag.name, flag.value, flag.help].into_iter();
    let mut words = texts.flat_map(|text| text.split(|letter: char| !letter.is_alphanumeric()));
    // The help's own flags give topics only as examples.
    flag.value != TOPIC && words.any(|own| own.len() > 1 && is_same_word(own, word))
}

/// In any letter case, and with or without a plural's `s`.
fn is_same_word(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(str::to_lowercase);
    a.strip_suffix('s').unwrap_or(&a) == b.strip_suffix('s').unwrap_or(&b)
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    #[test]
    fn each_topic_lists_real_flags_and_has_its_names_to_itself() {
        let flags = crate::internal::flag_names();
        for topic in TOPICS {
            for flag in topic.listed.split_whitespace() {
                assert!(flags.contains(&flag), "{flag}");
            }
            for name in topic.names.split(' ') {
                assert_eq!(Topic::named(name).map(Topic::name), Some(topic.name()));
            }
            assert!(Path::new("docs").join(topic.page).exists(), "{}", topic.page);
        }
    }
}
