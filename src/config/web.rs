//! `[web]`: the website.

use std::net::SocketAddr;

use super::section::{Mistake, TomlSection};

#[derive(Clone, Debug, PartialEq)]
pub struct Web {
    pub listen: SocketAddr,
    /// Where the public finds it: a scheme and a host, with no slash at the end.
    pub url: String,
    /// Whether search engines are welcome.
    pub indexing: bool,
    /// Whether to believe the last address in `X-Forwarded-For`.
    pub behind_proxy: bool,
    /// For each visitor.
    pub requests_per_minute: u32,
    /// In the demo, what goes before a `mailto:` link so that it opens in the practice inbox.
    pub practice_inbox: Option<String>,
}

impl Web {
    /// The defaults, for a site that is reached where it listens.
    pub fn at(listen: SocketAddr) -> Self {
        Self {
            listen,
            url: format!("http://{listen}"),
            indexing: false,
            behind_proxy: false,
            requests_per_minute: 600,
            practice_inbox: None,
        }
    }

    pub fn is_https(&self) -> bool {
        self.url.starts_with("https://")
    }

    pub(super) fn read(section: &TomlSection) -> Result<Option<Self>, Mistake> {
        if !section.is_present() {
            return Ok(None);
        }
        let listen = section.text("listen")?.ok_or_else(|| section.missing("listen"))?;
        let listen = listen.replace("localhost:", "127.0.0.1:").parse();
        let usual = Self::at(listen.map_err(|_| section.unlike("listen", "an IP address and a port"))?);
        let url = section.text("url")?.ok_or_else(|| section.missing("url"))?;
        let url = origin(url).ok_or_else(|| section.unlike("url", "https:// or http:// and a host, with no path"))?;
        Ok(Some(Self {
            url,
            indexing: section.flag("indexing")?.unwrap_or(usual.indexing),
            behind_proxy: section.flag("behind_proxy")?.unwrap_or(usual.behind_proxy),
            requests_per_minute: section
                .number("requests_per_minute", 60..=u32::MAX)?
                .unwrap_or(usual.requests_per_minute),
            ..usual
        }))
    }
}

/// What passes here is safe in a mail's header and in an attribute.
fn origin(url: &str) -> Option<String> {
    let url = url.trim_end_matches('/').to_ascii_lowercase();
    let host = url.strip_prefix("https://").or_else(|| url.strip_prefix("http://"))?;
    let is_plain = host.chars().all(|each| each.is_ascii_alphanumeric() || "-.:[]".contains(each));
    (is_plain && !host.starts_with(':') && host.len() <= 260).then_some(url)
}
