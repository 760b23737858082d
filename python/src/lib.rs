//! The native part of the Python package. It turns the library's types into Python's, and has no rule of Go.

#![forbid(unsafe_code)]

#[cfg(panic = "abort")]
compile_error!("a panic would end the interpreter; build with `--profile python`, as pyproject.toml does");

mod corpus;
mod errors;
mod game;
mod node;
mod options;
mod position;
mod positions;
mod run;
mod table;
mod tree;
mod values;
mod watcher;

use std::ffi::OsString;
use std::io::Write;
use std::panic::catch_unwind;
use std::process::ExitCode;

use pyo3::prelude::*;

/// Runs the command line in this process, and returns its exit status.
#[pyfunction]
fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| {
        // As in the binary. An exception would give status 1, which means that a fault was found.
        let status = catch_unwind(|| sgfkit::run(arguments)).unwrap_or_else(|_| std::process::abort());
        // Only a program that Rust started does this by itself.
        _ = std::io::stdout().flush();
        (0..=u8::MAX).find(|&number| ExitCode::from(number) == status).expect("a status is a byte")
    })
}

/// The native part of sgfkit. Import its names from `sgfkit`.
#[pymodule]
mod _native {
    #[pymodule_export]
    use super::corpus::{CorpusQuery, Stream, read_bytes, read_path};
    #[pymodule_export]
    use super::game::{Game, game_columns, restore_game};
    #[pymodule_export]
    use super::node::Node;
    #[pymodule_export]
    use super::position::{Position, restore_position};
    #[pymodule_export]
    use super::positions::PositionQuery;
    #[pymodule_export]
    use super::run_command;
    #[pymodule_export]
    use super::table::TableQuery;
    #[pymodule_export]
    use super::tree::{Tree, TreeNode};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
