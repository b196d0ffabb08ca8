//! Who a request comes from, as far as its address tells.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use axum::http::{HeaderMap, HeaderName};

/// A home commonly gets a whole /56 network, and may use any address in it.
const IPV6_PREFIX_BITS: u32 = 56;

/// One IPv4 address, or one IPv6 network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Visitor(IpAddr);

impl Visitor {
    pub fn at(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(address) => {
                (address & Ipv6Addr::from(!(u128::MAX >> IPV6_PREFIX_BITS))).into()
            }
            address => address,
        })
    }

    /// The visitor that a proxy names in `header`. Only the last entry is the proxy's: the visitor
    /// may have forged those before it.
    pub fn forwarded(headers: &HeaderMap, header: &HeaderName) -> Option<Self> {
        let line = String::from_utf8_lossy(headers.get_all(header).iter().next_back()?.as_bytes());
        let entry = line.rsplit(',').next()?.trim().to_ascii_lowercase();
        // `Forwarded` has `for="[2001:db8::1]:4711";proto=https`, and the others a bare address.
        let named = entry
            .split(';')
            .find_map(|pair| pair.trim().strip_prefix("for="));
        let address = named.unwrap_or(&entry).trim_matches('"');
        let with_port = address.parse().map(|socket: SocketAddr| socket.ip());
        let address = with_port.or_else(|_| address.trim_matches(['[', ']']).parse());
        address.ok().map(Self::at)
    }
}

impl fmt::Display for Visitor {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_proxys_header_names_the_visitor_by_its_last_entry() {
        let name = HeaderName::from_static("x-forwarded-for");
        for (lines, visitor) in [
            (&["192.0.2.1"][..], Some("192.0.2.1")),
            (
                &["192.0.2.9, é", "192.0.2.8, é,192.0.2.1:80"],
                Some("192.0.2.1"),
            ),
            (&["::ffff:192.0.2.1"], Some("192.0.2.1")),
            (&["2001:db8:1:2ff:4:5:6:7"], Some("2001:db8:1:200::")),
            (
                &[r#"for=192.0.2.9, proto=https;For="[2001:db8::1]""#],
                Some("2001:db8::"),
            ),
            (&["192.0.2.9, unknown"], None),
            (&[], None),
        ] {
            let headers = lines
                .iter()
                .map(|line| (name.clone(), line.as_bytes().try_into().unwrap()));
            let found = Visitor::forwarded(&headers.collect(), &name);
            assert_eq!(found.map(|found| found.to_string()).as_deref(), visitor);
        }
    }
}
