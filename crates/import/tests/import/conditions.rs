//! A shell's conditions that are known only at run time.

use import::{Cause, Understood};

use crate::{answered, assert_steps, left_out, noted, read, steps_of};

fn script(lines: &str) -> String {
    format!("#!/bin/bash\n{lines}\nredis-cli dbsize")
}

fn guesses(read: &Understood) -> Vec<Option<bool>> {
    read.conditions.iter().map(|condition| condition.guess).collect()
}

#[test]
fn the_way_that_sends_or_does_not_fail_is_guessed() {
    for (lines, guess, sent) in [
        ("read -p 'Sure? ' a; if [[ $a =~ ^y ]]; then redis-cli del a; fi", true, &["del a"][..]),
        ("if [ \"$DRY\" = 1 ]; then echo dry; else redis-cli del a; fi", false, &["del a"]),
        ("[ -f seed ] && redis-cli del a", true, &["del a"]),
        ("[ -f done ] || redis-cli del a", false, &["del a"]),
        ("if [ -f a ]; then redis-cli del a; else redis-cli info; exit 1; fi", true, &["del a"]),
        ("[ -f a ] || { redis-cli info; exit 1; }", true, &[]),
        (
            "if [ \"$(redis-cli get a)\" = 1 ]; then redis-cli del a; else exit 2; fi",
            true,
            &["get a", "del a"],
        ),
    ] {
        let read = read(&script(lines));
        assert_eq!(steps_of(&read), [sent, &["dbsize"]].concat(), "{lines}");
        assert_eq!((guesses(&read), read.is_partial), (vec![Some(guess)], false), "{lines}");
    }
}

#[test]
fn no_guess_is_made_at_a_reply_or_between_two_ways_that_send() {
    for lines in [
        "if [ -f a ]; then redis-cli del a; else redis-cli del b; fi",
        "if [ -f a ]; then redis-cli del a; exit; fi",
        "if [ \"$1\" = reset ]; then redis-cli del a; fi",
        "n=$(redis-cli llen a | tr -d x); m=$((n + 1)); if [ $m -gt 1 ]; then redis-cli del a; fi",
        "f() { [ \"$1\" = 1 ] && redis-cli del a; }; f \"$(redis-cli get a)\"",
        "r=$(redis-cli get a); seen=0; if [ -n \"$r\" ]; then seen=1; fi; [ $seen = 1 ] && redis-cli del a",
        "redis-cli get a > reply; if grep -q 1 reply; then redis-cli del a; fi",
        "read r <<< \"$(redis-cli get a)\"; [ -n \"$r\" ] && redis-cli del a",
    ] {
        let text = script(lines);
        let read = read(&text);
        assert_eq!(guesses(&read), [None], "{lines}");
        assert!(!steps_of(&read).contains(&"del a".into()), "{lines}");
        assert_eq!(read.left_out[0].reason, Cause::Undecided, "{lines}");
        assert!(steps_of(&answered(&text, "if_line_2", "true")).contains(&"del a".into()), "{lines}");
    }
}

#[test]
fn an_answer_takes_the_place_of_the_guess_in_every_round() {
    let text = script("for k in a b; do [ -f $k ] && redis-cli get $k; [ -d $k ] && redis-cli del $k; done");
    assert_eq!(steps_of(&read(&text)), ["get a", "del a", "get b", "del b", "dbsize"]);
    assert_eq!(steps_of(&answered(&text, "if_line_2_2", "false")), ["get a", "get b", "dbsize"]);
    let mistyped = answered(&text, "if_line_2", "yes");
    assert_eq!(steps_of(&mistyped), ["del a", "del b", "dbsize"]);
    assert_eq!(
        (&mistyped.left_out[0].reason, mistyped.is_partial),
        (&Cause::NoAnswer("if_line_2".into()), true)
    );
}

#[test]
fn a_guess_that_cannot_be_listed_is_not_made() {
    let read = read(&script(&"[ -f a ] && redis-cli del a\n".repeat(52)));
    assert_eq!((read.conditions.len(), read.pad.steps.len()), (50, 51));
    assert_eq!(read.left_out[0].lines.to_string(), "52–53");
}

