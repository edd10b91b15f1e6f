//! The evaluator checks no grammar, and passes over what it has no rule for, such as a default argument. This looks at
//! every token afterwards, so that a call in such a place gets a note.

use super::Names;
use super::evaluate::{Evaluator, key};
use super::lex::{HostToken, LiteralPiece, TokenKind};
use crate::is_among;

/// The clients' methods that do nothing but run a script.
const RUNNERS: &str = "evalsha evalro evalsharo fcall fcallro scriptevaluate scriptevaluateasync";

/// The places of the calls that weren't read, though one by the same name runs a script. `tokens` are nested.
pub fn calls(tokens: &[HostToken], program: &mut Evaluator) -> Vec<usize> {
    let mut runners = Names::new();
    for site in &program.sites {
        for name in site.route.iter().map(|step| key(step.function)).chain([site.method.clone()]) {
            runners.insert(name, 0);
        }
    }
    protocol::sort::ascending(&mut program.read_calls);
    let mut skipped = Vec::new();
    visit_calls(tokens, false, &mut |name, end| {
        let is_header =
            || program.functions.named(name.word).iter().any(|it| std::ptr::eq(it.name, name.word));
        if program.read_calls.binary_search(&end).is_err() && !is_header() {
            let key = key(name.word);
            if is_among(&key, RUNNERS) || runners.contains_key(&key) {
                skipped.push(name.span.start);
            }
        }
    });
    skipped
}

/// Gives each call's name and end. A name that starts a statement or follows another may be declared there instead.
fn visit_calls(row: &[HostToken], is_expression: bool, visit: &mut dyn FnMut(&HostToken, usize)) {
    for (at, token) in row.iter().enumerate() {
        match &token.kind {
            TokenKind::Group(inside) => visit_calls(inside, is_among(token.word, "( ["), visit),
            TokenKind::String(literal) => {
                for piece in &literal.pieces {
                    if let LiteralPiece::Code(hole) = piece {
                        visit_calls(hole, true, visit);
                    }
                }
            }
            TokenKind::Name if let Some(arguments) = row.get(at + 1).filter(|next| next.word == "(") => {
                let is_used = match row.get(at.wrapping_sub(1)) {
                    Some(before) => {
                        (before.is_sign() && before.word != ";" && !token.starts_line)
                            || is_among(before.word, "await return")
                    }
                    None => is_expression,
                };
                if is_used {
                    visit(token, arguments.span.end);
                }
            }
            _ => {}
        }
    }
}
