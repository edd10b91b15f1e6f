//! The hash commands that take `FIELDS`: those about expiry, and HGETDEL.

use super::options::{Access, Expiry, Options, Words, condition_and_fields, only_fields, read_deadline};
use crate::commands::expiry::TimeUnit;
use crate::table::commands;
use crate::value::Hash;
use crate::{Args, CommandResult, Context, Reply};

commands! { Hash:
    "hexpire" -6 [WRITE] First -> Array, "O(N) in the fields given",
        "key seconds [NX|XX|GT|LT] FIELDS numfields field [field ...]"
        => |context, args| hexpire(context, args, TimeUnit::Seconds);
    "hexpireat" -6 [WRITE] First -> Array, "O(N) in the fields given",
        "key unix-time-seconds [NX|XX|GT|LT] FIELDS numfields field [field ...]"
        => |context, args| hexpire(context, args, TimeUnit::UnixSeconds);
    "hexpiretime" -5 [READONLY] First -> Array, "O(N) in the fields given", "key FIELDS numfields field [field ...]"
        => |context, args| httl(context, args, TimeUnit::UnixSeconds);
    "hgetdel" -5 [WRITE] First -> Array, "O(N) in the fields given", "key FIELDS numfields field [field ...]"
        => hgetdel;
    "hgetex" -5 [WRITE] First -> Array, "O(N) in the fields given",
        "key [EX seconds|PX milliseconds|EXAT unix-time-seconds|PXAT unix-time-milliseconds|PERSIST] \
         FIELDS numfields field [field ...]" => hgetex;
    "hpersist" -5 [WRITE] First -> Array, "O(N) in the fields given", "key FIELDS numfields field [field ...]"
        => hpersist;
    "hpexpire" -6 [WRITE] First -> Array, "O(N) in the fields given",
        "key milliseconds [NX|XX|GT|LT] FIELDS numfields field [field ...]"
        => |context, args| hexpire(context, args, TimeUnit::Milliseconds);
    "hpexpireat" -6 [WRITE] First -> Array, "O(N) in the fields given",
        "key unix-time-milliseconds [NX|XX|GT|LT] FIELDS numfields field [field ...]"
        => |context, args| hexpire(context, args, TimeUnit::UnixMilliseconds);
    "hpexpiretime" -5 [READONLY] First -> Array, "O(N) in the fields given", "key FIELDS numfields field [field ...]"
        => |context, args| httl(context, args, TimeUnit::UnixMilliseconds);
    "hpttl" -5 [READONLY] First -> Array, "O(N) in the fields given", "key FIELDS numfields field [field ...]"
        => |context, args| httl(context, args, TimeUnit::Milliseconds);
    "hsetex" -6 [WRITE DENYOOM] First -> Integer, "O(N) in the fields given",
        "key [FNX|FXX] [EX seconds|PX milliseconds|EXAT unix-time-seconds|PXAT unix-time-milliseconds|KEEPTTL] \
         FIELDS numfields field value [field value ...]" => hsetex;
    "httl" -5 [READONLY] First -> Array, "O(N) in the fields given", "key FIELDS numfields field [field ...]"
        => |context, args| httl(context, args, TimeUnit::Seconds);
}

// What the commands answer for each field.
const NO_FIELD: Reply = Reply::Integer(-2);
const NO_EXPIRY: Reply = Reply::Integer(-1);
const CONDITION_UNMET: Reply = Reply::Integer(0);
const UPDATED: Reply = Reply::Integer(1);
const DELETED: Reply = Reply::Integer(2);

fn hexpire(context: &mut Context, mut args: Args, unit: TimeUnit) -> CommandResult {
    let (key, now_ms) = (typed_key(context, &mut args)?, context.now_ms());
    let at = read_deadline(unit, &mut args, now_ms)?;
    let (condition, names) = condition_and_fields(args)?;
    change_fields(context, key, names, &|hash, name| {
        hash.prepare_for_expiry();
        if !hash.contains(name) {
            (NO_FIELD, false)
        } else if condition.is_some_and(|condition| !condition.allows(hash.expires_at(name), at)) {
            (CONDITION_UNMET, false)
        } else {
            expire(hash, name, at, now_ms);
            (if at > now_ms { UPDATED } else { DELETED }, true)
        }
    })
}

