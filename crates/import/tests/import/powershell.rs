//! PowerShell's statements. In `statements.ps1`, each script ends with the commands that PowerShell 7.6 sent for it.

use std::process::Command;

use import::{Cause, Form, Input};
use protocol::cli_line;

use crate::{input, left_out, read, steps, steps_of};

fn scripts() -> impl Iterator<Item = (&'static str, Vec<&'static str>)> {
    let sent =
        |script: &'static str| script.lines().filter_map(|line| line.strip_prefix("# sends ")).collect();
    include_str!("statements.ps1").split("\n\n").map(move |script| (script, sent(script)))
}

#[test]
fn statements_run_as_in_powershell() {
    for (script, sent) in scripts() {
        assert_eq!(steps(script), sent, "{script}");
        let chosen = Input { form: Some(Form::PowerShell), ..input(script) }.read().unwrap();
        assert!(
            chosen.conditions.is_empty() && !chosen.left_out.iter().any(|lines| lines.is_loss()),
            "{chosen:?}"
        );
    }
}

#[test]
#[ignore = "needs pwsh"]
fn powershell_sends_what_is_recorded() {
    let client = "function redis-cli { if ($args.Count -eq 0) { $input | % { [Console]::WriteLine(($_ -replace ' ', \"`t\")) } }
        else { [Console]::WriteLine(@($args | % { $_ } | ? { $null -ne $_ }) -join \"`t\") }; $global:LASTEXITCODE = 0
        if ($args[0] -eq 'ping') { 'PONG' } }; function Write-Host {}";
    for (script, sent) in scripts() {
        let output =
            Command::new("pwsh").args(["-NoProfile", "-Command", &format!("{client}\n{script}")]).output();
        let output = String::from_utf8(output.unwrap().stdout).unwrap();
        let line = |run: &str| {
            run.split('\t').map(|word| cli_line::word(word.as_bytes())).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(output.lines().map(line).collect::<Vec<_>>(), sent, "{script}");
    }
}

#[test]
fn a_member_of_a_value_is_a_blank() {
    for (word, blank) in
        [("$k.Length", "k_Length"), ("$k[0]", "k_0"), ("$k.Trim('a').ToUpper()", "k_Trim_ToUpper")]
    {
        let read = read(&format!("$k = 'ab'\nredis-cli get {word}\nredis-cli get \"$k.Length\""));
        assert_eq!((steps_of(&read), &*read.blanks[0].name), (vec!["get ab.Length".into()], blank));
    }
}

#[test]
fn what_is_not_read_costs_only_itself() {
    for line in [
        "[Console]::Write((redis-cli get a))",
        "do { redis-cli get a } until ($b)",
        "f 1,2",
        "$t = Measure-Command { redis-cli incr a }",
        "$b = { f a }",
        "$r = @{ a = (redis-cli get a) }",
        "$all.Add((redis-cli get a))",
        "Start-Process redis-cli -ArgumentList 'get','a'",
        "foreach ($c in @(@('get', 'a'), @('get', 'b'))) { redis-cli @c }",
        "$all | % { redis-cli del $_ }",
    ] {
        let text = format!(
            "function f($a) {{ redis-cli del $a }}\ntry {{\n  {line}\n  redis-cli dbsize\n}} catch {{}}"
        );
        assert_eq!(steps(&text), ["dbsize"], "{line}");
        assert_eq!(left_out(&text)[0], ("3".into(), Cause::Undecided), "{line}");
    }
}

#[test]
fn a_condition_on_a_reply_is_asked_and_another_is_guessed() {
    let guess = |condition| {
        let read = read(&format!("$r = redis-cli get a\nif ({condition}) {{ redis-cli del a }}"));
        read.conditions.iter().map(|condition| condition.guess).collect::<Vec<_>>()
    };
    assert_eq!(["$r", "$r.Count -gt 0", "[string]::IsNullOrEmpty($r)"].map(guess), [[None]; 3]);
    assert_eq!(["Test-Path a", "$env:RESET -eq 1"].map(guess), [[Some(true)]; 2]);
}

#[test]
fn a_value_that_is_not_followed_is_a_blank_of_its_own() {
    for (text, blanks) in [
        ("$id = 'a'\nredis-cli get \"u:$id:name\"", &["id:name"][..]),
        ("$a = $b = 0\nredis-cli set $a $b", &["a", "b"]),
        ("$p = 'a'\nredis-cli get ($p + 'b')\nredis-cli get ($p + 'c')", &["output_line_2", "output_line_3"]),
    ] {
        assert_eq!(read(text).blanks.iter().map(|blank| &blank.name).collect::<Vec<_>>(), blanks);
    }
}

#[test]
fn a_list_for_a_function_that_a_value_names_is_a_loss() {
    let text = "function Put($k, $v) { redis-cli rpush $k $v }\n$f = 'Put'; $l = 'a', 'b'\n& $f k $l\nredis-cli dbsize";
    assert_eq!(left_out(text), [("3".into(), Cause::ShellSyntax)]);
}
