//! The rows of the commands that the engine carries out.

use crate::table::commands;

commands! { Scripting:
    "eval" -3 [NOSCRIPT MAY_REPLICATE] Counted(2) -> Varies, "Depends on the script", "script numkeys [key ...] [arg ...]";
    "evalsha" -3 [NOSCRIPT MAY_REPLICATE] Counted(2) -> Varies, "Depends on the script", "sha1 numkeys [key ...] [arg ...]";
    "eval_ro" -3 [NOSCRIPT READONLY] Counted(2) -> Varies, "Depends on the script", "script numkeys [key ...] [arg ...]";
    "evalsha_ro" -3 [NOSCRIPT READONLY] Counted(2) -> Varies, "Depends on the script", "sha1 numkeys [key ...] [arg ...]";
    "script" -2 [CONTAINER] None -> Varies, "Depends on the subcommand", "subcommand [arg ...]";
    "script|exists" -3 [NOSCRIPT] None -> Array, "O(N) in the digests", "sha1 [sha1 ...]";
    "script|flush" -2 [NOSCRIPT] None -> Status, "O(N) in the cached scripts", "[ASYNC | SYNC]";
    "script|kill" 2 [NOSCRIPT] None -> Status, "O(1)", "";
    "script|load" 3 [NOSCRIPT] None -> Bulk, "O(N) in the script's length", "script";
}
