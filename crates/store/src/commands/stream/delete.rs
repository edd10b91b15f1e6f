//! Deleting entries by ID.

use super::{StreamError, ids, open_group};
use crate::value::stream::{References, Stream};
use crate::{Args, CommandError, CommandResult, Context, Reply};

/// What XDELEX and XACKDEL answer for each ID.
const NOT_FOUND: Reply = Reply::Integer(-1);
const DELETED: Reply = Reply::Integer(1);
const STILL_REFERENCED: Reply = Reply::Integer(2);

pub fn references(keyword: &[u8]) -> Option<References> {
    match keyword {
        b"KEEPREF" => Some(References::Keep),
        b"DELREF" => Some(References::Delete),
        b"ACKED" => Some(References::Respect),
        _ => None,
    }
}

/// `[KEEPREF | DELREF | ACKED] IDS numids id…`, in either order. The IDs are checked later.
fn parse(mut args: Args<'_>) -> CommandResult<(References, &[&[u8]])> {
    let (mut chosen, mut ids) = (None, None);
    while let Some(keyword) = args.keyword() {
        if *keyword == *b"IDS" && !args.is_empty() {
            let count = args.integer_from(1, StreamError::IdCountNotPositive.into())?;
            ids = Some(args.take(count).or(StreamError::IdCountMismatch.fail())?);
        } else {
            chosen = Some(references(&keyword).filter(|_| chosen.is_none()).ok_or(CommandError::Syntax)?);
        }
    }
    Ok((chosen.unwrap_or_default(), ids.ok_or(StreamError::IdsMissing)?))
}

pub fn xdel(ctx: &mut Context, mut args: Args) -> CommandResult {
    let Some(mut stream) = ctx.edit::<Stream>(args.bytes()?)? else { return Ok(Reply::count(0)) };
    let deleted = ids::all_exact(args.rest())?.into_iter().filter(|&id| stream.delete(id)).count();
    stream.set_changed(deleted > 0);
    Ok(Reply::count(deleted))
}

pub fn xdelex(ctx: &mut Context, mut args: Args) -> CommandResult {
    let stream = ctx.edit::<Stream>(args.bytes()?)?;
    let (references, ids) = parse(args)?;
    let Some(mut stream) = stream else { return Ok(Reply::Array(vec![NOT_FOUND; ids.len()])) };
    let (memory, len) = (stream.memory(), stream.len());
    let outcomes = ids::all_exact(ids)?.into_iter().map(|id| match stream.release(id, references) {
        true if stream.delete(id) => DELETED,
        true => NOT_FOUND,
        false => STILL_REFERENCED,
    });
    let reply = Reply::Array(outcomes.collect());
    stream.set_changed(stream.memory() < memory);
    stream.set_breaks_watches(stream.len() < len);
    Ok(reply)
}

pub fn xackdel(ctx: &mut Context, mut args: Args) -> CommandResult {
    let opened = open_group(ctx, args.bytes()?, args.bytes()?)?;
    let (references, ids) = parse(args)?;
    let Some((mut stream, group)) = opened else { return Ok(Reply::Array(vec![NOT_FOUND; ids.len()])) };
    let outcomes = ids::all_exact(ids)?.into_iter().map(|id| {
        if stream.groups()[group].pending(id).is_none() {
            return NOT_FOUND;
        }
        stream.group_mut(group).acknowledge(id);
        if !stream.release(id, references) {
            return STILL_REFERENCED;
        }
        if stream.delete(id) {
            stream.set_breaks_watches(true);
        }
        DELETED
    });
    Ok(Reply::Array(outcomes.collect()))
}
