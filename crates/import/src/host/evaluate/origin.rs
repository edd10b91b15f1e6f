//! Where an unknown value comes from, which tells whether two pieces of code that read alike give the same value.

use super::library::HostCall;
use super::{Evaluator, Value, key};
use crate::host::blanks::Draw;
use crate::is_among;

/// Clocks, and sources of chance.
const SOURCES: &str = "now utcnow timens monotonic microtime nanotime currenttimemillis uuid1 uuid4 uuid7 uuidv4 uuidv7 v4 \
                       nanoid ulid uniqid urandom mtrand tokenhex tokenurlsafe incrementandget getandincrement";

/// How the names of functions start that give a new value, if they are given nothing to make it of.
const MAKERS: &str = "new next gen make create unique";

#[derive(Clone, Copy, Default)]
pub struct Origin {
    /// The last call such as `uuid4()` that went into it.
    pub draw: Option<Draw>,
    /// A function's own variable went into it.
    pub is_local: bool,
}

impl Origin {
    pub fn and(self, other: Self) -> Self {
        Self { draw: self.draw.max(other.draw), is_local: self.is_local || other.is_local }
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
        if !draws || call.callee != Value::Unknown {
            return;
        }
        // A function's first call takes the place of its general reading, and so gets that one's blank.
        let mut round = 0;
        if !self.functions.route.is_empty() {
            let count = self.draws.entry(call.span.end.to_string()).or_default();
            (round, *count) = (*count, *count + 1);
        }
        self.origin.draw = Some((call.span.end, round));
    }
}
