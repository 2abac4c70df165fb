//! One exchange with an OpenAI-compatible chat endpoint, and the ways in which servers differ.

use std::time::{Duration, SystemTime};

use serde_json::{Value, json};
use ureq::Agent;
use ureq::tls::{RootCerts, TlsConfig, TlsProvider};

use super::endpoint::{Endpoint, is_loopback};
use super::failure::Failure;
use super::form::tidied;

const LARGEST_REPLY: u64 = 256 << 10;
const MOST_ATTEMPTS: u32 = 3;
const FIRST_PAUSE: Duration = Duration::from_millis(250);
/// If a server asks for longer than this, the question is given up, and the director rests instead.
const LONGEST_PAUSE: Duration = Duration::from_secs(20);

/// The key that limits an answer's length, and the limit. Ollama reads only the first. Some hosted
/// models refuse that and want the second, which has to cover their reasoning too.
const TOKEN_LIMITS: [(&str, u32); 2] = [("max_tokens", 400), ("max_completion_tokens", 4000)];

pub struct Prompt {
    pub name: &'static str,
    pub text: String,
    pub schema: Value,
}

pub struct Client {
    endpoint: Endpoint,
    agent: Agent,
    token_limit: (&'static str, u32),
    requests: u32,
}

impl Client {
    pub fn new(endpoint: Endpoint) -> Self {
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
        let config = if is_loopback(&endpoint.url) { config.proxy(None) } else { config };
        Self { agent: config.build().into(), endpoint, token_limit: TOKEN_LIMITS[0], requests: 0 }
    }

    /// Gives the JSON that the model wrote, which is yet to be checked against the schema.
    pub fn ask(&mut self, prompt: &Prompt) -> Result<Value, Failure> {
        let mut attempt = 1;
        loop {
            let (limit, outcome) = (self.token_limit, self.ask_once(prompt));
            match outcome {
                Err(_) if self.token_limit != limit => {}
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

    fn ask_once(&mut self, prompt: &Prompt) -> Result<Value, Failure> {
        if self.requests >= self.endpoint.max_requests {
            return Err(Failure::Spent(self.endpoint.max_requests));
        }
        self.requests += 1;
        let body = json!({
            "model": self.endpoint.model,
            "messages": [{ "role": "user", "content": prompt.text }],
            "response_format": { "type": "json_schema", "json_schema": { "name": prompt.name, "strict": true, "schema": prompt.schema } },
            self.token_limit.0: self.token_limit.1,
        });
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
        let reply = serde_json::from_slice(&bytes).unwrap_or(Value::Null);
        match response.status().as_u16() {
            200..300 => content_of(&reply),
            status => Err(self.refusal_of(status, &reply, retry_after)),
        }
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

    /// `error` is a table from most servers and a text from some, and its `code` may be a text or a number.
    fn refusal_of(&mut self, status: u16, reply: &Value, retry_after: Option<Duration>) -> Failure {
        let (error, message) =
            (reply["error"].to_string(), reply["error"]["message"].as_str().or(reply["error"].as_str()));
        let detail = message.map(|message| format!(": {}", self.quoted(message))).unwrap_or_default();
        match status {
            408 | 429 | 500.. => Failure::Busy { status, detail, retry_after },
            // Servers quote the ends of a wrong key, so their words are left out.
            401 | 403 if self.endpoint.key.header().is_some() => Failure::WrongKey(status),
            401 | 403 => Failure::NoKey(status),
            404 if message.is_none() => {
                Failure::Rejected { status, detail: "; most URLs end in /v1".to_owned() }
            }
            _ if ["context_length_exceeded", "exceed_context_size", "context size"]
                .iter()
                .any(|sign| error.contains(sign)) =>
            {
                Failure::Overflow
            }
            _ => {
                if TOKEN_LIMITS.iter().any(|(key, _)| error.contains(key)) {
                    self.token_limit = TOKEN_LIMITS[1];
                }
                Failure::Rejected { status, detail }
            }
        }
    }

    fn quoted(&self, text: &str) -> String {
        tidied(text, 120, &self.endpoint.key)
    }
}

fn content_of(reply: &Value) -> Result<Value, Failure> {
    let (message, finish) = (&reply["choices"][0]["message"], &reply["choices"][0]["finish_reason"]);
    match message["content"].as_str() {
        _ if finish == "length" => Err(Failure::CutOff),
        _ if finish == "content_filter"
            || message["refusal"].as_str().is_some_and(|words| !words.is_empty()) =>
        {
            Err(Failure::Refusal)
        }
        None => Err(Failure::Malformed("it is not a chat completion")),
        Some(content) => {
            serde_json::from_str(unwrapped(content)).map_err(|_| Failure::Malformed("it is not JSON"))
        }
    }
}

/// A server that does not enforce the schema lets a model think aloud first, or fence its answer.
fn unwrapped(content: &str) -> &str {
    let answer = content.rsplit("</think>").next().unwrap_or(content).trim();
    answer.trim_start_matches("```json").trim_matches('`')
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
