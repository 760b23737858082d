//! Games that are put aside, to be found again by another record of the same game. Their bytes wait in a temporary file.

use std::collections::HashMap;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use encoding_rs::Encoding;
use tempfile::SpooledTempFile;
use xxhash_rust::xxh3::xxh3_64;

use crate::corpus::input::{Flow, read_file};
use crate::game::{GameReader, GameView, Profile};
use crate::go::Symmetry;
use crate::record::LineHasher;
use crate::record::diagnostic::Severity;
use crate::record::raw::{Content, InputFile, Origin, RawGame};

/// Most files have one game, and need no temporary file.
const MOST_BYTES_IN_MEMORY: usize = 4 << 20;
/// Of the records with one main line, only so many are tried.
const MOST_TRIED: usize = 64;

pub struct Shelf {
    bytes: Mutex<SpooledTempFile>,
    games: Vec<Shelved>,
    by_clue: HashMap<Clue, Vec<usize>>,
}

struct Shelved {
    source: Arc<InputFile>,
    number: u32,
    start: u64,
    length: usize,
}

/// What two records of one game may have in common, the surest first.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Clue {
    Bytes(u64),
    MainLineAndNumber(u64, u32),
    MainLine(u64),
    /// A game that has been played on or corrected is often still in its place.
    Number(u32),
}

fn clues(game: &GameView<'_>) -> impl Iterator<Item = Clue> + use<> {
    let Content::Bytes(bytes) = game.raw.content else { return [None; 4].into_iter().flatten() };
    let main_line = game.record().map(|record| {
        LineHasher::new(record.size, Symmetry::IDENTITY).line(record.main_line.iter().map(|step| step.action))
    });
    let number = game.raw.number;
    let clues = [
        Some(Clue::Bytes(xxh3_64(bytes.trim_ascii()))),
        main_line.map(|line| Clue::MainLineAndNumber(line, number)),
        main_line.map(Clue::MainLine),
        Some(Clue::Number(number)),
    ];
    clues.into_iter().flatten()
}

impl Default for Shelf {
    fn default() -> Shelf {
        Shelf { bytes: SpooledTempFile::new(MOST_BYTES_IN_MEMORY).into(), games: Vec::new(), by_clue: HashMap::new() }
    }
}

impl Shelf {
    /// Puts aside all that can be read in a file.
    pub fn add_file(&mut self, path: &Path, encoding: Option<&'static Encoding>) -> io::Result<()> {
        let mut outcome = Ok(());
        _ = read_file(path, encoding, &mut |game| {
            outcome = self.add(game);
            if outcome.is_ok() { Flow::Continue(()) } else { Flow::Break(()) }
        });
        outcome
    }

    pub fn add(&mut self, game: &GameView<'_>) -> io::Result<()> {
        let Content::Bytes(bytes) = game.raw.content else { return Ok(()) };
        clues(game).for_each(|clue| self.by_clue.entry(clue).or_default().push(self.games.len()));
        self.put(Arc::clone(game.raw.source), game.raw.number, bytes)
    }

    /// Puts aside a game that will only be asked for by its place.
    pub fn put(&mut self, source: Arc<InputFile>, number: u32, bytes: &[u8]) -> io::Result<()> {
        let file = self.bytes.get_mut().unwrap_or_else(PoisonError::into_inner);
        let start = file.seek(SeekFrom::End(0))?;
        file.write_all(bytes)?;
        self.games.push(Shelved { source, number, start, length: bytes.len() });
        Ok(())
    }

    /// The games have places from 0, in the order that they were added.
    pub fn len(&self) -> usize {
        self.games.len()
    }

    pub fn source(&self, place: usize) -> &InputFile {
        &self.games[place].source
    }

    /// The places of those that may be of this game, the likeliest first.
    pub fn counterparts(&self, game: &GameView<'_>) -> Vec<usize> {
        let mut places = Vec::new();
        for found in clues(game).filter_map(|clue| self.by_clue.get(&clue)) {
            let new: Vec<_> = found.iter().take(MOST_TRIED).filter(|place| !places.contains(*place)).collect();
            places.extend(new);
        }
        places
    }

    pub fn read<T>(&self, place: usize, profile: &Profile, visit: impl FnOnce(&GameView<'_>) -> T) -> io::Result<T> {
        let Shelved { source, number, start, length } = &self.games[place];
        let mut bytes = vec![0; *length];
        {
            let mut file = self.bytes.lock().unwrap_or_else(PoisonError::into_inner);
            file.seek(SeekFrom::Start(*start))?;
            file.read_exact(&mut bytes)?;
        }
        let raw = RawGame { source, number: *number, origin: Origin::START, content: Content::Bytes(&bytes) };
        Ok(GameReader::new(Some(Severity::Note), None).read(raw, profile, visit))
    }
}
