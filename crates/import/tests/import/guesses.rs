//! Texts that can be meant in two ways. The pad has one of them, and a message says so.

use crate::{assert_steps, noted, steps};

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
}
