//! Lines of commands: bare, after prompts and with replies, in a shell, or as MONITOR shows them. One paste often has
//! several of these, with prose and a script between them, so every line is told by its own shape. The form only says
//! what a line is that has no telling one.

mod illustration;
mod lines;
mod monitor;
mod overlooked;
mod prompt;
mod remark;
mod reply;
mod signature;
mod typed;

use crate::builder::PadBuilder;
use crate::shell::{self, Dialect, Interpreter, Shell};
use crate::{Cause, Form, MappedText, line_at};
pub use illustration::{is_bare_syntax, is_synopsis, note_parameter_names};
use monitor::Monitor;
pub use overlooked::{is_overlooked, is_whole_command, names_second_client};
use prompt::{LastPrompt, Prompted};
use reply::AwaitedReplies;
pub use reply::{is_reply, without_remark};
pub use signature::{is_lua_signature, without_signatures};
pub use typed::{SCRIPT_COMMANDS, words_of_line};

/// What a line shows about the text that has it.
pub enum SessionLine {
    Monitor,
    AtRedisPrompt,
    /// The dialect is its prompt's.
    RunsClient {
        dialect: Option<Dialect>,
    },
    SetsClient,
    /// It is certain if neither prose nor a program would have it.
    Command {
        is_certain: bool,
    },
}

pub fn classify(line: &str) -> Option<SessionLine> {
    if monitor::parse(line).is_some() {
        return Some(SessionLine::Monitor);
    }
    let (command, dialect) = match prompt::split(line) {
        Some(Prompted::Redis { .. }) => return Some(SessionLine::AtRedisPrompt),
        Some(Prompted::Shell { command, dialect }) => (command, dialect),
        None if typed::is_command(line) => {
            return Some(SessionLine::Command { is_certain: typed::is_certain(line) });
        }
        None => (line, None),
    };
    let shows_script =
        command.len() < line.len() && command.trim_start().starts_with("cat ") && line.ends_with(".lua");
    if shows_script || shell::runs_client(command) {
        return Some(SessionLine::RunsClient { dialect });
    }
    if shell::is_assignment(command) && shell::names_client(command) {
        Some(SessionLine::SetsClient)
    } else {
        None
    }
}

/// Whether a piece of code in a sentence is a whole command that runs a script.
pub fn runs_script(code: &str) -> bool {
    let lower = code.to_ascii_lowercase();
    let has_script =
        ["--eval ", "eval \"", "eval '", "load \"", "load '"].iter().any(|sign| lower.contains(sign))
            || lower.starts_with("eval");
    has_script && !is_synopsis(code) && (shell::runs_client(code) || typed::is_command(code))
}

/// Whether the text is only MONITOR's lines, each behind a comment's mark. Beside code they are comments.
pub fn is_commented_log(text: &str) -> bool {
    let mut lines = text.lines().map(without_comment_mark).filter(|line| !line.trim().is_empty()).peekable();
    lines.peek().is_some() && lines.all(|line| monitor::parse(line).is_some())
}

fn without_comment_mark(line: &str) -> &str {
    line.trim_start().strip_prefix("--").or(line.trim_start().strip_prefix('*')).unwrap_or(line)
}

pub fn has_shebang(text: &str) -> bool {
    text.starts_with("#!") && line_at(text, 0).split_whitespace().any(|word| word.ends_with("sh"))
}

fn opens_windows_script(text: &str) -> bool {
    let start = line_at(text, 0).to_ascii_lowercase();
    ["@echo off", "param(", "param ("].iter().any(|opener| start.starts_with(opener))
}

/// Whether it has a block, and no prompts.
fn is_powershell_script(text: &str) -> bool {
    let has_prompt = |line: &str| !line.trim_start().starts_with(['#', '<']) && prompt::split(line).is_some();
    text.lines().any(Dialect::opens_powershell_block) && !text.lines().any(has_prompt)
}

/// What lasts from one block of a page to the next.
#[derive(Default)]
pub struct Session {
    shell: Shell,
    monitor: Monitor,
    replies: AwaitedReplies,
    last_prompt: LastPrompt,
    /// It has prose or a command's syntax, as a page has.
    pub explains: bool,
}

/// What a line without a prompt may be.
#[derive(Clone, Copy, PartialEq)]
enum BareLines {
    /// Only of the shell.
    Script,
    /// Commands, even unknown ones, and whatever `Mixed` has.
    Commands,
    /// Known commands, lines of the shell, scripts, output and prose.
    Mixed,
    /// Prose, unless it runs redis-cli.
    Prose,
}

impl Session {
    pub fn read(&mut self, source: &MappedText, form: Form, builder: &mut PadBuilder) {
        let unquoted =
            source.as_str().lines().any(|line| prompt::quoted(line).is_some()).then(|| source.unquoted());
        let source = unquoted.as_ref().unwrap_or(source);
        let text = source.as_str().trim_start();
        let is_zsh = !has_shebang(text) && builder.context.path.is_some_and(|path| path.ends_with(".zsh"));
        self.shell.interpreter = if is_zsh { Interpreter::Zsh } else { Interpreter::of(text) };
        let is_file = builder.context.path.and_then(Form::of_path) == Some(form);
        let bare = match form {
            _ if has_shebang(text)
                || opens_windows_script(text)
                || (is_file && prompt::split(line_at(text, 0)).is_none()) =>
            {
                BareLines::Script
            }
            Form::PowerShell if is_powershell_script(text) => BareLines::Script,
            Form::Commands => BareLines::Commands,
            _ => BareLines::Mixed,
        };
        self.read_lines(source, form, bare, builder);
        self.shell.end(source, builder);
    }

    /// Reads what is between the blocks of a page. A page as it is rendered has its code there too.
    pub fn read_prose(&mut self, source: &MappedText, is_rendered: bool, builder: &mut PadBuilder) {
        self.read_lines(
            source,
            Form::Markdown,
            if is_rendered { BareLines::Mixed } else { BareLines::Prose },
            builder,
        );
    }

    /// Reads a block that is nothing but the replies to the commands before it, or those that they would get in a
    /// supposed case. False if it is something else.
    pub fn read_replies(&mut self, source: &MappedText, is_supposed: bool, builder: &mut PadBuilder) -> bool {
        let is_reply =
            |line: &str| line.trim().is_empty() || (reply::is_reply(line) && classify(line).is_none());
        let are_replies = self.replies.resume() && source.as_str().lines().all(is_reply);
        if are_replies && is_supposed {
            builder.place = source.place(0..source.as_str().len());
            builder.leave_out(Cause::Output);
        } else if are_replies {
            self.read_lines(source, Form::Transcript, BareLines::Mixed, builder);
        }
        self.replies.settle(builder);
        are_replies
    }
}
