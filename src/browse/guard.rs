//! Keeps out other sites and the computer's other users. Both can send requests to the loopback address.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};

use hyper::header::{HOST, HeaderMap, ORIGIN};
use hyper::{Request, StatusCode};
use sha2::{Digest, Sha256};

use super::refusal::Refusal;

/// They go with every response.
pub const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; \
         form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "no-referrer"),
    // The next run on this port may have other games.
    ("cache-control", "no-store"),
];

pub struct Guard {
    /// Every address lies below it.
    pub secret: String,
    /// Leads to the secret once. A browser is started with this, for all users can see a program's arguments.
    pub invitation: String,
    is_invitation_spent: AtomicBool,
}

/// What a request that is let in asks for.
pub enum Admitted<'a> {
    /// A path below the secret, from its slash on.
    Path(&'a str),
    /// To be sent on to the page.
    WayIn,
}

fn random_word() -> io::Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(io::Error::other)?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

/// Compares hashes, so that the time taken tells nothing of the word.
fn is_same(given: &str, word: &str) -> bool {
    Sha256::digest(given) == Sha256::digest(word)
}

/// With any port, for a tunnel may have its own.
fn is_loopback(authority: &str) -> bool {
    let is_port = |port: &str| port.parse::<u16>().is_ok();
    let host = authority.rsplit_once(':').filter(|(_, port)| is_port(port)).map_or(authority, |(host, _)| host);
    ["127.0.0.1", "localhost", "[::1]"].iter().any(|own| host.eq_ignore_ascii_case(own))
}

fn values<'a>(headers: &'a HeaderMap, name: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    headers.get_all(name).into_iter().map(|value| value.to_str().unwrap_or_default())
}

impl Guard {
    pub fn new() -> io::Result<Guard> {
        Ok(Guard { secret: random_word()?, invitation: random_word()?, is_invitation_spent: AtomicBool::new(false) })
    }

    pub fn admit<'a, B>(&self, request: &'a Request<B>) -> Result<Admitted<'a>, Refusal> {
        let forbidden = |message| Err(Refusal::new(StatusCode::FORBIDDEN, message));
        let headers = request.headers();
        // A site can give its own name the loopback address, and only the Host then tells.
        let mut hosts = values(headers, HOST.as_str()).chain(request.uri().authority().map(|own| own.as_str()));
        if !headers.contains_key(HOST) || !hosts.all(is_loopback) {
            return forbidden("this server only answers as 127.0.0.1 or localhost");
        }
        let whole = request.uri().path().trim_start_matches('/');
        let (word, path) = whole.split_at(whole.find('/').unwrap_or(whole.len()));
        if is_same(word, &self.invitation) && !self.is_invitation_spent.swap(true, Ordering::Relaxed) {
            return Ok(Admitted::WayIn);
        } else if !is_same(word, &self.secret) {
            return forbidden("open the whole address that sgfkit printed; it is new in each run");
        }
        let host = values(headers, HOST.as_str()).next();
        let is_own_origin = |origin: &str| origin.strip_prefix("http://") == host;
        // Another site's picture or script has no Origin. A link to the page itself is harmless.
        let is_own_site = |site| matches!(site, "same-origin" | "none") || path.len() <= 1;
        if !values(headers, ORIGIN.as_str()).all(is_own_origin) || !values(headers, "sec-fetch-site").all(is_own_site) {
            return forbidden("this server only answers its own page");
        }
        Ok(if path.is_empty() { Admitted::WayIn } else { Admitted::Path(path) })
    }
}
