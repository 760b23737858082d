//! The one table of finding codes. `explain`, SARIF help and the manual are all made from it.

use std::fmt;
use std::str::FromStr;

use super::Severity;

/// What puts a finding right. What needs a person most comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Remedy {
    /// A person must decide what is right.
    Edit,
    /// `mend` proposes how to repair it.
    Mend,
    /// `fix` repairs it.
    Fix,
    /// The record is faithful, or nothing can bring back what is lost.
    None,
}

impl Remedy {
    /// The word that reports use for it.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

struct CodeFacts {
    name: &'static str,
    severity: Severity,
    departure: bool,
    remedy: Remedy,
    summary: &'static str,
    help: &'static str,
}

/// Breaks FF[4], so `--strict` makes it an error.
const DEPARTURE: bool = true;
/// Concerns the game or the run, not the format.
const OTHER: bool = false;

macro_rules! codes {
    ($($variant:ident $name:literal $severity:ident $departure:ident $remedy:ident $summary:literal $help:literal)*) => {
        /// A kind of finding.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        // The summaries speak of FF[4], which is no link.
        #[allow(rustdoc::broken_intra_doc_links)]
        pub enum Code { $(#[doc = $summary] $variant),* }

        impl Code {
            /// Every code.
            pub const ALL: &[Code] = &[$(Code::$variant),*];
        }

        static TABLE: &[CodeFacts] = &[$(CodeFacts {
            name: $name, severity: Severity::$severity, departure: $departure, remedy: Remedy::$remedy,
            summary: $summary, help: $help
        }),*];
    };
}

codes! {
    OccupiedPoint "occupied-point" Error OTHER Mend "A move lands on a stone."
    "This move or an earlier one was probably misrecorded, and `sgfkit mend` looks for it. Replay goes on with the \
     stone overwritten, and the game is not counted. In a variation this is a warning."
    Suicide "suicide" Error OTHER Mend "A move leaves its own chain without liberties, and the rules forbid that."
    "Check RU: New Zealand, Ing and Tromp-Taylor rules allow suicide, and `--suicide` overrides the record. In a \
     variation this is a warning."
    Ko "ko" Error OTHER Mend "A ko is retaken at once."
    "A ko threat and its answer may be missing from the record, or the player really made the move and forfeited. \
     `sgfkit mend` tells which, and `--allow-forfeits` makes a forfeit's last move a note. In \
     a variation this is a warning."
    Superko "superko" Error OTHER Mend "A move recreates an earlier position."
    "An error under rules with a superko rule. A warning in a variation, under Chinese and Ing rules, where practice \
     differs, and when no rules are stated. `--ko` overrides the record."
    OffBoard "off-board" Error DEPARTURE Mend "A move lies outside the board."
    "Check SZ and the move. A pass is written `B[]`. In a variation this is a warning."
    TurnOrder "turn-order" Warning OTHER Edit "The main line has a move out of turn."
    "Black starts an even game, White starts a handicap game, and then they alternate. Usually a pass or a move was \
     left out: add it, or state the player to move with PL."
    MovesTwice "moves-twice" Warning OTHER Edit "In a variation of a problem, one colour moves twice in a row."
    "A move is missing or has the wrong colour. If the other player is meant to play elsewhere, write a pass. At \
     the start of a branch that is often meant, and this is a note."
    NoLiberty "no-liberty" Warning OTHER Edit "Stones of the starting position have no liberty."
    "They would have been captured, so a stone is missing, extra or of the wrong colour. Check AB and AW."
    PlayAfterEnd "play-after-end" Note OTHER None "Play resumes after two passes."
    "Players do this to settle a dispute about dead stones. Nothing needs mending."
    UndoBranch "undo-branch" Warning OTHER Edit "The main line looks like a move that was taken back."
    "The first branch stops at once while a later one goes on. The first is read as the game, as the standard says. \
     If the other is the game, make it the first branch in an editor."

    UnreadableFile "unreadable-file" Error OTHER Edit "A file or folder cannot be read."
    "The message gives the system's reason. Check the permissions, or where the link points."
    SymlinkLoop "symlink-loop" Warning OTHER Edit "A link leads back to a folder above it."
    "The link is not followed. Remove it, or skip it with `--exclude`."
    CorruptArchive "corrupt-archive" Error OTHER Edit "An archive is damaged, encrypted or cut short."
    "The games that could be read are kept. Download the archive again. A split archive needs all its volumes in one \
     folder, and is named by the first."
    UnsupportedCompression "unsupported-compression" Error OTHER Edit "An archive uses a compression that sgfkit cannot unpack."
    "The archive may well be sound. Unpack it with the program that made it, or pack it again with the usual method."
    ArchiveLimit "archive-limit" Error OTHER Edit "An archive is nested too deep, or too large to read from a stream."
    "Archives nest two deep. A zip or 7z that is nested or piped is held in memory, up to 256 MiB. Unpack the outer \
     archive, or name the file instead of piping it."
    GameTooLarge "game-too-large" Error OTHER Edit "One game is larger than 64 MiB."
    "No real record is. The game is skipped, and reading resumes at the next one."
    NoGame "no-game" Error OTHER Edit "A file holds no game record."
    "It is often a web page or an empty download saved under a record's name. Fetch it again or remove it."
    NotGo "not-go" Error OTHER None "The record is of another game than Go."
    "GM names a game from 2 to 40, so the moves are not replayed. If it is Go, write `GM[1]`."
    BadImport "bad-import" Warning OTHER Edit "A line of a GIB, NGF or UGF file is not understood."
    "The line is skipped and the rest is read. Compare the game with its source."
    TooManyFindings "too-many-findings" Note OTHER None "A game has more than 100 findings."
    "The 100 most severe are listed and the rest are counted here, at the severity of the worst of them."

    CharsetUndeclared "charset-undeclared" Note DEPARTURE Fix "The text is UTF-8, but there is no CA."
    "Without CA, strict readers take the text for Latin-1. `fix` adds `CA[UTF-8]`."
    CharsetMismatch "charset-mismatch" Note DEPARTURE Fix "The text is UTF-8 or UTF-16, but CA says otherwise."
    "The file was converted and kept its old label. `fix` writes UTF-8 and says so."
    CharsetGuessed "charset-guessed" Warning DEPARTURE Fix "CA is missing or wrong, so the charset was guessed."
    "Look at the names. If they are garbled, give the charset with `--encoding`. That also works once `fix` has \
     converted the file."
    DamagedText "damaged-text" Warning DEPARTURE None "Some bytes are not valid in the file's charset."
    "Each lost character is read as U+FFFD and the rest is kept. Only the source can restore them. `fix` keeps \
     their bytes in SKCA."
    Mojibake "mojibake" Warning OTHER Edit "A name or rank was decoded with the wrong charset before it was saved."
    "The file is valid, but the text is garbled. Type it again, or fetch the original."

    TextOutsideGame "text-outside-game" Warning DEPARTURE Fix "There is text before or after the game."
    "Mail headers and trailers are skipped. `fix` moves them into GC."
    StrayText "stray-text" Warning DEPARTURE Fix "There is text between properties."
    "It is skipped, and so is a commentary's reference diagram. Check that it is not the remains of a move; `fix` \
     moves it into GC."
    LiteralNewline "literal-newline" Note DEPARTURE Fix "Line breaks are spelled out as backslash r, backslash n."
    "Some Fox downloads are saved so. They are skipped, and `fix` drops them."
    MissingSemicolon "missing-semicolon" Note DEPARTURE Fix "A node does not start with `;`."
    "Sina, Cyberoro and Nihon Ki-in files leave out the first one. `fix` adds it."
    MissingParen "missing-paren" Note DEPARTURE Fix "A parenthesis of the game tree is missing."
    "The tree is closed at the end of the game, and `fix` writes it so. If several are missing this is a warning, for \
     the file may have been cut off."
    ExtraParen "extra-paren" Note DEPARTURE Fix "There is a `)` too many."
    "After the game it is ignored. If moves follow it they are read as part of the game, and this is a warning."
    EmptyTree "empty-tree" Note DEPARTURE Fix "A variation `()` has no node."
    "It is ignored, and `fix` drops it."
    NodesAfterVariation "nodes-after-variation" Warning DEPARTURE Fix "Moves follow a closed variation."
    "They are read as one more variation, so the bracketed line is the main line. If the bare moves are the game, put \
     them in brackets before the others."
    CutOff "cut-off" Error DEPARTURE Fix "The record stops in the middle of a node."
    "The whole moves before that place are kept, and the game is not counted. Fetch the file again."
    MergeConflict "merge-conflict" Error OTHER Edit "The record has a conflict that git or `sgfkit merge` left."
    "It holds both sides, so its moves and its header cannot be trusted, and `fix` and `edit` leave it alone. Make it \
     say what is right, and delete the lines from `<<<<<<<` to `>>>>>>>` that it no longer needs."
    UnescapedBracket "unescaped-bracket" Warning DEPARTURE Fix "A `]` inside text is not escaped."
    "It is read as part of the text, because what follows it is not SGF. `fix` escapes it."
    UnclosedValue "unclosed-value" Warning DEPARTURE Fix "A move has lost its `]`."
    "The move is read up to the next `;`. `fix` closes it."
    LowercaseId "lowercase-id" Note DEPARTURE Fix "A property name has lower-case letters."
    "Names such as `AddBlack` were allowed before FF[4]; the capitals are the name. `fix` shortens them."
    OldFormat "old-format" Note DEPARTURE Fix "The record uses FF[1] to FF[3], or one of their properties."
    "It is read in full. `fix` converts L, M, KI and two-corner VW, and writes `FF[4]`."

    DuplicateProperty "duplicate-property" Note DEPARTURE Fix "A node has the same property or value twice."
    "Lists and comments are merged; otherwise the first value counts. `fix` keeps other values in GC."
    ConflictingValues "conflicting-values" Warning DEPARTURE Edit "Game information is given twice, differently."
    "The first value counts. Delete the wrong one; `fix` keeps the later ones in GC."
    MisplacedProperty "misplaced-property" Note DEPARTURE Fix "A property is in a node where FF[4] does not allow it."
    "Root properties belong in the root, game information in one node, and a move's annotation with its move. Some \
     annotations exclude each other. `fix` moves the property, or keeps it in GC."
    MixedNode "mixed-node" Note DEPARTURE Fix "A node has two moves, or a move and setup."
    "Setup is read first, then the moves in file order. `fix` splits the node."
    DuplicatePoint "duplicate-point" Note DEPARTURE Fix "A point, arrow or line is listed twice in one node."
    "For setup the last mention counts, and for markup the first. `fix` drops the others."
    EmptyValue "empty-value" Note DEPARTURE Fix "A property that needs a value is empty."
    "It is read as unknown, never as 0. `fix` drops it."
    NonstandardValue "nonstandard-value" Note DEPARTURE Fix "A value is understood, but not written as FF[4] asks."
    "Examples are `TM[3h]`, `PL[1]` and a point with a line break in it. `fix` writes the standard form."
    BadValue "bad-value" Warning DEPARTURE Edit "A value does not fit its property."
    "It is ignored. Correct it by hand; `fix` moves it into GC."
    BadMove "bad-move" Error DEPARTURE Mend "A move cannot be read."
    "It counts as a move that places no stone, and the game is not counted. In a variation this is a warning."
    NonstandardMove "nonstandard-move" Warning DEPARTURE Fix "A move or pass is written in a private way."
    "`B[Q16]` is read as that point, and `jj` on 9x9 as a pass. A move with many values is read as setup. `fix` writes \
     the standard form."
    WordAsMove "word-as-move" Note DEPARTURE Fix "The last move is a word, such as `B[resign]`."
    "It is read as the end of the game, not as a move, and the result still comes from RE. `fix` moves it into GC."

    DialectHeader "dialect-header" Note DEPARTURE Fix "The header uses the keys of Sina, Cyberoro or the Nihon Ki-in."
    "TE is read as the event, RD as the date, KO as komi and HD as the handicap. `fix` renames them."
    BadSize "bad-size" Error DEPARTURE Edit "SZ is not a board that SGF can describe."
    "Each side is from 1 to 52. If the moves fit on 19x19 that is assumed, and this is a warning."
    ScaledKomi "scaled-komi" Note DEPARTURE Fix "Komi is in hundredths or in stones."
    "Fox writes 650 for 6.5 and 375 for 7.5, and Chinese records write 2.75 for 5.5. `fix` writes points."
    AssumedKomi "assumed-komi" Warning OTHER Fix "Komi is not what the record says, or may not be."
    "Fox writes `KM[0]` in even games that had komi, so the usual komi of the rules is assumed. Where the file is only \
     probably from Fox, or the handicap is played as moves, KM is kept. Write the real komi in KM."
    NonstandardKomi "nonstandard-komi" Note DEPARTURE Fix "Komi is written in words or with a comma."
    "The meaning is clear, and `fix` writes the number."
    BadKomi "bad-komi" Warning DEPARTURE Edit "Komi is not understood."
    "It is read as unknown, also if only one word is unclear, if two numbers compete, or if it is not clear who gets it. \
     Write it in points, such as `KM[6.5]`; `fix` moves the text into GC."
    NonstandardResult "nonstandard-result" Note DEPARTURE Fix "The result is in words, in stones or in a server's code."
    "The meaning is clear, and `fix` writes it as `B+2.5`, `W+R` and so on. Fox's `0.0`, `0.02` and `0.03` name a \
     winner but no margin. This is a warning if some words are not understood; check that they change nothing."
    UnclearMargin "unclear-margin" Warning DEPARTURE Edit "The result names a winner, but its margin is not understood."
    "A part of the margin is unknown or vague, two numbers could be the margin, or the number may be a komi or a \
     handicap. Only the winner is kept. Write it as `B+2.5`; `fix` writes `B+` and keeps the text in GC."
    BadResult "bad-result" Warning DEPARTURE Edit "The result is not understood."
    "It is read as unknown, also if it names two winners. Write it as `B+2.5`, `W+R`, `Draw` or `Void`; `fix` \
     moves the text into GC."
    NonstandardDate "nonstandard-date" Note DEPARTURE Fix "The date is not written as YYYY-MM-DD."
    "The meaning is clear, and `fix` writes the standard form."
    AmbiguousDate "ambiguous-date" Warning DEPARTURE Edit "The date can be read in more than one way."
    "Only the part that is certain is kept: the year of 03/04/2001, the ends of a range of more than four days, or the \
     date without another number beside it. Write the date as YYYY-MM-DD."
    BadDate "bad-date" Warning DEPARTURE Edit "The date is not understood, or does not exist."
    "It is read as unknown. Write it as YYYY-MM-DD; `fix` moves the text into GC."
    UnknownRules "unknown-rules" Note OTHER Edit "RU names no rule set that sgfkit knows, or has a part that it does not."
    "The game is read as if no rules were stated. Of a KataGo rule string, the parts that are known are kept. `--rules` \
     overrides the record."
    ImpossibleDate "impossible-date" Warning OTHER Edit "The date is in the future, or before the year 1000."
    "A digit of the year is probably mistyped. The date is kept as it stands. For one of the few ancient games, turn \
     this code off."
    SamePlayer "same-player" Warning OTHER Edit "Black and White have the same name."
    "One name was probably copied over the other. Names such as `Unknown`, and the self-play of KataGo, Leela Zero \
     and Minigo, are not reported."
    ImpossibleRank "impossible-rank" Warning OTHER Edit "A rank has a number that no rank has."
    "Ranks run from 40 kyu to 12 dan, and up to 10 dan for professionals. Tables show the text as it stands, but it \
     counts as no rank. Correct BR or WR."
    UnlikelyKomi "unlikely-komi" Warning OTHER Edit "Komi is above 40 in an even game, or more than the whole board."
    "A decimal point may be missing, as in `KM[65]` for 6.5. The komi is used as it stands; correct KM if it is wrong."

    ImpliedHandicap "implied-handicap" Warning DEPARTURE Fix "HA announces stones that the record does not place."
    "White moves first, so they are assumed on the star points; where layouts differ, the one under which the game \
     replays is taken. `fix` writes them as AB."
    HandicapAsMoves "handicap-as-moves" Note DEPARTURE Fix "The handicap stones are recorded as Black moves."
    "They count as the handicap, not as moves. `fix` writes them as AB."
    HandicapOne "handicap-one" Note DEPARTURE Fix "HA is 1."
    "It means a game without komi in which Black starts; FF[4] allows only 2 or more. `fix` drops it."
    HandicapMismatch "handicap-mismatch" Warning OTHER Edit "HA differs from the stones placed."
    "The board follows the stones. Handicap compensation follows HA, unless no stone is placed. Correct whichever is \
     wrong."

    ImpossibleMargin "impossible-margin" Warning OTHER Edit "The margin cannot come from this komi."
    "A komi with a half point gives a margin with a half point and no draw, a whole komi gives a whole margin, and no \
     margin exceeds what the board and prisoners allow. KM or RE is wrong."
    TerritoryConflict "territory-conflict" Warning OTHER Edit "TB and TW contradict each other or the board."
    "A point is marked for both players, territory touches a living enemy stone, or under territory rules a stone is \
     marked as its owner's territory. Mark the game again."
    MarksMismatch "marks-mismatch" Warning OTHER Edit "The territory marks do not add up to the result."
    "TB, TW, the prisoners and komi give another result than RE. `show --score` displays the sum."
    ResultMismatch "result-mismatch" Warning OTHER Edit "The final board does not add up to the result."
    "Raised by `--check-scores`, only when the count is further from the result than such counts are from true \
     results. `show --score` displays the sum."
    KomiMismatch "komi-mismatch" Warning OTHER Edit "The final board shows that the game had another komi."
    "Raised by `--check-scores` where KM was already in doubt, as Fox's `KM[0]` is, and a usual komi explains the \
     result. Write that komi in KM."
    EngineFailed "engine-failed" Warning OTHER Edit "The GTP engine crashed, refused or timed out."
    "The game is counted with the built-in estimate, and the engine is started again for the next one. Try the \
     command by hand, or raise `--engine-timeout`."
    StaleReview "stale-review" Warning OTHER Edit "The moves have been changed since `sgfkit review` judged them."
    "sgfkit leaves out the figures from the changed move on, but other programs still show them. Review the game again, \
     or take the review out with `edit --strip review`."

    MissingProperty "missing-property" Error OTHER Edit "A property that the house policy requires is missing."
    "A value such as `?` or `unknown` counts as none. Add it, or change `policy.required` in sgfkit.toml."
    DisallowedValue "disallowed-value" Error OTHER Edit "The size, komi or rule set is not one that the house policy allows."
    "Correct the record, or change `policy.sizes`, `policy.komi` or `policy.rules` in sgfkit.toml."
    UnlistedPlayer "unlisted-player" Error OTHER Edit "A player is not in the players file."
    "Raised by `policy.listed-players` in sgfkit.toml. Correct the name, or add it to that file as a name or an alias."
    StaleBaseline "stale-baseline" Note OTHER Edit "A finding in the baseline no longer occurs."
    "It was mended, or its file was removed. Write the baseline again with `--write-baseline`."
    DuplicateGame "duplicate-game" Error OTHER Edit "Another record has the same game."
    "Raised by `--check-duplicates` and `--since`. The message names the record that is kept, and `sgfkit diff` shows how the two \
     differ. Remove one of them."
}

impl Code {
    pub(crate) const COUNT: usize = Code::ALL.len();

    /// Its stable name, such as `occupied-point`.
    pub fn name(self) -> &'static str {
        TABLE[self as usize].name
    }

    /// The severity that it usually has.
    pub fn severity(self) -> Severity {
        TABLE[self as usize].severity
    }

    /// Whether it is a departure from the SGF standard, which strict reading makes an error.
    pub fn departs_from_standard(self) -> bool {
        TABLE[self as usize].departure
    }

    /// What usually puts it right.
    pub fn remedy(self) -> Remedy {
        TABLE[self as usize].remedy
    }

    /// What it means, in one sentence.
    pub fn summary(self) -> &'static str {
        TABLE[self as usize].summary
    }

    /// What to do about it.
    pub fn help(self) -> &'static str {
        TABLE[self as usize].help
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that no code has. Its message suggests the nearest.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseCodeError(String);

impl FromStr for Code {
    type Err = ParseCodeError;

    fn from_str(name: &str) -> Result<Code, ParseCodeError> {
        let codes = || Code::ALL.iter().copied();
        codes()
            .find(|code| code.name() == name)
            .ok_or_else(|| ParseCodeError(super::suggest::unknown("code", name, codes().map(Code::name))))
    }
}
