//! PowerShell's values, lists, assignments and conditions. Of its operators, only those that compare are read.

use super::statements::Read;
use super::{PowerShellBody, counting};
use crate::shell::syntax::{CommandBody, MOST_DEPTH, Pipeline, PipelineList, ShellParser};
use crate::shell::words::{ShellWord, WordPart};
use crate::{Cause, is_among};

/// A value that is cast to one of these is taken to stay as it is.
const PLAIN_TYPES: [&str; 4] = ["[string]", "[int]", "[int64]", "[long]"];

/// As the unquoted text of `60*60` has.
fn has_operator(part: &WordPart) -> bool {
    let is_number = |text: &str| crate::thousandths(text.trim_start_matches('-')).is_some();
    matches!(part, WordPart::Text { bytes, is_quoted: false } if !is_number(&String::from_utf8_lossy(bytes)))
}

impl ShellParser<'_> {
    /// Reads any scope before a variable's name, as in `$env:KEY`.
    pub fn eat_scope(&mut self) -> bool {
        ["env:", "Env:", "script:", "Script:", "global:", "Global:"].iter().any(|scope| self.eat(scope))
    }

    /// Also says whether it has a scope.
    pub(super) fn variable_name(&mut self) -> Read<(String, bool)> {
        self.expect_sign("$")?;
        let has_scope = self.eat_scope();
        let name = &self.rest()[..self.name_length()];
        self.at += name.len();
        Ok((name.into(), has_scope))
    }

    pub(super) fn is_at_statement_end(&self) -> bool {
        self.rest().is_empty() || self.rest().starts_with(['\n', ';', ')', '}'])
    }

    fn skip_cast(&mut self) {
        self.skip_spaces();
        PLAIN_TYPES.iter().any(|name| self.eat(name));
    }

    /// An assignment, or values on their own, which are printed.
    pub(super) fn expression_statement(&mut self) -> Read<CommandBody> {
        let start = self.at;
        self.skip_cast();
        let step = |parser: &mut Self| ["++", "--"].into_iter().find(|sign| parser.eat(sign));
        let prefix = step(self);
        if let Ok((name, is_shared)) = self.variable_name() {
            self.skip_spaces();
            if let Some(sign) = prefix.or_else(|| step(self)) {
                let change = CommandBody::Arithmetic(WordPart::text(&format!("{name}{sign}")).into());
                return Ok(counting(if is_shared { "" } else { &name }, change));
            }
            if self.eat("=") {
                let items = self.items_or_output()?;
                return Ok(CommandBody::PowerShell(PowerShellBody::Assignment { name, is_shared, items }));
            }
        }
        self.at = start;
        let items = self.items()?;
        let is_over = self.is_at_statement_end() || self.rest().starts_with(['|', '>']);
        let words = [WordPart::text("write-output").into()].into_iter().chain(items).collect();
        is_over.then_some(CommandBody::Simple { assignments: Vec::new(), words }).ok_or(Cause::ShellSyntax)
    }

    /// A list of values, or else what a pipeline prints.
    pub(super) fn items_or_output(&mut self) -> Read<Vec<ShellWord>> {
        self.skip_lines();
        let before = (self.at, self.depth);
        match self.items() {
            Ok(items) if self.is_at_statement_end() => return Ok(items),
            Err(Cause::TooMuch) => return Err(Cause::TooMuch),
            _ => (self.at, self.depth) = before,
        }
        Ok(vec![self.output()?])
    }

    fn output(&mut self) -> Read<ShellWord> {
        let mut pipeline = self.pipeline_or_opaque(None)?;
        // The value of the second assignment in `$a = $b = 0` isn't followed.
        if let [only] = &mut pipeline.commands[..]
            && matches!(only.body, CommandBody::PowerShell(PowerShellBody::Assignment { .. }))
        {
            only.body = CommandBody::Opaque;
        }
        Ok(WordPart::Output { list: vec![pipeline], is_quoted: true }.into())
    }

    /// `a, b`, `1..3`, or either in `@(…)`.
    fn items(&mut self) -> Read<Vec<ShellWord>> {
        self.skip_spaces();
        let (has_brackets, mut items) = (self.eat("@("), Vec::new());
        while !has_brackets || self.expect_sign(")").is_err() {
            // Lists in a list would be flattened.
            if self.rest().starts_with("@(") {
                return Err(Cause::ShellSyntax);
            }
            let first = self.operand()?;
            items.push(if self.eat("..") {
                WordPart::Range([first, self.operand()?].into()).into()
            } else {
                first
            });
            self.skip_spaces();
            if self.eat(",") {
                self.skip_lines();
            } else if !has_brackets {
                break;
            } else if !self.is_at_statement_end() {
                return Err(Cause::ShellSyntax);
            }
        }
        self.skip_spaces();
        Ok(items)
    }

    pub(super) fn operand(&mut self) -> Read<ShellWord> {
        self.skip_cast();
        self.is_in_expression = true;
        let word = self.word();
        self.is_in_expression = false;
        let mut word = word?.filter(|word| !word.parts.iter().any(has_operator)).ok_or(Cause::ShellSyntax)?;
        // A number is printed anew, so `19.90` loses its zero.
        if let [WordPart::Text { bytes, is_quoted: false }] = &mut word.parts[..]
            && bytes.iter().skip(1).any(|&byte| byte == b'.')
        {
            while bytes.pop_if(|digit| *digit == b'0').is_some() {}
            bytes.pop_if(|point| *point == b'.');
        }
        Ok(word)
    }

    /// Reads tests in brackets, with `-and` or `-or` between them.
    pub(super) fn condition(&mut self) -> Read<PipelineList> {
        self.skip_lines();
        let (start, depth) = (self.at, self.depth);
        self.expect_sign("(")?;
        self.depth += 1;
        let tests = if self.depth > MOST_DEPTH { Err(Cause::TooMuch) } else { self.tests() };
        self.depth = depth;
        if matches!(tests, Err(Cause::ShellSyntax)) {
            self.at = start;
            let unknown = |parser: &mut Self| {
                parser.skip_bracket().map(|()| CommandBody::PowerShell(PowerShellBody::UnknownTest))
            };
            return Ok(vec![self.placed(unknown)?]);
        }
        tests
    }

    fn tests(&mut self) -> Read<PipelineList> {
        let (mut tests, mut runs_after) = (Vec::new(), None);
        loop {
            self.skip_lines();
            let start = self.at;
            let is_negated = self.eat("!") || self.eat("-not") || self.eat("-Not");
            let test = self.test(is_negated)?;
            tests.push(Pipeline { runs_after, is_negated, ..Pipeline::of(test, start..self.at) });
            self.skip_lines();
            match self.operator("-and -or") {
                Some(sign) => runs_after = Some(sign == "-and"),
                None => return self.expect_sign(")").map(|()| tests),
            }
        }
    }

    /// A test that `is_negated` compares nothing, as `-not` binds more tightly.
    fn test(&mut self, is_negated: bool) -> Read<CommandBody> {
        self.skip_spaces();
        if self.rest().starts_with('(') && self.is_whole_test() {
            return self.condition().map(CommandBody::Group);
        }
        let left =
            if self.rest().starts_with(char::is_alphabetic) { self.output()? } else { self.operand()? };
        let comparison = match self.operator("-eq -ne -lt -le -gt -ge -match -notmatch -like -notlike") {
            Some(_) if is_negated => return Err(Cause::ShellSyntax),
            Some(sign) => Some((sign, self.operand()?)),
            None => None,
        };
        Ok(CommandBody::PowerShell(PowerShellBody::Test { left, comparison }))
    }

    /// Whether the bracket that is next is all of a test, and no operand of one.
    fn is_whole_test(&self) -> bool {
        let mut ahead = self.narrowed(self.at..self.text.len());
        ahead.skip_bracket().is_ok()
            && (ahead.operator("-and -or").is_some() || ahead.expect_sign(")").is_ok())
    }

    /// Reads one of `signs`, if it is next.
    fn operator(&mut self, signs: &str) -> Option<String> {
        self.skip_spaces();
        let sign = Some(self.keyword().to_ascii_lowercase()).filter(|sign| is_among(sign, signs))?;
        self.at += sign.len();
        Some(sign)
    }
}
