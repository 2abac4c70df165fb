//! A bar for work that takes a while. It draws only if standard error is a terminal.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::experiments::Progress;

const STEPS: f32 = 1000.0;

pub fn shown<T>(label: String, work: impl FnOnce(&Progress) -> T) -> anyhow::Result<T> {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%, {eta} left")?;
    let bar = &ProgressBar::new(STEPS as u64).with_style(style).with_message(label);
    let (progress, (working, done)) = (&Progress::default(), mpsc::channel::<()>());
    Ok(std::thread::scope(move |scope| {
        scope.spawn(move || {
            while done.recv_timeout(Duration::from_millis(100)) == Err(RecvTimeoutError::Timeout) {
                bar.set_position((progress.share() * STEPS) as u64);
            }
            bar.finish_and_clear();
        });
        let result = work(progress);
        drop(working);
        result
    }))
}
