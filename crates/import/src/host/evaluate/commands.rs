//! Calls that spell out a command's words, and FCALL.

use std::borrow::Cow;

use super::client::{CONTEXTS, command_name, registered_name};
use super::library::HostCall;
use super::{CallSite, CallTarget, Evaluator, Item, ScriptHandle, Value};
use crate::digests::is_digest;
use crate::host::{Language, mentions, starts_with_one_of};
use crate::is_among;

/// How many commands of a pipeline are looked at.
const LONGEST_PIPELINE: usize = 64;

/// How the names of a test's helpers start.
const CHECKS: &str = "must assert expect check verify test should";

impl<'a> Evaluator<'a> {
    /// Finds `"EVAL", script, 1, …` among the arguments, in a list or in a pipeline of lists.
    pub(super) fn find_command(&mut self, call: &HostCall<'a>, key: &str) -> bool {
        let first = call.arguments.first().map_or("", |first| self.code(&first.span));
        // Redisson's, and Upstash's.
        let has_mode = is_among(key, "call callasync") && first.contains("FunctionMode.");
        let is_of_functions = is_among(key, "call callro") && call.qualifier == "functions";
        if (has_mode || is_of_functions || is_among(key, "fcall fcallro fcallreadonly"))
            && let [name, rest @ ..] = &call.arguments[usize::from(has_mode || mentions(first, CONTEXTS))..]
            && (call.has_receiver() || matches!(name.value, Value::Text(_)))
        {
            let name = self.text_of(name);
            self.add_site(CallTarget::Function(name), rest.to_vec(), call, true);
            return true;
        }
        // Jedis names a command by a constant, and so do some programs.
        let mut words = Cow::from(&call.arguments);
        if let Some(first) = call.arguments.first()
            && let Some((_, name)) = first.place.and_then(|place| place.rsplit_once("Command."))
        {
            words.to_mut()[0].value = Value::Text(self.implied(name, &first.span));
        }
        for (at, pair) in call.arguments.windows(2).enumerate().take(3) {
            let name = pair[0].place.map_or("", super::last_name);
            if is_among(name, "EVAL EVALSHA")
                && pair[0].value == Value::Unknown
                && self.script_in(pair[1].value).is_some()
            {
                words.to_mut()[at].value = Value::Text(self.implied(name, &pair[0].span));
            }
        }
        let mut is_found = self.command_in(&words, call);
        if mentions(key, "run call send exec") {
            is_found |= self.defined_command(&call.arguments, call).is_some();
        }
        for list in call.arguments.iter().chain([&call.receiver]) {
            let Value::List(start, end) = list.value else { continue };
            let inner: Vec<_> =
                self.items[start..end].iter().take(LONGEST_PIPELINE).map(|item| item.value).collect();
            for value in inner.into_iter().chain([list.value]) {
                if let Value::List(start, end) = value
                    && start < end
                    && self.is_script_command(self.items[start].value)
                {
                    let words = self.list(value);
                    is_found |= self.command_in(&words, call);
                } else if is_among(key, "multi pipeline") {
                    let words = self.list(value);
                    is_found |= self.defined_command(&words, call).is_some();
                }
            }
        }
        is_found
    }

