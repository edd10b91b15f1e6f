//! Blocks that aren't one thing of one form.

use import::Cause;

use crate::{assert_steps, left_out, noted, read, steps};

fn fenced(tag: &str, code: &str) -> String {
    format!("```{tag}\n{code}\n```\n")
}

#[test]
fn a_block_is_parted_between_a_script_and_a_client() {
    let lua = "local n = redis.call('incr', KEYS[1])\n\nreturn n";
    let java = "String s = \"return redis.call('get', KEYS[1])\";\nObject r = jedis.eval(s, 1, \"a\");";
    let (own, other) = (format!("{lua} [] []"), "return redis.call('get', KEYS[1]) [a] []");
    let called = format!("{lua} [hits] []");
    assert_steps(&[
        (&fenced("", &format!("#1. Idea\n{lua}\n\n#2.\n\n{java}")), &[&own, other]),
        (&fenced("lua", &format!("{lua}\n// In Java\n{java}")), &[&own, other]),
        (&fenced("", &format!("{java}\n\n{lua}")), &[other, &own]),
        (&fenced("", &format!("{lua}\n\nconst n = await redis.eval(script, 1, 'hits');")), &[&called]),
        // The script is in the program's string.
        (&fenced("", &format!("s = \"\"\"\n\n{lua}\n\n\"\"\"\nr.eval(s, 1, 'hits')")), &[&called]),
        (&fenced("", &format!("const s = `\n\n{lua}\n\n`;\nawait r.eval(s, 1, 'hits');")), &[&called]),
    ]);
    let commented = format!("{lua}\n\n-- r.eval(s, 1, 'hits')\n");
    assert_eq!(read(&fenced("", commented.trim())).pad.script, commented);
}

#[test]
fn a_block_ends_where_it_was_meant_to() {
    let both: &[&str] = &["SET a 1", "GET a"];
    assert_steps(&[
        ("```markdown\n# Keys\n\nWrite one:\n\n```bash\nSET a 1\n```\n\n```bash\nGET a\n```\n```\n", both),
        ("````md\n# Keys\n\nWrite one:\n\n```\nSET a 1\n```\n````\n\nRead it:\n\n```\nGET a\n```\n", both),
        ("```python\nimport os\n\n```redis\nSET a 1\nGET a\n```\n", both),
        ("```\nSET a 1```\n\nRead it:\n\n```\nGET a\n```\n", both),
    ]);
    for (fence, comment) in [("````", "--[[\n```text\nn\n```\n]]"), ("```", "-- ```text\n-- n\n-- ```")] {
        let script = format!("{comment}\nreturn redis.call('ping')\n");
        assert_eq!(read(&format!("{fence}lua\n{script}{fence}\n")).pad.script, script);
    }
}

#[test]
fn a_call_with_a_name_for_its_command_is_a_signature() {
    let real = "return redis.call('get', 'a')\n";
    for line in ["redis.call(command, key, value)", "redis.pcall('命令名称', 'key', '参数')"] {
        let page = fenced("lua", &format!("{line}\n{}", real.trim()));
        assert_eq!(read(&page).pad.script, real);
        assert_eq!(noted(&page, "how a function is called"), [2]);
    }
    for lines in [
        "local cmd, key = ARGV[1], KEYS[1]\nredis.call(cmd, key)",
        "redis.call(cmd, KEYS[1])",
        "redis.call('command', 'count')",
        "redis.pcall('no_such_command', 'key')",
    ] {
        assert_eq!(
            read(&fenced("lua", &format!("{lines}\n{}", real.trim()))).pad.script,
            format!("{lines}\n{real}")
        );
    }
}

