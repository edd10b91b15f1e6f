//! PowerShell's quoting.

use crate::shell::syntax::ShellParser;
use crate::shell::words::{ShellWord, WordPart};
use crate::{Cause, lua};

impl ShellParser<'_> {
    /// Reads a part of a word that only PowerShell has. False if none is next.
    pub fn powershell_part(&mut self, word: &mut ShellWord) -> Result<bool, Cause> {
        if self.eat("@'\n") {
            let (inside, _) = self.rest().split_once("\n'@").ok_or(Cause::UnclosedQuote)?;
            word.push_text(inside.as_bytes(), true);
            self.at += inside.len() + 3;
        } else if self.eat("@\"\n") {
            self.interpolated(word, "\n\"@", true)?;
        } else if self.eat("'") {
            loop {
                let (inside, _) = self.rest().split_once('\'').ok_or(Cause::UnclosedQuote)?;
                word.push_text(inside.as_bytes(), true);
                self.at += inside.len() + 1;
                if !self.eat("'") {
                    break;
                }
                word.push_text(b"'", true);
            }
        } else if word.parts.is_empty() && (self.eat("(") || self.eat("@(")) {
            word.parts.push(WordPart::Output { list: self.closed_list(")")?, is_quoted: true });
        } else if word.parts.is_empty() && (self.eat("@{") || self.eat("{")) {
            self.at -= 1;
            let start = self.at;
            self.skip_bracket()?;
            word.parts.push(WordPart::Skipped(start..self.at));
        } else if word.parts.is_empty()
            && self.rest().strip_prefix('@').is_some_and(|name| name.starts_with(lua::is_in_name))
        {
            // `@list` spreads a list, as `$list` does for a program.
            self.at += 1;
            let name = self.rest()[..self.name_length()].to_owned();
            self.at += name.len();
            word.parts.push(WordPart::Variable { name, is_quoted: true });
        } else if let [WordPart::Variable { .. } | WordPart::Output { .. }] = word.parts[..]
            && self.rest().starts_with(['.', '['])
            && self.rest()[1..].starts_with(|c| lua::is_in_name(c) || "$'\"-".contains(c))
        {
            self.members(word)?;
        } else {
            return Ok(!self.rest().starts_with("`\n") && self.powershell_escape(word, ""));
        }
        Ok(true)
    }

    /// Reads what follows a value in `$name.Trim()` or `$list[0]`. The result isn't known.
    fn members(&mut self, word: &mut ShellWord) -> Result<(), Cause> {
        let owner = word.parts.pop();
        let mut name =
            if let Some(WordPart::Variable { name, .. }) = &owner { name.clone() } else { "output".into() };
        let first = self.at;
        while self.rest().starts_with(['.', '[', '(']) {
            let start = self.at + 1;
            if self.eat(".") {
                self.at += self.name_length();
            } else {
                self.skip_bracket()?;
            }
            let member = self.text[start..self.at].trim_end_matches(']');
            if !member.is_empty() && member.chars().all(lua::is_in_name) {
                name = format!("{name}_{member}");
            }
        }
        word.parts.push(WordPart::Derived(
            name,
            owner.into_iter().chain([WordPart::Skipped(first..self.at)]).collect(),
        ));
        Ok(())
    }

    /// Reads a backtick's escape, or `""` in a string that `"` closes. False if none is next.
    pub fn powershell_escape(&mut self, word: &mut ShellWord, closer: &str) -> bool {
        if closer == "\"" && self.eat("\"\"") {
            word.push_text(b"\"", true);
        } else if !self.eat("`") {
            return false;
        } else if let Some(at) =
            self.rest().bytes().next().and_then(|letter| b"0abefnrtv".iter().position(|&it| it == letter))
        {
            word.push_text(&b"\0\x07\x08\x1b\x0c\n\r\t\x0b"[at..=at], true);
            self.at += 1;
        } else {
            self.copy_character(word, true);
        }
        true
    }
}
