//! `hearthmind run`: running a world without a screen.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};

use super::{WorldArgs, print_json};
use crate::base::english::counted;
use crate::base::text::spaced;
use crate::director::{Count, News};
use crate::files;
use crate::inspect::{Audit, Blunder};
use crate::sim::{History, Sim};
use crate::systems::Watching;
use crate::world::State;

/// Run a world without a screen, and report how it ends up
#[derive(clap::Args)]
pub struct Run {
    #[command(flatten)]
    world: WorldArgs,
    #[command(flatten)]
    steward: super::StewardArgs,
    /// How many more ticks to run, unless the game is won or lost first; a day is 1440
    #[arg(long, value_name = "N")]
    ticks: u32,
    /// Print the whole final state as JSON
    #[arg(long)]
    json: bool,
    /// Write every event to this file, one JSON object a line
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    /// Write every decision to this file, with all its scores, one JSON object a line
    #[arg(long, value_name = "FILE")]
    traces: Option<PathBuf>,
    /// Trace only this NPC
    #[arg(long, value_name = "NAME", requires = "traces")]
    npc: Option<String>,
    /// Save the game at the end
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Check every invariant after each tick
    #[arg(long)]
    verify: bool,
    /// Watch for what a player would call stupid, and report it
    #[arg(long)]
    audit: bool,
    /// Take the director from this config file. Unlike `play`, `run` reads none unasked
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(flatten)]
    director: super::director::DirectorArgs,
}

#[derive(serde::Serialize)]
struct Outcome<R> {
    #[serde(flatten)]
    report: R,
    #[serde(skip_serializing_if = "Option::is_none")]
    model: Option<Count>,
    #[serde(skip_serializing_if = "Option::is_none")]
    blunders: Option<Vec<Blunder>>,
}

#[derive(serde::Serialize)]
struct Trace {
    npc: String,
    tick: u32,
    chosen: Option<String>,
    candidates: Vec<crate::inspect::Candidate>,
}

struct JsonLines {
    file: BufWriter<File>,
    /// How an error begins. Errors are made into text, so that a closed pipe here is not taken for a reader of the
    /// results who has had enough.
    failure: String,
}

impl JsonLines {
    fn create(path: &Path, what: &str) -> anyhow::Result<Self> {
        let failure = format!("cannot write {what} to {}", path.display());
        Ok(Self {
            file: BufWriter::new(File::create(path).map_err(|error| anyhow!("{failure}: {error}"))?),
            failure,
        })
    }

    fn write(&mut self, value: &impl serde::Serialize) -> anyhow::Result<()> {
        print_json(&mut self.file, value).map_err(|error| anyhow!("{}: {error}", self.failure))
    }

    fn finish(mut self) -> anyhow::Result<()> {
        self.file.flush().map_err(|error| anyhow!("{}: {error}", self.failure))
    }
}

impl Run {
    pub fn execute(self, out: &mut impl Write) -> anyhow::Result<()> {
        let mut sim = self.world.open()?;
        self.protect_files()?;
        self.save.as_deref().map(files::check_writable).transpose()?;
        let settings =
            self.config.as_deref().map(|path| crate::tui::Settings::load(Some(path))).transpose()?;
        let mut director = self.director.director(settings.map(|it| it.director).unwrap_or_default())?;
        self.steward.appoint(&mut sim)?;
        if self.traces.is_some() {
            let one = self
                .npc
                .as_deref()
                .map(|name| sim.scene().npc_named(name))
                .transpose()
                .map_err(anyhow::Error::msg)?;
            sim.watch(one.map_or(Watching::Everyone, Watching::One));
        }
        let mut log = self.events.as_deref().map(|path| JsonLines::create(path, "events")).transpose()?;
        let mut traces = self.traces.as_deref().map(|path| JsonLines::create(path, "traces")).transpose()?;
        if self.save.is_some() && History::is_saved_with_checkpoints(&sim.world().state) {
            sim.keep_checkpoints();
        }
        let (end, mut audit) = (sim.now() + self.ticks, self.audit.then(Audit::default));
        loop {
            let mut events = sim.take_events();
            if let Some(director) = &mut director {
                director.notice(&events, sim.world());
                for news in director.consult(&mut sim) {
                    if let News::Trouble(problem) = news {
                        super::complain(&format!("warning: {problem}"));
                    }
                }
                events.extend(sim.take_events());
            }
            audit.iter_mut().for_each(|audit| audit.watch(sim.scene(), &events));
            if let Some(log) = &mut log {
                events.iter().try_for_each(|(tick, event)| log.write(&sim.event_json(*tick, event)))?;
            }
            if let Some(traces) = &mut traces {
                for (_, it) in sim.decisions() {
                    traces.write(&Trace {
                        npc: it.npc,
                        tick: it.tick,
                        chosen: it.chosen,
                        candidates: it.candidates,
                    })?;
                }
            }
            if self.verify {
                sim.verify()
                    .map_err(|broken| anyhow!("an invariant broke at tick {}: {broken}", sim.now().0))?;
            }
            if sim.now() >= end || sim.is_over() {
                break;
            }
            sim.step();
        }
        log.into_iter().chain(traces).try_for_each(JsonLines::finish)?;
        self.save.as_deref().map(|path| files::save(&sim, path)).transpose()?;
        let model = director.map(|director| director.count);
        let blunders = audit.map(|audit| audit.blunders);
        if self.json {
            return print_json(out, &Outcome { report: sim.report(), model, blunders });
        }
        summarise(out, &sim)?;
        blunders.iter().try_for_each(|blunders| list_blunders(out, blunders))?;
        Ok(model.iter().try_for_each(|it| {
            writeln!(out, "Model: {} asked, {} used, {} failed", it.asked, it.used, it.failed)
        })?)
    }

