//! The simulation's own thread, and its clock.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use super::speedometer::Speedometer;
use super::{Game, Rate, Request};
use crate::director::Director;
use crate::files;
use crate::view::Frame;

/// The most time between one frame and the next while ticks are running.
const FRAME: Duration = Duration::from_millis(40);

/// How saving went, and the director, which may serve another game.
pub type Ending = (Result<PathBuf, files::Error>, Option<Director>);

pub enum Update {
    Frame(Box<Frame>),
    /// The game is over. `None` means that its thread has panicked.
    Ended(Option<Box<Ending>>),
}

pub fn spawn(game: Game, send: impl Fn(Update) + Send + 'static) -> Sender<Request> {
    let (requests, inbox) = mpsc::channel();
    let (is_playing, stop) = mpsc::channel();
    super::reload::watch(
        game.files.clone(),
        game.present.world().state.seed,
        game.overrides.clone(),
        requests.clone(),
        stop,
    );
    std::thread::spawn(move || {
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| run(game, &inbox, &send)));
        drop(is_playing);
        send(Update::Ended(outcome.ok().flatten().map(Box::new)));
    });
    requests
}

fn run(mut game: Game, inbox: &Receiver<Request>, send: &impl Fn(Update)) -> Option<Ending> {
    let (mut next_tick, mut last_frame) = (Instant::now(), Instant::now());
    let mut speedometer = Speedometer::new(game.tick_rate(), last_frame);
    loop {
        // Fast speeds run their ticks in batches, one batch to a frame.
        let wake = next_tick.max(last_frame + FRAME);
        let first = match game.tick_rate() {
            _ if game.has_work() => inbox.recv_timeout(Duration::ZERO),
            Rate::Stopped => match game
                .saves_due_in()
                .into_iter()
                .chain(game.director_due_in())
                .chain(game.inquiry_due_in())
                .min()
            {
                Some(wait) => inbox.recv_timeout(wait),
                None => inbox.recv().map_err(|_| RecvTimeoutError::Disconnected),
            },
            Rate::Unlimited => inbox.recv_timeout(Duration::ZERO),
            Rate::EachSecond(_) => inbox.recv_timeout(wake.saturating_duration_since(Instant::now())),
        };
        if first.as_ref().is_err_and(|error| *error == RecvTimeoutError::Disconnected) {
            return None;
        }
        let rate = game.tick_rate();
        if let Some(outcome) =
            first.into_iter().chain(inbox.try_iter()).find_map(|request| game.handle(request))
        {
            return Some((outcome, game.director.take()));
        }
        game.tend_saves(false);
        game.tend_director();
        game.tend_inquiry();
        let started = Instant::now();
        // Filling in the past gets half of each frame, so that a running game still runs.
        while game.has_work() && started.elapsed() < FRAME / 2 {
            game.work();
        }
        let started = Instant::now();
        // Time spent paused, or lost to a slow machine, is not made up for.
        next_tick = if rate == game.tick_rate() {
            next_tick.max(started.checked_sub(2 * FRAME).unwrap_or(started))
        } else {
            started
        };
        let mut ticks = 0;
        while started.elapsed() < FRAME {
            match game.tick_rate() {
                Rate::EachSecond(rate) if next_tick <= started => next_tick += Duration::from_secs(1) / rate,
                Rate::Unlimited => {}
                Rate::EachSecond(_) | Rate::Stopped => break,
            }
            game.tick();
            ticks += 1;
        }
        let mut frame = game.frame();
        frame.status.speed_reached = speedometer.count(ticks, game.tick_rate(), Instant::now());
        send(Update::Frame(Box::new(frame)));
        last_frame = Instant::now();
    }
}
