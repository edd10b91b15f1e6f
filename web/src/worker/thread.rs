//! One Web Worker, which ends when it is dropped.

use std::cell::Cell;
use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions};
use report::{Request, Response};
use wasm_bindgen::JsCast;
use web_sys::{ErrorEvent, MessageEvent, Worker, WorkerOptions, WorkerType};
use yew::Callback;

use crate::state::Cause;

/// A worker's response, or why it will give no more.
pub type Signal = Result<Response, Cause>;

#[derive(Clone, Copy, PartialEq)]
pub enum Engine {
    /// A small download, which traps where a pad needs something that was trimmed from it.
    First,
    Whole,
}

pub struct Thread {
    pub id: u32,
    pub engine: Engine,
    ready: Rc<Cell<bool>>,
    worker: Worker,
    _listeners: [EventListener; 2],
}

impl Thread {
    pub fn spawn(id: u32, engine: Engine, on_signal: Callback<Signal>) -> Option<Self> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let start = |script| Worker::new_with_options(&ui::site_file(script), &options).ok();
        let worker = match engine {
            Engine::First => ui::take_early_worker().or_else(|| start("worker.js"))?,
            Engine::Whole => start("whole-worker.js")?,
        };
        let on_failure = on_signal.clone();
        let ready = Rc::new(Cell::new(false));
        let said_ready = ready.clone();
        let messages = EventListener::new(&worker, "message", move |event| {
            let message = event.unchecked_ref::<MessageEvent>().data();
            if message == "ready" {
                return said_ready.set(true);
            }
            let response = serde_wasm_bindgen::from_value(message);
            on_signal.emit(response.map_err(|error| Cause::Crashed(error.to_string())));
        });
        let cancelable = EventListenerOptions::enable_prevent_default();
        let errors = EventListener::new_with_options(&worker, "error", cancelable, move |event| {
            // The first engine's traps are no faults, so they stay out of the console.
            if engine == Engine::First {
                event.prevent_default();
            }
            let thrown = event.dyn_ref::<ErrorEvent>();
            on_failure.emit(Err(thrown.map_or(Cause::NoEngine, |error| Cause::Crashed(error.message()))));
        });
        Some(Self { id, engine, ready, worker, _listeners: [messages, errors] })
    }

    /// Whether the whole engine has loaded in it.
    pub fn is_ready(&self) -> bool {
        self.ready.get()
    }

    pub fn post(&self, request: &Request) {
        let message = serde_wasm_bindgen::to_value(request).expect("a pad's numbers fit JavaScript's");
        self.worker.post_message(&message).expect("a request is plain data");
    }
}

impl Drop for Thread {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
