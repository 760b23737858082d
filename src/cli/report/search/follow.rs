//! Where a game left the archive, as people read it.

use std::io::{self, Write};

use super::super::listing::{Heading, Listing, Width};
use super::super::selection::FileNames;
use super::super::stats::rate_texts;
use super::LETTERS;
use crate::commands::search::{FollowRow, Followed, FollowedMove};
use crate::corpus::table::PointName;
use crate::game::draw::{Drawing, Palette};
use crate::go::{Point, Size};
use crate::record::diagnostic::text::{Counted, grouped};
use crate::record::replay::ReplayCursor;

/// More letters than this crowd the board.
const USUAL_MOVES_SHOWN: usize = 8;

impl Followed {
    fn size(&self) -> Size {
        self.game.header().size
    }

    /// The move that no other game made. `None` if there is no such move, or no game even starts as this one does.
    fn departure(&self) -> Option<&FollowedMove> {
        self.shared_moves().last().filter(|played| played.same == 0)
    }

    pub(crate) fn summary(&self) -> String {
        let name = FileNames::Bare.of_game(self.game.file(), self.game.number());
        let searched = Counted(self.searched, "game");
        let Some(last) = self.shared_moves().last() else {
            return match self.moves.is_empty() {
                true => format!("{name} has no move to follow."),
                false => format!("Of {searched}, none has the position that {name} starts from."),
            };
        };
        let point = PointName::of_move(self.size(), last.choice).map_or("off the board", PointName::as_str);
        let played = format!("move {}, {} {point}", last.number, last.color);
        if last.same > 0 {
            return format!(
                "{name} never leaves the archive. Its last move is in {} of {searched}: {played}.",
                grouped(last.same)
            );
        }
        let reached = format!("The position before it is in {} of {searched}.", grouped(last.games));
        let mut text = format!("{name} leaves the archive with {played}. {reached}");
        if let Some(later) = self.moves[last.number as usize..].iter().rfind(|later| later.games > 0) {
            let games = Counted(later.games, "game");
            text +=
                &format!(" By another order of moves, the position after move {} is in {games} too.", later.number - 1);
        }
        text
    }

    pub(crate) fn move_listing(&self) -> Listing {
        let headings = vec![
            Heading::figure("move"),
            Heading::label("played"),
            Heading::figure("games"),
            Heading::figure("same"),
            Heading::label("usual"),
            Heading::figure("its games"),
        ];
        let name = |point: Option<PointName>| point.map_or("", PointName::as_str);
        let cells = |row: FollowRow<'_>| {
            vec![
                row.r#move.to_string(),
                format!("{} {}", row.color, name(row.point)),
                grouped(row.games),
                grouped(row.same),
                name(row.usual_point).to_owned(),
                row.usual_games.map(grouped).unwrap_or_default(),
            ]
        };
        Listing::new(headings, self.rows().into_iter().map(cells))
    }

    /// The position that the game left, with its own move and a letter for each usual one.
    pub(crate) fn departure_drawing(&self) -> Option<Drawing> {
        let played = self.departure()?;
        let mut position = ReplayCursor::after_move(self.game.record(), played.number - 1).board().position();
        if let Some(point) = played.choice.point() {
            position[point] = Some(played.color);
        }
        let mut drawing = Drawing::new(&position);
        drawing.last_move = played.choice.point();
        letters(played).for_each(|(point, letter)| drawing.label(point, letter));
        Some(drawing)
    }

    /// What other games played there, and a remark on it. `None` if none played on.
    pub(crate) fn usual_listing(&self) -> Option<(Listing, String)> {
        let played = self.departure().filter(|played| !played.usual.is_empty())?;
        let mut headings = vec![Heading::label("instead")];
        headings.extend(["games", "win rate", "95% interval"].map(Heading::figure));
        let rows = played.usual.iter().take(USUAL_MOVES_SHOWN).map(|usual| {
            let letter =
                letters(played).find(|&(point, _)| Some(point) == usual.point).map_or('-', |(_, letter)| letter);
            let name = format!("{letter} {} {}", played.color, PointName(self.size(), usual.point).as_str());
            let [rate, interval] = rate_texts(&usual.totals);
            vec![name, grouped(usual.totals.games), rate, interval]
        });
        let mut remark = format!("The win rate is {}'s.", played.color);
        if played.usual.len() > USUAL_MOVES_SHOWN {
            remark += &format!(" These are the commonest {USUAL_MOVES_SHOWN} of {} moves.", played.usual.len());
        }
        Some((Listing::new(headings, rows), remark))
    }

    pub(crate) fn write_text(&self, palette: Palette, width: Width, out: &mut impl Write) -> io::Result<()> {
        if !self.shared_moves().is_empty() {
            self.move_listing().write_text(width, "", out)?;
            writeln!(out)?;
        }
        width.write_paragraph(&self.summary(), out)?;
        if let Some(drawing) = self.departure_drawing() {
            writeln!(out)?;
            drawing.write_text(palette, out)?;
        }
        if let Some((listing, remark)) = self.usual_listing() {
            writeln!(out)?;
            listing.write_text(width, "", out)?;
            writeln!(out)?;
            width.write_paragraph(&remark, out)?;
        }
        Ok(())
    }
}

fn letters(played: &FollowedMove) -> impl Iterator<Item = (Point, char)> {
    played.usual.iter().take(USUAL_MOVES_SHOWN).filter_map(|usual| usual.point).zip(LETTERS.chars())
}
