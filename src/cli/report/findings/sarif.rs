//! Findings as SARIF 2.1.0.

use std::io::{self, Write};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::json;

use super::FindingWriter;
use super::worst::{KeptFinding, Worst};
use crate::commands::validate::CheckedGame;
use crate::corpus::output::Output;
use crate::record::diagnostic::Code;
use crate::record::diagnostic::text::{Counted, grouped};

const IN_PATH: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~').remove(b'!');

/// GitHub's code scanning keeps this many results of a run, and refuses a file with five times as many.
const MOST_RESULTS: usize = 5000;

pub struct Sarif(Worst);

impl Default for Sarif {
    fn default() -> Sarif {
        Sarif(Worst::new(MOST_RESULTS))
    }
}

impl FindingWriter for Sarif {
    fn begin(&mut self, out: &mut Output) -> io::Result<()> {
        let rule = |code: &Code| {
            json!({
                "id": code.name(),
                "shortDescription": { "text": code.summary() },
                "fullDescription": { "text": format!("{} {}", code.summary(), code.help()) },
                "help": { "text": code.help() },
                "defaultConfiguration": { "level": code.severity().name() },
            })
        };
        let rules: Vec<_> = Code::ALL.iter().map(rule).collect();
        let tool = json!({ "driver": { "name": "sgfkit", "version": env!("CARGO_PKG_VERSION"), "rules": rules } });
        write!(out, r#"{{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","#)?;
        write!(out, r#""runs":[{{"tool":{tool},"columnKind":"unicodeCodePoints","results":["#)
    }

    fn game(&mut self, game: &CheckedGame, _: &mut Output) -> io::Result<()> {
        self.0.add(game);
        Ok(())
    }

    fn end(&mut self, out: &mut Output) -> io::Result<()> {
        for (index, finding) in self.0.iter().take(MOST_RESULTS).enumerate() {
            write!(out, "{}\n{}", if index == 0 { "" } else { "," }, result(finding))?;
        }
        let notice = |text| json!({ "level": "warning", "message": { "text": text } });
        let notices: Vec<_> = self.left_out().into_iter().map(notice).collect();
        let invocation = json!({ "executionSuccessful": true, "toolExecutionNotifications": notices });
        writeln!(out, "\n],\"invocations\":[{invocation}]}}]}}")
    }

    fn left_out(&self) -> Option<String> {
        let count = self.0.total().checked_sub(MOST_RESULTS as u64).filter(|&count| count > 0)?;
        let kept = grouped(MOST_RESULTS as u64);
        Some(format!("{} left out; SARIF holds the {kept} most severe", Counted(count, "finding")))
    }
}

fn uri(file: &str) -> String {
    let encoded = |path| utf8_percent_encode(path, IN_PATH);
    match file.as_bytes() {
        [b'A'..=b'Z' | b'a'..=b'z', b':', b'/', ..] if cfg!(windows) => {
            format!("file:///{}{}", &file[..2], encoded(&file[2..]))
        }
        // A folder that another machine shares.
        [b'/', b'/', ..] if cfg!(windows) => format!("file:{}", encoded(file)),
        [b'/', ..] => format!("file://{}", encoded(file)),
        _ => encoded(file).to_string(),
    }
}

fn result(finding: &KeptFinding) -> serde_json::Value {
    // Brackets in a message would make a link, and a single brace a placeholder.
    let text = finding.sentence.replace("](", "]\u{200B}(").replace('{', "{{").replace('}', "}}");
    json!({
        "ruleId": finding.code.name(),
        "ruleIndex": finding.code as usize,
        "level": finding.severity.name(),
        "message": { "text": text },
        "locations": [{ "physicalLocation": {
            "artifactLocation": { "uri": uri(&finding.file) },
            "region": { "startLine": finding.origin.line, "startColumn": finding.origin.column },
        } }],
    })
}
