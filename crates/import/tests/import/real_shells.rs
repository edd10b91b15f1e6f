//! The shell that is followed, against dash and bash.

use std::process::Command;

use import::{Form, Input};
use pad::Action;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::input;

/// The words that a real shell gives each run of redis-cli, if the shell is installed and takes the script.
fn real_runs(shell: &str, script: &str) -> Option<Vec<Vec<Vec<u8>>>> {
    let prelude = "set -f; exec 3>&1; client() { printf '%s\\0' \"$@\" >&3; printf '\\1' >&3; }\n";
    let output = Command::new(shell)
        .arg("-c")
        .arg(prelude.to_owned() + &script.replace("redis-cli", "client"))
        .output()
        .ok()?;
    let words = |run: &[u8]| {
        run.split_inclusive(|&byte| byte == 0).map(|word| word[..word.len() - 1].into()).collect()
    };
    let runs = output.stdout.split_inclusive(|&byte| byte == 1).map(|run| words(&run[..run.len() - 1]));
    Some(runs.collect()).filter(|_| output.stderr.is_empty())
}

fn our_runs(script: &str) -> Vec<Vec<Vec<u8>>> {
    let read =
        Input { form: Some(Form::Shell), ..input(&format!("#!/bin/sh\n{script}")) }.read().expect(script);
    let words = |step: &pad::Step| match &step.action {
        Action::Command(line) => protocol::cli_line::split(line.as_bytes()).unwrap(),
        other => panic!("{other:?}"),
    };
    read.pad.steps.iter().map(words).collect()
}

#[test]
fn statements_run_as_in_real_shells() {
    let posix = [
        "A='x  y'; B=\"$A z\"; export C=${B}1\nredis-cli echo $A \"$B\" $C ${D:-d} ${A:-a}",
        "for i in $(seq 2 2 7) a 'b c'; do redis-cli get k$i; done",
        "i=0\nwhile [ $i -lt 3 ]\ndo\n  i=$((i + 1)) # next\n  [ $i = 2 ] && continue\n  redis-cli get $((i * (2 + 1) % 5 - -1))\ndone",
        "f() {\n  local k=$1\n  shift\n  redis-cli set \"$k\" \"$@\" $#\n  return\n  redis-cli never\n}\nf a 'b c' d; f e",
        "N=2; if [ $N -eq 1 ]; then redis-cli a; elif ! test -z \"$N\"; then redis-cli b; else redis-cli c; fi",
        "redis-cli echo \"$(cat <<-EOF\n\ta \\$b \\\\ \\c \"d\" $((1+1))\n\tEOF\n)\" `echo a  b`",
        "k=`\n  echo a\n  echo b\n`; : x:`\n  redis-cli del $k\n`",
        "redis-cli a || redis-cli b && { redis-cli c; }; until true; do redis-cli d; done\nexit\nredis-cli e",
        "redis-cli echo \"$(printf '%s-%d\\n' a 1 b 2 | tr -d '\\n')\"",
        "n=1; (n=2; exit); x=$(n=3; echo a); n=4 | true; f() { local n=5; redis-cli get $n; }; f; redis-cli set $x $n",
        "for i in 1 2; do for j in 1 2; do redis-cli get $i$j; [ $i = 1 ] && continue 2; break 2; done; redis-cli no; done",
        "f() { redis-cli set a \"$*\"; }; f b c; C='redis-cli set \"a b\" 1'; eval $C; eval n=2; IFS=,; l='a b,c'; redis-cli del $l $n",
        "l='a0 b,c'; OLD=$IFS; IFS=,; IFS=$OLD; redis-cli del $l; IFS=,; unset IFS; redis-cli del $l",
        "l='a b'; IFS=; redis-cli del $l; : ${t:=5} \"${u=a b}\"; v=${t:=6}; redis-cli set \"$u\" $t $v",
        "for w in up a.lua x1 '*' -v ''; do case $w in\n up|down) redis-cli a;;\n (*.lua) redis-cli b\n ;; [!a-w]?) redis-cli c;;\n\
         '*') redis-cli d;; -*) ;; *) redis-cli e; esac; done; p='u*'; case up in \"$p\") redis-cli f;; $p) redis-cli g;; esac",
        "p=a/b.c/d.lua; e=.lua; redis-cli del ${p%.*} ${p%%.*} ${p#*/} ${p##*/} ${p%$e} ${p%\"*\"} ${p#x} \"${p%?}\" ${p##*}",
        "up() { redis-cli ping; return $?; }; while ! up; do redis-cli no; done; if [ $? -eq 0 ]; then redis-cli a; fi",
        "redis-cli del $(printf 'a1\\nb\\n1c\\n' | grep 1); echo a | grep -q b || redis-cli a",
        "while read k v; do redis-cli set \"$k\" \"$v\"; done <<EOF\n a  1 2 \n\nb\nEOF\n\
         printf ' x\\ny' | while IFS= read -r k; do redis-cli get \"$k\"; done",
        "printf 'a, b ,,c\\nd,e,\\nf,g,h,\\ni,j,k,,\\n' | while IFS=', ' read -r x y z; do redis-cli del \"$x\" \"$y\" \"$z\"; done",
        "log() { echo a >&2; }; k=$(log 2>/dev/null; echo b); redis-cli get $k",
        "f() { read v; redis-cli set $1 $v; }; printf 'a\\nb\\n' | while read k; do echo v$k | f $k; done",
        "printf a | read k || redis-cli a; echo b | read k && redis-cli b",
        "HOME=/h; redis-cli del ~ ~/a '~' a~; set -- x 'y z'; redis-cli del \"$2\" $#",
        "set -eu; false && redis-cli a; ! true; f() { false; redis-cli b; }; if f; then false && :; fi; redis-cli c\n\
         set +e; false; redis-cli d; set -o errexit; f; redis-cli e",
    ];
    let bash = [
        "IFS=: read -r a b <<< 'x:y:z' && redis-cli set $a $b; read <<< ' p q '; redis-cli get \"$REPLY\"",
        "set -e; i=0; redis-cli a; ((i++)); redis-cli b",
        "a=x; a+=y; b+=z; l=(1 2); l+=(3 '4 5'); redis-cli del $a $b \"${l[@]}\" \"${l[*]}\"",
        "redis-cli del {a..c} {0..10..5} {10..1..4} {u}:{1,2}{x,y} {0..10} $(seq 10 -4 1)",
        "for i in {1..3} {08..10} x{a,b} {user}:1; do redis-cli get $i; done",
        "for ((i = 5; i > 0; i -= 2)); do let j=i*2; ((j++)); redis-cli get $j $[i+1]; done",
        "CLI=(redis-cli set 'a b'); \"${CLI[@]}\" $'\\x41\\t\\'\\101\\u4e2d\\q'",
        "for v in y Y n 'a b' '*' ''; do [[ $v == [yY] ]] && redis-cli a; [[ $v != *' '* && ! -z $v ]] || redis-cli b\n\
         if [[ $v = \"*\" ||\n $v == n ]]; then redis-cli c; fi; [ \"$v\" = '*' ] && redis-cli d; done",
        "set -e; [[ a == b && c == c ]] || redis-cli a; [[ a == b && c == c ]]; redis-cli b",
        "function f { [[ $1 == 'a b' ]] && redis-cli get \"$(echo -ne 'a\\tb')\"; }; f 'a b'; f c",
    ];
    for (shell, scripts) in [("sh", &posix[..]), ("bash", &posix), ("bash", &bash)] {
        for script in scripts {
            let script = format!("export LC_ALL=C.UTF-8\n{script}");
            assert_eq!(Some(our_runs(&script)), real_runs(shell, &script), "{shell}: {script}");
        }
    }
}

