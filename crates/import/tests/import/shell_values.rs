//! A shell script's values that are known only at run time: its arguments, and what programs print.

use import::Cause;

use crate::{answered, noted, read, steps, steps_of, try_read};

fn script(lines: &str) -> String {
    format!("#!/bin/bash\n{lines}\n")
}

fn blanks(lines: &str) -> Vec<String> {
    read(&script(lines)).blanks.into_iter().map(|blank| blank.name).collect()
}

#[test]
fn one_value_for_an_output_that_is_read_again_has_a_note() {
    for (lines, name, notes) in [
        ("for i in 1 2; do redis-cli get $(date +%s); done", "date", 1),
        ("for i in 1 2; do id=$(uuidgen); redis-cli get $id; done", "id", 1),
        ("redis-cli set $RANDOM $RANDOM", "RANDOM", 1),
        ("id=$(uuidgen); for i in 1 2; do redis-cli get $id; done", "id", 0),
    ] {
        let read = answered(&script(lines), name, "7");
        assert_eq!(read.notes.iter().filter(|note| note.text.contains("anew")).count(), notes, "{lines}");
    }
}

#[test]
fn all_arguments_are_asked_for_where_their_number_matters() {
    for (lines, sent) in [
        ("f() { k=$1; shift; for v; do redis-cli set $k \"$v\"; done; }; f \"$@\"", &["set a \"b c\""][..]),
        ("shift; redis-cli get \"$1\"", &["get \"b c\""]),
        ("f() { redis-cli del \"$3\" $#; }; f x \"$@\"", &["del \"b c\" 3"]),
        ("if [ $# = 2 ]; then redis-cli del \"${@:2}\"; else redis-cli dbsize; fi", &["del \"b c\""]),
    ] {
        assert_eq!(blanks(lines), ["@"], "{lines}");
        assert_eq!(steps_of(&answered(&script(lines), "@", "a 'b c'")), sent, "{lines}");
    }
}

#[test]
fn a_function_that_is_handed_the_arguments_takes_its_defaults() {
    assert_eq!(steps(&script("main() { redis-cli set ${1:-a} ${2:-1}; }; main \"$@\"")), ["set a 1"]);
}

#[test]
fn every_blank_has_a_name_that_can_be_filled() {
    assert_eq!(blanks("redis-cli set ${$} ${!}"), ["$", "!"]);
    assert_eq!(blanks("redis-cli del $(redis-cli keys $p)"), ["p"]);
}

#[test]
fn a_command_that_gives_another_its_words_or_its_input_is_played() {
    for lines in [
        "redis-cli del $(redis-cli keys a)",
        "case $(redis-cli keys a) in\n a) redis-cli del a;; esac",
        "while read k; do redis-cli del $k; done < <(redis-cli keys a)",
    ] {
        let read = read(&script(lines));
        assert_eq!(steps_of(&read), ["keys a"], "{lines}");
        assert!(read.left_out.iter().any(|lines| lines.is_loss()), "{lines}");
    }
}

#[test]
fn a_break_that_is_not_followed_ends_only_its_own_loop() {
    let text = script("for i in 1 2; do\nfor j in 1 2; do redis-cli get $i$j; pgrep a && break; done\ndone");
    assert_eq!(steps(&text), ["get 11", "get 21"]);
    assert_eq!(noted(&text, "goes on"), [3]);
    assert_eq!(steps(&text.replace("break", "break 2")), ["get 11"]);
}

#[test]
fn a_script_that_takes_the_shell_s_place_is_followed() {
    assert_eq!(steps(&script("exec ./fill.sh a\nredis-cli get b")), ["set a 1"]);
}

#[test]
fn commands_that_never_run_are_named_as_the_cause() {
    let error = try_read(&script("CLI=redis-cli; probe() {\n  $CLI get a\n}")).unwrap_err();
    assert_eq!((error.line, error.cause), (Some(3), Cause::NothingReached));
}

#[test]
fn a_script_that_sends_nothing_without_arguments_asks_for_them() {
    for (lines, given) in [
        (
            "W=0\nwhile [ $# -gt 0 ]; do case $1 in -w) W=1;; esac; shift; done\nif [ $W = 1 ]; then redis-cli del a; fi",
            "-w",
        ),
        ("main() {\ncase ${1:-help} in wipe)\nredis-cli del a;; esac\n}\nmain \"$@\"", "wipe"),
    ] {
        assert_eq!(blanks(lines), ["@"], "{lines}");
        assert_eq!(steps_of(&answered(&script(lines), "@", given)), ["del a"], "{lines}");
    }
}

#[test]
fn the_arms_of_a_case_that_send_are_named() {
    let text = script(
        "f() { redis-cli del a; }\ncase $1 in wipe|w) f;; help) echo a;; size) redis-cli dbsize;; esac",
    );
    assert_eq!(noted(&text, ": `wipe`, `size`."), [3]);
}

#[test]
fn a_sum_of_a_variable_that_is_named_for_redis_sends_nothing() {
    let read =
        read(&script("redis_n=$(redis-cli get a)\nif [ -n \"$redis_n\" ]; then n=$((redis_n / 60)); fi"));
    assert_eq!((read.conditions.len(), read.left_out.iter().any(|lines| lines.is_loss())), (0, false));
}

#[test]
fn a_variable_that_a_reference_names_is_no_longer_known() {
    assert_eq!(blanks("f() { local -n r=$1; r=5; }; n=1; f n; redis-cli get $n"), ["n"]);
}

#[test]
fn a_blank_that_names_a_function_is_asked_for() {
    for (line, name, given) in [("\"$@\"", "@", "do_wipe"), ("do_$1", "1", "wipe")] {
        let lines = format!("do_wipe() {{ redis-cli del a; }}\n{line}");
        assert_eq!(blanks(&lines), [name]);
        assert_eq!(steps_of(&answered(&script(&lines), name, given)), ["del a"]);
    }
}

#[test]
fn a_skipped_assignment_leaves_a_variable_whose_name_only_ends_alike() {
    assert_eq!(steps(&script("R=a\nif [ -f x ]; then DIR=b; fi\nredis-cli get $R")), ["get a"]);
}

#[test]
fn each_line_s_output_has_a_blank_of_its_own() {
    assert_eq!(blanks("redis-cli get $(jq .a f)\nredis-cli get $(jq .b f)"), ["jq_line_2", "jq_line_3"]);
}

#[test]
fn a_loop_that_waits_is_taken_to_find_what_it_waits_for() {
    let poll = "up() {\nfor i in 1 2; do\n  if [ -f a ]; then return 0; fi\n  sleep 1\ndone\nreturn 1\n}";
    let text = script(&format!("{poll}\nup || exit 1\nredis6-cli get a"));
    assert_eq!(steps(&text), ["get a"]);
    assert_eq!(steps_of(&answered(&text, "if_line_4", "false")), [""; 0]);
    // A loop that sends is there for that.
    assert_eq!(steps(&text.replace("sleep 1", "redis-cli get $i; sleep 0")), ["get 1", "get 2"]);
}

#[test]
fn arguments_whose_quotes_do_not_pair_up_have_a_note() {
    for (given, notes) in [("it's a", 1), ("its a", 0)] {
        let read = answered(&script("redis-cli del \"$@\""), "@", given);
        assert_eq!(read.notes.iter().filter(|note| note.text.contains("pair up")).count(), notes, "{given}");
    }
}
