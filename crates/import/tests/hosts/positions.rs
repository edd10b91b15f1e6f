//! A call counts wherever it stands.

use super::{calls, noted_lines};

/// `bump` is the program's own function, which runs a script.
#[track_caller]
fn assert_followed(tag: &str, program: &str, lines: &[&str]) {
    for line in lines {
        let text = program.replace("LINE", &line.replace("CALL", "bump(\"b\")"));
        assert_eq!(calls(tag, &text), ["a ,", "b ,"], "{text}");
    }
}

#[test]
fn in_python_s_conditions_and_slices() {
    let program = "def bump(key):\n  return r.eval('return KEYS[1]', 1, key)\nbump('a')\nLINE\n";
    let guard = "match n:\n  case 1 if CALL:\n    pass";
    assert_followed("py", program, &["n = 1 if CALL else 2", "[n for n in ns if CALL]", "ns[:CALL]", guard]);
    assert_eq!(calls("py", &program.replace("LINE", "bump('c') if bump('b') else 0")), ["a ,", "b ,", "c ,"]);
    assert_eq!(noted_lines("py", &program.replace("LINE", "[n for n in ns if bump(n)]"), "loop"), [4]);
}

#[test]
fn before_an_arrow_or_a_pattern() {
    let php = "<?php function bump($key) { return $r->eval('return KEYS[1]', 1, $key); }\nbump('a'); LINE";
    assert_followed("php", php, &["foreach (CALL as $i => $n) {}", "$n = match (true) { CALL > 0 => 1 };"]);
    let kotlin =
        "fun bump(key: String) = r.eval(\"return KEYS[1]\", 1, key)\nfun go() {\nbump(\"a\")\nLINE\n}";
    assert_followed("kt", kotlin, &["when {\nCALL == 1L -> println(1)\n}"]);
    let csharp = "class A { object bump(string key) { return db.ScriptEvaluate(\"return KEYS[1]\", new RedisKey[] { key }); }\n\
                  object Go() { bump(\"a\"); LINE } }";
    assert_followed(
        "cs",
        csharp,
        &["return CALL switch { null => 1, _ => 2 };", "return CALL is { IsNull: false };"],
    );
}

#[test]
fn in_the_header_of_a_loop_of_rust() {
    let text =
        "fn go() { for i in Script::new(\"return ARGV[1]\").key(\"a\").arg(1).invoke(con)? { go_on(i); } }";
    assert_eq!(calls("rs", text), ["a , 1"]);
    assert_ne!(calls("rs", &text.replace("arg(1)", "arg(5.7 as i64)")), ["a , 5.7"]);
}

#[test]
fn with_an_argument_that_is_read_through_a_pointer() {
    let program = "fn bump(con: &mut Con, key: &str) { Script::new(\"return KEYS[1]\").key(key).invoke(con); }\n\
                   fn go() { bump(&mut *guard, \"a\"); bump(&mut *guard, \"b\"); }";
    assert_eq!(calls("rs", program), ["a ,", "b ,"]);
}

#[test]
fn in_a_word_list_of_ruby_or_after_a_label_of_lua() {
    let ruby = "def bump(key)\n  r.eval('return KEYS[1]', [key])\nend\nbump('a')\nLINE\n";
    assert_followed("rb", ruby, &["words = %W[x #{CALL}]"]);
    let lua = "local function bump(key) return red:eval('return KEYS[1]', 1, key) end\nbump('a')\nLINE\n";
    assert_followed("openresty", lua, &["::again:: CALL"]);
}

#[test]
fn one_that_is_passed_over_has_a_note() {
    let java = "class A { int bump(String key) { return r.eval(\"return KEYS[1]\", 1, key); }\n";
    for (tag, before, line) in [
        ("py", "def bump(key):\n  return r.eval('return KEYS[1]', 1, key)\n", "def go(n=CALL):\n  pass"),
        ("java", java, "void go() { int[] slots = new int[CALL]; } }"),
        (
            "kt",
            "fun bump(key: String) = r.eval(\"return KEYS[1]\", 1, key)\n",
            "class B { constructor() : this(CALL) }",
        ),
    ] {
        let text = before.to_owned() + &line.replace("CALL", "bump(\"b\")");
        assert_eq!(noted_lines(tag, &text, "stands where"), [before.lines().count() + 1], "{text}");
    }
}

#[test]
fn in_a_callback_it_follows_the_call_that_takes_that() {
    let text = "r.eval(S, 1, 'a', () => { r.eval(S, 1, 'b', function () { r.eval(S, 1, 'c') }) })";
    assert_eq!(calls("js", &format!("const S = 'return KEYS[1]'\n{text}")), ["a ,", "b ,", "c ,"]);
}
