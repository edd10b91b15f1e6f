//! Keeps CodeMirror and the state in step.

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::closure::Closure;
use yew::prelude::*;

use super::bridge::Editor;
use crate::state::{Edit, Message, State, script_name, use_store};

#[component]
pub fn ScriptEditor() -> Html {
    let store = use_store();
    let host = use_node_ref();
    let editor = use_mut_ref(|| None);

    let (mounted, dispatcher) = (editor.clone(), store.dispatcher());
    use_effect_with(host.clone(), move |host| {
        let on_edit = Closure::new(move |text| dispatcher.dispatch(Message::Edit(Edit::ScriptText(text))));
        mounted.replace(host.cast().map(|parent| Editor::new(&parent, &on_edit)));
        move || {
            mounted.take().inspect(Editor::destroy);
            drop(on_edit);
        }
    });
    // Typing is not echoed back: by the time an echo arrived, the editor could be a key ahead of it.
    let (target, state) = (editor.clone(), store.clone());
    use_effect_with((store.evaluation.pad_id(), store.script.clone()), move |(_, script)| {
        target.borrow().iter().for_each(|editor| editor.show(script_name(script), state.script_text()));
    });
    use_editor(
        &editor,
        (failure(&store), store.evaluation.is_running()),
        |editor, (failure, _)| match failure {
            Some((line, message)) => editor.mark_failure(Some(*line), message),
            None => editor.mark_failure(None, ""),
        },
    );
    use_editor(&editor, store.jump, |editor, jump| jump.iter().for_each(|jump| editor.go_to_line(jump.line)));

    html! { <div class={classes!("editor", store.evaluation.is_running().then_some("pending"))} ref={host} /> }
}

/// Tells the editor about `value` whenever it changes.
#[hook]
fn use_editor<T>(editor: &Rc<RefCell<Option<Editor>>>, value: T, tell: fn(&Editor, &T))
where
    T: PartialEq + 'static,
{
    let editor = editor.clone();
    use_effect_with(value, move |value| editor.borrow().iter().for_each(|editor| tell(editor, value)));
}

/// Where the open script failed, and how: in the selected step, or else in the first step that
/// did not expect to.
fn failure(state: &State) -> Option<(u32, String)> {
    let mut steps = std::iter::once(state.selected).chain(0..state.pad.steps.len());
    steps.find_map(|step| {
        let outcome = state.evaluation.outcome(step);
        let result = outcome.latest().filter(|result| result.script.as_ref() == Some(&state.script))?;
        let line = result.failed_line.filter(|_| step == state.selected || result.passed != Some(true))?;
        let error = result.replies.iter().find(|reply| reply.is_error);
        let message = error.map_or("halted here", |reply| gist(&reply.text));
        Some((line, format!("Step {}: {message}", step + 1)))
    })
}

/// An error reply without the parts that say where it happened, which the mark itself shows.
fn gist(reply: &str) -> &str {
    const LONGEST: usize = 300;
    let text = reply.strip_prefix("(error) ").unwrap_or(reply);
    let text = text
        .rsplit_once(" script: ")
        .filter(|(_, place)| place.contains(", on @"))
        .map_or(text, |(text, _)| text);
    &text[..text.floor_char_boundary(LONGEST)]
}
