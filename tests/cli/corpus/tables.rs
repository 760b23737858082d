//! The formats and the columns of tables.

use std::io::Read;

use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;

use crate::support::*;

pub fn parquet_rows(scratch: &Scratch, name: &str) -> Vec<Row> {
    let reader = SerializedFileReader::new(std::fs::File::open(scratch.path(name)).unwrap()).unwrap();
    let cell = |(name, field): (&String, &Field)| {
        let text = match field {
            Field::Null => String::new(),
            Field::Str(text) => text.clone(),
            Field::Double(number) => number.to_string(),
            other => other.to_string(),
        };
        (name.clone(), text)
    };
    reader.get_row_iter(None).unwrap().map(|row| row.unwrap().get_column_iter().map(cell).collect()).collect()
}

#[test]
fn a_long_table_is_written_in_row_groups() {
    let scratch = Scratch::with([("a.sgf", game(&";B[];W[]".repeat(35_000)) + &game(";B[aa]"))]);
    scratch.ok("export a.sgf --table moves -o t.parquet");
    let reader = SerializedFileReader::new(std::fs::File::open(scratch.path("t.parquet")).unwrap()).unwrap();
    let groups: Vec<_> = reader.metadata().row_groups().iter().map(|group| group.num_rows()).collect();
    assert_eq!(groups, [65_536, 4_465]);
    assert_eq!(parquet_rows(&scratch, "t.parquet"), scratch.rows("export a.sgf --table moves"));
    let last = reader.get_row_group(1).unwrap().get_row_iter(None).unwrap().last().unwrap().unwrap();
    assert_has(&last.to_string(), &["game: 2, move: 1", "point: \"A9\"", "time_left: null, column: 1, row: 9"]);
}

#[test]
fn a_day_is_a_date_in_parquet() {
    let days = ["1970-01-02", "1969-12-31", "2000-02-29", "1600-03-01", "2021"];
    let scratch = Scratch::with([("a.sgf", days.map(|day| game(&format!("DT[{day}]"))).concat())]);
    scratch.ok("export a.sgf -o t.parquet");
    let reader = SerializedFileReader::new(std::fs::File::open(scratch.path("t.parquet")).unwrap()).unwrap();
    let first_day = |row: parquet::record::Row| row.into_columns().into_iter().find(|(name, _)| name == "first_day");
    let read: Vec<_> = reader.get_row_iter(None).unwrap().map(|row| first_day(row.unwrap()).unwrap().1).collect();
    assert_eq!(read, [Field::Date(1), Field::Date(-1), Field::Date(11_016), Field::Date(-135_080), Field::Null]);
}

#[test]
fn a_name_that_ends_in_gz_compresses() {
    let scratch = Scratch::with([("a.sgf", game("PB[Ann]"))]);
    for (name, format) in [("t.csv.gz", "csv"), ("t.jsonl.GZ", "json")] {
        scratch.ok(&format!("export a.sgf -o {name}"));
        let mut text = String::new();
        flate2::read::GzDecoder::new(std::fs::File::open(scratch.path(name)).unwrap())
            .read_to_string(&mut text)
            .unwrap();
        assert_eq!(text, scratch.ok(&format!("export a.sgf --format {format}")).stdout);
    }
}

#[test]
fn the_header_gives_more_columns() {
    let record = game("RO[3]PC[The KGS Go Server at http://www.gokgs.com/]TM[1h]OT[5x30]GN[=1]XY[a][b]");
    let columns = "round time overtime source GN XY ZZ";
    assert_eq!(table_of("export --property gn,XY,ZZ,GN", record, columns), ["3|3600|5x30|kgs|'=1|a b|"]);
    Scratch::with([("a.sgf", game(""))]).fails("export a.sgf --property event", "not a property name");
}

#[test]
fn setup_and_moves_rebuild_a_game() {
    let record = "(;SZ[13]HA[2];W[ma];B[])(;SZ[30:9]AW[Da];B[ai])";
    let columns = "game color point column row";
    assert_eq!(table_of("export --table setup", record, columns), ["1|B|K10|10|10", "1|B|D4|4|4", "2|W|AE9|30|9"]);
    assert_eq!(table_of("export --table moves", record, columns), ["1|W|N13|13|13", "1|B|pass||", "2|B|A1|1|1"]);
}

#[test]
fn setup_in_the_middle_of_a_game_is_listed_with_its_move() {
    let record = game("AB[aa];B[ba];W[ee];AB[ee][gg][ba];AE[aa][ii];W[cc]AW[dd](;B[hh];AW[hi];AE[hi])(;AB[ab])");
    let rows = table_of("export --table setup", record, "move color point");
    assert_eq!(rows, ["0|B|A9", "2|B|E5", "2|B|G3", "2||A9", "2|W|D6"]);
}
