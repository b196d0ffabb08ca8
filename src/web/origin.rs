//! A site's scheme, host and port, normalised so that equal origins compare as equal.

use std::net::Ipv6Addr;
use std::str::FromStr;

use anyhow::{Context, Error};
use axum::http::Uri;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Origin {
    pub(super) scheme: String,
    /// In lower case. An IPv6 address is in its shortest form, in brackets.
    pub(super) host: String,
    /// `None` for the scheme's default.
    pub(super) port: Option<u16>,
}

impl Origin {
    /// `authority` is a host with an optional port, as in the `Host` header.
    pub(super) fn new(scheme: &str, authority: &str) -> Option<Self> {
        let (host, port) = match authority.rsplit_once(':') {
            Some((host, port)) if !port.ends_with(']') => (host, Some(port.parse().ok()?)),
            _ => (authority, None),
        };
        let scheme = scheme.to_ascii_lowercase();
        Some(Self {
            host: normalise_host(host)?,
            port: port.filter(|port| !matches!((&*scheme, port), ("http", 80) | ("https", 443))),
            scheme,
        })
    }
}

impl FromStr for Origin {
    type Err = Error;

    /// Ignores any path or query.
    fn from_str(address: &str) -> Result<Self, Error> {
        let origin = |uri: Uri| Self::new(uri.scheme_str()?, uri.authority()?.as_str());
        let origin = address.parse().ok().and_then(origin);
        origin.context("it must be one site's address in ASCII, like https://example.org")
    }
}

fn normalise_host(text: &str) -> Option<String> {
    if let Some(address) = text.strip_prefix('[') {
        let address: Ipv6Addr = address.strip_suffix(']')?.parse().ok()?;
        return Some(format!("[{address}]"));
    }
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b".-_".contains(&byte);
    (!text.is_empty() && text.bytes().all(is_plain)).then(|| text.to_ascii_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_site_is_one_origin_and_what_could_never_match_is_refused() {
        let origin = |address: &str| address.parse::<Origin>().unwrap();
        for (typed, stated, is_same) in [
            (
                "HTTPS://Example.org:443/caro/?a#b",
                "https://example.org",
                true,
            ),
            ("http://example.org:80", "http://example.org", true),
            ("http://[0:0::1]:080", "http://[::1]", true),
            ("https://example.org:80", "https://example.org", false),
            ("http://example.org:443", "https://example.org", false),
        ] {
            assert_eq!(origin(typed) == origin(stated), is_same, "{typed}");
        }
        for typed in [
            "example.org",
            "https://*.example.org",
            "https://example.org:99999",
            "https://me@example.org",
        ] {
            assert!(typed.parse::<Origin>().is_err(), "{typed}");
        }
    }
}
