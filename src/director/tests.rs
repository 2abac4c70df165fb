//! The director's patience, with channels in place of its thread.

use std::sync::mpsc;

use super::*;
use crate::testing::{load, order, run};
use crate::world::Hook;

struct Bench {
    director: Director,
    sim: Sim,
    asked: Receiver<Question>,
    answers: Sender<(Topic, Result<Answer, Failure>)>,
}

impl Bench {
    fn new() -> Self {
        let ((questions, asked), (answers, inbox)) = (mpsc::channel(), mpsc::channel());
        let director = Director::between(questions, inbox);
        let mut sim = load("map.rows = '...T~'\nnpcs = [{ name = 'Ada', at = [0, 0] }]");
        sim.step();
        Self { director, sim, asked, answers }
    }

    fn question(&mut self) -> Question {
        self.director.tend(&mut self.sim);
        self.asked.try_recv().unwrap()
    }

    /// Gives what the player is told.
    fn reply(&mut self, question: Question, failure: Option<Failure>) -> Option<News> {
        let answer = failure.map_or_else(|| Ok(question.answer(&serde_json::Value::Null)), Err);
        self.answers.send((question.topic, answer)).unwrap();
        self.director.tend(&mut self.sim)
    }

    fn answers_logged(&self) -> usize {
        self.sim
            .history()
            .log()
            .iter()
            .filter(|(_, command)| matches!(command.order, Order::Direct(_)))
            .count()
    }
}

#[test]
fn an_answer_is_dropped_if_it_is_late_or_about_the_dead_or_another_game() {
    type Happening = fn(&mut Bench);
    let meanwhile: [(Happening, usize); 4] = [
        (|bench| run(&mut bench.sim, 200), 1),
        (|bench| run(&mut bench.sim, 800), 0),
        (|bench| order(&mut bench.sim, "do = 'kill'; npc = 'Ada'").unwrap(), 0),
        (|bench| bench.director.start_afresh(), 0),
    ];
    for (happen, logged) in meanwhile {
        let mut bench = Bench::new();
        let question = bench.question();
        happen(&mut bench);
        assert!(bench.director.tend(&mut bench.sim).is_none() && bench.asked.try_recv().is_err());
        bench.reply(question, None);
        assert_eq!(bench.answers_logged(), logged);
    }
}

#[test]
fn after_a_failure_it_says_so_once_rests_and_asks_again() {
    let (mut bench, mut told) = (Bench::new(), Vec::new());
    for _ in 0..3 {
        let question = bench.question();
        told.extend(bench.reply(question, Some(Failure::Connection("reset".to_owned()))));
        assert!(matches!(bench.director.phase, Phase::Resting(_)) && bench.asked.try_recv().is_err());
        bench.director.phase = Phase::Resting(Instant::now());
        run(&mut bench.sim, 30);
    }
    assert_eq!((told.len(), bench.director.status()), (1, "model failing"));
    let question = bench.question();
    assert!(matches!(bench.reply(question, None), Some(News::Recovered)));
    assert_eq!((bench.answers_logged(), bench.director.status()), (1, "model"));
    assert_eq!(bench.asked.try_recv().unwrap().topic.failures, 1);
    assert_eq!([0, 1, 2, 8, 99].map(|failures| rest_after(failures).as_secs()), [2, 4, 8, 300, 300]);
}

#[test]
fn the_queue_keeps_only_the_latest_few() {
    let mut bench = Bench::new();
    run(&mut bench.sim, 100);
    let event = |tick: u32| {
        let (author, reason) = (crate::world::Author::BuiltIn, "".into());
        (
            Tick(tick),
            Event::Directed {
                npc: Default::default(),
                hook: Hook::Reflection,
                author,
                reason,
                occasion: String::new(),
                other: None,
            },
        )
    };
    bench.director.notice(&Vec::from_iter((1..=100).map(event)), bench.sim.world());
    assert_eq!(bench.question().topic.since, Tick(85));
}

#[test]
fn the_model_is_asked_about_a_person_on_meeting_them_and_is_told_what_is_believed_of_them() {
    let people = "npcs = [{ name = 'Ada', at = [0, 0], type = 'folk', roles = ['thief'] }, { name = 'Bo', at = [3, 0], type = 'folk' }]";
    let (mut sim, mut agenda) = (
        load(&format!("{people}\n{}", include_str!("../sim/tests/society.toml"))),
        super::agenda::Agenda::default(),
    );
    run(&mut sim, 20);
    for (tick, event) in sim.take_events() {
        agenda.notice(tick, &event, sim.world());
    }
    let questions = [(); 2].map(|()| agenda.next(sim.scene()).unwrap().text);
    assert!(questions.iter().any(|text| text.contains("heard of Ada: Ada stole (seen)")), "{questions:?}");
}
