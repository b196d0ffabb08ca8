//! What the WebAssembly build exports. It has no weights of its own: the page fetches them.
//!
//! Both functions call `network` with a rule's name if they need its weights, and `send` with each
//! reply. If the weights are missing or damaged, they send nothing and return that name.

use js_sys::{Function, Uint8Array};
use wasm_bindgen::prelude::{JsCast, JsValue, wasm_bindgen};

use super::messages::{PageRequest, PlayingRequest, Request};
use crate::{Engine, Weights};

/// `glue` makes a second, smaller build that lacks this function and all that only it needs.
#[wasm_bindgen(js_name = answerAny)]
pub fn answer_any(request: &str, network: &Function, send: &Function) -> Option<String> {
    answer::<PageRequest>(request, network, send)
}

#[wasm_bindgen(js_name = answerPlay)]
pub fn answer_play(request: &str, network: &Function, send: &Function) -> Option<String> {
    answer::<PlayingRequest>(request, network, send)
}

fn answer<Kind: Request>(request: &str, network: &Function, send: &Function) -> Option<String> {
    let send = |reply: String| drop(send.call1(&JsValue::NULL, &reply.into()));
    let request = Kind::parse(request.as_bytes());
    let request = request.map_err(|refusal| send(refusal.into_json())).ok()?;
    let mut engine = Engine::without_weights();
    if let Some(rule) = request.network_rule() {
        let bytes = network.call1(&JsValue::NULL, &rule.name().into()).ok();
        let bytes = bytes.and_then(|bytes| bytes.dyn_into::<Uint8Array>().ok());
        let weights = bytes.and_then(|bytes| Weights::from_bytes(&bytes.to_vec()).ok());
        match weights.filter(|weights| weights.rules().contains(&rule)) {
            Some(weights) => engine.set_weights(weights),
            None => return Some(rule.to_string()),
        }
    }
    // A busy worker receives no messages, so the page cancels a search by ending the worker.
    request.answer(engine, &|| false, &send);
    None
}
