//! The main line as mending sees it.

use super::change::MoveChange;
use crate::go::{Color, Rectangle, Rules, Size};
use crate::record::{Action, Play, Record};

/// A record with more moves or setup stones than this is not searched. The longest real games have about 400 moves.
const MOST_MOVES: usize = 2000;
const MOST_SETUP_STONES: usize = 10_000;

/// Stones that are put down or taken away outside of play.
#[derive(Clone, Copy, Debug)]
pub struct Setup {
    /// How many moves come before it.
    pub after: u32,
    pub area: Rectangle,
    pub stone: Option<Color>,
}

/// All that mending needs to know of a record.
#[derive(Clone, Debug)]
pub struct MainLine {
    pub size: Size,
    pub rules: Rules,
    /// In the order of the record.
    pub setup: Vec<Setup>,
    pub moves: Vec<(Color, Play)>,
}

/// A move of a line that may have been changed.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    pub color: Color,
    pub play: Play,
    /// Its number in the record. An inserted move has that of the recorded move after it.
    pub number: u32,
    /// A change made it, so no further change may touch it.
    pub is_changed: bool,
    /// It, or the move before it, has changed since the line was rated.
    pub is_stale: bool,
    /// The logarithm of its probability.
    pub likelihood: f32,
}

impl Turn {
    pub fn new(number: u32, color: Color, play: Play) -> Turn {
        Turn { color, play, number, is_changed: false, is_stale: true, likelihood: 0.0 }
    }
}

impl MainLine {
    pub fn of(record: &Record<'_>) -> MainLine {
        let mut line = MainLine { size: record.size, rules: record.rules, setup: Vec::new(), moves: Vec::new() };
        for step in record.main_line {
            match step.action {
                Action::Move(color, played) => line.moves.push((color, played)),
                Action::Set(stone, area) => line.setup.push(Setup { after: line.moves.len() as u32, area, stone }),
                _ => {}
            }
        }
        line
    }

    pub fn is_too_long(&self) -> bool {
        let mut setup_stones = self.setup.iter().flat_map(|setup| setup.area.points());
        self.moves.len() > MOST_MOVES || setup_stones.nth(MOST_SETUP_STONES).is_some()
    }

    pub fn play(&self, number: u32) -> Play {
        self.moves[number as usize - 1].1
    }

    pub fn changed(&self, changes: &[MoveChange]) -> Vec<Turn> {
        let mut turns = self.turns();
        changes.iter().for_each(|change| change.apply(&mut turns));
        turns
    }

    /// The setup and the moves after some changes.
    pub fn actions(&self, changes: &[MoveChange]) -> Vec<Action> {
        let mut setup = self.setup.iter().peekable();
        let mut actions = Vec::new();
        let set = |due: &Setup| Action::Set(due.stone, due.area);
        for turn in self.changed(changes) {
            actions.extend(std::iter::from_fn(|| setup.next_if(|due| due.after < turn.number)).map(set));
            actions.push(Action::Move(turn.color, turn.play));
        }
        let cut = changes.iter().find(|change| matches!(change, MoveChange::Cut { .. }));
        actions.extend(setup.filter(|due| cut.is_none_or(|cut| due.after < cut.number())).map(set));
        actions
    }

    /// A position to solve, or any other in which a setup stone may be what is wrong.
    pub fn has_doubtful_setup(&self, handicap: u32) -> bool {
        /// Old Chinese games start from two stones of each colour.
        const OLD_CHINESE_STONES: usize = 4;
        const FEWEST_MOVES_OF_GAME: usize = 30;
        let stones = self.setup.iter().flat_map(|setup| setup.area.points()).take(MOST_SETUP_STONES).count();
        let has_white = self.setup.iter().any(|setup| setup.stone == Some(Color::White));
        (has_white || stones > handicap as usize)
            && (stones > OLD_CHINESE_STONES || self.moves.len() < FEWEST_MOVES_OF_GAME)
    }

    pub fn turns(&self) -> Vec<Turn> {
        self.moves.iter().zip(1..).map(|(&(color, play), number)| Turn::new(number, color, play)).collect()
    }
}
