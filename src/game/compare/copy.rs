//! What is remembered of each record.

use serde::{Deserialize, Serialize};
use strum::VariantArray;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::commentary::{Commentary, is_reviewed};
use super::fields::{Field, Values};
use super::fingerprint::EncodedPlay;
use super::likeness::Occasion;
use super::serial::Serial;
use super::sketch::Sketch;
use crate::game::GameView;
use crate::go::{Color, Outcome, Symmetry};
use crate::record::diagnostic::Severity;
use crate::record::raw::RawGame;
use crate::record::replay::ReplayCursor;
use crate::record::{Action, LineHasher, Record};

/// Different games often end after the same few stones, but hardly after this many.
pub const FEWEST_STONES: usize = 5;
/// Common openings are seldom longer than this.
const TELLING_STONES: u8 = 30;
/// Up to 9x9, a whole game may be shorter than that.
const TELLING_STONES_ON_SMALL_BOARD: u8 = 20;
pub const SMALL_BOARD_AREA: usize = 81;

/// What is wanted of a comparison.
#[derive(Clone, Copy, Debug, Default)]
pub struct Comparison {
    /// Transcriptions that differ a little count as one game.
    pub finds_similar: bool,
    /// Every [`Field`] is remembered, and the commentary, to tell what a record has that another lacks.
    pub keeps_details: bool,
}

/// The claim that a record has to be kept because of where it lies, from the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Ordinary,
    /// The greater number wins.
    Preferred(u8),
    Archived,
}

/// Recognises a record when the input is read again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RecordId(u64);

impl RecordId {
    pub fn of(game: &GameView<'_>) -> RecordId {
        RecordId::of_text(game.raw, game.text)
    }

    pub fn of_text(raw: RawGame<'_>, text: &str) -> RecordId {
        // The text counts too, for two members of an archive may have one name.
        let place = xxh3_64_with_seed(raw.source.name.as_bytes(), raw.number.into());
        RecordId(xxh3_64(text.as_bytes()) ^ place)
    }
}

/// The part that stays in memory.
#[derive(Clone, Copy, Debug)]
pub struct Key {
    pub hash: u64,
    /// There is too little to tell this game from another, so `hash` covers its header and comments too.
    pub is_faint: bool,
    /// A position to solve, whose `hash` covers who is to play and the variations.
    pub is_problem: bool,
    pub is_reviewed: bool,
    pub occasion: Occasion,
    pub stones: u32,
    /// The fewest stones that a shortened copy must have to be told by its moves alone.
    pub telling_stones: u8,
    pub symmetry: Symmetry,
    pub standing: Standing,
    pub worth: Worth,
}

/// Of two records with the same stones, the greater is the more complete.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Worth {
    pub is_sound: bool,
    known_fields: u8,
    text_length: u32,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Description {
    pub file: String,
    pub game: u32,
    pub moves: u32,
    pub header: Values,
    pub is_komi_assumed: bool,
    pub commentary: Commentary,
    /// The numbers of the moves that place no stone, if similar records are sought.
    pub passes: Vec<u32>,
}

impl Description {
    /// What the record itself says; empty if it is silent.
    pub fn stated(&self, field: Field) -> &str {
        if field == Field::Komi && self.is_komi_assumed { "" } else { self.header.get(field) }
    }

    /// The number of the move that follows so many stones.
    pub fn move_after(&self, stones: usize) -> u32 {
        self.passes.iter().fold(stones as u32 + 1, |number, &pass| number + u32::from(pass <= number))
    }
}

pub struct GameCopy {
    pub key: Key,
    pub play: EncodedPlay,
    pub sketch: Option<Sketch>,
    pub description: Description,
}

impl GameCopy {
    pub fn new(game: &GameView<'_>, record: &Record<'_>, comparison: Comparison, standing: Standing) -> GameCopy {
        let play = EncodedPlay::of(record);
        let header = Values::of(record, if comparison.keeps_details { Field::VARIANTS } else { Field::MAIN });
        let key = Key::new(record, is_sound(game), &play, &header, standing);
        let mut passes = Vec::new();
        let sketch = comparison.finds_similar.then(|| {
            passes.extend((1..).zip(record.moves()).filter(|(_, choice)| choice.point().is_none()).map(|pass| pass.0));
            Sketch::of(record.size, record.moves().filter_map(|choice| choice.point()))
        });
        let description = Description {
            file: game.raw.source.name.clone(),
            game: game.raw.number,
            moves: game.content.map_or(0, |(_, line)| line.moves),
            header,
            is_komi_assumed: record.komi_assumed,
            commentary: if comparison.keeps_details {
                Commentary::of(record, play.symmetry)
            } else {
                Commentary::default()
            },
            passes,
        };
        GameCopy { key, play, sketch, description }
    }
}

