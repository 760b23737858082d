//! The replay view of one game, as a file that needs no server.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::json;
use sha2::{Digest, Sha256};

use super::assets::{REPLAY, SINGLE_FILE};
use super::refusal::Refusal;
use super::replay::{self, CountQuestion};
use crate::game::Game;

/// The files of one kind as one text. The modules then share a scope, so each import must be one line.
fn joined(extension: &str) -> String {
    let files = REPLAY.iter().chain(SINGLE_FILE).filter(|asset| asset.extension() == extension);
    let lines = files.flat_map(|asset| asset.text.lines()).filter(|line| !line.starts_with("import "));
    lines.map(|line| line.trim_start_matches("export ")).collect::<Vec<_>>().join("\n")
}

/// How a content security policy allows this text and no other.
fn allowed(text: &str) -> String {
    format!("'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(text)))
}

/// The page opens after `first_move`, or else at the start.
pub fn replay_page(game: &Game, first_move: Option<u32>) -> Result<String, Refusal> {
    // The page is for others to see, and the names of files and folders are no business of theirs.
    let file = "game.sgf";
    let game = &game.without_outside_text().map_err(Refusal::bad)?;
    let replayed = replay::game(game, file)?;
    let count = replay::count(game.record(), &CountQuestion::default());
    let extras = json!({
        "count": count.unwrap_or_else(|refusal| json!({ "error": refusal.message })),
        "proposals": replay::proposals(game),
        "move": first_move,
    });
    // Without a `<` no text of the record can end the element that it is in.
    let data = format!("[{replayed},{extras}]").replace('<', "\\u003c");
    let style = joined("css");
    let script = joined("js");
    Ok(format!(
        include_str!("web/single-file.html"),
        style_hash = allowed(&style),
        script_hash = allowed(&script),
        style = style,
        data = data,
        script = script,
    ))
}
