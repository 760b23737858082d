//! The lines of JSON that KataGo's analysis engine reads and writes.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::game::edit::start::MarkedKo;
use crate::game::engine::EngineError;
use crate::go::{Color, Counting, KoRule, Point, RuleSet, Rules, Score, Size, Suicide, Tax};
use crate::record::diagnostic::Excerpt;
use crate::record::{Continuation, Evaluation, continuation};

pub const VERSION_QUERY: &str = r#"{"id":"version","action":"query_version"}"#;
pub const MODELS_QUERY: &str = r#"{"id":"models","action":"query_models"}"#;

/// Tells the engine to search no more positions of a game.
pub fn abandon_query(id: u64) -> String {
    json!({"id": "abandon", "action": "terminate", "terminateId": id.to_string()}).to_string()
}

/// How much of a name or a message from the engine is kept.
const MOST_TEXT_CHARS: usize = 160;

/// One game, as the engine is told it.
#[derive(Clone, Debug)]
pub struct EngineQuery {
    pub size: Size,
    pub rules: Rules,
    /// All that White has beyond the board, in whole or half points.
    pub komi: Score,
    pub stones: Vec<(Color, Point)>,
    /// KataGo cannot be told a ko, so it gets the move that took it, and counts one move more than the record.
    pub ko: Option<MarkedKo>,
    /// There is at least one. A pass has no point.
    pub moves: Vec<(Color, Option<Point>)>,
    /// The positions to judge, each as the number of moves before it, in order.
    pub turns: Vec<usize>,
}

/// What the engine makes of one position, from Black's side.
#[derive(Clone, Debug)]
pub struct PositionAnswer {
    pub win_rate: f64,
    pub lead: f64,
    /// How it would go on, with the players in turn.
    pub line: Continuation,
}

impl EngineQuery {
    /// Who the engine takes to be on turn after so many moves.
    pub fn to_play(&self, turn: usize) -> Color {
        turn.checked_sub(1).map_or(self.moves[0].0, |last| self.moves[last].0.opponent())
    }

    pub fn write(&self, id: u64, visits: u32) -> String {
        let name = |point: Option<Point>| point.map_or_else(|| "pass".to_owned(), |point| self.size.name(point));
        let (mut stones, mut moves, mut komi) = (self.stones.clone(), self.moves.clone(), self.komi);
        if let Some(ko) = self.ko {
            let first = self.to_play(0);
            stones.retain(|&(_, point)| point != ko.taker);
            stones.push((first, ko.forbidden));
            moves.insert(0, (first.opponent(), Some(ko.taker)));
            // The record's komi has that prisoner already.
            if self.rules.counting == Counting::Territory {
                komi = komi + Score::whole(if first == Color::White { 1 } else { -1 });
            }
        }
        let first = moves[0].0;
        let stones = stones.iter().map(|&(color, point)| json!([color.letter(), name(Some(point))]));
        let moves = moves.iter().map(|&(color, point)| json!([color.letter(), name(point)]));
        let mut query = json!({
            "id": id.to_string(),
            "boardXSize": self.size.columns(),
            "boardYSize": self.size.rows(),
            "rules": rules_object(self.rules, self.counts_board_as_it_stands()),
            "komi": komi.to_f64(),
            "initialStones": Value::from_iter(stones),
            "initialPlayer": first.letter(),
            "moves": Value::from_iter(moves),
            "analyzeTurns": Value::from_iter(self.turns.iter().map(|turn| turn + usize::from(self.ko.is_some()))),
            "maxVisits": visits,
            "analysisPVLen": Continuation::new().capacity(),
            // One visit tries no move, so only the policy can name one.
            "includePolicy": visits == 1,
            // The user's configuration may report from either side, and may cut a search short.
            "overrideSettings": {"reportAnalysisWinratesAs": "BLACK", "maxTime": 1e9, "maxPlayouts": u32::MAX},
        });
        // By default KataGo does not believe that a second pass would end the game.
        if self.counts_board_as_it_stands() {
            query["overrideSettings"]["conservativePass"] = false.into();
        }
        query.to_string()
    }

    /// Whether two passes end the game with no agreement on dead stones, so that a pass may lose it.
    pub fn counts_board_as_it_stands(&self) -> bool {
        self.rules.counting == Counting::Area && matches!(self.rules.set, RuleSet::TrompTaylor | RuleSet::KataGo)
    }
}

fn rules_object(rules: Rules, counts_board_as_it_stands: bool) -> Value {
    let is_by_area = rules.counting == Counting::Area;
    json!({
        "ko": match rules.ko {
            KoRule::Simple => "SIMPLE",
            KoRule::Positional => "POSITIONAL",
            KoRule::Situational | KoRule::NaturalSituational => "SITUATIONAL",
        },
        "scoring": if is_by_area { "AREA" } else { "TERRITORY" },
        "tax": match rules.tax {
            Tax::None => "NONE",
            Tax::Seki => "SEKI",
            Tax::Groups => "ALL",
        },
        "suicide": rules.suicide != Suicide::Forbidden,
        "hasButton": rules.button && is_by_area,
        // It is in the komi, since KataGo and the record may count the handicap stones differently.
        "whiteHandicapBonus": "0",
        "friendlyPassOk": is_by_area && !counts_board_as_it_stands,
    })
}

