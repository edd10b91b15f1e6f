//! Holds the catalogues and the code to each other.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use fluent_syntax::ast::{Entry, Resource};
use fluent_syntax::{parser, serializer};
use messages::{Language, t};
use regex_lite::Regex;
use walkdir::WalkDir;

type Names = BTreeSet<String>;

#[derive(Debug, PartialEq)]
struct Message {
    /// Its file, within the language's folder.
    file: PathBuf,
    variables: Names,
}

struct Use {
    file: PathBuf,
    id: String,
    arguments: Names,
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

fn files(folder: &Path, extensions: &[&str]) -> Vec<(PathBuf, String)> {
    let paths = WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path());
    let paths =
        paths.filter(|path| path.extension().is_some_and(|end| extensions.iter().any(|it| end == *it)));
    paths
        .map(|path| (path.strip_prefix(folder).unwrap().into(), fs::read_to_string(&path).unwrap()))
        .collect()
}

fn catalogue(language: Language) -> BTreeMap<String, Message> {
    let variable = Regex::new(r#""(?:\\.|[^"\\])*" \}|(?:\{ |\()\$(\w+)"#).unwrap();
    let mut messages = BTreeMap::new();
    for (file, text) in files(&root().join("crates/messages/catalogue").join(language.tag()), &["ftl"]) {
        let resource =
            parser::parse(text.as_str()).unwrap_or_else(|(_, errors)| panic!("{file:?}: {errors:?}"));
        for entry in resource.body {
            let Entry::Message(mut message) = entry else { continue };
            let id = message.id.name.to_owned();
            message.comment = None;
            let text = serializer::serialize(&Resource { body: vec![Entry::Message(message)] });
            let variables =
                variable.captures_iter(&text).filter_map(|found| Some(found.get(1)?.as_str().into()));
            let earlier =
                messages.insert(id.clone(), Message { file: file.clone(), variables: variables.collect() });
            assert_eq!(earlier, None, "{id} stands twice in {language:?}");
        }
    }
    messages
}

/// Each `t!(…)` and `id!(…)` in the Rust source, and each `t(…)` in the TypeScript.
fn uses() -> Vec<Use> {
    let call = Regex::new(r#"\b(?:t!|id!|t)\(\s*"([\w-]+)""#).unwrap();
    let mut uses = Vec::new();
    for folder in ["crates", "web"] {
        for (file, text) in files(&root().join(folder), &["rs", "ts"]) {
            if file.starts_with("messages") || file.starts_with("ts/generated") {
                continue;
            }
            for found in call.captures_iter(&text) {
                let rest = &text[found.get(0).unwrap().end()..];
                // TypeScript passes its arguments as one object.
                let rest = rest.strip_prefix(", {").map_or(rest.to_owned(), |object| format!(",{object}"));
                uses.push(Use {
                    file: file.clone(),
                    id: found[1].to_owned(),
                    arguments: argument_names(&rest),
                });
            }
        }
    }
    uses
}

/// The word after each comma of a call, given the text from its first comma on.
fn argument_names(rest: &str) -> Names {
    let token = Regex::new(
        r##"r#"(?s:.*?)"#|"(?:\\(?s:.)|[^"\\])*"|'(?:\\.|[^'\\])'|\|[\w, &()]*\||,\s*(\w+)|[()\[\]{}]"##,
    );
    let (mut names, mut depth) = (Names::new(), 0);
    for found in token.unwrap().captures_iter(rest) {
        match (&found[0], found.get(1)) {
            ("(" | "[" | "{", _) => depth += 1,
            (")" | "]" | "}", _) if depth == 0 => break,
            (")" | "]" | "}", _) => depth -= 1,
            (_, Some(name)) if depth == 0 => drop(names.insert(name.as_str().into())),
            _ => {}
        }
    }
    names
}

#[test]
fn each_language_has_every_message_that_is_used_and_no_other() {
    let used: Names = uses().into_iter().map(|it| it.id).collect();
    for language in Language::ALL {
        let known: Names = catalogue(language).into_keys().collect();
        let (missing, unused): (Vec<_>, Vec<_>) =
            (used.difference(&known).collect(), known.difference(&used).collect());
        assert!(
            missing.is_empty() && unused.is_empty(),
            "{language:?} lacks {missing:?}, and has unused {unused:?}"
        );
    }
}

#[test]
fn a_message_is_given_the_arguments_that_it_shows() {
    let [english, chinese] = Language::ALL.map(catalogue);
    let mut problems = Vec::new();
    for Use { file, id, arguments } in uses() {
        let (Some(english), Some(chinese)) = (english.get(&id), chinese.get(&id)) else { continue };
        // One language may choose a plural by a count that the other has no use for.
        let shown: Names = english.variables.union(&chinese.variables).cloned().collect();
        if arguments != shown {
            problems.push(format!("{file:?}: {id} is given {arguments:?}, and shows {shown:?}"));
        }
    }
    assert!(problems.is_empty(), "{}", problems.join("\n"));
}

#[test]
fn a_message_is_in_a_part_that_its_module_has() {
    let [english, chinese] = Language::ALL.map(catalogue);
    let mut problems = Vec::new();
    for Use { file, id, .. } in uses() {
        let (Some(english), Some(chinese)) = (english.get(&id), chinese.get(&id)) else { continue };
        let part = match file.iter().next().and_then(|folder| folder.to_str()).unwrap() {
            "analysis" | "cli" | "debugger" | "encoded" | "explain" | "probe" | "runner" | "worker" => {
                "engine"
            }
            "src" | "ts" => "page",
            "import" => "import",
            // Only the engine words what a profile changes.
            "protocol" if file.starts_with("protocol/src/profile") => "engine",
            _ => "common",
        };
        let is_linked = english.file.starts_with(part)
            || english.file.starts_with("common")
            || (english.file.starts_with("cli") && file.starts_with("cli"));
        if english.file != chinese.file || !is_linked {
            problems.push(format!("{file:?}: {id} belongs in the same file of {part}/ in each language"));
        }
    }
    assert!(problems.is_empty(), "{}", problems.join("\n"));
}

#[test]
fn the_current_language_chooses_the_text() {
    assert_eq!(t!("pad-empty"), "the pad is empty");
    Language::of_tag("zh_CN.UTF-8").make_current();
    assert_eq!(t!("pad-empty"), "内容为空");
}
