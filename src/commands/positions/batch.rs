//! Draws the planes and the targets of some positions.

use std::iter::repeat_n;
use std::rc::Rc;

use super::plane::komi_value;
use super::stretch::{PackedMove, Stretch, bit};
use super::track::FIRST;
use super::{Plane, PositionOptions};
use crate::corpus::{RunError, RunErrorKind};
use crate::game::score::Confidence;
use crate::go::{Color, Outcome, Score, Size, Symmetry};

/// The stones of so many positions fit in the processor's nearest cache.
const FETCHED_TOGETHER: usize = 16;

/// Some positions. Each field has them in the same order, and a board is laid out row by row from the top.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PositionBatch {
    /// The board of them all.
    pub size: Size,
    /// For each position, a board for each [`Plane`]. They show it before the move.
    pub planes: Vec<u8>,
    /// The move, as `row * columns + column`. A pass is `rows * columns`.
    pub moves: Vec<u16>,
    /// Who made it.
    pub movers: Vec<Color>,
    /// Its number, from 1. Handicap stones are no moves.
    pub numbers: Vec<u32>,
    /// The game's index among those that the corpus takes, from 0. It is that of its row in `export`.
    pub games: Vec<u64>,
    /// By the record, 1 if the mover won, -1 if the mover lost and 0 for a draw. `None` for no result, or an unknown one.
    pub outcomes: Vec<Option<i8>>,
    /// The points by which the mover won, if the record gives them. They are negative for a loss.
    pub margins: Vec<Option<Score>>,
    /// If they were asked for, a board for each position: 1 where the mover has a living stone or territory at the end,
    /// -1 where the opponent has, and else 0. It is all 0 for a game that was not played to the end.
    pub owners: Vec<i8>,
    /// With the owners, how sure the count is that gave them. `None` where there is no count.
    pub owner_confidences: Vec<Option<Confidence>>,
}

/// A stretch, and the index of its game.
pub struct GameStretch {
    pub game: u64,
    pub stretch: Stretch,
}

/// One position, and how it is turned.
pub struct Pick {
    pub source: Rc<GameStretch>,
    /// In the stretch.
    pub index: u16,
    /// Among the [`BatchMaker::symmetries`]; 0 leaves it as it is.
    pub symmetry: u8,
}

pub struct BatchMaker<'a> {
    size: Size,
    options: &'a PositionOptions,
    /// For each symmetry that keeps the board's shape, where each point goes. A pass comes last, and stays.
    turned: Vec<Vec<u16>>,
    points: PointValues,
}

/// What is known of each point of one turned position.
struct PointValues {
    /// For Black and then White, a bit for each of the last positions that had a stone there, with the newest lowest.
    stones: Vec<u8>,
    liberties: Vec<u8>,
    bans: Vec<u8>,
}

impl<'a> BatchMaker<'a> {
    pub fn new(size: Size, options: &'a PositionOptions) -> BatchMaker<'a> {
        let area = size.area();
        let places = |symmetry: Symmetry| {
            size.points().map(|point| size.place(symmetry.apply(size, point))).chain([area as u16]).collect()
        };
        BatchMaker {
            size,
            options,
            turned: Symmetry::all().filter(|symmetry| symmetry.size(size) == size).map(places).collect(),
            points: PointValues { stones: vec![0; 2 * area], liberties: vec![0; area], bans: vec![0; area] },
        }
    }

    pub fn symmetries(&self) -> u8 {
        self.turned.len() as u8
    }

    pub fn make(&mut self, picks: &[Pick]) -> Result<PositionBatch, RunError> {
        let area = self.size.area();
        let mut batch = PositionBatch {
            size: self.size,
            planes: room_for(picks.len(), self.options.planes.len().saturating_mul(area))?,
            moves: Vec::with_capacity(picks.len()),
            movers: Vec::with_capacity(picks.len()),
            numbers: Vec::with_capacity(picks.len()),
            games: Vec::with_capacity(picks.len()),
            outcomes: Vec::with_capacity(picks.len()),
            margins: Vec::with_capacity(picks.len()),
            owners: room_for(picks.len(), if self.options.has_owners { area } else { 0 })?,
            owner_confidences: Vec::new(),
        };
        // Shuffled games lie far apart in memory. In a short loop of its own, the processor waits for several at once.
        for pick in picks {
            batch.add_targets(pick, &self.turned[usize::from(pick.symmetry)]);
        }
        for (index, pick) in picks.iter().enumerate() {
            if index % FETCHED_TOGETHER == 0 {
                let next = picks[index..].iter().take(FETCHED_TOGETHER);
                next.for_each(|pick| pick.stretch().stones.fetch(FIRST + pick.index));
            }
            let turned = &self.turned[usize::from(pick.symmetry)];
            self.points.fill(pick, turned);
            self.options.planes.iter().for_each(|&plane| self.points.draw(plane, pick, turned, &mut batch.planes));
            if self.options.has_owners {
                batch.add_owners(pick, turned);
            }
        }
        Ok(batch)
    }
}

/// The user chooses the size of a batch, and too large a one must not end the process.
fn room_for<T>(positions: usize, values: usize) -> Result<Vec<T>, RunError> {
    let mut room = Vec::new();
    match room.try_reserve_exact(positions.saturating_mul(values)) {
        Ok(()) => Ok(room),
        Err(_) => Err(RunError::new(RunErrorKind::System, format!("there is no memory for {positions} positions"))),
    }
}

impl Pick {
    fn stretch(&self) -> &Stretch {
        &self.source.stretch
    }

