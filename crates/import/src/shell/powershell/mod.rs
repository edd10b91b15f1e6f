//! PowerShell 7.3 and later.
//!
//! `statements` and `expressions` read it into the statements of a POSIX shell where the two agree, and `words` has its
//! quoting. This file follows the statements that only it has. Objects aren't followed: a member's value is a blank.

mod expressions;
mod statements;
mod words;

use std::ops::Range;

use super::Dialect;
use super::arithmetic::compare;
use super::expand::{MOST_NUMBERS, ShellValue, count, join};
use super::flow::{CommandOutcome, Followed, Jump, ShellRun};
use super::patterns::matches;
use super::syntax::{CommandBody, PipelineList};
use super::words::ShellWord;
use crate::lua::is_in_name;
use crate::{Cause, is_among};

pub enum PowerShellBody {
    /// It is `is_shared` with a scope such as `script:`, and otherwise ends with its function.
    Assignment {
        name: String,
        is_shared: bool,
        items: Vec<ShellWord>,
    },
    /// A value alone, or with a sign such as `-eq` and another value.
    Test {
        left: ShellWord,
        comparison: Option<(String, ShellWord)>,
    },
    /// A condition that isn't read.
    UnknownTest,
    Try {
        body: PipelineList,
        handler: Option<PipelineList>,
        last: PipelineList,
    },
    Parameters(Vec<Parameter>),
    /// A loop or a `$n++`. What it does to its `counter` ends with its function, and `$_` is given back at once.
    Counting {
        counter: String,
        body: Box<CommandBody>,
    },
}

/// The variable that has the item of a `switch` or a `ForEach-Object`.
const ITEM: &str = "_";

fn counting(counter: &str, body: CommandBody) -> CommandBody {
    CommandBody::PowerShell(PowerShellBody::Counting { counter: counter.into(), body: body.into() })
}

pub struct Parameter {
    pub name: String,
    /// It takes no value, and is true if it is named.
    pub is_switch: bool,
    /// It takes all arguments that no other does.
    pub is_rest: bool,
    pub default: Option<ShellWord>,
}

fn value(text: &str) -> ShellValue {
    ShellValue { bytes: text.into(), at: 0 }
}

/// Stands between the items of a list that is one argument of a function, and alone for `$null`. Unicode keeps it for such
/// use.
const LIST_GAP: &str = "\u{fdd2}";

fn items_of(argument: &ShellValue) -> Vec<ShellValue> {
    let item = |text: &str| ShellValue { bytes: text.into(), at: argument.at };
    let text = argument.text();
    if text == LIST_GAP { Vec::new() } else { text.split(LIST_GAP).map(item).collect() }
}

fn as_one_argument(items: &[ShellValue]) -> ShellValue {
    if items.is_empty() { value(LIST_GAP) } else { join(items, LIST_GAP.as_bytes()) }
}

impl ShellRun<'_, '_> {
    /// None if neither the script nor PowerShell has set it.
    pub fn powershell_variable(&mut self, name: &str) -> Option<Vec<ShellValue>> {
        Some(match &*name.to_ascii_lowercase() {
            // `@` is our own name for a function's arguments, and none of PowerShell's.
            "null" | "@" => Vec::new(),
            "true" => vec![value("True")],
            "false" => vec![value("False")],
            "lastexitcode" if self.shell.has_succeeded => vec![value("0")],
            "args" => self.array("@")?.iter().flat_map(items_of).collect(),
            "psitem" => self.array(ITEM)?.to_vec(),
            _ => self.array(name)?.to_vec(),
        })
    }

    /// Whether the first word, as it is written, is one of the script's functions.
    pub fn names_function(&self, words: &[ShellWord]) -> bool {
        let name = words.first().map_or("", |word| &self.source.as_str()[word.place.clone()]);
        self.dialect == Dialect::PowerShell
            && self.shell.functions.iter().any(|(known, _)| known.eq_ignore_ascii_case(name))
    }

    /// The name of one of the script's functions, and its arguments. A list is one, unless it is spread as by `@list`.
    pub fn function_arguments(&mut self, words: &[ShellWord]) -> Vec<ShellValue> {
        let mut arguments = Vec::new();
        for word in words {
            let values = self.expand(word);
            let written = &self.source.as_str()[word.place.clone()];
            if written.strip_prefix('@').is_some_and(|name| name.starts_with(is_in_name)) {
                // A function's own keep their lists.
                let own = self.array("@").filter(|_| written.eq_ignore_ascii_case("@args"));
                arguments.extend(own.map_or(values, |own| own.to_vec()));
            } else {
                arguments.push(as_one_argument(&values));
            }
        }
        arguments
    }

