//! Findings as JUnit XML: a test case for each game.

use std::io::{self, Write};

use quick_xml::escape::escape;

use super::{FindingWriter, sentence};
use crate::commands::validate::CheckedGame;
use crate::corpus::output::Output;
use crate::record::diagnostic::Severity;
use crate::record::diagnostic::text::{game_name, harmless};

/// A suite states its totals first, so its cases wait in memory; this many make one suite.
const MOST_CASES: u32 = 10_000;

pub struct Junit {
    fail_on: Option<Severity>,
    cases: Vec<u8>,
    tests: u32,
    failures: u32,
}

impl Junit {
    pub fn new(fail_on: Option<Severity>) -> Junit {
        Junit { fail_on, cases: Vec::new(), tests: 0, failures: 0 }
    }

    fn write_suite(&mut self, out: &mut Output) -> io::Result<()> {
        let Junit { cases, tests, failures, .. } = std::mem::replace(self, Junit::new(self.fail_on));
        writeln!(out, r#"  <testsuite name="sgfkit validate" tests="{tests}" failures="{failures}" errors="0">"#)?;
        out.write_all(&cases)?;
        writeln!(out, "  </testsuite>")
    }
}

impl FindingWriter for Junit {
    fn begin(&mut self, out: &mut Output) -> io::Result<()> {
        writeln!(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"sgfkit\">")
    }

    fn game(&mut self, game: &CheckedGame, out: &mut Output) -> io::Result<()> {
        if self.tests == MOST_CASES {
            self.write_suite(out)?;
        }
        let file = escape(harmless(&game.source.name));
        let name = escape(game_name(&game.source.name, game.number));
        write!(self.cases, r#"    <testcase classname="{file}" name="{name}" file="{file}">"#)?;
        let lines = game.findings.iter().map(|finding| {
            let line = finding.origin.line;
            let column = finding.origin.column;
            format!("{line}:{column}: {}[{}]: {}", finding.severity.name(), finding.code, sentence(game, finding))
        });
        let all = escape(lines.collect::<Vec<_>>().join("\n"));
        if let Some(first) =
            game.findings.iter().find(|finding| self.fail_on.is_some_and(|least| finding.severity >= least))
        {
            self.failures += 1;
            write!(
                self.cases,
                r#"<failure type="{}" message="{}">{all}</failure>"#,
                first.code,
                escape(sentence(game, first))
            )?;
        } else if !all.is_empty() {
            write!(self.cases, "<system-out>{all}</system-out>")?;
        }
        self.tests += 1;
        writeln!(self.cases, "</testcase>")
    }

    fn end(&mut self, out: &mut Output) -> io::Result<()> {
        self.write_suite(out)?;
        writeln!(out, "</testsuites>")
    }
}
