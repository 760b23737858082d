//! The part of a page's header that says which games it is about.

use serde::Serialize;

use super::super::selection::{describe_conditions, describe_taken};
use crate::corpus::{Corpus, RunTotals};
use crate::game::draw::Drawing;
use crate::game::search::Search;
use crate::go::Size;
use crate::record::diagnostic::text::harmless;

#[derive(Serialize)]
pub struct About {
    title: String,
    games: String,
    conditions: Vec<String>,
    /// Those of `--only-pattern`.
    patterns: Vec<String>,
}

impl About {
    /// For a page that takes every record, and so has no conditions but its shard.
    pub fn of_all(title: &str, corpus: &Corpus, totals: RunTotals) -> About {
        let shard = corpus.shard().map(|shard| format!("only shard {shard} of the games"));
        About { conditions: Vec::from_iter(shard), ..About::new(title, corpus, totals) }
    }

    pub fn new(title: &str, corpus: &Corpus, totals: RunTotals) -> About {
        let draw = |search: &Search| {
            let on_board = search.pattern().named_on(Size::STANDARD);
            Drawing::of_pattern(on_board.as_ref().unwrap_or(search.pattern()), &[]).to_inline_svg()
        };
        About {
            title: title.to_owned(),
            games: describe_taken(totals),
            conditions: describe_conditions(corpus, totals).iter().map(|text| harmless(text).into_owned()).collect(),
            patterns: corpus.filter().pattern.iter().map(draw).collect(),
        }
    }
}