    /// A slip of the shell's completion must not cost someone a world that they wrote, or a save.
    fn protect_files(&self) -> anyhow::Result<()> {
        let is_world = |path: &Path| {
            path.extension().is_some_and(|extension| extension == "toml")
                || !files::is_save(path) && path.canonicalize().ok() == self.world.world.canonicalize().ok()
        };
        let has_contents =
            |path: &&PathBuf| path.is_file() && path.metadata().is_ok_and(|file| file.len() > 0);
        for path in self.events.iter().chain(&self.traces).chain(&self.save).filter(has_contents) {
            ensure!(!is_world(path), "{} is a world file, and would be overwritten", path.display());
        }
        for path in self.events.iter().chain(&self.traces).filter(has_contents) {
            ensure!(!files::is_save(path), "{} is a save, and would be overwritten", path.display());
        }
        if let Some(path) = self.save.as_ref().filter(|path| has_contents(path) && files::is_save(path)) {
            files::check_whole(path)
                .map_err(|problem| anyhow!("{} is left untouched: {problem}", path.display()))?;
        }
        ensure!(self.save.is_none() || self.save != self.events, "the save and the events need a file each");
        ensure!(
            self.traces.is_none() || ![&self.save, &self.events].contains(&&self.traces),
            "the traces need a file of their own"
        );
        Ok(())
    }
}

const MOST_LISTED: usize = 20;

fn list_blunders(out: &mut impl Write, blunders: &[Blunder]) -> std::io::Result<()> {
    writeln!(out, "\nThe audit found {}.", counted(blunders.len(), "blunder"))?;
    for Blunder { tick, text, .. } in blunders.iter().take(MOST_LISTED) {
        writeln!(out, "  tick {:<6} {text}", tick.0)?;
    }
    if blunders.len() > MOST_LISTED {
        writeln!(out, "  and {} more, which --json lists", blunders.len() - MOST_LISTED)?;
    }
    Ok(())
}

fn summarise(out: &mut impl Write, sim: &Sim) -> anyhow::Result<()> {
    let (world, now) = (sim.world(), sim.now());
    let (rules, State { name, seed, .. }) = (&world.rules, &world.state);
    writeln!(out, "{name}, {now} (tick {}, seed {seed}, hash {})", now.0, sim.hash())?;
    if let Some(result) = &world.state.story.result {
        writeln!(out, "The game is {}. {}", result.outcome.name(), result.text)?;
    }
    let members = || world.state.npcs.everyone().map(|(_, npc)| npc).filter(|npc| npc.is_member());
    writeln!(out, "\n{} of {} alive", members().filter(|npc| npc.is_alive()).count(), members().count())?;
    for npc in members().take(MOST_LISTED) {
        let doing = match &npc.death {
            Some(death) => death.to_string(),
            None => npc.goal().map_or("idle".to_owned(), |goal| rules.goals[goal].doing.clone()),
        };
        let conditions = npc
            .conditions()
            .filter(|&id| npc.is_alive() && !rules.conditions[id].is_quiet)
            .map(|id| format!(", {}", spaced(&rules.conditions[id].name)));
        writeln!(out, "  {:<12} {doing}{}", npc.name, conditions.collect::<String>())?;
    }
    let mut others = std::collections::BTreeMap::<_, usize>::new();
    for (_, npc) in world.living().filter(|(_, npc)| !npc.is_member()) {
        *others.entry((spaced(&rules.types[npc.kind].name), npc.membership.name())).or_default() += 1;
    }
    if !others.is_empty() {
        let others = Vec::from_iter(
            others.iter().map(|((kind, membership), count)| format!("{count} {kind} ({membership})")),
        );
        writeln!(out, "Also here: {}", others.join(", "))?;
    }
    for (id, team) in world.state.teams.iter().filter(|&(id, _)| members().any(|npc| npc.team == id)) {
        let owned = rules.items.ids().map(|item| (item, world.index.owned(id, item.into(), rules) as u32));
        let stock = owned.collect::<crate::world::Inventory>().describe(rules);
        writeln!(out, "Stock of {}: {}", team.name, if stock.is_empty() { "nothing" } else { &stock })?;
    }
    let sites = || world.state.objects.iter().filter_map(|(_, object)| Some((object, object.site.as_ref()?)));
    let tasks = world.state.teams.ids().flat_map(|team| sim.tasks(team));
    writeln!(out, "{}, {}", counted(sites().count(), "site"), counted(tasks.count(), "task"))?;
    for (object, waiting) in
        sites().filter_map(|(object, site)| Some((object, site.waiting?))).take(MOST_LISTED)
    {
        let kind = spaced(&rules.kinds[object.kind].name);
        writeln!(out, "  the {kind} at {} waits: {}", object.at, waiting.describe(rules))?;
    }
    let (effort, percent) = (sim.effort(), |share: f64| format!("{:.1}%", share * 100.0));
    writeln!(
        out,
        "Goals: {} started, {} failed, {} dropped ({} wasted)",
        effort.goals_started,
        effort.goals_failed,
        effort.goals_dropped,
        percent(effort.wasted)
    )?;
    let [idle, walking, working, living] =
        [effort.idle, effort.walking, effort.working, effort.living].map(percent);
    Ok(writeln!(
        out,
        "Time: {idle} idle, {walking} walking, {working} working, {living} on needs and leisure"
    )?)
}
