//! The proposals for one game, as rows and as text.

use std::fmt;

use crate::corpus::table::{FileName, row};
use crate::game::GameView;
use crate::game::mend::{Diagnosis, Proposal};
use crate::game::score::Confidence;
use crate::record::Record;
use crate::record::diagnostic::text::game_name;

row! {
    /// A row of `sgfkit mend`.
    pub struct ProposalRow<'a> {
        /// The file, or `games.zip!/a.sgf` for a member of an archive.
        file: FileName<'a>,
        /// The game's number in its file, from 1.
        game: u32,
        /// 1 for the game's best proposal. A legal game has no row.
        rank: u32,
        /// `misplaced`, `swapped`, `missing`, `extra`, `tail`, `faithful` or `unknown`; see [Mending](mending.md).
        kind: &'static str,
        /// The first move concerned, numbered as the record stands. Missing moves come before it at the latest.
        r#move: Option<u32>,
        /// Where the record has that move.
        point: Option<String>,
        /// The other of two swapped moves, the last extra move, or the last misplaced capture of a ko.
        other_move: Option<u32>,
        /// Where the move belongs, or where a missing move was played.
        proposed: Option<String>,
        /// `high`, `medium` or `low`.
        confidence: Option<&'static str>,
        /// The proposal in words, with any further change that the game needs.
        message: &'a str,
    }
}

/// A game with an illegal move, and the proposals for it. It displays as the lines of `sgfkit mend`.
pub struct Diagnosed<'a> {
    pub(crate) game: &'a GameView<'a>,
    pub(crate) record: &'a Record<'a>,
    pub(crate) diagnosis: Diagnosis,
}

impl Diagnosed<'_> {
    /// A row for each proposal, the best first.
    pub fn rows(&self) -> impl Iterator<Item = ProposalRow<'_>> {
        let name = |point| self.record.size.name(point);
        self.diagnosis.proposals.iter().zip(1..).map(move |(proposal, rank)| ProposalRow {
            file: FileName(&self.game.raw.source.name),
            game: self.game.raw.number,
            rank,
            kind: proposal.kind.name(),
            r#move: proposal.number,
            point: proposal.point.map(name),
            other_move: proposal.other_number,
            proposed: proposal.proposed.map(name),
            confidence: proposal.confidence.map(Confidence::name),
            message: &proposal.message,
        })
    }
}

impl fmt::Display for Diagnosed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}: {}", game_name(&self.game.raw.source.name, self.game.raw.number), self.diagnosis.fault)?;
        self.diagnosis.proposals.iter().zip(1..).try_for_each(|(proposal, rank)| writeln!(f, "  {rank}. {proposal}"))
    }
}

/// As in `misplaced (high): Black 101 at Q16 belongs on R16`.
impl fmt::Display for Proposal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let confidence = self.confidence.map(|confidence| format!(" ({})", confidence.name()));
        write!(f, "{}{}: {}", self.kind.name(), confidence.unwrap_or_default(), self.message)
    }
}
