//! The rows of `export --table moves`.

use crate::corpus::table::{FileName, Number, PointName, row};
use crate::game::GameView;
use crate::go::Color;
use crate::record::replay::Cause;

row! {
    /// A row of `sgfkit export --table moves`.
    #[derive(Default)]
    pub struct MoveRow<'a> {
        /// The file, or `games.zip!/a.sgf` for a member of an archive.
        file: FileName<'a>,
        /// The game's number in its file, from 1.
        game: u32,
        /// The move's number. An unreadable game has one row with no move.
        r#move: Option<u32>,
        /// `B` or `W`.
        color: Option<Color>,
        /// A point such as `Q16`, or `pass`.
        point: Option<PointName>,
        /// The stones that the move captured.
        captures: Option<u16>,
        /// The move took a ko.
        ko: Option<bool>,
        /// The seconds left on the player's clock.
        time_left: Option<Number>,
        /// The point's column, from 1 at the left. It is 16 for `Q16`, as the letters skip I.
        column: Option<u8>,
        /// The point's row, from 1 at the bottom.
        row: Option<u8>,
        /// The seconds that the move took. Empty where the clocks do not tell, as in the byo-yomi of KGS.
        time_used: Option<Number>,
        /// Black's chance to win after the move, from 0 to 1, if the record [stores analysis](review.md).
        win_rate: Option<Number>,
        /// Black's lead in points after the move, likewise.
        lead: Option<Number>,
        /// The points that the move cost its player: the change in the lead, and never below 0.
        loss: Option<Number>,
        /// The part of that which [lasts](review.md#where-the-points-were-lost). `stats` adds these up.
        lasting_loss: Option<Number>,
        /// The program whose figures give the loss, such as `sgfkit` or `Lizzie`. Compare losses only within one.
        program: &'static str,
    }
}

/// One row for each move of the main line. An unreadable game gets one empty row, so that it does not vanish.
pub(super) fn each_move(game: &GameView<'_>, mut take: impl FnMut(&MoveRow<'_>)) {
    let file = FileName(&game.raw.source.name);
    let Some(record) = game.record() else {
        return take(&MoveRow { file, game: game.raw.number, ..MoveRow::default() });
    };
    let size = record.size;
    let times_used = record.times_used();
    let has_clock = !times_used.is_empty();
    let mut evaluated_moves = record.evaluated_moves().iter();
    let moves = record.moves_with_places();
    // The replay that checked the game has listed what each move took, so there is no need for another.
    let mut removed = game.removed.iter().peekable();
    for ((offset, color, choice), number) in moves.zip(1..) {
        let mut captures = 0;
        let mut takes_ko = false;
        while let Some(stone) = removed.next_if(|stone| stone.offset == offset) {
            captures += u16::from(stone.cause != Cause::Suicide);
            takes_ko = stone.cause == Cause::Ko;
        }
        let point = choice.point();
        let evaluated = evaluated_moves.next();
        let evaluation = evaluated.and_then(|evaluated| evaluated.evaluation);
        let cost = evaluated.and_then(|evaluated| evaluated.cost.as_ref());
        let row = MoveRow {
            file,
            game: game.raw.number,
            r#move: Some(number),
            color: Some(color),
            point: PointName::of_move(size, choice),
            captures: Some(captures),
            ko: Some(takes_ko),
            time_left: has_clock.then(|| record.time_left(record.tree.node_at(offset), color)).flatten().map(Number),
            column: point.map(|point| point.column() + 1),
            row: point.map(|point| size.row_number(point) as u8),
            time_used: times_used.get(number as usize - 1).copied().flatten().map(Number),
            win_rate: evaluation.and_then(|evaluation| evaluation.win_rate).map(Number),
            lead: evaluation.and_then(|evaluation| evaluation.lead).map(Number),
            loss: cost.and_then(|cost| cost.loss()).map(Number),
            lasting_loss: cost.and_then(|cost| cost.lasting_loss).map(Number),
            program: cost.map_or("", |cost| cost.program.name()),
        };
        take(&row);
    }
}