#[test]
fn names_beside_a_line_of_syntax_are_syntax() {
    let page = |lines: &str| fenced("", lines) + &fenced("lua", "return redis.call('ping')");
    let call = "return redis.call('ping') [] []";
    let reference = page("# Load it\nSCRIPT LOAD script\nEVALSHA sha1 numkeys [key ...]");
    assert_eq!(steps(&reference), [call]);
    assert_eq!(left_out(&reference)[0].1, Cause::Synopsis);
    assert_eq!(steps(&page("SADD key member [member ...]\nSADD pets cat")), ["SADD pets cat", call]);
}

#[test]
fn what_a_long_page_would_take_for_syntax_is_noted_elsewhere() {
    for line in ["FUNCTION RESTORE <payload>", "EXPIRE a seconds"] {
        assert_eq!(noted(&format!("SET a 1\n{line}"), "how the command is written"), [2]);
    }
    for text in ["SET key value", "SET a \"<em>\"", "> SET a <em>\nOK"] {
        assert!(read(text).notes.is_empty(), "{text}");
    }
}

#[test]
fn a_command_of_cmd_on_a_file_is_no_step() {
    let lines = "redis-cli save\ncopy dump.rdb D:\\old\ndel /q dump";
    assert_steps(&[
        (&fenced("", lines), &["save"]),
        (&(fenced("", "redis> PING") + &fenced("", lines)), &["PING", "save"]),
        ("C:\\> redis-cli save\nC:\\> del dump.rdb", &["save"]),
        (&fenced("", "redis-cli save\ndel user.name"), &["save", "del user.name"]),
        (&fenced("", "redis-cli\ndel notes.txt"), &["del notes.txt"]),
        (&fenced("", "set notes.txt 1\ndel notes.txt"), &["set notes.txt 1", "del notes.txt"]),
        ("redis> del notes.txt", &["del notes.txt"]),
    ]);
}

#[test]
fn a_comment_of_another_language_is_named() {
    let page = fenced("lua", "local url = 'http://a' // 地址，不变\nreturn redis.call('get', url)");
    let understood = read(&page);
    assert!(understood.marks.is_empty() && understood.notes.len() == 1);
    assert_eq!(noted(&page, "no `//`"), [2]);
    assert!(read(&page.replace(" // ", " -- ")).notes.is_empty());
}

/// The script's own SHA1 is from Redis.
#[test]
fn a_wrong_digest_names_its_script_all_over_the_page() {
    let (wrong, other) = ("a".repeat(40), "b".repeat(40));
    let session = format!("> SCRIPT LOAD \"return 1\"\n\"{wrong}\"\n> SCRIPT EXISTS {wrong} {other}");
    let page = fenced("", &format!("EVALSHA {wrong} 1 k")) + &fenced("", &session);
    let exists = format!("SCRIPT EXISTS e0e1f9fabfc9d4800c877a703b823ac0578ff8db {other}");
    assert_eq!(steps(&page), ["return 1 [k] []", "SCRIPT LOAD \"return 1\"", &exists]);
    assert!(read(&page).missing_digests.is_empty());
    assert_eq!(read(&page.replacen(&wrong, &other, 1)).missing_digests, [other]);
}

#[test]
fn a_script_is_parted_from_a_call_right_beside_it() {
    let lua = "local n = redis.call('incr', KEYS[1])\nreturn n";
    let called = format!("{lua} [hits] []");
    assert_steps(&[
        (&fenced("lua", &format!("{lua}\njedis.eval(script, 1, \"hits\");")), &[&called]),
        (&fenced("java", &format!("{lua}\nObject n = jedis.eval(script, 1, \"hits\");")), &[&called]),
        (&fenced("", &format!("{lua}\nconst key = 'hits';\nawait redis.eval(script, 1, key);")), &[&called]),
        (&fenced("", &format!("await redis.eval(script, 1, 'hits');\n{lua}")), &[&called]),
    ]);
}

