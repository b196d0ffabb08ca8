//! Checks every request's `Host` and `Origin`, and adds the security headers to every response.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::web::messages::{Refusal, RefusalCode};
use crate::web::origin::Origin;

const SECURITY_HEADERS: [(header::HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; object-src 'none'; \
         base-uri 'none'; form-command 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-cache"),
];

pub(crate) struct Guard {
    /// The names that the server answers to. It also answers to any IP address.
    names: Vec<String>,
    origins: Vec<Origin>,
    option: &'static str,
}

impl Guard {
    /// `origins` are the server's public addresses, and the other sites whose pages may connect.
    /// A refusal names `option` as the way to add one.
    pub fn new(listens_on: IpAddr, origins: Vec<Origin>, option: &'static str) -> Self {
        let mut names = vec!["localhost".to_owned()];
        names.extend(origins.iter().map(|origin| origin.host.clone()));
        if !listens_on.is_loopback()
            && let Ok(machine) = hostname::get()
        {
            let machine = machine.to_string_lossy().to_ascii_lowercase();
            names.extend([format!("{machine}.local"), machine]);
        }
        Self {
            names,
            origins,
            option,
        }
    }

    /// A missing header passes: a browser always sends `Host`, and `Origin` when a script connects.
    fn check(&self, headers: &HeaderMap) -> Result<(), Refusal> {
        let text = |name| Some(headers.get(name)?.to_str().unwrap_or_default());
        let (host, option) = (text(header::HOST), self.option);
        if let Some(host) = host.filter(|host| !self.is_own(host)) {
            return Err(RefusalCode::ForeignHost.because(format!(
                "this server does not answer to the name {host}. If it should, as behind a proxy, \
                 start it with {option} https://{host} (or http://, without TLS)"
            )));
        }
        if let Some(origin) = text(header::ORIGIN).filter(|origin| !self.allows(origin, host)) {
            let cause = format!("the page is from {origin}, which {option} has not allowed");
            return Err(RefusalCode::ForeignOrigin.because(cause));
        }
        Ok(())
    }

    /// Guards against DNS rebinding, in which another site points its own name at this server so
    /// that its pages count as the server's. That needs a name, so any IP address or port is safe.
    fn is_own(&self, authority: &str) -> bool {
        Origin::new("http", authority).is_some_and(|Origin { host, .. }| {
            self.names.contains(&host) || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
        })
    }

    fn allows(&self, origin: &str, host: Option<&str>) -> bool {
        origin.parse().is_ok_and(|origin: Origin| {
            let own = host.and_then(|host| Origin::new(&origin.scheme, host));
            self.origins.contains(&origin) || own == Some(origin)
        })
    }
}

pub(super) async fn middleware(
    State(guard): State<Arc<Guard>>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = match guard.check(request.headers()) {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    for (name, value) in SECURITY_HEADERS {
        response
            .headers_mut()
            .insert(name, HeaderValue::from_static(value));
    }
    response
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = match self.code {
            RefusalCode::ForeignHost | RefusalCode::ForeignOrigin => StatusCode::FORBIDDEN,
            RefusalCode::TooManyConnections => StatusCode::TOO_MANY_REQUESTS,
            RefusalCode::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            RefusalCode::TooSlow => StatusCode::REQUEST_TIMEOUT,
            RefusalCode::Full | RefusalCode::Busy => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::BAD_REQUEST,
        };
        (status, self.into_json() + "\n").into_response()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_for_the_network_answers_to_its_machines_name_and_to_no_foreign_one() {
        let guard = Guard::new([0, 0, 0, 0].into(), Vec::new(), "");
        let machine = hostname::get().unwrap().into_string().unwrap();
        for host in [
            &machine,
            &format!("{machine}.local:5515"),
            "192.168.1.2:5515",
        ] {
            assert!(guard.is_own(host), "{host}");
        }
        assert!(!guard.is_own(&format!("{machine}.foreign.example")));
    }
}
