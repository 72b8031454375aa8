//! Adopts existing infrastructure into Terraform configuration.
//!
//! The product is the `reconcile` command, and [`cli::main`] is all that this library offers. The
//! modules are layers, listed from the bottom up in `docs/architecture.md`.

// libFuzzer brings its own `main`.
#![cfg_attr(fuzzing, no_main)]
#![allow(
    clippy::mutable_key_type,
    reason = "a value only caches its type, which is neither hashed nor compared"
)]

mod address;
mod adopt;
mod builtin;
pub mod cli;
mod config;
mod diagnostic;
mod diff;
mod drift;
mod engine;
mod eval;
mod find;
#[cfg(test)]
mod fuzz;
mod generate;
mod install;
mod net;
mod plan;
mod platform;
mod provider;
mod redact;
mod report;
mod rules;
mod schema;
mod state;
mod syntax;
mod value;
mod workflow;
