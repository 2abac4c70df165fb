//! Where a model is, and on what terms it is asked. Only the command line and the player's own config
//! file can give one: nothing in a world or a save leads here.

use std::net::IpAddr;
use std::time::Duration;

use http::Uri;
use serde_json::{Map, Value};

/// The model settings from one source: the command line or the config file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Terms {
    pub url: Option<String>,
    pub model: Option<String>,
    /// The environment variable that holds the key.
    pub key_variable: Option<String>,
    pub timeout: Option<Duration>,
    pub max_requests: Option<u32>,
    pub max_tokens: Option<u32>,
    /// More fields for each request, such as `reasoning_effort`.
    pub extra: Map<String, Value>,
}

impl Terms {
    pub const KEY_VARIABLE: &str = "HEARTHMIND_DIRECTOR_KEY";
    pub const TIMEOUT: Duration = Duration::from_secs(60);
    pub const MAX_REQUESTS: u32 = 2000;
    /// Some servers count a model's thinking against this.
    pub const MAX_TOKENS: u32 = 2500;

    /// These, with any gaps filled from `usual`. Its key and extra fields are for its own server, and go to no other.
    pub fn or(self, usual: Self) -> Self {
        let is_same_server = self.url.is_none() || usual.url.is_none() || self.url == usual.url;
        Self {
            url: self.url.or(usual.url),
            model: self.model.or(usual.model),
            key_variable: self.key_variable.or(usual.key_variable.filter(|_| is_same_server)),
            timeout: self.timeout.or(usual.timeout),
            max_requests: self.max_requests.or(usual.max_requests),
            max_tokens: self.max_tokens.or(usual.max_tokens),
            extra: if is_same_server && self.extra.is_empty() { usual.extra } else { self.extra },
        }
    }

    /// Nothing if no model is asked for. `environment` reads a variable.
    pub fn endpoint(self, environment: impl Fn(&str) -> Option<String>) -> Result<Option<Endpoint>, String> {
        let (url, model) = match (self.url, self.model) {
            (Some(url), Some(model)) => (chat_url(&url)?, model),
            (None, None) => return Ok(None),
            (Some(_), None) => {
                return Err("the director has a URL but no model; give --director-model".to_owned());
            }
            (None, Some(_)) => {
                return Err("the director has a model but no URL; give --director-url".to_owned());
            }
        };
        let variable = self.key_variable.as_deref().unwrap_or(Self::KEY_VARIABLE);
        let key = environment(variable).map(|key| key.trim().to_owned()).filter(|key| !key.is_empty());
        // Only a name that looks like a variable's is printed, in case the key itself was given as the name.
        let is_usual_name = variable.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_');
        match &key {
            None if variable != Self::KEY_VARIABLE && is_usual_name => {
                Err(format!("{variable}, which should hold the director's key, is not set"))
            }
            None if variable != Self::KEY_VARIABLE => {
                Err("the environment variable that `key_variable` names is not set".to_owned())
            }
            Some(key) if !key.bytes().all(|byte| byte.is_ascii_graphic()) => {
                Err(format!("the key in {variable} has spaces or other characters that no key has"))
            }
            Some(_) if url.scheme_str() != Some("https") && !is_loopback(&url) => Err(format!(
                "the key in {variable} would cross the network unencrypted; use an https URL, or unset it"
            )),
            _ => Ok(Some(Endpoint {
                url,
                model,
                key: Key(key),
                timeout: self.timeout.unwrap_or(Self::TIMEOUT),
                max_requests: self.max_requests.unwrap_or(Self::MAX_REQUESTS),
                max_tokens: self.max_tokens.unwrap_or(Self::MAX_TOKENS),
                extra: self.extra,
            })),
        }
    }
}

