//! Which providers each module needs, and which the state does.

use std::collections::{BTreeMap, BTreeSet};

use super::printable;
use crate::config::{Config, Module};
use crate::state::State;

pub fn providers_text(config: &Config, state: &State) -> String {
    let mut sections: Vec<(String, BTreeSet<String>)> = (config.modules.iter())
        .map(|(path, module)| {
            (
                if path.is_root() {
                    "The root module".into()
                } else {
                    path.to_string()
                },
                needed_by(module),
            )
        })
        .collect();
    sections.push((
        "The state".into(),
        state
            .instances
            .values()
            .map(|it| it.provider.provider.to_string())
            .collect(),
    ));
    sections.retain(|(_, providers)| !providers.is_empty());
    if sections.is_empty() {
        return "No provider is needed.\n".into();
    }
    let lines = |providers: &BTreeSet<String>| {
        providers
            .iter()
            .flat_map(|it| ["  ", it, "\n"])
            .collect::<String>()
    };
    let sections = sections
        .iter()
        .map(|(name, providers)| format!("{name} needs:\n{}", lines(providers)));
    sections.collect::<Vec<_>>().join("\n")
}

/// Each provider with the module's constraint on its version.
fn needed_by(module: &Module) -> BTreeSet<String> {
    let used = module
        .resources
        .values()
        .map(|it| &it.provider.local)
        .chain(module.providers.iter().map(|it| &it.local));
    let mut providers: BTreeMap<_, _> = used
        .map(|local| (module.provider_named(local), ""))
        .collect();
    for it in module.requirements.values() {
        providers.insert(
            it.provider.clone(),
            it.version.as_ref().map_or("", |(text, _)| text),
        );
    }
    let lines = providers.iter().map(|(address, constraint)| {
        format!("{address} {}", printable(constraint))
            .trim_end()
            .into()
    });
    lines.collect()
}
