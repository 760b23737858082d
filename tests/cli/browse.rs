//! The server of `sgfkit browse`, held to what the other commands say. `tests/page` drives the page itself.

mod count;
mod explore;
mod guards;
mod replay;
mod search;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use serde_json::{Value, json};

use crate::support::*;

/// A server on a free port, which is stopped when this is dropped.
struct Browsing {
    server: Child,
    host: String,
    secret: String,
}

struct Reply {
    status: u16,
    headers: String,
    body: String,
}

impl Browsing {
    fn start(scratch: &Scratch, arguments: &str) -> Browsing {
        let mut server = scratch.command(&format!("browse {arguments} --port 0 --no-open")).spawn().unwrap();
        let mut address = String::new();
        BufReader::new(server.stdout.take().unwrap()).read_line(&mut address).unwrap();
        let (host, secret) = address.strip_prefix("http://").unwrap().trim_end_matches("/\n").split_once('/').unwrap();
        Browsing { server, host: host.to_owned(), secret: secret.to_owned() }
    }

    /// `head` is the first line and the headers, with `HOST` for the server's own. The secret goes before the path.
    fn send(&self, head: &str, body: &str) -> Reply {
        self.send_as_it_is(&head.replacen(" /", &format!(" /{}/", self.secret), 1), body)
    }

    fn send_as_it_is(&self, head: &str, body: &str) -> Reply {
        let head = head.replace("HOST", &self.host).replace('\n', "\r\n");
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let mut reply = Vec::new();
        // A refusal may close the connection before the whole request is read.
        _ = stream.write_all(format!("{head}\r\nConnection: close\r\n\r\n{body}").as_bytes());
        _ = stream.read_to_end(&mut reply);
        let reply = String::from_utf8(reply).unwrap();
        let (headers, body) = reply.split_once("\r\n\r\n").unwrap();
        Reply { status: headers[9..12].parse().unwrap(), headers: headers.to_owned(), body: body.to_owned() }
    }

    fn get(&self, path: &str) -> Reply {
        self.send(&format!("GET /{path} HTTP/1.1\nHost: HOST"), "")
    }

    fn ask(&self, question: &str) -> Value {
        self.get(&format!("api/{question}")).json()
    }

    fn post(&self, query: &str, pattern: &str) -> Reply {
        self.send(&format!("POST /api/search?{query} HTTP/1.1\nHost: HOST\nContent-Length: {}", pattern.len()), pattern)
    }
}

impl Drop for Browsing {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}

impl Reply {
    #[track_caller]
    fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        serde_json::from_str(&self.body).unwrap()
    }
}

/// One field of each object of a list.
fn column(list: &Value, name: &str) -> Value {
    list.as_array().unwrap().iter().map(|row| row[name].clone()).collect()
}

/// As in `D4`, on the board of a game that the server has told of.
fn point_name(game: &Value, point: &Value) -> String {
    let [column, row] = [0, 1].map(|index| point[index].as_u64().unwrap());
    let board = &game["board"];
    format!("{}{}", board["columns"][column as usize].as_str().unwrap(), board["rows"].as_u64().unwrap() - row)
}

/// As in an address.
fn point_letters(point: &Value) -> String {
    [0, 1].iter().map(|&index| char::from(b'a' + point[index].as_u64().unwrap() as u8)).collect()
}

fn club() -> Scratch {
    let games = [
        "PB[Ann]PW[Bea]BR[2d]WR[3d]DT[2020-05-01]EV[Spring Cup]KM[6.5]RE[B+R];B[ee];W[cc]",
        "PB[Bea]PW[ANN]BR[3d]WR[5k]DT[2021]EV[League]KM[7]RU[Chinese]RE[B+3];B[ee]",
        "PB[Cy]PW[Ann]HA[2]AB[cg][gc]KM[0.5]RE[W+T];W[ee];B[ee];W[cc]",
        "PB[Cy]PW[Bea]DT[2019-12-31]RE[0]",
    ];
    Scratch::with([("games.sgf", games.map(game).concat() + "(;GM[3])")])
}

#[test]
fn each_filter_takes_the_games_that_the_flag_takes() {
    let scratch = club();
    let page = Browsing::start(&scratch, "games.sgf");
    let filters = "player=ann black=Cy white=bea winner=white winner=Bea event=CUP date=2020..2021-06 date=..2019 size=9 \
        rules=chinese komi=6.5.. handicap=1.. rank=1d.. ending=draw,time moves=..1 verdict=invalid";
    for filter in filters.split(' ') {
        let numbers = scratch.table(&format!("export games.sgf --only-{filter}"), "game");
        let ids: Vec<_> = numbers.iter().map(|number| number.parse::<u32>().unwrap() - 1).collect();
        assert!(!ids.is_empty(), "{filter}");
        assert_eq!(
            column(&page.ask(&format!("games?sort=file&only-{filter}"))["list"]["rows"], "id"),
            json!(ids),
            "{filter}"
        );
    }
    assert_has(&page.get("api/games?only-date=2021..2020").body, &["the range starts after its end"]);
    let overview = page.ask("overview");
    assert_eq!([&overview["games"], &overview["unreadable"]], [4, 1]);
    assert_eq!([&overview["sizes"], &overview["rules"]], [&json!(["9"]), &json!(["japanese", "chinese"])]);
    assert_eq!(overview["unreadable_records"][0][0], "games.sgf (game 5)");
}

