//! What an output may take the place of.

use crate::corpus::archives::tar;
use crate::review::scripted::engine;
use crate::support::*;

const TREE: &str = "PB[Ann]PW[Bo]KM[6,5]RE[B+R]C[Root];B[ee]TR[ee](;W[cf]C[Main];B[aa];W[cc])(;W[gg];B[hh])";

#[test]
fn a_property_that_was_added_to_an_output_survives_every_second_run() {
    let added = [
        "LB[aa:vital]",
        "WL[30]",
        "XX[mine]",
        "MYOWN[a][b]",
        "N[name]",
        "SQ[ii]",
        "AR[aa:bb]",
        "GB[2]",
        "V[3.5]",
        "SBKV[12.34]",
        "OGSC[-4]",
        "LZ2[small 58.0 300]",
        "SO[a book]",
        "FG[0:one]",
        "CR[zz]",
    ];
    let review = format!("review in {}", engine(""));
    let commands = ["fix in", "select in", "select in --fix", "edit in --set PC=x", "mend in", &review];
    let mut random = fastrand::Rng::with_seed(29);
    for round in 0..60 {
        let scratch = Scratch::with([("in/a.sgf", game(TREE))]);
        let first = commands[round % commands.len()];
        scratch.ok(&format!("{first} --out-dir out"));
        let mut record = scratch.read("out/a.sgf");
        let nodes: Vec<_> = record.match_indices(';').map(|(at, _)| at + 1).collect();
        let property = random.choice(added).unwrap();
        record.insert_str(random.choice(nodes).unwrap(), property);
        scratch.write("out/a.sgf", &record);
        scratch.write("out.sgf", &record);
        for command in [first, random.choice(commands).unwrap()] {
            scratch.ok(&format!("{command} --out-dir out --quiet"));
            assert_has(&scratch.read("out/a.sgf"), &[property]);
        }
        scratch.ok(&format!("{review} --visits 500 -o out.sgf"));
        assert_has(&scratch.read("out.sgf"), &[property, "visits:500"]);
    }
}

#[test]
fn a_file_that_stays_is_named_even_in_a_quiet_run_until_the_user_insists() {
    for command in ["fix", "select", "mend", "edit --set PC=x"] {
        let scratch = Scratch::with([("in/a.sgf", game(TREE))]);
        let run = |flags: &str| scratch.ok(&format!("{command} in --out-dir out --quiet {flags}")).stderr;
        assert_eq!([run(""), run("")], ["", ""]);
        scratch.ok("edit out --set RE=B+3.5 --in-place");
        for _ in 0..2 {
            assert_has(
                &run(""),
                &[
                    "out/a.sgf stays, for it has RE that the new file lacks or changes; that is out/a-2.sgf",
                    "--overwrite",
                ],
            );
            assert_eq!(scratch.table("export out", "result"), ["B+R", "B+3.5"]);
        }
        assert_eq!(run("--overwrite"), "");
        assert_eq!(scratch.table("export out/a.sgf", "result"), ["B+R"]);
    }
}

#[test]
fn a_file_is_replaced_by_one_that_says_the_same_or_more() {
    let old = "(;SZ[9]RE[B+Resign]PB[Ann];B[ee]TR[aa:ab]C[One];C[Two];W[tt](;B[cb])(;B[gg]))";
    let says_all = [
        "(;GM[1]FF[4]SZ[9]PB[Ann]RE[B+R]\n;B[ee]C[One\nTwo]TR[ab][aa]\n;W[](;B[cb])(;B[gg]))",
        "(;SZ[9]RE[B+R]PB[Ann]EV[Cup];B[ee]TR[aa:bb]C[One\nMore\nTwo];W[](;B[cb];W[dd])(;B[ff])(;B[gg]))(;B[aa])",
    ];
    let says_less =
        [("C[Two]", ""), (":ab", ""), ("(;B[gg])", ""), ("(;B[cb])(;B[gg])", "(;B[gg])(;B[cb])"), ("SZ[9]", "SZ[13]")];
    let says_less = says_less.map(|(part, other)| (old.replace(part, other), 2));
    for (new, files) in says_all.map(|new| (new.to_owned(), 1)).into_iter().chain(says_less) {
        let scratch = Scratch::with([("in/a.sgf", new.as_str()), ("out/a.sgf", old)]);
        scratch.ok("select in --out-dir out");
        assert_eq!((scratch.list("out").len(), scratch.read("out/a.sgf") == old), (files, files == 2), "{new}");
    }
}

#[test]
fn only_a_deeper_review_replaces_one_in_another_commands_output() {
    for (visits, files) in [(1, 2), (1000, 1)] {
        let scratch = Scratch::with([("in/a.sgf", game(TREE))]);
        scratch.ok(&format!("review in --out-dir out {}", engine("")));
        scratch.ok(&format!("review in --in-place --visits {visits} {}", engine("")));
        scratch.ok("fix in --out-dir out");
        assert_eq!(scratch.list("out").len(), files);
        assert_eq!(scratch.table("stats out/a.sgf", "most_visits"), [visits.max(10).to_string()]);
    }
}

