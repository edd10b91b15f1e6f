//! Guesses which script a call runs where its value can't be followed, as when it is read from a file or handed in.

use super::evaluate::last_name;
use super::outline::LuaOutline;
use crate::is_among;

/// Files that one program may name.
pub const MOST_FILES: usize = 50;

/// How far above a file's name the start of a comment is looked for.
const COMMENT_BYTES: usize = 2000;

/// A script that the program doesn't spell out: a file that it names, or a block of its page.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OutsideScript {
    /// For a block, the name that the page or the program gives it, if any.
    pub path: String,
    pub is_block: bool,
    /// The program is seen to read it.
    pub is_read: bool,
    /// Where the program names it.
    pub at: usize,
    /// Empty if it isn't at hand.
    pub text: String,
}

/// The scripts to choose from: the program's own, and then those outside it.
#[derive(Default)]
pub struct Choices {
    pub gists: Vec<String>,
    /// Each with the number by which a call names it.
    pub scripts: Vec<(usize, LuaOutline)>,
    /// The program's scripts that some call is seen to run, which only their whole gist picks.
    pub called: Vec<(String, (usize, LuaOutline))>,
    /// The function that holds each of the program's own.
    pub functions: Vec<String>,
    /// Of those outside.
    pub named_at: Vec<usize>,
}

impl Choices {
    pub fn named(&self, gist: &str) -> Option<(usize, LuaOutline)> {
        let index = self.gists.iter().position(|name| name == gist && !gist.is_empty())?;
        Some(self.scripts[index])
    }

    pub fn only_one_in(&self, function: &str) -> Option<(usize, LuaOutline)> {
        let mut held = self.functions.iter().zip(&self.scripts).filter(|(name, _)| *name == function);
        let (_, &script) = held.next().filter(|_| !function.is_empty())?;
        held.next().is_none().then_some(script)
    }

    /// Unlike [`Self::named`], also by a name that is only akin, and among those that are called already.
    pub fn named_alike(&self, gist: &str) -> Option<(usize, LuaOutline)> {
        let called = || self.called.iter().find(|(name, _)| name == gist && !gist.is_empty());
        namesake(gist, &self.gists).map(|index| self.scripts[index]).or_else(|| Some(called()?.1))
    }

    /// The only one, or the file last named before the call at `at`.
    pub fn left_over(&self, gist: &str, at: usize, is_of_wrapper: bool) -> Option<(usize, LuaOutline)> {
        let own = self.scripts.len() - self.named_at.len();
        let index = match self.named_at.len() {
            _ if is_of_wrapper => Some(0).filter(|_| own == 1)?,
            1 => own,
            _ => own + self.named_at.iter().rposition(|&named| named < at && gist.is_empty())?,
        };
        Some(self.scripts[index])
    }
}

/// The Lua files that the program names in a string, or with Go's `embed`.
pub fn named_files(program: &str) -> Vec<OutsideScript> {
    let mut files: Vec<OutsideScript> = Vec::new();
    for (dot, _) in program.match_indices(".lua").take(10 * MOST_FILES) {
        let before =
            program[..dot].trim_end_matches(|c: char| c.is_ascii_alphanumeric() || "_-./".contains(c));
        let (path, after) = program[before.len()..].split_at(dot + 4 - before.len());
        let line = before[before.floor_char_boundary(before.len().saturating_sub(200))..]
            .rsplit('\n')
            .next()
            .unwrap_or_default();
        let is_comment = ["//", "# ", "* ", "--"].iter().any(|start| line.trim_start().starts_with(start))
            || is_in_block_comment(before);
        let is_named = (after.starts_with(['"', '\'', '`']) && !is_comment) || before.ends_with("go:embed ");
        // Neither `name + ".lua"` nor `"%s.lua"` names one.
        let is_template = before.ends_with(['%', '$', '}']) && !path.contains('/');
        let is_whole = crate::file_name(path) != ".lua" && !is_template;
        if is_named && is_whole && files.len() < MOST_FILES && files.iter().all(|file| file.path != path) {
            files.push(OutsideScript { path: path.into(), at: dot, ..OutsideScript::default() });
        }
    }
    files
}

/// Whether the code ends in a comment that a line opens with `/*`. Elsewhere those signs may be a pattern's.
fn is_in_block_comment(code: &str) -> bool {
    let near = code[code.floor_char_boundary(code.len().saturating_sub(COMMENT_BYTES))..].rsplit("*/").next();
    near.is_some_and(|near| near.lines().any(|line| line.trim_start().starts_with("/*")))
}

/// What tells a name from those of other scripts: `unlock` of `UNLOCK_SCRIPT`, `unlockSha()` and `unlock.lua`.
pub fn gist(name: &str) -> String {
    telling_words(name).concat()
}

/// The names that the file of `rateLimitScript` or `load("rate_limit")` may have.
pub fn file_names(code: &str) -> Vec<String> {
    let quoted = code.strip_prefix(':').or(code.split(['"', '\'']).nth(1));
    let words = telling_words(quoted.unwrap_or(last_name(code)));
    let capitalised = words.iter().skip(1).map(|word| word[..1].to_ascii_uppercase() + &word[1..]);
    let camel_case = words.first().cloned().into_iter().chain(capitalised).collect();
    let mut stems: Vec<_> = quoted.map(String::from).into_iter().collect();
    stems.extend([words.join("_"), words.join("-"), camel_case, words.concat()]);
    stems.extend(last_name(code).starts_with("get_").then(|| format!("get_{}", words.join("_"))));
    stems.dedup();
    stems.retain(|stem| {
        !stem.is_empty() && stem.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c))
    });
    stems.into_iter().map(|stem| stem + ".lua").collect()
}

fn telling_words(name: &str) -> Vec<String> {
    const COMMON: &str = "script scripts lua sha shas hash digest redis default self this source src code text content str \
                          string get load";
    let mut spaced = String::new();
    for (c, before) in name.chars().take(100).zip(" ".chars().chain(name.chars())) {
        if c.is_ascii_uppercase() && before.is_ascii_lowercase() {
            spaced.push(' ');
        }
        spaced.push(c.to_ascii_lowercase());
    }
    spaced
        .split(|c: char| !c.is_ascii_alphabetic())
        .filter(|word| word.len() > 1 && !is_among(word, COMMON))
        .map(String::from)
        .collect()
}

/// The place of the name that has the gist, or else of the only one that starts or ends as it does.
pub fn namesake(wanted: &str, names: &[String]) -> Option<usize> {
    let is_akin = |name: &String| {
        !name.is_empty()
            && (name.starts_with(wanted)
                || wanted.starts_with(name.as_str())
                || (name.len() > 3 && wanted.ends_with(name.as_str())))
    };
    let only_akin =
        || names.iter().position(is_akin).filter(|&at| names.iter().rposition(is_akin) == Some(at));
    names.iter().position(|name| name == wanted).or_else(only_akin).filter(|_| !wanted.is_empty())
}
