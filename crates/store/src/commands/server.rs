use crate::args::database_index;
use crate::number::parse_integer;
use crate::table::commands;
use crate::{Args, Bytes, CommandError, CommandResult, Context, DATABASES, Reply};

commands! { Server:
    "dbsize" 1 [READONLY] None -> Integer, "O(1)", "" => |ctx, _| Ok(Reply::count(ctx.db().len()));
    "flushall" -1 [WRITE] None -> Status, "O(N) in the keys of all databases", "[ASYNC | SYNC]"
        => |ctx, args| flush(ctx, args, 0..DATABASES);
    "flushdb" -1 [WRITE] None -> Status, "O(N) in the keys of the database", "[ASYNC | SYNC]"
        => |ctx, args| flush(ctx, args, ctx.session.db..ctx.session.db + 1);
    "swapdb" 3 [WRITE] None -> Status, "O(1)", "index1 index2" => swapdb;
    "time" 1 [] None -> Array, "O(1)", "" => time;
}

fn flush(ctx: &mut Context, mut args: Args, dbs: std::ops::Range<usize>) -> CommandResult {
    if !args.accept("ASYNC") {
        args.accept("SYNC");
    }
    args.finish()?;
    dbs.for_each(|db| ctx.keyspace.flush(db));
    Ok(Reply::ok())
}

fn swapdb(ctx: &mut Context, mut args: Args) -> CommandResult {
    let mut number = |ordinal| {
        let number = parse_integer(args.bytes()?).filter(|&number| i32::try_from(number).is_ok());
        number.ok_or(CommandError::InvalidDbIndex(ordinal))
    };
    let (first, second) = (number("first")?, number("second")?);
    ctx.keyspace.swap(database_index(first)?, database_index(second)?);
    Ok(Reply::ok())
}

fn time(ctx: &mut Context, _: Args) -> CommandResult {
    Ok(Reply::bulks([ctx.now_us / 1_000_000, ctx.now_us % 1_000_000].map(Bytes::from_integer)))
}
