//! The flags that say what is searched for: a diagram, a position of a game, or a whole game.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::super::flags::InputArgs;
use super::super::flags::values::parse_region;
use crate::corpus::OneGame;
use crate::corpus::output::ensure_not_output;
use crate::game::Game;
use crate::game::search::Pattern;
use crate::record::diagnostic::text::Counted;
use crate::record::replay::ReplayCursor;

/// The largest board takes a tenth of this, even in UTF-16.
const LONGEST_DIAGRAM: u64 = 128 << 10;

#[derive(clap::Args, Debug)]
#[command(group = clap::ArgGroup::new("source").args(["pattern", "like", "follow"]).required(true))]
pub struct SourceArgs {
    /// Search for the diagram in FILE; - is standard input
    #[arg(long, value_name = "FILE")]
    pattern: Option<PathBuf>,
    /// Search for a position of the game in FILE
    #[arg(long, value_name = "FILE")]
    like: Option<PathBuf>,
    /// Find the move at which the game in FILE leaves all the others
    #[arg(long, value_name = "FILE", conflicts_with_all = ["to_play", "same_colors", "variations", "table", "by", "RankingArgs", "NarrowingArgs"])]
    follow: Option<PathBuf>,
    /// With --like: the position after this move; 0 is the start [default: the last]
    #[arg(long = "move", value_name = "N", conflicts_with_all = ["pattern", "follow"])]
    move_number: Option<u32>,
    /// With --like: only the rectangle between two corners, such as A19:G13
    #[arg(long, value_name = "FROM:TO", conflicts_with_all = ["pattern", "follow"])]
    region: Option<String>,
    /// With --like or --follow: which game of the file [default: 1]
    #[arg(long, value_name = "N", conflicts_with = "pattern", value_parser = clap::value_parser!(u64).range(1..))]
    game: Option<u64>,
}

pub enum Sought {
    Pattern(Pattern),
    /// To be followed.
    Game(Game),
}

impl SourceArgs {
    pub fn read(&self, input: &InputArgs, output: Option<&Path>) -> Result<Sought> {
        let file = self.pattern.as_deref().or(self.like.as_deref()).or(self.follow.as_deref());
        let file = file.context("there is no pattern")?;
        let role = if self.follow.is_some() { "is the game to follow" } else { "holds the pattern" };
        ensure_not_output(file, role, &Vec::from_iter(output.map(PathBuf::from)))?;
        let games = input.options(&[]);
        let are_games_piped = games.paths.iter().chain(&games.files_from).any(|path| is_standard_input(path));
        ensure!(
            !(are_games_piped && is_standard_input(file)),
            "standard input cannot give both the games and what is sought"
        );
        if self.pattern.is_some() {
            return read_pattern(file).map(Sought::Pattern);
        }
        let (game, _) = OneGame::open(file, input.reading.options(&[], true))?.read(self.game.unwrap_or(1), false)?;
        if self.follow.is_some() {
            return Ok(Sought::Game(game));
        }
        self.position(&game).map(Sought::Pattern).with_context(|| game.file().to_owned())
    }

    fn position(&self, game: &Game) -> Result<Pattern> {
        let size = game.header().size;
        let length = game.end().moves;
        let number = self.move_number.unwrap_or(length);
        ensure!(number <= length, "the game has {}, so there is no move {number}", Counted(length.into(), "move"));
        let region = self.region.as_deref().map_or(Ok(size.into()), |corners| parse_region(corners, size))?;
        let position = ReplayCursor::after_move(game.record(), number).board().position();
        let place = if self.region.is_some() { "in that region" } else { "on the board" };
        Pattern::from_position(&position, region).with_context(|| format!("no stone is {place} after move {number}"))
    }
}

fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn read_pattern(path: &Path) -> Result<Pattern> {
    let name = if is_standard_input(path) { "standard input".to_owned() } else { path.display().to_string() };
    let mut bytes = Vec::new();
    let mut read = |source: &mut dyn Read| source.take(LONGEST_DIAGRAM + 1).read_to_end(&mut bytes);
    match is_standard_input(path) {
        true => read(&mut io::stdin()),
        false => File::open(path).and_then(|mut file| read(&mut file)),
    }
    .with_context(|| format!("cannot read the pattern {name}"))?;
    ensure!(bytes.len() as u64 <= LONGEST_DIAGRAM, "{name}: a pattern has {} KiB at most", LONGEST_DIAGRAM >> 10);
    let is_record = bytes.trim_ascii_start().starts_with(b"(;");
    ensure!(!is_record, "{name} is a game record, not a diagram; `search --like` takes a position from a game");
    Pattern::from_diagram(&bytes).context(name)
}
