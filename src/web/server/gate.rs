//! What every request passes: the checks of its host and origin, and the headers that guard the answer.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::origin::{Host, Origin};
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

pub(super) struct Gate {
    /// What the server may be called, beside any IP address.
    names: Vec<Host>,
    origins: Vec<Origin>,
}

impl Gate {
    pub fn new(listens_on: IpAddr, origins: Vec<Origin>) -> Self {
        let mut names = vec!["localhost".to_owned()];
        if !listens_on.is_loopback()
            && let Ok(Ok(machine)) = hostname::get().map(|name| name.into_string())
        {
            names.extend([format!("{machine}.local"), machine]);
        }
        let own = names.iter().filter_map(|name| Host::parse(name));
        let given = origins.iter().map(|origin| origin.host.clone());
        Self {
            names: own.chain(given).collect(),
            origins,
        }
    }

    /// A browser always states the host, and the origin of every script that connects. Other
    /// programs need not.
    fn check(&self, headers: &HeaderMap) -> Result<(), Refusal> {
        let text = |name| Some(headers.get(name)?.to_str().unwrap_or_default());
        let host = text(header::HOST);
        if let Some(host) = host.filter(|host| !self.is_own(host)) {
            return Err(Code::ForeignHost.because(format!(
                "this server does not answer to the name {host}. If it should, as behind a proxy, \
                 start it with --origin https://{host} (or http://, without TLS)"
            )));
        }
        if let Some(origin) = text(header::ORIGIN).filter(|origin| !self.allows(origin, host)) {
            let cause = format!("the page is from {origin}, which --origin has not allowed");
            return Err(Code::ForeignOrigin.because(cause));
        }
        Ok(())
    }

    /// Another site can point its name at this server, and its pages then count as this server's
    /// own (DNS rebinding). That cannot be done with an IP address, and the port plays no part.
    fn is_own(&self, host: &str) -> bool {
        Origin::new("http", host).is_some_and(|own| match own.host {
            Host::Name(_) => self.names.contains(&own.host),
            Host::Ipv4(_) | Host::Ipv6(_) => true,
        })
    }

    fn allows(&self, origin: &str, host: Option<&str>) -> bool {
        origin.parse().is_ok_and(|origin: Origin| {
            let own = host.and_then(|host| Origin::new(&origin.scheme, host));
            self.origins.contains(&origin) || own == Some(origin)
        })
    }
}

pub(super) async fn guard(State(gate): State<Arc<Gate>>, request: Request, next: Next) -> Response {
    let mut response = match gate.check(request.headers()) {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    for (name, value) in HEADERS {
        response
            .headers_mut()
            .insert(name, HeaderValue::from_static(value));
    }
    response
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = match self.code {
            Code::ForeignHost | Code::ForeignOrigin => StatusCode::FORBIDDEN,
            Code::TooManyConnections => StatusCode::TOO_MANY_REQUESTS,
            Code::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Code::TooSlow => StatusCode::REQUEST_TIMEOUT,
            Code::Full | Code::Busy => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::BAD_REQUEST,
        };
        (status, Reply::from(self).to_json() + "\n").into_response()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_for_the_network_answers_to_its_machines_name_and_to_no_foreign_one() {
        let gate = Gate::new([0, 0, 0, 0].into(), Vec::new());
        let machine = hostname::get().unwrap().into_string().unwrap();
        for host in [
            &machine,
            &format!("{machine}.local:5515"),
            "192.168.1.2:5515",
        ] {
            assert!(gate.is_own(host), "{host}");
        }
        assert!(!gate.is_own(&format!("{machine}.foreign.example")));
    }
}
