//! Findings in every format of `validate`. None of them holds more than a bounded number.

mod github;
mod junit;
mod sarif;
mod steps;
mod summary;
mod terminal;
mod worst;

pub use github::Github;
pub use junit::Junit;
pub use sarif::Sarif;
pub use steps::{NextStep, next_steps};
pub use summary::write_summary;
pub use terminal::{Terminal, is_illegal_in_main_line};

use std::io;

use crate::commands::validate::CheckedGame;
use crate::corpus::output::Output;
use crate::game::Located;

pub trait FindingWriter {
    fn begin(&mut self, _out: &mut Output) -> io::Result<()> {
        Ok(())
    }

    fn game(&mut self, game: &CheckedGame, out: &mut Output) -> io::Result<()>;

    fn end(&mut self, _out: &mut Output) -> io::Result<()> {
        Ok(())
    }

    /// What the summary must say about findings that did not fit the format.
    fn left_out(&self) -> Option<String> {
        None
    }
}

/// The message after the game, variation, move and point, for formats that have no fields for those.
fn sentence(game: &CheckedGame, finding: &Located) -> String {
    let at_move = finding.move_number.map(|number| match &finding.point {
        Some(point) => format!("move {number} at {point}"),
        None => format!("move {number}"),
    });
    let in_game = (game.number > 1).then(|| format!("game {}", game.number));
    let place: Vec<_> = [in_game, finding.variation.map(|number| format!("variation {number}")), at_move]
        .into_iter()
        .flatten()
        .collect();
    let separator = if place.is_empty() { "" } else { ": " };
    format!("{}{separator}{}", place.join(", "), crate::record::diagnostic::text::harmless(&finding.message))
}
