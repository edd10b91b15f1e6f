//! Typed commands that are harmless in a pad, and need care on a real server.

/// The first two words of a command, in capitals.
pub struct Name(String, String);

impl Name {
    pub fn of(words: &[Vec<u8>]) -> Self {
        let word = |at: usize| {
            words.get(at).map(|word| String::from_utf8_lossy(word).to_ascii_uppercase()).unwrap_or_default()
        };
        Self(word(0), word(1))
    }

    /// Why a program must not send this command.
    pub fn objection(&self, is_client: bool) -> Option<&'static str> {
        const UNKNOWN: &str = "it is not a Redis command";
        match (self.0.as_str(), self.1.as_str()) {
            ("FLUSHALL" | "FLUSHDB", _) | ("FUNCTION", "FLUSH") => Some("an export never empties a server"),
            ("SHUTDOWN" | "QUIT", _) => Some("it would end the connection"),
            ("SUBSCRIBE" | "PSUBSCRIBE" | "SSUBSCRIBE" | "MONITOR" | "SYNC" | "PSYNC", _)
            | ("CLIENT", "REPLY")
            | ("SCRIPT", "DEBUG") => Some("it would take over the connection"),
            ("HELLO", version) if is_client && !version.is_empty() => {
                Some("the client chooses its protocol when it connects")
            }
            // redis-cli would act on these itself, as on a leading number or colon.
            ("CONNECT" | "EXIT" | "CLEAR" | "HELP" | "RESTART", _) => Some(UNKNOWN),
            (name, _) => {
                let is_word = name.starts_with(|c: char| c.is_ascii_alphabetic())
                    && name.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c));
                (!is_word).then_some(UNKNOWN)
            }
        }
    }

    /// Whether a transaction is open afterwards, if the command changes that.
    pub fn opens_transaction(&self) -> Option<bool> {
        match self.0.as_str() {
            "MULTI" => Some(true),
            "EXEC" | "DISCARD" | "RESET" => Some(false),
            _ => None,
        }
    }

    pub fn carries_lua(&self) -> bool {
        matches!(self.0.as_str(), "EVAL" | "SCRIPT" | "FUNCTION")
    }

    pub fn may_block(&self, words: &[Vec<u8>]) -> bool {
        match self.0.as_str() {
            "BLPOP" | "BRPOP" | "BRPOPLPUSH" | "BLMOVE" | "BLMPOP" | "BZPOPMIN" | "BZPOPMAX" | "BZMPOP" => {
                true
            }
            "XREAD" | "XREADGROUP" => words.iter().any(|word| word.eq_ignore_ascii_case(b"BLOCK")),
            _ => false,
        }
    }
}

/// Whether the Lua has FLUSHALL or FLUSHDB as a string, as it would to call one.
pub fn names_a_flush(script: &[u8]) -> bool {
    let mut strings = script.split(|byte| b"'\"[]".contains(byte));
    strings.any(|string| string.eq_ignore_ascii_case(b"flushall") || string.eq_ignore_ascii_case(b"flushdb"))
}
