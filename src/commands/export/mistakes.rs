//! The rows of `export --table mistakes`.

use crate::corpus::filter::Filter;
use crate::corpus::table::{FileName, Number, PointName, row};
use crate::game::GameView;
use crate::go::Color;

row! {
    /// A row of `sgfkit export --table mistakes`.
    #[derive(Default)]
    pub struct MistakeRow<'a> {
        /// The file, or `games.zip!/a.sgf` for a member of an archive.
        file: FileName<'a>,
        /// The game's number in its file, from 1.
        game: u32,
        /// The move's number. An unreadable game has one row with no move.
        r#move: Option<u32>,
        /// `B` or `W`.
        color: Option<Color>,
        /// The name of the player who made it.
        player: &'a str,
        /// A point such as `Q16`, or `pass`.
        point: Option<PointName>,
        /// The engine's choice, if the record stores it.
        best: Option<PointName>,
        /// The points that the move cost its player: the change in the lead, and never below 0.
        loss: Option<Number>,
        /// The player's chance to win before the move, from 0 to 1.
        win_rate_before: Option<Number>,
        /// How much of that the move lost.
        win_rate_loss: Option<Number>,
        /// A review or a person has marked it as a bad move.
        marked: Option<bool>,
        /// The program whose figures give the loss, such as `sgfkit` or `Lizzie`. Compare losses only within one.
        program: &'static str,
    }
}

pub(super) fn each_mistake(game: &GameView<'_>, filter: &Filter, mut take: impl FnMut(&MistakeRow<'_>)) {
    let (file, number) = (FileName(&game.raw.source.name), game.raw.number);
    let Some(record) = game.record() else { return take(&MistakeRow { file, game: number, ..MistakeRow::default() }) };
    for mistake in filter.mistakes_in(record) {
        take(&MistakeRow {
            file,
            game: number,
            r#move: Some(mistake.number),
            color: Some(mistake.color),
            player: &record.player(mistake.color),
            point: Some(PointName(record.size, mistake.point)),
            best: mistake.line.first().map(|&(_, point)| PointName(record.size, point)),
            loss: mistake.loss.map(Number),
            win_rate_before: mistake.win_rate_before.map(Number),
            win_rate_loss: mistake.win_rate_loss.map(Number),
            marked: Some(mistake.is_marked),
            program: mistake.program,
        });
    }
}
