//! Writes the blocks that imports lack.

use std::collections::{BTreeMap, HashSet};

use super::graph::Node;
use super::planning::survey;
use super::run::Run;
use super::run::imports::{evaluate_with_provider_keys, fetch_object};
use super::{Engine, ImportRequest, Lookup, Request, RequestedBy, block, import_target};
use crate::address::{
    ConfigResource, Instance, Key, Mode, ModulePath, ProviderConfigAddr, Resource,
};
use crate::config::{Config, Import};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::generate::{self, Draft, Existing, Surroundings};
use crate::plan::Work;
use crate::provider::{Object, Operations, as_stored};
use crate::state::State;
use crate::value::Name;

/// The blocks for some objects, ready to be written.
pub struct Generated {
    drafts: Vec<Draft>,
    /// The objects that have blocks already, and that the new ones may refer to.
    managed: Vec<Existing>,
    /// The instance that the command line names, if no `import` block does.
    on_command_line: Option<Instance>,
}

impl Generated {
    /// The blocks of the instances that would be `replaced` get `prevent_destroy`. If the command
    /// line named one of them, it gets an `import` block too, so that no apply creates it anew.
    pub fn texts(
        &self,
        replaced: &HashSet<Instance>,
        file_of: &dyn Fn(&Resource) -> String,
    ) -> Result<BTreeMap<String, String>> {
        let to_import = self
            .on_command_line
            .as_ref()
            .filter(|it| replaced.contains(it));
        generate::documents(&self.drafts, &self.managed, replaced, to_import, file_of)
    }

    pub fn resources(&self) -> impl Iterator<Item = &Resource> {
        self.drafts
            .iter()
            .map(|draft| &draft.subject.address.resource)
    }

    /// The blocks that the provider refuses to plan.
    pub fn refused(&self) -> impl Iterator<Item = &Resource> {
        let refused = self.drafts.iter().filter(|draft| draft.is_refused);
        refused.map(|draft| &draft.subject.address.resource)
    }

    pub fn objects(&self) -> usize {
        self.drafts.len()
    }

    pub fn placeholders(&self) -> usize {
        self.drafts.iter().map(Draft::placeholder_count).sum()
    }
}

/// An import without a block.
struct Orphan {
    wanted: ImportRequest,
    provider: ProviderConfigAddr,
    /// The provider's local name, if the import gives one.
    provider_name: Option<Name>,
    has_import_block: bool,
}

pub async fn generate(
    engine: &Engine,
    mut state: State,
    request: &Request,
) -> Result<Option<Generated>> {
    let (imports, named) = without_block(&engine.config, request)?;
    if imports.is_empty() && named.is_none() {
        return Ok(None);
    }
    let mut providers = Vec::from_iter(
        named.map(|wanted| implied_provider(&engine.config, &wanted.address.config())),
    );
    for import in &imports {
        providers.push(import_provider(&engine.config, import)?);
    }
    let graph = engine.graph(&mut state, &providers)?;
    let root = ModulePath::default();
    let targets = imports
        .iter()
        .map(|import| Node::Import(import_target(&root, import)));
    let mut roots = graph.providers(providers.into_iter());
    roots.extend(targets.filter_map(|node| graph.dag.id(&node)));
    let job = async |run: &Run, state: &State| {
        let orphans = orphans(run, &imports, named).await?;
        write_blocks(run, state, orphans).await
    };
    survey(engine, (&graph, &roots), state, request, job)
        .await
        .map(Some)
}

/// The `import` blocks, and the import on the command line, that aim at no block.
fn without_block<'a>(
    config: &'a Config,
    request: &'a Request,
) -> Result<(Vec<&'a Import>, Option<&'a ImportRequest>)> {
    let mut errors = Diagnostics::default();
    let mut is_orphan = |target: ConfigResource, span: Option<&_>| {
        let orphan = block(config, &target).is_none();
        if orphan && !target.module.is_root() {
            let error = Diagnostic::error(format!(
                "Cannot generate a block for {target}, which is in a module"
            ));
            let error = error
                .help("Import it to the root module and move it afterwards, or write its block.");
            errors.push(Diagnostic {
                span: span.cloned(),
                ..error
            });
        }
        orphan
    };
    let mut imports = Vec::new();
    for (path, module) in &config.modules {
        let all = module.imports.iter().map(|import| &**import);
        imports.extend(
            all.filter(|import| is_orphan(import_target(path, import), Some(&import.span))),
        );
    }
    let mut commands = request
        .wanted
        .iter()
        .filter(|wanted| wanted.requested_by == RequestedBy::Command);
    let named = commands.find(|wanted| is_orphan(wanted.address.config(), None));
    errors.or((imports, named))
}

fn implied_provider(config: &Config, target: &ConfigResource) -> ProviderConfigAddr {
    ProviderConfigAddr {
        module: ModulePath::default(),
        provider: config
            .root()
            .provider_named(target.resource.implied_provider()),
        alias: None,
        key: Key::None,
    }
}

fn import_provider(config: &Config, import: &Import) -> Result<ProviderConfigAddr> {
    let root = ModulePath::default();
    Ok(match &import.provider {
        Some(reference) => config.resolve_provider(&root, reference)?.address,
        None => implied_provider(config, &import_target(&root, import)),
    })
}

