//! Generates resource types, live objects, and a configuration that describes those objects.

use std::fmt::Write;

use fastrand::Rng;

use super::cloud::{Argument, Cloud, Kind, LiveObject};
use super::project::Project;
use crate::address::Instance;
use crate::adopt::tests::layout::Reads;

const TYPES: [&str; 3] = ["cloud_disk", "cloud_queue", "cloud_server"];
const SETTINGS: [&str; 2] = ["size", "tier"];
/// The argument that refers to another resource.
const LINK: &str = "link";
const DEFAULT: &str = "standard";

/// One resource block and the live object that it describes. It refers only to earlier resources.
#[derive(Debug)]
pub struct Resource {
    /// The object's name and ID.
    pub id: String,
    /// The name of the block, or of the module call that holds it.
    pub label: String,
    kind: usize,
    in_module: bool,
    counted: bool,
    settings: Vec<(&'static str, &'static str)>,
    /// The resource and the attribute that `link` refers to.
    link: Option<(usize, &'static str)>,
    /// The resource that `replace_triggered_by` names, and the attribute if it names one.
    trigger: Option<(usize, Option<&'static str>)>,
    /// The setting in which the live object really differs from its block.
    pub difference: Option<&'static str>,
}

#[derive(Debug)]
pub struct Scenario {
    kinds: Vec<Kind>,
    rules: String,
    pub resources: Vec<Resource>,
}

fn argument(rng: &mut Rng, name: &'static str) -> Argument {
    use Reads::*;
    // How each is read, and whether the importer guesses it.
    let kinds = [
        (Always, false),
        (Always, false),
        (Never, false),
        (Never, false),
        (WhenSetRemotely, false),
        (WhenAsked, false),
        (Never, true),
    ];
    // A link has no default for an importer to guess.
    let (reads, is_guessed) = *rng
        .choice(&kinds[..kinds.len() - usize::from(name == LINK)])
        .unwrap();
    Argument {
        name,
        reads,
        is_guessed,
        default: (is_guessed || (name != LINK && rng.u8(..4) == 0)).then_some(DEFAULT),
        forces_replacement: rng.u8(..if name == LINK { 2 } else { 4 }) == 0,
    }
}

/// Each rule is true of its type: it speaks only of arguments that are never read.
fn rule(rng: &mut Rng, kind: &Kind) -> String {
    let mut rule = format!("rule \"{}\" {{\nid = config.name\n", kind.name);
    for Argument { name, .. } in kind
        .arguments
        .iter()
        .filter(|it| it.reads == Reads::Never && !it.is_guessed)
    {
        if let Some(clause) = ["assumed", "directive", "unverified"].get(rng.usize(..6)) {
            let body = format!("attributes = [\"{name}\"]\nreason = \"It is never read.\"");
            writeln!(rule, "{clause} {{\n{body}\n}}").unwrap();
        }
    }
    rule + "}\n"
}

impl Resource {
    fn generate(rng: &mut Rng, earlier: &[Resource]) -> Self {
        let in_module = rng.u8(..3) == 0;
        let settings = SETTINGS.into_iter().filter_map(|name| {
            let value = ["small", "large"].get(rng.usize(..4))?;
            Some((name, *value))
        });
        let settings: Vec<_> = settings.collect();
        let attribute = *rng.choice(&["id", "revision", "revision"]).unwrap();
        let link = rng.choice(0..earlier.len()).filter(|_| rng.u8(..3) > 0);
        // `replace_triggered_by` can name only a resource of the same module.
        let trigger = rng.choice(0..earlier.len());
        let trigger =
            trigger.filter(|other| !in_module && !earlier[*other].in_module && rng.bool());
        let difference = rng.choice(&settings).filter(|_| rng.u8(..5) == 0);
        Self {
            id: format!("object-{}", earlier.len()),
            label: format!("r{}", earlier.len()),
            kind: rng.usize(..TYPES.len()),
            in_module,
            counted: rng.u8(..4) == 0,
            link: link.map(|other| (other, attribute)),
            trigger: trigger.map(|other| (other, rng.bool().then_some("revision"))),
            difference: difference.map(|(name, _)| *name),
            settings,
        }
    }

    fn key(&self) -> &str {
        if self.counted { "[0]" } else { "" }
    }

    /// How its own module refers to it.
    fn local_address(&self) -> String {
        let name = if self.in_module { "this" } else { &self.label };
        format!("{}.{name}{}", TYPES[self.kind], self.key())
    }

    pub fn address(&self) -> Instance {
        let module = format!("module.{}.", self.label);
        let module = if self.in_module { &module } else { "" };
        format!("{module}{}", self.local_address()).parse().unwrap()
    }

    /// How the root module refers to one of its attributes.
    fn reference(&self, attribute: &str) -> String {
        if self.in_module {
            format!("module.{}.object.{attribute}", self.label)
        } else {
            format!("{}.{attribute}", self.local_address())
        }
    }
}

impl Scenario {
    pub fn generate(rng: &mut Rng) -> Self {
        let kind = |name| Kind {
            name,
            arguments: SETTINGS
                .into_iter()
                .chain([LINK])
                .map(|it| argument(rng, it))
                .collect(),
        };
        let kinds: Vec<Kind> = TYPES.into_iter().map(kind).collect();
        let mut resources = Vec::new();
        for _ in 0..rng.u8(2..7) {
            resources.push(Resource::generate(rng, &resources));
        }
        Self {
            rules: kinds.iter().map(|kind| rule(rng, kind)).collect(),
            kinds,
            resources,
        }
    }

    /// A project with no configuration yet, and a cloud that holds the objects.
    pub fn project(&self, seed: u64) -> Project {
        let cloud = Cloud::new(self.kinds.clone(), seed);
        for resource in &self.resources {
            let objects = &mut cloud.account().objects;
            let arguments = self.kinds[resource.kind].arguments.iter();
            let defaults = arguments.filter_map(|it| Some((it.name, it.default?)));
            let common = [
                ("id", &*resource.id),
                ("name", &*resource.id),
                ("revision", "first"),
            ];
            let mut live: LiveObject = defaults
                .chain(common)
                .chain(resource.settings.iter().copied())
                .chain(resource.difference.map(|name| (name, "different")))
                .map(|(name, value)| (name, value.to_owned()))
                .collect();
            if let Some((other, attribute)) = resource.link {
                live.insert(LINK, objects[&self.resources[other].id][attribute].clone());
            }
            objects.insert(resource.id.clone(), live);
        }
        let project = Project::new(cloud);
        project.write("reconcile.hcl", &self.rules);
        project
    }

    pub fn write_configuration(&self, project: &Project, with_import_blocks: bool) {
        let mut main = String::new();
        for resource in &self.resources {
            let Resource { id, label, .. } = resource;
            let link = resource
                .link
                .map_or("null".to_owned(), |(other, attribute)| {
                    self.resources[other].reference(attribute)
                });
            if resource.in_module {
                let block = self.block(resource, "this", "var.link");
                let output = format!(
                    "output \"object\" {{ value = {} }}",
                    resource.local_address()
                );
                let module = format!("variable \"link\" {{}}\n{block}{output}\n");
                project.write(&format!("{label}/main.tf"), &module);
                main +=
                    &format!("module \"{label}\" {{\nsource = \"./{label}\"\nlink = {link}\n}}\n");
            } else {
                main += &format!("locals {{ link_{label} = {link} }}\n");
                main += &self.block(resource, label, &format!("local.link_{label}"));
            }
            if with_import_blocks {
                main += &format!(
                    "import {{\nto = {}\nid = \"{id}\"\n}}\n",
                    resource.address()
                );
            }
        }
        project.write("main.tf", &main);
    }

    fn block(&self, resource: &Resource, name: &str, link: &str) -> String {
        let mut lines = vec![
            format!("name = \"{}\"", resource.id),
            format!("link = {link}"),
        ];
        lines.extend(resource.counted.then(|| "count = 1".to_owned()));
        let settings = resource.settings.iter();
        lines.extend(settings.map(|(name, value)| format!("{name} = \"{value}\"")));
        if let Some((other, attribute)) = resource.trigger {
            let other = &self.resources[other];
            let trigger = attribute.map_or(other.local_address(), |name| other.reference(name));
            lines.push(format!(
                "lifecycle {{ replace_triggered_by = [{trigger}] }}"
            ));
        }
        let (ty, body) = (TYPES[resource.kind], lines.join("\n"));
        format!("resource \"{ty}\" \"{name}\" {{\n{body}\n}}\n")
    }

    /// Whether a real difference, in this object or in one that it depends on, would have Terraform
    /// replace it if every value could be read.
    pub fn deserves_replacement(&self, index: usize) -> bool {
        let resource = &self.resources[index];
        let forces = |name: &str| {
            let mut arguments = self.kinds[resource.kind].arguments.iter();
            arguments.any(|it| it.name == name && it.forces_replacement)
        };
        resource.difference.is_some_and(forces)
            || (forces(LINK) && self.link_changes(resource))
            || resource
                .trigger
                .is_some_and(|(other, _)| self.deserves_change(other))
    }

    fn deserves_change(&self, index: usize) -> bool {
        let resource = &self.resources[index];
        resource.difference.is_some()
            || self.link_changes(resource)
            || self.deserves_replacement(index)
    }

    fn link_changes(&self, resource: &Resource) -> bool {
        match resource.link {
            Some((other, "id")) => self.deserves_replacement(other),
            Some((other, _)) => self.deserves_change(other),
            None => false,
        }
    }
}
