//! The note under a reply that lost something.

use report::{Conversions, LossPanel, PageAction, Rewrite};
use ui::{PanelProps, grouped};
use yew::prelude::*;

use super::{prose, use_conversions};

#[component]
pub fn LossNoteView(props: &PanelProps<LossPanel>) -> Html {
    let (answered, is_stale) = use_conversions(&props.input, None);
    let Some((_, Ok(Conversions { note: Some(note), round, rounds, .. }))) = answered.as_deref() else {
        return html! { <div hidden=true class="no-loss" aria-busy={is_stale.to_string()} /> };
    };
    let fix = note.fix.clone().map(|Rewrite { title, script, text }| {
        let onclick = props
            .on_output
            .reform(move |_| PageAction::Rewrite { script: script.clone(), text: text.clone() });
        html! { <button class="button" {onclick}>{title}</button> }
    });
    html! {
        <div
            class={classes!("loss-note", is_stale.then_some("stale"))}
            role="note"
            aria-label="Lost in conversion"
            inert={is_stale}
        >
            <p>
                {(*rounds > 1).then(|| format!("Round {round}: "))}
                {prose(&note.loss.text)}
                if note.others > 0 {
                    <span class="hint">{format!(" (and {} more)", grouped(note.others as usize))}</span>
                }
                if fix.is_none() {
                    {" "}{prose(&note.advice)}
                }
            </p>
            <div class="loss-actions">
                {fix}
                <button class="button" onclick={props.on_output.reform(|_| PageAction::ShowConversion)}>{ui::tr("Why", "为什么")}</button>
            </div>
        </div>
    }
}
