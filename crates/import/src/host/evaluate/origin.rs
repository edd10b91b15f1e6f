//! Where an unknown value comes from, which tells whether two pieces of code that read alike give the same value.

use super::functions::RouteStep;
use super::library::HostCall;
use super::variables::is_own_field;
use super::{CallSite, Evaluator, Item, Value, key};
use crate::host::blanks::Draw;
use crate::is_among;

/// Clocks, and sources of chance.
const SOURCES: &str = "now utcnow timens monotonic microtime nanotime currenttimemillis uuid1 uuid4 uuid7 uuidv4 uuidv7 v4 \
                       nanoid ulid uniqid urandom mtrand tokenhex tokenurlsafe incrementandget getandincrement";

/// How the names of functions start that give a new value, if they are given nothing to make it of.
const MAKERS: &str = "new next gen make create unique";

/// Of the last calls, and of their arguments, among which a variable is looked for.
const MOST_SEARCHED: usize = 8;

#[derive(Clone, Copy, Default)]
pub struct ValueOrigin {
    /// The last call such as `uuid4()` that went into it.
    pub draw: Option<Draw>,
    /// A function's own variable went into it.
    pub is_local: bool,
    /// The place of the function that assigned to that variable.
    pub assigner: Option<usize>,
    /// The draw is an assignment to a variable whose old value a call has sent.
    pub is_replacement: bool,
}

impl ValueOrigin {
    pub fn and(self, other: Self) -> Self {
        Self {
            draw: self.draw.max(other.draw),
            is_local: self.is_local || other.is_local,
            assigner: self.assigner.max(other.assigner),
            is_replacement: self.is_replacement || other.is_replacement,
        }
    }
}

impl<'a> Evaluator<'a> {
    /// Takes note of a call that gives another value each time.
    pub(super) fn note_draw(&mut self, call: &HostCall<'a>) {
        let (name, qualifier) = (key(call.name), key(call.qualifier));
        let is_maker = MAKERS.split(' ').any(|verb| name.starts_with(verb))
            || (is_among(&name, "time date uuid") && !call.has_receiver())
            || (name == "time" && is_among(&qualifier, "time os ngx"));
        let draws = is_among(&name, SOURCES)
            || name.starts_with("rand")
            || is_among(&qualifier, "rand random securerandom")
            || (is_maker && call.arguments.is_empty());
        if draws && call.callee == Value::Unknown {
            self.origin.draw = Some(self.draw(call.span.end));
        }
    }

    /// That of a variable which is given the item.
    pub(super) fn assigned_origin(&mut self, name: &str, item: &Item<'a>) -> ValueOrigin {
        let assigner =
            self.variables.function_start().filter(|_| self.variables.is_local(name) && !is_own_field(name));
        let origin = ValueOrigin { assigner, ..item.origin };
        let (here, route) = (self.step(&item.span), &self.functions.route);
        let has_sent_it = |site: &CallSite<'a>| {
            let Some((last, before)) = site.route.split_last() else { return false };
            let is_of_this_run = site.function == self.variables.outer_function_number()
                && last.function == here.function
                && before.iter().map(RouteStep::place).eq(route.iter().map(RouteStep::place));
            let is_it = |item: &Item| item.place == Some(name);
            is_of_this_run
                && site
                    .arguments
                    .iter()
                    .take(MOST_SEARCHED)
                    .any(|it| is_it(it) || self.items_of(it.value).iter().take(MOST_SEARCHED).any(is_it))
        };
        if item.value == Value::Unknown && self.sites.iter().rev().take(MOST_SEARCHED).any(has_sent_it) {
            return ValueOrigin {
                draw: origin.draw.or_else(|| Some(self.draw(item.span.end))),
                is_replacement: true,
                ..origin
            };
        }
        origin
    }

    fn draw(&mut self, at: usize) -> Draw {
        // A function's first call takes the place of its general reading, and so gets that one's blank.
        let mut round = 0;
        if !self.functions.route.is_empty() {
            let count = self.draws.entry(at.to_string()).or_default();
            (round, *count) = (*count, *count + 1);
        }
        (at, round)
    }
}