#[test]
fn a_script_inside_other_code_is_taken_out_or_noted() {
    let page = fenced("", "bump() {\n  EVAL(\n    return redis.call('incr', KEYS[1])\n  )\n}");
    assert_eq!(read(&page).pad.script.trim(), "return redis.call('incr', KEYS[1])");
    assert!(left_out(&page).iter().any(|(_, cause)| *cause == Cause::Overlooked));
    let page = fenced(
        "lua",
        "local n = redis.call('incr', KEYS[1])\nclient.eval(s, 1, 'a')\nreturn redis.call('get', 'b')",
    );
    assert_eq!(noted(&page, "another language"), [3]);
}

#[test]
fn a_command_in_a_body_may_be_pseudocode() {
    for body in [
        "on entry {\n  INCR guests\n  INCR visits\n}",
        "SET guests 0\nwhile open:\n  INCR guests\nDEL guests",
    ] {
        assert_eq!(noted(&fenced("", body), "pseudocode").len(), 1, "{body}");
    }
    assert_eq!(steps("SET a 1\nif late then\n  DEL a\nend\nGET a"), ["SET a 1", "DEL a", "GET a"]);
    assert_eq!(noted(&fenced("", "MULTI\n  INCR guests\nEXEC"), "pseudocode"), [0; 0]);
}

#[test]
fn syntax_is_told_by_more_than_the_words_key_and_value() {
    for line in
        ["RPOPLPUSH source destination", "KEYS pattern", "SET door $owner", "LPOP jobs count", "SET a b ttl"]
    {
        assert_eq!(noted(&fenced("", line), "how the command is written"), [2], "{line}");
    }
    for line in ["GET count", "SET message hi", "JSON.GET doc $.a"] {
        assert_eq!(noted(&fenced("", line), "how the command is written"), [0; 0], "{line}");
    }
    let notes = "SADD key member [member ...]\nSISMEMBER key member\nSADD pets cat";
    assert_eq!(noted(notes, "how the command is written"), [2]);
}

#[test]
fn a_del_beside_redis_cli_may_be_of_a_file() {
    assert_eq!(noted(&fenced("", "redis-cli save\ndel backup"), "for a file"), [3]);
    assert_eq!(noted(&fenced("", "redis-cli\ndel backup"), "for a file"), [0; 0]);
}

#[test]
fn what_only_looks_like_a_reply_or_an_argument_is_none() {
    assert_steps(&[
        ("```bash\nredis-cli get a\n{\n  \"apples\": 1,\n  \"pears\": 2\n}\n```", &["get a"]),
        (
            "```bash\nINFO server | grep uptime\nKEYS a* | wc -l\nRPUSH l a | b\n```",
            &["INFO server", "KEYS a*", "RPUSH l a | b"],
        ),
        ("> keys * | wc -l\n(error) ERR", &["keys * | wc -l → (error) ERR"]),
    ]);
    let syntax = "```bash\nredis-cli EVAL \"$(cat f.lua)\" [HOW_MANY] [KEYS]\nredis-cli ping\n```";
    assert_eq!((steps(syntax), left_out(syntax)), (vec!["ping".into()], vec![("2".into(), Cause::Synopsis)]));
}

#[test]
fn a_block_ends_at_its_fence_however_that_is_indented() {
    for (opener, closer) in [("      ", "     "), ("  ", ""), ("  ", " ")] {
        let text = format!(
            "- One:\n\n{opener}```\n{opener}SET a 1\n{closer}```\n\n- Two:\n\n  ```\n  GET a\n  ```\n"
        );
        assert_eq!(steps(&text), ["SET a 1", "GET a"], "{text}");
    }
    // This one has no closing fence.
    assert_eq!(steps("- One:\n\n  ```\n  SET a 1\n\nThen:\n\n```\nGET a\n```\n"), ["SET a 1", "GET a"]);
}

#[test]
fn a_blank_that_a_later_block_fills_is_not_asked_for() {
    let class = "```java\nclass Gate {\n void leave(String who, String why) { jedis.eval(\"return ARGV[1]\", 1, who, why); }\n}\n```\n";
    let read = read(&format!("{class}\n```java\nnew Gate().leave(\"ann\", why);\n```\n"));
    assert_eq!(read.blanks.iter().map(|blank| &blank.name).collect::<Vec<_>>(), ["why"]);
}

