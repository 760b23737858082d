//! The flags of the commands that count boards.

use std::time::Duration;

use anyhow::{Result, bail};

use super::misuse::Misuse;
use super::values::flag_values;
use crate::game::engine::Engine;
use crate::game::score::{Basis, DeadFrom, Scorer};

flag_values!(DeadFrom {
    Marks "marks" "The players' territory marks, TB and TW",
    Estimate "estimate" "The built-in judgement of life and death",
    Engine "engine" "The GTP engine of --engine",
    Given "given" "The stones of --dead",
    None "none" "Every stone is alive",
});

flag_values!(Basis {
    Board "board" "The count of the final board",
    Record "record" "The recorded margin, moved by the change in komi and rules",
});

#[derive(clap::Args, Debug)]
#[command(next_help_heading = "Counting")]
pub struct EngineArgs {
    /// A GTP engine that is asked about the doubtful chains of games below high confidence, such as 'gnugo --mode gtp'
    #[arg(long, value_name = "COMMAND")]
    engine: Option<String>,
    /// How long the engine may take for one game
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    engine_timeout: Duration,
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..1e7).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or_else(|| format!("`{text}` is not a number of seconds"))
}

impl EngineArgs {
    pub fn start(&self) -> Result<Option<Engine>> {
        Ok(self.engine.as_deref().map(|command| Engine::start(command, self.engine_timeout)).transpose()?)
    }
}

#[derive(clap::Args, Debug)]
#[command(next_help_heading = "Counting")]
pub struct ScoringArgs {
    /// Who says which stones are dead [default: marks if the record has them, else estimate]
    #[arg(long, value_name = "SOURCE")]
    dead_from: Option<DeadFrom>,
    /// The dead stones, each one named, such as D4,Q16, or '' for none; rescoring then starts from their count
    #[arg(long, value_name = "POINTS", value_delimiter = ',')]
    dead: Vec<String>,
    #[command(flatten)]
    engine: EngineArgs,
}

impl ScoringArgs {
    pub fn names_dead_stones(&self) -> bool {
        self.dead_from.is_some() || !self.dead.is_empty()
    }

    pub fn scorer(&self, counts_all: bool) -> Result<Scorer> {
        let dead_from = match self.dead_from {
            None | Some(DeadFrom::Given) if !self.dead.is_empty() => Some(DeadFrom::Given),
            Some(other) if !self.dead.is_empty() => {
                bail!(Misuse::contradicts("dead", &format!("dead-from {}", other.name())))
            }
            Some(DeadFrom::Given) => bail!(Misuse::needs("dead-from given", &["dead"])),
            Some(DeadFrom::Engine) if self.engine.engine.is_none() => {
                bail!(Misuse::needs("dead-from engine", &["engine"]))
            }
            dead_from => dead_from,
        };
        let largest = crate::go::Size::LARGEST;
        // The `dead` column is empty where no stone is dead.
        let given: Vec<_> = self.dead.iter().filter(|name| !name.trim().is_empty()).cloned().collect();
        if let Some(name) = given.iter().find(|name| largest.point_named(name.trim()).is_none()) {
            bail!(Misuse::invalid("dead", format_args!("`{name}` is not a point such as Q16")));
        }
        Ok(Scorer { dead_from, given, engine: self.engine.start()?, counts_all })
    }
}
