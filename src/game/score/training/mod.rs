//! The examples that the networks are trained on. `tools/README.md` says how they are used.

mod example;

use example::{Example, Label};

use std::collections::HashMap;
use std::io::Write;

use fastrand::Rng;

use super::confidence::is_unfinished;
use super::finish::{Endings, Finished};
use super::life::{Evidence, Judgement, PLAYOUTS};
use super::net::Features;
use super::tally::Terms;
use super::{Count, DeadFrom, FinalBoard, Scorer, named_stones};
use crate::go::{Counting, PointSet, Sandbox, Score};
use crate::record::replay::ReplayCursor;
use crate::record::{Play, Record};

/// A count that is further than this from the recorded result shows that its labels are wrong.
const MOST_ERROR: Score = Score::whole(2);
/// How many earlier positions a game gives, and how far back they go.
const REWINDS: u32 = 14;
const MOST_MOVES_BACK: f32 = 110.0;
/// There are many of them, and noise in their features does no harm.
const PLAYOUTS_WHEN_REWOUND: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExampleKind {
    /// The count of each game, as a line of JSON for tools/label.py
    Counts,
    /// Positions from the endgame, with the next move and what became of each point
    Endgames,
    /// Final positions, with their dead stones and the error of the search that finishes them
    Ends,
}

/// The dead stones of games, by the games' names.
pub type DeadLists = HashMap<String, Vec<String>>;

/// Appends the examples that a counted game gives, if it gives any.
pub fn write_examples(subject: ExampleKind, lists: &DeadLists, name: &str, record: &Record<'_>, out: &mut Vec<u8>) {
    match subject {
        ExampleKind::Counts => write_count(lists, name, record, out),
        ExampleKind::Endgames => LabelledGame::of(lists, name, record).and_then(|game| game.write_endgames(out)),
        ExampleKind::Ends => LabelledGame::of(lists, name, record).map(|game| game.write_end(out)),
    };
}

fn write_count(lists: &DeadLists, name: &str, record: &Record<'_>, out: &mut Vec<u8>) -> Option<()> {
    let told = |given: &Vec<_>| Scorer { dead_from: Some(DeadFrom::Given), given: given.clone(), ..Scorer::default() };
    let count = lists.get(name).map_or_else(Scorer::default, told).count(record).ok()?;
    let error = record.outcome?.lead()? - count.outcome.lead()?;
    let size = record.size;
    let stone = |point| Some([count.board.position[point]?.letter().to_owned(), size.name(point)]);
    let lead_on_board = count.tally.on_board(Counting::Territory) - count.board.line.captures.lead();
    let row = serde_json::json!({
        "name": name,
        "error": error.to_f64(),
        "is_marked": count.dead_from == DeadFrom::Marks,
        "dead": count.dead.iter().map(|point| size.name(point)).collect::<Vec<_>>(),
        "size": [size.columns(), size.rows()],
        "stones": size.points().filter_map(stone).collect::<Vec<_>>(),
        "to_move": count.board.to_move().letter(),
        "even_komi": lead_on_board + error.quarters() / 4,
    });
    writeln!(out, "{row}").ok()
}

/// A game whose dead stones and result are known.
struct LabelledGame<'a> {
    name: &'a str,
    record: &'a Record<'a>,
    board: FinalBoard,
    terms: Terms,
    recorded: Score,
    dead: PointSet,
    endings: Option<Endings>,
}

