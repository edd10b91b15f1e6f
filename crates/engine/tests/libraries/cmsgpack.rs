use proptest::collection::vec;
use proptest::prelude::*;

use crate::{assert_runs_out_of_memory, check, made_of};

/// Tags of every kind, and counts from none to the most that can be claimed.
const FRAGMENTS: &[u8] =
    b"\x00 \x01 \xff \x80 \x81 \x82 \x90 \x91 \x93 \xa0 \xa1a \xc0 \xc1 \xc3 \xca \xcb \xcd \xcf \
    \xd3 \xd9 \xda \xdb \xdc \xdd \xde \xdf \x00\x02 \x00\x00\x00\x01 \x7f\xff\xff\xff \xff\xff\xff\xff";

#[test]
fn any_bytes_unpack_or_are_refused() {
    check(
        prop_oneof![3 => made_of(FRAGMENTS), 1 => vec(any::<u8>(), 0..64)],
        "local packed = ARGV[1]
         local known = {['Missing bytes in input.'] = 1, ['Bad data format in input.'] = 1,
                        ['table index is nil'] = 1, ['table index is NaN'] = 1}
         local ok, problem = frugally(#packed, cmsgpack.unpack, packed)
         assert(ok or known[problem], problem)
         for offset = 0, #packed do
           local ok, after = frugally(#packed, cmsgpack.unpack_one, packed, offset)
           assert(ok and (after == -1 or after > offset and after < #packed) or known[after], after)
         end
         return 'holds'",
    );
}

#[test]
fn any_number_survives_a_round_trip() {
    check(
        (any::<i64>(), 0..64u32).prop_map(|(bits, shift)| (bits >> shift).to_le_bytes().to_vec()),
        "for _, format in ipairs{'l', 'f', 'd'} do
           local number = struct.unpack(format, ARGV[1])
           assert(number ~= number or cmsgpack.unpack(cmsgpack.pack{number})[1] == number)
         end
         return 'holds'",
    );
}

#[test]
fn a_cycle_that_unfolds_past_the_memory_limit_is_refused() {
    assert_runs_out_of_memory("local t = {} for i = 1, 10 do t[i] = t end return cmsgpack.pack(t)", b"");
}

#[test]
fn tables_that_cannot_fit_in_memory_are_refused() {
    let packed = [&b"\xdd\xff\xff\xff\xff"[..], &[0x90].repeat(8 << 20)].concat();
    assert_runs_out_of_memory("return cmsgpack.unpack(ARGV[1])", &packed);
}
