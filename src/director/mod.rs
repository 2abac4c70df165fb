//! A language model as the director. It is asked on a thread of its own, one question at a time, and
//! each answer enters the simulation as a logged command, so nothing is ever asked twice.
//!
//! The built-in director has always answered first. So when a model is slow, wrong or gone, there is
//! nothing to fall back to: the game simply goes on.

#![cfg_attr(not(feature = "model"), allow(dead_code, reason = "without a client, no director is ever made"))]

mod agenda;
#[cfg(feature = "model")]
mod chat;
mod endpoint;
mod failure;
mod form;
mod portrait;
mod questions;
mod reply;

use std::mem::{Discriminant, discriminant};
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use agenda::Agenda;
pub use endpoint::{Endpoint, Terms};
use failure::Failure;
use questions::{Question, Topic};

use crate::base::Tick;
use crate::sim::Sim;
use crate::world::{Answer, Event, Order, World};

const BAD_ANSWERS_FORGIVEN: u32 = 2;
const FIRST_REST: Duration = Duration::from_secs(2);
const LONGEST_REST: Duration = Duration::from_secs(300);
/// How often a game that is not waiting looks for an answer.
const POLL: Duration = Duration::from_millis(50);

/// Something to tell the player.
#[derive(Debug)]
pub enum News {
    Trouble(String),
    Recovered,
}

/// How many questions were asked, and how they ended. Those that are neither used nor failed were answered
/// too late.
#[derive(Clone, Copy, Debug, Default, serde::Serialize)]
pub struct Count {
    pub asked: u32,
    pub used: u32,
    pub failed: u32,
}

enum Phase {
    Idle,
    Asking,
    /// The game that the question was about has been left.
    Abandoned,
    /// A question has failed, so none is asked until this moment.
    Resting(Instant),
    Retired,
}

pub struct Director {
    questions: Sender<Question>,
    answers: Receiver<(Topic, Result<Answer, Failure>)>,
    agenda: Agenda,
    phase: Phase,
    /// `failures` and `rests` are counted since the last good answer.
    failures: u32,
    rests: u32,
    /// The player hears of each sort of failure once.
    told: Vec<Discriminant<Failure>>,
    has_complained: bool,
    pub count: Count,
}

impl Director {
    #[cfg(not(feature = "model"))]
    pub fn new(_: Endpoint) -> Result<Self, String> {
        Err("this build has no model client; build it with the `model` feature, or give --director-max-requests 0".to_owned())
    }

    #[cfg(feature = "model")]
    pub fn new(endpoint: Endpoint) -> Result<Self, String> {
        let (key, mut client) = (endpoint.key.clone(), chat::Client::new(endpoint)?);
        let ((questions, inbox), (outbox, answers)) =
            (std::sync::mpsc::channel::<Question>(), std::sync::mpsc::channel());
        std::thread::spawn(move || {
            for question in inbox {
                let checked =
                    client.ask(&question.prompt()).and_then(|written| question.form.check(&written, &key));
                let answer = checked.map(|checked| question.answer(&checked));
                outbox.send((question.topic, answer)).unwrap_or_default();
            }
        });
        Ok(Self::between(questions, answers))
    }

    fn between(questions: Sender<Question>, answers: Receiver<(Topic, Result<Answer, Failure>)>) -> Self {
        let (agenda, told, count) = Default::default();
        Self {
            questions,
            answers,
            agenda,
            phase: Phase::Idle,
            failures: 0,
            rests: 0,
            told,
            has_complained: false,
            count,
        }
    }

    pub fn notice(&mut self, events: &[(Tick, Event)], world: &World) {
        events.iter().for_each(|(tick, event)| self.agenda.notice(*tick, event, world));
    }

    /// Forgets the agenda and any question in flight, when another game or branch replaces this one.
    pub fn start_afresh(&mut self) {
        self.agenda = Agenda::default();
        if matches!(self.phase, Phase::Asking) {
            self.phase = Phase::Abandoned;
        }
    }

    /// Takes in an answer if one has come, and asks the next question. It never waits. Gives what to tell the player.
    pub fn tend(&mut self, sim: &mut Sim) -> Option<News> {
        let news = self.answers.try_recv().ok().and_then(|reply| self.handle_answer(reply, sim));
        self.ask(sim);
        news
    }

    /// Asks all that there is to ask now, and waits for each answer.
    pub fn consult(&mut self, sim: &mut Sim) -> Vec<News> {
        let mut news = Vec::new();
        self.ask(sim);
        while matches!(self.phase, Phase::Asking)
            && let Ok(reply) = self.answers.recv()
        {
            news.extend(self.handle_answer(reply, sim));
            self.ask(sim);
        }
        news
    }

    /// How long until [`Self::tend`] may have something to do even though no tick has run.
    pub fn due_in(&self) -> Option<Duration> {
        match self.phase {
            Phase::Asking | Phase::Abandoned => Some(POLL),
            Phase::Resting(until) => Some(until.saturating_duration_since(Instant::now())),
            Phase::Idle | Phase::Retired => None,
        }
    }

    /// The model's status in a word or two, for the screen.
    pub fn status(&self) -> &'static str {
        match self.phase {
            Phase::Retired => "model spent",
            _ if self.failures > 0 => "model failing",
            _ => "model",
        }
    }

    fn ask(&mut self, sim: &Sim) {
        if matches!(self.phase, Phase::Resting(until) if until <= Instant::now()) {
            self.phase = Phase::Idle;
        }
        if matches!(self.phase, Phase::Idle)
            && let Some(question) = self.agenda.next(sim.scene())
        {
            self.count.asked += 1;
            self.phase = if self.questions.send(question).is_ok() { Phase::Asking } else { Phase::Retired };
        }
    }

    fn handle_answer(
        &mut self,
        (topic, answer): (Topic, Result<Answer, Failure>),
        sim: &mut Sim,
    ) -> Option<News> {
        let is_wanted = matches!(std::mem::replace(&mut self.phase, Phase::Idle), Phase::Asking)
            && !topic.is_stale(sim.world());
        let failure = match answer {
            Ok(answer) => {
                (self.failures, self.rests) = (0, 0);
                self.agenda.note_answer(&topic);
                // It is refused only if the rules have changed since it was asked, which makes it stale too.
                self.count.used += u32::from(is_wanted && sim.command(Order::Direct(answer).into()).is_ok());
                return std::mem::take(&mut self.has_complained).then_some(News::Recovered);
            }
            Err(failure) => failure,
        };
        if let Failure::Spent(_) = failure {
            self.phase = Phase::Retired;
            self.count.asked -= 1;
            return Some(News::Trouble(format!("The built-in director takes over: {failure}.")));
        }
        self.count.failed += 1;
        if is_wanted {
            self.agenda.defer(topic);
        }
        // One bad answer says little about the next.
        if failure.is_outage() || self.failures >= BAD_ANSWERS_FORGIVEN {
            self.phase = Phase::Resting(
                Instant::now() + rest_after(self.rests).max(failure.retry_after().unwrap_or_default()),
            );
            self.rests += 1;
        }
        self.failures += 1;
        (!self.told.contains(&discriminant(&failure))).then(|| {
            self.told.push(discriminant(&failure));
            self.has_complained = true;
            News::Trouble(format!("The built-in director stands in for the model: {failure}."))
        })
    }
}

fn rest_after(earlier_rests: u32) -> Duration {
    FIRST_REST.saturating_mul(2u32.saturating_pow(earlier_rests)).min(LONGEST_REST)
}

#[cfg(test)]
mod tests;
