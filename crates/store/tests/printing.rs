//! The expected lines are what redis-cli 8.8.0 prints for the same replies.

use store::Reply::{self, Array, Boolean, Double, Integer, Map, Null, Set, Status, Verbatim};
use store::{Protocol, cli};

#[test]
fn nested_arrays_line_up() {
    let mut items = vec![Integer(1), Array(vec![Reply::bulk("a"), Array(vec![])])];
    items.extend((3..=8).map(Integer));
    items.extend([Status("fine".into()), Array(vec![Null, Reply::error("E x")])]);
    let lines = [
        " 1) (integer) 1",
        r#" 2) 1) "a""#,
        "    2) (empty array)",
        " 3) (integer) 3",
        " 4) (integer) 4",
        " 5) (integer) 5",
        " 6) (integer) 6",
        " 7) (integer) 7",
        " 8) (integer) 8",
        " 9) fine",
        "10) 1) (nil)",
        "    2) (error) E x",
    ];
    assert_eq!(cli::print(&Array(items), Protocol::Resp2), lines.join("\n"));
}

#[test]
fn resp3_kinds_have_their_own_marks() {
    let under_k = |value| Map(vec![(Reply::bulk("k"), value)]);
    let items = vec![
        under_k(Array(vec![Integer(1), Integer(2)])),
        under_k(Array(vec![Set(vec![Reply::bulk("m")])])),
        under_k(Map(vec![(Integer(1), Integer(1)), (Integer(2), Integer(1))])),
        Map(vec![]),
        Set(vec![]),
        Boolean(true),
        Double(1.5),
        Verbatim { format: *b"txt", text: "hi".into() },
    ];
    let lines = [
        r#"1) 1# "k" => "#,
        "      1) (integer) 1",
        "      2) (integer) 2",
        r#"2) 1# "k" => 1) 1~ "m""#,
        r#"3) 1# "k" => "#,
        "      1# (integer) 1 => (integer) 1",
        "      2# (integer) 2 => (integer) 1",
        "4) (empty hash)",
        "5) (empty set)",
        "6) (true)",
        "7) (double) 1.5",
        "8) hi",
    ];
    assert_eq!(cli::print(&Array(items), Protocol::Resp3), lines.join("\n"));
}

#[test]
fn a_long_double_keeps_its_digits_on_the_wire() {
    // As Redis 8.8.0 sends INCREX's result.
    let reply = Reply::LongDouble("0.62345678901234568".into());
    for (protocol, expected) in
        [(Protocol::Resp2, "$19\r\n0.62345678901234568\r\n"), (Protocol::Resp3, ",0.62345678901234568\r\n")]
    {
        let mut wire = Vec::new();
        store::resp::encode(&reply, protocol, &mut wire);
        assert_eq!(wire, expected.as_bytes());
    }
}
