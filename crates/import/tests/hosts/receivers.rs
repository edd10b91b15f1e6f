//! Methods of objects whose class isn't certain.

use super::{calls, noted_lines};

const GATE: &str = "func (g *Gate) Open(k string) { r.Eval(ctx, `return KEYS[1]`, []string{k}) }\n";

#[test]
fn a_go_variable_is_told_by_its_declaration_and_not_by_its_name() {
    for (caller, sent) in [
        ("func f() {\n g := zip.Reader()\n g.Open(\"a\")\n}", "k ,"),
        ("func f() {\n g, err := zip.Reader()\n g.Open(\"a\")\n}", "k ,"),
        ("func (g *Garage) f() {\n g.Open(\"a\")\n}", "k ,"),
        ("var g = zip.Reader()\nfunc f() {\n g.Open(\"a\")\n}", "k ,"),
        ("func (g *Gate) f() {\n g.Open(\"a\")\n}", "a ,"),
        ("func (other *Gate) f() {\n other.Open(\"a\")\n}", "a ,"),
        ("func f() {\n g, err := NewGate()\n g.Open(\"a\")\n}", "a ,"),
        (
            "func build() (*Gate, error) { return nil, nil }\nfunc f() {\n it, _ := build()\n it.Open(\"a\")\n}",
            "a ,",
        ),
    ] {
        assert_eq!(calls("go", &format!("{GATE}{caller}")), [sent], "{caller}");
    }
}

#[test]
fn a_method_that_is_made_to_be_overridden_is_noted() {
    let noted = |tag, class: &str, method: &str| {
        let program = format!(
            "{class} Gate {{ {method} void open(String k) {{ r.eval(\"return KEYS[1]\", 1, k); }} }}\n\
             class App {{ Gate gate; void f() {{ gate.open(\"a\"); }} }}"
        );
        assert_eq!(calls(tag, &program), ["a ,"], "{program}");
        noted_lines(tag, &program, "may override")
    };
    assert_eq!(noted("java", "abstract class", "public"), [2]);
    assert_eq!(noted("cs", "class", "public virtual"), [2]);
    assert_eq!(noted("java", "abstract class", "final"), [0; 0]);
    assert_eq!(noted("java", "class", "public"), [0; 0]);
    assert_eq!(noted("cs", "abstract class", "public"), [0; 0]);
}

#[test]
fn calls_on_an_object_of_no_known_class_are_noted() {
    let class = "class Gate:\n    def admit(self, k):\n        r.eval('return KEYS[1]', 1, k)\ng = build()\n";
    assert_eq!(noted_lines("py", &format!("{class}g.admit('a')\ng.admit('b')"), "How often"), [3]);
    assert_eq!(noted_lines("py", &format!("{class}time.sleep(1)\ng.admit('a')"), "may pause"), [3]);
    assert_eq!(noted_lines("py", &format!("{class}g.admit('a')"), "The pad"), [0; 0]);
}

#[test]
fn one_field_of_two_objects_may_differ() {
    let class = "class Gate:\n    def __init__(self):\n        self.id = pick()\n    def admit(self):\n        \
                 r.eval('return KEYS[1]', 1, self.id)\na = Gate()\nb = Gate()\n";
    assert_eq!(noted_lines("py", &format!("{class}a.admit()\nb.admit()"), "share a blank"), [9]);
    assert_eq!(noted_lines("py", &format!("{class}a.admit()\na.admit()"), "share a blank"), [0; 0]);
    let own = "func (g *Gate) key() string { return \"g:\" + g.id }\n\
               func (g *Gate) hit(n int) { r.Eval(ctx, `return KEYS[1]`, []string{g.key()}, n) }\n\
               func (g *Gate) Both() { g.hit(1); g.hit(2) }";
    assert_eq!(noted_lines("go", own, "share a blank"), [0; 0]);
    let go = "func (g *Gate) Open() { r.Eval(ctx, `return KEYS[1]`, []string{g.id}) }\n\
              func f() {\n a := NewGate()\n b := NewGate()\n a.Open()\n";
    assert_eq!(noted_lines("go", &format!("{go} b.Open()\n}}"), "share a blank"), [6]);
    assert_eq!(noted_lines("go", &format!("{go} a.Open()\n}}"), "share a blank"), [0; 0]);
}

#[test]
fn two_tokens_may_differ_unless_an_object_holds_them() {
    let twice = |value| format!("r.eval('return ARGV[1]', 0, {value})\n").repeat(2);
    assert_eq!(noted_lines("js", &twice("getToken()"), "share a blank"), [2]);
    assert_eq!(noted_lines("js", &twice("lock.getToken()"), "share a blank"), [0; 0]);
}

#[test]
fn a_class_has_the_script_of_its_base() {
    let class = |name: &str, key: &str| {
        format!(
            "class {name}Text:\n  LUA = 'return KEYS[1] .. \"{name}\"'\nclass {name}({name}Text):\n  def go(self):\n    r.eval(self.LUA, 1, '{key}')\n"
        )
    };
    let found = crate::read_with("py", &(class("Up", "a") + &class("Down", "b")), &[]);
    assert_eq!(found.calls.iter().map(|call| call.script).collect::<Vec<_>>(), [0, 1]);
}
