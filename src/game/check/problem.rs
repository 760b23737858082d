//! The slips that people make when they type in a problem.

use crate::go::{Color, Point, Regions, StoneGrid};
use crate::record::diagnostic::{Code, Findings, Place, Severity};
use crate::record::{Action, Forks, Record, first_move};

/// Reports each chain of the starting position that has no liberty.
pub fn check_start(record: &Record<'_>, findings: &mut Findings) {
    let setup = &record.main_line[..first_move(record.main_line)];
    // Stones of one colour cannot take each other's last liberty.
    let Some(white) = setup.iter().find(|step| matches!(step.action, Action::Set(Some(Color::White), _))) else {
        return;
    };
    let size = record.size;
    let mut position = StoneGrid::new(size, None);
    record.starting_stones().into_iter().for_each(|(color, point)| position[point] = Some(color));
    for color in Color::BOTH {
        let has_liberty = |&stone: &Point| size.neighbours(stone).into_iter().any(|next| position[next].is_none());
        for chain in Regions::of(size, |point| position[point] == Some(color)).all {
            if !chain.iter().any(has_liberty) {
                let place = Place { offset: white.offset, move_number: None, point: Some(chain[0]) };
                let message = format_args!("{color}'s chain at {} is set up without a liberty", size.name(chain[0]));
                findings.add_as(Severity::Warning, Code::NoLiberty, place, message);
            }
        }
    }
}

/// A game's variations are diagrams as often as they are play, so only a problem's are checked.
pub fn check_turns(record: &Record<'_>, findings: &mut Findings) {
    if record.variations.is_empty() || !record.is_problem() {
        return;
    }
    let mut forks = Forks::default();
    let mut last_mover = None;
    let mut starts_branch = false;
    for (index, step) in record.main_line.iter().chain(record.variations).enumerate() {
        match step.action {
            Action::Fork => forks.open(last_mover),
            Action::Resume(fork) => last_mover = forks.resume(fork).flatten(),
            Action::Set(..) | Action::Turn(_) => last_mover = None,
            Action::Move(color, _) => {
                // Authors start a branch so on purpose, to show what happens if the other player does not answer.
                let severity = if starts_branch { Severity::Note } else { Severity::Warning };
                if last_mover.replace(color) == Some(color) && index >= record.main_line.len() {
                    let place = Place { offset: step.offset, move_number: None, point: None };
                    findings.add_as(severity, Code::MovesTwice, place, format_args!("{color} moves twice in a row"));
                }
            }
        }
        starts_branch = matches!(step.action, Action::Fork | Action::Resume(_));
    }
}
