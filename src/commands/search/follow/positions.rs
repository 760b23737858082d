//! Knows the whole positions of one game again in others, however they are turned.

use std::collections::HashMap;

use crate::go::{Color, Rectangle, Size, Symmetry};
use crate::record::replay::Replay;
use crate::record::{Action, Play, Record, Step};

/// The stones on a board, and whose turn it is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct PositionKey {
    size: Size,
    hash: u64,
    pub to_play: Color,
}

/// Each position of the main line, with the move that follows it. The last has none.
pub(super) fn positions(
    record: &Record<'_>,
    symmetry: Symmetry,
    replay: &mut Replay,
) -> Vec<(PositionKey, Option<Play>)> {
    let size = symmetry.size(record.size);
    let turn = |point| symmetry.apply(record.size, point);
    replay.start_with(size, record.rules, record.handicap.stones > 0);
    let mut positions = Vec::with_capacity(record.main_line.len() + 1);
    for step in record.main_line {
        let action = match step.action {
            Action::Move(color, played) => {
                let played = played.point().map_or(played, |point| Play::Stone(turn(point)));
                positions.push((PositionKey { size, hash: replay.board().hash(), to_play: color }, Some(played)));
                Action::Move(color, played)
            }
            Action::Set(stone, area) => {
                Action::Set(stone, Rectangle::between(turn(area.top_left), turn(area.bottom_right)))
            }
            other => other,
        };
        replay.run(&[Step { action, ..*step }], &mut ());
    }
    let to_play = replay.line().to_move.unwrap_or(Color::Black);
    positions.push((PositionKey { size, hash: replay.board().hash(), to_play }, None));
    positions
}

/// A position of the followed game, as another game may have it.
pub(super) struct Occurrence {
    /// How many moves the followed game had played when it first stood.
    pub first: usize,
    /// Each turns the other game so that it has the position as the followed game does.
    pub symmetries: Vec<Symmetry>,
}

/// The positions of the followed game, turned in every way.
pub(super) struct FollowedPositions {
    occurrences: HashMap<PositionKey, Vec<Occurrence>>,
    /// For each number of moves, when the position after them first stood.
    pub firsts: Vec<usize>,
    /// As [`positions`] gives them.
    pub own: Vec<(PositionKey, Option<Play>)>,
}

impl FollowedPositions {
    pub fn new(record: &Record<'_>) -> FollowedPositions {
        let mut replay = Replay::default();
        let own = positions(record, Symmetry::IDENTITY, &mut replay);
        let mut known = HashMap::new();
        let firsts: Vec<_> =
            own.iter().enumerate().map(|(index, &(key, _))| *known.entry(key).or_insert(index)).collect();
        let mut occurrences: HashMap<_, Vec<Occurrence>> = HashMap::new();
        for symmetry in Symmetry::all() {
            let turned = positions(record, symmetry, &mut replay).into_iter().enumerate();
            for (first, (key, _)) in turned.filter(|&(index, _)| firsts[index] == index) {
                let alike = occurrences.entry(key).or_default();
                match alike.iter_mut().find(|occurrence| occurrence.first == first) {
                    Some(occurrence) => occurrence.symmetries.push(symmetry.inverse()),
                    None => alike.push(Occurrence { first, symmetries: vec![symmetry.inverse()] }),
                }
            }
        }
        FollowedPositions { occurrences, firsts, own }
    }

    /// There are several only if the followed game has one position in two orientations.
    pub fn find(&self, key: PositionKey) -> &[Occurrence] {
        self.occurrences.get(&key).map_or(&[], Vec::as_slice)
    }

    /// One number for a position of the followed game in all its orientations. `None` for any other position.
    pub fn identify(&self, key: PositionKey) -> Option<usize> {
        self.find(key).iter().map(|occurrence| occurrence.first).min()
    }
}
