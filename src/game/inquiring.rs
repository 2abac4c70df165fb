//! Running an inquiry on a copy of the game, on threads of its own, and acting on what it finds.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::time::{Duration, Instant};

use super::{Game, Seek};
use crate::base::{TICKS_PER_DAY, Tick};
use crate::experiments::{Course, Forecast, Hours, Postmortem, Progress, Trial};
use crate::sim::Sim;
use crate::systems::Draft;
use crate::view::{Inquired, Inquiries, Inquiry, Report, Stage};

/// How often the game looks how an inquiry is getting on.
const POLL: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Inquirer {
    pub shown: Inquiries,
    /// The inquiry that is under way. Its entry is the last in `shown.asked`.
    running: Option<Running>,
    /// A remedy that is to be ordered, once the game has gone back to its tick.
    remedy: Option<(Tick, Course)>,
}

struct Running {
    began: Instant,
    progress: Arc<Progress>,
    reports: Receiver<Message>,
}

enum Message {
    SoFar(Report),
    Finished(Result<Report, String>),
}

impl Drop for Running {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

/// The first seconds are no guide, and most inquiries are over by then.
fn time_left(spent: Duration, share: f32) -> Option<Duration> {
    let seconds = spent.as_secs_f32() * (1.0 - share) / share;
    Duration::try_from_secs_f32(seconds).ok().filter(|_| spent > Duration::from_secs(4))
}

fn answer(
    inquiry: &Inquiry,
    (sim, earlier): (&Sim, &[Inquired]),
    progress: &Progress,
    reports: &Sender<Message>,
) -> Result<Report, String> {
    let send = |report| reports.send(Message::SoFar(report)).unwrap_or_default();
    match inquiry {
        Inquiry::Forecast(plan) => {
            Forecast::of(sim, plan, progress, Some(&|it| send(Report::Forecast(it.into()))))
                .map(|it| Report::Forecast(it.into()))
        }
        Inquiry::Hours(days) => Hours::of_past(sim, days * TICKS_PER_DAY, progress).map(Report::Hours),
        Inquiry::Trial(goal) => {
            let mut reports = earlier.iter().filter_map(|it| it.report.as_deref());
            let hours = reports.find_map(|it| if let Report::Hours(hours) = it { Some(hours) } else { None });
            let (hours, tally) = hours
                .and_then(|it| Some((it, it.why_not(goal)?)))
                .ok_or("the hours have not been counted")?;
            Trial::in_past(sim, hours, progress)?.advise(tally.clone(), progress).map(Report::Trial)
        }
        Inquiry::Postmortem(mishap) => {
            Postmortem::of(sim, *mishap, progress, |it| send(Report::Postmortem(it))).map(Report::Postmortem)
        }
    }
}

impl Game {
    /// Starts an inquiry on its own thread, and cancels any that is running.
    pub(super) fn inquire(&mut self, inquiry: Inquiry) {
        self.cancel_inquiry();
        if matches!(&inquiry, Inquiry::Forecast(plan) if plan.weighed.is_none()) {
            let courses =
                self.course_of_undo().into_iter().chain(Course::worth_weighing(self.present.scene()));
            let mut courses = Vec::from_iter(courses);
            // Undoing the last order may be the same as one of the others.
            if courses.iter().skip(1).any(|it| it.orders == courses[0].orders) {
                courses.remove(0);
            }
            self.inquirer.shown.courses = courses.into();
        }
        let (sim, progress, (sender, reports)) =
            (self.present.clone(), Arc::<Progress>::default(), mpsc::channel());
        let (asked_at, asked) = ((sim.now(), sim.history().log().len()), &mut self.inquirer.shown.asked);
        asked.retain(|it| !inquiry.replaces(&it.inquiry));
        asked.push(Inquired {
            inquiry: inquiry.clone(),
            asked_at,
            stage: Stage::Running(0.0),
            time_left: None,
            report: None,
        });
        let earlier = asked.clone();
        self.inquirer.running =
            Some(Running { began: Instant::now(), progress: Arc::clone(&progress), reports });
        std::thread::spawn(move || {
            // In the shared pool, the game's own ticks would wait behind whole futures.
            let pool = rayon::ThreadPoolBuilder::new().build().map_err(|error| error.to_string());
            let report =
                pool.and_then(|pool| pool.install(|| answer(&inquiry, (&sim, &earlier), &progress, &sender)));
            sender.send(Message::Finished(report)).unwrap_or_default();
        });
    }

    pub(super) fn cancel_inquiry(&mut self) {
        if let (Some(_), Some(last)) = (self.inquirer.running.take(), self.inquirer.shown.asked.last_mut()) {
            last.stage = Stage::Cancelled;
        }
    }

    pub fn inquiry_due_in(&self) -> Option<Duration> {
        self.inquirer.running.as_ref().map(|_| POLL)
    }

    pub fn tend_inquiry(&mut self) {
        let (Some(running), Some(last)) = (&self.inquirer.running, self.inquirer.shown.asked.last_mut())
        else {
            return;
        };
        last.stage = loop {
            match running.reports.try_recv() {
                Ok(Message::SoFar(report)) => last.report = Some(Arc::new(report)),
                Ok(Message::Finished(Ok(report))) => {
                    last.report = Some(Arc::new(report));
                    break Stage::Done;
                }
                Ok(Message::Finished(Err(cause))) => break Stage::Failed(cause),
                Err(TryRecvError::Disconnected) => {
                    break Stage::Failed("a fault in the program stopped it".to_owned());
                }
                Err(TryRecvError::Empty) => break Stage::Running(running.progress.share()),
            }
        };
        last.time_left = time_left(running.began.elapsed(), running.progress.share());
        // A trial starts by itself, so its end is no news.
        let is_done = last.stage == Stage::Done && !matches!(last.inquiry, Inquiry::Trial(_));
        self.inquirer.running.take_if(|_| !matches!(last.stage, Stage::Running(_)));
        if is_done && !self.view_request.lists_mishaps {
            self.tell("What you asked of the colony has its answer. <ask> shows it.".to_owned());
        }
    }

    pub(super) fn inquiries(&self) -> Inquiries {
        let mut shown = self.inquirer.shown.clone();
        if self.view_request.lists_mishaps {
            shown.list_mishaps(self.present.world());
        }
        shown
    }

    /// Goes back to just before the tick, since orders that were given in it may stand in the remedy's way.
    pub(super) fn try_remedy(&mut self, tick: Tick, course: Course) {
        self.seek(Seek::To(Tick(tick.0.saturating_sub(1))));
        self.inquirer.remedy = Some((tick, course));
        self.play_on_with_remedy();
    }

    pub(super) fn play_on_with_remedy(&mut self) {
        let is_there = self.past.is_some() && !self.is_seeking();
        let Some((_, course)) =
            self.inquirer.remedy.take_if(|_| is_there).filter(|it| it.0 == self.shown().now() + 1)
        else {
            return;
        };
        self.branch();
        if self.past.is_some() {
            return;
        }
        let saved = self.notice.text.split_once(". ").map(|(_, rest)| rest.to_owned()).unwrap_or_default();
        self.tick();
        if self.give(&Draft::Orders(course.orders)) {
            self.tell(format!("Playing on with {}. Your later orders are not repeated, though the odds counted on them. <pause> lets time run. {saved}", course.text));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_is_given_once_there_is_a_pace_to_go_by() {
        let left = |spent, share| time_left(Duration::from_secs(spent), share).map(|it| it.as_secs());
        assert_eq!([left(10, 0.25), left(2, 0.25), left(10, 0.0)], [Some(30), None, None]);
    }
}
