//! What the selected step's script did on the way: its log lines, and the commands that it called.

mod entries;

use pad::LogLevel;
use report::{Answer, Log, Rows, Topic, Trace, Window};
use yew::prelude::*;

use crate::debugger::moment_badge;
use crate::state::{Edit, Message, Tab, edit, send, use_store};
use crate::worker::{unanswered, use_query};
use entries::Entries;
use ui::{FIRST_ROWS, Select, Tabs, VirtualList, counted};

const TABS: [Tab; 4] = [Tab::Log, Tab::Commands, Tab::Conversion, Tab::Wire];

#[component]
pub fn TracePane() -> Html {
    let store = use_store();
    let shows_log = store.tab == Tab::Log;
    let window = use_state_eq(|| FIRST_ROWS);
    let level = store.pad.settings.log_level;
    let queried = use_query(if shows_log { Topic::Log { level } } else { Topic::Trace }, *window);

    let outcome = store.outcome();
    let result = outcome.latest();
    let (step, is_debugging) = (store.selected, store.debugging.is_some());
    let entries = Entries {
        on_line: result
            .and_then(|result| result.script.clone())
            .map(|script| send(&store.dispatcher(), move |line| Message::GoToLine(script.clone(), line))),
        on_debug: send(&store.dispatcher(), move |(round, goal)| Message::Debug { step, round, goal }),
        is_debugging,
        shows_rounds: !is_debugging && result.is_some_and(|result| result.rounds > 1),
    };
    let on_window = Callback::from(move |rows| window.set(rows));
    let content = match queried.answer.as_deref() {
        Some(Answer::Log(log)) if is_debugging && log.entries.total + log.hidden == 0 => {
            html! { <p class="empty">{"Nothing is logged so far."}</p> }
        }
        Some(Answer::Trace(trace)) if is_debugging && trace.entries.total == 0 => {
            html! { <p class="empty">{"No command is called so far."}</p> }
        }
        Some(Answer::Log(log)) => log_view(log, level, &entries, on_window),
        Some(Answer::Trace(trace)) => trace_view(trace, &entries, on_window),
        _ => unanswered(&store, &queried, "Add a call, and its log lines and commands show here."),
    };

    let counts =
        result.filter(|_| !is_debugging).map_or([0, 0], |result| [result.log_lines, result.commands]);
    let names = ["Log", "Commands"].into_iter().zip(counts).map(|(name, count)| match count {
        0 => AttrValue::Static(name),
        _ => format!("{name} ({count})").into(),
    });
    html! {
        <section class="pane" aria-label="Log and commands">
            <div class="pane-bar">
                <Tabs
                    label="Log and commands"
                    names={names.collect::<Vec<_>>()}
                    selected={usize::from(!shows_log)}
                    on_select={send(&store.dispatcher(), |at: usize| Message::ShowTab(TABS[at]))}
                />
                {moment_badge(&store)}
                if shows_log {
                    <label class="pane-tools labelled">
                        {"Level"}
                        <Select
                            label="Log level"
                            options={LogLevel::ALL.map(|level| AttrValue::Static(level.name())).to_vec()}
                            selected={level as usize}
                            on_select={edit(&store.dispatcher(), |at: usize| Edit::LogLevel(LogLevel::ALL[at]))}
                        />
                    </label>
                }
            </div>
            <div class={classes!("pane-body", queried.class())} aria-busy={queried.stale.to_string()}>{content}</div>
        </section>
    }
}

fn log_view(log: &Log, level: LogLevel, entries: &Entries, on_window: Callback<Window>) -> Html {
    if log.entries.total + log.hidden == 0 {
        return html! {
            <p class="empty">
                {"This step logged nothing. A script logs with "}<code>{"redis.log(redis.LOG_NOTICE, 'text')"}</code>{"."}
            </p>
        };
    }
    html! {
        <>
            {list("Log lines", &log.entries, |entry| entries.log(entry), on_window)}
            if log.hidden > 0 {
                <p class="hint footnote">{format!("Hidden: {} below {}.", counted(log.hidden, "line"), level.name())}</p>
            }
            {dropped(log.dropped, "line")}
        </>
    }
}

fn trace_view(trace: &Trace, entries: &Entries, on_window: Callback<Window>) -> Html {
    if trace.entries.total == 0 {
        return html! {
            <p class="empty">
                {"This step made no "}<code>{"redis.call"}</code>{". Each one shows here with its line and reply."}
            </p>
        };
    }
    html! {
        <>
            {list("Commands called", &trace.entries, |entry| entries.command(entry), on_window)}
            {dropped(trace.dropped, "command")}
        </>
    }
}

fn list<T>(
    label: &'static str,
    rows: &Rows<T>,
    row: impl Fn(&T) -> Html,
    on_window: Callback<Window>,
) -> Html {
    html! {
        <VirtualList key={label} {label} class="entries" total={rows.total} start={rows.start} {on_window}>
            {for rows.rows.iter().map(row)}
        </VirtualList>
    }
}

fn dropped(count: u32, noun: &str) -> Html {
    let kept = counted(pad::limits::ENTRIES_PER_STEP, noun);
    html! {
        if count > 0 {
            <p class="hint footnote">{format!("A step keeps its first {kept}. Left out: {}.", counted(count as usize, noun))}</p>
        }
    }
}
