use crate::table::commands;
use crate::{Args, CommandError, CommandResult, Context, Reply};

commands! { Connection:
    "echo" 2 [] None -> Bulk, "O(1)", "message" => |_, mut args| args.bytes().map(Reply::bulk);
    "ping" -1 [] None -> Varies, "O(1)", "[message]" => ping;
    "select" 2 [] None -> Status, "O(1)", "index" => select;
}

fn select(ctx: &mut Context, mut args: Args) -> CommandResult {
    ctx.session.db = args.database()?;
    Ok(Reply::ok())
}

fn ping(_: &mut Context, args: Args) -> CommandResult {
    match args.rest() {
        [] => Ok(Reply::Status("PONG".into())),
        [message] => Ok(Reply::bulk(*message)),
        _ => Err(CommandError::WrongArity),
    }
}
