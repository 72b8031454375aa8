//! How long an apply pauses between two checkpoints.

use std::time::Duration;

use crate::diagnostic::{Diagnostic, Result};
use crate::state::backend::{Environment, variable};

const VARIABLE: &str = "TF_STATE_PERSIST_INTERVAL";
pub const SHORTEST_PAUSE: Duration = Duration::from_secs(1);
/// Terraform's own interval.
const LONGEST_PAUSE: Duration = Duration::from_secs(20);
const PAUSE_PER_WRITE: u32 = 4;

#[derive(Clone, Copy)]
pub enum Pace {
    /// Each checkpoint writes the whole state, so writing one for each result would cost the square
    /// of the number of objects. A pause that is a multiple of the last write's duration keeps the
    /// cost to a fixed share of the run, and is short while the state is small.
    Adaptive,
    /// The pause that the user has set.
    Fixed(Duration),
}

impl Pace {
    pub fn from_environment(env: &Environment) -> Result<Self> {
        match variable(env, &[VARIABLE]).map(str::parse::<u32>) {
            None => Ok(Self::Adaptive),
            Some(Ok(seconds @ 1..)) => Ok(Self::Fixed(Duration::from_secs(seconds.into()))),
            Some(_) => Err(Diagnostic::error(format!("Invalid {VARIABLE}"))
                .help("Set it to a whole number of seconds, at least 1.")
                .into()),
        }
    }

    /// The pause after a checkpoint that took `duration`.
    pub fn pause_after(self, duration: Duration) -> Duration {
        match self {
            Self::Adaptive => (duration * PAUSE_PER_WRITE).clamp(SHORTEST_PAUSE, LONGEST_PAUSE),
            Self::Fixed(pause) => pause,
        }
    }

    /// How often the lock is checked while there is nothing to write.
    pub fn lock_check_interval(self) -> Duration {
        match self {
            Self::Adaptive => LONGEST_PAUSE,
            Self::Fixed(pause) => pause,
        }
    }
}
