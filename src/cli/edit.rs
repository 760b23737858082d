//! `sgfkit edit`.

use anyhow::{Result, ensure};

use super::flags::InputArgs;
use super::flags::filters::FilterArgs;
use super::flags::rewriting::DestinationArgs;
use super::{Status, conclude};
use crate::commands::edit::edit;
use crate::corpus::Corpus;
use crate::game::edit::change::{Change, NodePart};
use crate::game::edit::{is_header_name, is_property_name};
use crate::go::Symmetry;
use crate::record::diagnostic::suggest;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Rotation {
    #[value(name = "90")]
    Quarter,
    #[value(name = "180")]
    Half,
    #[value(name = "270")]
    ThreeQuarters,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum MirrorAxis {
    LeftRight,
    TopBottom,
    /// About the diagonal through the upper right corner
    Diagonal,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Stripped {
    Variations,
    Part(NodePart),
}

#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  sgfkit edit games/ --set EV='Club league' --only-date 2024 --in-place
  sgfkit edit games/ --players players.csv --write-names --diff
  sgfkit edit games.zip --strip comments,variations,times --standard-corner --out-dir plain/
  sgfkit edit game.sgf --stop-after 50 -o opening.sgf
  sgfkit edit game.sgf --start-at 120 -o problem.sgf

The changes are made in the order in which they are listed above.")]
pub struct Args {
    #[command(flatten)]
    changes: ChangeArgs,
    #[command(flatten)]
    destination: DestinationArgs,
    #[command(flatten)]
    filter: FilterArgs,
    #[command(flatten)]
    input: InputArgs,
}

#[derive(clap::Args, Debug)]
#[command(next_help_heading = "Changes")]
struct ChangeArgs {
    /// Write each player's name as the players file gives it
    #[arg(long)]
    write_names: bool,
    /// Take these out of every node: comments, variations, times, markup, analysis, review, or a property such as TB
    #[arg(long, value_name = "PART", value_delimiter = ',', value_parser = stripped)]
    strip: Vec<Stripped>,
    /// End the main line at this move; 0 leaves the starting position
    #[arg(long, value_name = "N")]
    stop_after: Option<u32>,
    /// Make the position after this move the start, and keep all that follows
    #[arg(long, value_name = "N")]
    start_at: Option<u32>,
    /// Turn the board clockwise
    #[arg(long, value_name = "DEGREES")]
    rotate: Option<Rotation>,
    /// Mirror the board
    #[arg(long, value_name = "WAY")]
    mirror: Option<MirrorAxis>,
    /// Swap Black and White, with the names, the komi and the result
    #[arg(long, alias = "swap-colours")]
    swap_colors: bool,
    /// Turn the board so that the game starts in the upper right, as is the custom
    #[arg(long, conflicts_with_all = ["rotate", "mirror"])]
    standard_corner: bool,
    /// Keep only what can name nobody: moves, stones, marks without text, terms and result
    #[arg(long, alias = "anonymise")]
    anonymize: bool,
    /// Remove these header properties
    #[arg(long, value_name = "ID", value_delimiter = ',', value_parser = header_name)]
    remove: Vec<String>,
    /// Replace a piece of text within a header property
    #[arg(long, num_args = 3, value_names = ["ID", "OLD", "NEW"], allow_hyphen_values = true)]
    replace: Vec<String>,
    /// Give a header property this text
    #[arg(long, value_name = "ID=TEXT", value_parser = setting)]
    set: Vec<Change>,
}

/// A short name may be typed in any letter case.
fn header_name(text: &str) -> Result<String, String> {
    let name = text.trim().to_ascii_uppercase();
    let name = if is_header_name(&name) && name.len() <= 2 { name } else { text.to_owned() };
    Change::Remove { name: name.clone() }.check().map(|()| name)
}

fn setting(text: &str) -> Result<Change, String> {
    let (name, text) = text.split_once('=').ok_or("a setting looks like EV=League")?;
    Ok(Change::Set { name: header_name(name)?, text: text.to_owned() })
}

fn stripped(text: &str) -> Result<Stripped, String> {
    let part = match text.trim() {
        "variations" => return Ok(Stripped::Variations),
        "comments" => NodePart::Comments,
        "times" => NodePart::Times,
        "markup" => NodePart::Markup,
        "analysis" => NodePart::Analysis,
        "review" => NodePart::Review,
        name if is_property_name(name) => NodePart::Named(name.to_owned()),
        other => {
            let known = ["comments", "variations", "times", "markup", "analysis", "review"];
            return Err(suggest::unknown("part", other, known));
        }
    };
    Change::Strip(vec![part.clone()]).check().map(|()| Stripped::Part(part))
}

impl ChangeArgs {
    fn changes(&self) -> Result<Vec<Change>> {
        let mut changes = Vec::new();
        if self.write_names {
            changes.push(Change::SettleNames);
        }
        let parts = self.strip.iter().filter_map(|stripped| match stripped {
            Stripped::Part(part) => Some(part.clone()),
            Stripped::Variations => None,
        });
        let parts: Vec<_> = parts.collect();
        if !parts.is_empty() {
            changes.push(Change::Strip(parts));
        }
        if self.strip.contains(&Stripped::Variations) {
            changes.push(Change::StripVariations);
        }
        changes.extend(self.stop_after.map(Change::StopAfter));
        changes.extend(self.start_at.map(Change::StartAt));
        changes.extend(self.rotate.map(|rotation| {
            Change::Turn(match rotation {
                Rotation::Quarter => Symmetry::QUARTER_TURN_RIGHT,
                Rotation::Half => Symmetry::HALF_TURN,
                Rotation::ThreeQuarters => Symmetry::QUARTER_TURN_LEFT,
            })
        }));
        changes.extend(self.mirror.map(|mirror| {
            Change::Turn(match mirror {
                MirrorAxis::LeftRight => Symmetry::MIRROR_LEFT_RIGHT,
                MirrorAxis::TopBottom => Symmetry::MIRROR_TOP_BOTTOM,
                MirrorAxis::Diagonal => Symmetry::MIRROR_DIAGONAL,
            })
        }));
        if self.swap_colors {
            changes.push(Change::SwapColors);
        }
        if self.standard_corner {
            changes.push(Change::TurnToStandardCorner);
        }
        if self.anonymize {
            changes.push(Change::Anonymize);
        }
        changes.extend(self.remove.iter().map(|name| Change::Remove { name: name.clone() }));
        for [name, old, new] in self.replace.as_chunks().0 {
            let change = header_name(name).map(|name| Change::Replace { name, old: old.clone(), new: new.clone() });
            let checked = change.and_then(|change| change.check().map(|()| change));
            changes.push(checked.map_err(|cause| anyhow::anyhow!("--replace: {cause}"))?);
        }
        changes.extend(self.set.iter().cloned());
        ensure!(!changes.is_empty(), "name a change to make, such as --set EV=League; `sgfkit edit --help` lists them");
        Ok(changes)
    }
}

pub fn run(args: &Args) -> Result<Status> {
    let wanted = args.changes.changes()?;
    let plan = args.destination.plan()?;
    let corpus = Corpus::open(args.filter.added_to(args.input.options(&args.destination.outputs()))?)?;
    ensure!(!args.changes.write_names || corpus.players.is_some(), "--write-names needs --players");
    conclude(&corpus, plan.run(&args.input, |rewriting, tell| edit(&corpus, &wanted, rewriting, tell)))
}
