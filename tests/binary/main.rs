//! The built program, run as a script, a terminal, a reader of the manual and a model server would meet it.
//! These share one test binary, since each further one would have to be linked.

mod command_line;
#[cfg(feature = "model")]
mod director;
mod manual;
#[cfg(unix)]
mod terminal;
