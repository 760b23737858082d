//! Whom the server answers, and what it refuses.

use super::*;

#[test]
fn only_its_own_host_and_origin_are_answered() {
    let page = Browsing::start(&club(), "games.sgf");
    let status = |headers: &str| page.send(&format!("GET /api/games HTTP/1.1\n{headers}"), "").status;
    let by_name = page.host.replace("127.0.0.1", "localhost");
    assert_eq!(status("Host: HOST\nOrigin: http://HOST\nSec-Fetch-Site: same-origin"), 200);
    assert_eq!(status(&format!("Host: {by_name}\nOrigin: http://{by_name}")), 200);
    assert_eq!(status("Host: localhost:8080\nOrigin: http://localhost:8080"), 200, "a tunnel has a port of its own");
    for headers in [
        "Accept: */*",
        "Host: games.example",
        "Host: HOST.games.example",
        "Host: HOST\nHost: games.example",
        "Host: HOST\nOrigin: http://games.example",
        "Host: HOST\nOrigin: http://127.0.0.1:1",
        "Host: HOST\nOrigin: null",
        "Host: HOST\nSec-Fetch-Site: cross-site",
    ] {
        assert_eq!(status(headers), 403, "{headers}");
    }
    assert_eq!(page.send("GET / HTTP/1.1\nHost: games.example", "").status, 403);
    assert_eq!(page.send("GET / HTTP/1.1\nHost: HOST\nSec-Fetch-Site: cross-site", "").status, 200);
}

#[test]
fn nothing_is_served_without_the_secret_of_this_run() {
    let [page, other] = [(); 2].map(|()| Browsing::start(&club(), "games.sgf"));
    let get = |path: &str| page.send_as_it_is(&format!("GET {path} HTTP/1.1\nHost: HOST"), "");
    for path in [
        "/",
        "/api/games",
        "/app.js",
        "//api/games",
        &format!("/{}/", other.secret),
        &format!("/{}/", &page.secret[1..]),
    ] {
        let reply = get(path);
        assert!(reply.status == 403 && !(reply.headers + &reply.body).contains(&page.secret), "{path}");
    }
    let without_slash = get(&format!("/{}", page.secret));
    assert_eq!(without_slash.status, 303);
    assert_has(&without_slash.headers, &[&format!("location: /{}/", page.secret)]);
}

#[test]
fn each_file_of_the_page_is_served_under_the_policy_and_no_other_file() {
    let page = Browsing::start(&club(), "games.sgf");
    for entry in std::fs::read_dir(fixture("../src/browse/web")).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        let reply = page.get(&name);
        let is_served = !name.starts_with("single-file.") && !name.ends_with(".d.ts");
        assert_eq!(reply.status, if is_served { 200 } else { 404 }, "{name}");
        assert_has(&reply.headers, &["default-src 'none'; script-src 'self';", "nosniff"]);
    }
    for path in ["games.sgf", "../games.sgf", "api/../games.sgf", "api/game?id=4", "api/game"] {
        assert_eq!(page.get(path).status, 404, "{path}");
    }
    assert_has(&page.get("api/games?only-pattern=games.sgf").body, &["the page has no filter `only-pattern`"]);
}

#[test]
fn a_bad_request_gets_its_cause_and_the_server_goes_on() {
    let page = Browsing::start(&club(), "games.sgf");
    for (question, cause) in [
        ("games?sort=colour", "one of date, black"),
        ("games?page=-1", "page:"),
        ("position?size=53", "not a board size"),
        ("position?size=9&line=Bzz", "`zz` is not a point"),
        ("position?line=B", "not a point"),
        ("position?line=%C3%A9a", "starts with B"),
        ("explore?region=aa", "two corners"),
        ("count?id=0&komi=much", "not a number of points"),
        (&format!("games?only-event={}", "x".repeat(2000)), "the filters may take"),
    ] {
        let reply = page.get(&format!("api/{question}"));
        assert_eq!(reply.status, 400, "{question}");
        assert_has(&reply.body, &[cause]);
    }
    assert_eq!(page.post("", "X ?").status, 400);
    assert_eq!(page.get("api/search").status, 405);
    assert_eq!(page.send("POST /api/search HTTP/1.1\nHost: HOST\nContent-Length: 65537", "").status, 413);
    let in_chunks = format!("10001\r\n{}", ".".repeat(0x10001));
    assert_eq!(page.send("POST /api/search HTTP/1.1\nHost: HOST\nTransfer-Encoding: chunked", &in_chunks).status, 413);
    assert_eq!(page.post("", "X").json()["games"], 3);
}

#[test]
fn requests_that_never_end_hold_up_no_other() {
    let page = Browsing::start(&club(), "games.sgf");
    let stall = |_| {
        let mut stream = TcpStream::connect(&page.host).unwrap();
        write!(
            stream,
            "POST /{}/api/search HTTP/1.1\r\nHost: {}\r\nContent-Length: 9\r\n\r\nX",
            page.secret, page.host
        )
        .unwrap();
        stream
    };
    let _stalled: Vec<_> = (0..12).map(stall).collect();
    assert_eq!(page.post("", "X").json()["games"], 3);
}

#[test]
fn a_record_that_would_draw_too_much_is_refused() {
    let scratch = Scratch::with([("a.sgf", format!("(;SZ[52]{})", ";TR[aa:ZZ]".repeat(400)))]);
    let reply = Browsing::start(&scratch, "a.sgf").get("api/game?id=0");
    assert_eq!(reply.status, 422);
    assert_has(&reply.body, &["too large to replay"]);
    scratch.fails("show a.sgf -o a.html", "a.sgf: the game is too large to replay");
}
