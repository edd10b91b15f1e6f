//! The settings that a pad carries: protocol, cluster mode, clock and seed.

use pad::{Protocol, Settings, limits};
use yew::prelude::*;

use crate::state::{Edit, edit, use_store};
use ui::{Dialog, Field, Icon, Select, tr, whole_number};

const PROTOCOLS: [(Protocol, &str); 2] = [(Protocol::Resp2, "RESP2"), (Protocol::Resp3, "RESP3")];

#[component]
pub fn SettingsButton() -> Html {
    let store = use_store();
    let open = use_state(|| false);
    let (opener, closer) = (open.setter(), open.setter());
    let settings = store.pad.settings;
    let mode = if settings.cluster { " · Cluster" } else { "" };
    html! {
        <>
            <button class="button quiet" title={tr("Settings", "设置")} onclick={move |_| opener.set(true)}>
                {Icon::Sliders}
                <span class="visually-hidden">{"Settings: "}</span>
                <span class="wide-only">{format!("Redis 8.8 · RESP{}{mode}", u8::from(settings.protocol))}</span>
            </button>
            if *open {
                <Dialog title={tr("Settings", "设置")} on_close={move |()| closer.set(false)}>
                    {form(settings, &edit(&store.dispatcher(), Edit::Settings))}
                </Dialog>
            }
        </>
    }
}

fn form(settings: Settings, on_change: &Callback<Settings>) -> Html {
    let set_protocol = on_change.reform(move |at: usize| Settings { protocol: PROTOCOLS[at].0, ..settings });
    let toggle_cluster = on_change.reform(move |_| Settings { cluster: !settings.cluster, ..settings });
    let set_clock = on_change.reform(move |clock_start_ms| Settings { clock_start_ms, ..settings });
    let set_seed = on_change.reform(move |seed| Settings { seed: seed as u32, ..settings });
    html! {
        <>
            <label class="labelled">
                {tr("Protocol", "协议")}
                <Select
                    label={tr("Protocol", "协议")}
                    options={PROTOCOLS.map(|(_, name)| AttrValue::Static(name)).to_vec()}
                    selected={PROTOCOLS.iter().position(|(protocol, _)| *protocol == settings.protocol).unwrap_or(0)}
                    on_select={set_protocol}
                />
            </label>
            <label class="labelled">
                {tr("Cluster mode", "集群模式")}
                <input type="checkbox" checked={settings.cluster} onchange={toggle_cluster} />
            </label>
            <label class="labelled">
                {tr("Clock start, in Unix ms", "时钟起点（Unix 毫秒）")}
                <Field
                    label={tr("Clock start, in Unix ms", "时钟起点（Unix 毫秒）")}
                    value={settings.clock_start_ms.to_string()}
                    on_edit={whole_number(0, limits::CLOCK_MS, set_clock)}
                />
            </label>
            <label class="labelled">
                {tr("Random seed", "随机种子")}
                <Field
                    label={tr("Random seed", "随机种子")}
                    value={settings.seed.to_string()}
                    on_edit={whole_number(0, u32::MAX.into(), set_seed)}
                />
            </label>
            <p class="hint">
                {"In cluster mode the server is one node that owns every slot. The clock moves only when a step moves it. Seed 0 gives the math.random sequence of a newly \
                  started Redis. Settings travel with the pad."}
            </p>
        </>
    }
}
