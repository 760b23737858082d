//! The position that the user has made on the page's board.

use serde_json::{Value, json};

use super::super::json;
use super::super::query::{Query, read_point};
use super::super::refusal::Refusal;
use super::BoardQuery;
use crate::game::search::{Pattern, Search, SearchScope};
use crate::go::{Color, Foul, Rectangle, RuleSet, Size, StoneGrid};
use crate::record::replay::{Replay, Violation};
use crate::record::{Action, Play, Step};

/// A step of a line is a letter and a point: `B` and `W` play, `b` and `w` place, and `e` clears. `B--` is a pass.
const STEP_BYTES: usize = 3;

pub struct Exploration {
    stones: StoneGrid,
    to_play: Color,
    /// What is wrong with the last step. Any other is played as a record's would be.
    foul: Option<Foul>,
    region: Rectangle,
}

fn read_step(text: &[u8], size: Size) -> Result<Action, Refusal> {
    let point = || read_point(&text[1..], size);
    let choice = || if &text[1..] == b"--" { Ok(Play::Pass) } else { point().map(Play::Stone) };
    Ok(match text[0] {
        b'B' => Action::Move(Color::Black, choice()?),
        b'W' => Action::Move(Color::White, choice()?),
        b'b' => Action::Set(Some(Color::Black), point()?.into()),
        b'w' => Action::Set(Some(Color::White), point()?.into()),
        b'e' => Action::Set(None, point()?.into()),
        _ => return Err(Refusal::bad("a step of the line starts with B, W, b, w or e")),
    })
}

impl Exploration {
    /// From the query's `size`, `line` and `region`.
    pub fn read(query: &Query) -> Result<Exploration, Refusal> {
        let size = query.parsed("size")?.unwrap_or(Size::STANDARD);
        let region = match query.points("region", size)?.as_deref() {
            None => size.into(),
            Some(&[corner, opposite]) => Rectangle::between(corner, opposite),
            Some(_) => return Err(Refusal::bad("a region has two corners")),
        };
        let mut replay = Replay::default();
        replay.start_with(size, RuleSet::Japanese.into(), false);
        let mut to_play = Color::Black;
        let mut foul = None;
        for text in query.text("line").unwrap_or_default().as_bytes().chunks(STEP_BYTES) {
            let action = read_step(text, size)?;
            if let Action::Move(color, _) | Action::Set(Some(color), _) = action {
                to_play = color.opponent();
            }
            foul = match replay.run_one(Step { offset: 0, action }).and_then(|moved| moved.violation) {
                Some(violation @ Violation::Foul(foul)) if violation.is_illegal() => Some(foul),
                _ => None,
            };
        }
        Ok(Exploration { stones: replay.board().position(), to_play, foul, region })
    }

    pub fn size(&self) -> Size {
        self.stones.size()
    }

    fn pattern(&self) -> Option<Pattern> {
        Pattern::from_position(&self.stones, self.region)
    }

    /// With `to_play`, the other colour must have made the move that completed the position.
    pub fn sought(&self, scope: SearchScope, to_play: Option<Color>) -> BoardQuery {
        match self.pattern() {
            Some(pattern) => BoardQuery::Pattern(Search::new(pattern, scope).with_to_play(to_play)),
            None => BoardQuery::FirstStone { region: self.region, swaps_colors: scope.swaps_colors },
        }
    }

    pub fn to_json(&self) -> Value {
        let stone = |point| self.stones[point].map(|color| json::stone(point, Some(color)));
        json!({
            "board": json::board(self.size()),
            "stones": self.size().points().filter_map(stone).collect::<Vec<_>>(),
            "to_play": self.to_play.letter(),
            "pattern": self.pattern().map(|pattern| pattern.to_string()),
            "illegal": self.foul.map(|foul| match foul {
                Foul::Occupied(_) => "There is a stone there already.",
                Foul::Suicide { .. } => "That move is suicide.",
                Foul::Ko => "The ko may not be retaken at once.",
                Foul::Superko { .. } => "That move repeats a position.",
            }),
        })
    }
}
