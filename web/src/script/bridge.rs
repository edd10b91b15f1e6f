//! The CodeMirror editor of web/ts/editor.ts.

use wasm_bindgen::prelude::*;
use web_sys::Element;

#[wasm_bindgen(raw_module = "./editor.js")]
extern "C" {
    pub type Editor;

    #[wasm_bindgen(constructor)]
    pub fn new(parent: &Element, on_edit: &Closure<dyn Fn(String)>) -> Editor;

    #[wasm_bindgen(method)]
    pub fn show(this: &Editor, name: Option<&str>, text: &str);

    #[wasm_bindgen(method, js_name = markFailure)]
    pub fn mark_failure(this: &Editor, line: Option<u32>, message: &str);

    #[wasm_bindgen(method, js_name = goToLine)]
    pub fn go_to_line(this: &Editor, line: u32);

    #[wasm_bindgen(method)]
    pub fn destroy(this: &Editor);
}
