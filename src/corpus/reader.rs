//! How records are read, and reading them without more ado.

use std::path::Path;

use encoding_rs::Encoding;

use super::input::{Flow, Inputs, Scanner, ScannerOptions};
use super::{Corpus, CorpusOptions, Games};
use crate::corpus::{Layer, Profiles};
use crate::game::{Game, ReadError, SplitShares};
use crate::go::{KoRule, RuleSet, Suicide};
use crate::record::charset;
use crate::record::diagnostic::{Code, Level};
use crate::record::raw::{InputFile, Packing, RawGame};

/// A name that no known charset has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown charset `{0}`")]
pub struct UnknownCharset(String);

/// Reads SGF, GIB, NGF and UGF, from files, folders and archives.
///
/// ```
/// let bytes = b"(;SZ[9]PB[Black];B[ee])(;SZ[13];B[jd];W[dj])";
/// let games: Result<Vec<_>, _> = sgfkit::Reader::new().read_bytes("two.sgf", bytes).into_iter().collect();
/// assert_eq!(games?[1].moves().count(), 2);
/// # Ok::<(), sgfkit::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader(pub(crate) Layer);

impl Reader {
    /// A reader that takes each record's own word for its rules and charset.
    pub fn new() -> Reader {
        Reader::default()
    }

    /// Makes every departure from the SGF standard an error.
    #[must_use]
    pub fn strict(mut self) -> Reader {
        self.0.strict = true;
        self
    }

    /// Reads every record as played under these rules.
    #[must_use]
    pub fn rules(mut self, rules: RuleSet) -> Reader {
        self.0.rules.rules = Some(rules.into());
        self
    }

    /// Overrides the ko rule.
    #[must_use]
    pub fn ko(mut self, ko: KoRule) -> Reader {
        self.0.rules.ko = Some(ko);
        self
    }

    /// Overrides the suicide rule.
    #[must_use]
    pub fn suicide(mut self, suicide: Suicide) -> Reader {
        self.0.rules.suicide = Some(suicide);
        self
    }

    /// Does not report findings with this code.
    #[must_use]
    pub fn ignore(mut self, code: Code) -> Reader {
        self.0.levels.push((code, Level::Off));
        self
    }

    /// Makes an illegal last move a note, where its player lost by forfeit.
    #[must_use]
    pub fn allow_forfeits(mut self) -> Reader {
        self.0.allows_forfeits = true;
        self
    }

    /// Puts the games into [splits](crate::facts::Split) of these proportions.
    #[must_use]
    pub fn split(mut self, shares: SplitShares) -> Reader {
        self.0.split = Some(shares);
        self
    }

    /// Reads every record in this charset, such as `gb18030` or `shift_jis`.
    ///
    /// # Errors
    ///
    /// If the name is not that of a charset.
    pub fn charset(mut self, name: &str) -> Result<Reader, UnknownCharset> {
        self.0.encoding = Some(charset::named(name.as_bytes()).ok_or_else(|| UnknownCharset(name.to_owned()))?);
        Ok(self)
    }

    /// Reads every game in the bytes of a file or an archive. The name helps to tell the format.
    pub fn read_bytes(&self, name: &str, bytes: &[u8]) -> Vec<Result<Game, ReadError>> {
        let profile = Profiles::new(&Layer::default(), Vec::new(), self.0.clone()).usual;
        let mut games = Vec::new();
        scan_bytes(name, bytes, profile.encoding, &mut Vec::new(), &mut |raw| {
            games.push(Game::read(raw, &profile));
            Flow::Continue(())
        });
        games
    }

    /// Reads every game in a file, an archive or a folder, one at a time, so the input may be of any size.
    ///
    /// A game that cannot be read gives an error in its place, and reading goes on.
    pub fn read_path(&self, path: impl AsRef<Path>) -> Games {
        let paths = vec![path.as_ref().to_owned()];
        let options = CorpusOptions { paths, reader: self.clone(), allows_empty: true, ..CorpusOptions::default() };
        Games::of(Corpus::open(options))
    }
}

pub fn scan_bytes(
    name: &str,
    mut bytes: &[u8],
    encoding: Option<&'static Encoding>,
    buffer: &mut Vec<u8>,
    mut visit: &mut dyn FnMut(RawGame<'_>) -> Flow,
) {
    let inputs = Inputs::default();
    // As a member it is never opened again by its name.
    let source = InputFile { packing: Packing::Member(0), ..InputFile::new(name.into(), 0) };
    Scanner::new(ScannerOptions::new(&inputs, encoding), buffer, &mut visit).stream(source, &mut bytes, 0);
}
