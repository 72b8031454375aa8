//! Which proxy a request goes through. The rules are those of Go's standard library, so that
//! the other tools and the providers take the same route.

use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr};

use ipnet::IpNet;
use url::{Host, Url};

#[derive(Clone, Default)]
pub struct Proxies {
    http: Option<Url>,
    https: Option<Url>,
    exceptions: Vec<Exception>,
}

/// One entry of `NO_PROXY`. Without a port, it covers every port.
#[derive(Clone)]
enum Exception {
    Everything,
    Network(IpNet, Option<u16>),
    /// The name itself, and every name below it.
    Domain(String, Option<u16>),
    /// Only the names below it.
    Subdomains(String, Option<u16>),
}

impl Proxies {
    pub fn from_environment(env: &BTreeMap<String, String>) -> Result<Self, String> {
        Self::new(|name| {
            let values = [name.to_uppercase(), name.to_owned()].map(|name| env.get(&name));
            values
                .into_iter()
                .flatten()
                .find(|it| !it.is_empty())
                .cloned()
        })
    }

    /// `setting` gives the value of `http_proxy`, `https_proxy` or `no_proxy`. The error does not
    /// quote it, since a proxy's URL may hold a password.
    pub fn new(mut setting: impl FnMut(&'static str) -> Option<String>) -> Result<Self, String> {
        let exceptions = setting("no_proxy").unwrap_or_default().to_lowercase();
        let [http, https] = ["http_proxy", "https_proxy"].map(|name| {
            let invalid =
                || format!("The `{name}` setting is not an HTTP, HTTPS or SOCKS5 address");
            setting(name)
                .map(|text| proxy_url(&text).ok_or_else(invalid))
                .transpose()
        });
        Ok(Self {
            http: http?,
            https: https?,
            exceptions: exceptions.split(',').filter_map(Exception::parse).collect(),
        })
    }

    /// Adds an exception, written as in `NO_PROXY`.
    pub fn except(mut self, host: &str) -> Self {
        self.exceptions.extend(Exception::parse(host));
        self
    }

    pub(super) fn for_url(&self, url: &Url) -> Option<&Url> {
        let host = url.host()?;
        let is_direct = host == Host::Domain("localhost")
            || address(&host).is_some_and(|it| it.is_loopback())
            || self
                .exceptions
                .iter()
                .any(|it| it.covers(&host, url.port_or_known_default()));
        match url.scheme() {
            _ if is_direct => None,
            "https" => self.https.as_ref(),
            _ => self.http.as_ref(),
        }
    }
}

fn proxy_url(text: &str) -> Option<Url> {
    let (scheme, rest) = text.split_once("://").unwrap_or(("http", text));
    let scheme = match scheme {
        "http" | "https" => scheme,
        // Go always has the proxy look the name up, which is what the `h` asks for.
        "socks5" | "socks5h" => "socks5h",
        _ => return None,
    };
    Url::parse(&format!("{scheme}://{rest}")).ok()
}

fn address(host: &Host<&str>) -> Option<IpAddr> {
    match *host {
        Host::Domain(_) => None,
        Host::Ipv4(address) => Some(address.into()),
        Host::Ipv6(address) => Some(address.into()),
    }
}

impl Exception {
    fn parse(entry: &str) -> Option<Self> {
        let entry = entry.trim();
        if let Ok(network) = entry.parse().or(entry.parse::<IpAddr>().map(IpNet::from)) {
            return Some(Self::Network(network, None));
        }
        if let Ok(socket) = entry.parse::<SocketAddr>() {
            return Some(Self::Network(socket.ip().into(), Some(socket.port())));
        }
        let (name, port) = match entry.rsplit_once(':') {
            Some((name, port)) => (name, Some(port.parse().ok()?)),
            None => (entry, None),
        };
        match name.strip_prefix("*.").or(name.strip_prefix('.')) {
            _ if entry == "*" => Some(Self::Everything),
            _ if name.is_empty() => None,
            Some(parent) => Some(Self::Subdomains(parent.into(), port)),
            None => Some(Self::Domain(name.into(), port)),
        }
    }

    fn covers(&self, host: &Host<&str>, port: Option<u16>) -> bool {
        let is_below = |name: &str, parent: &str| {
            name.strip_suffix(parent)
                .is_some_and(|it| it.ends_with('.'))
        };
        let (covers_host, only_port) = match (self, host) {
            (Self::Everything, _) => return true,
            (Self::Network(network, port), _) => {
                (address(host).is_some_and(|it| network.contains(&it)), port)
            }
            (Self::Domain(own, port), Host::Domain(name)) => {
                (name == own || is_below(name, own), port)
            }
            (Self::Subdomains(parent, port), Host::Domain(name)) => (is_below(name, parent), port),
            _ => return false,
        };
        covers_host && (only_port.is_none() || *only_port == port)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn route(variables: &[(&str, &str)], url: &str) -> Option<String> {
        let env = variables
            .iter()
            .map(|&(name, value)| (name.into(), value.into()));
        let proxies = Proxies::from_environment(&env.collect()).unwrap();
        proxies.for_url(&url.parse().unwrap()).map(Url::to_string)
    }

    #[test]
    fn exceptions_cover_what_they_do_in_go() {
        for (no_proxy, host, is_direct) in [
            ("", "localhost:9000", true),
            ("", "127.0.0.2", true),
            ("", "[::1]", true),
            ("", "a.corp", false),
            ("*", "a.corp", true),
            ("x, *.CORP", "a.b.corp", true),
            ("*.corp", "corp", false),
            (".corp", "a.corp", true),
            ("corp", "corp", true),
            ("corp", "a.corp", true),
            ("corp", "acorp", false),
            ("minio:9000", "minio:9000", true),
            ("minio:9000", "minio", false),
            ("minio:443", "minio", true),
            ("10.0.0.0/8", "10.1.2.3", true),
            ("10.0.0.0/8", "11.1.2.3", false),
            ("10.1.2.3:80", "10.1.2.3", false),
            ("fd00::1", "[fd00::1]", true),
        ] {
            let variables = [("HTTPS_PROXY", "proxy:3128"), ("no_proxy", no_proxy)];
            let expected = (!is_direct).then_some("http://proxy:3128/");
            assert_eq!(
                route(&variables, &format!("https://{host}/")).as_deref(),
                expected,
                "{host} with {no_proxy}"
            );
        }
    }

    #[test]
    fn only_the_variable_of_the_scheme_counts() {
        let others = [("ALL_PROXY", "http://all"), ("HTTP_PROXY", "http://plain")];
        assert_eq!(route(&others, "https://a/"), None);
        assert_eq!(route(&others, "http://a/").unwrap(), "http://plain/");
        assert_eq!(
            route(&[("https_proxy", "socks5://s:1080")], "https://a/").unwrap(),
            "socks5h://s:1080"
        );
        let refusal = Proxies::new(|_| Some("ftp://user:s3cret@a".into()))
            .err()
            .unwrap();
        assert!(refusal.contains("`http_proxy`") && !refusal.contains("s3cret"));
    }
}
