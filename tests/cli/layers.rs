//! Each module imports only those above it.

use std::path::Path;

const LAYERS: &str = "go diagnostic sgf import input record replay engine score check game edit compare output search \
    filter corpus table export rescore dedupe validate select rewrite mend review stats hits positions report library \
    browse cli";
const ONLY_IN_CLI: [&str; 5] = ["clap", "clap_complete", "clap_mangen", "anyhow", "indicatif"];

/// The top module, path and text of every source file in a layer.
fn sources() -> Vec<(String, String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let paths = walkdir::WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
    let source = |path: std::path::PathBuf| {
        let top = path.strip_prefix(&root).unwrap().iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs");
        (top.to_owned(), path.display().to_string(), std::fs::read_to_string(&path).unwrap())
    };
    let sources = paths.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).map(source);
    sources.filter(|(top, ..)| top != "lib" && top != "main").collect()
}

fn rank(module: &str) -> Option<usize> {
    LAYERS.split(' ').position(|name| name == module)
}

#[test]
fn no_module_imports_one_below_it() {
    let import = regex_lite::Regex::new(r"\bcrate::(\w+|\{)").unwrap();
    for (top, path, text) in sources() {
        let own = rank(&top).unwrap_or_else(|| panic!("{top} has no place among the layers"));
        // A comment may link to anything.
        for found in
            text.lines().filter(|line| !line.trim().starts_with("//")).flat_map(|line| import.captures_iter(line))
        {
            assert!(rank(&found[1]).is_some_and(|other| other <= own), "{path} imports {}", &found[0]);
        }
        let depth = Path::new(&path).iter().rev().take_while(|&part| part != "src").count();
        let levels = depth - usize::from(path.ends_with("mod.rs"));
        assert!(!text.contains(&format!("\nuse {}", "super::".repeat(levels))), "{path} leaves its layer by `super`");
    }
}

#[test]
fn only_the_command_line_uses_its_crates() {
    for (_, path, text) in sources().into_iter().filter(|(top, ..)| top != "cli") {
        for name in ONLY_IN_CLI {
            assert!(!text.contains(&format!("{name}::")), "{path} uses {name}");
        }
    }
}
