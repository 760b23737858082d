//! The position that the user has made on the page's board, and the search that it stands for.

use serde_json::{Value, json};

use super::super::json;
use super::super::query::{Query, read_point};
use super::super::refusal::Refusal;
use super::BoardQuery;
use crate::game::search::{Continuation, Pattern, Search, SearchScope};
use crate::go::{Color, Foul, Rectangle, RuleSet, Size, StoneGrid};
use crate::record::replay::{Replay, Violation};
use crate::record::{Action, Play, Step};

/// A step of a line is a letter and a point: `B` and `W` play, `b` and `w` place, and `e` clears. `B--` is a pass.
const STEP_BYTES: usize = 3;

pub struct Exploration {
    size: Size,
    steps: Vec<Action>,
    /// The first step that was taken from a list of continuations. From there on, the games must go as the line does.
    follow: usize,
    pub region: Rectangle,
    pub swaps_colors: bool,
    /// Whether it matters who put down the last stone. By default it does if that was played, and in an area.
    is_ordered: Option<bool>,
    /// The colour that the player of the filters has on this board.
    pub side: Option<Color>,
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

/// The board after some steps.
struct Reached {
    stones: StoneGrid,
    to_play: Color,
    /// What is wrong with the last step. Any other is played as a record's would be.
    foul: Option<Foul>,
}

impl Reached {
    fn by(steps: &[Action], size: Size) -> Reached {
        let mut replay = Replay::default();
        replay.start_with(size, RuleSet::Japanese.into(), false);
        let mut to_play = Color::Black;
        let mut foul = None;
        for &action in steps {
            to_play = match action {
                Action::Move(color, _) | Action::Set(Some(color), _) => color.opponent(),
                // Whoever has a stone taken back plays again.
                Action::Set(None, area) => replay.board().position()[area.top_left].unwrap_or(to_play),
                _ => to_play,
            };
            foul = match replay.run_one(Step { offset: 0, action }).and_then(|moved| moved.violation) {
                Some(violation @ Violation::Foul(foul)) if violation.is_illegal() => Some(foul),
                _ => None,
            };
        }
        Reached { stones: replay.board().position(), to_play, foul }
    }
}

impl Exploration {
    pub fn read(query: &Query) -> Result<Exploration, Refusal> {
        let size = query.parsed("size")?.unwrap_or(Size::STANDARD);
        let region = match query.points("region", size)?.as_deref() {
            None => size.into(),
            Some(&[corner, opposite]) => Rectangle::between(corner, opposite),
            Some(_) => return Err(Refusal::bad("a region has two corners")),
        };
        let line = query.text("line").unwrap_or_default().as_bytes().chunks(STEP_BYTES);
        let steps: Vec<_> = line.map(|text| read_step(text, size)).collect::<Result<_, _>>()?;
        let last_placed =
            steps.iter().rposition(|step| matches!(step, Action::Set(_, at) if region.contains(at.top_left)));
        let follow =
            query.parsed("follow")?.unwrap_or(steps.len()).clamp(last_placed.map_or(0, |at| at + 1), steps.len());
        let swaps_colors = query.parsed("swap")?.unwrap_or(true);
        Ok(Exploration {
            size,
            steps,
            follow,
            region,
            swaps_colors,
            is_ordered: query.parsed("ordered")?,
            side: query.color("side")?,
        })
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// The colour of the last stone that these steps put into an area, and whether the search asks for that.
    fn last_stone(&self, steps: &[Action]) -> Option<(Color, bool)> {
        let (color, is_played) = steps.iter().rev().find_map(|&step| match step {
            Action::Move(color, Play::Stone(point)) if self.region.contains(point) => Some((Some(color), true)),
            Action::Set(stone, at) if self.region.contains(at.top_left) => Some((stone, false)),
            _ => None,
        })?;
        (self.region != self.size.into()).then_some((color?, self.is_ordered.unwrap_or(is_played)))
    }

    /// The moves in the area that the games must have played in this order, with the coordinates of the board.
    fn followed(&self) -> impl Iterator<Item = Continuation> {
        self.steps[self.follow..].iter().filter_map(|&step| match step {
            Action::Move(color, Play::Stone(point)) if self.region.contains(point) => {
                Some(Continuation { color, point })
            }
            _ => None,
        })
    }

    fn search(&self, pattern: Pattern) -> Search {
        Search::new(pattern, SearchScope { swaps_colors: self.swaps_colors, has_variations: false })
    }

    /// For the position after so many steps, however it arose. `None` if there is no stone in the area.
    fn position_search(&self, steps: usize) -> Option<Search> {
        let steps = &self.steps[..steps];
        let pattern = Pattern::from_position(&Reached::by(steps, self.size).stones, self.region)?;
        let last = self.last_stone(steps).filter(|&(_, is_wanted)| is_wanted);
        Some(self.search(pattern).with_to_play(last.map(|(color, _)| color.opponent())))
    }

    /// `None` for an empty area.
    pub fn line_search(&self) -> Option<Search> {
        let mut moves = self.followed();
        let search = self.position_search(self.follow).or_else(|| {
            let first = moves.next()?;
            // An empty area stays where it is, and so must the stones that were chosen from its list.
            Some(self.search(Pattern::of_first_stone(self.size, self.region, first.color, first.point)?.fixed()?))
        })?;
        let inside =
            |played: Continuation| Some(Continuation { point: search.pattern().inside(played.point)?, ..played });
        let sequel = moves.filter_map(inside).collect();
        Some(search.followed_by(sequel))
    }

    pub fn sought(&self) -> BoardQuery {
        let first_stone = || BoardQuery::FirstStone { region: self.region, swaps_colors: self.swaps_colors };
        self.line_search().map_or_else(first_stone, BoardQuery::Pattern)
    }

    /// What would be sought if no continuation had been followed. `None` if none has.
    pub fn sought_in_any_order(&self) -> Option<BoardQuery> {
        self.followed().next().and_then(|_| self.position_search(self.steps.len())).map(BoardQuery::Pattern)
    }

    pub fn to_json(&self) -> Value {
        let Reached { stones, to_play, foul } = Reached::by(&self.steps, self.size);
        let stone = |point| stones[point].map(|color| json::stone(point, Some(color)));
        let is_followed = self.followed().next().is_some();
        let last = self.last_stone(&self.steps).filter(|_| !is_followed);
        json!({
            "board": json::board(self.size),
            "stones": self.size.points().filter_map(stone).collect::<Vec<_>>(),
            "to_play": to_play.letter(),
            "is_followed": is_followed,
            "last": last.map(|(color, is_wanted)| json!({ "color": color.letter(), "is_wanted": is_wanted })),
            "illegal": foul.map(|foul| match foul {
                Foul::Occupied(_) => "There is a stone there already.",
                Foul::Suicide { .. } => "That move is suicide.",
                Foul::Ko => "The ko may not be retaken at once.",
                Foul::Superko { .. } => "That move repeats a position.",
            }),
        })
    }
}
