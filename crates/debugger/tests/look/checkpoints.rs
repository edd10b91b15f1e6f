use engine::{Options, Server};

use crate::send;

const LIBRARY: &str = "#!lua name=lib\nlocal n = 0 redis.register_function('f', function() n = n + 1 return n .. tostring({}) end)";

#[test]
fn a_resumed_server_answers_alike() {
    let script = "local before = cjson.encode(1/3) cjson.encode_number_precision(redis.call('INCR', 'k')) \
        for _ = 1, 5000 do end return {before, tostring({}), math.random(1e9), tostring(os.clock())}";
    let digest = engine::sha1_hex(script.as_bytes());
    let server = &mut Server::new(Options::default());
    send(server, &["FUNCTION", "LOAD", LIBRARY]);
    send(server, &["EVAL", script, "0"]);
    let checkpoint = server.checkpoint().expect("no function has been called");
    let go_on = |server: &mut Server| {
        [&["EVALSHA", &digest, "0"][..], &["FCALL", "f", "0"], &["INFO", "commandstats"]]
            .map(|words| send(server, words))
    };
    let first = go_on(server);
    server.resume(&checkpoint);
    assert_eq!(go_on(server), first);
    assert!(checkpoint.suits(b"return 1") && !checkpoint.suits(b"return gcinfo()"));
}

#[test]
fn there_is_none_of_what_cannot_be_rebuilt() {
    let server = &mut Server::new(Options::default());
    send(server, &["FUNCTION", "LOAD", LIBRARY]);
    send(server, &["FCALL", "f", "0"]);
    assert!(server.checkpoint().is_none());
    send(server, &["FUNCTION", "FLUSH"]);
    assert!(server.checkpoint().is_some());
    send(server, &["EVAL", "collectgarbage('stop')", "0"]);
    assert!(server.checkpoint().is_none());
}