/// Each line is a script.
#[test]
fn arrays_parameters_and_small_programs_work_as_in_bash() {
    for line in include_str!("bash_lines.txt").lines() {
        let script = format!("export LC_ALL=C.UTF-8\n{line}");
        assert_eq!(Some(our_runs(&script)), real_runs("bash", &script), "{line}");
    }
}

const PIECES: [&str; 21] = [
    "a",
    "中",
    " ",
    "\t",
    "''",
    "' b\"\\'",
    "\"\"",
    "\"c '\"",
    "\"\\\"\\\\\\$\\n\"",
    "\\ ",
    "\\'",
    "\\\\",
    "\\\n",
    "${A}",
    "\"$A\"",
    "${E}",
    "\"$E\"",
    "$(echo \"$A\")",
    "\"$(echo ')')\"",
    "x#",
    "\"1\n2\"",
];

proptest! {
    #![proptest_config(Config { cases: 8, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn words_are_split_as_in_real_shells(
        lines in prop::collection::vec(prop::collection::vec(prop::sample::select(&PIECES[..]), 0..7), 100)
    ) {
        let lines: String = lines.iter().map(|pieces| format!("redis-cli echo {} end\n", pieces.concat())).collect();
        let script = format!("A=' p  q '; E=\n{lines}");
        for shell in ["sh", "bash"] {
            prop_assert_eq!(Some(our_runs(&script)), real_runs(shell, &script));
        }
    }
}

/// xargs runs no function, so `echo` shows what it would run.
#[test]
fn xargs_parts_its_input_as_the_real_one_does() {
    for line in
        ["seq 3 | xargs -I{} RUN set k{} {}", "echo a b c | xargs -r -n 2 RUN del", "seq 2 | xargs RUN del"]
    {
        let printed = Command::new("sh").arg("-c").arg(line.replace("RUN", "echo")).output().unwrap().stdout;
        let ours = our_runs(&line.replace("RUN", "redis-cli"));
        assert_eq!(
            ours.iter().flat_map(|run| [run.join(&b' '), b"\n".into()]).flatten().collect::<Vec<_>>(),
            printed
        );
    }
}
