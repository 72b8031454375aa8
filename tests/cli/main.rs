//! Tests of the binary, a module per topic. `docs/testing.md` describes the harness.

mod support;

mod accept;
mod adoption;
mod backends;
mod blocked;
mod crashes;
mod discover;
mod drift;
mod errors;
mod estates;
mod fmt;
mod found_ids;
mod generate;
mod harness;
mod init;
mod layers;
mod lifecycle;
mod limits;
mod matching;
mod module_sources;
mod one_address;
mod output;
mod policy;
mod provider_registry;
mod providers;
mod quickstart;
mod real_files;
mod real_modules;
mod released_formats;
mod saved_plans;
mod secrets;
mod sharing;
mod state;
mod terminal;
mod vault;
