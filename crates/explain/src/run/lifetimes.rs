//! Times to live that seem to be in the wrong unit, or a moment where a duration belongs.

use store::number::parse_integer;

use super::words::is;

const YEAR_S: i64 = 365 * 86_400;

#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Seconds,
    Milliseconds,
    UnixSeconds,
    UnixMilliseconds,
}

/// For each unit: the option of SET and its like, and the commands whose second argument has it.
const SPELLINGS: [(Unit, &str, &[&str]); 4] = [
    (Unit::Seconds, "EX", &["EXPIRE", "SETEX", "HEXPIRE"]),
    (Unit::Milliseconds, "PX", &["PEXPIRE", "PSETEX", "HPEXPIRE"]),
    (Unit::UnixSeconds, "EXAT", &["EXPIREAT", "", "HEXPIREAT"]),
    (Unit::UnixMilliseconds, "PXAT", &["PEXPIREAT", "", "HPEXPIREAT"]),
];

/// A time that a command was given.
struct Given {
    unit: Unit,
    amount: i64,
    /// Which of the unit's commands it was, or `None` for the option.
    command: Option<usize>,
}

impl Given {
    fn find(words: &[&[u8]]) -> Option<Self> {
        let first_option = if is(words[0], "set") {
            3
        } else if is(words[0], "getex") {
            2
        } else {
            words.len()
        };
        SPELLINGS.iter().find_map(|&(unit, option, commands)| {
            let command = commands.iter().position(|name| is(words[0], name));
            let amount = match command {
                Some(_) => words.get(2)?,
                None => &words.get(first_option..)?.windows(2).find(|pair| is(pair[0], option))?[1],
            };
            Some(Self { unit, amount: parse_integer(amount)?, command })
        })
    }

    /// How the same command is written for a unit.
    fn spelling(&self, unit: Unit) -> String {
        let (_, option, commands) = SPELLINGS[unit as usize];
        match self.command.map(|command| commands[command]) {
            Some("") => format!("`SET … {option}`"),
            name => format!("`{}`", name.unwrap_or(option)),
        }
    }
}

pub fn note(words: &[&[u8]], now_ms: i64) -> Option<String> {
    let given = Given::find(words)?;
    let (amount, own, now_s) = (given.amount, given.spelling(given.unit), now_ms / 1000);
    // A clock that starts near 1970 makes every duration look like a timestamp.
    let is_now = |seconds: i64| now_s > 20 * YEAR_S && seconds.abs_diff(now_s) < YEAR_S.unsigned_abs();
    let stamp = [(Unit::UnixSeconds, amount), (Unit::UnixMilliseconds, amount / 1000)];
    let stamp = stamp.into_iter().find_map(|(unit, seconds)| is_now(seconds).then_some(unit));
    let (lifetime_s, meant, looks) = match (given.unit, stamp) {
        (Unit::Seconds, Some(meant)) => (amount, meant, "a timestamp"),
        (Unit::Milliseconds, Some(meant @ Unit::UnixMilliseconds)) => (amount / 1000, meant, "a timestamp"),
        (Unit::UnixSeconds, Some(meant @ Unit::UnixMilliseconds)) => (amount - now_s, meant, "milliseconds"),
        (Unit::UnixMilliseconds, Some(meant @ Unit::UnixSeconds)) => (0, meant, "seconds"),
        (Unit::Seconds, None) if is_round_in_milliseconds(amount) => {
            (amount, Unit::Milliseconds, "milliseconds")
        }
        (Unit::UnixSeconds, None) if (1..YEAR_S.min(now_s)).contains(&amount) => {
            (0, Unit::Seconds, "a duration")
        }
        (Unit::UnixMilliseconds, None) if (1..YEAR_S.min(now_ms)).contains(&amount) => {
            (0, Unit::Milliseconds, "a duration")
        }
        _ => return None,
    };
    let effect = if lifetime_s == 0 {
        "a moment in the past".to_owned()
    } else {
        format!("{} from now", span(lifetime_s))
    };
    Some(format!(
        "To {own}, {amount} means {effect}. If it is meant as {looks}, use {}.",
        given.spelling(meant)
    ))
}

/// Whether it is an odd number of seconds, and a usual number of milliseconds.
fn is_round_in_milliseconds(amount: i64) -> bool {
    let is_usual = [15, 30, 60, 24 * 60].map(|minutes| minutes * 60_000).contains(&amount);
    is_usual || (amount >= 30_000 && amount % 5000 == 0 && amount % 3600 != 0 && amount != 100_000)
}

fn span(seconds: i64) -> String {
    let (size, unit) = [(YEAR_S, "years"), (86_400, "days")]
        .into_iter()
        .find(|(size, _)| seconds >= 2 * size)
        .unwrap_or((3600, "hours"));
    format!("about {} {unit}", seconds.saturating_add(size / 2) / size)
}