#[test]
fn numbers_and_names_are_read_as_people_type_them() {
    let scratch = club();
    scratch.write("more.sgf", game("PB[José]PW[Ann]KM[5];B[aa]"));
    let page = Browsing::start(&scratch, ".");
    let total = |filter: &str| page.ask(&format!("games?only-{filter}"))["list"]["total"].clone();
    assert_eq!(["komi=6,5", "moves=1,000..", "moves=1,2", "file=MORE", "player=jose"].map(total), [1, 0, 3, 1, 1]);
    assert_has(&page.get("api/games?only-moves=-5").body, &["moves: `-5` is not a whole number"]);
    assert_eq!(page.ask("games?only-black=Anna")["names"]["unknown"][0]["nearest"], json!(["Ann"]));
    assert_eq!(page.ask("games?name=Ann&only-player=a")["names"]["completed"], json!({"only-player": "Bea"}));
}

#[test]
fn games_without_a_value_sort_last_either_way() {
    let page = Browsing::start(&club(), "games.sgf");
    let order = |query: &str| column(&page.ask(&format!("games?{query}"))["list"]["rows"], "id");
    assert_eq!(order(""), json!([1, 0, 3, 2]));
    assert_eq!(order("sort=date"), json!([3, 0, 1, 2]));
    assert_eq!(order("sort=white"), json!([1, 2, 0, 3]));
    assert_eq!(order("sort=-event"), json!([0, 1, 2, 3]));
    assert_eq!(order("sort=-moves"), json!([2, 0, 1, 3]));
}

#[test]
fn every_game_of_a_long_list_is_on_one_page_and_opens_as_itself() {
    let long = |number: usize| game(&format!("PB[{number}]C[{}];B[ee]", "text ".repeat(number)));
    let page = Browsing::start(&Scratch::with([("a.sgf", (0..620).map(long).collect::<String>())]), "a.sgf --jobs 3");
    let ids =
        |number| column(&page.ask(&format!("games?page={number}"))["list"]["rows"], "id").as_array().unwrap().clone();
    assert_eq!((1..=13).flat_map(ids).collect::<Value>(), (0..620).collect::<Value>());
    assert_eq!(page.ask("games?page=99")["list"]["page"], 13);
    for id in (0..620).step_by(7).chain([619]) {
        assert_eq!(page.ask(&format!("game?id={id}"))["sgf"].as_str().unwrap().trim(), long(id).trim());
    }
}

#[test]
fn a_player_has_results_and_a_filter_then_names_the_opponent() {
    let page = Browsing::start(&club(), "games.sgf");
    let results = page.ask("player?name=ann");
    let record = |results: &Value| json!([results["games"], results["wins"], results["losses"]]);
    assert_eq!(record(&results["all"]), json!([3, 2, 1]));
    assert_eq!(record(&results["white"]), json!([2, 1, 1]));
    assert_eq!(column(&results["years"], "year"), json!([2020, 2021]));
    assert_eq!(column(&results["opponents"], "name"), json!(["Bea", "Cy"]));
    assert_eq!(column(&page.ask("games?name=Ann&only-player=Cy")["list"]["rows"], "id"), json!([2]));
    assert_eq!(page.ask("names?like=E"), json!([["Bea", 3]]));
}

#[test]
fn a_whole_word_of_a_name_comes_before_a_part() {
    let names = ["Keigo", "Keigo", "Keigo", "Gong", "Gong", "Go Ann"];
    let scratch = Scratch::with([("a.sgf", names.map(|name| game(&format!("PB[{name}];B[ee]"))).concat())]);
    let found = Browsing::start(&scratch, "a.sgf").ask("names?like=go");
    assert_eq!(found, json!([["Go Ann", 1], ["Gong", 2], ["Keigo", 3]]));
}

#[test]
fn the_flags_say_which_games_there_are_and_how_they_are_read() {
    let scratch = club();
    scratch.write("players.csv", "name,alias\nCyril,Cy\n");
    let page = Browsing::start(&scratch, "games.sgf --only-black Cy --players players.csv --rules aga");
    std::fs::remove_file(scratch.path("games.sgf")).unwrap();
    assert_eq!(page.ask("overview")["games"], 2);
    let game = page.ask("game?id=0");
    assert_eq!((&game["black"]["name"], &game["rules"]), (&json!("Cyril"), &json!("aga")));
    assert_eq!(scratch.list(""), ["players.csv"]);
}

#[test]
fn a_port_in_use_is_named() {
    let scratch = club();
    let page = Browsing::start(&scratch, "games.sgf");
    let port = page.host.rsplit(':').next().unwrap();
    scratch.fails(&format!("browse games.sgf --no-open --port {port}"), &format!("cannot listen on port {port}"));
}
