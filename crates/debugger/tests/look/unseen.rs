//! `check` itself compares each run with a plain one.

use crate::{check, watching};

const SCRIPT: &str = "local t, n, words = {3, 1}, 0, ('a b'):gmatch('%a')
local function bump() n = n + 1 end
local function bumper() return function() n = n + 1 end end
local co, go = coroutine.create(bump), coroutine.wrap(bump)
local _ --<
return {t, n, words(), coroutine.status(co), tostring({}), math.random(99), redis.call('GET', 'k') == false}";

#[track_caller]
fn fails(code: &str, message: &str) {
    check(SCRIPT, watching(&[code, "n"]), &[&format!("error: {message}"), "n = 0"]);
}

#[track_caller]
fn gives(code: &str, value: &str) {
    check(SCRIPT, watching(&[code]), &[&format!("{code} = {value}")]);
}

#[test]
fn writes_to_the_scripts_state_are_refused() {
    let refusal = "the script's state can't be changed from here";
    let writes = "t[1] = 0; rawset(t, 1, 0); table.sort(t); table.remove(t); setmetatable(t, {}); words(); go(); \
        coroutine.resume(co); cjson.encode_number_precision(3); collectgarbage()";
    writes.split("; ").for_each(|code| fails(code, refusal));
    fails("bump()", &format!("user_script:2: {refusal}"));
    fails("bumper()()", &format!("user_script:3: {refusal}"));
    fails("n = 1", "the script's variables can't be set from here");
}

#[test]
fn writes_to_the_server_are_undone() {
    gives("redis.call('INCR', 'k')", "1");
    gives("redis.setresp(3) redis.call('SELECT', 2) math.randomseed(1)", "nil");
}

#[test]
fn a_watch_may_change_what_it_made() {
    gives("local c, u = 0, {} local function f() c = c + 1 u[c] = c end f() f() return u", "{1, 2}");
    gives("local j = cjson.new() j.encode_number_precision(2) return j.encode(1/3)", r#""0.33""#);
    gives(
        "local x = {} return coroutine.wrap(function() local y = 1 coroutine.yield(function() return x, y end) end)() and 1",
        "1",
    );
    gives("local u = {} for i = 1, 5000 do u['key' .. i] = {} end return u.key77", "{}");
}

#[test]
fn errors_are_reported() {
    fails("t.x.y", "attempt to index field 'x' (a nil value)");
    fails("nope", "Script attempted to access nonexistent global variable 'nope'");
    fails("1 +", "unexpected symbol near '<eof>'");
    fails("error({1})", "{1}");
    fails("redis.call('GET')", "ERR Wrong number of args calling Redis command from script");
    fails("coroutine.yield()", "attempt to yield across metamethod/C-call boundary");
}

#[test]
fn loops_and_greed_are_stopped() {
    fails("while true do end", "it runs for too long");
    fails("local function f() while true do end end while true do xpcall(f, f) end", "it runs for too long");
    fails("('x'):rep(1e9)", "it needs too much memory");
}

#[test]
fn the_clock_and_the_collector_keep_their_pace() {
    let script = "local weak, seen = setmetatable({}, {__mode = 'v'}), {}
        for i = 1, 400 do
          weak[i] = {('x'):rep(i)} --<
          seen[i] = os.clock() .. ' ' .. collectgarbage('count') .. ' ' .. #weak
        end
        return seen";
    check(script, watching(&["('x'):rep(i - 9) == nil"]), &["i = 400 (changed)"]);
}
