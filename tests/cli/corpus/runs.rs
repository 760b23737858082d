//! What all commands share: paths, order, output files and exit status.

use std::io::Read;

use crate::support::*;

#[test]
fn output_follows_the_arguments_and_sorted_folders() {
    let scratch =
        Scratch::with(["g/b.SGF", "g/a/z.sgf", "g/c.txt", "g/skip/x.sgf", "top.sgf"].map(|name| (name, game(""))));
    assert_eq!(scratch.table("export top.sgf g --exclude skip", "file"), ["top.sgf", "g/a/z.sgf", "g/b.SGF"]);
    for list in ["g/b.SGF\r\n\ntop.sgf\n", "g/b.SGF\0top.sgf\0"] {
        let listed = scratch.pipe("export --files-from - --no-header", list.as_bytes()).stdout;
        assert_eq!(
            listed,
            scratch.ok("export g/b.SGF --no-header").stdout + &scratch.ok("export top.sgf --no-header").stdout
        );
    }
}

#[test]
fn a_list_is_read_as_windows_and_git_write_it() {
    let scratch = Scratch::with(["a b.sgf", "棋.sgf"].map(|name| (name, game(""))));
    let utf16 = "\u{FEFF}a b.sgf\r\n棋.sgf\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let quoted = ["\u{FEFF}\"a b.sgf\" \r\n'棋.sgf'", "a b.sgf \n\"\\346\\243\\213.sgf\"\n"].map(Vec::from);
    for list in quoted.into_iter().chain([utf16]) {
        scratch.write("list.txt", list);
        assert_eq!(scratch.table("export --files-from list.txt", "file"), ["a b.sgf", "棋.sgf"]);
    }
}

#[test]
fn wildcards_are_expanded_in_paths_and_nowhere_else() {
    let scratch = Scratch::with(["a.sgf", "b.sgf", "c.gib", "[9p]/d.sgf"].map(|name| (name, game(""))));
    assert_eq!(scratch.table("export *.sgf [9p]/?.sgf", "file"), ["a.sgf", "b.sgf", "[9p]/d.sgf"]);
    assert_eq!(scratch.table("export c.gib --exclude *.sgf", "file"), ["c.gib"]);
    scratch.fails("export *.ngf", "*.ngf");
}

#[test]
fn sarif_has_slashes_in_paths_and_doubles_braces() {
    let scratch = Scratch::with([("g/a.sgf", game("RE[{x}]"))]);
    let sarif = scratch.ok("validate g --format sarif").stdout;
    assert_has(&sarif, &["RE[{{x}}]", r#""uri":"g/a.sgf""#]);
    let whole_path = scratch.command("validate --format sarif").arg(scratch.path("g")).output().unwrap();
    assert_has(&String::from_utf8_lossy(&whole_path.stdout), &[r#""uri":"file:///"#, r#"/g/a.sgf""#]);
}

#[test]
fn a_run_that_cannot_be_made_exits_2() {
    let scratch = Scratch::with([("empty/notes.txt", "")]);
    scratch.fails("validate missing", "missing: no such file");
    scratch.fails("validate empty", "no game files");
    scratch.fails("validate empty --rules japnese", "did you mean `japanese`");
    scratch.fails("export empty --allow-empty -o nowhere/a.csv", "cannot write nowhere/a.csv");
    assert!(scratch.ok("export empty --allow-empty").stdout.starts_with("file,game,verdict,"));
}

#[test]
fn only_validate_fails_on_a_bad_game() {
    let scratch = Scratch::with([("a.sgf", "not a game")]);
    assert_eq!(scratch.run("validate a.sgf").status, 1);
    for command in ["export", "score", "stats", "dedupe", "select"] {
        assert_has(&scratch.ok(&format!("{command} a.sgf")).stderr, &["1 unreadable"]);
    }
}

#[test]
fn an_output_file_is_whole_or_absent_and_never_an_input() {
    let scratch = Scratch::with([("g/a.sgf", game("")), ("old.csv", "old".to_owned())]);
    for command in
        ["export g/a.sgf -o g/a.sgf", "select g -o ./g/../g/a.sgf", "select g -o g/a.sgf", "show g/a.sgf -o g/a.sgf"]
    {
        scratch.fails(command, "refusing to overwrite");
    }
    let redirected =
        scratch.command("export - -o g/a.sgf").stdin(std::fs::File::open(scratch.path("g/a.sgf")).unwrap()).output();
    assert_eq!(redirected.unwrap().status.code(), Some(2));
    assert_eq!(scratch.pipe("export --files-from - -o old.csv", b"g/a.sgf\nmissing\n").status, 2);
    assert_eq!(
        (scratch.read("g/a.sgf"), scratch.read("old.csv"), scratch.list(".").len()),
        (game(""), "old".to_owned(), 2)
    );
    scratch.ok("export g -o rows.json");
    assert!(scratch.read("rows.json").starts_with(r#"{"file":"g/a.sgf","game":1,"#));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let scratch = Scratch::with([("a.sgf", game(";B[aa];W[aa]").repeat(20_000))]);
    for command in ["export a.sgf", "validate a.sgf --format json --jobs 1", "select a.sgf"] {
        let mut child = scratch.command(command).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{command}");
    }
}

#[cfg(unix)]
#[test]
fn loops_and_broken_links_are_reported_and_the_run_goes_on() {
    let scratch = Scratch::with([("g/z.sgf", game(""))]);
    for (target, link) in [("..", "g/up"), ("gone", "g/broken.sgf"), ("z.sgf", "g/same.sgf")] {
        std::os::unix::fs::symlink(target, scratch.path(link)).unwrap();
    }
    assert_eq!(scratch.table("validate g", "file code"), ["g/broken.sgf|unreadable-file", "g/up|symlink-loop"]);
    assert_eq!(scratch.rows("export g --only-verdict valid").len(), 2);
}

#[test]
fn help_completions_and_man_pages_cover_the_commands() {
    let scratch = Scratch::new();
    for command in ["validate", "export", "score", "stats", "show", "fix", "select", "dedupe", "explain"] {
        assert_has(&scratch.ok(&format!("{command} --help")).stdout, &[&format!("Examples:\n  sgfkit {command}")]);
    }
    assert_has(&scratch.ok("completions bash").stdout, &["--write-baseline"]);
    assert_has(&scratch.ok("man").stdout, &[".TH sgfkit 1", "validate"]);
    assert_has(&scratch.ok("man score").stdout, &["to\\-rules"]);
}
