use report::Severity;

use crate::lint::{ExprId, ExprKind, Findings, Op, RedisCall, Rule, Script};

pub static RULE: Rule = Rule {
    name: "expiry-unit",
    severity: Severity::Warning,
    summary: "An expiry is given in the wrong unit, or as a timestamp",
    harm: "`EXPIRE`, `SETEX` and `EX` take seconds from now. Given milliseconds, the key lives 1,000 times too long; \
           given a timestamp, for decades. The unit is read from names such as `ttl_ms` and `now`, from factors of \
           1000, and from the replies of `TIME`, `TTL` and `PTTL`.",
    bad: "local window_ms = tonumber(ARGV[1])\nreturn redis.call('EXPIRE', KEYS[1], window_ms)",
    good: "local window_ms = tonumber(ARGV[1])\nreturn redis.call('PEXPIRE', KEYS[1], window_ms)",
    check,
};

/// In seconds this is 31 years as a span, and 2001 as a timestamp.
const SMALLEST_TIMESTAMP: f64 = 1e9;
/// How many locals and operators a value is followed through.
const DEPTH: u8 = 8;

#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Seconds,
    Milliseconds,
}

/// What the text shows of a time.
#[derive(Clone, Copy, Default)]
struct Time {
    unit: Option<Unit>,
    is_timestamp: bool,
}

fn check(script: &Script, findings: &mut Findings) {
    for call in script.redis_calls() {
        let Some((word, arg)) = expiry(script, &call) else { continue };
        let (time, value) = (measure(script, arg, DEPTH), script.quote(arg));
        let unit =
            if word.starts_with('P') || word.starts_with("HP") { Unit::Milliseconds } else { Unit::Seconds };
        let message = match (word.ends_with("AT"), time.unit) {
            (false, _) if time.is_timestamp => format!(
                "{word} takes a time to live, but {value} looks like a timestamp, so the key would stay for decades."
            ),
            (true, _) if script.number(arg).is_some_and(|time| (2.0..SMALLEST_TIMESTAMP).contains(&time)) => {
                format!("{word} takes a timestamp, and {value} is long past, so the key is deleted at once.")
            }
            (_, Some(Unit::Milliseconds)) if unit == Unit::Seconds => {
                format!("{word} takes seconds, but {value} looks like milliseconds.")
            }
            (_, Some(Unit::Seconds)) if unit == Unit::Milliseconds => {
                format!("{word} takes milliseconds, but {value} looks like seconds.")
            }
            _ => continue,
        };
        findings.report(script[arg].span, message);
    }
}

/// The command or option that sets an expiry, and its time.
fn expiry(script: &Script, call: &RedisCall) -> Option<(String, ExprId)> {
    match call.name() {
        "expire" | "pexpire" | "expireat" | "pexpireat" | "setex" | "psetex" | "hexpire" | "hpexpire"
        | "hexpireat" | "hpexpireat" => Some((call.title(), *call.args.get(2)?)),
        "set" | "getex" => call.args.array_windows().skip(if call.name() == "set" { 3 } else { 2 }).find_map(
            |&[option, time]| {
                let option = script.string(option)?.to_uppercase();
                matches!(&*option, "EX" | "PX" | "EXAT" | "PXAT").then_some((option, time))
            },
        ),
        _ => None,
    }
}

