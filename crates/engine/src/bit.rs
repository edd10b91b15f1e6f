//! The `bit` library: operations on 32-bit integers, whose results are signed.

use lua51::{Result, Stack};

/// Pushes the module table. Its size and the order of its fields decide the order of `pairs(bit)`.
pub fn open(stack: &mut Stack) {
    stack.push_table(0, 12);
    stack.add_function("tobit", |stack| unary(stack, |bits| bits));
    stack.add_function("bnot", |stack| unary(stack, |bits| !bits));
    stack.add_function("band", |stack| fold(stack, |all, bits| all & bits));
    stack.add_function("bor", |stack| fold(stack, |all, bits| all | bits));
    stack.add_function("bxor", |stack| fold(stack, |all, bits| all ^ bits));
    stack.add_function("lshift", |stack| shift(stack, i32::wrapping_shl));
    stack.add_function("rshift", |stack| shift(stack, |bits, by| (bits as u32).wrapping_shr(by) as i32));
    stack.add_function("arshift", |stack| shift(stack, i32::wrapping_shr));
    stack.add_function("rol", |stack| shift(stack, i32::rotate_left));
    stack.add_function("ror", |stack| shift(stack, i32::rotate_right));
    stack.add_function("bswap", |stack| unary(stack, i32::swap_bytes));
    stack.add_function("tohex", to_hex);
}

/// The low 32 bits of the number, rounded half to even. From 2^51 on they are other bits, as in Redis.
fn check_bits(stack: &Stack, position: i32) -> Result<i32> {
    /// Doubles of this size count in ones, so a sum holds the integer in its last bits.
    const UNIT_STEPS: f64 = (3u64 << 51) as f64;
    Ok((stack.check_number(position)? + UNIT_STEPS).to_bits() as i32)
}

fn give(stack: &mut Stack, bits: i32) -> Result<i32> {
    stack.push_number(bits.into());
    Ok(1)
}

fn unary(stack: &mut Stack, operation: impl Fn(i32) -> i32) -> Result<i32> {
    give(stack, operation(check_bits(stack, 1)?))
}

fn fold(stack: &mut Stack, operation: impl Fn(i32, i32) -> i32) -> Result<i32> {
    let mut all = check_bits(stack, 1)?;
    // Of several bad arguments after the first, Redis names the last.
    for position in (2..=stack.top()).rev() {
        all = operation(all, check_bits(stack, position)?);
    }
    give(stack, all)
}

fn shift(stack: &mut Stack, operation: impl Fn(i32, u32) -> i32) -> Result<i32> {
    give(stack, operation(check_bits(stack, 1)?, check_bits(stack, 2)? as u32))
}

/// A negative width asks for capitals.
fn to_hex(stack: &mut Stack) -> Result<i32> {
    let bits = check_bits(stack, 1)?;
    let width = if stack.top() < 2 { 8 } else { check_bits(stack, 2)? };
    let digits = if width < 0 { b"0123456789ABCDEF" } else { b"0123456789abcdef" };
    let text: [u8; 8] = std::array::from_fn(|place| digits[(bits >> (28 - 4 * place) & 15) as usize]);
    stack.push_bytes(&text[8 - width.unsigned_abs().min(8) as usize..]);
    Ok(1)
}
