//! The command line, one file for each subcommand. Results go to standard output and messages to
//! standard error. The exit status is 0 when done, 1 for a bad file or a failed check, and 2 for bad usage.

mod check;
mod config;
mod director;
mod explain;
mod export;
mod forecast;
mod history;
mod hours;
mod manual;
mod new;
mod play;
mod postmortem;
mod progress;
mod replay;
mod route;
mod run;
mod saves;
mod seeds;
mod sweep;
mod test;
mod worlds;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};

use crate::base::text::printable;
use crate::files;
use crate::sim::Sim;

/// A colony simulator whose colonists can explain every choice.
///
/// With no command, it shows the start screen.
#[derive(Parser)]
#[command(name = "hearthmind", version, args_conflicts_with_subcommands = true)]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    options: play::PlayOptions,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Play),
    Run(run::Run),
    Explain(explain::Explain),
    Route(route::Route),
    Check(check::Check),
    Test(test::Test),
    Sweep(sweep::Sweep),
    Forecast(forecast::Forecast),
    Postmortem(postmortem::Postmortem),
    Replay(replay::Replay),
    Saves(saves::Saves),
    New(new::New),
    Edit(play::Edit),
    Export(export::Export),
    History(history::History),
    Worlds(worlds::Worlds),
    Schema(manual::Schema),
    Config(config::Config),
    Completions(manual::Completions),
    Man(manual::ManPage),
}

#[derive(Args)]
struct WorldArgs {
    /// A world file, a save, or a bundled world, which `hearthmind worlds` lists
    world: PathBuf,
    /// Replace the world's seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    changes: SetArgs,
}

#[derive(Args, Clone, Default)]
struct SetArgs {
    /// Change one key of the world file, as in rules.goals.eat.weight=0.6; it can be given again
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<files::Override>,
}

#[derive(Args, Clone, Copy)]
struct StewardArgs {
    /// Let the built-in player give the colony's orders
    #[arg(long)]
    steward: bool,
}

impl StewardArgs {
    fn appoint(self, sim: &mut Sim) -> Result<(), files::Error> {
        if self.steward && !sim.world().state.teams[crate::world::TeamId::PLAYER].is_left_to_steward() {
            sim.command(crate::world::Order::Steward(true).into()).map_err(files::Error)
        } else {
            Ok(())
        }
    }
}

impl WorldArgs {
    fn open(&self) -> Result<Sim, files::Error> {
        let opened = files::open_changed(&self.world, self.seed, &self.changes.set)?;
        opened.warnings.iter().for_each(|warning| complain(&format!("{warning}\n")));
        Ok(opened.sim)
    }
}

/// Runs the `hearthmind` command. It is public only for the binary, and is no promise.
pub fn run_command_line() -> ExitCode {
    let out = &mut io::stdout();
    let CommandLine { command, options } = CommandLine::parse();
    let outcome = match command {
        Some(command) => execute(command, out),
        None => options.execute(None, out),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    // The reader has closed the pipe, as `head` does, which is not an error.
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    complain(&if error.is::<files::Error>() { error.to_string() } else { format!("error: {error:#}") });
    ExitCode::FAILURE
}

/// Goes on when no one is reading any more, for a command whose exit status is its answer.
struct Regardless<W>(W);

impl<W: Write> Write for Regardless<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).or_else(|error| {
            if error.kind() == io::ErrorKind::BrokenPipe { Ok(bytes.len()) } else { Err(error) }
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

fn execute(command: Command, out: &mut impl Write) -> anyhow::Result<()> {
    match command {
        Command::Play(play) => play.execute(out),
        Command::Run(run) => run.execute(out),
        Command::Explain(explain) => explain.execute(out),
        Command::Route(route) => route.execute(out),
        Command::Check(check) => check.execute(&mut Regardless(out)),
        Command::Test(test) => test.execute(&mut Regardless(out)),
        Command::Sweep(sweep) => sweep.execute(out),
        Command::Forecast(forecast) => forecast.execute(out),
        Command::Postmortem(postmortem) => postmortem.execute(out),
        Command::Replay(replay) => replay.execute(out),
        Command::Saves(saves) => saves.execute(out),
        Command::New(new) => new.execute(out),
        Command::Edit(edit) => edit.execute(out),
        Command::Export(export) => export.execute(out),
        Command::History(history) => history.execute(out),
        Command::Worlds(worlds) => worlds.execute(out),
        Command::Schema(schema) => schema.execute(out),
        Command::Config(config) => config.execute(out),
        Command::Completions(completions) => completions.execute(out),
        Command::Man(man) => man.execute(out),
    }
}

/// Unlike `eprintln!`, this does not panic when there is no one left to tell.
fn complain(message: &str) {
    writeln!(io::stderr(), "{}", printable(message)).unwrap_or_default();
}

/// A path as it can be pasted into a command.
fn quoted(path: &Path) -> String {
    let path = printable(&path.to_string_lossy());
    let is_plain = path.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c));
    match (is_plain, cfg!(windows)) {
        (true, _) => path,
        (false, true) => format!("\"{path}\""),
        (false, false) => format!("'{}'", path.replace('\'', r"'\''")),
    }
}

fn print_json(out: &mut impl Write, value: &impl serde::Serialize) -> anyhow::Result<()> {
    Ok(writeln!(out, "{}", serde_json::to_string(value)?)?)
}
