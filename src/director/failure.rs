//! Everything that can go wrong in asking a model.

use std::time::Duration;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Failure {
    #[error("the server could not be reached, or hung up ({0})")]
    Connection(String),
    #[error("no answer came within {} s", .0.as_secs_f32())]
    Timeout(Duration),
    /// With how long the server asked to be left alone.
    #[error("the server is busy or failing (status {status}{detail})")]
    Busy { status: u16, detail: String, retry_after: Option<Duration> },
    #[error("the server did not accept the key (status 401)")]
    WrongKey,
    #[error("the server wants a key, in HEARTHMIND_DIRECTOR_KEY (status {status}{detail})")]
    NoKey { status: u16, detail: String },
    #[error("the server turned the request down (status {status}{detail})")]
    Rejected { status: u16, detail: String },
    #[error("the reply was too long")]
    TooLong,
    #[error("the answer was cut off; --director-max-tokens gives it more room")]
    CutOff,
    #[error("the model refused to answer")]
    Refusal,
    #[error("the answer was not what was asked for ({0})")]
    Malformed(&'static str),
    #[error("the budget of {0} requests is spent")]
    Spent(u32),
}

impl Failure {
    /// Whether it is the server that is in trouble, whatever the question.
    pub fn is_outage(&self) -> bool {
        matches!(self, Self::Connection(_) | Self::Timeout(_) | Self::Busy { .. })
    }

    pub fn retry_after(&self) -> Option<Duration> {
        if let Self::Busy { retry_after, .. } = self { *retry_after } else { None }
    }
}
