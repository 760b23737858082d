//! The games with an error or a warning, the worst first.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, BufReader, BufWriter, Seek};

use serde::{Deserialize, Serialize};
use tempfile::SpooledTempFile;

use super::CheckedGame;
use crate::corpus::RunError;
use crate::corpus::table::{FileName, row};
use crate::record::diagnostic::text::{game_name, harmless};
use crate::record::diagnostic::{Code, Excerpt, Remedy, Severity};

/// Of each kind of game, so many bytes wait in memory and the rest in a temporary file.
const MOST_BYTES_IN_MEMORY: usize = 1 << 20;

row! {
    /// A row of `sgfkit validate --table games`. It displays as a line of its text.
    pub struct FaultyGameRow<'a> {
        /// The file, or `games.zip!/a.sgf` for a member of an archive.
        file: FileName<'a>,
        /// The game's number in its file, from 1.
        game: u32,
        /// The black player.
        black: &'a str,
        /// The white player.
        white: &'a str,
        /// The days of play.
        date: Option<&'a str>,
        /// `unreadable`, `invalid` or `warning`.
        verdict: &'a str,
        /// How many errors the game has.
        errors: u32,
        /// How many warnings it has.
        warnings: u32,
        /// The [kind](codes.md) of its worst finding.
        code: &'a str,
        /// The move that this concerns.
        r#move: Option<u32>,
        /// What is wrong there, in words.
        message: &'a str,
        /// [What puts that right](cleaning.md#what-to-do-first): `edit`, `mend`, `fix` or `none`.
        remedy: &'static str,
    }
}

/// A row while it waits.
#[derive(Deserialize, Serialize)]
struct Waiting {
    file: String,
    game: u32,
    players: [String; 2],
    date: Option<String>,
    verdict: String,
    errors: u32,
    warnings: u32,
    code: String,
    number: Option<u32>,
    message: String,
}

/// Takes checked games in any number, and gives back the faulty ones: errors before warnings, and among each those that need
/// a person, then `mend`, then `fix`, and then nothing.
#[derive(Default)]
pub struct WorstFirst(BTreeMap<(Reverse<Severity>, Remedy), BufWriter<SpooledTempFile>>);

impl WorstFirst {
    /// # Errors
    ///
    /// If a temporary file cannot be written.
    pub fn add(&mut self, game: &CheckedGame) -> Result<(), RunError> {
        let Some(worst) = game.worst() else { return Ok(()) };
        let count = |severity: Severity| {
            let listed = game.findings.iter().filter(|it| it.severity == severity && it.code != Code::TooManyFindings);
            listed.count() as u32 + game.unlisted[severity as usize]
        };
        let waiting = Waiting {
            file: game.file().to_owned(),
            game: game.number,
            players: game.heading.players.clone(),
            date: game.heading.date.clone(),
            verdict: game.verdict().name().to_owned(),
            errors: count(Severity::Error),
            warnings: count(Severity::Warning),
            code: worst.code.name().to_owned(),
            number: worst.move_number,
            message: worst.message.clone(),
        };
        let new = || BufWriter::new(SpooledTempFile::new(MOST_BYTES_IN_MEMORY));
        let file = self.0.entry((Reverse(worst.severity), worst.remedy)).or_insert_with(new);
        Ok(serde_json::to_writer(file, &waiting).map_err(io::Error::from)?)
    }

    /// # Errors
    ///
    /// If a temporary file cannot be read, or `take` fails.
    pub fn rows(self, mut take: impl FnMut(&FaultyGameRow<'_>) -> Result<(), RunError>) -> Result<(), RunError> {
        for ((_, remedy), file) in self.0 {
            let mut file = file.into_inner().map_err(io::IntoInnerError::into_error)?;
            file.rewind()?;
            for game in serde_json::Deserializer::from_reader(BufReader::new(file)).into_iter() {
                let game: Waiting = game.map_err(io::Error::from)?;
                take(&FaultyGameRow {
                    file: FileName(&game.file),
                    game: game.game,
                    black: &game.players[0],
                    white: &game.players[1],
                    date: game.date.as_deref(),
                    verdict: &game.verdict,
                    errors: game.errors,
                    warnings: game.warnings,
                    code: &game.code,
                    r#move: game.number,
                    message: &game.message,
                    remedy: remedy.name(),
                })?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for FaultyGameRow<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let players = match [self.black, self.white] {
            ["", ""] => String::new(),
            [black, white] => format!(" ({} against {})", Excerpt(black), Excerpt(white)),
        };
        let at_move = self.r#move.map(|number| format!("move {number}: ")).unwrap_or_default();
        let rest = format!("{players}: {}[{}]: {at_move}{}", self.verdict, self.code, self.message);
        write!(f, "{:<4}  {}{}", self.remedy, game_name(self.file.0, self.game), harmless(&rest))
    }
}