/// Any line of the engine's.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Reply {
    id: Option<String>,
    error: Option<String>,
    warning: Option<String>,
    version: Option<String>,
    models: Vec<Model>,
    is_during_search: bool,
    turn_number: Option<usize>,
    root_info: Option<RootInfo>,
    move_infos: Vec<MoveInfo>,
    /// For each point by rows from the top, and then for the pass.
    policy: Vec<f32>,
    /// Why nothing but the id could be read.
    #[serde(skip)]
    fault: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Model {
    internal_name: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct RootInfo {
    winrate: f64,
    score_lead: f64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct MoveInfo {
    order: u32,
    r#move: String,
    pv: Vec<String>,
}

/// Fit for one line of a record in any charset.
fn plain(text: &str) -> String {
    text.chars().take(MOST_TEXT_CHARS).map(|c| if c.is_ascii_graphic() { c } else { ' ' }).collect()
}

/// Of a line that may be no JSON, as one with a `NaN` is not.
fn id_in(line: &str) -> Option<&str> {
    let (_, rest) = line.split_once(r#""id""#)?;
    rest.trim_start().strip_prefix(':')?.trim_start().strip_prefix('"')?.split('"').next()
}

impl Reply {
    /// `None` for a line that is no JSON object, such as the greeting of a script.
    pub fn read(line: &str) -> Result<Option<Reply>, EngineError> {
        let line = line.trim();
        if line.starts_with("? ") {
            return Err(EngineError("the engine speaks GTP, and review needs `katago analysis`".to_owned()));
        } else if !line.starts_with('{') {
            return Ok(None);
        }
        match serde_json::from_str(line) {
            // Up to 1.14, KataGo leaves out the id when it refuses the query for its models.
            Ok(Reply { id: None, error: Some(error), .. }) if error.contains("'action'") => Ok(None),
            Ok(Reply { id: None, error: Some(error), .. }) => {
                Err(EngineError(format!("the engine could not read a query: {}", plain(&error))))
            }
            Ok(reply) => Ok(Some(reply)),
            Err(error) => {
                let fault = format!("the engine's reply `{}` is faulty: {}", Excerpt(line), plain(&error.to_string()));
                match id_in(line) {
                    Some(id) => Ok(Some(Reply { id: Some(id.to_owned()), fault: Some(fault), ..Reply::default() })),
                    None => Err(EngineError(fault)),
                }
            }
        }
    }

    /// The number of the game that it is about.
    pub fn game(&self) -> Option<u64> {
        self.id.as_ref()?.parse().ok()
    }

    pub fn warning(&self) -> Option<String> {
        self.warning.as_deref().map(plain)
    }

    pub fn version(&self) -> Option<String> {
        self.version.as_deref().map(plain)
    }

    pub fn network(&self) -> Option<String> {
        self.models.first()?.internal_name.as_deref().map(plain)
    }

    /// The turn and its answer, if this is the last word on a position that was asked for.
    /// The error is why the game can have no review.
    pub fn position(&self, query: &EngineQuery) -> Result<Option<(usize, PositionAnswer)>, String> {
        let refusal = self.error.as_deref().map(|error| format!("the engine refused it: {}", plain(error)));
        if let Some(failure) = refusal.or_else(|| self.fault.clone()) {
            return Err(failure);
        }
        let is_wanted = |turn: &usize| !self.is_during_search && query.turns.binary_search(turn).is_ok();
        let turn = self.turn_number.and_then(|turn| turn.checked_sub(usize::from(query.ko.is_some())));
        let Some(turn) = turn.filter(is_wanted) else { return Ok(None) };
        let figures = self.root_info.as_ref().and_then(|root| {
            // Rounding may take a sure win just past 1.
            let win_rate = Some(root.winrate).filter(|rate| (-0.001..=1.001).contains(rate))?.clamp(0.0, 1.0);
            let evaluation = Evaluation::new(Some(win_rate), Some(root.score_lead), None)?;
            evaluation.win_rate.zip(evaluation.lead)
        });
        let missing = || format!("the engine gave no sound win rate and lead after move {turn}");
        // The whole board with a prisoner on each point, and one more for each move.
        let most = (2 * query.size.points().count() + query.moves.len()) as f64 + query.komi.to_f64().abs();
        let (win_rate, lead) = figures.filter(|(_, lead)| lead.abs() <= most).ok_or_else(missing)?;
        Ok(Some((turn, PositionAnswer { win_rate, lead, line: self.line(query.size) })))
    }

    fn line(&self, size: Size) -> Continuation {
        let Some(best) = self.move_infos.iter().min_by_key(|info| info.order) else {
            let choices = size.points().map(Some).chain([None]).zip(&self.policy);
            return choices.max_by(|(_, one), (_, other)| one.total_cmp(other)).map(|(at, _)| at).into_iter().collect();
        };
        // KataGo gives no line for a pass that would end the play.
        let line = if best.pv.is_empty() { std::slice::from_ref(&best.r#move) } else { &best.pv };
        continuation(size, line.iter().map(String::as_str))
    }
}
