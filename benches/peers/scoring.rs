//! 10,000 agents each pick the best of 20 goals, which have 4 considerations each.

use emergent::prelude::{
    ClosureConsideration, DecisionMaker, EvaluatorProduct, NoTask, Reasoner, ReasonerState,
};
use hearthmind::internals::{Combine, Curve, Formula, Method, Response, Selector, Shape};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::{Contest, Outcome};

const AGENTS: usize = 10_000;
const GOALS: usize = 20;
const CONSIDERATIONS: usize = 4;
const INPUTS: usize = 16;

type Agent = [f32; INPUTS];

/// Its curve never reaches 0, so that no goal is vetoed and every consideration is read.
#[derive(Clone, Copy)]
struct Consideration {
    input: usize,
    range: [f32; 2],
    is_squared: bool,
    slope: f32,
}

impl Consideration {
    fn as_closure(self) -> ClosureConsideration<Agent> {
        let Self { input, range: [from, to], is_squared, slope } = self;
        let normalized = move |agent: &Agent| ((agent[input] - from) / (to - from)).clamp(0.0, 1.0);
        match is_squared {
            true => ClosureConsideration::new(move |agent| slope * normalized(agent).powi(2) + (1.0 - slope)),
            false => ClosureConsideration::new(move |agent| slope * normalized(agent) + (1.0 - slope)),
        }
    }

    fn as_response(self) -> (usize, Response) {
        let shape = if self.is_squared { Shape::Polynomial } else { Shape::Linear };
        let formula =
            Formula { shape, slope: self.slope, exponent: 2.0, x_shift: 0.0, y_shift: 1.0 - self.slope };
        (self.input, Response { range: self.range, curve: Curve::Formula(formula), weight: 1.0 })
    }
}

/// Both read their inputs from an array, so this times ranges, curves and combining. Gives the peer's seconds for one agent.
pub fn compare() -> Outcome<f64> {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    let agents = Vec::from_iter(
        (0..AGENTS).map(|_| -> Agent { std::array::from_fn(|_| dice.random_range(0.0..100.0)) }),
    );
    let goals: [[Consideration; CONSIDERATIONS]; GOALS] = std::array::from_fn(|_| {
        std::array::from_fn(|_| Consideration {
            input: dice.random_range(0..INPUTS),
            range: [dice.random_range(-10.0..10.0), dice.random_range(100.0..120.0)],
            is_squared: dice.random_bool(0.5),
            slope: dice.random_range(0.5..0.9),
        })
    });

    let state = |goal: &[Consideration; CONSIDERATIONS]| {
        let product = goal
            .iter()
            .fold(EvaluatorProduct::default(), |product, it| product.consideration(it.as_closure()));
        ReasonerState::new(product, NoTask)
    };
    let mut reasoner = Reasoner::<Agent, usize>::new(goals.iter().map(state).enumerate().collect());
    let mut theirs = || Vec::from_iter(agents.iter().map(|&(mut agent)| reasoner.decide(&mut agent)));

    // As the game has them: lists of a length, and a way of combining, that are known only when it runs.
    let goals = Vec::from_iter(
        goals.map(|goal| (Combine::Product, Vec::from_iter(goal.map(Consideration::as_response)))),
    );
    let goals = std::hint::black_box(goals);
    let scores = |agent: Agent| {
        let score = move |(combine, consider): &(Combine, Vec<(usize, Response)>)| {
            combine.apply(consider.iter().map(|(input, response)| response.read(agent[*input]).weighted))
        };
        goals.iter().map(score).enumerate()
    };
    let best = |&agent: &Agent| scores(agent).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(goal, _)| goal);
    let contest = Contest {
        work: "Scoring, for each consideration",
        peer: "emergent",
        units: AGENTS * GOALS * CONSIDERATIONS,
    };
    contest.run(&mut theirs, || agents.iter().map(best).collect())?;

    let selector =
        Selector { method: Method::Best, minimum: 0.0, urgent: 2.0, top: 3, share: 0.1, temperature: 0.1 };
    let mut entries = Vec::new();
    let mut ranked = |&agent: &Agent| {
        entries.clear();
        entries.extend(scores(agent).map(|(goal, score)| selector.enter(goal, score, score, false)));
        selector.settle(&mut entries);
        Selector::draw(&entries, 0.0)
    };
    Contest { work: "Scoring one agent; Hearthmind also ranks all 20", units: AGENTS, ..contest }
        .run(theirs, || agents.iter().map(&mut ranked).collect())
}
