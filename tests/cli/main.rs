//! Tests through the real binary: a module for each command, and then for what they share.

mod api;
mod browse;
mod corpus;
mod dedupe;
mod diff;
mod docs;
mod edit;
mod every;
mod explain;
mod export;
mod fix;
mod layers;
mod manual;
mod mend;
mod merge;
mod record;
mod review;
mod score;
mod search;
mod select;
mod show;
mod stats;
mod support;
mod validate;
