//! All that the page needs to replay one game.

mod count;
mod nodes;

pub use count::{CountQuestion, count};

use serde::Serialize;
use serde_json::{Value, json};

use super::json;
use super::refusal::Refusal;
use crate::game::mend::{Proposal, diagnose_alone};
use crate::game::mistakes::Mistake;
use crate::game::score::Confidence;
use crate::game::{Finding, Game};
use crate::go::Color;
use crate::record::{EvaluatedMove, LARGE_MISTAKE, Record};

/// The header properties that are shown as they are written.
const DETAILS: [(&str, &str); 10] = [
    ("GN", "Name"),
    ("RO", "Round"),
    ("PC", "Place"),
    ("TM", "Time"),
    ("OT", "Overtime"),
    ("ON", "Opening"),
    ("AN", "Comments by"),
    ("SO", "Source"),
    ("CP", "Copyright"),
    ("GC", "About the game"),
];

#[derive(Serialize)]
struct PageGame {
    #[serde(flatten)]
    about: Value,
    nodes: Vec<nodes::PageNode>,
}

/// As JSON. `file` is the name that the page shows.
pub fn game(game: &Game, file: &str) -> Result<String, Refusal> {
    let nodes = nodes::all(game)?;
    let header = game.header();
    let record = game.record();
    let player = |color| json!({ "name": record.player(color), "rank": record.rank_text(color) });
    let detail = |&(name, label): &(&str, &str)| {
        game.property(name).filter(|text| !text.trim().is_empty()).map(|text| json!([label, text]))
    };
    let mistakes = game.mistakes();
    let about = json!({
        "file": file,
        "name": game.property("GN"),
        "board": json::board(header.size),
        "black": player(Color::Black),
        "white": player(Color::White),
        "date": header.date,
        "event": header.event,
        "result": header.outcome.map(|outcome| outcome.to_string()),
        "rules": header.rules.name(),
        "rules_assumed": header.rules_assumed,
        "komi": header.komi.map(|komi| komi.to_string()),
        "handicap": header.handicap,
        "details": DETAILS.iter().filter_map(detail).collect::<Value>(),
        "is_problem": record.is_problem(),
        "mistakes": mistakes.iter().map(mistake).collect::<Value>(),
        "other_drops": other_drops(record, &mistakes),
        "findings": game.findings().iter().map(|found| finding(game, found)).collect::<Value>(),
        "sgf": game.to_sgf().or_else(|_| game.to_clean_sgf()).ok(),
    });
    Ok(serde_json::to_string(&PageGame { about, nodes }).expect("plain values can be written"))
}

fn mistake(mistake: &Mistake) -> Value {
    let line: Vec<_> = mistake.line.iter().map(|(_, point)| point.map(json::point)).collect();
    json!({ "node": mistake.node, "loss": mistake.loss, "win_rate_loss": mistake.win_rate_loss, "line": line })
}

/// The table leaves out a lapse's repeats and the engine's own choices, but they show on the graph and get clicked.
fn other_drops(record: &Record<'_>, mistakes: &[Mistake]) -> Value {
    let drop = |played: &EvaluatedMove| {
        let is_listed = mistakes.binary_search_by_key(&played.node, |mistake| mistake.node).is_ok();
        let cost = played.cost.as_ref().filter(|cost| !is_listed && cost.loss() >= Some(LARGE_MISTAKE))?;
        let line: Vec<_> = cost.line.first().map(|point| point.map(json::point)).into_iter().collect();
        Some(json!({ "node": played.node, "loss": cost.loss(), "win_rate_loss": cost.win_rate_loss(), "line": line }))
    };
    record.evaluated_moves().iter().filter_map(drop).collect()
}

fn finding(game: &Game, finding: &Finding) -> Value {
    json!({
        "code": finding.code.name(),
        "severity": finding.severity.name(),
        "message": finding.message,
        "line": finding.line,
        "move": finding.move_number,
        "node": finding.move_number.and_then(|number| nodes::of_move(game.record(), number, finding.variation)),
        "point": finding.point.map(json::point),
    })
}

/// What `mend` proposes. It can take seconds, so it is asked for apart from the game.
pub fn proposals(game: &Game) -> Value {
    let proposal = |proposal: &Proposal| {
        json!({
            "message": proposal.message,
            "confidence": proposal.confidence.map(Confidence::name),
            "node": proposal.number.and_then(|number| nodes::of_move(game.record(), number, None)),
            "point": proposal.point.map(json::point),
            "proposed": proposal.proposed.map(json::point),
        })
    };
    diagnose_alone(&game.view()).iter().flat_map(|diagnosis| &diagnosis.proposals).map(proposal).collect()
}
