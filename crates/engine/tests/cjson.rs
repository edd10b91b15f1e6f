//! What holds of `cjson` for any input. Exact replies are in `tests/conformance/libraries`.

use std::cell::RefCell;

use engine::{Options, Server};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use store::Reply;

const FRAGMENTS: &str =
    r#"[ ] { } , : " "a" "a": \ \u \ud83d \ude00 00e9 0 1 9 - + . e x 0x p inf nan ( ) true null"#;

fn eval(server: &mut Server, script: &str, argument: &[u8]) -> Reply {
    let mut client = server.connect();
    server.execute(&mut client, &[b"EVAL", script.as_bytes(), b"0", argument])
}

/// The script gets each input as `ARGV[1]` and must return `'holds'`.
fn check(inputs: impl Strategy<Value = Vec<u8>>, script: &str) {
    let config =
        Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let server = RefCell::new(Server::new(Options::default()));
    let result = TestRunner::new(config).run(&inputs, |input| {
        prop_assert_eq!(eval(&mut server.borrow_mut(), script, &input), Reply::bulk("holds"));
        Ok(())
    });
    result.unwrap();
}

/// Random bytes alone would rarely get past the first token.
fn nearly_json() -> impl Strategy<Value = Vec<u8>> {
    let fragments: Vec<Vec<u8>> = FRAGMENTS.split(' ').map(Vec::from).collect();
    let piece = prop_oneof![12 => select(fragments), 1 => vec(any::<u8>(), 1..3)];
    vec(piece, 0..16).prop_map(|pieces| pieces.concat())
}

#[test]
fn any_bytes_decode_or_are_refused_at_a_place_inside_them() {
    check(
        nearly_json(),
        r#"for _, start in ipairs{'', '[', '{"a":', '"', '0x', '-'} do
             for _, lenient in ipairs{true, false} do
               cjson.decode_invalid_numbers(lenient)
               local text = start .. ARGV[1]
               local ok, problem = pcall(cjson.decode, text)
               if not ok and not problem:find('UTF%-16') then
                 assert(tonumber(problem:match('^Expected .* at character (%d+)$')) <= #text + 1, problem)
               end
             end
           end
           return 'holds'"#,
    );
}

#[test]
fn any_string_survives_a_round_trip_as_key_and_value() {
    check(
        prop_oneof![nearly_json(), vec(any::<u8>(), 0..64)],
        "local text = ARGV[1]
         return cjson.decode(cjson.encode{[text] = {text}})[text][1] == text and 'holds'",
    );
}

#[test]
fn any_number_is_written_as_libc_writes_it() {
    check(
        (any::<i64>(), -330..280).prop_map(|(digits, size)| format!("{digits}e{size}").into_bytes()),
        "local number = cjson.decode(ARGV[1])
         assert(number == tonumber(ARGV[1]))
         for digits = 1, 14 do
           cjson.encode_number_precision(digits)
           assert(cjson.encode(number) == ('%.' .. digits .. 'g'):format(number))
         end
         return 'holds'",
    );
}

#[test]
fn text_that_cannot_fit_in_memory_is_refused() {
    let mut server = Server::new(Options::default());
    eval(&mut server, "cjson.encode_sparse_array(false, 0) return cjson.encode{[2^31 - 1] = 1}", b"");
    assert_eq!(server.take_outcome().halted, Some(engine::Halt::LuaMemory));
    assert_eq!(eval(&mut server, "return cjson.encode{1}", b""), Reply::bulk("[1]"));
}
