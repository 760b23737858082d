//! The manual says what the program does.

use crate::support::*;

#[test]
fn the_list_of_codes_is_the_table_of_codes() {
    let page = include_str!("../../docs/codes.md").replace("\r\n", "\n");
    assert_eq!(Scratch::new().ok("explain --markdown").stdout, page, "run `sgfkit explain --markdown > docs/codes.md`");
}

#[test]
fn the_example_configuration_is_accepted() {
    let example = include_str!("../../docs/ci.md").split("```toml").nth(1).unwrap().split("```").next().unwrap();
    let scratch = Scratch::with_fixtures("games");
    scratch.write("sgfkit.toml", example);
    scratch.ok("validate . --write-baseline sgfkit-baseline.jsonl");
    scratch.ok("validate .");
}

#[test]
fn every_column_is_described() {
    let (page, scratch) = (include_str!("../../docs/commands.md"), Scratch::with_fixtures("games"));
    for command in ["validate", "export", "export --table moves", "score", "stats", "dedupe"] {
        let output = scratch.ok(&format!("{command} . --format csv")).stdout;
        output.lines().next().unwrap().split(',').for_each(|column| assert_has(page, &[column]));
    }
}