    /// Redisson's `load(name, code)`, which writes the library's first line itself.
    pub(super) fn library_without_shebang(&mut self, call: &HostCall<'a>, key: &str) -> Option<Value<'a>> {
        let [name, Item { value: Value::Text(code), span, .. }] = &call.arguments[..] else { return None };
        let loads = matches!(self.language, Language::Java | Language::Kotlin)
            && is_among(key.trim_end_matches("async"), "load loadandreplace");
        let text = loads.then(|| self.texts.string(*code))?;
        (text.contains("register_function") && !text.trim_start().starts_with("#!")).then_some(())?;
        let start = self.implied("#!lua name=", span);
        let rest = [self.text_of(name), self.implied(" \n ", span), *code];
        let library = rest.into_iter().fold(start, |text, next| self.texts.pair(text, next));
        let library = self.texts.changed(*code, library);
        self.consider(Value::Text(library), span, call.span.end);
        if let Value::Text(name) = name.value {
            let name = self.texts.word(name);
            self.candidate(Value::Text(library), 0)?.name = Some(name);
        }
        Some(Value::Unknown)
    }

    /// A list of an EVAL's words, whose script this file doesn't run, is there for another to send.
    pub(super) fn add_unsent_commands(&mut self) {
        for list in std::mem::take(&mut self.word_lists) {
            let words = self.list(list);
            let ([first, script, _, ..], Some(last)) = (&words[..], words.last()) else { continue };
            // A test may have the words to compare them with what was sent.
            let Some(handle) = self.script_in(script.value) else { continue };
            let runs_it =
                |site: &CallSite| matches!(site.target, CallTarget::Script(it) if it.text == handle.text);
            if self.texts.spend(self.sites.len()) && !self.sites.iter().any(runs_it) {
                self.command_in(
                    &words,
                    &HostCall { span: first.span.start..last.span.end, ..HostCall::default() },
                );
            }
        }
    }

    /// `"take", key`, where ioredis's `defineCommand` or a registry has given a script that name.
    fn defined_command(&mut self, words: &[Item<'a>], call: &HostCall<'a>) -> Option<Value<'a>> {
        let [Item { value: Value::Text(name), .. }, rest @ ..] = words else { return None };
        let name = self.texts.word(*name);
        let (handle, is_of_client) = match [command_name(&name), registered_name(call.qualifier, &name)]
            .map(|it| self.variables.published(&it))
        {
            [Value::Script(handle), _] => (handle, true),
            [_, Value::Script(handle)] if !self.functions.has(call.name) => (handle, false),
            _ => return None,
        };
        let call = HostCall { span: call.span.clone(), ..HostCall::default() };
        Some(self.add_site(CallTarget::Script(handle), rest.to_vec(), &call, is_of_client))
    }

    pub(super) fn is_script_command(&mut self, value: Value<'a>) -> bool {
        let Value::Text(text) = value else { return false };
        is_among(
            &self.texts.word(text).to_ascii_uppercase(),
            "EVAL EVALSHA EVAL_RO EVALSHA_RO FCALL FCALL_RO",
        )
    }

    fn command_in(&mut self, words: &[Item<'a>], call: &HostCall<'a>) -> bool {
        let Some(at) = words.iter().take(3).position(|word| self.is_script_command(word.value)) else {
            return false;
        };
        // It is a word of a message.
        let has_count = words
            .get(at + 2)
            .is_some_and(|count| self.code(&count.span).trim_matches('"').parse::<u8>().is_ok());
        if !has_count && words[..at].iter().any(|word| matches!(word.value, Value::Text(_))) {
            return false;
        }
        let after = match &words[at + 1..] {
            [Item { value: list @ Value::List(..), .. }, rest @ ..]
                if rest.iter().all(|it| self.is_callback(it)) =>
            {
                self.list(*list)
            }
            after => after.to_vec(),
        };
        let (Value::Text(command), [script, rest @ ..]) = (words[at].value, &after[..]) else {
            return false;
        };
        let target = match (self.script_in(script.value), script.value) {
            (Some(handle), _) => CallTarget::Script(ScriptHandle { key_count: None, ..handle }),
            (None, Value::Text(name)) if self.texts.word(command).starts_with(['F', 'f']) => {
                CallTarget::Function(name)
            }
            (None, Value::Text(text)) if is_digest(self.texts.word(text).as_bytes()) => {
                CallTarget::Script(ScriptHandle::unknown(self.code_of(script), text))
            }
            (None, Value::Text(text)) if has_count && is_among(&self.texts.word(command), "EVAL EVAL_RO") => {
                CallTarget::Script(self.script_by_use(text, &script.span))
            }
            (None, Value::Unknown) if !rest.is_empty() => {
                CallTarget::Script(ScriptHandle::unknown(self.code_of(script), command))
            }
            _ => return false,
        };
        let (is_read_only, older) = (self.texts.word(command).contains('_'), self.sites.len());
        self.add_site(
            target,
            rest.to_vec(),
            &HostCall { span: call.span.clone(), ..HostCall::default() },
            true,
        );
        // Go's helpers take the test first.
        let is_checked = starts_with_one_of(&super::key(call.name), CHECKS)
            || (at > 0 && self.code(&words[0].span) == "t")
            || rest.last().is_some_and(|last| starts_with_one_of(self.code(&last.span), "want expect"));
        for site in &mut self.sites[older..] {
            (site.is_read_only, site.is_checked) = (is_read_only, is_checked);
        }
        true
    }
}