async fn orphans(
    run: &Run<'_>,
    imports: &[&Import],
    named: Option<&ImportRequest>,
) -> Result<Vec<Orphan>> {
    let mut orphans = BTreeMap::<Instance, Orphan>::new();
    let mut errors = Diagnostics::default();
    for import in imports {
        let provider = import_provider(&run.engine.config, import)?;
        for (wanted, key) in evaluate_with_provider_keys(&run.expressions, import).await? {
            let orphan = Orphan {
                wanted,
                provider: ProviderConfigAddr {
                    key,
                    ..provider.clone()
                },
                provider_name: import
                    .provider
                    .as_ref()
                    .map(|reference| reference.local.clone()),
                has_import_block: true,
            };
            if let Some(first) = orphans.insert(orphan.wanted.address.clone(), orphan) {
                let error =
                    Diagnostic::error(format!("{} is imported twice", first.wanted.address));
                errors.push(error.help("Remove one of the imports.").at(&import.span));
            }
        }
    }
    if let Some(named) = named {
        let orphan = orphans
            .entry(named.address.clone())
            .or_insert_with(|| Orphan {
                wanted: named.clone(),
                provider: implied_provider(&run.engine.config, &named.address.config()),
                provider_name: None,
                has_import_block: false,
            });
        if matches!(named.lookup, Lookup::Key(_)) {
            orphan.wanted = named.clone();
        }
    }
    for Orphan { wanted, .. } in orphans.values() {
        if matches!(wanted.lookup, Lookup::Derive) {
            let error = Diagnostic::error(format!(
                "{} has neither an ID nor a block to derive one from",
                wanted.address
            ));
            errors.push(Diagnostic {
                span: wanted.span.clone(),
                ..error.help("Give the ID.")
            });
        }
    }
    errors.or(orphans.into_values().collect())
}

async fn write_blocks(run: &Run<'_>, state: &State, orphans: Vec<Orphan>) -> Result<Generated> {
    let fetched = run
        .walker
        .each(&orphans, async |orphan: &Orphan| fetch(run, orphan).await)
        .await?;
    let managed = referable(run, state).await;
    let subjects = fetched.iter().map(|(subject, _)| subject);
    let surroundings = Surroundings::new(subjects.chain(&managed));
    let draft = async |((subject, ops), orphan): (&(Existing, Operations), &Orphan)| {
        let job = Box::pin(generate::draft(
            &run.engine.adopter,
            ops,
            subject,
            &surroundings,
        ));
        let mut draft = run
            .engine
            .progress
            .track(Work::Plan, &subject.address, None, job)
            .await?;
        draft.provider_name = orphan.provider_name.clone();
        Ok(draft)
    };
    let drafts = run.walker.each(fetched.iter().zip(&orphans), draft).await?;
    run.engine
        .warnings
        .add(drafts.iter().filter_map(unsettled).collect::<Diagnostics>());
    let on_command_line = orphans
        .iter()
        .find(|it| it.wanted.requested_by == RequestedBy::Command && !it.has_import_block);
    Ok(Generated {
        drafts,
        managed,
        on_command_line: on_command_line.map(|it| it.wanted.address.clone()),
    })
}

/// The root module's objects that are in state and have a block, as they were stored.
async fn referable(run: &Run<'_>, state: &State) -> Vec<Existing> {
    let mut found = Vec::new();
    for (address, entry) in &state.instances {
        let is_ours = address.module.is_root() && address.resource.mode == Mode::Managed;
        if let Some(block) = block(&run.engine.config, &address.config()).filter(|_| is_ours)
            && let Some(stored) = entry.current.as_ref().filter(|stored| !stored.tainted)
            && let Some(object) = as_stored(stored)
            && let Ok(schema) = run.sessions.schema(&ModulePath::default(), block).await
        {
            let value = schema.block.mark_sensitive(&object.value);
            found.push(Existing {
                address: address.clone(),
                provider: entry.provider.clone(),
                object: Object { value, ..object },
                import_key: None,
                schema,
            });
        }
    }
    found
}

async fn fetch(run: &Run<'_>, orphan: &Orphan) -> Result<(Existing, Operations)> {
    let Orphan {
        wanted, provider, ..
    } = orphan;
    let ops = run.sessions.operations(provider, &wanted.address).await;
    let ops = ops.map_err(|errors| match &wanted.span {
        Some(span) => errors.or_at(span),
        None => errors,
    })?;
    let subject = Existing {
        address: wanted.address.clone(),
        provider: provider.clone(),
        schema: ops.schema().clone(),
        object: fetch_object(run.engine, wanted, &ops).await?,
        import_key: match &wanted.lookup {
            Lookup::Key(key) => Some(key.clone()),
            _ => None,
        },
    };
    Ok((subject, ops))
}

fn unsettled(draft: &Draft) -> Option<Diagnostic> {
    draft.objections.has_errors().then(|| {
        Diagnostic::warning(format!(
            "The block for {} needs correcting",
            draft.subject.address
        ))
        .detail(&draft.objections)
        .help("Edit it, then run `reconcile import`.")
    })
}