/// A hash of who is to play and of the variations, however the board is turned. 0 if the main line says it all.
fn hash_of_task(record: &Record<'_>) -> u64 {
    let is_for_white =
        record.moves().next().is_none() && ReplayCursor::new(record).line().to_move == Some(Color::White);
    let sum = |symmetry| {
        let hashes = LineHasher::new(record.size, symmetry).tree(record);
        hashes.main_line.into_iter().chain(hashes.variations).fold(0, u64::wrapping_add)
    };
    let variations = if record.variations.is_empty() { None } else { Symmetry::all().map(sum).min() };
    variations.unwrap_or(0) ^ u64::from(is_for_white)
}

fn is_sound(game: &GameView<'_>) -> bool {
    game.findings.count(Severity::Error) == 0
}

impl Key {
    /// Only to tell which game it is of, and not which record to keep.
    pub fn of_play(record: &Record<'_>, play: &EncodedPlay) -> Key {
        Key::new(record, true, play, &Values::of(record, Field::MAIN), Standing::Ordinary)
    }

    fn new(record: &Record<'_>, is_sound: bool, play: &EncodedPlay, header: &Values, standing: Standing) -> Key {
        let knows = |fields: &[Field]| fields.iter().all(|&field| !header.get(field).is_empty());
        let hash_of = |fields: &[Field]| {
            let values: Vec<&str> = fields.iter().map(|&field| header.get(field)).collect();
            xxh3_64(values.join("\n").to_lowercase().as_bytes())
        };
        let players = [Field::Black, Field::White];
        let meeting = [Field::Black, Field::White, Field::Date];
        let is_small = record.size.area() <= SMALL_BOARD_AREA;
        let telling_stones = if is_small { TELLING_STONES_ON_SMALL_BOARD } else { TELLING_STONES };
        let sets_up = |color| {
            record.main_line.iter().any(|step| matches!(step.action, Action::Set(stone, _) if stone == Some(color)))
        };
        let has_position = sets_up(Color::White) || sets_up(Color::Black) && record.handicap.stones == 0;
        // Old Chinese games also start from stones of both colours.
        let is_problem = has_position && play.stones_played() < telling_stones.into();
        let is_told_by_stones = has_position || play.stones_played() >= FEWEST_STONES;
        let is_faint = !is_told_by_stones && !knows(&meeting);
        let mut hash = play.hashes().last().unwrap_or_default();
        if is_problem || !is_told_by_stones {
            hash ^= record.without_lines(&record.review_additions(), hash_of_task);
        }
        if !is_told_by_stones {
            hash ^= hash_of(&meeting);
        }
        if is_faint {
            hash ^= Commentary::hash_without_analysis(record, play.symmetry);
        }
        let values = record.tree.stored_properties().flat_map(|property| property.values());
        Key {
            hash,
            is_faint,
            is_problem,
            is_reviewed: is_reviewed(record),
            occasion: Occasion {
                players: if knows(&players) { hash_of(&players) as u32 | 1 } else { 0 },
                day: record.date.as_ref().map(|date| date.first),
                winner: record.outcome.and_then(Outcome::winner),
                ending: record.outcome.and_then(Outcome::ending).map(|ending| ending as u8),
                komi: record.komi.filter(|_| !record.komi_doubted).map(|komi| komi.0.quarters() as i16),
                serial: Serial::of(record, play.stones_played()),
            },
            stones: play.stones_played() as u32,
            telling_stones,
            symmetry: play.symmetry,
            standing,
            worth: Worth {
                is_sound,
                known_fields: Field::MAIN.iter().filter(|&&field| knows(&[field])).count() as u8,
                text_length: (values.map(str::len).sum::<usize>() + record.tree.nodes().len()) as u32,
            },
        }
    }
}
