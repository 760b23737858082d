//! The real engine, where `SGFKIT_KATAGO` has its command, such as `katago analysis -model FILE`.

use crate::support::*;

#[test]
#[ignore = "needs KataGo, and its command in SGFKIT_KATAGO"]
fn katago_finds_the_stone_in_the_corner() {
    let command = std::env::var("SGFKIT_KATAGO").expect("SGFKIT_KATAGO has the command");
    let review = format!("review a.sgf --in-place --jobs 1 --engine {}", shlex::try_quote(&command).unwrap());
    let scratch = Scratch::with([("a.sgf", game("RU[Chinese]KM[7];B[ee];W[aa];B[cd];W[ge];B[ii]"))]);
    // One visit has no line, so the move comes from the policy.
    for visits in [1, 8] {
        scratch.ok(&format!("{review} --visits {visits}"));
        let figure = |column| -> Vec<f64> {
            scratch.table("export a.sgf --table moves", column).iter().map(|cell| cell.parse().unwrap()).collect()
        };
        assert!(figure("lead")[1] > 4.0 && figure("win_rate")[1] > 0.8, "{}", scratch.read("a.sgf"));
        assert!(figure("loss")[1] > 4.0 && figure("loss")[4] > 2.0, "{}", scratch.read("a.sgf"));
        assert_has(&scratch.read("a.sgf"), &["[engine:KataGo 1.", "BM[2]", "[line:"]);
        assert!(scratch.rows("validate a.sgf --strict").is_empty());
    }
}

#[test]
#[ignore = "needs KataGo, and its command in SGFKIT_KATAGO"]
fn katago_sees_that_a_pass_loses_under_tromp_taylor_rules() {
    let command = std::env::var("SGFKIT_KATAGO").expect("SGFKIT_KATAGO has the command");
    let engine = shlex::try_quote(&format!("{command} -override-config numSearchThreads=2")).unwrap().into_owned();
    let scratch = Scratch::with([("a.sgf", game(&format!("RU[Tromp-Taylor]KM[7]{WALLS};B[de];W[be];B[];W[]")))]);
    scratch.ok(&format!("review a.sgf --in-place --jobs 1 --visits 30 --engine {engine}"));
    let losses = scratch.table("export a.sgf --table moves", "loss");
    let [first, second] = [20, 21].map(|pass| losses[pass].parse::<f64>().unwrap());
    assert!(first > 20.0 && second < 2.0, "{losses:?}");
}
