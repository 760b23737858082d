//! Every code has an explanation and a fixture that raises it.

// Two of the fixtures are links, which Windows lets only some users make.
#![cfg(unix)]

use crate::corpus::archives::{gzip, zip, zip_in_ppmd};
use crate::support::*;

#[test]
fn every_code_is_explained_and_raised() {
    let scratch = Scratch::with_fixtures("findings");
    scratch.write("corrupt-archive.zip", std::fs::read(fixture("findings/corrupt-archive.zip")).unwrap());
    // What git cannot hold, or should not.
    std::os::unix::fs::symlink("gone", scratch.path("unreadable-file.sgf")).unwrap();
    std::os::unix::fs::symlink(".", scratch.path("symlink-loop.sgf")).unwrap();
    scratch.write("archive-limit.zip", zip(&[("a.zip", &zip(&[("b.zip", &zip(&[]))]))]));
    scratch.write("unsupported-compression.zip", zip_in_ppmd());
    scratch.write("game-too-large.sgf.gz", gzip(&[b'x'; 1 << 20]).repeat(65));
    scratch.write("engine-failed.sgf", game("RE[B+1];B[aa]"));
    scratch
        .write("stale-baseline.jsonl", "{\"sgfkit_baseline\":1}\n{\"file\":\"gone.sgf\",\"code\":\"ko\",\"count\":1}");
    scratch.write("players.csv", "name,alias\nalder,\n");
    scratch.write(
        "sgfkit.toml",
        "players = 'players.csv'\n[policy]\nrequired = ['PB']\nkomi = [6.5]\nlisted-players = true",
    );
    let findings =
        scratch.rows("validate . --check-duplicates --check-scores --engine true --baseline stale-baseline.jsonl");

    let listed = scratch.ok("explain").stdout;
    assert!(listed.lines().count() > 60);
    for code in listed.lines().map(|line| line.split(' ').next().unwrap()) {
        let is_its_own =
            |row: &Row| row["code"] == code && row["file"].trim_start_matches("./").starts_with(&format!("{code}."));
        assert!(findings.iter().any(is_its_own), "no fixture raises {code}");
        assert!(
            scratch.ok(&format!("explain {code}")).stdout.split("\n\n").filter(|part| part.len() > 10).count() >= 2,
            "{code}"
        );
    }
    scratch.fails("explain superco", "did you mean `superko`");
}