#[test]
fn a_library_without_its_first_line_is_noted() {
    let page = |start| {
        format!("Try:\n\n```lua\n{start}redis.register_function('peek', function() return 1 end)\n```\n")
    };
    assert_eq!(["", "#!lua name=a\n"].map(|start| noted(&page(start), "#!lua").len()), [1, 0]);
}

#[test]
fn lines_that_only_start_as_commands_are_neither_steps_nor_losses() {
    for block in [
        "```yaml\nlock:\n  lease: 10s   # TTL of\n```",
        "```\nZRANGE k 0 -1 WITHSCORES:\n  \"a\" → 100\n```",
        "```\n$ redis-cli -h\nredis-cli 6.0.9\n```",
        "* `SCRIPT LOAD script`: caches it",
        "```\nINFO - 连接 cache:6379\n```",
        "```\nLLEN 查看列表的大小\n```",
        "> GEORADIUS_RO 6.2.0 以后不推荐, 请改用 `GEOSEARCH` 命令",
        "```\nBITOP OR all day1 day2 ....dayN\n```",
        "```\nUsage: redis-benchmark [-h <host>] [-p <port>]\n```",
    ] {
        let read = crate::read(&format!("{block}\n\n```\nGET a\n```\n"));
        assert_eq!(crate::steps_of(&read), ["GET a"], "{block}");
        assert!(!read.left_out.iter().any(|lines| lines.is_loss()), "{block}");
    }
}

#[test]
fn a_call_of_a_text_that_is_no_script_runs_no_other_block() {
    let page =
        "```python\nr.eval(\"store(a); tell(b)\", keys=[a], args=[b])\n```\n\n```lua\nreturn KEYS[1]\n```\n";
    assert_eq!(crate::steps(page), ["return KEYS[1] [] []"]);
    assert_eq!(crate::noted(page, "doesn't read as a whole script"), [2]);
}

#[test]
fn a_method_of_a_library_s_name_calls_its_function() {
    let library = "#!lua name=shop\nredis.register_function('bump', function(keys) return keys[1] end)";
    let page = format!("```lua\n{library}\n```\n\n```js\nawait client.shop.bump(['a'], ['1']);\n```\n");
    assert_eq!(crate::steps(&page).last().unwrap(), "bump [a] [1]");
}

#[test]
fn an_old_wording_picks_no_server_that_lacks_the_command() {
    let session =
        "> EVAL \"return x\" 0\n(error) ERR Error running script (call to f_1): @user_script:1: no\n";
    assert_eq!(crate::noted(session, "6.2"), [2]);
    assert_eq!(crate::noted(&session.replace("EVAL", "EVAL_RO"), "6.2"), [0; 0]);
}

#[test]
fn a_command_in_a_transaction_is_played_though_it_has_a_name_for_a_value() {
    let page = "```\nGET a\n```\n\n```\nGET b\n```\n\n```\nMULTI\nSET a {next}\nEXEC\n```\n";
    assert_eq!(crate::steps(page)[2..], ["MULTI", "SET a {next}", "EXEC"]);
    assert_eq!(crate::noted(page, "may only show"), [11]);
}

#[test]
fn commands_under_a_heading_in_a_session_need_no_prompt() {
    let session = "127.0.0.1:6379> get a\n(nil)\n#####\nset a 1\nget a\n";
    assert_eq!(crate::steps(session), ["get a → (nil)", "set a 1", "get a"]);
}

#[test]
fn a_listed_command_may_have_its_client() {
    let page = "```\nGET a\n```\n\n1. Reset it: `redis-cli SET a 0`\n2. Start `redis-cli GET b` again\n";
    assert_eq!(crate::steps(page), ["GET a", "SET a 0"]);
}
