//! A game that outlives the buffers that it was read from. It is parsed once, and its clones share everything.

use std::cmp::Reverse;
use std::fmt;
use std::num::NonZeroU32;
use std::sync::{Arc, OnceLock};

use encoding_rs::{Encoding, UTF_8};
use self_cell::self_cell;

use super::summary::{Finding, Header, ReadError};
use super::{GameReader, GameView, Profile, Split};
use crate::record::diagnostic::{Findings, Severity, Verdict};
use crate::record::raw::{Content, InputFile, Origin, RawGame};
use crate::record::replay::{Line, Removed};
use crate::record::sgf::TreeStorage;
use crate::record::{Record, Step};

/// All that a [`GameView`] borrows.
struct Buffers {
    source: Arc<InputFile>,
    number: u32,
    origin: Origin,
    /// `None` where the bytes are the text.
    bytes: Option<Vec<u8>>,
    text: String,
    /// `None` where the text is SGF.
    translation: Option<String>,
    encoding: &'static Encoding,
    is_damaged: bool,
    storage: TreeStorage,
    main_line: Vec<Step>,
    variations: Vec<Step>,
    end: Line,
    removed: Vec<Removed>,
    findings: Findings,
    profile: Profile,
    header: Header,
    located: Vec<Finding>,
    next_siblings: OnceLock<Vec<Option<NonZeroU32>>>,
}

self_cell!(
    struct ParsedGame {
        owner: Buffers,
        #[covariant]
        dependent: Record,
    }
);

/// A game record that has been read and checked. It may have faults; [`findings`](Self::findings) lists them.
///
/// It is cheap to clone, and can be sent to another thread.
///
/// ```
/// use sgfkit::{Code, Game, Verdict};
///
/// let game: Game = "(;FF[4]SZ[9]PB[Black]KM[6.5];B[ee];W[ee])".parse()?;
/// assert_eq!(game.header().black.name, "Black");
/// assert_eq!(game.verdict(), Verdict::Invalid);
/// assert_eq!(game.findings()[0].code, Code::OccupiedPoint);
/// assert_eq!(game.findings()[0].move_number, Some(2));
/// # Ok::<(), sgfkit::ReadError>(())
/// ```
#[derive(Clone)]
pub struct Game(Arc<ParsedGame>);

impl Buffers {
    fn sgf(&self) -> &str {
        self.translation.as_ref().unwrap_or(&self.text)
    }
}

impl Game {
    /// The view must have every finding described.
    pub(crate) fn of(view: &GameView<'_>) -> Result<Game, ReadError> {
        let RawGame { source, number, origin, content } = view.raw;
        let size = view.record().map(|record| record.size);
        let findings = view.locate(false).into_iter().map(|located| Finding::new(located, size));
        let (Some((record, end)), Content::Bytes(bytes)) = (view.content, content) else {
            let first_worst = findings.min_by_key(|finding| Reverse(finding.severity));
            let finding = first_worst.unwrap_or_else(|| Finding::no_game(origin));
            return Err(ReadError::Unreadable { file: source.name.clone(), number, finding });
        };
        let buffers = Buffers {
            source: Arc::clone(source),
            number,
            origin,
            bytes: (bytes != view.text.as_bytes()).then(|| bytes.to_vec()),
            text: view.text.to_owned(),
            translation: source.format.map(|_| view.sgf.to_owned()),
            encoding: view.encoding,
            is_damaged: view.is_damaged,
            storage: record.tree.storage().clone(),
            main_line: record.main_line.to_vec(),
            variations: record.variations.to_vec(),
            end,
            removed: view.removed.to_vec(),
            findings: view.findings.clone(),
            profile: view.profile.clone(),
            header: Header::of(record),
            located: findings.collect(),
            next_siblings: OnceLock::new(),
        };
        let parsed = ParsedGame::new(buffers, |own| {
            let tree = own.storage.tree(own.sgf());
            record.moved_to(tree, &own.main_line, &own.variations).with_aliases(own.profile.aliases.as_deref())
        });
        Ok(Game(Arc::new(parsed)))
    }

    /// Reads one game with every finding described.
    pub(crate) fn read(raw: RawGame<'_>, profile: &Profile) -> Result<Game, ReadError> {
        GameReader::new(Some(Severity::Note), None).read(raw, profile, Game::of)
    }

    /// The same game of the same file, with this SGF in place of its own.
    pub(crate) fn with_sgf(&self, sgf: &str) -> Result<Game, ReadError> {
        let view = self.view();
        let source = Arc::new(view.raw.source.rewritten());
        let raw = RawGame { source: &source, content: Content::Bytes(sgf.as_bytes()), ..view.raw };
        Game::read(raw, &Profile { encoding: Some(UTF_8), ..view.profile.clone() })
    }

    pub(crate) fn record(&self) -> &Record<'_> {
        self.0.borrow_dependent()
    }

    /// The next node that has the same parent.
    pub(crate) fn next_sibling(&self, node: usize) -> Option<usize> {
        let all = self.0.borrow_owner().next_siblings.get_or_init(|| self.record().tree.next_siblings());
        all[node].map(|next| next.get() as usize)
    }

    /// The end of the main line.
    pub(crate) fn end(&self) -> Line {
        self.0.borrow_owner().end
    }

    pub(crate) fn view(&self) -> GameView<'_> {
        let own = self.0.borrow_owner();
        let content = Content::Bytes(own.bytes.as_deref().unwrap_or(own.text.as_bytes()));
        GameView {
            raw: RawGame { source: &own.source, number: own.number, origin: own.origin, content },
            profile: &own.profile,
            text: &own.text,
            encoding: own.encoding,
            is_damaged: own.is_damaged,
            sgf: own.sgf(),
            tree: Some(self.record().tree),
            content: Some((self.record(), own.end)),
            removed: &own.removed,
            findings: &own.findings,
        }
    }

    /// The file that it came from, or `games.zip!/a.sgf` for a member of an archive.
    pub fn file(&self) -> &str {
        &self.0.borrow_owner().source.name
    }

    /// Its number in that file, from 1.
    pub fn number(&self) -> u32 {
        self.0.borrow_owner().number
    }

    /// The players, rules, komi, date and result.
    pub fn header(&self) -> &Header {
        &self.0.borrow_owner().header
    }

    /// Everything that `sgfkit validate` reports about it, in file order.
    pub fn findings(&self) -> &[Finding] {
        &self.0.borrow_owner().located
    }

    /// What the findings add up to.
    pub fn verdict(&self) -> Verdict {
        self.view().verdict()
    }

    /// Whether it is for training, validation or testing, at the proportions that it was read with.
    pub fn split(&self) -> Split {
        self.view().split().expect("a game is readable")
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Game");
        fields.field("file", &self.file()).field("number", &self.number()).field("header", self.header());
        fields.finish_non_exhaustive()
    }
}
