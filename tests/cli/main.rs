//! Tests of the binary, a module per topic. `docs/testing.md` describes the harness.

#[macro_use]
#[allow(dead_code, unused_imports)]
mod support;

mod backends;
mod harness;
mod init;
mod module_sources;
mod output;
mod policy;
mod provider_registry;
mod providers;
mod secrets;
mod state;
