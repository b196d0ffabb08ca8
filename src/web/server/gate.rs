//! What every request passes: the check of its origin, and the headers that guard the answer.

use std::str::FromStr;
use std::sync::Arc;

use anyhow::{Context, Error};
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::web::messages::{Code, Refusal, Reply};

const HEADERS: [(header::HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; object-src 'none'; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-cache"),
];

/// A site's scheme, host and port, as a browser states them.
#[derive(Clone)]
pub(crate) struct Origin(String);

impl FromStr for Origin {
    type Err = Error;

    /// Any address on that site will do.
    fn from_str(address: &str) -> Result<Self, Error> {
        let origin = |uri: Uri| Some(format!("{}://{}", uri.scheme()?, uri.authority()?));
        let origin = address.parse().ok().and_then(origin);
        origin
            .map(Self)
            .context("it must be an address like https://example.org")
    }
}

pub(super) async fn guard(
    State(allowed): State<Arc<[Origin]>>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = if is_welcome(request.headers(), &allowed) {
        next.run(request).await
    } else {
        let cause = "the page is from another site, which --origin has not allowed";
        Code::ForeignOrigin.because(cause).into_response()
    };
    for (name, value) in HEADERS {
        response
            .headers_mut()
            .insert(name, HeaderValue::from_static(value));
    }
    response
}

/// A browser states the origin of every script that connects. Other programs need not.
fn is_welcome(headers: &HeaderMap, allowed: &[Origin]) -> bool {
    let text = |name| {
        headers
            .get(name)
            .map(|value| value.to_str().unwrap_or_default())
    };
    let Some(origin) = text(header::ORIGIN) else {
        return true;
    };
    let hosts = origin.split_once("://").zip(text(header::HOST));
    hosts.is_some_and(|((_, stated), own)| stated.eq_ignore_ascii_case(own))
        || allowed
            .iter()
            .any(|other| other.0.eq_ignore_ascii_case(origin))
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = match self.code {
            Code::ForeignOrigin => StatusCode::FORBIDDEN,
            Code::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Code::TooSlow => StatusCode::REQUEST_TIMEOUT,
            Code::Full | Code::Busy => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::BAD_REQUEST,
        };
        (status, Reply::from(self).to_json() + "\n").into_response()
    }
}
