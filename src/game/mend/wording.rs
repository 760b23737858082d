//! Faults and changes in words.

use super::change::MoveChange;
use super::count::CountFit;
use super::line::MainLine;
use super::ranking::Explanation;
use super::referee::Faults;
use crate::go::Outcome;
use crate::record::Play;
use crate::record::diagnostic::Code;

pub fn fault(line: &MainLine, faults: Faults) -> String {
    let what = match faults.kind.code() {
        Code::OccupiedPoint => "is on a stone",
        Code::Suicide => "is suicide",
        Code::Ko => "retakes a ko at once",
        Code::Superko => "repeats a position",
        _ => "is not on the board",
    };
    let later = match faults.count - 1 {
        0 => String::new(),
        1 => ", and 1 later move is illegal".to_owned(),
        count => format!(", and {count} later moves are illegal"),
    };
    format!("{} {what}{later}", recorded(line, faults.first as u32 + 1))
}

pub fn explanation(line: &MainLine, explanation: &Explanation, result: Option<Outcome>) -> String {
    let mut clauses: Vec<_> = explanation.changes.iter().map(|&each| change(line, each)).collect();
    if explanation.likeliest_place != explanation.changes[0].number() {
        clauses[0] += &format!(", most likely before move {}", explanation.likeliest_place);
    }
    let count = match explanation.count.zip(result) {
        Some(((count, CountFit::Exact), _)) => format!("; the board then counts to {count}, as recorded"),
        Some(((count, _), result)) => format!("; the board then counts to {count}, but {result} is recorded"),
        None => String::new(),
    };
    clauses.join("; also, ") + &count
}

pub fn change(line: &MainLine, change: MoveChange) -> String {
    let name = |point| line.size.name(point);
    match change {
        MoveChange::Move { number, to } => format!("{} belongs on {}", recorded(line, number), name(to)),
        MoveChange::MoveKo { number, last, to } => {
            let (color, play) = line.moves[number as usize - 1];
            let earlier = (number..last).filter(|&other| line.moves[other as usize - 1] == (color, play));
            let earlier: Vec<_> = earlier.map(|number| number.to_string()).collect();
            format!("{color} {} and {last}{} belong on {}", earlier.join(", "), place(line, play), name(to))
        }
        MoveChange::Swap { first, second } => {
            format!("{} and {} have each other's numbers", recorded(line, first), recorded(line, second))
        }
        MoveChange::Insert { number, play: Play::Unknown, answer: Some(Play::Unknown), .. } => {
            format!("a ko threat and its answer are missing before move {number}")
        }
        MoveChange::Insert { number, answer, .. } => {
            let moves = change.inserted().map(|(color, play)| match play.point() {
                Some(point) => format!("{color} {}", name(point)),
                None => format!("a {color} move"),
            });
            let verb = if answer.is_some() { "are" } else { "is" };
            format!("{} {verb} missing before move {number}", moves.collect::<Vec<_>>().join(" and "))
        }
        MoveChange::Remove { first, last } => {
            let run = &line.moves[first as usize - 1..last as usize];
            match (first == last, line.moves[..first as usize - 1].ends_with(run)) {
                (true, true) => format!("{} repeats the move before it", recorded(line, first)),
                (true, false) => format!("{} does not belong", recorded(line, first)),
                (false, true) => format!("moves {first} to {last} repeat the {} moves before them", run.len()),
                (false, false) => format!("moves {first} to {last} do not belong"),
            }
        }
        MoveChange::Cut { first } => format!("the game ends with move {}, and the rest does not belong", first - 1),
    }
}

/// As in `Black 101 at Q16`.
fn recorded(line: &MainLine, number: u32) -> String {
    let (color, play) = line.moves[number as usize - 1];
    format!("{color} {number}{}", place(line, play))
}

fn place(line: &MainLine, play: Play) -> String {
    match play {
        Play::Stone(point) => format!(" at {}", line.size.name(point)),
        Play::Pass => " (a pass)".to_owned(),
        Play::OffBoard(_) | Play::Unreadable | Play::Unknown => String::new(),
    }
}
