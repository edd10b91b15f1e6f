use proptest::collection::vec;
use proptest::prelude::*;

use crate::{assert_runs_out_of_memory, check, made_of};

const FRAGMENTS: &[u8] =
    b"b B h H l L T i I i0 i3 I9 i32 f d x c c0 bc0 dc0 c2 s < > ! !4 !1073741824 c2147483647 9";

#[test]
fn any_format_and_data_unpack_within_the_data_or_are_refused() {
    check(
        (made_of(FRAGMENTS), vec(prop_oneof![0..3u8, any::<u8>()], 0..96))
            .prop_map(|(format, data)| [format, data].join(&0)),
        "local format, data = ARGV[1]:match('^(%Z*)%z(.*)$')
         for _, start in ipairs{1, 2, #data + 1, #data + 2, -1, 2^31, 2^32 + 1, 2^63} do
           local ok, problem, results = frugally(#ARGV[1], struct.unpack, format, data, start)
           if ok then
             assert(format == '' or results[#results] >= 1 and results[#results] <= #data + 1)
           else
             assert(problem:find('^bad argument') or problem:find('^integral size') or problem:find('^alignment')
               or problem:find('^unfinished string') or problem:find('needs a previous size$'), problem)
           end
         end
         return 'holds'",
    );
}

#[test]
fn size_pack_and_unpack_agree_on_any_layout() {
    check(
        made_of(b"b H l i3 I9 f d x c2 < > ! !2 !16"),
        "local format, ones = ARGV[1], {}
         for i = 1, 32 do ones[i] = '000000001' end
         local ok, packed = pcall(struct.pack, format, unpack(ones))
         if ok and not format:find('s') and not format:find('c0') then
           local values = {struct.unpack(format, packed)}
           assert(struct.size(format) == #packed and table.remove(values) == #packed + 1)
           assert(struct.pack(format, unpack(values)) == packed)
         end
         return 'holds'",
    );
}

#[test]
fn a_result_that_cannot_fit_in_memory_is_refused() {
    assert_runs_out_of_memory(
        "local t = {} for i = 1, 7000 do t[i] = ARGV[1] end return struct.pack(('s'):rep(#t), unpack(t))",
        &[b'a'].repeat(1 << 20),
    );
}