fn measure(script: &Script, id: ExprId, depth: u8) -> Time {
    let Some(depth) = depth.checked_sub(1) else { return Time::default() };
    let (expr, of) = (script.bare(id), |inner| measure(script, inner, depth));
    let time = |unit, is_timestamp| Time { unit: Some(unit), is_timestamp };
    match expr.kind {
        ExprKind::Number(number) => {
            Time { unit: None, is_timestamp: number >= SMALLEST_TIMESTAMP && number < f64::from(i32::MAX) }
        }
        ExprKind::Local(local) if script[local].writes.is_empty() => {
            let (named, valued) =
                (named(&script[local].name), script[local].value.map(of).unwrap_or_default());
            Time { unit: named.unit.or(valued.unit), is_timestamp: named.is_timestamp || valued.is_timestamp }
        }
        ExprKind::Index { table, key } => match script.redis_call(script.source(table).id) {
            Some(call) if call.name() == "time" && script.number(key) == Some(1.0) => {
                time(Unit::Seconds, true)
            }
            _ => script.string(key).map(named).unwrap_or_default(),
        },
        ExprKind::Binary { op, left, right } => {
            let (first, second) = (of(left), of(right));
            match (op, script.number(left), script.number(right)) {
                (Op::Add | Op::Or, ..) => Time {
                    unit: first
                        .unit
                        .or(second.unit)
                        .filter(|&unit| second.unit.is_none_or(|other| other == unit)),
                    is_timestamp: first.is_timestamp || second.is_timestamp,
                },
                (Op::Subtract, ..) => {
                    Time { unit: first.unit.filter(|_| first.unit == second.unit), is_timestamp: false }
                }
                (Op::Multiply, _, Some(1000.0)) => time(Unit::Milliseconds, first.is_timestamp),
                (Op::Multiply, Some(1000.0), _) => time(Unit::Milliseconds, second.is_timestamp),
                (Op::Multiply, _, Some(1.0..=10.0)) => first,
                (Op::Multiply, Some(1.0..=10.0), _) => second,
                (Op::Divide, _, Some(1000.0)) if first.unit == Some(Unit::Milliseconds) => {
                    time(Unit::Seconds, first.is_timestamp)
                }
                _ => Time::default(),
            }
        }
        _ => match (script.redis_call(expr.id).map(|call| call.name()), script.call(expr.id)) {
            (Some("ttl"), _) => time(Unit::Seconds, false),
            (Some("pttl"), _) => time(Unit::Milliseconds, false),
            (_, Some(call))
                if matches!(&*call.path, "tonumber" | "tostring" | "math.floor" | "math.ceil") =>
            {
                call.args.first().map(|&arg| of(arg)).unwrap_or_default()
            }
            _ => Time::default(),
        },
    }
}

/// Reads `ttl_ms` and `ttlMs` alike.
fn named(name: &str) -> Time {
    let last_word = name
        .rfind('_')
        .map(|at| at + 1)
        .or(name.rfind(char::is_uppercase).filter(|_| name.contains(char::is_lowercase)));
    let (last, name) = (name[last_word.unwrap_or(0)..].to_lowercase(), name.to_lowercase());
    let unit = match &*last {
        "ms" | "msec" | "millis" | "milliseconds" => Some(Unit::Milliseconds),
        "sec" | "secs" | "seconds" => Some(Unit::Seconds),
        _ => None,
    };
    let is_timestamp = matches!(&*last, "at" | "timestamp") || name == "now" || name.starts_with("now_");
    Time { unit, is_timestamp }
}

#[test]
fn reads_units_from_names_factors_and_replies() {
    use crate::lint::testing::{flags, spares};
    flags(
        &RULE,
        Severity::Warning,
        &[
            "redis.call('SET', k, v, 'NX', 'EX', ARGV[1] * 1000)",
            "local now = tonumber(ARGV[1]) redis.call('EXPIRE', k, now + 60)",
            "local t = redis.call('TIME') redis.call('SETEX', k, t[1] + 60, v)",
            "redis.call('EXPIRE', k, redis.call('PTTL', j))",
            "local ttlSeconds = ARGV[1] redis.call('PEXPIRE', k, ttlSeconds)",
            "redis.call('EXPIREAT', k, 60)",
        ],
    );
    spares(
        &RULE,
        &[
            "local ttl_ms = ARGV[1] redis.call('EXPIRE', k, math.ceil(ttl_ms / 1000))",
            "local now, reset_at = ARGV[1], ARGV[2] redis.call('EXPIRE', k, reset_at - now) redis.call('EXPIREAT', k, now + 60)",
            "local items = ARGV[1] redis.call('EXPIRE', k, items) redis.call('EXPIRE', k, 86400)",
            "local seconds = ARGV[1] redis.call('PEXPIRE', k, seconds * 1000)",
        ],
    );
}
