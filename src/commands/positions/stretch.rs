//! Replays a game, and keeps all that its positions need in little memory.

use super::plane::{HISTORY, MOST_LIBERTIES, komi_value};
use super::track::{FIRST, Track, Tracker};
use super::{Plane, PositionOptions};
use crate::game::edit::line_document::LineHeader;
use crate::game::score::{Confidence, Scorer};
use crate::go::{Board, ByColor, Color, Komi, Outcome, Point, Regions, Size};
use crate::record::diagnostic::Code;
use crate::record::replay::{Replay, SeenStones};
use crate::record::{Action, Record, Step};

/// To draw a position takes a pass over its stretch, so a very long game is cut into several.
const MOST_POSITIONS: usize = 512;

/// Some positions in a row of one game.
pub struct Stretch {
    /// The number of the first move.
    pub first_number: u32,
    pub choices: Box<[PackedMove]>,
    /// With the [`bit`] of each stone's colour.
    pub stones: Track,
    /// Those of each stone's chain. Empty unless a plane needs them.
    pub liberties: Track,
    /// With the [`bit`] of each player who may not play on an empty point. It is only kept up for the mover.
    pub bans: Track,
    pub outcome: Option<Outcome>,
    pub komi: Option<Komi>,
    /// The sign of each point's final owner.
    pub owners: Option<(Box<[i8]>, Confidence)>,
}

/// A move, with the ko that it faced. Points are counted row by row from the top, and the one after the last is none.
#[derive(Clone, Copy)]
pub struct PackedMove {
    pub mover: Color,
    pub point: u16,
    pub ko: u16,
}

/// Why a readable game gives no position.
#[derive(Debug, strum::IntoStaticStr, thiserror::Error)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Unfit {
    #[error("the board's size is {own}, not {wanted}")]
    OtherSize { own: Size, wanted: Size },
    #[error("move {number} is illegal: {code}")]
    IllegalMove { number: u32, code: Code },
    #[error("the main line has no move")]
    NoMoves,
    #[error("the komi is unknown")]
    #[strum(serialize = "komi")]
    UnknownKomi,
    #[error("a plane holds half points from -63.5 to 63.5, and the komi is {0}")]
    Komi(Komi),
}

impl Unfit {
    pub fn reason(&self) -> &'static str {
        self.into()
    }
}

pub fn bit(color: Color) -> u8 {
    1 << color as u8
}

impl Stretch {
    pub fn all_of(
        record: &Record<'_>,
        size: Size,
        options: &PositionOptions,
        replay: &mut Replay,
    ) -> Result<Vec<Stretch>, Unfit> {
        if record.size != size {
            return Err(Unfit::OtherSize { own: record.size, wanted: size });
        }
        let mut recorder = PositionRecorder::new(size, record.komi, record.outcome, &options.planes)?;
        recorder.choices.reserve(record.main_line.len().min(MOST_POSITIONS));
        replay.start(record);
        for &step in record.main_line {
            if let Action::Move(mover, choice) = step.action {
                recorder.add(replay, mover, choice.point());
            }
            // The findings cannot say, for the user may have turned them off.
            if let Some(moved) = replay.run_one(step)
                && let Some(violation) = moved.violation.filter(|violation| violation.is_illegal())
            {
                return Err(Unfit::IllegalMove { number: moved.played.number, code: violation.code() });
            }
        }
        if recorder.choices.is_empty() {
            return Err(Unfit::NoMoves);
        }
        recorder.end_stretch();
        if options.has_owners {
            let owners = final_owners(record);
            recorder.stretches.iter_mut().for_each(|stretch| stretch.owners = owners.clone());
        }
        Ok(recorder.stretches)
    }

    /// The position after a line, and as many before it as the planes look back.
    pub fn at_end_of(header: &LineHeader, line: &[Action], mover: Color, planes: &[Plane]) -> Result<Stretch, Unfit> {
        let mut recorder = PositionRecorder::new(header.size, header.komi, None, planes)?;
        let mut replay = Replay::default();
        replay.start_with(header.size, header.rules, header.handicap > 0);
        let mut moves_left = line.iter().filter(|action| action.is_move()).count();
        for &action in line {
            if let Action::Move(mover, choice) = action {
                if moves_left < HISTORY.into() {
                    recorder.add(&mut replay, mover, choice.point());
                }
                moves_left -= 1;
            }
            replay.run_one(Step { offset: 0, action });
        }
        recorder.add(&mut replay, mover, None);
        recorder.end_stretch();
        Ok(recorder.stretches.remove(0))
    }
}

