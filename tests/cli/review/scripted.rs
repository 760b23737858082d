//! An analysis engine for the tests, which can also misbehave. It is this test program, started once more.
//!
//! Black leads by 6.5 less the komi, and a stone in column A costs its player as many points as the number of its row.
//! The engine always wants to play along the right edge of a 9x9 board. It logs each query in `queries.jsonl`.

use std::fs::File;
use std::io::{Write, stdin};

use serde_json::{Value, json};

use crate::support::*;

/// The flags that make sgfkit use it. The `habits` are words that [`serve`] looks for.
pub fn engine(habits: &str) -> String {
    let program = std::env::current_exe().unwrap().display().to_string();
    let command = format!("\"{program}\" --exact review::scripted::serve --ignored --nocapture scripted {habits}");
    format!("--engine {}", shlex::try_quote(&command).unwrap())
}

/// The games that the engine has been sent since the last call.
pub fn queries(scratch: &Scratch) -> Vec<Value> {
    let log = std::fs::read_to_string(scratch.path("queries.jsonl")).unwrap_or_default();
    _ = std::fs::remove_file(scratch.path("queries.jsonl"));
    log.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn has(habit: &str) -> bool {
    std::env::args().any(|word| word == habit)
}

/// The number in a habit such as `dies-after=2`.
fn number(habit: &str) -> Option<usize> {
    std::env::args().find_map(|word| word.strip_prefix(habit)?.strip_prefix('=')?.parse().ok())
}

fn answer(query: &Value, turn: usize) -> Value {
    let moves = &query["moves"].as_array().unwrap()[..turn];
    let gain = |played: &Value| {
        let row: f64 = played[1].as_str().unwrap().strip_prefix('A').map_or(0.0, |row| row.parse().unwrap());
        if played[0] == "B" { -row } else { row }
    };
    let lead = 6.5 - query["komi"].as_f64().unwrap() + moves.iter().map(gain).sum::<f64>();
    // From move 3 to move 14, whoever is to move could gain 10 points at C3.
    let is_overlooked = has("overlooked") && (2..14).contains(&turn);
    let lead = lead + if is_overlooked { [10.0, -10.0][turn % 2] } else { 0.0 };
    let points_of_a_sure_win = if has("is-sharp") { 20.0 } else { 100.0 };
    // As KataGo does by default, it reports from the side to move unless it is told otherwise.
    let is_whites_turn = moves.last().map_or(query["initialPlayer"] == "W", |last| last[0] == "B");
    let is_turned = is_whites_turn && query["overrideSettings"]["reportAnalysisWinratesAs"] != "BLACK";
    let lead = if is_turned { -lead } else { lead };
    let line = if query["maxVisits"].as_u64() > Some(100) { ["J1", "J2", "J2"] } else { ["J9", "J8", "J7"] };
    let line = if is_overlooked { ["C3", "C2", "B2"] } else { line };
    json!({
        "id": query["id"],
        "isDuringSearch": false,
        "turnNumber": turn,
        "rootInfo": {"winrate": (0.5 + lead / points_of_a_sure_win).clamp(0.0, 1.0), "scoreLead": lead},
        "moveInfos": [{"order": 1, "pv": ["H1"]}, {"order": 0, "pv": line}],
    })
}

fn replies(query: &Value) -> Vec<Value> {
    if has("refuses-small-komi") && query["komi"] == 0.5 {
        return vec![json!({"id": query["id"], "field": "komi", "error": "Too small"})];
    }
    let turns = query["analyzeTurns"].as_array().unwrap().iter();
    let mut replies: Vec<_> = turns.map(|turn| answer(query, turn.as_u64().unwrap() as usize)).collect();
    if has("chatters") {
        let early = json!({"winrate": 0.0, "scoreLead": -99.0});
        let noise = [
            json!({"id": query["id"], "field": "rules", "warning": "Odd \u{1b}rules"}),
            json!({"id": query["id"], "isDuringSearch": true, "turnNumber": 1, "rootInfo": early}),
            json!({"id": query["id"], "turnNumber": 9999, "rootInfo": early}),
            json!({"id": "nobody", "turnNumber": 1, "rootInfo": early}),
            replies[0].clone(),
        ];
        replies.splice(0..0, noise);
    }
    replies
}

#[test]
#[ignore = "it is the engine that other tests start"]
fn serve() {
    if !has("scripted") {
        return;
    }
    // The line that names this test is still open.
    println!();
    std::fs::write("engine.pid", std::process::id().to_string()).unwrap();
    let mut held = Vec::new();
    let mut games = 0;
    for line in stdin().lines().map(Result::unwrap) {
        let query: Value = serde_json::from_str(&line).unwrap();
        if query["action"].is_string() {
            let models = json!([{"internalName": "net]1"}]);
            match has("is-old") {
                true => println!("{}", json!({"error": "'action' field must be 'query_version' or 'terminate'"})),
                false => println!("{}", json!({"id": query["id"], "version": "9.9", "models": models})),
            }
            continue;
        }
        let mut log = File::options().create(true).append(true).open("queries.jsonl").unwrap();
        log.write_all(format!("{line}\n").as_bytes()).unwrap();
        if number("dies-after") == Some(games) {
            println!("{}", replies(&query)[0]);
            eprintln!("Loading\nOut of memory");
            std::process::exit(1);
        } else if number("hangs-after") == Some(games) {
            eprintln!("Thinking");
            loop {
                println!("still here");
                std::thread::sleep(std::time::Duration::from_millis(20));
            }
        } else if number("raves-after") == Some(games) {
            println!("{}", json!({"id": query["id"], "turnNumber": 0, "rootInfo": {"winrate": 7, "scoreLead": 0}}));
        } else if number("stammers-after") == Some(games) {
            println!(r#"{{"id": {}, "turnNumber": 0, "rootInfo": {{"winrate": NaN}}}}"#, query["id"]);
        }
        games += 1;
        held.extend(replies(&query));
        match number("waits-for") {
            Some(wanted) if games < wanted => continue,
            Some(_) => held.reverse(),
            None => {}
        }
        held.drain(..).for_each(|reply| println!("{reply}"));
    }
}
