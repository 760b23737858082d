//! Each node of a game's tree, with what it changes on the board.

use hyper::StatusCode;
use serde::Serialize;

use super::super::json;
use super::super::refusal::Refusal;
use crate::game::Game;
use crate::go::Color;
use crate::record::diagnostic::text::grouped;
use crate::record::replay::{Played, Replay, SeenStones};
use crate::record::sgf::{Id, value};
use crate::record::{Action, Forks, Markup, Play, Record};

const MOST_NODES: usize = 200_000;
/// Seven bytes of a record can mark a whole board, so its length is no limit.
const MOST_POINTS: usize = 1_000_000;

/// What a node may say of its move or its position, and the same with emphasis.
const REMARKS: [(Id, [&str; 2]); 9] = [
    (Id::TE, ["Good move", "Very good move"]),
    (Id::BM, ["Bad move", "Very bad move"]),
    (Id::DO, ["Doubtful move"; 2]),
    (Id::IT, ["Interesting move"; 2]),
    (Id::GB, ["Good for Black", "Very good for Black"]),
    (Id::GW, ["Good for White", "Very good for White"]),
    (Id::DM, ["Even position"; 2]),
    (Id::UC, ["Unclear position"; 2]),
    (Id::HO, ["Key position"; 2]),
];

fn remarks(record: &Record<'_>, node: usize) -> Vec<&'static str> {
    let said = |&(id, words): &(Id, [&'static str; 2])| {
        let property = record.tree.properties(node).find(|property| property.id == id)?;
        Some(words[usize::from(property.value().trim() == "2")])
    };
    REMARKS.iter().filter_map(said).collect()
}

fn ensure_small(record: &Record<'_>) -> Result<(), Refusal> {
    let values = record.tree.stored_properties().flat_map(|property| property.values());
    let mut points = values.flat_map(|raw| 0..value::rectangle(raw).map_or(1, |area| area.points().count()));
    if record.tree.nodes().len() <= MOST_NODES && points.nth(MOST_POINTS).is_none() {
        return Ok(());
    }
    let [nodes, points] = [MOST_NODES, MOST_POINTS].map(|most| grouped(most as u64));
    let message = format!("the game is too large to replay: it may have {nodes} nodes, and {points} stones and marks");
    Err(Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, message))
}

/// A game may have very many, so they are not built as JSON values.
#[derive(Serialize)]
pub struct PageNode {
    parent: Option<u32>,
    number: u32,
    r#move: Option<PageMove>,
    changes: Vec<json::PageStone>,
    captures: [u32; 2],
    /// `None` if the record does not tell.
    to_play: Option<&'static str>,
    #[serde(skip_serializing_if = "String::is_empty")]
    comment: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    marks: Vec<PageMark>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    remarks: Vec<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dimmed: Option<Vec<[u8; 2]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    is_right: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lead: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    win_rate: Option<f64>,
}

#[derive(Serialize)]
struct PageMove {
    color: &'static str,
    point: Option<[u8; 2]>,
    is_pass: bool,
}

#[derive(Default, Serialize)]
struct PageMark {
    kind: &'static str,
    point: [u8; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<[u8; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    color: Option<&'static str>,
}

/// In the order of the file, so the main line comes first and a node's first child follows it.
pub fn all(game: &Game) -> Result<Vec<PageNode>, Refusal> {
    let record = game.record();
    ensure_small(record)?;
    let tree = record.tree.nodes();
    let mut replay = Replay::default();
    replay.start(record);
    let mut seen = SeenStones::new(record.size);
    let problem = if record.is_problem() { record.problem_nodes() } else { Vec::new() };
    let mut nodes = Vec::with_capacity(tree.len());
    for (index, steps) in record.steps_by_node().enumerate() {
        let mut played = None;
        for &step in steps {
            played = replay.run_one(step).map(|moved| moved.played).or(played);
            if matches!(step.action, Action::Resume(_)) {
                seen.update(replay.board(), |_, _| {});
            }
        }
        let mut changes = Vec::new();
        seen.update(replay.board(), |point, stone| changes.push(json::stone(point, stone)));
        let line = replay.line();
        let node = game.node(index);
        let texts: Vec<_> = node.property("N").into_iter().chain(node.comment()).collect();
        let evaluation = node.evaluation();
        nodes.push(PageNode {
            parent: Some(tree[index].parent).filter(|_| index > 0),
            number: line.moves,
            r#move: played.map(page_move),
            changes,
            captures: Color::BOTH.map(|color| line.captures[color]),
            to_play: line.to_move.map(Color::letter),
            comment: texts.join("\n\n").trim().to_owned(),
            marks: node.markup().into_iter().map(page_mark).collect(),
            remarks: remarks(record, index),
            dimmed: record.dimmed(index).map(|points| points.into_iter().map(json::point).collect()),
            start: problem.get(index).map(|node| node.start),
            is_right: problem.get(index).and_then(|node| node.is_right),
            lead: evaluation.and_then(|evaluation| evaluation.lead),
            win_rate: evaluation.and_then(|evaluation| evaluation.win_rate),
        });
    }
    settle_turns(&mut nodes);
    Ok(nodes)
}

/// Where setup leaves the turn open, it is that of whoever moves next.
fn settle_turns(nodes: &mut [PageNode]) {
    for index in (0..nodes.len()).rev() {
        let child = nodes.get(index + 1).filter(|next| next.parent == Some(index as u32));
        let next_mover = child.and_then(|child| child.r#move.as_ref().map(|played| played.color).or(child.to_play));
        nodes[index].to_play = nodes[index].to_play.or(next_mover);
    }
}

fn page_move(Played { color, choice, .. }: Played) -> PageMove {
    PageMove { color: color.letter(), point: choice.point().map(json::point), is_pass: choice == Play::Pass }
}

fn page_mark(markup: Markup) -> PageMark {
    let mark = |kind, at| PageMark { kind, point: json::point(at), ..PageMark::default() };
    match markup {
        Markup::Circle(at) => mark("circle", at),
        Markup::Cross(at) => mark("cross", at),
        Markup::Selected(at) => mark("selected", at),
        Markup::Square(at) => mark("square", at),
        Markup::Triangle(at) => mark("triangle", at),
        Markup::Label(at, text) => PageMark { text: Some(text), ..mark("label", at) },
        Markup::Arrow(from, to) => PageMark { to: Some(json::point(to)), ..mark("arrow", from) },
        Markup::Line(from, to) => PageMark { to: Some(json::point(to)), ..mark("line", from) },
        Markup::Territory(at, color) => PageMark { color: Some(color.letter()), ..mark("territory", at) },
    }
}

/// The node that has this move of a variation, or of the main line.
pub fn of_move(record: &Record<'_>, wanted: u32, wanted_variation: Option<u32>) -> Option<usize> {
    let mut forks = Forks::default();
    let mut number = 0;
    let mut variation = 0;
    for step in record.main_line.iter().chain(record.variations) {
        match step.action {
            Action::Fork => forks.open(number),
            Action::Resume(fork) => {
                number = forks.resume(fork)?;
                variation += 1;
            }
            Action::Move(..) => {
                number += 1;
                if number == wanted && variation == wanted_variation.unwrap_or(0) {
                    return Some(record.tree.node_at(step.offset));
                }
            }
            Action::Set(..) | Action::Turn(_) => {}
        }
    }
    None
}
