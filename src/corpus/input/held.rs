//! Input that is in memory.

use std::sync::Arc;

use crate::game::Game;
use crate::record::raw::{Content, InputFile};

/// The bytes of a file, or of one of its games.
#[derive(Debug)]
pub struct HeldFile {
    pub source: InputFile,
    /// The game's number in its file, if it is one game.
    pub number: Option<u32>,
    pub bytes: Vec<u8>,
}

impl HeldFile {
    /// A game that came from no file goes by its place among these.
    pub fn of_games(games: &[Game]) -> Vec<Arc<HeldFile>> {
        let held = |(game, place): (&Game, u32)| {
            let view = game.view();
            let (name, number) = if game.file() == "-" { ("memory", place) } else { (game.file(), game.number()) };
            let source = InputFile { format: view.raw.source.format, ..InputFile::new(name.into(), 1) };
            // The charset that it was read in may be one that the bytes do not show.
            let (bytes, was_utf16) = match view.raw.content {
                Content::Bytes(bytes) if view.profile.encoding.is_none() || bytes.is_ascii() => {
                    (bytes, view.raw.source.was_utf16)
                }
                _ => (view.text.as_bytes(), true),
            };
            Arc::new(HeldFile {
                source: InputFile { was_utf16, ..source },
                number: Some(number),
                bytes: bytes.to_vec(),
            })
        };
        games.iter().zip(1..).map(held).collect()
    }
}
