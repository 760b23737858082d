//! Findings as GitHub Actions annotations, and as the summary of the job.

use std::fs::OpenOptions;
use std::io::{self, Write};
use std::path::PathBuf;

use super::FindingWriter;
use super::worst::{KeptFinding, Worst};
use crate::commands::validate::CheckedGame;
use crate::corpus::input::relative_name;
use crate::corpus::output::Output;
use crate::record::diagnostic::Severity;
use crate::record::diagnostic::text::{Counted, harmless};

/// GitHub shows this many annotations of each level for a step, and drops the rest without a word.
const MOST_ANNOTATIONS: usize = 10;
/// The log lists this many of each severity. A longer one is slow to open.
const MOST_IN_LOG: usize = 1000;
/// GitHub refuses a summary above 1 MiB, which this many rows of this length stay well below.
const MOST_IN_SUMMARY: usize = 200;
const MOST_CELL_CHARS: usize = 300;
const WORST_FIRST: [Severity; 3] = [Severity::Error, Severity::Warning, Severity::Note];

pub struct Github {
    findings: Worst,
    /// The file that the runner shows as the job's summary.
    summary: Option<PathBuf>,
}

fn escape_data(text: &str) -> String {
    harmless(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned()
}

fn escape_property(text: &str) -> String {
    escape_data(text).replace(':', "%3A").replace(',', "%2C")
}

/// GitHub looks for a file from the top of the checkout, wherever the step ran.
fn from_workspace(file: &str) -> Option<String> {
    relative_name(file, &PathBuf::from(std::env::var_os("GITHUB_WORKSPACE")?), &std::env::current_dir().ok()?)
}

/// Text that stays text in a cell of a Markdown table.
fn escape_cell(text: &str) -> String {
    let mut cell = String::new();
    for c in harmless(text).chars().take(MOST_CELL_CHARS) {
        if c.is_ascii_punctuation() {
            cell.push('\\');
        }
        cell.push(c);
    }
    cell
}

impl FindingWriter for Github {
    fn game(&mut self, game: &CheckedGame, _: &mut Output) -> io::Result<()> {
        self.findings.add(game);
        Ok(())
    }

    fn end(&mut self, out: &mut Output) -> io::Result<()> {
        for severity in WORST_FIRST {
            let command = ["notice", "warning", "error"][severity as usize];
            for KeptFinding { file, origin, code, sentence, .. } in
                self.findings.of(severity).iter().take(self.room(severity))
            {
                let file = &from_workspace(file).unwrap_or_else(|| file.to_string());
                let place = format!("file={},line={},col={}", escape_property(file), origin.line, origin.column);
                writeln!(out, "::{command} {place},title={code}::{}", escape_data(sentence))?;
            }
        }
        if self.overflows() {
            self.write_overflow(out)?;
        }
        let Some(path) = &self.summary else { return Ok(()) };
        let file = OpenOptions::new().create(true).append(true).open(path);
        // The verdict on the records must not depend on a page that only repeats it.
        match file.and_then(|mut file| file.write_all(self.markdown().as_bytes())) {
            Ok(()) => Ok(()),
            Err(error) => writeln!(out, "the job summary cannot be written: {error}"),
        }
    }
}

impl Github {
    pub fn new(summary: Option<PathBuf>) -> Github {
        Github { findings: Worst::new(MOST_IN_LOG), summary }
    }

    fn overflows(&self) -> bool {
        WORST_FIRST.iter().any(|&severity| self.findings.count(severity) > MOST_ANNOTATIONS as u64)
    }

    /// How many findings of this severity get an annotation. Saying what is left out takes one notice.
    fn room(&self, severity: Severity) -> usize {
        MOST_ANNOTATIONS - usize::from(severity == Severity::Note && self.overflows())
    }

    /// `2 errors, 1 warning`.
    fn tally(count: impl Fn(Severity) -> u64) -> String {
        let present = WORST_FIRST.into_iter().filter(|&severity| count(severity) > 0);
        present.map(|severity| Counted(count(severity), severity.name()).to_string()).collect::<Vec<_>>().join(", ")
    }

    fn write_overflow(&self, out: &mut Output) -> io::Result<()> {
        let beyond = |severity, room: usize| self.findings.count(severity).saturating_sub(room as u64);
        let left_out = Github::tally(|severity| beyond(severity, self.room(severity)));
        writeln!(out, "::notice title=sgfkit::{left_out} left out of the annotations; the log of this step goes on")?;
        for severity in WORST_FIRST {
            for KeptFinding { file, origin, code, sentence, .. } in
                self.findings.of(severity).iter().skip(self.room(severity))
            {
                let line = format!("{file}:{}:{}: {}[{code}]: {sentence}", origin.line, origin.column, severity.name());
                writeln!(out, "{}", harmless(&line))?;
            }
        }
        match Github::tally(|severity| beyond(severity, MOST_IN_LOG)) {
            unlisted if unlisted.is_empty() => Ok(()),
            unlisted => writeln!(out, "{unlisted} left out of the log; the text and csv formats list all"),
        }
    }

    fn markdown(&self) -> String {
        if self.findings.total() == 0 {
            return "### sgfkit: no findings\n\n".to_owned();
        }
        let mut page = format!("### sgfkit: {}\n\n", Github::tally(|severity| self.findings.count(severity)));
        page += "| File | Line | Severity | Code | Message |\n|---|---:|---|---|---|\n";
        for KeptFinding { file, origin, severity, code, sentence } in self.findings.iter().take(MOST_IN_SUMMARY) {
            let place = format!("{} | {}", escape_cell(file), origin.line);
            page += &format!("| {place} | {} | {code} | {} |\n", severity.name(), escape_cell(sentence));
        }
        if let left_out @ 1.. = self.findings.total().saturating_sub(MOST_IN_SUMMARY as u64) {
            page += &format!("\n{} left out.\n", Counted(left_out, "more finding"));
        }
        page + "\n"
    }
}
