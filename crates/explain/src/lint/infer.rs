//! Follows types through a script in one pass. Whatever it can't follow becomes unknown, which silences rules.

use std::collections::{BTreeMap, BTreeSet};

use report::Span;
use store::Protocol;

use super::tree::*;
use super::{Kinds, Type, replies};

pub fn infer(script: &mut Script) {
    let setresp: Vec<_> =
        script.calls().filter(|call| call.path == "redis.setresp").map(|call| call.expr).collect();
    let mut inference = Inference {
        script,
        types: vec![Type::UNKNOWN; script.exprs.len()],
        tested: BTreeSet::new(),
        altered: altered_tables(script),
        entry_points: script.entry_points(),
        setresp,
        state: State { locals: BTreeMap::new(), protocol: None, reachable: true },
    };
    inference.function(FunctionId::MAIN);
    let Inference { types, tested, .. } = inference;
    script.tested = tested;
    for (expr, ty) in script.exprs.iter_mut().zip(types) {
        expr.ty = ty;
    }
}

/// The names of the tables that are written to or handed to the script's own functions, and of their aliases.
fn altered_tables(script: &Script) -> BTreeSet<&str> {
    let assigned = script.exprs.iter().filter_map(|expr| match expr.kind {
        ExprKind::Index { table, .. } if expr.is_target => Some(table),
        _ => None,
    });
    let inserted = script
        .calls()
        .filter(|call| call.path == "table.insert")
        .filter_map(|call| call.args.first().copied());
    let lent = script
        .exprs
        .iter()
        .flat_map(|expr| match &expr.kind {
            ExprKind::Call { callee, args, .. } if script.path(*callee).is_none() => &args[..],
            _ => &[],
        })
        .copied();
    assigned
        .chain(inserted)
        .chain(lent)
        .flat_map(|table| [table, script.source(table).id])
        .map(|id| script.text_of(id))
        .collect()
}

/// What is known at one point of the script.
#[derive(Clone)]
struct State {
    /// A local that is absent is unknown.
    locals: BTreeMap<LocalId, Type>,
    protocol: Option<Protocol>,
    reachable: bool,
}

impl State {
    /// Where two paths meet.
    fn merge(&mut self, other: Self) {
        if !self.reachable {
            *self = other;
        } else if other.reachable {
            self.locals
                .retain(|local, ty| other.locals.get(local).map(|other| *ty = ty.union(*other)).is_some());
            self.protocol = self.protocol.filter(|_| self.protocol == other.protocol);
        }
    }
}

struct Inference<'a> {
    script: &'a Script,
    types: Vec<Type>,
    tested: BTreeSet<ExprId>,
    altered: BTreeSet<&'a str>,
    entry_points: Vec<FunctionId>,
    setresp: Vec<&'a Expr>,
    state: State,
}

