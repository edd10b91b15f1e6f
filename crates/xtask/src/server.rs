//! A plain file server on loopback. It sends no special headers, as the site must need none.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::{Component, Path, PathBuf};
use std::{fs, thread};

use anyhow::{Context, Result};

const MAX_REQUEST_BYTES: u64 = 64 * 1024;

pub struct Server {
    listener: TcpListener,
    /// The path that the site is served under, with a slash at each end.
    prefix: &'static str,
    url: String,
}

impl Server {
    /// Port 0 picks a free one.
    pub fn bind(port: u16, prefix: &'static str) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .with_context(|| format!("could not listen on port {port}"))?;
        let url = format!("http://{}{prefix}", listener.local_addr()?);
        Ok(Self { listener, prefix, url })
    }

    pub fn url(&self) -> &str {
        &self.url
    }

    /// Serves the folder until the process ends.
    pub fn run(&self, folder: &Path) {
        thread::scope(|scope| {
            for stream in self.listener.incoming().flatten() {
                // An error here only means that the browser went away.
                scope.spawn(move || self.answer(stream, folder).ok());
            }
        });
    }

    fn answer(&self, mut stream: TcpStream, folder: &Path) -> io::Result<()> {
        let head: Vec<String> = BufReader::new((&stream).take(MAX_REQUEST_BYTES))
            .lines()
            .map_while(|line| line.ok().filter(|line| !line.is_empty()))
            .collect();
        let target = head.first().and_then(|line| line.split(' ').nth(1));
        let file = target.and_then(|target| file_for(target, self.prefix));
        let (status, kind, body) = file
            .and_then(|file| Some(("200 OK", content_type(&file), fs::read(folder.join(file)).ok()?)))
            .unwrap_or_else(|| ("404 Not Found", "text/plain", b"Not found".to_vec()));
        let length = body.len();
        let head = format!(
            "HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n"
        );
        stream.write_all(&[head.as_bytes(), &body].concat())
    }
}

/// The file that a request names, relative to the served folder and never outside it.
fn file_for(target: &str, prefix: &str) -> Option<PathBuf> {
    let path = target.split('?').next()?.strip_prefix(prefix)?;
    let file = Path::new(if path.is_empty() { "index.html" } else { path });
    file.components().all(|part| matches!(part, Component::Normal(_))).then(|| file.to_owned())
}

fn content_type(file: &Path) -> &'static str {
    match file.extension().and_then(|extension| extension.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        Some("wasm") => "application/wasm",
        Some("svg") => "image/svg+xml",
        Some("json") => "application/json",
        _ => "application/octet-stream",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_files_under_the_prefix() {
        assert_eq!(file_for("/pad/", "/pad/"), Some("index.html".into()));
        assert_eq!(file_for("/pad/?embed", "/pad/"), Some("index.html".into()));
        assert_eq!(file_for("/pad/a/b.js?v=1", "/pad/"), Some("a/b.js".into()));
        assert_eq!(file_for("/main.js", "/pad/"), None);
    }

    #[test]
    fn never_leaves_the_folder() {
        for target in ["/../Cargo.toml", "/a/../../Cargo.toml", "//Cargo.toml"] {
            assert_eq!(file_for(target, "/"), None, "{target}");
        }
    }
}
