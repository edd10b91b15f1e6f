use crate::{check, opening, watching};

#[track_caller]
fn shows(expression: &str, expected: &str) {
    check(&format!("local v = {expression}\nreturn --<"), watching(&[]), &[&format!("v = {expected}")]);
}

#[test]
fn numbers_are_exact() {
    shows("0.1 + 0.2", "0.30000000000000004");
    shows("2^53 + 2", "9007199254740994");
    shows("2^63", "9223372036854775808");
    shows("{1e300, 5e-324, -1/0, 0/0, -1/math.huge}", "{1e300, 5e-324, -inf, nan, -0}");
}

#[test]
fn lookalikes_differ() {
    shows("{1, '1', false, 'nil', cjson.null}", r#"{1, "1", false, "nil", cjson.null}"#);
    shows("nil", "nil");
    shows("{['1'] = 1}", r#"{["1"] = 1}"#);
    shows("{['end'] = {}}", r#"{["end"] = {…}}"#);
}

#[test]
fn strings_are_lua_literals() {
    shows(r#"'é\0001\255\n"\226\128\139'"#, r#""é\0001\255\n\"\226\128\139""#);
    shows("{'a' .. ('é'):rep(50)}", &format!("{{\"a{}\"… (101 bytes)}}", "é".repeat(15)));
}

#[test]
fn cycles_are_marked() {
    let expected = ["t = {me = {…}}", "  me = {me = {…}} (cycle)", "    me = {me = {…}} (cycle)"];
    check("local t = {} t.me = t\nreturn --<", opening(&["t", "t/me"], 0), &expected);
}

#[test]
fn big_tables_page() {
    let script = "local t = cjson.decode('[' .. ('7,'):rep(9999) .. '8]') t.x = 1\nreturn --<";
    let expected = ["t = {7, 7, 7, 7, 7, …}", "  [10000] = 8", "  x = 1", "  2 of 10001"];
    check(script, opening(&["t"], 9999), &expected);
    check(script, opening(&["t"], usize::MAX), &["  0 of 10001"]);
}

#[test]
fn no_metamethod_runs() {
    let script =
        "local t = setmetatable({1}, {__index = error, __tostring = error, __metatable = 0})\nreturn --<";
    check(
        script,
        opening(&["t", "t/(metatable)"], 0),
        &["t = {1}", "  [1] = 1", "    __metatable = 0", "  2 of 2"],
    );
}

#[test]
fn varargs_keep_their_nils() {
    let script = "local function f(a, ...)\nreturn ... --<\nend\nf(1, nil, 'x', nil)";
    let expected = ["locals: a ...", r#"... = nil, "x", nil"#, "  [1] = nil", "  [3] = nil", "  3 of 3"];
    check(script, opening(&["..."], 0), &expected);
    check(script, watching(&["select('#', ...)"]), &["select('#', ...) = 3"]);
}

#[test]
fn the_innermost_of_a_name_is_seen() {
    let script = "local x, type = {a = 1}\nfor x = 2, 2 do\nlocal _ --<\nend";
    let expected = ["locals: x type x#2", r#"KEYS = {"k"}"#, "x = 2", "type = nil", r#"hover ARGV[1]: "a""#];
    check(script, watching(&["x", "type"]), &expected);
}

#[test]
fn changes_are_marked_down_the_path() {
    let script = "local t = {0, {0}} for i = 1, 2 do\nt[2][i] = i local _ = {}\nlocal _ --<\nend";
    let expected =
        ["t = {0, {…}} (changed)", "  [1] = 0", "    [1] = 1", "    [2] = 2 (changed)", "i = 2 (changed)"];
    check(script, opening(&["t", "t/[2]"], 0), &expected);
    check(script, watching(&["{t[1]}", "#t[2]"]), &["{t[1]} = {0}", "#t[2] = 2 (changed)"]);
}
