//! The first page of help, with the commands grouped by job.

use std::fmt::Write;

use clap::Command;

/// A command that no job names goes with the last.
const JOBS: [(&str, &[&str]); 5] = [
    ("Check and repair records", &["validate", "explain", "fix", "mend"]),
    ("Keep an archive", &["select", "dedupe", "diff", "merge", "edit"]),
    ("Count, rescore and review games", &["score", "show", "review"]),
    ("Get figures and search", &["stats", "search", "browse", "export"]),
    ("Set up your shell", &["completions", "man"]),
];

/// Flags that several commands share and few runs need. Only `--help` lists them.
const RARE: &str = "allow_empty files_from shard jobs encoding ko suicide strict ignore config no_config color no_header \
    raw_text engine_timeout split only_split only_file prefer side same_place";

/// Clap lists commands under one heading only.
pub fn grouped_by_job(cli: Command) -> Command {
    let heading = *cli.get_styles().get_header();
    let literal = *cli.get_styles().get_literal();
    let is_listed = |name| JOBS.iter().any(|(_, names)| names.contains(&name));
    let unlisted: Vec<_> = cli.get_subcommands().map(Command::get_name).filter(|&name| !is_listed(name)).collect();
    let mut list = String::new();
    for (index, (job, names)) in JOBS.iter().enumerate() {
        _ = writeln!(list, "{heading}{job}:{heading:#}");
        let others = unlisted.iter().filter(|_| index + 1 == JOBS.len());
        for command in names.iter().chain(others).filter_map(|name| cli.find_subcommand(name)) {
            let about = command.get_about().map(ToString::to_string).unwrap_or_default();
            _ = writeln!(list, "  {literal}{:<12}{literal:#} {about}", command.get_name());
        }
        list.push('\n');
    }
    let template = format!(
        "{{about-with-newline}}\n{{usage-heading}} {{usage}}\n\n{list}{heading}Options:{heading:#}\n{{options}}{{after-help}}"
    );
    cli.help_template(template).mut_subcommands(with_commonest_use).mut_subcommands(|command| {
        command.mut_args(|flag| {
            let is_rare = RARE.split(' ').any(|rare| flag.get_id() == rare);
            flag.hide_short_help(is_rare)
        })
    })
}

/// Opens a command's help with the first of its examples.
fn with_commonest_use(command: Command) -> Command {
    let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let Some(first) = examples.lines().map(str::trim).find(|line| line.starts_with("sgfkit ")) else { return command };
    let opening = format!("{}\n\n  {first}", command.get_about().map(ToString::to_string).unwrap_or_default());
    command.before_help(opening).help_template("{before-help}{usage-heading} {usage}\n\n{all-args}{after-help}")
}
