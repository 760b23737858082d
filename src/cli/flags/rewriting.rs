//! What the commands that rewrite games share: where the games go, and what is said about each.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::super::Status;
use super::super::table::Printer;
use super::InputArgs;
use crate::cli::flags::formats::{Format, Formats};
use crate::corpus::RunError;
use crate::corpus::output::{Output, Target};
use crate::corpus::rewriting::{RewriteNote, RewriteOptions, RewriteSummary};
use crate::record::diagnostic::text::{Counted, grouped};

/// A line of the list is shown at once if none has been for so long.
const LIST_INTERVAL: Duration = Duration::from_millis(100);

#[derive(clap::Args, Debug)]
#[command(group(clap::ArgGroup::new("destination").required(true).multiple(true)), next_help_heading = "Output")]
pub struct DestinationArgs {
    /// Write the games under DIR, laid out as the input is
    #[arg(long, value_name = "DIR", group = "destination", conflicts_with_all = ["output", "in_place"])]
    out_dir: Option<PathBuf>,
    /// Write all the games to one file; - is standard output
    #[arg(short, long, value_name = "FILE", group = "destination", conflicts_with = "in_place")]
    output: Option<PathBuf>,
    /// Replace the .sgf files themselves, except where bytes would be lost
    #[arg(long, group = "destination")]
    in_place: bool,
    /// Replace a file of the same name, whatever it holds
    #[arg(long, conflicts_with = "in_place")]
    overwrite: bool,
    /// Write nothing, and exit with status 1 if anything would change
    #[arg(long, group = "destination")]
    check: bool,
    /// Write nothing, and show what would change
    #[arg(long, group = "destination")]
    diff: bool,
    /// How games are written [default: sgf]
    #[arg(long, value_parser = Formats::GAMES.parser())]
    format: Option<Format>,
    /// Write a table with the reason for each game that did not get its change
    #[arg(long, value_name = "FILE")]
    rejects: Option<PathBuf>,
    /// Leave out the header of that table
    #[arg(long)]
    no_header: bool,
}

/// Where these flags send the games.
pub fn target(out_dir: Option<&Path>, output: Option<&Path>, in_place: bool) -> Target {
    match (out_dir, output) {
        (Some(folder), _) => Target::Folder(folder.to_owned()),
        (None, Some(file)) => Target::File(file.to_owned()),
        (None, None) if in_place => Target::InPlace,
        (None, None) => Target::Nowhere,
    }
}

/// After the warnings about the files that stay.
pub fn tell_how_to_overwrite(kept_files: u64) {
    if kept_files > 0 {
        _ = writeln!(io::stderr(), "--overwrite replaces such a file, whatever it holds");
    }
}

impl DestinationArgs {
    /// The files that the run will write.
    pub fn outputs(&self) -> [Option<&Path>; 2] {
        [self.output.as_deref(), self.rejects.as_deref()]
    }

    pub fn plan(&self) -> Result<RewritePlan<'_>> {
        Formats::GAMES.pick(self.format, self.output.as_deref())?;
        let target = target(self.out_dir.as_deref(), self.output.as_deref(), self.in_place);
        let rewriting =
            RewriteOptions { target, overwrites: self.overwrite, only_checks: self.check, shows_diff: self.diff };
        Ok(RewritePlan { rewriting, rejects: self.rejects.as_deref(), has_header: !self.no_header })
    }
}

/// Where the games of a run go, and its table of rejects.
pub struct RewritePlan<'a> {
    pub rewriting: RewriteOptions,
    pub rejects: Option<&'a Path>,
    pub has_header: bool,
}

impl RewritePlan<'_> {
    /// Prints what the workflow tells, and then its summary.
    pub fn run(
        &self,
        input: &InputArgs,
        workflow: impl FnOnce(
            &RewriteOptions,
            &mut dyn FnMut(RewriteNote<'_>) -> Result<(), RunError>,
        ) -> Result<RewriteSummary, RunError>,
    ) -> Result<Status> {
        let RewriteOptions { target, only_checks, .. } = &self.rewriting;
        let writes = !self.rewriting.is_dry();
        let is_stdout_taken = writes && *target == Target::File("-".into()) || self.rejects == Some(Path::new("-"));
        let mut rejects = Printer::of_rejects(self.rejects, self.has_header)?;
        let mut list = match Output::open(None)? {
            _ if is_stdout_taken => None,
            // The changes matter more than their list, and so does the status of a check.
            list if writes || *only_checks => Some(list.dispensable()),
            list => Some(list),
        };
        let mut shown = Instant::now();
        let done = workflow(&self.rewriting, &mut |note| match (note, &mut list) {
            (RewriteNote::Lines(lines), Some(list)) => {
                list.write_all(lines.as_bytes())?;
                if shown.elapsed() > LIST_INTERVAL {
                    list.flush()?;
                    shown = Instant::now();
                }
                Ok(())
            }
            (RewriteNote::Lines(lines), None) => {
                input.summarise(|err| err.write_all(lines.as_bytes()));
                Ok(())
            }
            (RewriteNote::Failure(lines), _) => Ok(_ = io::stderr().write_all(lines.as_bytes())),
            (RewriteNote::Rejected(row), _) => rejects.as_mut().map_or(Ok(()), |table| table.push(row, String::new)),
        })?;
        list.map(Output::finish).transpose()?;
        rejects.map(Printer::finish).transpose()?;

        tell_how_to_overwrite(done.kept_files);
        input.summarise_totals(done.totals, &self.summary(&done));
        let files = Counted(done.changed_meanwhile, "file");
        ensure!(done.changed_meanwhile == 0, "{files} changed during the run; run the command again");
        Ok(Status::found_if(done.failed > 0 || *only_checks && done.changed > 0))
    }

    fn summary(&self, done: &RewriteSummary) -> String {
        let is_dry = self.rewriting.is_dry();
        let verb = if is_dry { "would change" } else { "changed" };
        let left = if self.rewriting.target == Target::InPlace { "left alone" } else { "left out" };
        let mut summary = format!(", {} {verb}, {} {left}", grouped(done.changed), grouped(done.left));
        for (count, what) in [
            (done.copied, if is_dry { "cannot be changed" } else { "copied without the change" }),
            (done.passed_over, "not chosen"),
            (done.reached_again, "reached a second time"),
            (done.recoded_on_guess, "converted from a guessed charset"),
        ] {
            if count > 0 {
                summary += &format!(", {} {what}", grouped(count));
            }
        }
        if done.stale_comments > 0 {
            let verb = if done.stale_comments == 1 { "names" } else { "name" };
            let comments = Counted(done.stale_comments, "comment");
            summary += &format!("\n{comments} {verb} a point or a colour, and may no longer be true");
        }
        summary
    }
}
