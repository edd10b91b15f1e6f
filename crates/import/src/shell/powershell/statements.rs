//! PowerShell's statements. One that can't be read is passed over, and costs only itself.

use super::{ITEM, Parameter, PowerShellBody, counting};
use crate::shell::assignments::Assignment;
use crate::shell::syntax::{CommandBody, MOST_DEPTH, Pipeline, PipelineList, ShellParser};
use crate::shell::words::{ShellWord, WordPart};
use crate::{Cause, is_among};

/// Each arm of a `switch` is nested in the one before it.
const MOST_ARMS: usize = 32;

pub type Read<T> = Result<T, Cause>;

impl ShellParser<'_> {
    /// None if a simple command is next.
    pub fn powershell_body(&mut self) -> Read<Option<CommandBody>> {
        let keyword = self.keyword().to_ascii_lowercase();
        let has_keyword = is_among(
            &keyword,
            "if else elseif for foreach foreach-object % while do switch try catch finally function param return",
        );
        // A function's body starts with its brace, or with its parameters.
        let is_function = self.at == 0 && self.rest().starts_with(['{', '(']) && self.text.ends_with('}');
        let is_expression = self.rest().starts_with(|c: char| "$\"'@[".contains(c) || c.is_ascii_digit())
            || self.rest().starts_with("++$")
            || self.rest().starts_with("--$");
        if self.eat("& ") || !(has_keyword || is_function || is_expression) {
            return Ok(None);
        }
        let body = self.or_skipped(|parser| {
            parser.at += if has_keyword { keyword.len() } else { 0 };
            parser.depth += 1;
            match &*keyword {
                _ if parser.depth > MOST_DEPTH => Err(Cause::TooMuch),
                _ if is_function => parser.function_body(),
                _ if is_expression => parser.expression_statement(),
                "if" => parser.powershell_branches(),
                "foreach" if parser.rest().trim_start().starts_with('(') => parser.foreach_loop(),
                "foreach" | "foreach-object" | "%" => parser.each_item(),
                "for" => parser.counting_loop(),
                "while" => Ok(CommandBody::While {
                    condition: parser.condition()?,
                    goes_on_after: true,
                    body: parser.block()?,
                }),
                "switch" => parser.switch(),
                "try" => parser.attempt(),
                "function" => parser.function(),
                "param" => parser.parameters(),
                "return" => parser.result(),
                _ => Err(Cause::ShellSyntax),
            }
        })?;
        Ok(Some(body.unwrap_or(CommandBody::Opaque)))
    }

    /// None if `read` fails. The statement is then passed over.
    fn or_skipped<T>(&mut self, read: impl FnOnce(&mut Self) -> Read<T>) -> Read<Option<T>> {
        let before = (self.at, self.depth, self.is_in_expression);
        let read = read(self);
        (_, self.depth, self.is_in_expression) = before;
        match read {
            Ok(read) => Ok(Some(read)),
            Err(Cause::ShellSyntax) => {
                self.at = before.0;
                self.skip_blocks()?;
                if self.at > before.0 { Ok(None) } else { Err(Cause::ShellSyntax) }
            }
            Err(cause) => Err(cause),
        }
    }

    pub fn pipeline_or_opaque(&mut self, runs_after: Option<bool>) -> Read<Pipeline> {
        let start = self.at;
        let read = self.or_skipped(|parser| parser.pipeline(runs_after))?;
        Ok(read
            .unwrap_or_else(|| Pipeline { runs_after, ..Pipeline::of(CommandBody::Opaque, start..self.at) }))
    }

    /// Reads the keyword if it is next, on this line or a later one.
    fn eat_keyword(&mut self, keyword: &str) -> bool {
        let start = self.at;
        self.skip_lines();
        let is_there = self.keyword().eq_ignore_ascii_case(keyword);
        self.at = if is_there { self.at + keyword.len() } else { start };
        is_there
    }

    pub(super) fn expect_sign(&mut self, sign: &str) -> Read<()> {
        self.skip_lines();
        if self.eat(sign) { Ok(()) } else { Err(Cause::ShellSyntax) }
    }

    fn block(&mut self) -> Read<PipelineList> {
        self.expect_sign("{")?;
        self.closed_list("}")
    }

    /// Makes a pipeline of what `read` reads.
    pub(super) fn placed(&mut self, read: impl FnOnce(&mut Self) -> Read<CommandBody>) -> Read<Pipeline> {
        let start = self.at;
        Ok(Pipeline::of(read(self)?, start..self.at))
    }

    fn powershell_branches(&mut self) -> Read<CommandBody> {
        let (condition, then) = (self.condition()?, self.block()?);
        let otherwise = match () {
            _ if self.depth > MOST_DEPTH => return Err(Cause::TooMuch),
            _ if self.eat_keyword("elseif") => {
                self.depth += 1;
                vec![self.placed(Self::powershell_branches)?]
            }
            _ if self.eat_keyword("else") => self.block()?,
            _ => Vec::new(),
        };
        Ok(CommandBody::If { condition, then, otherwise })
    }

    fn foreach_loop(&mut self) -> Read<CommandBody> {
        self.expect_sign("(")?;
        let (name, _) = self.variable_name()?;
        self.eat_keyword("in").then_some(()).ok_or(Cause::ShellSyntax)?;
        let words = self.items_or_output()?;
        self.expect_sign(")")?;
        Ok(counting(&name.clone(), CommandBody::For { name, words, body: self.block()? }))
    }

    /// `ForEach-Object`, as a loop that reads each line of its input.
    fn each_item(&mut self) -> Read<CommandBody> {
        let start = self.at;
        let body = self.block()?;
        self.skip_spaces();
        // Here `return` ends only the round, and a second block has another meaning.
        if self.text[start..self.at].contains("return") || self.rest().starts_with(['{', '-']) {
            return Err(Cause::ShellSyntax);
        }
        let words = ["read", "-r", ITEM].map(|word| WordPart::text(word).into()).into();
        let no_gaps = Assignment { name: "IFS".into(), ..Assignment::default() };
        let read = CommandBody::Simple { assignments: vec![no_gaps], words };
        let condition = vec![Pipeline::of(read, start..start)];
        Ok(counting("", CommandBody::While { condition, goes_on_after: true, body }))
    }

    /// `for ($i = 0; $i -lt 3; $i++)`, with its header as a POSIX shell spells it.
    fn counting_loop(&mut self) -> Read<CommandBody> {
        self.expect_sign("(")?;
        let (written, _) = self.rest().split_once(')').ok_or(Cause::ShellSyntax)?;
        self.at += written.len() + 1;
        let mut header = written.replace('$', "");
        for (name, sign) in [("-lt", "<"), ("-le", "<="), ("-gt", ">"), ("-ge", ">="), ("-ne", "!=")] {
            header = header.replace(&format!(" {name} "), sign);
        }
        let counter = header.split('=').next().unwrap_or_default().trim();
        Ok(counting(
            counter,
            CommandBody::Count { header: WordPart::text(&header).into(), body: self.block()? },
        ))
    }

    /// It is a loop over its values, which `break` leaves. Only the first arm that fits is followed.
    fn switch(&mut self) -> Read<CommandBody> {
        self.expect_sign("(")?;
        let words = self.items_or_output()?;
        self.expect_sign(")")?;
        self.expect_sign("{")?;
        let (mut arms, mut body) = (Vec::new(), Vec::new());
        while self.expect_sign("}").is_err() {
            if self.eat_keyword("default") {
                body = self.block()?;
            } else {
                let test = self.placed(|parser| {
                    let left = WordPart::Variable { name: ITEM.into(), is_quoted: true }.into();
                    let comparison = Some(("-eq".into(), parser.operand()?));
                    Ok(CommandBody::PowerShell(PowerShellBody::Test { left, comparison }))
                })?;
                arms.push((test, self.block()?));
            }
            self.eat(";");
        }
        if arms.len() > MOST_ARMS {
            return Err(Cause::ShellSyntax);
        }
        for (test, then) in arms.into_iter().rev() {
            let place = test.place.start..self.at;
            body =
                vec![Pipeline::of(CommandBody::If { condition: vec![test], then, otherwise: body }, place)];
        }
        Ok(counting("", CommandBody::For { name: ITEM.into(), words, body }))
    }

    /// `try`. What is thrown goes to its last `catch`, which takes the most.
    fn attempt(&mut self) -> Read<CommandBody> {
        let (body, mut handler) = (self.block()?, None);
        while self.eat_keyword("catch") {
            self.attributes()?;
            handler = Some(self.block()?);
        }
        let last = if self.eat_keyword("finally") { self.block()? } else { Vec::new() };
        Ok(CommandBody::PowerShell(PowerShellBody::Try { body, handler, last }))
    }

    fn function(&mut self) -> Read<CommandBody> {
        self.skip_spaces();
        self.eat_scope();
        let name = self.keyword();
        self.at += name.len();
        self.skip_lines();
        let start = self.at;
        self.function_body()?;
        Ok(CommandBody::Function { name: name.into(), body: start..self.at })
    }

    fn function_body(&mut self) -> Read<CommandBody> {
        let mut list =
            if self.rest().starts_with('(') { vec![self.placed(Self::parameters)?] } else { Vec::new() };
        list.extend(self.block()?);
        Ok(CommandBody::Group(list))
    }

    /// Reads `([int]$Ttl = 60, …)`.
    fn parameters(&mut self) -> Read<CommandBody> {
        self.expect_sign("(")?;
        let mut parameters = Vec::new();
        while self.expect_sign(")").is_err() {
            let attributes = self.attributes()?.to_ascii_lowercase();
            let (is_switch, is_rest) =
                (attributes.contains("[switch]"), attributes.contains("fromremaining"));
            let (name, _) = self.variable_name()?;
            let default = if self.expect_sign("=").is_ok() { self.default_value()? } else { None };
            parameters.push(Parameter { name, is_switch, is_rest, default });
            self.eat(",");
        }
        Ok(CommandBody::PowerShell(PowerShellBody::Parameters(parameters)))
    }

    /// None if it is more than a value.
    fn default_value(&mut self) -> Read<Option<ShellWord>> {
        let mut value = self.operand().ok();
        loop {
            self.skip_lines();
            match self.rest().chars().next().ok_or(Cause::ShellSyntax)? {
                ',' | ')' => return Ok(value),
                '(' | '[' | '{' => self.skip_bracket()?,
                other => self.at += other.len_utf8(),
            }
            value = None;
        }
    }

    /// Reads any types and attributes, such as `[int]`.
    fn attributes(&mut self) -> Read<&str> {
        let start = self.at;
        self.skip_lines();
        while self.rest().starts_with('[') {
            self.skip_bracket()?;
            self.skip_lines();
        }
        Ok(&self.text[start..self.at])
    }

    /// `return`, which prints its value.
    fn result(&mut self) -> Read<CommandBody> {
        self.skip_spaces();
        let mut list = if self.is_at_statement_end() { Vec::new() } else { vec![self.pipeline(None)?] };
        list.push(Pipeline::of(CommandBody::program("return", Vec::new()), self.at..self.at));
        Ok(CommandBody::Group(list))
    }
}