#[test]
fn what_sends_nothing_asks_nothing_and_costs_nothing() {
    for lines in [
        "if ! nc -z $REDIS_HOST 6379; then exit 1; fi",
        "for name in $(ls); do echo \"redis-cli type $name\"; done",
        "run() { eval \"$*\"; }; ls | while read f; do run gzip $f; done",
    ] {
        let read = read(&script(lines));
        let is_quiet = read.conditions.is_empty()
            && read.blanks.is_empty()
            && !read.left_out.iter().any(|it| it.is_loss());
        assert!(is_quiet, "{lines}: {read:?}");
    }
    assert_steps(&[(&script("redis-cli keys a | while read k; do echo $k; done"), &["keys a", "dbsize"])]);
}

#[test]
fn a_menu_that_may_exit_is_played_once() {
    let text = script("while true; do\nredis-cli incr a\nread c\nif [ $c = q ]; then exit; fi\ndone");
    assert_eq!(
        (steps_of(&read(&text)), noted(&text, "goes on")),
        (vec!["incr a".into(), "dbsize".into()], vec![2])
    );
}

#[test]
fn a_first_round_names_the_blank_that_it_lacks() {
    let text = script("c=1; while [ $c -ne 0 ]; do\nc=$(redis-cli scan 0 match $PATTERN)\ndone");
    assert_eq!(left_out(&text)[0], ("3".into(), Cause::Blank("PATTERN".into())));
}

/// The commands are those that MONITOR showed of redis-cli 7.4.
#[test]
fn a_scan_sends_its_first_command() {
    assert_steps(&[
        ("redis-cli --scan", &["SCAN 0 COUNT 10"]),
        ("redis-cli --scan --pattern 'a*' --count 5 -i 0.1 ignored | wc -l", &["SCAN 0 MATCH a* COUNT 5"]),
    ]);
    assert_eq!(noted("redis-cli --scan", "repeats SCAN"), [1]);
}

#[test]
fn a_variable_that_is_taken_for_the_client_is_noted() {
    assert_eq!(noted(&script("$REDIS_CMD SET a 1"), "taken to be redis-cli"), [2]);
}

#[test]
fn a_loop_that_may_not_start_is_asked_about_and_played_once() {
    let text = script("poll() { while [ $SECONDS -lt 5 ]; do \"$@\"; done; }\npoll redis-cli get a");
    assert_eq!(
        (steps_of(&read(&text)), noted(&text, "goes on")),
        (vec!["get a".into(), "dbsize".into()], vec![2])
    );
    assert_eq!(steps_of(&answered(&text, "if_line_2", "false")), ["dbsize"]);
}

#[test]
fn the_command_that_gives_a_list_is_played_though_what_takes_it_is_not() {
    for (lines, cause) in [
        ("redis-cli keys a | xargs redis-cli del", Cause::UnknownInput),
        ("redis-cli keys a | while read k; do redis-cli del $k; done", Cause::Undecided),
        ("for k in $(redis-cli keys a); do redis-cli del $k; done", Cause::Undecided),
    ] {
        let text = script(lines);
        assert_eq!(steps_of(&read(&text)), ["keys a", "dbsize"], "{lines}");
        assert_eq!(left_out(&text)[0], ("2".into(), cause), "{lines}");
    }
    let text = script("for k in $(redis-cli keys a); do redis-cli del $k; done");
    assert_eq!(steps_of(&answered(&text, "reply_line_2", "x y")), ["keys a", "del x", "del y", "dbsize"]);
}

#[test]
fn a_loop_over_files_asks_for_their_names_and_one_over_lines_reads_them() {
    let files = script("for f in *.lua; do redis-cli --eval $f; done");
    assert_eq!(left_out(&files)[0], ("2".into(), Cause::Blank("f".into())));
    assert_eq!(steps_of(&answered(&files, "f", "f.lua")), ["return 1 [] []", "dbsize"]);
    assert_steps(&[
        (
            &script("while read k v; do redis-cli set $k $v; done < pairs.txt"),
            &["set a 1", "set b 2", "dbsize"],
        ),
        (
            &script("for k in $(cat pairs.txt); do redis-cli get $k; done"),
            &["get a", "get 1", "get b", "get 2", "dbsize"],
        ),
    ]);
    let missing = |lines| read(&script(lines)).missing;
    assert_eq!(missing("while read k; do redis-cli get $k; done < absent.txt"), ["absent.txt"]);
    assert!(missing("while read k; do echo $k; done < absent.txt").is_empty());
    assert!(missing("while read k; do redis-cli get $k; done < PROD.ENV").is_empty());
}

