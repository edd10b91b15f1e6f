//! A script that the program chooses among several. A call of it counts as a call of each.

use super::{Evaluator, ScriptHandle, Value};
use crate::host::texts::TextId;

/// Of the scripts that one call may run.
const MOST_OPTIONS: usize = 16;

impl<'a> Evaluator<'a> {
    /// The texts that a choice stands for, but for an empty one, which is that of a variable that awaits its value.
    /// None if there are too many.
    pub(super) fn options(&mut self, text: TextId) -> Option<Vec<TextId>> {
        let (mut options, mut strings, mut pending) = (Vec::new(), vec![String::new()], vec![text]);
        for _ in 0..2 * MOST_OPTIONS {
            let Some(next) = pending.pop() else {
                // In the order of the file.
                protocol::sort::by_key(&mut options, |&option| self.texts[option].candidate);
                return Some(options);
            };
            if let Some([first, second]) = self.texts[next].options {
                pending.extend([second, first]);
            } else if let string = self.identity(next)
                && !strings.contains(&string)
            {
                options.push(next);
                strings.push(string);
            }
        }
        None
    }

    /// A file is the same by whichever path it is looked for.
    fn identity(&mut self, text: TextId) -> String {
        let name = self.script_path(text).map(|path| crate::file_name(&path).into());
        name.unwrap_or_else(|| self.texts.string(text))
    }

    /// The handle of a text that is one of several scripts, whichever way the program goes.
    pub(super) fn chosen_script(&mut self, text: TextId) -> Option<ScriptHandle<'a>> {
        self.texts[text].options?;
        let options = self.options(text)?;
        let handles: Vec<_> =
            options.into_iter().map(|it| self.script_in(Value::Text(it))).collect::<Option<_>>()?;
        let source = handles.first()?.source;
        handles
            .iter()
            .all(|it| it.source == source)
            .then_some(ScriptHandle { source, ..ScriptHandle::of(text) })
    }

    /// Takes note that a script's text holds only unless `option` gives another.
    pub(super) fn note_default(&mut self, script: Value<'a>, option: &'a str) {
        if matches!(script, Value::Text(_))
            && let Some(candidate) = self.candidate(script, 0)
        {
            candidate.replaced_by = Some(option);
        }
    }

    pub(super) fn either_script(&mut self, first: ScriptHandle<'a>, second: ScriptHandle<'a>) -> Value<'a> {
        if first.source != second.source || first.key_count != second.key_count {
            return Value::Unknown;
        }
        if first.text == second.text || first.is_unknown() {
            return Value::Script(first);
        }
        let text = self.implied("", &(0..0));
        self.texts[text].options = Some([first.text, second.text]);
        Value::Script(ScriptHandle { text, ..first })
    }
}
