//! Joins two records of one game, with or without the one that both started from.
//!
//! The records are merged as [`Outline`]s. What that changes is then carried over to the text of the first, and the
//! result is read back and compared, as `diff` would.

mod lines;
mod main_line;
mod positions;
mod properties;
mod regions;
mod text;
mod writing;

pub use lines::{both_sides, merge_lines};

use super::Game;
use super::compare::tree::{Outline, pair};
use super::edit::{Draft, fix};
use crate::go::{Color, Symmetry};
use crate::record::sgf::{Foreign, StoredAnalysis};

/// Why two records cannot be merged as trees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unmergeable {
    #[error("a game is too large")]
    TooLarge,
    #[error("the games are on different boards, or start from different stones")]
    OtherStart,
    #[error("the sides have different games")]
    OtherGame,
    #[error("one board is turned, and its stored analysis (LZ, KT) cannot be turned with it")]
    Analysis,
    #[error("a record is too damaged to take the changes")]
    Damaged,
}

/// The three records, all turned as the first is. Without a base, all that either has is new.
#[derive(Clone, Copy)]
struct Sides<'a> {
    base: Option<&'a Outline>,
    first: &'a Outline,
    other: &'a Outline,
}

/// One position, as each of the records has it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Places {
    base: Option<usize>,
    first: Option<usize>,
    other: Option<usize>,
}

/// The value that both sides agree on, or that only one has changed. `None` if each has changed it in its own way.
fn agreed<T: PartialEq>(base: T, first: T, other: T) -> Option<T> {
    if first == other || other == base { Some(first) } else { (first == base).then_some(other) }
}

fn outline(game: &Game) -> Result<Outline, Unmergeable> {
    Outline::of(game.record()).map_err(|_| Unmergeable::TooLarge)
}

/// The first record with the other's changes. What cannot be decided stands in it as a conflict.
pub fn merge_games(first: &Game, other: &Game, base: Option<&Game>) -> Result<Draft, Unmergeable> {
    let draft = match merge_into(first, other, base) {
        // Some changes only read back rightly in a standard record, as a new komi does beside a dialect's.
        Err(Unmergeable::Damaged) => {
            let repaired = fix::repair(&first.view(), first.record()).ok().filter(|it| !it.game.loses_bytes);
            let standard = repaired.and_then(|repaired| first.with_sgf(&repaired.game.text).ok());
            merge_into(&standard.ok_or(Unmergeable::Damaged)?, other, base)
        }
        outcome => outcome,
    }?;
    let lost_characters = |text: &str| text.matches(char::REPLACEMENT_CHARACTER).count();
    let copies_damage = other.view().is_damaged && lost_characters(&draft.text) > lost_characters(first.view().sgf);
    if draft.loses_bytes || copies_damage { Err(Unmergeable::Damaged) } else { Ok(draft) }
}

fn merge_into(game: &Game, other_game: &Game, base_game: Option<&Game>) -> Result<Draft, Unmergeable> {
    let first = outline(game)?;
    let other = outline(other_game)?;
    let base = base_game.map(outline).transpose()?;
    // The sides may have too little in common to tell how they lie to each other, so the base says it.
    let to_base = base.as_ref().map_or(Symmetry::IDENTITY, |base| base.fit_of(&other).symmetry);
    let to_first = first.fit_of(base.as_ref().unwrap_or(&other)).symmetry;
    if to_base != to_first.inverse() && names_points_in_analysis(other_game) {
        return Err(Unmergeable::Analysis);
    }
    let other = other.turned(to_base).turned(to_first);
    let base = base.map(|base| base.turned(to_first));
    if base.iter().chain([&other]).any(|side| side.size != first.size) {
        return Err(Unmergeable::OtherStart);
    }
    let is_other_game = match base.as_ref().zip(base_game) {
        Some((base, old)) => [(&first, game), (&other, other_game)].into_iter().any(|(side, own)| {
            !share_main_line(base, side) || other_players(old, own) == 2 && proves_little(base, side)
        }),
        // Lines that nobody played may be joined into a tree of openings.
        None => match other_players(game, other_game) {
            0 => false,
            count => !share_main_line(&first, &other) || count == 2 && proves_little(&first, &other),
        },
    };
    if is_other_game {
        return Err(Unmergeable::OtherGame);
    }
    let merged = positions::merge(Sides { base: base.as_ref(), first: &first, other: &other })?;
    writing::write(&merged, &first, game).ok_or(Unmergeable::Damaged)
}

/// Whether most of one's main line is in the other, if only as a variation.
fn share_main_line(one: &Outline, other: &Outline) -> bool {
    let is_within = |part: &Outline, whole: &Outline| {
        let line = part.nodes.iter().zip(pair(part, whole)).take(part.main_line_len).skip(1);
        let found = line.filter(|(node, partner)| partner.is_some_and(|it| whole.nodes[it].arrival == node.arrival));
        2 * found.count() + 1 >= part.main_line_len
    };
    one.fit_of(other).is_alike || is_within(one, other) || is_within(other, one)
}

/// Whether one record has no more moves than many games begin with, and the other goes on.
fn proves_little(one: &Outline, other: &Outline) -> bool {
    const COMMON_OPENING: usize = 20;
    one.main_line_len != other.main_line_len && one.main_line_len.min(other.main_line_len) <= COMMON_OPENING
}

/// For how many colours the records name different players.
fn other_players(one: &Game, other: &Game) -> usize {
    let differs = |&color: &Color| {
        let [one, other] = [one, other].map(|game| game.record().player(color));
        !one.is_empty() && !other.is_empty() && one != other
    };
    Color::BOTH.iter().filter(|color| differs(color)).count()
}

fn names_points_in_analysis(game: &Game) -> bool {
    use StoredAnalysis::{KaTrain, Lizzie, SecondLizzie};
    let mut properties = game.record().tree.stored_properties();
    properties.any(|property| matches!(property.foreign(), Some(Foreign::Analysis(Lizzie | SecondLizzie | KaTrain))))
}
