//! Runs exported programs against a real Redis, and compares what they print with the pad's replies.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use conformance::{Frame, Redis};

const AWKWARD: &str = include_str!("awkward.json");
const PROGRAMS: [&str; 3] = ["shell", "python", "node"];

/// Does for Node what `leaves.py` does for Python.
const NODE_LEAVES: &str = "data:text/javascript,const log = console.log, leaves = (reply) => \
    [reply].flat(Infinity).forEach((leaf) => \
    log((Buffer.isBuffer(leaf) && leaf || Buffer.from(String(leaf === null && '(nil)' || leaf))).toString('hex'))); \
    console.dir = leaves; console.log = (_, message) => leaves(message);";

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn output(command: &mut Command, input: &str) -> String {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    // `evalpad run` exits with 1 for the awkward `expect`.
    assert!(
        output.status.success() || output.stderr.starts_with(b"evalpad: step 2:"),
        "{command:?}: {output:?}"
    );
    String::from_utf8(output.stdout).unwrap()
}

fn evalpad(arguments: &[&str], pad: &str) -> String {
    output(Command::new(env!("CARGO_BIN_EXE_evalpad")).args(arguments), pad)
}

#[expect(clippy::explicit_write, reason = "the test harness hides what `eprintln!` writes")]
fn skip<T>(reason: impl ToString) -> Option<T> {
    writeln!(io::stderr(), "SKIPPED running an export: {}", reason.to_string()).unwrap();
    None
}

/// What the export printed, and the new server that it ran on.
fn play(kind: &str, pad: &str) -> Option<(String, Redis)> {
    let server = conformance::find_redis().map_or_else(skip, Some)?;
    let mut command = Command::new(match kind {
        "shell" => "sh",
        "python" => "python3",
        _ => "node",
    });
    let library = match kind {
        "shell" => {
            let path = std::env::var("PATH").unwrap();
            command.env("PATH", format!("{}:{path}", server.parent().unwrap().display()));
            root()
        }
        "python" => {
            command.args(["-c", include_str!("leaves.py")]).env("PYTHONPATH", ".tools/python");
            root().join(".tools/python/redis")
        }
        _ => {
            command.args(["--input-type=module", "--import", NODE_LEAVES]);
            root().join("node_modules/ioredis")
        }
    };
    if !library.exists() {
        return skip(format!("{} is missing, which `cargo xtask test` installs", library.display()));
    }
    let redis = Redis::start(&server).unwrap();
    command.current_dir(root()).env("REDIS_URL", format!("redis://127.0.0.1:{}", redis.port().unwrap()));
    Some((output(&mut command, &evalpad(&["export", "-", "--as", kind], pad)), redis))
}

/// The values in replies as redis-cli prints them, in hex.
fn leaves(replies: &str) -> String {
    let leaf = |line: &str| {
        let value = line.trim_start_matches(|c: char| c.is_ascii_digit() || " )".contains(c));
        let bytes = match value.split_once(") ") {
            _ if value.starts_with('"') => cliline::split(value.as_bytes()).unwrap().remove(0),
            Some((_type, rest)) => rest.into(),
            None => value.into(),
        };
        bytes.iter().map(|byte| format!("{byte:02x}")).chain(["\n".into()]).collect::<String>()
    };
    replies.lines().map(leaf).collect()
}

fn assert_replies(kind: &str, printed: &str, replies: &str) {
    assert_eq!(printed, if kind == "shell" { replies.into() } else { leaves(replies) }, "{kind}");
}

#[test]
fn programs_answer_as_the_pad_does() {
    let in_resp3 = AWKWARD.replacen('{', r#"{"settings": {"protocol": 3},"#, 1);
    for (pad, protocol) in [(AWKWARD, 2), (&in_resp3, 3)] {
        let replies = evalpad(&["run", "-"], pad);
        // A program also prints the library's name, before its first function's reply.
        let first_call = "1) (integer) 1\n2) 1) ";
        let replies = replies.replacen(first_call, &format!("\"lib\"\n{first_call}"), 1);
        assert_eq!(replies.contains("(double) 1.5"), protocol == 3);
        for kind in PROGRAMS {
            let Some((printed, mut redis)) = play(kind, pad) else { continue };
            assert_replies(kind, &printed, &replies);

            let statistics = redis.send(&["INFO", "errorstats"].map(Vec::from)).unwrap();
            let Frame::Scalar(_, statistics) = statistics else { panic!("INFO gives text") };
            let met_noscript = String::from_utf8_lossy(&statistics).contains("errorstat_NOSCRIPT:count=1");
            assert_eq!(met_noscript, kind != "shell", "{kind}");
        }
    }
}

#[test]
fn programs_speak_the_pads_protocol() {
    for protocol in [2, 3] {
        let pad = format!(
            r#"{{"version": 1, "script": "", "steps": [{{"command": "CLIENT INFO"}}], "settings": {{"protocol": {protocol}}}}}"#
        );
        for kind in PROGRAMS {
            let Some((printed, _)) = play(kind, &pad) else { continue };
            let wanted = format!("resp={protocol}");
            assert!(
                printed.contains(&wanted) || printed.contains(leaves(&wanted).trim_end()),
                "{kind}: {printed}"
            );
        }
    }
}

#[test]
fn programs_neither_flush_nor_keep_what_the_pad_rolls_back() {
    let pad = r#"{"version": 1, "script": "redis.call('DEL', 'k')", "scripts": {"wipe": "redis.call('FlushDB')"},
        "steps": [{"command": "SET k kept"}, {"command": "flushall"}, {"call": {"script": "wipe"}},
        {"command": "1 FLUSHDB"}, {"call": {"roll_back": true}}, {"command": "GET k"}]}"#;
    for kind in PROGRAMS {
        let Some((printed, _)) = play(kind, pad) else { continue };
        assert_replies(kind, &printed, "OK\n\"kept\"\n");
    }
}

#[test]
fn files_and_markdown_carry_the_pad() {
    let pad = pad::Pad::from_json(AWKWARD.as_bytes()).unwrap();
    let export = |options: &[&str]| evalpad(&[&["export", "-", "--as"], options].concat(), AWKWARD);
    assert_eq!(export(&["lua"]), pad.script);
    assert_eq!(export(&["lua", "--script", "count"]), pad.scripts["count"]);
    assert_eq!(pad::Pad::from_json(export(&["pad"]).as_bytes()).as_ref(), Ok(&pad));

    let markdown = export(&["markdown"]);
    assert!(
        markdown.contains("> EVAL <count> 1 n\n# 3 rounds, 5 ms apart\n(integer) 1\n(integer) 2\n"),
        "{markdown}"
    );
    assert_eq!(pad::link::decode(markdown.lines().last().unwrap()), Ok(pad));
}