    /// Whether a `Write-Error` with these words throws. One with an action of its own is taken not to.
    pub fn stops_at_error(&mut self, words: &[ShellValue]) -> bool {
        let names_action =
            |word: &ShellValue| is_among(&word.text().to_ascii_lowercase(), "-erroraction -ea");
        let stops =
            |values: Vec<ShellValue>| values.first().is_some_and(|it| it.bytes.eq_ignore_ascii_case(b"stop"));
        !words.iter().any(names_action) && self.variable("ErrorActionPreference").is_some_and(stops)
    }

    /// The blank for a bracket that isn't read. One that may send is a loss.
    pub fn skipped_bracket(&mut self, place: &Range<usize>) -> Vec<u8> {
        let (code, outer) = (&self.source.as_str()[place.clone()], self.builder.place.clone());
        if self.may_send(code, 0) {
            self.skip(place.clone(), Cause::Undecided);
            self.builder.place = outer;
        }
        self.output_blank("expression")
    }

    pub fn powershell(&mut self, body: &PowerShellBody, place: &Range<usize>) -> Followed {
        match body {
            PowerShellBody::Assignment { name, is_shared, items } => {
                self.builder.mark_used();
                let values = self.assigned(name, items);
                self.assign_in_scope(name, *is_shared, values);
            }
            PowerShellBody::Test { left, comparison } => {
                let left = self.expand(left);
                let holds = match comparison {
                    Some((sign, right)) => compared(&left, sign, &self.expand(right)),
                    None => is_true(&left),
                };
                return Ok(CommandOutcome::silent(holds));
            }
            PowerShellBody::UnknownTest => {
                self.skip(place.clone(), Cause::Undecided);
                return Ok(CommandOutcome::silent(None));
            }
            PowerShellBody::Try { body, handler, last } => {
                let mut outcome = self.list(body);
                if let Some(handler) = handler
                    && self.jump.take_if(|jump| *jump == Jump::Throw).is_some()
                {
                    outcome.append(self.list(handler));
                }
                let jump = self.jump.take();
                outcome.append(self.list(last));
                self.jump = self.jump.or(jump);
                return Ok(outcome);
            }
            PowerShellBody::Parameters(parameters) => self.bind(parameters),
            PowerShellBody::Counting { counter, body } => {
                if self.calls > 0 && !counter.is_empty() {
                    self.make_local(counter);
                }
                let outer_item = self.array(ITEM);
                let outcome = self.compound(body, place);
                outer_item.into_iter().for_each(|item| self.assign(ITEM, item.to_vec()));
                return outcome;
            }
        }
        Ok(CommandOutcome::silent(Some(true)))
    }

    fn assign_in_scope(&mut self, name: &str, is_shared: bool, values: Vec<ShellValue>) {
        if self.calls > 0 && !is_shared {
            self.make_local(name);
        }
        self.assign(name, values);
    }

    /// The numbers of `1..3`.
    pub fn range(&mut self, ends: &[ShellWord; 2]) -> Vec<ShellValue> {
        let ends = [self.joined(&ends[0]), self.joined(&ends[1])];
        let numbers = ends[0].number().zip(ends[1].number());
        match numbers.and_then(|(first, last)| count(first, if first <= last { 1 } else { -1 }, last)) {
            Some(numbers) => {
                let values: Vec<_> = numbers.map(|number| value(&number.to_string())).collect();
                if values.len() > MOST_NUMBERS { vec![self.too_many()] } else { values }
            }
            None => {
                let unknown = ends.into_iter().find(|end| !end.is_known());
                vec![unknown.unwrap_or_else(|| ShellValue { bytes: self.blank("range"), at: 0 })]
            }
        }
    }

    /// The list that `output` is, if several values were printed.
    pub fn printed_list(&mut self, output: ShellValue, printed: usize) -> Vec<ShellValue> {
        if printed == 0 && output.bytes.is_empty() && self.dialect == Dialect::PowerShell {
            return Vec::new();
        }
        if printed < 2 || !output.is_known() {
            return vec![output];
        }
        let lines: Vec<_> = output.text().split('\n').map(value).collect();
        if lines.len() == printed { lines } else { vec![ShellValue { bytes: self.blank("output"), at: 0 }] }
    }

