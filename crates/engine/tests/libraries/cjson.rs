use proptest::collection::vec;
use proptest::prelude::*;

use crate::{assert_runs_out_of_memory, check, made_of};

const FRAGMENTS: &str =
    r#"[ ] { } , : " "a" "a": \ \u \ud83d \ude00 00e9 0 1 9 - + . e x 0x p inf nan ( ) true null"#;

fn nearly_json() -> impl Strategy<Value = Vec<u8>> {
    made_of(FRAGMENTS.as_bytes())
}

#[test]
fn any_bytes_decode_or_are_refused_at_a_place_inside_them() {
    check(
        nearly_json(),
        r#"for _, start in ipairs{'', '[', '{"a":', '"', '0x', '-'} do
             for _, lenient in ipairs{true, false} do
               cjson.decode_invalid_numbers(lenient)
               local text = start .. ARGV[1]
               local ok, problem = frugally(#text, cjson.decode, text)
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
    assert_runs_out_of_memory("cjson.encode_sparse_array(false, 0) return cjson.encode{[2^31 - 1] = 1}", b"");
}

#[test]
fn tables_that_cannot_fit_in_memory_are_refused() {
    assert_runs_out_of_memory(
        "return cjson.decode(ARGV[1])",
        &[b"[", &b"[[[[]]]],".repeat(2 << 20)[..]].concat(),
    );
}
