//! The places of the course's panels: the lists of lessons and examples, and the open one.

use report::{LessonOutput, LessonPanel, Shelf, ShelfPanel};
use yew::prelude::*;

use crate::state::{Message, Opening, send, use_store};
use crate::storage;
use ui::{Dialog, Icon, LazyPanel, tr};

#[component]
pub fn CourseButtons() -> Html {
    let link = use_store().lesson().map(|lesson| lesson.link.to_string());
    let open = use_state(|| None);
    let set_open = |shelf| {
        let setter = open.setter();
        Callback::from(move |()| setter.set(shelf))
    };
    let name = |shelf| match shelf {
        Shelf::Lessons => tr("Lessons", "课程"),
        Shelf::Examples => tr("Examples", "示例"),
    };
    let button = |shelf, icon: Icon| {
        html! {
            <button class="button quiet" title={name(shelf)} onclick={set_open(Some(shelf)).reform(|_| ())}>
                {icon}<span class="wide-only">{name(shelf)}</span>
            </button>
        }
    };
    html! {
        <>
            {button(Shelf::Lessons, Icon::Cap)}
            {button(Shelf::Examples, Icon::Grid)}
            if let Some(shelf) = *open {
                <Dialog title={name(shelf)} wide=true on_close={set_open(None)}>
                    <LazyPanel<ShelfPanel> input={(shelf, link)} on_output={set_open(None)} />
                </Dialog>
            }
        </>
    }
}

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
