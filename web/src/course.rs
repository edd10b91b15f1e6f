//! The place of the open lesson or example.

use report::{LessonOutput, LessonPanel, Shelf};
use yew::prelude::*;

use crate::state::{Message, Opening, send, use_store};
use crate::storage;
use ui::{LazyPanel, tr};

#[component]
pub fn LessonPane() -> Html {
    let store = use_store();
    let on_output = send(&store.dispatcher(), |output| match output {
        LessonOutput::Missing(problem) => {
            Message::Open(Opening { problem: Some(problem), ..storage::draft() })
        }
        output => Message::Lesson(output),
    });
    html! {
        if let Some(input) = store.lesson_input() {
            <section class="pane" aria-label={lesson_name(&input.link)}>
                <LazyPanel<LessonPanel> {input} {on_output} />
            </section>
        }
    }
}

pub fn lesson_name(link: &str) -> &'static str {
    match Shelf::of_link(link) {
        Some(Shelf::Examples) => tr("Example", "示例"),
        _ => tr("Lesson", "课程"),
    }
}