fn final_owners(record: &Record<'_>) -> Option<(Box<[i8]>, Confidence)> {
    let count = Scorer::default().count(record).ok()?;
    let owners = count.owners();
    Some((record.size.points().map(|point| owners[point].map_or(0, Color::sign) as i8).collect(), count.confidence))
}

/// Is shown the position before each move of one game.
struct PositionRecorder {
    size: Size,
    komi: Option<Komi>,
    outcome: Option<Outcome>,
    seen: SeenStones,
    /// The points whose stone has come or gone since the position before.
    changed: Vec<Point>,
    stones: Tracker,
    liberties: Option<Tracker>,
    bans: Option<Tracker>,
    choices: Vec<PackedMove>,
    stretches: Vec<Stretch>,
}

impl PositionRecorder {
    fn new(
        size: Size,
        komi: Option<Komi>,
        outcome: Option<Outcome>,
        planes: &[Plane],
    ) -> Result<PositionRecorder, Unfit> {
        let komi_fits = |mover| komi.and_then(|komi| komi_value(komi, mover)).is_some();
        if planes.contains(&Plane::Komi) && !Color::BOTH.into_iter().all(komi_fits) {
            return Err(komi.map_or(Unfit::UnknownKomi, Unfit::Komi));
        }
        let tracker = || Tracker::new(size);
        Ok(PositionRecorder {
            size,
            komi,
            outcome,
            seen: SeenStones::new(size),
            changed: Vec::new(),
            stones: tracker(),
            liberties: planes.iter().any(|plane| matches!(plane, Plane::Liberties { .. })).then(tracker),
            bans: planes.contains(&Plane::Legal).then(tracker),
            choices: Vec::new(),
            stretches: Vec::new(),
        })
    }

    fn time(&self) -> u16 {
        FIRST + self.choices.len() as u16
    }

    fn add(&mut self, replay: &mut Replay, mover: Color, point: Option<Point>) {
        if self.choices.len() == MOST_POSITIONS {
            let time = self.time();
            self.end_stretch();
            self.liberties.iter_mut().chain(&mut self.bans).chain([&mut self.stones]).for_each(|one| one.restart(time));
        }
        let size = self.size;
        let time = self.time();
        self.changed.clear();
        self.seen.update(replay.board(), |point, stone| {
            self.stones.set(size.place(point), stone.map_or(0, bit), time);
            self.changed.push(point);
        });
        self.note_liberties(replay.board(), time);
        self.note_bans(replay, mover, time);
        let place = |point: Option<Point>| point.map_or(size.area() as u16, |point| size.place(point));
        let ko = replay.line().ko.filter(|_| replay.line().to_move == Some(mover));
        self.choices.push(PackedMove { mover, point: place(point), ko: place(ko) });
    }

    /// Only the chains on and beside the changed points can have other liberties than before.
    fn note_liberties(&mut self, board: &Board, time: u16) {
        let Some(liberties) = &mut self.liberties else { return };
        let size = self.size;
        for &point in self.changed.iter().filter(|&&point| board.is_empty(point)) {
            liberties.set(size.place(point), 0, time);
        }
        let near = || self.changed.iter().flat_map(|&point| size.neighbours(point).chain([point]));
        let chains = ByColor::from_fn(|color| Regions::within(size, near(), |point| board.stone(point) == Some(color)));
        for chain in Color::BOTH.into_iter().flat_map(|color| &chains[color].all) {
            let count = board.liberties(chain).len().min(MOST_LIBERTIES.into()) as u8;
            chain.iter().for_each(|&stone| liberties.set(size.place(stone), count, time));
        }
    }

    fn note_bans(&mut self, replay: &mut Replay, mover: Color, time: u16) {
        let Some(bans) = &mut self.bans else { return };
        for (point, place) in self.size.points().zip(0..) {
            if replay.board().is_empty(point) {
                let own = if replay.illegal_foul(mover, point).is_some() { bit(mover) } else { 0 };
                bans.set(place, bans.value(place) & !bit(mover) | own, time);
            }
        }
    }

    fn end_stretch(&mut self) {
        let track = |tracker: &Option<Tracker>| tracker.as_ref().map(Tracker::track).unwrap_or_default();
        self.stretches.push(Stretch {
            first_number: (self.stretches.len() * MOST_POSITIONS) as u32 + 1,
            choices: self.choices.drain(..).collect(),
            stones: self.stones.track(),
            liberties: track(&self.liberties),
            bans: track(&self.bans),
            outcome: self.outcome,
            komi: self.komi,
            owners: None,
        });
    }
}
