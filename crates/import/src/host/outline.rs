//! What can be told about a text as Lua from its tokens alone. A script with a syntax error must still be found, so
//! that it can be linted: nothing here asks that it compile.

use super::Names;
use super::lex::{self, Flaw, HostToken, TokenKind, tables, word_at};
use crate::is_among;
use crate::lua::is_keyword;

const GLOBALS: &str = "KEYS ARGV redis server cjson cmsgpack struct bit string table math os tonumber tostring type \
                       pairs ipairs next select unpack pcall xpcall error assert rawget rawset setmetatable _G \
                       getmetatable rawequal loadstring coroutine _VERSION self";

/// An index above this is taken for a mistake, not for a count of inputs.
const HIGHEST_INDEX: usize = 100;

#[derive(Clone, Copy, Default)]
pub struct LuaOutline {
    /// Its code calls Redis, or it has a shebang.
    pub calls_redis: bool,
    /// It calls it `server`, and doesn't define that name.
    pub needs_valkey: bool,
    /// Its code reads `KEYS` or `ARGV`.
    pub reads_inputs: bool,
    pub reads_keys: bool,
    /// The highest index that it reads of each.
    pub keys: usize,
    pub args: usize,
    /// It may read any number of them.
    pub reads_any_number: bool,
    pub starts_as_lua: bool,
    /// It has a word that starts no statement, as prose has, or a sign that Lua lacks.
    pub has_foreign_parts: bool,
    /// It uses a name that it doesn't declare, and that Redis doesn't provide.
    pub has_free_names: bool,
    /// It closes all that it opens, and returns a value outside any block.
    pub is_whole: bool,
    /// It has `@name` in its code.
    pub has_parameters: bool,
}

impl LuaOutline {
    pub fn of(text: &str) -> Self {
        // A script from a web page is one too, and its look-alike characters are marked later.
        let plain: String = text.chars().filter_map(protocol::lookalike::plain).collect();
        let mut tokens = lex::tokens(&plain, &tables::LUA);
        for token in &mut tokens {
            // A stand-in for lines of code touches the word after it.
            let last = token.word.rsplit("__").next().unwrap_or_default();
            if is_keyword(last) || last == "redis" {
                token.word = last;
            }
        }
        let mut outline = Self { calls_redis: text.trim_start().starts_with("#!lua"), ..Self::default() };
        outline.starts_as_lua = outline.calls_redis || starts_statement(&tokens);
        outline.has_free_names = !free_names(&tokens).is_empty();
        let (mut depth, mut is_balanced, mut returns) = (0, true, false);
        for (at, token) in tokens.iter().enumerate() {
            let word = |ahead: usize| word_at(&tokens, at + ahead);
            let previous = word_at(&tokens, at.wrapping_sub(1));
            match token.word {
                "redis" | "server" if word(1) == "." && previous != "." => {
                    let is_api = is_among(
                        word(2),
                        "call pcall register_function error_reply status_reply sha1hex setresp set_repl replicate_commands \
                         acl_check_cmd REDIS_VERSION REDIS_VERSION_NUM",
                    );
                    let is_api =
                        is_api || (token.word == "redis" && is_among(word(2), "log debug breakpoint"));
                    outline.needs_valkey |= is_api && token.word == "server";
                    // Alone, `redis.log` is a file's name.
                    outline.calls_redis |= is_api && (at > 0 || is_among(word(3), "( { \""));
                }
                "KEYS" | "ARGV" if word(1) == "[" || is_among(previous, "# ( =") => {
                    outline.reads_inputs = true;
                    outline.reads_keys |= token.word == "KEYS";
                    let index =
                        word(2).parse().ok().filter(|&index| word(1) == "[" && index <= HIGHEST_INDEX);
                    outline.reads_any_number |= index.is_none() || word(3) != "]";
                    let highest = if token.word == "KEYS" { &mut outline.keys } else { &mut outline.args };
                    *highest = index.unwrap_or(0).max(*highest);
                }
                "(" | "[" | "{" | "function" | "if" | "do" | "repeat" => depth += 1,
                ")" | "]" | "}" | "end" | "until" => depth -= 1,
                "return" => returns |= depth == 0 && !word(1).is_empty(),
                "@" => outline.has_parameters = true,
                _ => outline.has_foreign_parts |= is_foreign(&tokens, at),
            }
            is_balanced &= depth >= 0;
        }
        let defines_server = |pair: &[HostToken]| (pair[0].word, pair[1].word) == ("server", "=");
        outline.needs_valkey = outline.needs_valkey && !tokens.windows(2).any(defines_server);
        outline.is_whole = is_balanced && depth == 0 && returns;
        outline
    }

    pub fn uses_redis(self) -> bool {
        self.calls_redis || self.reads_inputs
    }

    pub fn opens_as_script(self) -> bool {
        self.uses_redis() && self.starts_as_lua
    }

    /// It is a script wherever it stands.
    pub fn is_certain(self) -> bool {
        self.opens_as_script() && (self.is_whole || !self.has_foreign_parts)
    }

    /// It is a script if the program runs it as one, or names it so.
    pub fn is_possible(self) -> bool {
        self.uses_redis() || (self.starts_as_lua && self.is_whole && !self.has_foreign_parts)
    }

    /// It needs nothing around it to run.
    pub fn stands_alone(self) -> bool {
        self.starts_as_lua && self.is_whole && !self.has_free_names && !self.has_foreign_parts
    }
}

/// Whether the name holds the place of a blank.
fn is_stand_in(word: &str) -> bool {
    word.contains("__")
}

fn is_variable(token: &HostToken) -> bool {
    token.is_name() && !is_keyword(token.word) && !is_stand_in(token.word)
}

fn starts_statement(tokens: &[HostToken]) -> bool {
    let first = word_at(tokens, 0);
    is_among(first, "local return if for while repeat do function")
        || is_stand_in(first)
        || (tokens.first().is_some_and(is_variable) && is_among(word_at(tokens, 1), ". ( = [ ,"))
}

fn is_foreign(tokens: &[HostToken], at: usize) -> bool {
    let token = &tokens[at];
    match &token.kind {
        TokenKind::Sign => !is_among(token.word, "+ - * / % ^ # == ~= <= >= < > = ; : , . .. ..."),
        TokenKind::String(literal) => literal.flaw == Some(Flaw::Unclosed),
        _ if at == 0 || !is_variable(token) => false,
        _ => {
            let previous = &tokens[at - 1];
            let ends_value = is_variable(previous)
                || matches!(previous.kind, TokenKind::Number | TokenKind::String(_))
                || is_among(previous.word, ") ] }");
            ends_value && !is_among(word_at(tokens, at + 1), ". ( = [ , : { \"")
        }
    }
}

/// The indices of the tokens that read a name which is declared or assigned nowhere.
pub fn free_names(tokens: &[HostToken]) -> Vec<usize> {
    let (mut declared, mut read) = (Names::new(), Vec::new());
    let mut is_declaring = false;
    for (at, token) in tokens.iter().enumerate() {
        let previous = word_at(tokens, at.wrapping_sub(1));
        if !is_variable(token) {
            is_declaring =
                is_among(token.word, "local for function") || (is_declaring && is_among(token.word, ", ("));
            continue;
        }
        // A name right after a name starts another statement.
        is_declaring &= is_among(previous, "local for function , (");
        if is_declaring || word_at(tokens, at + 1) == "=" {
            declared.insert(token.word.into(), at);
        } else if !is_among(previous, ". : @") && !is_among(token.word, GLOBALS) {
            read.push(at);
        }
    }
    read.retain(|&at| !declared.contains_key(tokens[at].word));
    read
}
