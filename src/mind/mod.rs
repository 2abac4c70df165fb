//! How one NPC decides: utility scoring picks a goal, and a GOAP planner finds the steps.
//!
//! A [`Deliberation`] goes through five stages.
//!
//! 1. **Gather.** Each goal of the NPC's roles, each task on its team's board and each offer of a smart
//!    object is paired with the nearest few targets that the NPC believes in (`targets.rs`).
//! 2. **Filter.** What cannot be done is set aside with a reason (`deliberation.rs`).
//! 3. **Score.** Each candidate's considerations give it a utility (`score.rs`).
//! 4. **Select.** One candidate is drawn from the highest tier (`utility`). To save time, a goal is gathered and
//!    scored only when the draw could go its way (`draw.rs`).
//! 5. **Plan and claim.** The planner meets the goal's preconditions, and the claims that the plan needs
//!    are listed (`plan.rs`). If that fails, the candidate is withdrawn and the draw is held again. A plan that goes
//!    far out of its way is scored again with its whole walk (`errand.rs`).
//!
//! Everything here reads an [`NpcView`](crate::beliefs::NpcView), which cannot reach what the NPC does not
//! know, and nothing here changes the world. The same code runs whether or not anyone is looking. Looking
//! only makes it keep its [`Notes`] and score the goals that the draw passed over, so an explanation is never a reconstruction.
//!
//! In this world, Ada weighs two goals. The first scores by how hungry she is, and wants her to have dined.
//! She has no food with her, so the planner puts a fetch before the meal.
//!
//! ```
//! let world = r#"
//!     format = 2
//!     map.rows = "...."
//!     objects = [{ kind = "chest", at = [3, 0], holds.bread = 1 }]
//!     npcs = [{ name = "Ada", at = [0, 0], type = "diner", motives.food = 20, knows = "all" }]
//!
//!     [rules]
//!     types.diner = { motives = ["food"], roles = ["dining"], choice.method = "best" }
//!     roles.dining.goals = ["dine", "dawdle"]
//!     goals.dawdle = { weight = 0.3, steps = ["wait:10"] }
//!     goals.dine = { consider = [{ input = "motive:food", range = [100, 0] }], wants.dined = true }
//!     actions.break_bread = { needs."has_item:bread" = true, gives.dined = true, steps = ["consume:bread"] }
//! "#;
//! let mut colony = hearthmind::Simulation::from_toml(world)?;
//! colony.step();
//!
//! let decision = colony.explain("Ada")?;
//! let best = &decision["candidates"][0];
//! assert_eq!(best["goal"], "dine");
//! // Food is at 20, on a range that runs from 100 down to 0.
//! assert!((best["base"].as_f64().unwrap() - 0.8).abs() < 0.01);
//!
//! (0..30).for_each(|_| colony.step());
//! assert!(colony.take_events().iter().any(|event| event["event"] == "consumed"));
//! # Ok::<(), hearthmind::Error>(())
//! ```

mod advice;
mod advised_plan;
mod appraisal;
mod binding;
mod bounds;
mod breakdown;
mod character;
mod deliberation;
mod draw;
mod errand;
mod exposure;
mod flips;
mod foresight;
mod incumbent;
mod inputs;
mod notes;
mod offers;
mod places;
mod plan;
mod preview;
mod pursuit;
mod roles;
mod score;
mod slots;
mod sway;
mod targets;

pub use advice::{SHORTLIST, distant_places, goals_held};
pub use appraisal::appraise;
pub use binding::bind;
pub use breakdown::ScoreBreakdown;
pub use deliberation::Deliberation;
pub use draw::Proposal;
pub use flips::{Flip, Lever, flips};
pub use inputs::read as read_input;
pub use notes::Notes;
pub use plan::{Prepared, lacks_target, nearest_candidate, planning, prepare, prepare_as_advised, unmet};
pub use pursuit::candidate_at;
pub use score::score_for_team;
pub use targets::sourceless;
