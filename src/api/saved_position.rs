//! A position as bytes, to send to another process.

use serde::{Deserialize, Serialize};

use super::{Position, RestoreError};
use crate::game::edit::line_document::LineHeader;
use crate::go::{Color, Point, Rectangle, Rules, Size};
use crate::record::sgf::Id;
use crate::record::{Action, Play};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct SavedPosition {
    version: u32,
    size: String,
    rules: Rules,
    komi: Option<String>,
    handicap: u32,
    compensated_stones: u32,
    properties: Vec<(String, String)>,
    line: Vec<SavedAction>,
    is_black_likely: bool,
}

/// A colour is whether it is Black, and a point is its column and its row.
#[derive(Serialize, Deserialize)]
enum SavedAction {
    Stone(bool, [u8; 2]),
    Pass(bool),
    OffBoard(bool, [u8; 2]),
    Unreadable(bool),
    Set(Option<bool>, [[u8; 2]; 2]),
    Turn(bool),
}

fn color(is_black: bool) -> Color {
    if is_black { Color::Black } else { Color::White }
}

impl SavedAction {
    fn of(action: Action) -> Option<SavedAction> {
        let is_black = |color| color == Color::Black;
        let place = |point: Point| [point.column(), point.row()];
        Some(match action {
            Action::Move(mover, Play::Stone(point)) => SavedAction::Stone(is_black(mover), place(point)),
            Action::Move(mover, Play::Pass) => SavedAction::Pass(is_black(mover)),
            Action::Move(mover, Play::OffBoard(point)) => SavedAction::OffBoard(is_black(mover), place(point)),
            Action::Move(mover, Play::Unreadable | Play::Unknown) => SavedAction::Unreadable(is_black(mover)),
            Action::Set(stone, area) => {
                SavedAction::Set(stone.map(is_black), [area.top_left, area.bottom_right].map(place))
            }
            Action::Turn(mover) => SavedAction::Turn(is_black(mover)),
            Action::Fork | Action::Resume(_) => return None,
        })
    }

    fn restore(self, size: Size) -> Option<Action> {
        let on = |size: Size, [column, row]: [u8; 2]| size.point(column, row);
        Some(match self {
            SavedAction::Stone(mover, at) => Action::Move(color(mover), Play::Stone(on(size, at)?)),
            SavedAction::Pass(mover) => Action::Move(color(mover), Play::Pass),
            SavedAction::OffBoard(mover, at) => Action::Move(color(mover), Play::OffBoard(on(Size::LARGEST, at)?)),
            SavedAction::Unreadable(mover) => Action::Move(color(mover), Play::Unreadable),
            SavedAction::Set(stone, [a, b]) => {
                Action::Set(stone.map(color), Rectangle::between(on(size, a)?, on(size, b)?))
            }
            SavedAction::Turn(mover) => Action::Turn(color(mover)),
        })
    }
}

impl Position {
    /// Bytes from which [`from_saved`](Self::from_saved) makes the same position again, with all that led to it.
    pub fn to_saved(&self) -> Vec<u8> {
        let LineHeader { size, rules, komi, handicap, compensated_stones, ref properties } = self.header;
        let saved = SavedPosition {
            version: VERSION,
            size: size.to_string(),
            rules,
            komi: komi.map(|komi| komi.to_string()),
            handicap,
            compensated_stones,
            properties: properties.iter().map(|(id, text)| (id.name().to_owned(), text.clone())).collect(),
            line: self.line.iter().copied().filter_map(SavedAction::of).collect(),
            is_black_likely: self.likely_mover == Color::Black,
        };
        serde_json::to_vec(&saved).expect("plain values can be written")
    }

    /// The position that [`to_saved`](Self::to_saved) made these bytes of.
    ///
    /// # Errors
    ///
    /// If they are any other bytes.
    pub fn from_saved(bytes: &[u8]) -> Result<Position, RestoreError> {
        let restored = || {
            let saved = serde_json::from_slice::<SavedPosition>(bytes).ok().filter(|saved| saved.version == VERSION)?;
            let SavedPosition { rules, handicap, compensated_stones, .. } = saved;
            let size = saved.size.parse().ok()?;
            let komi = saved.komi.map(|komi| komi.parse()).transpose().ok()?;
            let properties =
                saved.properties.into_iter().map(|(name, text)| (Id::from_name(name.as_bytes()), text)).collect();
            let header = LineHeader { size, rules, komi, handicap, compensated_stones, properties };
            let line = saved.line.into_iter().map(|action| action.restore(size)).collect::<Option<_>>()?;
            Some(Position::replayed(header, line, color(saved.is_black_likely)))
        };
        restored().ok_or(RestoreError)
    }
}
