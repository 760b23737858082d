//! HTTP on the loopback address. One thread serves the connections, and the answers are worked out on others.

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{CONTENT_TYPE, HeaderValue, LOCATION};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use serde_json::json;
use tokio::sync::Semaphore;

use super::api::{Api, Route};
use super::guard::{Admitted, Guard};
use super::query::Query;
use super::refusal::Refusal;
use super::{assets, guard};
use crate::corpus::Stop;

/// For the address and the headers together, and again for the body.
const MOST_BYTES: usize = 64 << 10;
/// For the headers to arrive, and again for the body.
const PATIENCE: Duration = Duration::from_secs(30);
const MOST_CONNECTIONS: usize = 128;
const THREADS: usize = 8;
/// Each kind of slow work may take so many of the threads. The others are always there for the rest.
const SLOW_THREADS: usize = 2;

const JSON: &str = "application/json";

pub struct Server {
    listener: TcpListener,
    port: u16,
    guard: Guard,
}

struct Site {
    api: Api,
    guard: Guard,
    slow_threads: [Arc<Semaphore>; 2],
}

/// A request's work is dropped when its connection closes, which the page does once it wants another answer.
#[derive(Default)]
struct StopOnDrop(Stop);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.request();
    }
}

impl Server {
    /// Port 0 is any free one.
    pub fn bind(port: u16) -> io::Result<Server> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        Ok(Server { port: listener.local_addr()?.port(), listener, guard: Guard::new()? })
    }

    pub fn address(&self) -> String {
        format!("http://{}:{}/{}/", Ipv4Addr::LOCALHOST, self.port, self.guard.secret)
    }

    /// An address that leads there once, and so may be seen by others afterwards.
    pub fn invitation(&self) -> String {
        format!("http://{}:{}/{}", Ipv4Addr::LOCALHOST, self.port, self.guard.invitation)
    }

    /// Goes on until the process is stopped.
    pub fn serve(self, api: Api) -> io::Result<()> {
        let slow_threads = std::array::from_fn(|_| Arc::new(Semaphore::new(SLOW_THREADS)));
        let site = Arc::new(Site { api, guard: self.guard, slow_threads });
        let runtime =
            tokio::runtime::Builder::new_current_thread().enable_all().max_blocking_threads(THREADS).build()?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            let connections = Arc::new(Semaphore::new(MOST_CONNECTIONS));
            while let Ok(place) = Arc::clone(&connections).acquire_owned().await {
                let Ok((stream, _)) = listener.accept().await else {
                    // The system may be out of files for now.
                    tokio::time::sleep(Duration::from_millis(100)).await;
                    continue;
                };
                let site = Arc::clone(&site);
                tokio::spawn(async move {
                    let service = service_fn(|request| Arc::clone(&site).respond(request));
                    let mut http = http1::Builder::new();
                    http.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(MOST_BYTES);
                    // A broken connection concerns nobody else.
                    _ = http.serve_connection(TokioIo::new(stream), service).await;
                    drop(place);
                });
            }
            Ok(())
        })
    }
}

impl Site {
    async fn respond(self: Arc<Site>, request: Request<Incoming>) -> Result<Response<Full<Bytes>>, Infallible> {
        let page = HeaderValue::try_from(format!("/{}/", self.guard.secret)).expect("the secret is in hexadecimal");
        let answer = match self.guard.admit(&request) {
            Ok(Admitted::Path(path)) => self.answer(path.to_owned(), request).await.map(Some),
            Ok(Admitted::WayIn) => Ok(None),
            Err(refusal) => Err(refusal),
        };
        let (status, media_type, body) = match answer {
            Ok(Some((media_type, body))) => (StatusCode::OK, media_type, body),
            Ok(None) => (StatusCode::SEE_OTHER, JSON, Bytes::new()),
            Err(Refusal { status, message }) => (status, JSON, json!({ "error": message }).to_string().into()),
        };
        let mut response = Response::new(Full::new(body));
        *response.status_mut() = status;
        if status == StatusCode::SEE_OTHER {
            response.headers_mut().insert(LOCATION, page);
        }
        for (name, value) in guard::HEADERS.into_iter().chain([(CONTENT_TYPE.as_str(), media_type)]) {
            response.headers_mut().insert(name, HeaderValue::from_static(value));
        }
        Ok(response)
    }

    /// The media type, and the content.
    async fn answer(
        self: Arc<Site>,
        path: String,
        request: Request<Incoming>,
    ) -> Result<(&'static str, Bytes), Refusal> {
        let route = Route::of(&path);
        let method = if route == Some(Route::Search) { Method::POST } else { Method::GET };
        if request.method() != method {
            return Err(Refusal::new(StatusCode::METHOD_NOT_ALLOWED, format!("this address takes a {method}")));
        }
        let Some(route) = route else {
            let asset = assets::at(&path).ok_or_else(|| Refusal::not_found("there is no such page"))?;
            return Ok((asset.media_type(), asset.text.into()));
        };
        let query = Query::new(request.uri().query().unwrap_or_default());
        let body = read_body(request.into_body()).await?;
        let turn = match route.slow_work() {
            Some(work) => Arc::clone(&self.slow_threads[work as usize]).acquire_owned().await.ok(),
            None => None,
        };
        let waiting = StopOnDrop::default();
        let stop = waiting.0.clone();
        let work = tokio::task::spawn_blocking(move || {
            let answer = self.api.answer(route, &query, &body, &stop);
            drop(turn);
            answer
        });
        let text = work.await.map_err(|error| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, error))??;
        Ok((JSON, text.into()))
    }
}

async fn read_body(body: Incoming) -> Result<Bytes, Refusal> {
    let too_large = || Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, format!("a pattern may take {MOST_BYTES} bytes"));
    if body.size_hint().lower() > MOST_BYTES as u64 {
        return Err(too_large());
    }
    match tokio::time::timeout(PATIENCE, Limited::new(body, MOST_BYTES).collect()).await {
        Ok(Ok(whole)) => Ok(whole.to_bytes()),
        Ok(Err(error)) if error.is::<hyper::Error>() => Err(Refusal::bad(error)),
        Ok(Err(_)) => Err(too_large()),
        Err(_) => Err(Refusal::new(StatusCode::REQUEST_TIMEOUT, "the request did not arrive in time")),
    }
}
