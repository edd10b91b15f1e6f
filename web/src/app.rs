//! The root: owns the state and the worker, and lays out the panes.

use yew::prelude::*;

use crate::debugger::DebuggerPane;
use crate::inspector::KeyspacePane;
use crate::language::use_language;
use crate::notices::Notices;
use crate::reply::ReplyPane;
use crate::script::ScriptPane;
use crate::state::{Message, Pane, State, Store, Tab, send, use_store};
use crate::steps::StepsPane;
use crate::storage::{self, use_storage};
use crate::top_bar::TopBar;
use crate::trace::TracePane;
use crate::worker::{Client, use_evaluation};
use ui::{Split, Tabs};

const PANES: [(Pane, &str); 4] =
    [(Pane::Script, "Script"), (Pane::Steps, "Steps"), (Pane::Reply, "Reply"), (Pane::Keyspace, "Keyspace")];

#[component]
pub fn App() -> Html {
    let store = use_reducer(|| State::new(storage::opening()));
    let client = use_evaluation(&store);
    let unsaved = use_storage(&store);
    let (language, switch) = use_language();
    html! {
        <ContextProvider<Store> context={store}>
            <ContextProvider<Client> context={client}>
                // A new key draws everything anew, in the new language.
                <div class="app" key={language.tag()}>
                    <TopBar>{switch}</TopBar>
                    <Notices {unsaved} />
                    <Workspace />
                </div>
            </ContextProvider<Client>>
        </ContextProvider<Store>>
    }
}

#[component]
fn Workspace() -> Html {
    let store = use_store();
    let slot = |pane: Pane, content: Html| {
        html! { <div class={classes!("slot", (store.pane == pane).then_some("shown"))}>{content}</div> }
    };
    let script = slot(Pane::Script, html! { <ScriptPane /> });
    let is_debugging = store.debugging.is_some();
    let steps = if is_debugging {
        // On a narrow screen it also shows under the script, so that its toolbar is at hand.
        let shown = matches!(store.pane, Pane::Script | Pane::Steps).then_some("shown");
        html! { <div class={classes!("slot", "debugger-slot", shown)}><DebuggerPane /></div> }
    } else {
        slot(Pane::Steps, html! { <StepsPane /> })
    };
    let tab_name =
        |(pane, name)| AttrValue::Static(if is_debugging && pane == Pane::Steps { "Debugger" } else { name });
    let reply = slot(Pane::Reply, html! { <ReplyPane /> });
    let keyspace = slot(Pane::Keyspace, html! { <KeyspacePane /> });
    let trace = slot(Pane::Reply, html! { <TracePane /> });

    let pad =
        html! { <Split label="Resize the script" stacked=true percent=52 first={script} second={steps} /> };
    // Explanations are longer than most logs.
    let percent = if matches!(store.tab, Tab::Conversion | Tab::Wire) { 28 } else { 58 };
    let details = html! { <Split label="Resize the keyspace" stacked=true {percent} first={keyspace} second={trace} /> };
    let results =
        html! { <Split label="Resize the reply" stacked=true percent=30 first={reply} second={details} /> };
    html! {
        <>
            <nav class="pane-switch" aria-label="Panes">
                <Tabs
                    label="Panes"
                    names={PANES.map(tab_name).to_vec()}
                    selected={PANES.iter().position(|(pane, _)| *pane == store.pane).unwrap_or(0)}
                    on_select={send(&store.dispatcher(), |at: usize| Message::ShowPane(PANES[at].0))}
                />
            </nav>
            <main class="workspace">
                <Split label="Resize the columns" percent=60 first={pad} second={results} />
            </main>
        </>
    }
}
