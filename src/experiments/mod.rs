//! Questions that are answered by running copies of the game: what will happen, what would have saved someone, where
//! the hours go, and which of two tunings is better. The game that is asked about never changes.

mod branch;
mod changes;
mod comparison;
mod course;
mod forecast;
mod hours;
mod means;
mod plain_words;
mod postmortem;
mod progress;
mod provisions;
mod trial;
mod tried;
mod unknowns;
mod why_not;

pub use comparison::{Difference, Measured, MetricSampler, columns, differences};
pub use course::Course;
pub use forecast::{Fan, Forecast, ForecastPlan, Outlook};
pub use hours::{Hours, HoursLog, Person};
pub use postmortem::{Link, Mishap, Postmortem};
pub use progress::Progress;
pub use trial::Trial;
pub use tried::Tried;
pub use why_not::{Sort, WhyNot};

#[cfg(test)]
mod tests;
