//! What each scene's command is.

use itertools::Itertools;

use crate::cli::shared_flags;
use crate::output::Target;
use crate::settings::args::About;
use crate::ui::scenes::SceneKind;

pub struct Command {
    pub kind: SceneKind,
    /// The word that asks for it. The volume scene needs none.
    pub name: &'static str,
    pub operand: &'static str,
    pub summary: &'static str,
    /// Its own, without those that every scene has.
    pub flags: fn() -> Vec<About>,
    /// What `--out` can write.
    pub targets: &'static [Target],
    pub examples: &'static [&'static str],
}

impl Command {
    pub fn words(&self) -> String {
        format!("viewer {}", self.name).trim_end().to_owned()
    }

    pub fn usage(&self) -> String {
        format!("{} {}", self.words(), self.operand).trim_end().to_owned()
    }

    /// The first line of its summary.
    pub fn title(&self) -> &'static str {
        self.summary.lines().next().unwrap_or_default()
    }

    pub fn all_flags(&self) -> Vec<About> {
        let shared = shared_flags::FLAGS.iter().skip(usize::from(self.kind == SceneKind::Volume));
        let all = (self.flags)().into_iter().chain(shared.map(|flag| flag.about));
        all.unique_by(|flag| flag.name).collect()
    }

    pub fn extensions(&self) -> String {
        let mut names = self
            .targets
            .iter()
            .flat_map(|target| target.extensions())
            .map(|name| format!(".{name}"))
            .collect_vec();
        let last = names.pop().unwrap_or_default();
        format!("{} or {last}", names.join(", "))
    }
}
