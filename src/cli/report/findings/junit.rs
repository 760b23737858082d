//! Findings as JUnit XML: a test case for each game, as far as a report has room.

use std::io::{self, Write};
use std::mem::take;

use quick_xml::escape::escape;

use super::{FindingWriter, sentence};
use crate::commands::validate::CheckedGame;
use crate::corpus::output::Output;
use crate::record::diagnostic::Severity;
use crate::record::diagnostic::text::{Counted, game_name, harmless};

/// A suite states its totals first, so its cases wait in memory; this many make one suite.
const MOST_CASES: u32 = 10_000;
/// GitLab takes no report of 30 MB. Each kind of case has its own room, so that no failure is crowded out.
const ROOM_FOR_PASSES: usize = 10_000_000;
const ROOM_FOR_FAILURES: usize = 18_000_000;

/// The cases that passed, or those that failed.
#[derive(Default)]
struct Tally {
    bytes: usize,
    left_out: u64,
}

#[derive(Default)]
pub struct Junit {
    fail_on: Option<Severity>,
    cases: String,
    tests: u32,
    failures: u32,
    passed: Tally,
    failed: Tally,
}

impl Junit {
    pub fn new(fail_on: Option<Severity>) -> Junit {
        Junit { fail_on, ..Junit::default() }
    }

    fn add(&mut self, case: &str, is_failure: bool, out: &mut Output) -> io::Result<()> {
        if self.tests == MOST_CASES {
            self.write_suite(out)?;
        }
        self.cases += case;
        self.tests += 1;
        self.failures += u32::from(is_failure);
        Ok(())
    }

    fn write_suite(&mut self, out: &mut Output) -> io::Result<()> {
        let (cases, tests, failures) = (take(&mut self.cases), take(&mut self.tests), take(&mut self.failures));
        writeln!(out, r#"  <testsuite name="sgfkit validate" tests="{tests}" failures="{failures}" errors="0">"#)?;
        writeln!(out, "{cases}  </testsuite>")
    }
}

fn case(file: &str, name: &str, inner: &str) -> String {
    let (file, name) = (escape(harmless(file)), escape(name));
    format!("    <testcase classname=\"{file}\" name=\"{name}\" file=\"{file}\">{inner}</testcase>\n")
}

impl FindingWriter for Junit {
    fn begin(&mut self, out: &mut Output) -> io::Result<()> {
        writeln!(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"sgfkit\">")
    }

    fn game(&mut self, game: &CheckedGame, out: &mut Output) -> io::Result<()> {
        let lines = game.findings.iter().map(|finding| {
            let line = finding.origin.line;
            let column = finding.origin.column;
            format!("{line}:{column}: {}[{}]: {}", finding.severity.name(), finding.code, sentence(game, finding))
        });
        let all = escape(lines.collect::<Vec<_>>().join("\n"));
        let failure = game.findings.iter().find(|finding| self.fail_on.is_some_and(|least| finding.severity >= least));
        let inner = match failure {
            Some(first) => {
                format!(r#"<failure type="{}" message="{}">{all}</failure>"#, first.code, escape(sentence(game, first)))
            }
            None if !all.is_empty() => format!("<system-out>{all}</system-out>"),
            None if game.is_excused => "<system-out>The baseline excuses its findings.</system-out>".to_owned(),
            None => String::new(),
        };
        let case = case(game.file(), &game_name(game.file(), game.number), &inner);
        let (tally, room) =
            if failure.is_some() { (&mut self.failed, ROOM_FOR_FAILURES) } else { (&mut self.passed, ROOM_FOR_PASSES) };
        tally.bytes += case.len();
        if tally.bytes > room {
            tally.left_out += 1;
            return Ok(());
        }
        self.add(&case, failure.is_some(), out)
    }

    fn end(&mut self, out: &mut Output) -> io::Result<()> {
        if self.passed.left_out > 0 {
            self.add(
                &case("sgfkit", &format!("{} passed", Counted(self.passed.left_out, "more game")), ""),
                false,
                out,
            )?;
        }
        if self.failed.left_out > 0 {
            let name = format!("{} failed", Counted(self.failed.left_out, "more game"));
            self.add(&case("sgfkit", &name, r#"<failure message="The report has no room for them."/>"#), true, out)?;
        }
        self.write_suite(out)?;
        writeln!(out, "</testsuites>")
    }

    fn left_out(&self) -> Option<String> {
        let games = self.passed.left_out + self.failed.left_out;
        (games > 0).then(|| format!("{} only counted, to keep the report under 30 MB", Counted(games, "game")))
    }
}
