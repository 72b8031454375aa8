//! The calls that depend on the operating system.

pub mod file;
pub mod packages;
pub mod permissions;
pub mod process;
pub mod signals;
pub mod usage;
mod watchdog;
mod working_dir;

pub use working_dir::WorkingDir;
