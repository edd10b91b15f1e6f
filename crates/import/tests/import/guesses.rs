//! Texts that can be meant in two ways. The pad has one of them, and a message says so.

use import::Cause;

use crate::{assert_steps, left_out, noted, read, steps};

#[test]
fn a_run_that_fails_on_an_error_is_taken_to_succeed() {
    let script = "#!/bin/sh\nredis-cli -e ping || exit\nredis-cli -e incr n || redis-cli set n 0";
    assert_eq!(steps(script), ["ping", "incr n"]);
    assert_eq!(noted(script, "With -e"), [3]);
}

/// The values are those of dash 0.5 and bash 5.
#[test]
fn the_echo_of_sh_reads_escapes() {
    let script = "#!/bin/sh\necho 'Filling\\n'\necho 'SET a 1\\nGET a' | redis-cli";
    assert_eq!(steps(script), ["SET a 1", "GET a"]);
    assert_eq!(noted(script, "escapes"), [3]);
    assert!(noted(&script.replace("echo", "echo -e"), "escapes").is_empty());
    assert_steps(&[
        ("#!/usr/bin/env sh\necho 'SET a \\x41\\101\\0101\\cB' | redis-cli", &[r#"SET a "\\x41AA""#]),
        ("#!/bin/bash\necho -e 'SET a \\x41\\101\\0101\\cB' | redis-cli", &[r#"SET a "A\\101A""#]),
        ("$ sh -c \"echo 'GET a\\nGET b' | redis-cli\"", &["GET a", "GET b"]),
        ("#!/bin/bash\necho 'GET a\\nb' | redis-cli", &[r#"GET "a\\nb""#]),
    ]);
}

#[test]
fn an_alias_of_the_client_holds_but_in_a_bash_script() {
    let lines = "alias redis-cli='redis-cli -n 2'\nredis-cli get a";
    for start in ["", "#!/bin/sh\n", "#!/bin/bash\nshopt -s expand_aliases\n"] {
        assert_eq!(steps(&format!("{start}{lines}")), ["SELECT 2", "get a"], "{start}");
    }
    assert_eq!(steps(&format!("#!/bin/bash\n{lines}")), ["get a"]);
    for end in ["\\redis-cli get b", "sh -c 'redis-cli get b'", "unalias redis-cli\nredis-cli get b"] {
        assert_eq!(steps(&format!("#!/bin/sh\n{lines}\n{end}"))[2..], ["SELECT 0", "get b"], "{end}");
    }
}

#[test]
fn the_client_gets_the_input_of_its_alias_or_function() {
    for wrapper in ["alias redis-cli='redis-cli -p 7000'", "redis-cli() { command redis-cli \"$@\"; }"] {
        let script = |line: &str| format!("#!/bin/sh\n{wrapper}\n{line}\nredis-cli ping");
        assert_eq!(steps(&script("echo 'GET a' | redis-cli")), ["GET a", "ping"]);
        assert_eq!(steps(&script("redis-cli < commands.txt"))[0], "SET a 1");
        assert_eq!(steps(&script("echo 'return 1' | redis-cli --eval /dev/stdin"))[0], "return 1 [] []");
        assert_eq!(left_out(&script("generate | redis-cli --pipe"))[0].1, Cause::UnknownInput);
    }
}

#[test]
fn a_bare_comma_in_powershell_is_noted_and_can_be_quoted() {
    let session = "PS C:\\> redis-cli --eval f.lua k , a";
    let fixed = import::apply(session, read(session).notes.iter().flat_map(|note| &note.fix));
    assert_eq!(fixed, "PS C:\\> redis-cli --eval f.lua k ',' a");
    assert_eq!(steps(session), steps(&fixed));
    assert!(read(&fixed).notes.is_empty() && read("$ redis-cli --eval f.lua k , a").notes.is_empty());
}

#[test]
fn a_page_s_command_with_names_for_values_is_noted() {
    let notes = |block: &str| noted(&format!("```\nPING\n{block}\n```"), "`value`");
    for block in ["LPUSH list value", "SET key 1\nGET key", "SET lock random_value NX", "HGET user 字段"] {
        assert_eq!(notes(block), [3], "{block}");
    }
    for block in ["redis> SET key value\nOK", "SET my_key value1", "SET a \"some value here\""] {
        assert!(notes(block).is_empty(), "{block}");
    }
    assert!(read("SET key value\nGET key").notes.is_empty());
}

#[test]
fn a_signature_is_left_out_of_a_script() {
    let page = "```lua\n-- Any command:\nredis.call('name', 'key', ...)\nreturn redis.call('get', 'a')\n```";
    assert_eq!(steps(page), ["-- Any command:\nreturn redis.call('get', 'a') [] []"]);
    assert_eq!(noted(page, "`...`"), [3]);
    assert_eq!(
        left_out("```lua\nredis.call(name, ...)\nreturn KEYS[1]\n```"),
        [("2".into(), Cause::Synopsis)]
    );
    assert_eq!(left_out("SUBSCRIBE news [more]...\nPING"), [("1".into(), Cause::Synopsis)]);
    for script in [
        "local function send(...)\nredis.call(...)\nend\nsend('ping')",
        "redis.log(redis.LOG_NOTICE, '(wait...)')\nreturn redis.call('ping')",
    ] {
        assert_eq!(steps(&format!("```lua\n{script}\n```")), [format!("{script} [] []")]);
    }
}

#[test]
fn a_shell_script_that_a_page_runs_is_mentioned() {
    let page = |tag: &str, line: &str| format!("```{tag}\n{line}\n```\n```\nGET a\n```");
    for line in ["./fill.sh a", "$ ./fill.sh a", "sudo bash -x tools/seed.sh", "cd tools && ./seed.sh"] {
        for tag in ["", "sh"] {
            assert_eq!(noted(&page(tag, line), "shell script"), [2], "{tag} {line}");
        }
    }
    assert!(noted(&page("sh", "chmod +x ./fill.sh\nfill.sh"), "shell script").is_empty());
    assert_eq!(steps("$ ./fill.sh a\n$ redis-cli get a"), ["set a 1", "get a"]);
}

#[test]
fn a_call_of_eval_is_a_client_s() {
    assert_steps(&[
        (
            "redis.call(\"EVAL\", \"return redis.call('get', KEYS[1])\", 1, \"k\")",
            &["return redis.call('get', KEYS[1]) [k] []"],
        ),
        ("// Once\nredis.call(\n  'eval',\n  'return 1',\n  0\n);", &["return 1 [] []"]),
        ("```lua\nredis.call('eval', 'return 1', 0)\n```", &["redis.call('eval', 'return 1', 0) [] []"]),
        ("return redis.call('eval', 'return 1', 0)", &["return redis.call('eval', 'return 1', 0) [] []"]),
    ]);
}

#[test]
fn a_session_without_its_line_breaks_is_a_loss() {
    for line in [
        "127.0.0.1:6379> SET a 1 OK 127.0.0.1:6379> GET a \"1\"",
        "redis> DEL a (integer) 1",
        "> SET a 1 OK > GET a",
        "redis> GET a \"1\" redis>",
        "$ redis-cli set a 1 OK $ redis-cli get a",
    ] {
        assert_eq!(left_out(&format!("redis> PING\n{line}")), [("2".into(), Cause::RunTogether)]);
    }
    assert_steps(&[
        ("redis> SET a \"redis> (nil)\"\nredis> DEL a  # (integer) 1", &["SET a \"redis> (nil)\"", "DEL a"]),
        ("redis> RPUSH menu File>Save a=>set", &["RPUSH menu File>Save a=>set"]),
    ]);
    let log = "1.0 [0 a:1] \"ping\"\n1.1 [0 a:1] \"get\" \"x\"1.2 [0 a:1] \"get\" \"y\"";
    assert_eq!(left_out(log), [("2".into(), Cause::RunTogether)]);
}

#[test]
fn a_prompt_of_another_connection_is_noted() {
    let notes = |session: &str| noted(session, "prompt changes");
    assert_eq!(notes("one> WATCH a\ntwo> SET a 1\none> MULTI"), [2]);
    assert_eq!(notes("127.0.0.1:6379> SET a 1\n127.0.0.1:6380> GET a"), [2]);
    assert_eq!(notes("box:6379> MULTI\nbox:6379(TX)> INCR a\nbox:6379> GET a"), [3]);
    let one =
        "localhost:6379> MULTI\n127.0.0.1:6379(TX)> EXEC\n127.0.0.1:6379[2]> GET a\nredis> GET a\n> GET a";
    assert!(notes(one).is_empty() && notes("shop:0>GET a\nshop:1>GET a").is_empty());
}

#[test]
fn a_value_s_angle_bracket_is_no_prompt() {
    for line in ["SORT l BY w_*->type", "XREADGROUP GROUP g c STREAMS s >", "SET page <b>get</b>"] {
        assert_eq!(steps(&format!("redis> {line}")), [line]);
    }
}

#[test]
fn a_script_s_run_in_a_block_of_something_else_is_a_loss() {
    let page =
        "```\nPING\n```\n```text\nRun it like this:\n    ```\n    redis-cli --eval f.lua k , 1\n    ```\n```";
    assert_eq!(left_out(page)[0], ("7".into(), Cause::Overlooked));
}

#[test]
fn what_a_page_only_sketches_is_listed_and_not_played() {
    let blocks = "```\nPING\n```\n".repeat(2);
    for (sketch, line, cause) in [
        ("```\nFUNCTION LIST\nFUNCTION RESTORE <payload>\n```", "9", Cause::Synopsis),
        ("```\nFUNCTION LIST\nFUNCTION LOAD \"#!lua name=shop\\n ...\"\n```", "9", Cause::CutOff),
        ("```\nFUNCTION LIST\n```\n`FLUSHDB`", "10", Cause::Overlooked),
    ] {
        let page = format!("{blocks}{sketch}");
        assert_eq!(steps(&page), ["PING", "PING", "FUNCTION LIST"]);
        assert_eq!(left_out(&page), [(line.into(), cause)]);
    }
    assert_steps(&[
        ("EVAL \"return ...\" 0", &["return ... [] []"]),
        ("```lua\nreturn 1\n\n-- or\nreturn 2\n```", &["return 1 [] []", "-- or\nreturn 2 [] []"]),
    ]);
}

#[test]
fn a_line_that_may_be_several_commands_is_noted() {
    for line in ["SET a 1 GET b", "SET a \"x y\" TTL b", "set a 1; get b", "lpush l x lpush l y"] {
        assert_eq!(noted(&format!("PING\n{line}"), "several commands"), [2], "{line}");
    }
    for line in [
        "SET a 1 GET",
        "SET a 1 GET NX",
        "SET a \"GET a\"",
        "SORT l GET w_*",
        "BITFIELD b SET u8 0 1 GET u8 0",
        "SCAN 0 TYPE hash",
        "COMMAND GETKEYS SET a 1",
        "HSET user name ann role admin",
        "> RPUSH verbs x GET y\n(integer) 3",
    ] {
        assert!(noted(line, "several commands").is_empty(), "{line}");
    }
    let page = |line: &str| format!("{line}\n\n```\nPING\n```");
    assert_eq!(left_out(&page("MULTI INCRBY a 1 EXEC"))[0].1, Cause::Overlooked);
    assert_eq!(left_out(&page("GET and SET work alike"))[0].1, Cause::Prose);
}

/// The values are those of zsh 5.9.
#[test]
fn the_echo_of_zsh_reads_escapes() {
    let line = "echo 'GET a\\nGET b' | redis-cli";
    assert_steps(&[
        (&format!("#!/usr/bin/env zsh\n{line}"), &["GET a", "GET b"]),
        (&format!("$ zsh -c \"{line}\""), &["GET a", "GET b"]),
        ("#!/bin/zsh\necho 'SET a \\x41\\101\\0101\\cB' | redis-cli", &[r#"SET a "A\\101A""#]),
        ("#!/bin/zsh\necho -E 'GET a\\nb' | redis-cli", &[r#"GET "a\\nb""#]),
    ]);
    assert_eq!(noted(&format!("% {line}"), "In zsh"), [1]);
    for text in
        [format!("#!/bin/bash\n{line}"), format!("$ bash -c \"{line}\""), line.replace("echo", "echo -e")]
    {
        assert!(read(&text).notes.is_empty(), "{text}");
    }
}

#[test]
fn the_tests_of_the_benchmark_are_noted() {
    let script = |line: &str| format!("#!/bin/bash\nredis-cli ping\n{line}");
    for line in
        ["redis-benchmark -q", "RUN='redis-benchmark -t set'; eval $RUN", "ssh box 'redis-benchmark -t get'"]
    {
        assert_eq!(noted(&script(line), "built-in tests"), [3], "{line}");
    }
    for line in ["redis-benchmark --help", "redis-benchmark -n 5 incr n", "which redis-benchmark"] {
        assert!(noted(&script(line), "built-in tests").is_empty(), "{line}");
    }
}

#[test]
fn a_shell_file_that_a_sentence_runs_is_noted() {
    let page = |code: &str| format!("See `{code}` first.\n\n```\nGET a\n```");
    assert_eq!(noted(&page("bash seed.sh"), "shell script"), [1]);
    assert!(read(&page("seed.sh")).notes.is_empty() && read(&page("chmod +x ./seed.sh")).notes.is_empty());
}

#[test]
fn a_no_break_space_is_marked_in_another_shell_and_in_an_error() {
    for text in [
        "ssh box \"redis-cli get a\"",
        "sh -c 'redis-cli set a 1'",
        "RedisException: ERR no. command: (EVAL), params: [return KEYS[1], 1, a, b]",
        "\"ERR no. command: CommandData [command=(EVAL), params=[return KEYS[1], 1, a, b], codec=c]\"",
    ] {
        for copied in
            [text.replace(' ', "\u{a0}"), text.replace(" \"", "\u{a0}\"").replace(" b]", "\u{a0}b]")]
        {
            assert_eq!(steps(&copied), steps(text));
            assert_eq!(crate::mended(&copied), text);
        }
    }
    assert_eq!(crate::mended("ssh box “redis-cli get a”"), "ssh box \"redis-cli get a\"");
    for text in [
        "ssh box \"redis-cli set a 'x\u{a0}y'\"",
        "RedisException: ERR no. command: (EVAL), params: [return KEYS[1], 1, x\u{a0}y]",
    ] {
        assert_eq!(crate::mended(text), text);
    }
}

#[test]
fn a_branch_that_only_looks_for_the_client_is_no_loss() {
    let cause = |text: String| crate::try_read(&text).unwrap_err().cause;
    let posix = |test: &str| cause(format!("#!/bin/bash\nif {test}; then\n  echo 'No redis-cli'\nfi"));
    let powershell = |test: &str| {
        cause(format!(
            "param($a)\n$cli = Get-Command redis-cli\nif (-not {test}) {{\n  Write-Host 'No redis-cli'\n}}"
        ))
    };
    for test in ["[ -z \"$(which redis-cli)\" ]", "! which redis-cli >/dev/null 2>&1"] {
        assert_eq!(posix(test), Cause::NoCommands, "{test}");
    }
    for test in ["$cli", "(Get-Command redis-cli)"] {
        assert_eq!(powershell(test), Cause::NoCommands, "{test}");
    }
    assert_eq!(powershell("(redis-cli llen a) % 2"), Cause::Undecided);
    let sends = "#!/bin/bash\nwhile pgrep job; do\n  echo \"$(echo PING | redis-cli)\"\ndone";
    assert_eq!(steps(sends), ["PING"]);
}

#[test]
fn an_unknown_program_is_taken_to_run_the_client_that_it_is_given() {
    let script = |line: &str| format!("#!/bin/bash\n{line}\nredis-cli dbsize\n");
    for line in
        ["retry 3 redis-cli -p 1 del a", "nerdctl exec box redis-cli del a", "su redis -c 'redis-cli del a'"]
    {
        assert_eq!(steps(&script(line)), ["del a", "dbsize"], "{line}");
        assert_eq!(crate::noted(&script(line), "is taken to run"), [2], "{line}");
    }
    for line in [
        "log_info redis-cli del a",
        "echo redis-cli del a",
        "require redis-cli jq sort",
        "apt install redis-cli time",
    ] {
        assert_eq!(steps(&script(line)), ["dbsize"], "{line}");
    }
}

#[test]
fn a_run_that_is_hidden_in_another_program_is_a_loss() {
    for line in [
        "seq 3 | xargs -I{} bash -c 'fill {}'",
        "find . -exec redis-cli del {} \\;",
        "awk 'BEGIN { system(\"redis-cli del a\") }'",
    ] {
        let text = format!("#!/bin/bash\nfill() {{ redis-cli set $1 1; }}\n{line}\nredis-cli dbsize\n");
        assert_eq!(crate::left_out(&text), [("3".into(), Cause::Undecided)], "{line}");
    }
}
