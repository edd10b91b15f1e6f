//! What is wrong with a script's text, and how to mend it.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagnostic {
    /// The rule's name, such as `nil-comparison`.
    pub rule: String,
    pub severity: Severity,
    pub span: Span,
    pub message: String,
    pub fix: Option<Fix>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Advice.
    Hint,
    /// Very likely wrong.
    Warning,
    /// Certain to fail when reached.
    Error,
}

/// Byte offsets into the script. Only the editor turns them into UTF-16.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    /// What its button says.
    pub title: String,
    /// In order, and not overlapping.
    pub edits: Vec<TextEdit>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TextEdit {
    pub span: Span,
    pub text: String,
}

impl Fix {
    /// `script` is the text that the fix was made for.
    pub fn apply(&self, script: &str) -> String {
        let mut fixed = script.to_owned();
        for edit in self.edits.iter().rev() {
            fixed.replace_range(edit.span.start..edit.span.end, &edit.text);
        }
        fixed
    }
}
