//! A corpus, and each workflow over it.

use std::ops::ControlFlow;
use std::path::Path;

use sgfkit::edit::{Change, NodePart};
use sgfkit::errors::RunErrorKind;
use sgfkit::input::{ConfigFile, WantedName};
use sgfkit::rewrite::Target;
use sgfkit::score::{DeadFrom, Scored};
use sgfkit::search::{Pattern, Search, SearchScope};
use sgfkit::select::parse_template;
use sgfkit::stats::{By, Ranking};
use sgfkit::validate::BaselineUse;
use sgfkit::*;

const WALLS: &str =
    ";B[ea];W[fa];B[eb];W[fb];B[ec];W[fc];B[ed];W[fd];B[ee];W[fe];B[ef];W[ff];B[eg];W[fg];B[eh];W[fh];B[ei];W[fi]";

/// A counted game twice, an illegal game, and a file that is no game.
fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let counted = format!("(;FF[4]SZ[9]KM[6.5]RU[Japanese]PB[Ann]PW[Bea]RE[B+2.5]{WALLS};B[];W[])");
    let illegal = "(;FF[4]SZ[9]PB[Cy]DT[2020/01/02];B[cc];W[gg];B[cg];W[gg])";
    for (name, text) in [("a.sgf", &*counted), ("b.sgf", &counted), ("c.sgf", illegal), ("d.sgf", "<html>")] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn corpus(folder: &Path, change: impl FnOnce(&mut CorpusOptions)) -> Corpus {
    let mut options = CorpusOptions::default();
    options.paths.push(folder.to_owned());
    change(&mut options);
    Corpus::open(options).unwrap()
}

#[test]
fn a_corpus_filters_and_drops_duplicates() {
    let folder = folder();
    let all = corpus(folder.path(), |_| {});
    assert_eq!(all.games().map(|game| game.is_ok()).collect::<Vec<_>>(), [true, true, true, false]);
    let some = corpus(folder.path(), |options| {
        options.unique = true;
        options.filter.player.push(WantedName::new("ann"));
    });
    let mut names = Vec::new();
    let totals = some.map(
        |game| game.unwrap().header().white.name.clone(),
        |name| {
            names.push(name);
            ControlFlow::Continue(())
        },
    );
    let totals = totals.unwrap();
    assert_eq!((names, totals.games, totals.filtered, totals.duplicates), (vec!["Bea".to_owned()], 4, 2, 1));
    assert_eq!(Corpus::new([folder.path().join("none")]).unwrap_err().kind(), RunErrorKind::NotFound);
}

#[test]
fn a_baseline_is_written_and_read() {
    let folder = folder();
    let corpus = corpus(folder.path(), |_| {});
    let path = folder.path().join("known.jsonl");
    let mut options = ValidateOptions::default();
    let worst = |options: &ValidateOptions| validate(&corpus, options, |_| Ok(())).unwrap().worst();
    assert_eq!(worst(&options), Some(Severity::Error));
    options.baseline = BaselineUse::Write(path.clone());
    assert_eq!(worst(&options), None);
    options.baseline = BaselineUse::Read(path);
    assert_eq!(worst(&options), None);
}

#[test]
fn the_workflows_give_typed_rows() {
    let folder = folder();
    let corpus = corpus(folder.path(), |_| {});

    let mut options = ScoreOptions::default();
    options.komi.push("9.5".parse().unwrap());
    let mut results = Vec::new();
    let add = |scored: &Scored<'_>, found: &mut Vec<_>| found.extend(scored.row().rescored.map(|it| it.to_string()));
    score(&corpus, &options, add, |found| {
        results.extend(found);
        Ok(())
    })
    .unwrap();
    assert_eq!(results[..2], ["W+0.5", "W+0.5"]);

    let mut kept = Vec::new();
    let found = dedupe(&corpus, |row| {
        kept.push(row.keep);
        Ok(())
    });
    assert_eq!((found.unwrap().groups, kept), (1, vec![true, false]));

    let found = propose(&corpus, &MendOptions::default(), |_, _: &mut ()| {}, Ok).unwrap();
    assert_eq!(found.miscopied, 1);

    let wall = Search::new(Pattern::from_diagram(b"X O\nX O").unwrap(), SearchScope::default());
    let found = search(&corpus, &wall, |_, _: &mut ()| {}, Ok).unwrap();
    assert_eq!((found.games(), found.searched), (1, 2));

    let mut options = StatsOptions::default();
    options.by.push(By::Player);
    let figures = stats(&corpus, &options).unwrap();
    let first = &figures.rows(&Ranking::default())[0];
    assert_eq!((first.values[0].to_string(), first.totals.wins), ("Ann".to_owned(), 1));
}

