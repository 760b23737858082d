//! Replaces the inputs themselves: each once, whole, and only as it was read.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use encoding_rs::Encoding;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed, xxh3_128};

use super::{Output, Written};
use crate::corpus::input::{Flow, read_file};
use crate::game::GameView;
use crate::record::raw::{Content, InputFile, Packing};
use crate::record::sgf::stay_apart;

/// Most files need no repair, so a replacement waits in memory until it is this large.
const MOST_WAITING_BYTES: usize = 1 << 20;

/// Why a file is left alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Obstacle {
    #[error("it is read-only")]
    ReadOnly,
    #[error("only plain .sgf files are replaced")]
    NotPlainSgf,
    #[error("it is a text that quotes a record")]
    Quotation,
    #[error("bytes would be lost that do not fit its character set")]
    DamagedText,
    #[error("it has a merge conflict")]
    Conflict,
    #[error("it holds a game that cannot be written back as it is")]
    OtherGame,
    #[error("a game that is not closed would swallow the next")]
    OpenGame,
    #[error("it has changed since it was read")]
    ChangedMeanwhile,
}

impl Obstacle {
    /// Why the file that holds this game must not be replaced by one with a rewriting of it.
    pub fn to(game: &GameView<'_>, loses_bytes: bool) -> Option<Obstacle> {
        let source = game.raw.source;
        let has_extension =
            |wanted| source.path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted));
        let is_plain_sgf = source.packing == Packing::Plain && source.format.is_none() && !has_extension("sgfs");
        let metadata = source.path.metadata().ok().filter(|metadata| metadata.is_file() && !source.is_stdin());
        match metadata {
            Some(metadata) if metadata.permissions().readonly() => Some(Obstacle::ReadOnly),
            Some(_) if is_plain_sgf => match game.tree {
                Some(tree) if tree.strays().next().is_some() && !has_extension("sgf") => Some(Obstacle::Quotation),
                Some(_) if loses_bytes => Some(Obstacle::DamagedText),
                _ => None,
            },
            _ => Some(Obstacle::NotPlainSgf),
        }
    }
}

/// A hash of the bytes of one game as they were read, or of several in a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AsRead(u64);

impl AsRead {
    pub fn of(game: &GameView<'_>) -> AsRead {
        if let Content::Bytes(bytes) = game.raw.content { AsRead(xxh3_64(bytes)) } else { AsRead::default() }
    }

    fn then(self, next: AsRead) -> AsRead {
        AsRead(xxh3_64_with_seed(&next.0.to_le_bytes(), self.0))
    }
}

pub struct InPlace {
    /// The charset that the user gave.
    encoding: Option<&'static Encoding>,
    /// Hashes of the real paths so far.
    reached: HashSet<u128>,
    current: Option<Replacement>,
}

/// The new content of an input.
struct Replacement {
    source: Arc<InputFile>,
    as_read: AsRead,
    waiting: Vec<u8>,
    out: Option<Output>,
    last_game: Option<Written>,
    is_changed: bool,
    obstacle: Option<Obstacle>,
}

impl InPlace {
    pub fn new(encoding: Option<&'static Encoding>) -> InPlace {
        InPlace { encoding, reached: HashSet::new(), current: None }
    }

    /// Starts on a file. False if the run has had it before, through a link or under another name.
    pub fn begin(&mut self, source: &Arc<InputFile>) -> bool {
        let real = source.path.canonicalize().ok().filter(|_| source.packing == Packing::Plain);
        if real.is_some_and(|real| !self.reached.insert(xxh3_128(real.as_os_str().as_encoded_bytes()))) {
            return false;
        }
        self.current = Some(Replacement {
            source: Arc::clone(source),
            as_read: AsRead::default(),
            waiting: Vec::new(),
            out: None,
            last_game: None,
            is_changed: false,
            obstacle: None,
        });
        true
    }

    pub fn write(&mut self, game: Written) -> io::Result<()> {
        let Some(file) = self.current.as_mut().filter(|file| file.obstacle.is_none()) else { return Ok(()) };
        let is_swallowed =
            |last: &Written| (last.is_changed || game.is_changed) && !stay_apart(&last.bytes, &game.bytes);
        if file.last_game.as_ref().is_some_and(is_swallowed) {
            file.obstacle = Some(Obstacle::OpenGame);
        }
        file.is_changed |= game.is_changed;
        file.as_read = file.as_read.then(game.as_read);
        file.waiting.extend_from_slice(&game.bytes);
        file.last_game = Some(game);
        if file.waiting.len() > MOST_WAITING_BYTES {
            file.out = Some(file.spill()?);
        }
        Ok(())
    }

    /// Leaves the file as it is, whatever has been or will be written for it.
    pub fn refuse(&mut self, obstacle: Obstacle) {
        if let Some(file) = &mut self.current {
            file.obstacle.get_or_insert(obstacle);
        }
    }

    /// Replaces the file if a game in it has changed, or says why not.
    pub fn end(&mut self) -> io::Result<Option<Obstacle>> {
        let Some(mut file) = self.current.take() else { return Ok(None) };
        if !file.is_changed || file.obstacle.is_some() {
            return Ok(file.obstacle);
        }
        let mut out = file.spill()?;
        out.make_durable()?;
        let _lock = lock(&file.source.path);
        let mut now = AsRead::default();
        _ = read_file(&file.source.path, self.encoding, &mut |game| {
            now = now.then(AsRead::of(game));
            Flow::Continue(())
        });
        if now != file.as_read {
            return Ok(Some(Obstacle::ChangedMeanwhile));
        }
        out.finish().map(|()| None)
    }
}

impl Replacement {
    fn spill(&mut self) -> io::Result<Output> {
        let mut out = self.out.take().map_or_else(|| Output::replacing(&self.source.path, false), Ok)?;
        out.write_all(&std::mem::take(&mut self.waiting))?;
        Ok(out)
    }
}

/// Keeps other runs from replacing the file between a look at it and its replacement.
/// On Windows a lock would also keep this run from reading it.
pub(super) fn lock(path: &Path) -> Option<std::fs::File> {
    std::fs::File::open(path).ok().filter(|file| cfg!(unix) && file.lock().is_ok())
}