#[test]
fn a_review_goes_on_from_its_output_and_keeps_the_other_games_there() {
    let scratch = Scratch::with([("a.sgf", game(TREE)), ("b.sgf", game("KM[0.5]PB[Cy];B[cc]"))]);
    scratch.ok(&format!("review a.sgf b.sgf -o out.sgf {}", engine("")));
    scratch.write("out.sgf", scratch.read("out.sgf").replace(";W[cc]", ";W[cc]C[Mine]"));
    scratch.ok(&format!("review a.sgf -o out.sgf --visits 200 {}", engine("")));
    let run =
        scratch.run(&format!("review b.sgf a.sgf -o out.sgf --visits 200 --quiet {}", engine("refuses-small-komi")));
    assert_eq!((run.status, run.stderr.contains("the engine refused it")), (1, true));
    assert_eq!(scratch.table("stats out.sgf --by komi", "games most_visits"), ["1|10", "1|200"]);
    assert_has(&scratch.read("out.sgf"), &["C[Mine]"]);

    // Where each side has something of its own, both stay.
    scratch.ok("edit a.sgf --set EV=Cup --in-place");
    for _ in 0..2 {
        scratch.ok("review a.sgf -o out.sgf --visits 200 --engine ./no-such-engine");
        assert_eq!(scratch.table("export out.sgf", "black event"), ["Ann|Cup", "Cy|", "Ann|"]);
    }
    scratch.ok("review a.sgf -o out.sgf --overwrite --engine ./no-such-engine");
    assert_eq!(scratch.table("stats out.sgf", "games most_visits"), ["1|200"]);
    scratch.write("notes.sgf", "Not a game");
    scratch.fails("review a.sgf -o notes.sgf", "notes.sgf stays as it is");
}

#[test]
fn a_collection_is_not_replaced_with_nothing() {
    let scratch = Scratch::with([("a.sgf", game(TREE))]);
    scratch.ok("select a.sgf --only-player Ann -o mine.sgf");
    for command in ["select", "edit --set PC=x"] {
        let run = scratch.run(&format!("{command} a.sgf --only-player Anm -o mine.sgf --quiet"));
        assert_eq!((run.status, scratch.read("mine.sgf")), (2, game(TREE)));
        assert_has(&run.stderr, &["no game to put in its place", "did you mean `Ann`"]);
    }
    scratch.ok("select a.sgf --only-player Anm -o mine.sgf --overwrite");
    scratch.ok("select a.sgf --only-player Anm -o mine.sgf");
    assert_eq!(scratch.read("mine.sgf"), "");
}

#[test]
fn damaged_input_does_not_shrink_an_earlier_output() {
    let games = ["a", "b", "c"].map(|name| game(&format!("PB[{name}];B[{name}{name}];W[ee]")));
    let archive =
        tar(&[("a.sgf", games[0].as_bytes()), ("b.sgf", games[1].as_bytes()), ("c.sgf", games[2].as_bytes())]);
    let collection = games.concat().into_bytes();
    let cuts = [
        ("g.tar", &archive, 1100),
        ("g.sgf", &collection, 70),
        ("g.sgf", &collection, games[0].len() - 8),
        ("g.sgf", &collection, 0),
    ];
    for (name, whole, length) in cuts {
        let scratch = Scratch::with([(name, whole)]);
        scratch.ok(&format!("select {name} -o all.sgf"));
        scratch.ok(&format!("export {name} -o all.csv"));
        scratch.write(name, &whole[..length]);
        for command in ["select", "fix"] {
            scratch.fails(&format!("{command} {name} -o all.sgf --quiet"), "all.sgf stays as it is");
            assert_eq!(scratch.read("all.sgf"), games.concat());
        }
        if name == "g.tar" {
            scratch.fails("export g.tar -o all.csv --quiet", "all.csv stays as it is");
            assert_eq!(parse_csv(&scratch.read("all.csv")).len(), 3);
            scratch.fails("select g.tar -o rescued.sgf --quiet", "g.tar");
            assert_eq!(scratch.read("rescued.sgf"), games[0]);
        }
    }
}

#[test]
fn an_archive_that_is_compared_with_is_never_an_output() {
    let scratch = Scratch::with([("archive/a.sgf", game(TREE)), ("new.sgf", game(";B[aa]"))]);
    for command in ["mend new.sgf --against", "select new.sgf --not-in"] {
        scratch.fails(&format!("{command} archive -o archive/a.sgf --overwrite"), "one of the inputs");
    }
    assert_eq!(scratch.read("archive/a.sgf"), game(TREE));
}

#[cfg(target_os = "linux")]
#[test]
fn a_replaced_file_keeps_its_access_list() {
    const LIST: &str = "system.posix_acl_access";
    let entries = [(1_u16, 6_u16, -1_i32), (2, 6, 1234), (4, 0, -1), (16, 6, -1), (32, 0, -1)];
    let entries = entries
        .map(|(kind, rights, user)| [&kind.to_le_bytes()[..], &rights.to_le_bytes(), &user.to_le_bytes()].concat());
    let list = [2_u32.to_le_bytes().to_vec(), entries.concat()].concat();
    let scratch = Scratch::with([("a.sgf", game(TREE)), ("out/a.sgf", game(TREE)), ("all.sgf", game(TREE))]);
    for (target, file) in [("--out-dir out", "out/a.sgf"), ("-o all.sgf", "all.sgf"), ("--in-place", "a.sgf")] {
        // Not every file system has such lists.
        let had = xattr::set(scratch.path(file), LIST, &list).ok().map(|()| list.clone());
        scratch.ok(&format!("fix a.sgf {target}"));
        assert_has(&scratch.read(file), &["KM[6.5]"]);
        assert_eq!(xattr::get(scratch.path(file), LIST).ok().flatten(), had);
    }
}
