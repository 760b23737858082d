//! Turns what the replay notices into findings.

use crate::go::{Foul, KoRule, Outcome, Victory};
use crate::record::diagnostic::{Code, Findings, Place, Severity};
use crate::record::replay::{Observer, Played, Violation};
use crate::record::sgf::Id;
use crate::record::{Action, Play, Record, Step};

pub struct FoulReporter<'a> {
    pub record: &'a Record<'a>,
    pub findings: &'a mut Findings,
    pub is_main_line: bool,
    /// Where forfeits are allowed, the [`forfeiting_move`]. If it is illegal, that is only a note.
    pub forfeiting_move: Option<u32>,
}

/// Whether a finding with this code is about a move that cannot be played.
pub fn is_illegal_move(code: Code) -> bool {
    matches!(code, Code::OccupiedPoint | Code::Suicide | Code::Ko | Code::Superko | Code::OffBoard | Code::BadMove)
}

/// The number of the main line's last stone, if the result is a forfeit by its player.
pub fn forfeiting_move(record: &Record<'_>) -> Option<u32> {
    let Some(Outcome::Win(winner, Victory::Forfeit)) = record.outcome else { return None };
    let is_stone = |step: &Step| matches!(step.action, Action::Move(_, played) if played != Play::Pass);
    let until_last = &record.main_line[..=record.main_line.iter().rposition(is_stone)?];
    let is_losers = matches!(until_last.last()?.action, Action::Move(color, Play::Stone(_)) if color != winner);
    is_losers.then(|| until_last.iter().filter(|step| step.action.is_move()).count() as u32)
}

impl Observer for FoulReporter<'_> {
    #[cold]
    fn violation(&mut self, played: Played, violation: Violation) {
        let Played { color, number, .. } = played;
        let point = played.choice.point();
        let place = Place { offset: played.offset, move_number: Some(number), point };
        let usual = match self.is_main_line {
            true if self.forfeiting_move == Some(number) => Severity::Note,
            true => Severity::Error,
            false => Severity::Warning,
        };
        let forfeited = self.record.outcome == Some(Outcome::Win(color.opponent(), Victory::Forfeit));
        let remark = match forfeited && self.is_main_line {
            true => "; RE is a forfeit by this player, so the record is probably faithful",
            false => "",
        };
        let rules = self.record.rules;
        let size = self.record.size;
        let mut add =
            |severity, code, message: std::fmt::Arguments<'_>| self.findings.add_as(severity, code, place, message);
        match violation {
            Violation::Foul(Foul::Occupied(stone)) => {
                add(usual, Code::OccupiedPoint, format_args!("{color} plays on a {stone} stone{remark}"))
            }
            Violation::Foul(Foul::Suicide { stones: 1 }) => {
                add(usual, Code::Suicide, format_args!("{color}'s stone has no liberty{remark}"))
            }
            Violation::Foul(Foul::Suicide { stones }) => {
                add(
                    usual,
                    Code::Suicide,
                    format_args!("{color} takes the last liberty of {stones} own stones{remark}"),
                );
            }
            Violation::Foul(Foul::Ko) => add(usual, Code::Ko, format_args!("{color} retakes the ko at once{remark}")),
            Violation::Foul(Foul::Superko { repeats, is_certain }) => {
                let when = if repeats == 0 { "before move 1".to_owned() } else { format!("after move {repeats}") };
                let rule = match rules.ko {
                    KoRule::Simple => "some rules forbid",
                    KoRule::Positional => "positional superko forbids",
                    KoRule::Situational => "situational superko forbids",
                    KoRule::NaturalSituational => "natural situational superko forbids",
                };
                let severity = if is_certain { usual } else { usual.min(Severity::Warning) };
                add(severity, Code::Superko, format_args!("{color} repeats the position {when}, which {rule}{remark}"));
            }
            Violation::OffBoard => {
                let columns = size.columns();
                let rows = size.rows();
                add(usual, Code::OffBoard, format_args!("{color} plays outside the {columns}x{rows} board"));
            }
            Violation::Unreadable => {
                add(usual, Code::BadMove, format_args!("{color}'s move is neither a point nor a pass"))
            }
            // Variations are diagrams as often as they are play.
            Violation::OutOfTurn | Violation::AfterEnd if !self.is_main_line => {}
            Violation::OutOfTurn => {
                add(
                    Severity::Warning,
                    Code::TurnOrder,
                    format_args!("{color} moves, but it is {}'s turn{remark}", color.opponent()),
                );
            }
            Violation::AfterEnd => {
                add(Severity::Note, Code::PlayAfterEnd, format_args!("{color} plays on after two passes"))
            }
        }
    }
}

/// Reports a decided game whose main line ends right after a fork where an uncommented branch goes on.
pub fn check_undo(record: &Record<'_>, findings: &mut Findings) {
    const LONGEST_UNDO: usize = 2;
    let tree = record.tree;
    let Some(fork) = record.main_line.iter().rposition(|step| step.action == Action::Fork) else { return };
    let left = record.main_line[fork..].iter().filter(|step| step.action.is_move()).count();
    if left > LONGEST_UNDO || record.outcome.and_then(Outcome::winner).is_none() {
        return;
    }
    let nodes = tree.nodes();
    let first = tree.main_line_len();
    let parent = nodes[first].parent;
    let Some(last) = (first..tree.subtree_end(parent as usize)).rfind(|&node| nodes[node].parent == parent) else {
        return;
    };
    let length = tree.subtree_end(last) - last;
    let is_annotated =
        |node| tree.properties(node).any(|property| matches!(property.id, Id::C | Id::N | Id::LB | Id::AB | Id::AW));
    if length >= left + 3 && !is_annotated(last) {
        let message = format_args!("the main line ends here, but the last branch goes on for {length} nodes");
        findings.add(Code::UndoBranch, nodes[first - 1].offset, message);
    }
}
