//! What the WebAssembly build exports. It has no weights of its own: the page fetches them.

use js_sys::Function;
use wasm_bindgen::prelude::{JsError, JsValue, wasm_bindgen};

use super::messages::{Host, Request};
use crate::{Engine, Weights};

/// The name of the rule whose weights `request` needs, if it needs any.
#[wasm_bindgen(js_name = weightsFor)]
pub fn weights_for(request: &str) -> Option<String> {
    let rule = Request::parse(request.as_bytes()).ok()?.network()?;
    Some(rule.to_string())
}

/// Calls `send` with each reply.
#[wasm_bindgen]
pub fn answer(request: &str, weights: Option<Vec<u8>>, send: &Function) -> Result<(), JsError> {
    let mut engine = Engine::without_weights();
    if let Some(bytes) = weights {
        engine.set_weights(Weights::from_bytes(&bytes)?);
    }
    let host = Host {
        engine,
        send: &|reply| drop(send.call1(&JsValue::NULL, &reply.to_json().into())),
        // A worker hears nothing while it runs: the page ends it instead.
        is_cancelled: &|| false,
    };
    match Request::parse(request.as_bytes()) {
        Ok(request) => request.answer(host),
        Err(refusal) => (host.send)(refusal.into()),
    }
    Ok(())
}
