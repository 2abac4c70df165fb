use std::io::{IsTerminal, Write, stdin, stdout};
use std::path::PathBuf;

use anyhow::ensure;

use super::{WorldArgs, quoted};
use crate::files::{self, SaveFolder};
use crate::game::{Game, Keeping};
use crate::tui::{self, Palette, Settings};

/// Play a world on the dashboard
#[derive(clap::Args)]
pub struct Play {
    #[command(flatten)]
    world: WorldArgs,
    #[command(flatten)]
    options: PlayOptions,
}

#[derive(clap::Args)]
pub struct PlayOptions {
    /// Where saves go [default: the platform's data folder]
    #[arg(long, value_name = "DIR")]
    save_dir: Option<PathBuf>,
    /// The colours
    #[arg(long)]
    theme: Option<Palette>,
    /// Draw with ASCII characters only
    #[arg(long)]
    ascii: bool,
    /// Leave the mouse to the terminal, for selecting text
    #[arg(long)]
    no_mouse: bool,
    /// Use this config file in place of the usual one
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

impl Play {
    pub fn meadow(options: PlayOptions) -> Self {
        Self { world: WorldArgs { world: "meadow".into(), seed: None }, options }
    }

    pub fn execute(self, out: &mut impl Write) -> anyhow::Result<()> {
        let Self { world: WorldArgs { world, seed }, options } = self;
        let mut settings = Settings::load(options.config.as_deref())?;
        settings.is_ascii |= options.ascii;
        settings.has_mouse &= !options.no_mouse;
        let opened = files::open(&world, seed)?;
        ensure!(
            stdin().is_terminal() && stdout().is_terminal(),
            "playing needs a terminal; without one, use `hearthmind run`"
        );
        ensure!(
            std::env::var_os("TERM").is_none_or(|term| term != "dumb"),
            "playing needs a terminal that can move its cursor, and TERM is `dumb`; without one, use `hearthmind run`"
        );
        let keeping = Keeping {
            folder: SaveFolder::given_or_usual(options.save_dir)?,
            autosave_every: settings.autosave_every,
        };
        let saved = tui::play(Game::new(opened, &world, keeping), settings, options.theme)?;
        // The terminal may be gone by now, and the game is saved either way.
        writeln!(out, "Saved. To go on: hearthmind play {}", quoted(&saved)).unwrap_or_default();
        Ok(())
    }
}
