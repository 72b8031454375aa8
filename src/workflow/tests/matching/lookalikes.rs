//! A match is never wrong, on accounts that hold a seeded graph twice: as production and as staging.
//!
//! Where nothing tells the two apart, production is complete. Otherwise its objects may be missing, so
//! that staging's are the only ones that look right.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::Project;
use super::account::{ARGUMENTS, Account, Settings, TYPES};

const SEEDS: u64 = 400;

/// How staging differs from production.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Difference {
    None,
    EveryName,
    /// In the names of the objects that refer to no other. Each of those has one.
    RootNames,
    EnvironmentTag,
}

struct Node {
    type_name: &'static str,
    settings: Settings,
    /// The position of the node that each argument refers to.
    references: BTreeMap<&'static str, usize>,
}

fn graph(rng: &mut Rng, difference: Difference) -> Vec<Node> {
    let node = |position: usize| {
        let mut references = BTreeMap::new();
        for argument in ["parent", "link"] {
            if position > 0 && rng.u8(..5) < 2 {
                references.insert(argument, rng.usize(..position));
            }
        }
        let mut settings = Settings::from([("range", rng.u8(..2).to_string())]);
        if rng.bool() || (difference == Difference::RootNames && references.is_empty()) {
            settings.insert("Name", format!("name{}", rng.u8(..4)));
        }
        if difference == Difference::EnvironmentTag {
            settings.insert("Environment", "production".into());
        }
        Node {
            type_name: TYPES[rng.usize(..TYPES.len())],
            settings,
            references,
        }
    };
    (0..8).map(node).collect()
}

fn configuration(nodes: &[Node]) -> String {
    let block = |(position, node): (usize, &Node)| {
        let (mut arguments, mut tags) = (String::new(), String::new());
        for (name, value) in &node.settings {
            let text = if ARGUMENTS.contains(name) {
                &mut arguments
            } else {
                &mut tags
            };
            *text += &format!("{name} = {value:?}\n");
        }
        for (name, target) in &node.references {
            arguments += &format!("{name} = {}.n{target}.id\n", nodes[*target].type_name);
        }
        if !tags.is_empty() {
            arguments += &format!("tags = {{\n{tags}}}\n");
        }
        format!(
            "resource \"{}\" \"n{position}\" {{\n{arguments}}}\n",
            node.type_name
        )
    };
    nodes.iter().enumerate().map(block).collect()
}

/// Gives the ID of each object that was made. An object is not made without those that it refers to.
fn deploy(
    account: &Account,
    rng: &mut Rng,
    nodes: &[Node],
    skip_one_in: Option<u8>,
    edit: impl Fn(&Node, &mut Settings),
) -> Vec<Option<String>> {
    let mut ids: Vec<Option<String>> = Vec::new();
    for node in nodes {
        let references = node
            .references
            .iter()
            .map(|(name, target)| Some((*name, ids[*target].clone()?)));
        let references = references.collect::<Option<Settings>>();
        let references = references.filter(|_| skip_one_in.is_none_or(|odds| rng.u8(..odds) > 0));
        ids.push(references.map(|mut settings| {
            settings.extend(node.settings.clone());
            if rng.u8(..5) == 0 {
                settings.insert("note", "edited by hand".into());
            }
            edit(node, &mut settings);
            // Neither the order of a list nor an ID says which deployment an object is in.
            let id = format!("id-{:08x}", rng.u32(..));
            account.add(node.type_name, &id, &settings);
            id
        }));
    }
    ids
}

#[tokio::test]
async fn a_match_is_never_wrong() {
    let differences = [
        Difference::None,
        Difference::EveryName,
        Difference::RootNames,
        Difference::EnvironmentTag,
    ];
    let (mut existing, mut matched) = (0, 0);
    for (seed, difference) in (0..SEEDS).zip(differences.into_iter().cycle()) {
        let (rng, account) = (&mut Rng::with_seed(seed), Account::default());
        let nodes = graph(rng, difference);
        let gaps = (difference != Difference::None).then_some(6);
        let production = deploy(&account, rng, &nodes, gaps, |_, _| {});
        deploy(&account, rng, &nodes, Some(8), |node, settings| {
            let name = match difference {
                Difference::EveryName => "Name",
                Difference::RootNames if node.references.is_empty() => "Name",
                Difference::EnvironmentTag => "Environment",
                _ => return,
            };
            settings
                .entry(name)
                .and_modify(|it| *it = format!("staging-{it}"));
        });
        let configuration = configuration(&nodes);
        let imported = Project::new(account, &configuration).import(&[]).await;
        assert_eq!(
            imported.plan.matches.len(),
            nodes.len(),
            "seed {seed}: {:?}",
            imported.result
        );
        for (position, (node, right)) in nodes.iter().zip(&production).enumerate() {
            let address = format!("{}.n{position}", node.type_name);
            let stored = imported.stored.get(&address);
            assert!(
                stored.is_none() || stored == right.as_ref(),
                "seed {seed}, {difference:?}: {address} got {stored:?} of {production:?}. {}\n{configuration}",
                imported.of(&address).reason
            );
        }
        let mut imports = imported.plan.changes.iter().filter(|it| it.is_import());
        assert!(imports.all(|it| !it.action.destroys()), "seed {seed}");
        existing += production.iter().flatten().count();
        matched += imported.stored.len();
    }
    // Never to match would pass too.
    assert!(
        matched * 3 > existing,
        "only {matched} of {existing} objects were matched"
    );
}