    fn choice(&self) -> PackedMove {
        self.stretch().choices[usize::from(self.index)]
    }

    fn number(&self) -> u32 {
        self.stretch().first_number + u32::from(self.index)
    }
}

impl PointValues {
    fn fill(&mut self, pick: &Pick, turned: &[u16]) {
        let stretch = pick.stretch();
        let time = FIRST + pick.index;
        let area = self.liberties.len();
        self.stones.fill(0);
        for span in stretch.stones.begun_by(time) {
            let first = usize::from(span.value == bit(Color::White)) * area;
            self.stones[first + usize::from(turned[usize::from(span.point)])] |= span.history(time);
        }
        for (values, track) in [(&mut self.liberties, &stretch.liberties), (&mut self.bans, &stretch.bans)] {
            values.fill(0);
            track.at(time).for_each(|span| values[usize::from(turned[usize::from(span.point)])] = span.value);
        }
    }

    fn draw(&self, plane: Plane, pick: &Pick, turned: &[u16], out: &mut Vec<u8>) {
        let area = self.liberties.len();
        let PackedMove { mover, ko, .. } = pick.choice();
        let stones = |color: Color| &self.stones[color as usize * area..][..area];
        let empty = || stones(Color::Black).iter().zip(stones(Color::White)).map(|(black, white)| !(black | white) & 1);
        match plane {
            Plane::Stones { are_own, moves_ago, repeats_start } => {
                let earliest = if repeats_start { pick.number() - 1 } else { u32::MAX };
                let position = 1u8 << u32::from(moves_ago).min(earliest);
                let histories = stones(if are_own { mover } else { mover.opponent() });
                out.extend(histories.iter().map(|history| u8::from(history & position != 0)));
            }
            Plane::Empty => out.extend(empty()),
            Plane::Liberties { count, or_more } => {
                let most = if or_more { u8::MAX } else { count };
                out.extend(self.liberties.iter().map(|liberties| u8::from((count..=most).contains(liberties))));
            }
            Plane::Legal => {
                out.extend(empty().zip(&self.bans).map(|(empty, bans)| empty & u8::from(bans & bit(mover) == 0)));
            }
            Plane::Ko => {
                let ko = turned[usize::from(ko)];
                out.extend((0..area as u16).map(|point| u8::from(point == ko)));
            }
            Plane::ToPlay(color) => out.extend(repeat_n(u8::from(mover == color), area)),
            Plane::Komi => {
                let value = pick.stretch().komi.and_then(|komi| komi_value(komi, mover));
                out.extend(repeat_n(value.expect("a game whose komi does not fit is left out"), area));
            }
            Plane::Ones => out.extend(repeat_n(1, area)),
        }
    }
}

impl PositionBatch {
    fn add_targets(&mut self, pick: &Pick, turned: &[u16]) {
        let PackedMove { mover, point, .. } = pick.choice();
        let outcome = pick.stretch().outcome;
        self.moves.push(turned[usize::from(point)]);
        self.movers.push(mover);
        self.numbers.push(pick.number());
        self.games.push(pick.source.game);
        self.outcomes.push(match outcome {
            Some(Outcome::Win(winner, _)) => Some(if winner == mover { 1 } else { -1 }),
            Some(Outcome::Draw) => Some(0),
            Some(Outcome::Void | Outcome::Unknown) | None => None,
        });
        self.margins.push(outcome.and_then(Outcome::lead).map(|lead| if mover == Color::Black { lead } else { -lead }));
    }

    fn add_owners(&mut self, pick: &Pick, turned: &[u16]) {
        let first = self.owners.len();
        self.owners.resize(first + self.size.area(), 0);
        let counted = pick.stretch().owners.as_ref();
        self.owner_confidences.push(counted.map(|&(_, confidence)| confidence));
        let sign = pick.choice().mover.sign() as i8;
        for (owner, &point) in counted.into_iter().flat_map(|(owners, _)| owners).zip(turned) {
            self.owners[first + usize::from(point)] = owner * sign;
        }
    }
}
