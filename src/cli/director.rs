//! The flags that `play` and `run` share for a model.

use std::time::Duration;

use anyhow::anyhow;

use crate::director::{Director, Terms};

#[derive(clap::Args)]
#[command(next_help_heading = "A language model as the director")]
pub struct DirectorArgs {
    /// An OpenAI-compatible endpoint, such as `http://127.0.0.1:11434/v1`. A key is read from HEARTHMIND_DIRECTOR_KEY
    #[arg(long, value_name = "URL")]
    director_url: Option<String>,
    /// The model's name at that endpoint
    #[arg(long, value_name = "NAME")]
    director_model: Option<String>,
    /// How long to wait for one answer [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    director_timeout: Option<Duration>,
    /// The most requests to make; 0 uses only the built-in director [default: 2000]
    #[arg(long, value_name = "N")]
    director_max_requests: Option<u32>,
    /// The most tokens in one answer, thinking included [default: 2500]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    director_max_tokens: Option<u32>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.1..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f32).ok_or("give a number from 0.1 to 3600")
}

impl DirectorArgs {
    /// `usual` is what the config file says.
    pub fn director(&self, usual: Terms) -> anyhow::Result<Option<Director>> {
        let (url, model) = (self.director_url.clone(), self.director_model.clone());
        let terms = Terms {
            url,
            model,
            timeout: self.director_timeout,
            max_requests: self.director_max_requests,
            max_tokens: self.director_max_tokens,
            ..Terms::default()
        }
        .or(usual);
        if terms.max_requests == Some(0) {
            return Ok(None);
        }
        let variable = |name: &str| std::env::var_os(name).map(|value| value.to_string_lossy().into_owned());
        let director = terms.endpoint(variable).and_then(|endpoint| endpoint.map(Director::new).transpose());
        director.map_err(|problem| anyhow!(problem))
    }
}
