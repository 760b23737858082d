//! The source has its shape: eight folders, each of which imports only those above it.

use std::collections::BTreeSet;
use std::path::Path;

const FOLDERS: [&str; 8] = ["go", "record", "game", "corpus", "commands", "api", "browse", "cli"];
/// Within these two, too, a module imports only those before it. The rest is at the place of the `*`.
const PARTS: [(&str, &str); 2] = [
    ("record", "diagnostic sgf import raw charset * replay"),
    ("game", "engine score check * edit mistakes compare merge search mend draw"),
];
const ONLY_IN_CLI: [&str; 5] = ["clap", "clap_complete", "clap_mangen", "anyhow", "indicatif"];

/// A source file in one of the folders.
struct Source {
    /// The names of its module and those around it, the outermost first.
    module: Vec<String>,
    text: String,
}

fn sources() -> Vec<Source> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let paths = walkdir::WalkDir::new(&root).min_depth(2).into_iter().map(|entry| entry.unwrap().into_path());
    let source = |path: std::path::PathBuf| {
        let stem = path.strip_prefix(&root).unwrap().with_extension("");
        let module = stem.iter().map(|part| part.to_str().unwrap().to_owned()).filter(|part| part != "mod").collect();
        Source { module, text: std::fs::read_to_string(&path).unwrap() }
    };
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).map(source).collect()
}

impl Source {
    /// The paths that start with `crate` or `super`, from the root. A comment may link to anything.
    fn imports(&self) -> Vec<Vec<String>> {
        let path = regex_lite::Regex::new(r"\b(crate|super)(::\w+)*::").unwrap();
        let code = self.text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let lines = code.lines().filter(|line| !line.trim().starts_with("//"));
        let resolve = |line: &str, found: regex_lite::Match<'_>| {
            let last = line[found.end()..].split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
            let mut module = self.module.clone();
            for name in found.as_str().split_terminator("::").chain([last]) {
                match name {
                    "crate" => module.clear(),
                    "super" => drop(module.pop()),
                    name => module.push(name.to_owned()),
                }
            }
            module
        };
        lines.flat_map(|line| path.find_iter(line).map(move |found| resolve(line, found))).collect()
    }
}

fn rank(module: &[String]) -> (usize, usize) {
    let folder = FOLDERS.iter().position(|&name| name == module[0]);
    let parts = PARTS.iter().find(|(name, _)| *name == module[0]).map_or("*", |(_, parts)| parts);
    let place = |wanted: &str| parts.split(' ').position(|part| part == wanted);
    let part = module.get(1).and_then(|part| place(part)).or(place("*"));
    folder.zip(part).unwrap_or_else(|| panic!("{module:?} has no place among the folders"))
}

#[test]
fn no_module_imports_one_below_it() {
    let sources = sources();
    assert_eq!(BTreeSet::from_iter(sources.iter().map(|source| &*source.module[0])), BTreeSet::from(FOLDERS));
    for source in sources {
        for import in source.imports() {
            assert!(rank(&import) <= rank(&source.module), "{:?} imports {import:?}", source.module);
            let is_between_commands = source.module[0] == "commands" && import[0] == "commands";
            assert!(!is_between_commands || import[1] == source.module[1], "{:?} imports {import:?}", source.module);
        }
    }
}

#[test]
fn a_command_has_one_name() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let has = |folder: &str, name: &str| {
        root.join(folder).join(name).is_dir() || root.join(folder).join(format!("{name}.rs")).is_file()
    };
    for source in sources().iter().filter(|source| source.module.len() == 2 && source.module[0] == "commands") {
        let name = &source.module[1];
        assert!(name == "positions" || has("src/cli", name) && has("tests/cli", name), "{name}");
    }
}

#[test]
fn only_the_command_line_uses_its_crates() {
    for Source { module, text } in sources().into_iter().filter(|source| source.module[0] != "cli") {
        assert!(!text.contains("feature = \"cli\""), "{module:?} asks for the feature, which only the root does");
        for name in ONLY_IN_CLI {
            assert!(!text.contains(&format!("{name}::")), "{module:?} uses {name}");
        }
    }
}