    /// Gives the parameters the function's arguments. The script's own keep their defaults, unless the user gives others.
    fn bind(&mut self, parameters: &[Parameter]) {
        self.builder.mark_used();
        let mut given = vec![None; parameters.len()];
        let mut unnamed = Vec::new();
        let mut arguments = self.array("@").unwrap_or_default().to_vec().into_iter();
        while let Some(argument) = arguments.next() {
            self.shell.work += parameters.len();
            let text = argument.text().to_ascii_lowercase();
            let (text, glued) = match text.split_once(':') {
                Some((name, _)) => (
                    name,
                    Some(ShellValue { bytes: argument.text()[name.len() + 1..].into(), at: argument.at }),
                ),
                None => (&*text, None),
            };
            let start = text.strip_prefix('-').filter(|start| start.starts_with(char::is_alphabetic));
            // A name may be shortened.
            let named = (0..parameters.len())
                .filter(|&at| {
                    start.is_some_and(|start| parameters[at].name.to_ascii_lowercase().starts_with(start))
                })
                .min_by_key(|&at| parameters[at].name.len());
            match named {
                Some(at) if glued.is_some() => given[at] = glued,
                Some(at) if parameters[at].is_switch => given[at] = Some(value("True")),
                Some(at) => given[at] = arguments.next(),
                None => unnamed.push(argument),
            }
        }
        let mut unnamed = unnamed.into_iter();
        for (Parameter { name, is_switch, is_rest, default }, given) in parameters.iter().zip(given) {
            let given = given.or_else(|| match () {
                _ if *is_switch => None,
                _ if *is_rest => {
                    Some(as_one_argument(&Vec::from_iter(unnamed.by_ref().flat_map(|item| items_of(&item)))))
                        .filter(|_| self.calls > 0)
                }
                _ => unnamed.next(),
            });
            let is_filled = self.calls == 0 && self.builder.context.value(name).is_some();
            let values = match (given, default) {
                (Some(given), _) => items_of(&given),
                (None, Some(default)) if !is_filled => self.assigned(name, std::slice::from_ref(default)),
                (None, None) if *is_switch && !is_filled => vec![value("False")],
                _ => vec![ShellValue { bytes: self.blank(name), at: 0 }],
            };
            self.assign_in_scope(name, false, values);
        }
        if self.calls > 0 {
            let own = parameters
                .iter()
                .find(|parameter| parameter.is_rest && parameter.name.eq_ignore_ascii_case("args"));
            let own = own.and_then(|parameter| self.array(&parameter.name));
            self.assign("@", own.map_or_else(|| Vec::from_iter(unnamed), |values| values.to_vec()));
        }
    }
}

/// None if it isn't known. Values have no types here, so neither is that of `0`, which is true only as a string.
fn is_true(values: &[ShellValue]) -> Option<bool> {
    match values {
        [only] if !only.is_known() || only.number() == Some(0) => None,
        [only] => Some(!only.bytes.is_empty() && !only.bytes.eq_ignore_ascii_case(b"false")),
        _ => Some(!values.is_empty()),
    }
}

/// None if it isn't known.
fn compared(left: &[ShellValue], sign: &str, right: &[ShellValue]) -> Option<bool> {
    let ([left], [right]) = (left, right) else { return None };
    (left.is_known() && right.is_known()).then_some(())?;
    let (text, other) = (left.text().to_lowercase(), right.text().to_lowercase());
    let (sign, is_negated) = match sign.strip_prefix("-not") {
        Some(sign) => (sign, true),
        None => (&sign[1..], false),
    };
    let holds = match sign {
        "eq" | "ne" if left.number().is_none() || right.number().is_none() => {
            (text == other) == (sign == "eq")
        }
        "match" if other.chars().all(char::is_alphanumeric) => text.contains(&other),
        "like" if other.len() < 100 && !other.contains(['[', '?', '\\', '`']) => {
            matches(other.as_bytes(), text.as_bytes())
        }
        _ => compare(left.number()?, &format!("-{sign}"), right.number()?)?,
    };
    Some(holds != is_negated)
}
