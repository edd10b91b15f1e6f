//! Walks statements. One is a row of words and expressions, of which only a few matter: an assignment, a `return`, and
//! the header of a block.

use super::block::{Body, Guard};
use super::cursor::TokenCursor;
use super::{DEEPEST, Evaluator, Role, Value, ValueOrigin};
use crate::host::Language;
use crate::host::lex::{BLOCK, Blocks, HostToken, STRING};
use crate::is_among;

impl<'a> Evaluator<'a> {
    /// Gives the value of the last one.
    pub(super) fn statements(&mut self, tokens: &'a [HostToken<'a>]) -> Value<'a> {
        let mut cursor = TokenCursor { tokens, at: 0, is_bracketed: false };
        let mut value = Value::Unknown;
        while cursor.peek().is_some() {
            let (start, older) = (cursor.at, self.candidates.len());
            let sites_before = self.sites.len();
            self.functions.yielded_at = None;
            self.origin = ValueOrigin::default();
            let is_label = cursor.word() == "case" || (cursor.word(), cursor.ahead(1)) == ("default", ":");
            if is_label && matches!(self.syntax.blocks, Blocks::Braces) {
                self.variables.renumber();
            }
            // Elixir's types read as calls, and Rust's imports as uses of a function.
            if matches!(
                (self.language, cursor.word()),
                (Language::Elixir, "@spec" | "@callback") | (Language::Rust, "use")
            ) {
                cursor.at += cursor.rest_of_line().len();
                continue;
            }
            if self.language == Language::Lua && (cursor.word(), cursor.ahead(2)) == ("::", "::") {
                cursor.at += 3;
                continue;
            }
            // A loop's condition is outside its block, and Elixir's `for … do:` and Ruby's `… while` have none.
            let mut is_loop = is_among(cursor.word(), "while until")
                || (self.language == Language::Elixir && cursor.word() == "for");
            let is_clause = is_among(cursor.word(), "rescue ensure");
            let is_deferred = self.language == Language::Go && cursor.word() == "defer";
            // The pauses above are before the next call that is made at once.
            let pauses = is_deferred.then(|| std::mem::take(&mut self.pauses));
            let own = match self.modifier(&cursor) {
                Some((statement, guard)) => {
                    is_loop = is_among(cursor.ahead(statement.len()), "while until");
                    cursor.at += cursor.rest_of_line().len();
                    self.guarded(&guard, &mut |evaluator| evaluator.statements(statement));
                    Value::Unknown
                }
                None => self.statement(&mut cursor, start, ";"),
            };
            value = if is_clause { value } else { own };
            self.repeat_sites(sites_before, is_loop);
            if self.sites.len() > sites_before && self.keeps_closure(&tokens[start..cursor.at]) {
                self.doubt_sites(sites_before);
            }
            if let Some(pauses) = pauses {
                self.pauses = pauses;
                self.functions.deferred.push(sites_before..self.sites.len());
            }
            let is_docstring = self.language == Language::Python && tokens[start].word == STRING;
            // A library may take a function that has nothing else for the script in its docstring.
            let is_stub = matches!(tokens, [_, dots] if dots.word == "...");
            if is_docstring && cursor.at == start + 1 && tokens.len() > 1 && !is_stub {
                self.set_role(value, older, Role::Dropped);
            }
        }
        value
    }

    /// Reads the condition of Ruby's `statement if condition`, and gives the statement.
    fn modifier(&mut self, cursor: &TokenCursor<'a>) -> Option<(&'a [HostToken<'a>], Guard)> {
        if self.language != Language::Ruby || !(cursor.peek()?.starts_line || cursor.previous_word() == ";") {
            return None;
        }
        let line = cursor.rest_of_line();
        self.texts.spend(line.len()).then_some(())?;
        let is_modifier =
            |pair: &[HostToken]| !pair[0].is_sign() && is_among(pair[1].word, "if unless while until");
        let (statement, condition) = line.split_at(line.windows(2).position(is_modifier)? + 1);
        self.statements(&condition[1..]);
        Some((statement, self.guard(condition)))
    }

    /// Reads on to the end of the statement that began at `start`, which may be one of the signs in `ends`.
    pub(super) fn statement(&mut self, cursor: &mut TokenCursor<'a>, start: usize, ends: &str) -> Value<'a> {
        if self.depth > DEEPEST {
            cursor.next();
            return Value::Unknown;
        }
        self.depth += 1;
        let value = self.statement_within_depth(cursor, start, ends);
        self.depth -= 1;
        value
    }

    fn statement_within_depth(
        &mut self,
        cursor: &mut TokenCursor<'a>,
        start: usize,
        ends: &str,
    ) -> Value<'a> {
        let mut value = Value::Unknown;
        while let Some(token) = cursor.peek() {
            let word = token.word;
            if cursor.at > start && self.starts_statement(cursor) {
                break;
            }
            // Go's `for a; b; c` has no brackets around its header.
            let is_in_header = self.language == Language::Go && cursor.tokens[start].word == "for";
            if is_among(word, ends) && !is_in_header {
                cursor.eat(";");
                // In Rust, a `;` throws the value away.
                return if word == ";" && self.language == Language::Rust { Value::Unknown } else { value };
            }
            let header = &cursor.tokens[start..cursor.at];
            if self.is_block(cursor, header) {
                cursor.next();
                self.block(header, Body::Block(token.inside()));
                return Value::Unknown;
            }
            let before = cursor.at;
            if self.skip_header(cursor, start) {
                let header = &cursor.tokens[start..cursor.at];
                if self.language == Language::Elixir && word == "->" {
                    self.block(header, Body::Block(cursor.take_clause()));
                    return Value::Unknown;
                }
                if !self.is_block(cursor, header) {
                    self.block(header, Body::Statement(cursor));
                    return Value::Unknown;
                }
            } else if word == "("
                && self.language == Language::Go
                && is_among(cursor.previous_word(), "const var")
            {
                cursor.next();
                self.statements(token.inside());
            } else if cursor.eat("return") {
                let returned = self.right_side(cursor);
                self.returned.push(returned);
            } else if word == "yield" {
                cursor.next();
                self.note_callback();
            } else if cursor.at == before {
                value = if cursor.eat(HEAD_WORDS) { Value::Unknown } else { self.assignment(cursor).value };
                cursor.at = cursor.at.max(before + 1);
            }
        }
        value
    }

    fn starts_statement(&self, cursor: &TokenCursor<'a>) -> bool {
        let has_semicolons =
            matches!(self.language, Language::Java | Language::CSharp | Language::Php | Language::Rust);
        let is_carried_on =
            is_among(cursor.previous_word(), ", && || and or = => ->") || cursor.word() == BLOCK;
        let is_brace_below = cursor.word() == "{" && matches!(self.syntax.blocks, Blocks::Braces);
        // Lua needs no line break between statements.
        let is_lua_statement =
            self.language == Language::Lua && is_among(cursor.word(), "if for while local");
        is_lua_statement
            || (cursor.on_line().is_none() && !has_semicolons && !is_carried_on && !is_brace_below)
    }

    fn is_block(&self, cursor: &TokenCursor<'a>, header: &[HostToken]) -> bool {
        match cursor.word() {
            "{" if self.language == Language::Ruby => header.last().is_some_and(|token| !token.is_sign()),
            "{" => matches!(self.syntax.blocks, Blocks::Braces),
            word => word == BLOCK,
        }
    }

    /// Skips what a body follows, such as `=>` or `if (…)`. True if one follows, whether in a block or not.
    fn skip_header(&mut self, cursor: &mut TokenCursor<'a>, start: usize) -> bool {
        let word = cursor.word();
        if is_among(word, self.syntax.function_words) {
            return self.skip_signature(cursor, start);
        }
        if word == self.syntax.arrow {
            return cursor.next().is_some();
        }
        let has_bare_bodies = matches!(self.syntax.blocks, Blocks::Braces)
            && !matches!(self.language, Language::Go | Language::Rust);
        if has_bare_bodies && is_among(word, "if elseif for foreach while") && cursor.ahead(1) == "(" {
            self.statements(cursor.tokens[cursor.at + 1].inside());
            cursor.at += 2;
            return true;
        }
        has_bare_bodies && cursor.ahead(1) != "if" && cursor.eat("else")
    }

    fn skip_signature(&mut self, cursor: &mut TokenCursor<'a>, start: usize) -> bool {
        let is_lambda = cursor.eat("lambda");
        while cursor.peek().is_some() {
            let previous = cursor.previous_word();
            if is_among(cursor.word(), "{ {…}") && !is_among(previous, "interface struct") {
                return true;
            }
            if cursor.word() == ";" || (cursor.at > start && self.starts_statement(cursor)) {
                break;
            }
            let word = cursor.word();
            cursor.next();
            if is_among(word, "= =>") || (word == ":" && (is_lambda || previous == "do")) {
                return true;
            }
        }
        false
    }
}

/// Words that an expression follows, and that aren't called with it.
const HEAD_WORDS: &str = "if elif elsif elseif else unless while until for in when case match switch with do then \
                          local const var let val mut static final private public assert";