fn hpersist(context: &mut Context, mut args: Args) -> CommandResult {
    let key = typed_key(context, &mut args)?;
    change_fields(context, key, only_fields(args)?, &|hash, name| match hash.set_expiry(name, None) {
        true => (UPDATED, true),
        false if hash.contains(name) => (NO_EXPIRY, false),
        false => (NO_FIELD, false),
    })
}

fn httl(context: &mut Context, mut args: Args, unit: TimeUnit) -> CommandResult {
    let (hash, now_ms) = (context.get::<Hash>(args.bytes()?)?, context.now_ms());
    let time = |name: &&[u8]| match hash.filter(|hash| hash.contains(name)).map(|hash| hash.expires_at(name))
    {
        Some(Some(at)) if at > now_ms => {
            Reply::Integer((at - unit.origin(now_ms) + unit.ms() - 1) / unit.ms())
        }
        Some(None) => NO_EXPIRY,
        _ => NO_FIELD,
    };
    Ok(Reply::Array(only_fields(args)?.iter().map(time).collect()))
}

fn hgetdel(context: &mut Context, mut args: Args) -> CommandResult {
    let key = typed_key(context, &mut args)?;
    change_fields(context, key, only_fields(args)?, &|hash, name| {
        hash.remove(name).map_or((Reply::Null, false), |value| (Reply::Bulk(value), true))
    })
}

fn hgetex(context: &mut Context, mut args: Args) -> CommandResult {
    let (key, now_ms) = (typed_key(context, &mut args)?, context.now_ms());
    let options = Options::parse(args, Access::Get, now_ms)?;
    change_fields(context, key, options.fields, &|hash, name| {
        let value = Reply::bulk_or_null(hash.get(name));
        if options.expiry.is_some() {
            hash.prepare_for_expiry();
        }
        match options.expiry {
            Some(Expiry::At(at)) => (value, expire(hash, name, at, now_ms)),
            Some(Expiry::Clear) => (value, hash.set_expiry(name, None)),
            _ => (value, false),
        }
    })
}

fn hsetex(context: &mut Context, mut args: Args) -> CommandResult {
    let (key, now_ms, config) = (args.bytes()?, context.now_ms(), context.config);
    let options = Options::parse(args, Access::Set, now_ms)?;
    let pairs = Args::new(options.fields).pairs()?;
    let mut hash = context.edit_or_create::<Hash>(key)?;
    if options.fields_must_exist.is_some_and(|must| pairs.iter().any(|[name, _]| hash.contains(name) != must))
    {
        return Ok(Reply::flag(false));
    }
    hash.prepare_for(pairs.len(), config);
    for &[name, value] in pairs {
        hash.insert_keeping_expiry(name, value.into(), config);
        match options.expiry.unwrap_or(Expiry::Clear) {
            Expiry::Keep => {}
            Expiry::Clear => {
                hash.set_expiry(name, None);
            }
            Expiry::At(at) => {
                hash.prepare_for_expiry();
                expire(&mut hash, name, at, now_ms);
            }
        }
    }
    Ok(Reply::flag(true))
}

/// Reads the key and checks its type, which these commands do before they look at the rest.
fn typed_key<'a>(context: &Context, args: &mut Args<'a>) -> CommandResult<&'a [u8]> {
    let key = args.bytes()?;
    context.get::<Hash>(key)?;
    Ok(key)
}

/// A time that has come deletes the field. Returns whether the field existed.
fn expire(hash: &mut Hash, name: &[u8], at: i64, now_ms: i64) -> bool {
    if at > now_ms { hash.set_expiry(name, Some(at)) } else { hash.remove(name).is_some() }
}

/// Gives one field's reply, and whether the field changed.
type FieldChange<'a> = &'a dyn Fn(&mut Hash, &[u8]) -> (Reply, bool);

/// Applies `change` to each field. A missing key acts as an empty hash.
fn change_fields(context: &mut Context, key: &[u8], names: Words, change: FieldChange) -> CommandResult {
    let mut hash = context.edit_or_create::<Hash>(key)?;
    let mut any_changed = false;
    let replies = names.iter().map(|name| {
        let (reply, changed) = change(&mut hash, name);
        any_changed |= changed;
        reply
    });
    let replies = replies.collect();
    hash.set_changed(any_changed);
    Ok(Reply::Array(replies))
}
