//! A page on which to replay games and search positions, and the local server behind it.
//!
//! The page, under `web`, holds no rule of Go. It draws what `api` answers.

mod api;
mod assets;
mod explore;
mod guard;
mod json;
mod list;
mod names;
mod player;
mod query;
mod refusal;
mod replay;
mod selection;
mod server;
mod single_file;
mod store;

pub use api::Api;
pub use server::Server;
pub use single_file::replay_page;
pub use store::GameStore;
