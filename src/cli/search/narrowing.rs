//! The flags that keep only some of a pattern's hits.

use anyhow::{Context, Result};

use super::super::flags::misuse::Misuse;
use crate::corpus::filter::Filter;
use crate::game::search::{Continuation, Pattern, Search, SearchScope};
use crate::go::{Color, Size};

#[derive(clap::Args, Debug)]
pub struct NarrowingArgs {
    /// Only the hits that go on with these continuations, such as B:D17,W:C16
    #[arg(long, value_name = "MOVES", value_delimiter = ',', value_parser = named_move)]
    then: Vec<(Color, String)>,
    /// Only the hits in which the player of --only-player has this colour of the pattern
    #[arg(long, value_name = "COLOR", ignore_case = true)]
    side: Option<Color>,
    /// Do not let a pattern that was taken from a board slide
    #[arg(long)]
    same_place: bool,
}

fn named_move(text: &str) -> Result<(Color, String), String> {
    let read = |(color, point): (&str, &str)| {
        let is_named =
            |known: &Color| [known.letter(), &known.to_string()].iter().any(|name| name.eq_ignore_ascii_case(color));
        Some((Color::BOTH.into_iter().find(is_named)?, point.trim().to_owned()))
    };
    text.trim()
        .split_once([':', ' '])
        .and_then(read)
        .ok_or_else(|| "a move is a colour and a point, such as B:D17".to_owned())
}

impl NarrowingArgs {
    pub fn search(&self, mut pattern: Pattern, scope: SearchScope, filter: &Filter) -> Result<Search> {
        if self.same_place {
            let advice = "the diagram does not say where it lies; use --like, or a board that `show` prints";
            pattern = pattern.fixed().context(Misuse::invalid("same-place", advice))?;
        }
        let board = if let [size] = filter.size[..] { size } else { Size::STANDARD };
        let named = pattern.named_on(board).unwrap_or_else(|| pattern.clone());
        let continuation = |(color, name): &(Color, String)| {
            let point = named.board().point_named(name).and_then(|point| named.inside(point));
            let point =
                point.context(Misuse::invalid("then", format_args!("`{name}` is not a point of the pattern")))?;
            Ok(Continuation { color: *color, point })
        };
        let sequel = self.then.iter().map(continuation).collect::<Result<_>>()?;
        let player = || filter.single_player().context(Misuse::invalid("side", "give --only-player once"));
        let side = self.side.map(|color| player().map(|name| (name.to_owned(), color))).transpose()?;
        Ok(Search::new(pattern, scope).followed_by(sequel).with_side(side))
    }
}
