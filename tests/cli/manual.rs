//! The manual's commands give the output that it shows.
//!
//! A page's `console` blocks run in order, in a copy of `fixtures/manual/PAGE`. A line `...` stands for any lines.

// They need a Unix shell, so elsewhere only the other tests of this file run.
#![cfg_attr(not(unix), allow(dead_code, unused_imports))]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::*;

struct Example {
    command: String,
    shown: Vec<String>,
}

fn examples(page: &str) -> Vec<Example> {
    let mut examples = Vec::<Example>::new();
    for block in page.split("```console\n").skip(1) {
        for line in block.lines().take_while(|line| *line != "```") {
            match (line.strip_prefix("$ "), examples.last_mut()) {
                (Some(command), _) => examples.push(Example { command: command.to_owned(), shown: Vec::new() }),
                (None, Some(example)) if example.command.ends_with('\\') => example.command += &format!("\n{line}"),
                (None, example) => {
                    example.expect("a block starts with a command").shown.push(line.trim_end().to_owned())
                }
            }
        }
    }
    examples
}

fn fits(shown: &[String], real: &[&str]) -> bool {
    match shown {
        [] => real.iter().all(|line| line.is_empty()),
        [any, rest @ ..] if any == "..." => (0..=real.len()).any(|skipped| fits(rest, &real[skipped..])),
        [line, rest @ ..] => {
            real.first().copied().unwrap_or("") == line && fits(rest, real.get(1..).unwrap_or_default())
        }
    }
}

fn copy_of(folder: &Path) -> Scratch {
    let scratch = Scratch::new();
    for entry in
        walkdir::WalkDir::new(folder).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file())
    {
        scratch.write(entry.path().strip_prefix(folder).unwrap().to_str().unwrap(), fs::read(entry.path()).unwrap());
    }
    scratch
}

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([root.join("README.md")])
        .collect()
}

#[cfg(unix)]
#[test]
fn every_command_shown_gives_the_output_shown() {
    let programs = Path::new(env!("CARGO_BIN_EXE_sgfkit")).parent().unwrap().display();
    let path = format!("{programs}:{}", std::env::var("PATH").unwrap());
    let mut differences = String::new();
    let mut commands = 0;
    for page in pages().into_iter().filter(|page| page.extension().is_some_and(|extension| extension == "md")) {
        let examples = examples(&fs::read_to_string(&page).unwrap());
        if examples.is_empty() {
            continue;
        }
        let name = page.file_stem().unwrap().to_str().unwrap().to_lowercase();
        let scratch = copy_of(&fixture("manual").join(&name));
        for Example { command, shown } in examples {
            let mut shell = Command::new("sh");
            let output = shell
                .args(["-c", &command])
                .env_clear()
                .env("PATH", &path)
                .current_dir(scratch.path(""))
                .output()
                .unwrap();
            let real = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
            if !fits(&shown, &real.lines().map(str::trim_end).collect::<Vec<_>>()) {
                differences += &format!("{name}: $ {command}\n{real}\n");
            }
            commands += 1;
        }
    }
    assert!(differences.is_empty(), "these commands now print:\n\n{differences}");
    assert!(commands > 0);
}

#[test]
fn the_picture_in_the_readme_is_what_show_draws() {
    let drawn = copy_of(&fixture("manual/readme")).ok("show games/counted.sgf --score --format svg").stdout;
    assert_eq!(drawn, include_str!("../../docs/images/counted.svg").replace("\r\n", "\n"));
}

#[test]
fn every_link_leads_to_a_page_and_a_heading() {
    let link = regex_lite::Regex::new(r"\]\(([\w./-]*)(?:#([\w-]+))?\)").unwrap();
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && c != '-' && c != '_', "")
    };
    for page in pages().into_iter().filter(|page| page.extension().is_some_and(|extension| extension == "md")) {
        for found in link.captures_iter(&fs::read_to_string(&page).unwrap()) {
            let target = if found[1].is_empty() { page.clone() } else { page.with_file_name(&found[1]) };
            let has_heading = |name: &str| {
                fs::read_to_string(&target).unwrap().lines().any(|line| line.starts_with('#') && anchor(line) == name)
            };
            let is_there = target.exists() && found.get(2).is_none_or(|name| has_heading(name.as_str()));
            assert!(is_there, "{}: {}", page.display(), &found[0]);
        }
    }
}

#[test]
fn help_groups_the_commands_and_opens_with_an_example() {
    let scratch = Scratch::new();
    let help = scratch.ok("--help").stdout;
    let jobs =
        help.split("\n\n").filter(|part| part.lines().count() > 1 && part.lines().next().unwrap().ends_with(':'));
    let lines = jobs.take_while(|part| !part.starts_with("Options")).flat_map(|part| part.lines().skip(1));
    let commands: Vec<_> = lines.map(|line| line.split_whitespace().next().unwrap()).collect();
    assert_eq!(commands.len(), 18, "{help}");
    for command in commands {
        let page = scratch.ok(&format!("{command} --help")).stdout;
        assert!(page.lines().nth(2).unwrap().starts_with(&format!("  sgfkit {command}")), "{page}");
    }
}