impl<'a> LabelledGame<'a> {
    fn of(lists: &DeadLists, name: &'a str, record: &'a Record<'a>) -> Option<LabelledGame<'a>> {
        let recorded = record.outcome?.lead()?;
        let replay = ReplayCursor::at_end(record).into_replay();
        let board = FinalBoard::new(record, &replay);
        let terms = Terms::of(record, replay.line());
        let dead = match record.marks() {
            Some(marks) => Count::from_marks(board.clone(), replay.board().stones(), &marks, terms).dead,
            None => named_stones(&board.position, lists.get(name)?).ok()?,
        };
        let endings = board.needs_finishing.then(|| Endings::play(&board, &dead));
        Some(LabelledGame { name, record, board, terms, recorded, dead, endings })
    }

    /// What Black's lead lacks of the recorded one.
    fn error(&self, finished: &Finished) -> Score {
        self.recorded - finished.tally(self.terms.rules).lead(&self.terms)
    }

    /// The ending that comes closest to the recorded result.
    fn finished(&self) -> Finished {
        let closest = self.endings.iter().flat_map(Endings::all).min_by_key(|finished| self.error(finished).abs());
        closest.cloned().unwrap_or_else(|| Finished::as_it_stands(&self.board, &self.dead))
    }

    fn write_end(&self, out: &mut Vec<u8>) {
        let mut sandbox = Sandbox::new(&self.board.position);
        let finished = self.finished();
        let evidence = Evidence::gather(&mut sandbox, &self.board, PLAYOUTS, 0);
        let is_known = !self.board.needs_finishing || self.error(&finished).abs() <= MOST_ERROR;
        let label = |&node| {
            let color = sandbox.stone(node).filter(|_| is_known);
            let owner = color.map(|color| if self.dead.contains(node) { color.opponent() } else { color });
            Label { owner, ..Label::of(&sandbox, node, &finished.map) }
        };
        let labels = evidence.graph.nodes.iter().map(label).collect();
        let finishing = self.finishing(&sandbox, &evidence);
        Example { name: self.name, evidence, labels, finishing }.write(out);
    }

    /// It starts from the estimate, as it will in use, so that the network learns to doubt that too.
    fn finishing(&self, sandbox: &Sandbox, evidence: &Evidence) -> Option<(Features, i32)> {
        let known = self.endings.as_ref().filter(|_| self.board.counting == Counting::Territory)?;
        let dead = Judgement::new(sandbox, evidence).dead;
        let other = (dead != self.dead).then(|| Endings::play(&self.board, &dead));
        let endings = other.as_ref().unwrap_or(known);
        let error = self.error(endings.likeliest());
        error.is_whole().then(|| (endings.describe(&self.board, &dead, &evidence.graph), error.quarters() / 4))
    }

    fn write_endgames(&self, out: &mut Vec<u8>) -> Option<()> {
        let finished = self.finished();
        let board = &self.board;
        // Under area rules needless moves are free, and stones that the players forgot to mark look like seki.
        let is_careless = !board.needs_finishing && (board.counting == Counting::Area || !finished.map.seki.is_empty());
        if is_careless || self.error(&finished).abs() > MOST_ERROR || is_unfinished(&board.position, &self.dead) {
            return None;
        }
        let played = board.moves.iter().position(|&played| played == Play::Pass).unwrap_or(board.moves.len());
        let mut rng = Rng::with_seed(xxhash_rust::xxh3::xxh3_64(self.name.as_bytes()));
        for index in 0..REWINDS {
            let share = (index as f32 + rng.f32()) / REWINDS as f32;
            let moves_left = 1 + index as usize + (share * share * (MOST_MOVES_BACK - REWINDS as f32)) as usize;
            let number = played.checked_sub(moves_left).filter(|&number| 2 * number > played)?;
            let earlier = FinalBoard::new(self.record, ReplayCursor::after_move(self.record, number as u32).replay());
            let mut sandbox = Sandbox::new(&earlier.position);
            let evidence = Evidence::gather(&mut sandbox, &earlier, PLAYOUTS_WHEN_REWOUND, moves_left);
            let next = board.moves[number].point();
            let label = |&node| Label {
                next_mover: Some(earlier.to_move()).filter(|_| next == Some(node)),
                ..Label::of(&sandbox, node, &finished.map)
            };
            let labels = evidence.graph.nodes.iter().map(label).collect();
            Example { name: self.name, evidence, labels, finishing: None }.write(out);
        }
        Some(())
    }
}
