//! Adopts existing infrastructure into Terraform configuration.
//!
//! The modules are layers, listed from the bottom up in `docs/architecture.md`.

// libFuzzer brings its own `main`.
#![cfg_attr(fuzzing, no_main)]

pub mod address;

pub mod builtin;

pub mod adopt;
pub mod engine;

pub mod cli;

pub mod config;

pub mod diagnostic;

#[cfg(test)]
mod fuzz;

pub mod install;

pub mod plan;

pub mod platform;

pub mod provider;

pub mod state;

pub mod diff;

pub mod eval;

pub mod report;

pub mod schema;

pub mod syntax;

pub mod value;
//! The product is the `reconcile` command, and [`cli::main`] is all that this library offers. The
//! modules are layers, listed from the bottom up in `docs/architecture.md`.
mod address;
mod adopt;
mod builtin;
pub mod cli;
mod config;
mod diagnostic;
mod diff;
mod engine;
mod eval;
mod install;
mod plan;
mod platform;
mod provider;
mod report;
mod schema;
mod state;
mod syntax;
mod value;
