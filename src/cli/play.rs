//! `hearthmind play`: opening the game on the screen.

use std::io::{IsTerminal, Write, stdin, stdout};
use std::path::PathBuf;

use anyhow::ensure;

use super::{WorldArgs, quoted};
use crate::files::{self, SaveFolder};
use crate::game::SaveSettings;
use crate::tui::{self, Palette, Settings};

/// In bytes: a file of about a second's reading.
const SLOW_TO_OPEN: u64 = 10 << 20;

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
    #[command(flatten)]
    steward: super::StewardArgs,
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
    #[command(flatten)]
    director: super::director::DirectorArgs,
}

impl Play {
    pub fn execute(self, out: &mut impl Write) -> anyhow::Result<()> {
        self.options.execute(Some(Source::Play(self.world)), out)
    }
}

/// Draw a world, or change one, and keep its comments and rules
#[derive(clap::Args)]
pub struct Edit {
    /// The world file, which need not exist yet
    file: PathBuf,
    #[command(flatten)]
    options: PlayOptions,
}

impl Edit {
    pub fn execute(mut self, out: &mut impl Write) -> anyhow::Result<()> {
        if self.file.extension().is_none() && !self.file.exists() {
            let name = self.file.to_string_lossy();
            ensure!(
                files::bundled_world(&name).is_none(),
                "`{name}` is bundled; to edit a copy, first run: hearthmind worlds {name} > {name}.toml"
            );
            self.file.set_extension("toml");
        }
        self.options.execute(Some(Source::Edit(self.file)), out)
    }
}

pub(super) enum Source {
    Play(WorldArgs),
    Edit(PathBuf),
}

impl Source {
    fn open(self) -> Result<tui::Start, files::Error> {
        let (Self::Play(WorldArgs { world: path, .. }) | Self::Edit(path)) = &self;
        if path.metadata().is_ok_and(|file| file.len() > SLOW_TO_OPEN) {
            super::complain("Opening a large world…");
        }
        Ok(match self {
            Self::Play(WorldArgs { world, seed, changes }) => {
                tui::Start::Play(Box::new((files::open_changed(&world, seed, &changes.set)?, world)))
            }
            Self::Edit(path) => tui::Start::Edit(Box::new(files::Sketch::open(&path)?)),
        })
    }
}

impl PlayOptions {
    /// With no world, from the start screen.
    pub(super) fn execute(self, world: Option<Source>, out: &mut impl Write) -> anyhow::Result<()> {
        let mut settings = Settings::load(self.config.as_deref())?;
        settings.is_ascii |= self.ascii;
        settings.has_mouse &= !self.no_mouse;
        let director = self.director.director(std::mem::take(&mut settings.director))?;
        let chosen = world.map(Source::open).transpose()?;
        ensure!(
            stdin().is_terminal() && stdout().is_terminal(),
            "playing needs a terminal; without one, use `hearthmind run`"
        );
        ensure!(
            std::env::var_os("TERM").is_none_or(|term| term != "dumb"),
            "playing needs a terminal that can move its cursor, and TERM is `dumb`; without one, use `hearthmind run`"
        );
        let save_settings = SaveSettings {
            folder: SaveFolder::given_or_usual(self.save_dir)?,
            autosave_every: settings.autosave_every,
        };
        let mut warnings = std::mem::take(&mut settings.warnings);
        let prepare = |opened: &mut files::Opened| {
            opened.warnings.append(&mut warnings);
            Ok(self.steward.appoint(&mut opened.sim)?)
        };
        let Some(saved) = tui::play(chosen, prepare, save_settings, director, settings, self.theme)? else {
            return Ok(());
        };
        // The terminal may be gone by now, and the game is saved either way.
        writeln!(out, "Saved. To go on: hearthmind play {}", quoted(&saved)).unwrap_or_default();
        Ok(())
    }
}
