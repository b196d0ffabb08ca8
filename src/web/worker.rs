//! What the WebAssembly build exports. It has no weights of its own: the page fetches them.

use js_sys::Function;
use wasm_bindgen::prelude::{JsError, JsValue, wasm_bindgen};

use super::messages::{PageRequest, parse};
use crate::{Engine, Weights};

/// The name of the rule whose weights `request` needs, if it needs any.
#[wasm_bindgen(js_name = weightsFor)]
pub fn weights_for(request: &str) -> Option<String> {
    let request: Result<PageRequest, _> = parse(request.as_bytes());
    Some(request.ok()?.network_rule()?.to_string())
}

/// Calls `send` with each reply.
#[wasm_bindgen]
pub fn answer(request: &str, weights: Option<Vec<u8>>, send: &Function) -> Result<(), JsError> {
    let mut engine = Engine::without_weights();
    if let Some(bytes) = weights {
        engine.set_weights(Weights::from_bytes(&bytes)?);
    }
    let send = |reply: String| drop(send.call1(&JsValue::NULL, &reply.into()));
    match parse::<PageRequest>(request.as_bytes()) {
        // A busy worker receives no messages, so the page cancels a search by ending the worker.
        Ok(request) => request.answer(engine, &|| false, &send),
        Err(refusal) => send(refusal.into_json()),
    }
    Ok(())
}
