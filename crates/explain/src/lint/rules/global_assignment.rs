use report::Severity;

use crate::lint::{Expr, ExprKind, Findings, Rule, Script, Stmt, StmtKind};
use crate::sandbox::Sandbox;
use crate::suggest::closest;

pub static RULE: Rule = Rule {
    name: "global-assignment",
    severity: Severity::Error,
    summary: "A variable or function lacks `local`",
    harm: "All scripts share one Lua, so Redis makes its globals and libraries read-only. Assigning to one fails \
           with \"Attempt to modify a readonly table\", which doesn't name it.",
    bad: "count = redis.call('INCR', KEYS[1])\nreturn count",
    good: "local count = redis.call('INCR', KEYS[1])\nreturn count",
    check,
};

fn check(script: &Script, findings: &mut Findings) {
    for stmt in &script.stmts {
        let StmtKind::Assign { targets, .. } = &stmt.kind else { continue };
        for target in targets.iter().map(|&target| &script[target]) {
            match &target.kind {
                ExprKind::Global(name) => report_variable(script, findings, stmt, target, name),
                ExprKind::Index { table, .. } => {
                    if let Some(library) =
                        script.path(*table).filter(|name| Sandbox::Script.fields(name).is_some())
                    {
                        findings.report(
                            target.span,
                            format!("`{library}` is read-only in Redis. Use a local instead."),
                        );
                    }
                }
                _ => {}
            }
        }
    }
}

fn report_variable(script: &Script, findings: &mut Findings, stmt: &Stmt, target: &Expr, name: &str) {
    let meant = closest(name, script.names_in_scope(target.span));
    let advice = meant.map_or("Declare it with `local`.".to_owned(), |meant| {
        format!("Declare it with `local`, or did you mean `{meant}`?")
    });
    let finding = findings
        .report(target.span, format!("`{name}` is global, and a script may not set globals. {advice}"));
    if meant.is_none() && can_declare(script, stmt) {
        let start = stmt.span.start;
        finding.fix("Add local", report::Span { start, end: start }, "local ");
    }
}

/// Whether a local declared by this assignment would reach every use of its names.
fn can_declare(script: &Script, stmt: &Stmt) -> bool {
    let StmtKind::Assign { targets, .. } = &stmt.kind else { return false };
    // Statements of a block lie side by side, so its last one ends the scope.
    let blocks = script.stmts.iter().flat_map(|outer| outer.kind.blocks());
    let mut blocks = blocks.chain(script.functions.iter().map(|function| &function.body));
    let block = blocks.find(|block| block.iter().any(|&inner| script[inner].span == stmt.span));
    let Some(&last) = block.and_then(|block| block.last()) else { return false };
    let is_function = script.text[stmt.span.start..].starts_with("function ");
    let scope = if is_function { stmt.span.start } else { stmt.span.end }..script[last].span.end;
    targets.iter().all(|&target| {
        let ExprKind::Global(name) = &script[target].kind else { return false };
        let mut uses = script.globals().filter(|(used, other)| used.id != target && other == name);
        uses.all(|(used, _)| scope.contains(&used.span.start))
    })
}

#[test]
fn declares_only_where_every_use_follows() {
    use crate::lint::testing::{fixed, flags, spares};
    assert_eq!(
        fixed(&RULE, "function f() f() end a, b = 1, 2 a = 3"),
        "local function f() f() end local a, b = 1, 2 a = 3"
    );
    for unsafe_to_fix in ["if ARGV[1] then n = 1 end return n", "n = n + 1", "local total = 0 totl = 1"] {
        assert_eq!(fixed(&RULE, unsafe_to_fix), unsafe_to_fix);
    }
    flags(&RULE, Severity::Error, &["function string.trim() end", "_G.n = 1", "KEYS = {}"]);
    spares(
        &RULE,
        &[
            "local n; n = 1; local t = {}; t.a = 1; function t.f() end; ARGV[1] = 'x'",
            "local string = {} string.a = 1",
        ],
    );
}
