//! One exchange with an OpenAI-compatible chat endpoint. Every server is sent the same plain request.

use std::time::{Duration, SystemTime};

use serde_json::{Value, json};
use ureq::tls::{RootCerts, TlsConfig, TlsProvider};
use ureq::{Agent, Proxy};

use super::endpoint::{Endpoint, is_loopback};
use super::failure::Failure;
use super::form::tidied;
use super::questions::Prompt;
use super::reply;

const LARGEST_REPLY: u64 = 256 << 10;
const MOST_ATTEMPTS: u32 = 3;
const FIRST_PAUSE: Duration = Duration::from_millis(250);
/// If a server asks for longer than this, the question is given up, and the director rests instead.
const LONGEST_PAUSE: Duration = Duration::from_secs(20);

const LONGEST_QUOTATION: usize = 200;

/// The two names for the limit on an answer's length. Some servers read only the first, and some refuse it.
const LIMIT_NAMES: [&str; 2] = ["max_tokens", "max_completion_tokens"];

pub struct Client {
    endpoint: Endpoint,
    agent: Agent,
    /// Nothing until the server has shown which of [`LIMIT_NAMES`] it takes.
    limit_name: Option<&'static str>,
    requests: u32,
}

impl Client {
    pub fn new(endpoint: Endpoint) -> Result<Self, String> {
        let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier);
        #[cfg(windows)]
        let tls = tls.provider(TlsProvider::NativeTls);
        #[cfg(not(windows))]
        #[expect(
            deprecated,
            reason = "ring has no post-quantum key exchange, but the other provider takes minutes to build"
        )]
        let tls = tls
            .provider(TlsProvider::Rustls)
            .unversioned_rustls_crypto_provider(rustls::crypto::ring::default_provider().into());
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .timeout_global(Some(endpoint.timeout))
            .http_status_as_error(false)
            // A redirect would send the question to somewhere that the player never named.
            .max_redirects(0)
            .max_redirects_will_error(false)
            // Questions are seconds apart, by when a server may have closed a kept connection.
            .max_idle_connections(0)
            .user_agent(concat!("hearthmind/", env!("CARGO_PKG_VERSION")));
        let proxy = if is_loopback(&endpoint.url) { None } else { proxy()? };
        Ok(Self { agent: config.proxy(proxy).build().into(), endpoint, limit_name: None, requests: 0 })
    }

    /// Gives the JSON that the model wrote, which is yet to be checked against the schema.
    pub fn ask(&mut self, prompt: &Prompt) -> Result<Value, Failure> {
        let [usual, other] = LIMIT_NAMES;
        let first = self.ask_patiently(prompt, self.limit_name.unwrap_or(usual));
        let is_settled = self.limit_name.is_some() || self.is_limit_in_extra();
        let complaint = match &first {
            Err(Failure::Rejected { status: 400, detail }) if !is_settled => detail,
            _ => return first,
        };
        // A server that has never taken a request is tried with the other name, whatever it said.
        match self.ask_patiently(prompt, other) {
            // The same complaint twice is not about the name.
            Err(Failure::Rejected { detail, .. }) if detail == *complaint => {
                self.limit_name.get_or_insert(usual);
                first
            }
            Err(Failure::Rejected { status, detail }) => {
                Err(Failure::Rejected { status, detail: format!("{complaint}; and with `{other}`{detail}") })
            }
            second => second,
        }
    }

    fn is_limit_in_extra(&self) -> bool {
        LIMIT_NAMES.iter().any(|name| self.endpoint.extra.contains_key(*name))
    }

    /// Asks again if the server is busy.
    fn ask_patiently(&mut self, prompt: &Prompt, limit_name: &'static str) -> Result<Value, Failure> {
        let mut attempt = 1;
        loop {
            match self.ask_once(prompt, limit_name) {
                Err(Failure::Busy { retry_after, .. })
                    if attempt < MOST_ATTEMPTS && retry_after.is_none_or(|pause| pause <= LONGEST_PAUSE) =>
                {
                    std::thread::sleep(retry_after.unwrap_or(FIRST_PAUSE * 4u32.pow(attempt - 1)));
                    attempt += 1;
                }
                outcome => return outcome,
            }
        }
    }

    fn body(&self, prompt: &Prompt, limit_name: &str) -> Value {
        let Endpoint { model, max_tokens, extra, .. } = &self.endpoint;
        let mut body = json!({
            "model": model,
            "messages": [{ "role": "user", "content": prompt.text }],
            "response_format": { "type": "json_schema", "json_schema": { "name": prompt.name, "strict": true, "schema": prompt.schema } },
        });
        if !self.is_limit_in_extra() {
            body[limit_name] = json!(max_tokens);
        }
        for (field, value) in extra {
            body[field] = value.clone();
        }
        body
    }

    fn ask_once(&mut self, prompt: &Prompt, limit_name: &'static str) -> Result<Value, Failure> {
        if self.requests >= self.endpoint.max_requests {
            return Err(Failure::Spent(self.endpoint.max_requests));
        }
        self.requests += 1;
        let body = self.body(prompt, limit_name);
        let mut request = self.agent.post(&self.endpoint.url).content_type("application/json");
        if let Some(header) = self.endpoint.key.header() {
            request = request.header("Authorization", header);
        }
        let mut response = request.send(body.to_string()).map_err(|error| self.failure_of(error))?;
        let retry_after =
            response.headers().get("Retry-After").and_then(|header| delay(header.to_str().ok()?));
        let bytes = response
            .body_mut()
            .with_config()
            .limit(LARGEST_REPLY)
            .read_to_vec()
            .map_err(|error| self.failure_of(error))?;
        let (status, text) = (response.status(), String::from_utf8_lossy(&bytes));
        let reply = serde_json::from_str(&text).unwrap_or_else(|_| Value::from(text));
        let is_error =
            reply::has_no_choices(&reply) && !reply.is_string() && reply::complaint(&reply).is_some();
        if !status.is_success() || is_error {
            return Err(self.refusal_of(status.as_u16(), &reply, retry_after));
        }
        self.limit_name = Some(limit_name);
        reply::answer(&reply)
    }

    fn failure_of(&self, error: ureq::Error) -> Failure {
        match error {
            ureq::Error::Timeout(_) => Failure::Timeout(self.endpoint.timeout),
            ureq::Error::BodyExceedsLimit(_) | ureq::Error::LargeResponseHeader(..) => Failure::TooLong,
            error => Failure::Connection(match error.to_string() {
                cause if cause.contains("UnknownIssuer") => {
                    "its certificate is not trusted; SSL_CERT_FILE can name another authority".to_owned()
                }
                cause if cause.contains("InvalidContentType") => "it does not speak HTTPS".to_owned(),
                cause => self.quoted(cause.trim_start_matches("io: ")),
            }),
        }
    }

    /// The status alone decides what is done next. The server's words are only passed on.
    fn refusal_of(&self, status: u16, reply: &Value, retry_after: Option<Duration>) -> Failure {
        let detail =
            reply::complaint(reply).map(|words| format!(": {}", self.quoted(words))).unwrap_or_default();
        match status {
            408 | 429 | 500.. => Failure::Busy { status, detail, retry_after },
            401 | 403 if self.endpoint.key.header().is_none() => Failure::NoKey { status, detail },
            // Servers quote the ends of a wrong key, so their words are left out.
            401 => Failure::WrongKey,
            404 if !self.endpoint.url.path().contains("/v1") => {
                Failure::Rejected { status, detail: detail + "; most URLs end in /v1" }
            }
            _ => Failure::Rejected { status, detail },
        }
    }

    fn quoted(&self, text: &str) -> String {
        tidied(text, LONGEST_QUOTATION, &self.endpoint.key)
    }
}