#[test]
fn the_workflows_that_write_never_replace_their_input() {
    let folder = folder();
    let out = tempfile::tempdir().unwrap();
    let corpus = corpus(folder.path(), |options| options.unique = true);
    let mut options = SelectOptions::default();
    options.only_valid = true;
    options.target = Target::File(out.path().join("kept.sgf"));
    let mut reasons = Vec::new();
    let done = select(&corpus, &options, |row| {
        reasons.push(row.reason.to_owned());
        Ok(())
    });
    assert_eq!((done.unwrap().kept, reasons.join(" ")), (1, "duplicate invalid unreadable".to_owned()));
    options.target = Target::File(folder.path().join("a.sgf"));
    assert_eq!(select(&corpus, &options, |_| Ok(())).unwrap_err().kind(), RunErrorKind::Refused);

    let mut rewriting = RewriteOptions::default();
    rewriting.target = Target::Folder(out.path().to_owned());
    fix(&corpus, &[Code::NonstandardDate], &rewriting, |_| Ok(())).unwrap();
    assert!(std::fs::read_to_string(out.path().join("c.sgf")).unwrap().contains("DT[2020-01-02]"));
    let no_moves = [Change::Strip(vec![NodePart::Named("B".to_owned())])];
    assert_eq!(edit(&corpus, &no_moves, &rewriting, |_| Ok(())).unwrap_err().kind(), RunErrorKind::Refused);
}

#[test]
fn a_filter_leaves_the_baseline_of_other_games_alone() {
    let folder = tempfile::tempdir().unwrap();
    let [games, baseline] = ["games.sgf", "baseline.jsonl"].map(|name| folder.path().join(name));
    std::fs::write(&games, "(;SZ[9];B[cc];W[cc])(;SZ[13];B[dd];W[dd])").unwrap();
    let run = |usage: BaselineUse, size: Option<Size>| {
        let mut options = ValidateOptions::default();
        options.baseline = usage;
        let mut findings = 0;
        let corpus = corpus(&games, |options| options.filter.size.extend(size));
        validate(&corpus, &options, |games| {
            findings += games.iter().flat_map(|game| game.rows()).count();
            Ok(())
        })
        .unwrap();
        findings
    };
    run(BaselineUse::Write(baseline.clone()), None);
    assert_eq!(run(BaselineUse::Read(baseline.clone()), Size::new(9, 9)), 0);
    run(BaselineUse::Write(baseline.clone()), Size::new(9, 9));
    assert_eq!(run(BaselineUse::Read(baseline), None), 0);
}

#[test]
fn options_that_would_do_harm_or_nothing_are_refused() {
    let folder = folder();
    let elsewhere = tempfile::tempdir().unwrap();
    let config = elsewhere.path().join("sgfkit.toml");
    std::fs::write(&config, "strict = true").unwrap();
    let games = corpus(folder.path(), |options| options.config = ConfigFile::At(config.clone()));
    let selected = |name: &str, change: fn(&mut SelectOptions)| {
        let mut options = SelectOptions::default();
        options.target = Target::File(elsewhere.path().join(name));
        change(&mut options);
        select(&games, &options, |_| Ok(())).unwrap_err().to_string()
    };
    assert!(selected("sgfkit.toml", |_| {}).contains("is the configuration"));
    assert!(selected("all.zip", |_| {}).contains("named like an archive"));
    assert!(selected("all.sgf", |options| options.fills_headers = true).contains("must be unique"));
    assert!(selected("all.sgf", |options| options.name = parse_template("{black}").ok()).contains("in a folder"));

    let scored = |change: fn(&mut ScoreOptions)| {
        let mut options = ScoreOptions::default();
        change(&mut options);
        score(&games, &options, |_, _: &mut ()| {}, Ok).unwrap_err().to_string()
    };
    assert!(scored(|options| options.scorer.given.push("A1".into())).contains("from elsewhere"));
    assert!(scored(|options| options.scorer.dead_from = Some(DeadFrom::Engine)).contains("there is none"));
}

#[test]
fn select_counts_the_duplicates_that_it_leaves_out() {
    let [folder, out] = [folder(), tempfile::tempdir().unwrap()];
    let mut options = SelectOptions::default();
    options.target = Target::File(out.path().join("all.sgf"));
    let summary = select(&corpus(folder.path(), |options| options.unique = true), &options, |_| Ok(())).unwrap();
    assert_eq!(summary.totals.duplicates, 1);
}