/// The URL of the chat endpoint under `base`. No error quotes the URL, which may hold a secret.
fn chat_url(base: &str) -> Result<Uri, String> {
    const PATH: &str = "/chat/completions";
    let malformed = || "the director's URL should look like http://127.0.0.1:11434/v1".to_owned();
    let (base, query) = base.trim().split_at(base.trim().find('?').unwrap_or(base.trim().len()));
    let url: Uri = format!("{}{PATH}{query}", base.trim_end_matches('/').trim_end_matches(PATH))
        .parse()
        .map_err(|_| malformed())?;
    let authority = url
        .authority()
        .filter(|_| matches!(url.scheme_str(), Some("http" | "https")))
        .ok_or_else(malformed)?;
    if authority.as_str().contains('@') {
        return Err(format!(
            "the director's URL has a name or password in it; put the key in {} instead",
            Terms::KEY_VARIABLE
        ));
    }
    let has_bad_port = authority.port_u16().is_none() && authority.as_str() != authority.host();
    if authority.host().is_empty() || has_bad_port || base.contains('#') { Err(malformed()) } else { Ok(url) }
}

pub(super) fn is_loopback(url: &Uri) -> bool {
    let host = url.host().unwrap_or_default();
    host.eq_ignore_ascii_case("localhost")
        || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
}

/// The API key. It has neither `Debug` nor `Display`, so it cannot be printed by accident.
#[derive(Clone)]
pub(super) struct Key(Option<String>);

impl Key {
    /// A run of this many of its letters is taken for a quotation.
    const SHORTEST_QUOTE: usize = 8;

    pub fn header(&self) -> Option<String> {
        self.0.as_ref().map(|key| format!("Bearer {key}"))
    }

    /// Whether a server is quoting it: whole, in part, or masked but for its end.
    pub fn is_in(&self, text: &str) -> bool {
        self.0.as_ref().is_some_and(|key| {
            let length = key.len().min(Self::SHORTEST_QUOTE);
            let end = &key[key.len().saturating_sub(4)..];
            (0..=key.len() - length).any(|start| text.contains(&key[start..start + length]))
                || ["*", "…", ".."].iter().any(|mask| text.contains(&format!("{mask}{end}")))
        })
    }
}

#[derive(Clone)]
pub struct Endpoint {
    pub(super) url: Uri,
    pub(super) model: String,
    pub(super) key: Key,
    pub(super) timeout: Duration,
    /// The most requests to make, retries included.
    pub(super) max_requests: u32,
    pub(super) max_tokens: u32,
    pub(super) extra: Map<String, Value>,
}

#[cfg(test)]
mod tests {
    use super::*;

    fn url_of(url: &str, key: Option<&str>) -> Result<String, String> {
        let terms = Terms { url: Some(url.to_owned()), model: Some("m".to_owned()), ..Terms::default() };
        Ok(terms.endpoint(|_| key.map(str::to_owned))?.unwrap().url.to_string())
    }

    #[test]
    fn a_url_is_taken_with_or_without_its_ending() {
        for url in
            ["http://localhost:80/v1", " http://localhost:80/v1/ ", "http://localhost:80/v1/chat/completions"]
        {
            assert_eq!(url_of(url, Some("secret")).unwrap(), "http://localhost:80/v1/chat/completions");
        }
        assert_eq!(url_of("https://[::1]/v1?a=b", None).unwrap(), "https://[::1]/v1/chat/completions?a=b");
    }

    #[test]
    fn what_could_leak_a_key_is_refused_without_being_repeated() {
        let cases = [
            ("http://model.invalid/v1", Some("secret"), "unencrypted"),
            ("https://me:secret@localhost/v1", None, "password"),
            ("http://localhost/v1", Some("secret\r\nX: y"), "no key has"),
            ("localhost:80/secret", None, "should look like"),
            ("http://localhost:99999/secret", None, "should look like"),
            ("file:///secret", None, "should look like"),
        ];
        for (url, key, problem) in cases {
            let error = url_of(url, key).unwrap_err();
            assert!(error.contains(problem) && !error.contains("secret"), "{url}: {error}");
        }
    }

    #[test]
    fn a_config_files_key_is_not_sent_to_another_server() {
        let terms = |url: &str| Terms { url: Some(url.to_owned()), ..Terms::default() };
        let usual = || Terms { key_variable: Some("MINE".to_owned()), ..terms("https://a.invalid") };
        assert_eq!(terms("https://b.invalid").or(usual()).key_variable, None);
        assert!(terms("https://a.invalid").or(usual()).key_variable.is_some());
    }
}