/// The proxy that the environment names. One that cannot be used is an error, so that it is never bypassed.
fn proxy() -> Result<Option<Proxy>, String> {
    for name in ["ALL_PROXY", "all_proxy", "HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"] {
        match std::env::var_os(name).filter(|value| !value.is_empty()) {
            Some(value) if value.to_str().is_some_and(|url| Proxy::new(url).is_ok()) => break,
            Some(_) => return Err(format!("{name} is not the URL of an HTTP, HTTPS or SOCKS proxy")),
            None => {}
        }
    }
    Ok(Proxy::try_from_env())
}

/// A `Retry-After` header is seconds, or a date.
fn delay(header: &str) -> Option<Duration> {
    const LONGEST: Duration = Duration::from_secs(3600);
    let until = || {
        Some(httpdate::parse_http_date(header).ok()?.duration_since(SystemTime::now()).unwrap_or_default())
    };
    let seconds = header
        .trim()
        .parse::<f64>()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds.min(LONGEST.as_secs_f64())).ok());
    seconds.or_else(until).map(|delay| delay.min(LONGEST))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retry_after_is_seconds_or_a_date_and_at_most_an_hour() {
        let headers = [
            "2",
            "0.5",
            "1e30",
            "Sun, 06 Nov 1994 08:49:37 GMT",
            "Fri, 31 Dec 9999 23:59:59 GMT",
            "-1",
            "soon",
        ];
        let seconds = headers.map(|header| delay(header).map(|delay| delay.as_secs_f32()));
        assert_eq!(seconds, [Some(2.0), Some(0.5), Some(3600.0), Some(0.0), Some(3600.0), None, None]);
    }
}
