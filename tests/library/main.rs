//! Tests of the library as another crate sees it. They need no command line.

mod evaluations;
mod games;
mod runs;
mod trees;
mod workflows;
