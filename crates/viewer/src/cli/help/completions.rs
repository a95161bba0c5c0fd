//! Scripts that have a shell complete scenes, flags, their fixed values and paths.

use std::sync::Arc;

use common::Volume;
use itertools::Itertools;

use super::command::Command;
use super::topics::{TOPICS, Topic};
use crate::cli::shared_flags::{Shell, TOPIC};
use crate::document::Document;
use crate::scan::{Error, Scan};
use crate::settings::args::{About, SHORT_NAMES};
use crate::settings::typed::offered;

/// What may follow a scene's name.
struct Scene {
    /// Empty for the volume, which is first.
    name: &'static str,
    title: &'static str,
    takes_path: bool,
    flags: Vec<Flag>,
}

struct Flag {
    about: About,
    /// With spaces between them. None has a sign that a shell would act on.
    values: String,
    takes_path: bool,
}

pub fn script(shell: Shell, volume: &Command, others: &[Command]) -> Result<String, Error> {
    let document = &any_document()?;
    let scene = |command: &Command| Scene {
        name: command.name,
        title: command.title(),
        takes_path: ["FILE", "SCAN"].iter().any(|word| command.operand.contains(word)),
        flags: with_short_names(command.all_flags())
            .map(|about| Flag::of(about, document))
            .collect(),
    };
    let scenes = [volume].into_iter().chain(others).map(scene).collect_vec();
    Ok(match shell {
        Shell::Bash => bash(&scenes),
        Shell::Zsh => zsh(&scenes),
        Shell::Fish => fish(&scenes),
    })
}

/// It has no regions, so what a flag offers in it holds for every scan.
fn any_document() -> Result<Document, Error> {
    let identity = [0, 1, 2, 3].map(|row| [0, 1, 2, 3].map(|col| f64::from(row == col)));
    let scan = Scan::from_volume(Volume::from_fn([1; 3], |_| 0_u8), identity)?;
    Ok(Document::new(Arc::new(scan)))
}

fn with_short_names(flags: Vec<About>) -> impl Iterator<Item = About> {
    flags.into_iter().flat_map(|about| {
        let short = SHORT_NAMES.iter().find(|(_, long)| *long == about.name);
        [about].into_iter().chain(short.map(|&(name, _)| About { name, ..about }))
    })
}

impl Flag {
    fn of(about: About, document: &Document) -> Self {
        let topics = TOPICS.iter().filter(|_| about.value == TOPIC).map(Topic::name);
        let fixed = about.fixed_values().chain(topics).map(String::from);
        let values = fixed.chain(offered(about, document)).unique().join(" ");
        Self { about, values, takes_path: about.value.split('|').any(|word| word == "FILE") }
    }

    fn takes_value(&self) -> bool {
        !self.about.value.is_empty()
    }
}

/// The pattern of a `case` that a scene's name matches. The volume's matches any word.
fn pattern(scene: &Scene) -> &str {
    if scene.name.is_empty() { "*" } else { scene.name }
}

fn bash(scenes: &[Scene]) -> String {
    let arm = |scene: &Scene| {
        let names = scene.flags.iter().map(|flag| flag.about.name).join(" ");
        let value_arm = |flag: &Flag| {
            let Flag { about: About { name, .. }, values, takes_path } = flag;
            format!("            {name}) words='{values}' paths={takes_path} ;;\n")
        };
        format!(
            "    {})\n        flags='{names}'\n        case $before in\n{}            *) paths={} is_value=false ;;\n        esac ;;\n",
            pattern(scene),
            scene.flags.iter().filter(|flag| flag.takes_value()).map(value_arm).join(""),
            scene.takes_path
        )
    };
    let arms = scenes.iter().rev().map(arm).join("");
    let names = scenes[1..].iter().map(|scene| scene.name).join(" ");
    format!(
        r#"# Load this with: eval "$(viewer --completions bash)"
_viewer() {{
    local typed=$2 before=$3 flags words paths is_value=true found
    # Bash cuts --flag=value into three words.
    [[ $before == = ]] && before=${{COMP_WORDS[COMP_CWORD - 2]}}
    case ${{COMP_WORDS[1]}} in
{arms}    esac
    if ! $is_value && [[ $typed == -* ]]; then
        words=$flags paths=false
    elif ((COMP_CWORD == 1)); then
        words='{names}'
    fi
    COMPREPLY=($(compgen -W "$words" -- "$typed"))
    if ! $paths; then
        compopt +o filenames 2>/dev/null
        return 0
    fi
    while IFS= read -r found; do COMPREPLY+=("$found"); done < <(compgen -f -- "$typed")
}}
complete -o filenames -F _viewer viewer"#
    )
}

