//! Reading one game, and writing it.

use std::str::FromStr;

use crate::corpus::Reader;
use crate::corpus::table::GameRow;
use crate::game::edit::change::{self, Change};
use crate::game::edit::{ProvenDraft, RewriteError, fix, header_properties, is_header_name};
use crate::game::mistakes::{self, Mistake};
use crate::game::{Game, ReadError};
use crate::record::sgf::value;

impl Game {
    /// Reads the one game in these bytes, in whatever charset they are.
    ///
    /// # Errors
    ///
    /// If they hold no readable game, or several. [`Reader`] reads any number.
    pub fn from_bytes(bytes: &[u8]) -> Result<Game, ReadError> {
        let [game] =
            Reader::new().read_bytes("-", bytes).try_into().map_err(|all: Vec<_>| ReadError::NotOneGame(all.len()))?;
        game
    }

    /// Every column of `sgfkit export`.
    pub fn row(&self) -> GameRow<'_> {
        GameRow::new(&self.view())
    }

    /// The marked and the large mistakes, by the analysis that the record stores, in the order of the game.
    ///
    /// ```
    /// let game: sgfkit::Game = "(;SZ[9]SBKS[0];B[aa]SBKS[-8];W[ee]SBKS[-7.5])".parse()?;
    /// let losses: Vec<_> = game.mistakes().iter().map(|mistake| (mistake.number, mistake.loss)).collect();
    /// assert_eq!(losses, [(1, Some(8.0))]);
    /// # Ok::<(), sgfkit::ReadError>(())
    /// ```
    pub fn mistakes(&self) -> Vec<Mistake> {
        mistakes::of(self.record())
    }

    /// The text of any header property, such as `PC` for the place.
    pub fn property(&self, name: &str) -> Option<String> {
        let property = *header_properties(self.record().tree, name).first()?;
        Some(value::text(property.value()).into_owned())
    }

    /// The same game with a header property set to `text`. The rest of its SGF stays as it was.
    ///
    /// ```
    /// let game: sgfkit::Game = "(;FF[4]CA[UTF-8]\nPB[old]\n;B[pd])".parse()?;
    /// let renamed = game.with_property("PB", "new")?;
    /// assert_eq!(renamed.to_sgf()?, "(;FF[4]CA[UTF-8]\nPB[new]\n;B[pd])");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the name is not that of a property, or the change would leave the game unreadable.
    pub fn with_property(&self, name: &str, text: &str) -> Result<Game, RewriteError> {
        if !is_header_name(name) {
            return Err(RewriteError::PropertyName);
        }
        let sgf = self.rewritten(&[Change::Set { name: name.to_owned(), text: text.to_owned() }])?;
        self.with_sgf(&sgf).map_err(|_| RewriteError::Damaged)
    }

    /// The game as SGF to save in UTF-8. It is the record's own text, with CA set to say so.
    ///
    /// # Errors
    ///
    /// If its syntax is too damaged to add CA. [`to_clean_sgf`](Self::to_clean_sgf) writes such a game.
    pub fn to_sgf(&self) -> Result<String, RewriteError> {
        self.rewritten(&[])
    }

    /// The game as standard FF\[4\] to save in UTF-8, as `sgfkit fix` writes it.
    ///
    /// # Errors
    ///
    /// If it needs repair and has more than a million nodes.
    pub fn to_clean_sgf(&self) -> Result<String, RewriteError> {
        Ok(fix::repair(&self.view(), self.record())?.game.into_text())
    }

    /// The same game without the text around its record, such as the mail that it came in.
    ///
    /// # Errors
    ///
    /// If it has such text and more than a million nodes.
    pub fn without_outside_text(&self) -> Result<Game, RewriteError> {
        let view = &self.view();
        let copy = ProvenDraft::copy(view, self.record())?;
        let bare = copy.restate(view, |edits, _| fix::drop_outside_text(edits))?;
        if bare.text == copy.text {
            Ok(self.clone())
        } else {
            self.with_sgf(&bare.text).map_err(|_| RewriteError::Damaged)
        }
    }

    fn rewritten(&self, changes: &[Change]) -> Result<String, RewriteError> {
        let game = &self.view();
        let mut rewritten = ProvenDraft::copy(game, self.record())?.in_utf8(game)?;
        if !changes.is_empty() {
            rewritten = change::apply(changes, rewritten, game, self.record())?.game;
        }
        Ok(rewritten.into_text())
    }
}

impl FromStr for Game {
    type Err = ReadError;

    fn from_str(sgf: &str) -> Result<Game, ReadError> {
        Game::from_bytes(sgf.as_bytes())
    }
}
