//! Runs that end early, and training batches. `python/tests` holds every plane to a naive board.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use sgfkit::errors::RunErrorKind;
use sgfkit::positions::Plane;
use sgfkit::rewrite::RejectRow;
use sgfkit::*;

fn corpus_of(sgf: &str, jobs: usize) -> (tempfile::TempDir, Corpus) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.sgf"), sgf).unwrap();
    let mut options = CorpusOptions::default();
    options.paths.push(folder.path().to_owned());
    options.jobs = NonZeroUsize::new(jobs);
    let corpus = Corpus::open(options).unwrap();
    (folder, corpus)
}

#[test]
fn a_stop_ends_a_run_with_an_error() {
    for jobs in [1, 3] {
        let (_folder, corpus) = corpus_of(&"(;SZ[9];B[ee])".repeat(5000), jobs);
        let stop = Stop::default();
        let mut games = 0;
        let each = |()| {
            games += 1;
            stop.request();
            ControlFlow::Continue(())
        };
        assert_eq!(corpus.stopped_by(&stop).map(drop, each).unwrap_err().kind(), RunErrorKind::Stopped);
        assert!(games < 100);
        assert_eq!(corpus.games().count(), 5000);
    }
}

#[test]
fn a_panic_on_a_thread_reaches_the_caller_and_leaves_no_gap() {
    let (_folder, corpus) = corpus_of(&"(;SZ[9];B[ee])".repeat(5000), 2);
    let mut numbers = Vec::new();
    let number =
        |game: Result<Game, ReadError>| Some(game.unwrap().number()).filter(|number| number % 100 > 0).unwrap();
    let each = |number| {
        numbers.push(number);
        ControlFlow::Continue(())
    };
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| corpus.map(number, each))).is_err());
    assert!(numbers.len() < 100 && numbers.iter().copied().eq(1..=numbers.len() as u32));
}

#[test]
fn positions_come_with_their_targets_and_the_other_games_with_their_reasons() {
    let sgf = "(;SZ[3];B[aa];W[aa])(;SZ[3]HA[2]AB[aa][cc]RE[W+1.5];W[bb];B[];W[ba])(;SZ[9];B[aa])(;SZ[3])(;GM[2])";
    let (_folder, corpus) = corpus_of(sgf, 2);
    let mut options = PositionOptions::default();
    options.size = Size::new(3, 3);
    options.planes = Plane::named("opponent").unwrap();
    options.batch_size = NonZeroUsize::new(2).unwrap();
    let mut batches = Vec::new();
    let take = |batch| {
        batches.push(batch);
        Ok(())
    };
    let summary = positions(&corpus, &options, take).unwrap();
    assert_eq!(batches[0].planes, [1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0]);
    assert_eq!((&batches[0].moves[..], &batches[1].moves[..]), (&[4, 9][..], &[1][..]));
    assert_eq!(batches[0].outcomes, [Some(1), Some(-1)]);
    assert_eq!((summary.positions, &batches[1].games[..]), (3, &[1][..]));

    let mut listed = Vec::new();
    let add = |row: &RejectRow<'_>, reasons: &mut Vec<_>| reasons.push(row.reason.to_owned());
    let take = |reasons| {
        listed.extend(reasons);
        Ok(())
    };
    position_rejects(&corpus, &options, add, take).unwrap();
    assert_eq!(listed, ["illegal-move", "other-size", "no-moves", "unreadable"]);
    assert!(summary.left_out.len() == 4 && listed.iter().all(|reason| summary.left_out[reason.as_str()] == 1));
}

#[test]
fn a_saved_game_is_the_same_game() {
    let reader = Reader::new().strict().rules(RuleSet::NewZealand).ignore(Code::Ko).split("0:1:0".parse().unwrap());
    for folder in ["fixtures/quirks", "fixtures/findings"] {
        let games: Vec<_> = reader.read_path(folder).flatten().collect();
        assert!(games.len() > 20);
        for game in games {
            let again = Game::from_saved(&game.to_saved()).unwrap();
            assert_eq!(format!("{:?}", again.row()), format!("{:?}", game.row()));
            assert_eq!((again.findings(), again.to_sgf()), (game.findings(), game.to_sgf()));
        }
    }
    assert_eq!(Game::from_saved(b"(;B[aa])\n").unwrap_err(), RestoreError);
}