#[test]
fn a_branch_that_sets_a_default_or_the_client_costs_nothing() {
    for lines in [
        "[ -z \"$K\" ] && K=a; redis-cli get $K",
        "if [ -n \"$1\" ]; then K=$1; else K=a; fi; redis-cli get $K",
        "if [[ -n \"${PW}\" ]]; then C=\"redis-cli -a $PW\"; else C=redis-cli; fi; $C get a",
        "C=$(command -v redis-cli); \"$C\" ${PW:+-a \"$PW\"} $TLS $MORE get a",
    ] {
        let read = read(&script(lines));
        assert_eq!(
            (steps_of(&read), guesses(&read)),
            (vec!["get a".into(), "dbsize".into()], vec![]),
            "{lines}"
        );
    }
    assert_eq!(steps_of(&answered(&script("[ -z \"$K\" ] && K=a; redis-cli get $K"), "K", "b"))[0], "get b");
    let chosen =
        read(&script("if [ -f a ]; then C='docker exec r redis-cli'; else C=redis-cli; fi; $C get a"));
    assert_eq!(
        (steps_of(&chosen), guesses(&chosen)),
        (vec!["get a".into(), "dbsize".into()], vec![Some(true)])
    );
    // Here the variable has no default, and the script would end.
    assert_steps(&[(&script("bad=0; [ -z \"$K\" ] && bad=1; [ $bad = 1 ] && exit 1"), &["dbsize"])]);
}

#[test]
fn a_plain_set_is_known_to_answer_ok() {
    let sends = |command| {
        let read = read(&script(&format!("[ \"$(redis-cli {command})\" = OK ] && redis-cli del a")));
        steps_of(&read).contains(&"del a".into())
    };
    assert_eq!(
        ["set a 1", "SET a 1 EX 5", "set a 1 NX", "set a 1 EX 0"].map(sends),
        [true, true, false, false]
    );
}

#[test]
fn a_branch_that_leaves_or_feeds_redis_cli_is_asked_about() {
    let leaves = script("for k in a; do [ -f $k ] && continue; redis-cli del $k; done");
    assert_eq!(
        (steps_of(&read(&leaves)), guesses(&read(&leaves))),
        (vec!["del a".into(), "dbsize".into()], vec![Some(false)])
    );
    assert_eq!(steps_of(&answered(&leaves, "if_line_2", "true")), ["dbsize"]);
    let optional = script("{ echo PING; [ -n \"$K\" ] && echo \"DEL $K\"; } | redis-cli");
    assert_eq!(guesses(&read(&optional)), [Some(true)]);
    let feeds = script("{ echo MULTI; [ -f a ] && echo 'DEL a'; echo EXEC; } | redis-cli");
    assert_eq!(steps_of(&read(&feeds)), ["MULTI", "DEL a", "EXEC", "dbsize"]);
    assert_eq!(steps_of(&answered(&feeds, "if_line_2", "false")), ["MULTI", "EXEC", "dbsize"]);
    assert_eq!(
        steps_of(&read(&script("C=redis-cli; [ \"$DRY\" = 1 ] && C='echo redis-cli'; $C get a")))[0],
        "get a"
    );
}

#[test]
fn a_sum_asks_for_its_variable_and_is_worked_out_in_each_round() {
    let text = script("for i in 1 2; do t=$((B + i)); redis-cli get $t; done");
    assert_eq!(steps_of(&answered(&text, "B", "5")), ["get 6", "get 7", "dbsize"]);
    assert_eq!(read(&text).blanks[0].name, "B");
}

#[test]
fn the_variable_of_a_loop_over_a_reply_is_not_known_after_it() {
    let text = script("k=a; for k in $(redis-cli keys a); do echo $k; done\nredis-cli get $k");
    assert_eq!(left_out(&text)[0], ("3".into(), Cause::Blank("k".into())));
}

#[test]
fn a_variable_that_is_taken_to_be_unset_is_noted() {
    let lines = |lines| noted(&script(lines), "doesn't set `K`");
    assert_eq!(lines("[ -z \"$K\" ] && K=a; redis-cli get $K"), [2]);
    assert_eq!(lines("redis-cli set a 1 ${K:+EX $K}"), [2]);
    assert!(lines("K=; redis-cli set a 1 ${K:+EX $K}").is_empty());
}

#[test]
fn a_function_that_is_named_for_logging_may_send() {
    let read = read(&script("log_it() { redis-cli rpush log $1; }\nif [ -f a ]; then log_it up; fi"));
    assert_eq!((guesses(&read), steps_of(&read).len()), (vec![Some(true)], 2));
}
