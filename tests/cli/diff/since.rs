//! `diff --since` and `validate --since`, which are the gate of a database, with real git.

use crate::support::*;

const MOVES: &str = ";B[ee];W[cf];B[eg];W[cc];B[gc];W[gg]";

fn illegal(point: &str) -> String {
    game(&format!(";B[{point}];W[{point}]"))
}

/// On a new branch, after a commit of these files, a sound game and a faulty one.
fn branch(files: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::with([("games/a.sgf", game(&format!("PB[alder]{MOVES}C[Kept]")))]);
    scratch.write("games/old.sgf", illegal("aa"));
    files.iter().for_each(|(name, content)| scratch.write(name, content));
    scratch.git("init --initial-branch main");
    scratch.commit();
    scratch.git("switch --create change");
    scratch
}

#[test]
fn only_what_the_branch_has_changed_is_checked() {
    let scratch = branch(&[("games/junk.sgf", "no record")]);
    scratch.git("switch main");
    scratch.write("games/later.sgf", illegal("dd"));
    scratch.commit();
    scratch.git("switch change");
    scratch.ok("validate games --since main");
    scratch.ok("diff games --since main");
    scratch.write("games/棋 谱.SGF", illegal("bb"));
    scratch.commit();
    scratch.write("games/untracked.sgf", illegal("cd"));
    scratch.write("games/a.sgf", game(&format!("PB[alder]{MOVES}")));
    assert_eq!(scratch.table("validate games --since main", "file"), ["games/untracked.sgf", "games/棋 谱.SGF"]);
    assert!(!scratch.run("validate games --since main").stderr.contains("cannot be read"));
    assert_eq!(scratch.table("diff games --since main --losses", "change file old"), ["commentary|games/a.sgf|Kept"]);
}

#[test]
fn a_wildcard_stands_for_what_has_been_deleted_too() {
    let scratch = branch(&[("games/club/c.sgf", "(;B[cc])"), ("top.sgf", "(;B[dd])")]);
    scratch.git("rm -r games/a.sgf games/club top.sgf");
    for (pattern, losses) in
        [("games/**/*.sgf", 2), ("games/*", 2), ("./games/*.sgf", 1), ("*.sgf", 1), ("g*/club/*", 1)]
    {
        assert_eq!(
            scratch.table(&format!("diff {pattern} --since main"), "change"),
            vec!["removed"; losses],
            "{pattern}"
        );
    }
    assert_eq!(scratch.run("diff *.gib --since main").status, 2);
}

#[test]
fn a_baseline_may_only_be_deleted_with_its_name() {
    let scratch = branch(&[("sgfkit.toml", "baseline = 'known'"), ("known", "{\"sgfkit_baseline\":2}\n")]);
    scratch.git("rm known");
    scratch.fails("validate games --since main", "cannot read the baseline");
    scratch.write("sgfkit.toml", "");
    scratch.ok("validate games --since main");
}

#[test]
fn annotations_name_a_file_from_the_top_of_the_checkout() {
    let scratch = branch(&[]);
    let top = scratch.path("").canonicalize().unwrap();
    let mut command = scratch.command("validate . --format github");
    let output = command.current_dir(top.join("games")).env("GITHUB_WORKSPACE", top).output().unwrap();
    assert_has(&String::from_utf8(output.stdout).unwrap(), &["::error file=games/old.sgf,"]);
}

#[test]
fn a_deleted_folder_is_a_loss_and_a_renamed_one_is_not() {
    let scratch = branch(&[]);
    scratch.git("mv games moved");
    scratch.ok("diff . --since main --losses");
    assert_eq!(scratch.table("diff games --since main --losses", "change"), ["removed"; 2]);
}

#[test]
fn a_change_cannot_excuse_itself() {
    let scratch = branch(&[("sgfkit.toml", "baseline = 'known'"), ("known", "{\"sgfkit_baseline\":2}\n")]);
    scratch.write("games/new.sgf", illegal("bb"));
    scratch.ok("validate games --write-baseline known");
    scratch.ok("validate games");
    assert_eq!(scratch.table("validate games --since main", "file code"), ["games/new.sgf|occupied-point"]);
    std::fs::remove_file(scratch.path("games/a.sgf")).unwrap();
    for excuse in ["fail-on = 'never'\nallow-losses = ['removed']", "exclude = ['games']"] {
        scratch.write("sgfkit.toml", excuse);
        assert_eq!(scratch.run("validate . --since main").status, 1, "{excuse}");
        assert_eq!(scratch.run("diff . --since main --losses").status, 1, "{excuse}");
    }
}

#[test]
fn the_configuration_holds_the_whole_gate() {
    let rules = "players = 'players.csv'\nallow-losses = ['commentary']\n[policy]\nlisted-players = true";
    let scratch = branch(&[("sgfkit.toml", rules), ("players.csv", "name,alias\nalder,\nbirch,\n")]);
    scratch.write("games/a.sgf", game(&format!("PB[alder]PW[birch]{MOVES}")));
    scratch.ok("diff games --since main --losses");
    scratch.commit();
    scratch.write("games/copy.sgf", scratch.read("games/a.sgf"));
    scratch.write("games/typo.sgf", game("PB[alder]PW[brich];B[cc]"));
    let found = scratch.table("validate games --since HEAD", "file code");
    assert_eq!(found, ["games/copy.sgf|duplicate-game", "games/typo.sgf|unlisted-player"]);
    scratch.write("sgfkit.toml", "check-duplicates = true");
    assert!(scratch.table("validate games", "code").contains(&"duplicate-game".to_owned()));
}

#[test]
fn missing_history_is_an_error_that_names_the_cure() {
    let origin = branch(&[]);
    origin.write("games/new.sgf", illegal("bb"));
    origin.commit();
    for branches in ["--single-branch", "--no-single-branch"] {
        let clone = Scratch::new();
        clone.git(&format!("clone --no-local --depth 1 {branches} '{}' .", origin.path("").display()));
        clone.fails("validate . --since origin/main", "fetch-depth: 0");
        clone.fails("diff . --since origin/main", "git fetch --unshallow");
    }
}

#[test]
fn an_archive_is_compared_with_what_it_was_and_not_with_itself() {
    let scratch = branch(&[]);
    let pack = |comment: &str| {
        let sgf = game(&format!("PB[birch]{MOVES}{comment}"));
        scratch.write("games/a.zip", crate::corpus::archives::zip(&[("b.sgf", sgf.as_bytes())]));
    };
    pack("C[Kept]");
    scratch.commit();
    pack("");
    assert_eq!(scratch.table("diff games --since HEAD --losses", "change old"), ["commentary|Kept"]);
}
