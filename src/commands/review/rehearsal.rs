//! A pass before the engine starts. It counts the work, and finds the reviews that could not be written.

use std::io;
use std::sync::Arc;

use super::plan::{Hindrances, Need, Planner};
use super::stored::Review;
use crate::corpus::output::{Obstacle, Target, check_replaceable};
use crate::corpus::rewriting::{ChangedGame, Decision, Fate};
use crate::corpus::{Admission, Corpus, RunError};
use crate::game::{Game, GameView};
use crate::record::raw::InputFile;
use crate::record::sgf::stay_apart;

#[derive(Default)]
pub struct Rehearsal {
    /// How many the engine is to judge.
    pub positions: u64,
    pub hindrances: Hindrances,
    file: Option<RehearsedFile>,
}

/// One game, written with figures that mean nothing.
struct Rehearsed {
    source: Arc<InputFile>,
    number: u32,
    positions: u64,
    refusal: Option<String>,
    /// Why its file could not be replaced.
    obstacle: Option<Obstacle>,
    bytes: Vec<u8>,
}

struct RehearsedFile {
    positions: u64,
    obstacle: Option<Obstacle>,
    last_game: Rehearsed,
}

impl Rehearsal {
    pub fn of(corpus: &Corpus, planner: Planner<'_>) -> Result<Rehearsal, RunError> {
        let mut rehearsal = Rehearsal::default();
        let is_in_place = planner.rewriting.target == Target::InPlace;
        let add = |game: &GameView<'_>, admission, games: &mut Vec<_>| games.push(rehearse(game, admission, planner));
        corpus.fold_all(add, |games| {
            Ok(games.into_iter().try_for_each(|game| game.map(|game| rehearsal.add(game, is_in_place)))?)
        })?;
        rehearsal.end_file(is_in_place);
        Ok(rehearsal)
    }

    fn add(&mut self, mut game: Rehearsed, is_in_place: bool) {
        if let Some(reason) = game.refusal.take() {
            self.hindrances.insert((game.source.name.clone(), Some(game.number)), reason);
        }
        let same_file = self.file.take_if(|file| Arc::ptr_eq(&file.last_game.source, &game.source));
        self.end_file(is_in_place);
        let mut file = RehearsedFile { positions: game.positions, obstacle: game.obstacle, last_game: game };
        if let Some(before) = same_file {
            let is_touched = before.last_game.positions + file.positions > 0;
            let is_swallowed = is_touched && !stay_apart(&before.last_game.bytes, &file.last_game.bytes);
            file.obstacle = before.obstacle.or(file.obstacle).or(is_swallowed.then_some(Obstacle::OpenGame));
            file.positions += before.positions;
        }
        self.file = Some(file);
    }

    fn end_file(&mut self, is_in_place: bool) {
        let Some(RehearsedFile { positions: positions @ 1.., obstacle, last_game }) = self.file.take() else { return };
        let source = last_game.source;
        let hindrance = match obstacle {
            _ if !is_in_place => None,
            Some(obstacle) => Some(format!("{obstacle}; use --out-dir")),
            None => check_replaceable(&source.path).err().map(|error| error.to_string()),
        };
        match hindrance {
            Some(reason) => _ = self.hindrances.insert((source.name.clone(), None), reason),
            None => self.positions += positions,
        }
    }
}

fn rehearse(input: &GameView<'_>, admission: Admission, planner: Planner<'_>) -> io::Result<Rehearsed> {
    let admission = planner.admission(input, admission);
    let is_taken = admission == Admission::Taken;
    let fuller = if is_taken { planner.earlier.counterpart(input)?.and_then(|found| found.fuller) } else { None };
    let fuller = fuller.as_ref().map(Game::view);
    let game = fuller.as_ref().unwrap_or(input);
    let need = game.record().filter(|_| is_taken).map(|record| planner.need(input, record)).transpose()?;
    let task = if let Some(Need::Review(task)) = &need { Some(task) } else { None };
    let handled = planner.handle(game, admission, &|game, record| match task
        .map(|task| Review::blank(&task.question).write(game, record, &task.question, 0))
    {
        Some(Ok(game)) => Decision::Made(ChangedGame { game, report: String::new(), stale_comments: 0 }),
        Some(Err(error)) => Decision::Refused(error.to_string()),
        None => Decision::Unneeded(String::new()),
    });
    let refusal = if let Fate::Refused { detail, .. } = handled.fate { task.map(|_| detail) } else { None };
    Ok(Rehearsed {
        source: Arc::clone(input.raw.source),
        number: input.raw.number,
        positions: task.filter(|_| refusal.is_none()).map_or(0, |task| task.positions()),
        refusal,
        obstacle: handled.obstacle.or(handled.game.is_none().then_some(Obstacle::OtherGame)),
        bytes: handled.game.map(|game| game.bytes).unwrap_or_default(),
    })
}
