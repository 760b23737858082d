//! The manual says what the program does.

use crate::support::*;

#[test]
fn the_list_of_codes_is_the_table_of_codes() {
    let page = include_str!("../../docs/codes.md").replace("\r\n", "\n");
    assert_eq!(
        Scratch::new().ok("explain --markdown").stdout,
        page,
        "run `cargo run -- explain --markdown > docs/codes.md`"
    );
}

#[test]
fn the_example_configuration_is_accepted() {
    let example = include_str!("../../docs/ci.md").split("```toml").nth(1).unwrap().split("```").next().unwrap();
    let scratch = Scratch::with_fixtures("games");
    scratch.write("sgfkit.toml", example);
    scratch.write("players.csv", "name,alias\nalder,\n");
    scratch.ok("validate . --write-baseline sgfkit-baseline.jsonl");
    scratch.ok("validate .");
}

#[test]
fn the_list_of_columns_is_that_of_the_tables() {
    let page = include_str!("../../docs/columns.md").replace("\r\n", "\n");
    assert_eq!(
        Scratch::new().ok("explain --columns").stdout,
        page,
        "run `cargo run -- explain --columns > docs/columns.md`"
    );
}