fn zsh(scenes: &[Scene]) -> String {
    let quoted = |text: String| format!("'{}'", text.replace('\'', r"'\''"));
    let escaped = |text: &str| text.replace(':', r"\:").replace('[', r"\[").replace(']', r"\]");
    let action = |values: &str, takes_path| match (values, takes_path) {
        ("", false) => " ".into(),
        ("", true) => "_files".into(),
        (_, false) => format!("({values})"),
        (_, true) => format!(r#"_alternative "words:word:({values})" files:file:_files"#),
    };
    // The star lets a flag come again, as it may for each layer.
    let spec = |flag: &Flag| {
        let About { name, value, help, .. } = flag.about;
        let value =
            format!(":{}:{}", escaped(value), escaped(&action(&flag.values, flag.takes_path)));
        quoted(format!(
            "*{name}[{}]{}",
            escaped(help),
            if flag.takes_value() { &value } else { "" }
        ))
    };
    let names = scenes[1..].iter().map(|scene| scene.name).join(" ");
    let arm = |scene: &Scene| {
        let first = match scene.name {
            "" => action(&names, true),
            name => action(name, false),
        };
        let mut specs = scene.flags.iter().map(spec).collect_vec();
        specs.push(quoted(format!("1:scan or scene:{first}")));
        specs.extend(scene.takes_path.then(|| quoted("*:file:_files".into())));
        let specs = specs.join(" \\\n        ");
        format!("    {}) _arguments \\\n        {specs} ;;\n", pattern(scene))
    };
    let arms = scenes.iter().rev().map(arm).join("");
    format!(
        r#"#compdef viewer
# Load this after compinit with: eval "$(viewer --completions zsh)"
_viewer() {{
    case $words[2] in
{arms}    esac
}}
if [[ $funcstack[1] == _viewer ]]; then _viewer "$@"; else compdef _viewer viewer; fi"#
    )
}

fn fish(scenes: &[Scene]) -> String {
    let quoted = |text: &str| format!("'{}'", text.replace('\\', r"\\").replace('\'', r"\'"));
    let names = scenes[1..].iter().map(|scene| scene.name).join(" ");
    let mut lines = vec![format!(
        r#"# Load this with: viewer --completions fish | source
function __viewer_scene_is
    set -l first (commandline -opc)[2]
    contains -- "$first" {names}; or set first ''
    test "$first" = "$argv"
end
complete -c viewer -e"#
    )];
    for scene in scenes {
        let start = format!("complete -c viewer -n '__viewer_scene_is {}'", scene.name);
        if !scene.name.is_empty() {
            let (name, title) = (scene.name, quoted(scene.title));
            let is_first = "'test (count (commandline -opc)) = 1'";
            lines.push(format!("complete -c viewer -n {is_first} -a {name} -d {title}"));
        }
        if !scene.takes_path {
            lines.push(format!("{start} -f"));
        }
        for flag in &scene.flags {
            let kind = if flag.about.name.starts_with("--") { "-l" } else { "-s" };
            let (name, help) = (flag.about.name.trim_start_matches('-'), quoted(flag.about.help));
            let value = match (flag.takes_value(), flag.takes_path) {
                (false, _) => String::new(),
                (true, false) => format!(" -x -a '{}'", flag.values),
                (true, true) => format!(" -rF -a '{}'", flag.values),
            };
            lines.push(format!("{start} {kind} {name}{value} -d {help}"));
        }
    }
    lines.join("\n")
}
