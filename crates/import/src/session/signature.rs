//! Lines that show how a function of `redis` is called, as `redis.call(command, key, ...)` does.

use messages::t;

use crate::builder::PadBuilder;
use crate::lua::{self, LuaLine};
use crate::{Cause, MappedText};

fn is_signature(line: &str) -> bool {
    line.trim_start().starts_with("redis.") && ["...)", "...])", "…)"].iter().any(|end| line.contains(end))
}

/// Whether a block has nothing else, but for comments.
pub fn is_lua_signature(code: &str) -> bool {
    let mut lines = code
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with(['-', '#']))
        .peekable();
    lines.peek().is_some() && lines.all(is_signature)
}

/// The script without such lines, if it has any among its own.
pub fn without_signatures(script: &MappedText, builder: &mut PadBuilder) -> Option<MappedText> {
    let text = script.as_str();
    // Where the script has `...` elsewhere, as in a function's header, it is Lua's own.
    let takes_any = |line: LuaLine| line.code.contains("...") && !is_signature(&line.code);
    if is_lua_signature(text) || lua::lines(text, 0).any(takes_any) {
        return None;
    }
    let (mut rest, mut start) = (MappedText::default(), 0);
    for line in lua::lines(text, 0).filter(|line| is_signature(&line.code)) {
        builder.place = script.place(line.place.clone());
        builder.leave_out(Cause::Synopsis);
        builder.note(t!("import-note-signature"));
        rest.append_part(script, start..line.place.start);
        start = text.len().min(line.place.end + 1);
    }
    (start > 0).then(|| {
        rest.append_part(script, start..text.len());
        rest
    })
}
