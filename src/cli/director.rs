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
            key_variable: None,
            timeout: self.director_timeout,
            max_requests: self.director_max_requests,
        }
        .or(usual);
        if terms.max_requests == Some(0) {
            return Ok(None);
        }
        let variable = |name: &str| std::env::var_os(name).map(|value| value.to_string_lossy().into_owned());
        Ok(terms.endpoint(variable).map_err(|problem| anyhow!(problem))?.map(Director::new))
    }
}
