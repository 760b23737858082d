//! How a page names a game.

use serde::Serialize;

use crate::game::GameView;
use crate::go::Color;
use crate::record::diagnostic::Excerpt;
use crate::record::diagnostic::text::{game_name, harmless};
use crate::record::raw::InputFile;
use crate::record::sgf::Id;

#[derive(Clone, Serialize)]
pub struct GameLabel {
    /// Black and then White. `None` if the record names neither.
    players: Option<[String; 2]>,
    /// Such as the date and the round.
    occasion: String,
    /// From the folder or archive that was given. A page is handed on, and must not give away its author's folders.
    file: String,
}

impl GameLabel {
    pub fn new<'a>(
        source: &InputFile,
        number: u32,
        players: &[String; 2],
        occasion: impl IntoIterator<Item = Option<&'a str>>,
    ) -> GameLabel {
        let short = |text: &str| harmless(&Excerpt(text).to_string()).into_owned();
        let name = |name: &String| if name.is_empty() { "?".to_owned() } else { short(name) };
        let known = occasion.into_iter().flatten().filter(|part| !part.is_empty());
        GameLabel {
            players: players.iter().any(|name| !name.is_empty()).then(|| players.each_ref().map(name)),
            occasion: known.map(short).collect::<Vec<_>>().join(", "),
            file: game_name(source.name_within_input(), number),
        }
    }

    pub fn of(game: &GameView<'_>) -> GameLabel {
        let record = game.record();
        let players = Color::BOTH.map(|color| record.map(|it| it.player(color).into_owned()).unwrap_or_default());
        let [event, round] = [Id::EV, Id::RO].map(|id| record.map(|record| record.header.text(id)));
        let round =
            round.map(|round| if round.parse::<u32>().is_ok() { format!("round {round}") } else { round.into() });
        let date = record.and_then(|record| record.date.as_ref()).map(|date| &*date.text);
        GameLabel::new(game.raw.source, game.raw.number, &players, [event.as_deref(), round.as_deref(), date])
    }
}