impl Inference<'_> {
    fn function(&mut self, id: FunctionId) {
        let (script, outer) = (self.script, self.state.clone());
        let is_entry = self.entry_points.contains(&id);
        self.state.locals.retain(|&local, _| script[local].writes.is_empty());
        self.state.protocol = (is_entry || self.setresp.is_empty()).then_some(Protocol::Resp2);
        for &parameter in script[id].parameters.iter().take(2).filter(|_| is_entry) {
            self.set(parameter, Type::of(Kinds::INPUTS));
        }
        self.block(&script[id].body);
        self.state = outer;
    }

    fn block(&mut self, block: &Block) {
        for &stmt in block {
            self.stmt(&self.script[stmt]);
        }
    }

    fn set(&mut self, local: LocalId, ty: Type) {
        let script = self.script;
        // A closure may assign it at any time.
        if script[local].writes.iter().all(|&write| script[write].function == script[local].function) {
            self.state.locals.insert(local, ty);
        }
    }

    fn stmt(&mut self, stmt: &Stmt) {
        let script = self.script;
        self.state.locals.retain(|&local, _| script[local].scope.end > stmt.span.start);
        match &stmt.kind {
            StmtKind::Local { locals, values } => {
                for (&local, ty) in locals.iter().zip(self.values(values)) {
                    self.set(local, ty);
                }
            }
            StmtKind::Assign { targets, values } => {
                targets.iter().for_each(|&target| _ = self.expr(target));
                for (&target, ty) in targets.iter().zip(self.values(values)) {
                    if let ExprKind::Local(local) = script[target].kind {
                        self.set(local, ty);
                    }
                }
            }
            StmtKind::Call(call) => _ = self.expr(*call),
            StmtKind::Do(body) => self.block(body),
            StmtKind::If { arms, otherwise } => {
                let mut after = State { reachable: false, ..self.state.clone() };
                for (condition, body) in arms {
                    self.expr(*condition);
                    after.merge(self.supposing(*condition, true, |this| this.block(body)));
                    self.narrow(*condition, false);
                }
                otherwise.iter().for_each(|body| self.block(body));
                self.state.merge(after);
            }
            StmtKind::While { condition, body } => self.repeating(stmt.span, |this| {
                this.expr(*condition);
                this.narrow(*condition, true);
                this.block(body);
            }),
            StmtKind::Repeat { body, condition } => self.repeating(stmt.span, |this| {
                this.block(body);
                this.expr(*condition);
                this.narrow(*condition, true);
            }),
            StmtKind::NumericFor { local, bounds, body } => {
                bounds.iter().for_each(|&bound| _ = self.expr(bound));
                self.repeating(stmt.span, |this| {
                    this.set(*local, Type::of(Kinds::WHOLE));
                    this.block(body);
                });
            }
            StmtKind::GenericFor { locals, values, body } => {
                values.iter().for_each(|&value| _ = self.expr(value));
                let walk = values.first().and_then(|&value| script.call(value));
                let table = walk
                    .filter(|call| call.path == "ipairs" || call.path == "pairs")
                    .and_then(|call| call.args.first());
                self.repeating(stmt.span, |this| {
                    if let (Some(&table), Some(&local)) = (table, locals.get(1)) {
                        this.set(local, this.element(table, None).without(Kinds::NIL));
                    }
                    this.block(body);
                });
            }
            StmtKind::Return(values) => {
                values.iter().for_each(|&value| _ = self.expr(value));
                self.state.reachable = false;
            }
            StmtKind::Break => self.state.reachable = false,
        }
    }

    /// Forgets what the loop changes, both inside it and after it.
    fn repeating(&mut self, span: Span, body: impl FnOnce(&mut Self)) {
        let script = self.script;
        let inside = |expr: &Expr| (span.start..span.end).contains(&expr.span.start);
        self.state
            .locals
            .retain(|&local, _| !script[local].writes.iter().any(|&write| inside(&script[write])));
        self.state.protocol = self.state.protocol.filter(|_| !self.setresp.iter().any(|call| inside(call)));
        let before = self.state.clone();
        body(self);
        self.state = before;
    }

    /// The state after `branch`, which runs only if `condition` has this truth. The present state stays.
    fn supposing(&mut self, condition: ExprId, truth: bool, branch: impl FnOnce(&mut Self)) -> State {
        let before = self.state.clone();
        self.narrow(condition, truth);
        branch(self);
        std::mem::replace(&mut self.state, before)
    }

    /// Learns that `condition`, whose types are known by now, has this truth.
    fn narrow(&mut self, condition: ExprId, truth: bool) {
        match self.script.bare(condition).kind {
            ExprKind::Not(inner) => self.narrow(inner, !truth),
            ExprKind::Binary { op: op @ (Op::And | Op::Or), left, right } => {
                if truth == (op == Op::And) {
                    self.narrow(left, truth);
                    self.narrow(right, truth);
                } else {
                    self.tested.extend(self.types[right.0].origin);
                }
            }
            ExprKind::Binary { op: op @ (Op::Equal | Op::NotEqual), left, right } => {
                self.narrow_equality(left, right, truth == (op == Op::Equal));
                self.narrow_equality(right, left, truth == (op == Op::Equal));
            }
            _ => self.restrict(condition, Kinds::FALSY, !truth),
        }
    }

    fn narrow_equality(&mut self, value: ExprId, other: ExprId, equal: bool) {
        let script = self.script;
        if let Some(call) = script.call(value).filter(|call| call.path == "type") {
            let kinds = match script.string(other) {
                Some("nil") => Kinds::NIL,
                Some("boolean") => Kinds::BOOLEAN,
                Some("number") => Kinds::NUMBER,
                Some("string") => Kinds::STRING,
                Some("table") => Kinds::TABLE,
                _ => return,
            };
            call.args.iter().for_each(|&arg| self.restrict(arg, kinds, equal));
            return;
        }
        match script.bare(other).kind {
            ExprKind::Nil => self.restrict(value, Kinds::NIL, equal),
            ExprKind::Bool(false) => self.restrict(value, Kinds::FALSE, equal),
            _ => self.tested.extend(self.types[value.0].origin),
        }
    }

    /// Learns that a value is one of `kinds`, or that it isn't.
    fn restrict(&mut self, value: ExprId, kinds: Kinds, is: bool) {
        self.tested.extend(self.types[value.0].origin);
        if let ExprKind::Local(local) = self.script.bare(value).kind
            && let Some(ty) = self.state.locals.get_mut(&local)
        {
            *ty = if is { ty.only(kinds | Kinds::OPAQUE) } else { ty.without(kinds) };
        }
    }

    /// The types that a list gives to any number of variables.
    fn values(&mut self, values: &[ExprId]) -> impl Iterator<Item = Type> + use<> {
        let types: Vec<_> = values.iter().map(|&value| self.expr(value)).collect();
        let rest = match values.last() {
            Some(&last) if self.script.is_multiple(last) => self.unpacked(last).unwrap_or(Type::UNKNOWN),
            _ => Type::of(Kinds::NIL),
        };
        types.into_iter().chain(std::iter::repeat(rest))
    }

    fn unpacked(&self, id: ExprId) -> Option<Type> {
        let call = self.script.call(id).filter(|call| call.path == "unpack")?;
        Some(self.element(*call.args.first()?, None))
    }

    fn expr(&mut self, id: ExprId) -> Type {
        let kind = &self.script[id].kind;
        if !matches!(kind, ExprKind::Binary { op: Op::And | Op::Or, .. }) {
            kind.children().into_iter().for_each(|child| _ = self.expr(child));
        }
        let ty = match *kind {
            ExprKind::Nil => Type::of(Kinds::NIL),
            ExprKind::Bool(truth) => Type::of(if truth { Kinds::TRUE } else { Kinds::FALSE }),
            ExprKind::Number(number) => numeric(number.fract() != 0.0),
            ExprKind::String(_) => Type::of(Kinds::STRING),
            ExprKind::Global(ref name) if name == "KEYS" || name == "ARGV" => Type::of(Kinds::INPUTS),
            ExprKind::Global(_) | ExprKind::Varargs => Type::UNKNOWN,
            ExprKind::Local(local) => self.state.locals.get(&local).copied().unwrap_or(Type::UNKNOWN),
            ExprKind::Index { table, key } => self.element(table, Some(key)),
            ExprKind::Call { .. } => self.call(id).unwrap_or(Type::UNKNOWN),
            ExprKind::Function(function) => {
                self.function(function);
                Type::of(Kinds::FUNCTION)
            }
            ExprKind::Table(_) => Type { kinds: Kinds::OTHER_TABLE, origin: Some(id) },
            ExprKind::Binary { op, left, right } => self.binary(op, left, right),
            ExprKind::Not(operand) => {
                self.tested.extend(self.types[operand.0].origin);
                Type::of(Kinds::BOOLEAN)
            }
            ExprKind::Negate(operand) => numeric(self.types[operand.0].may_be(Kinds::FRACTION)),
            ExprKind::Length(_) => numeric(false),
            ExprKind::Paren(inner) => self.types[inner.0],
        };
        self.types[id.0] = ty;
        ty
    }

    fn binary(&mut self, op: Op, left: ExprId, right: ExprId) -> Type {
        match op {
            Op::And | Op::Or => {
                let first = self.expr(left);
                let after = self.supposing(left, op == Op::And, |this| _ = this.expr(right));
                self.state.protocol = self.state.protocol.filter(|_| self.state.protocol == after.protocol);
                let second = self.types[right.0];
                match op {
                    Op::And if first.may_be(Kinds::OPAQUE) => second.union(Type::of(Kinds::FALSY)),
                    Op::And => second.union(Type::of(first.only(Kinds::FALSY).kinds)),
                    _ if first.may_be(Kinds::FALSY | Kinds::OPAQUE) => {
                        first.without(Kinds::FALSY).union(second)
                    }
                    _ => first,
                }
            }
            Op::Equal | Op::NotEqual | Op::Order => Type::of(Kinds::BOOLEAN),
            Op::Concat => Type::of(Kinds::STRING),
            _ => {
                let inherited =
                    [left, right].iter().any(|operand| self.types[operand.0].may_be(Kinds::FRACTION));
                let script = self.script;
                numeric(match (op, script.number(left), script.number(right)) {
                    (Op::Multiply, Some(a), Some(b)) => (a * b).fract() != 0.0,
                    (Op::Divide, Some(a), Some(b)) => (a / b).fract() != 0.0,
                    // Half the length of a flat list counts its pairs.
                    (Op::Divide, _, Some(2.0)) => !matches!(script.source(left).kind, ExprKind::Length(_)),
                    _ => inherited || op == Op::Divide,
                })
            }
        }
    }

    /// A table's value at a key, or at any of its positions.
    fn element(&self, table: ExprId, key: Option<ExprId>) -> Type {
        let (script, whole) = (self.script, self.types[table.0].present());
        if whole.is(Kinds::JSON) {
            return whole;
        }
        let is_named = key.is_some_and(|key| self.types[key.0].may_be(Kinds::STRING));
        let is_altered =
            [table, script.source(table).id].iter().any(|&id| self.altered.contains(script.text_of(id)));
        match whole.origin.and_then(|origin| script.redis_call(origin)) {
            _ if is_named || is_altered => Type::UNKNOWN,
            _ if whole.is(Kinds::INPUTS) => Type::of(Kinds::STRING | Kinds::NIL),
            Some(call) if whole.is(Kinds::LIST) => {
                Type { kinds: replies::element(&call, key.and_then(|key| script.number(key))), ..whole }
            }
            _ => Type::UNKNOWN,
        }
    }

    fn call(&mut self, id: ExprId) -> Option<Type> {
        let script = self.script;
        if let Some(call) = script.redis_call(id) {
            // Any function that was called since may have changed the protocol.
            let protocol = self.state.protocol.filter(|_| {
                self.setresp.iter().all(|set| {
                    set.function == call.expr.function || self.entry_points.contains(&set.function)
                })
            })?;
            return Some(Type { kinds: replies::reply(script, &call, protocol), origin: Some(id) });
        }
        let call = script.call(id)?;
        let first = call.args.first().map_or(Type::UNKNOWN, |arg| self.types[arg.0]);
        Some(match call.path.as_str() {
            "tonumber" if first.is(Kinds::NUMBER) => first,
            "tonumber"
                if first
                    .origin
                    .and_then(|origin| script.redis_call(origin))
                    .is_some_and(|reply| reply.name().ends_with("float")) =>
            {
                Type { kinds: Kinds::FRACTION, ..first }
            }
            "tonumber" => {
                Type { kinds: Kinds::WHOLE | Kinds::NIL | first.only(Kinds::FRACTION).kinds, ..first }
            }
            "tostring" | "type" | "string.format" | "string.sub" | "string.rep" | "string.lower"
            | "string.upper" | "table.concat" | "cjson.encode" | "cmsgpack.pack" | "redis.sha1hex" => {
                Type::of(Kinds::STRING)
            }
            "math.floor" | "math.ceil" | "string.len" => numeric(false),
            "math.min" | "math.max" | "math.abs" => {
                numeric(call.args.iter().any(|arg| self.types[arg.0].may_be(Kinds::FRACTION)))
            }
            "math.random" => numeric(call.args.is_empty()),
            "math.sqrt" | "math.log" | "math.exp" => numeric(true),
            "cjson.decode" => Type::of(Kinds::JSON),
            "redis.status_reply" => Type::of(Kinds::STATUS),
            "redis.error_reply" => Type::of(Kinds::ERROR),
            "unpack" => match (self.unpacked(id)?, first.origin.and_then(|origin| script.redis_call(origin)))
            {
                (_, Some(reply))
                    if call.args.len() == 1 && first.is(Kinds::LIST) && reply.name().ends_with("scan") =>
                {
                    Type { kinds: Kinds::STRING, ..first }
                }
                (any, _) => any,
            },
            "assert" => {
                self.narrow(*call.args.first()?, true);
                first.without(Kinds::FALSY)
            }
            "error" => {
                self.state.reachable &= script[id].parent.is_some();
                Type::of(Kinds::NONE)
            }
            "redis.setresp" => {
                self.state.protocol = match call.args.first().and_then(|&arg| script.number(arg)) {
                    Some(2.0) => Some(Protocol::Resp2),
                    Some(3.0) => Some(Protocol::Resp3),
                    _ => None,
                };
                return None;
            }
            _ => return None,
        })
    }
}

fn numeric(fractional: bool) -> Type {
    Type::of(if fractional { Kinds::FRACTION } else { Kinds::WHOLE })
}
