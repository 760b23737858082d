//! `sgfkit browse`.

use std::error::Error as _;
use std::ffi::OsString;
use std::io::{self, Write};

use anyhow::{Context, Result};
use clap::Parser;
use clap::error::ContextKind;

use super::flags::InputArgs;
use super::flags::filters::{FilterArgs, warn_of_unknown_names};
use super::flags::unique::{UniqueArgs, describe_duplicates};
use super::{Status, print};
use crate::browse::{Api, GameStore, Server};
use crate::corpus::CorpusOptions;
use crate::corpus::filter::Filter;
use crate::record::diagnostic::text::grouped;

/// The same in every run, so that a tunnel can be set up once.
const USUAL_PORT: u16 = 19361;

#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  sgfkit browse games/
  sgfkit browse games.zip downloads/ --only-size 19
  sgfkit browse games/ --port 8000 --no-open")]
pub struct Args {
    /// Listen on this port; 0 takes any free one [default: 19361 if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the address, and open no browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    filter: FilterArgs,
    #[command(flatten)]
    unique: UniqueArgs,
    #[command(flatten)]
    input: InputArgs,
}

/// `typed` is the whole command line.
pub fn run(args: &Args, typed: &[OsString]) -> Result<Status> {
    let corpus = args.unique.corpus_to_add_up(&args.input, &args.filter, None)?;
    // Before the games are read, so that a port in use is known at once.
    let server = match args.port {
        Some(port) => Server::bind(port).with_context(|| format!("cannot listen on port {port}"))?,
        None => Server::bind(USUAL_PORT).or_else(|_| Server::bind(0)).context("cannot listen on any port")?,
    };
    let store = GameStore::load(&corpus)?;
    let address = server.address();
    print(format!("{address}\n").as_bytes())?;
    let rest =
        format!("{}, {} to browse; Ctrl-C stops", describe_duplicates(store.totals), grouped(store.len() as u64));
    args.input.summarise_totals(store.totals, &rest);
    warn_of_unknown_names(corpus.filter());
    if let Err(damage) = corpus.ensure_undamaged() {
        _ = writeln!(io::stderr(), "warning: {damage}");
    }
    if !args.no_open && open::that_detached(server.invitation()).is_err() {
        _ = writeln!(io::stderr(), "no browser could be started; open the address in yours");
    }
    server.serve(Api { store, read_filter, started_with: shared_with_search(typed) })?;
    Ok(Status::Done)
}

/// All but the flags that only `browse` has.
fn shared_with_search(typed: &[OsString]) -> Vec<String> {
    let mut words = typed.iter().map(|word| word.to_string_lossy()).skip_while(|word| word != "browse").skip(1);
    let mut shared = Vec::new();
    while let Some(word) = words.next() {
        match &*word {
            "--port" => _ = words.next(),
            word if word == "--no-open" || word.starts_with("--port=") => {}
            word => shared.push(word.to_owned()),
        }
    }
    shared
}

#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
struct PageFilter {
    #[command(flatten)]
    filter: FilterArgs,
}

/// The page's filters are read as the flags are, so the two cannot differ.
fn read_filter(flags: &[String]) -> Result<Filter, String> {
    let parsed = PageFilter::try_parse_from(flags).map_err(|error| {
        // The page has fields and no flags, so only the field and its fault are told.
        if let Some((flag, fault)) = error.get(ContextKind::InvalidArg).zip(error.source()) {
            let flag = flag.to_string();
            return format!("{}: {fault}", flag.trim_start_matches("--only-").split(' ').next().unwrap_or_default());
        }
        let text = error.to_string();
        text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default().to_owned()
    })?;
    let options = parsed.filter.added_to(CorpusOptions::default()).map_err(|error| error.to_string())?;
    Ok(options.filter)
}
