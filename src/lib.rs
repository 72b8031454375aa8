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
