//! `accept`: edit the configuration until it describes the live objects. It changes nothing else.
//!
//! Edits are made to drafts in memory. [`drafting`] tries each by evaluating the draft, and [`proof`] then plans
//! all that passed. The files are written once no further edit is found.

mod drafting;
mod outcome;
mod proof;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use self::drafting::Drafter;
use self::proof::Survey;
use super::backend::{StoreOpener, warn_of_calls_in_flight};
use super::planning::check_verified;
use super::project::Loaded;
use super::{AdoptionOptions, Project, ProjectOptions, Rewriting, Root};
use crate::address::{Instance, ModulePath, Target, TargetMap};
use crate::config::{Config, Texts};
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Span};
use crate::engine::{Engine, Request};
use crate::generate::edit::{Obstacle, WishKey};
use crate::report::AcceptReport;
use crate::state::State;
use crate::syntax::{TextFile, changed_meanwhile};
use crate::value;

pub struct Accept {
    /// With none, every difference is to be accepted.
    pub addresses: Vec<Target>,
    pub rewriting: Rewriting,
    /// Whether each stored object is checked against a fresh import and its witnesses too.
    pub verify: bool,
    pub adoption: AdoptionOptions,
    pub project: ProjectOptions,
}

/// What stays the same while the configuration is edited.
struct Setting<'a> {
    root: &'a Root,
    command: &'a Accept,
    engine: Engine,
    state: State,
    request: Request,
    targets: TargetMap<Target>,
    /// Why the files of a module must not be edited.
    protected: BTreeMap<ModulePath, Obstacle>,
}

/// One difference of one instance, and the place that was edited for it or that stands in the way.
#[derive(Clone)]
struct Difference {
    address: Instance,
    key: WishKey,
    path: value::Path,
    span: Span,
}

/// The differences for which no edit has worked, and that are not tried again.
type Rejected = BTreeMap<(Instance, WishKey), (Difference, Obstacle)>;

/// Those of them for which a plan has shown it. No edit for another instance may remove them either.
type Refuted = BTreeSet<(Instance, WishKey)>;

pub async fn accept(root: &Root, command: &Accept) -> Result<AcceptReport> {
    let texts = Texts::default();
    let mut project = Project::load_from(
        root,
        &command.project,
        &command.adoption.import_lists,
        &texts,
    )
    .await?;
    let state = warn_of_calls_in_flight(root, project.open_store().await?.read().await?);
    let setting = Setting {
        root,
        command,
        engine: project.engine(&state, command.adoption.policy.clone())?,
        request: Request {
            verify: command.verify,
            never_applied: true,
            ..project.request(&command.adoption, &state).await?
        },
        state,
        targets: TargetMap::of(&command.addresses),
        protected: protected_modules(root, &project.config)?,
    };
    let mut warnings = Diagnostics::default();
    let first = Box::pin(Survey::of(&setting, texts, &mut warnings)).await;
    root.observer().warnings(&warnings);
    let mut survey = first?;
    check_verified(root, &survey.plan)?;
    setting.check_addresses(&survey)?;
    let drift = setting.engine.drift(&survey.plan).await?;
    let (mut accepted, mut rejected, mut refuted) = (Vec::new(), Rejected::new(), Refuted::new());
    // How many instances are edited before the next plan. It shrinks until a fault can be traced to one.
    let mut at_once = usize::MAX;
    loop {
        let round = Box::pin(Drafter::draft(
            &setting,
            &survey,
            (&accepted, &mut rejected, &refuted),
            at_once,
        ))
        .await?;
        if round.edits.is_empty() {
            break;
        }
        match Box::pin(proof::prove(&setting, &survey, &round)).await? {
            proof::Verdict::Proved(next) => {
                (survey, at_once) = (*next, usize::MAX);
                accepted.extend(round.edits);
            }
            proof::Verdict::Refuted(faults) => {
                for fault in faults {
                    let id = (fault.0.address.clone(), fault.0.key.clone());
                    refuted.insert(id.clone());
                    rejected.insert(id, fault);
                }
            }
            proof::Verdict::Unclear => at_once = round.instances / 2,
        }
    }
    let report = outcome::report(&setting, &survey, &accepted, &rejected, &drift);
    if command.rewriting == Rewriting::InPlace {
        write(root, &survey.draft.texts)?;
    }
    Ok(report)
}

impl Setting<'_> {
    fn is_chosen(&self, address: &Instance) -> bool {
        self.command.addresses.is_empty() || self.targets.selects(address)
    }

    async fn load(&self, texts: &Texts) -> Result<Loaded> {
        let inputs = StoreOpener::of(self.root, &self.command.project).inputs_in(texts)?;
        // The first load has given its warnings.
        Loaded::new(
            self.root,
            inputs,
            &self.command.adoption.import_lists,
            &mut Diagnostics::default(),
        )
        .await
    }

    fn check_addresses(&self, survey: &Survey) -> Result<()> {
        let unmatched = self
            .targets
            .unmatched(survey.plan.changes.iter().map(|it| &it.address));
        let error = |target| {
            Diagnostic::error(format!("{target} matches nothing"))
                .help("Check the address against `reconcile plan`.")
        };
        Diagnostics::from_iter(unmatched.into_iter().map(error)).or(())
    }
}

fn protected_modules(root: &Root, config: &Config) -> Result<BTreeMap<ModulePath, Obstacle>> {
    let real = |path: &Path| root.dir.resolve(path).canonicalize().ok();
    let (own, downloads) = (real(Path::new(".")), real(&root.install()?.data_dir));
    let obstacle = |dir: &Path| {
        let is_inside = |folder: &Option<PathBuf>| {
            real(dir)
                .zip(folder.as_ref())
                .is_some_and(|(dir, it)| dir.starts_with(it))
        };
        // An installed module may be a link to a folder elsewhere.
        if is_inside(&downloads) || dir.starts_with(".terraform") {
            return Some(Obstacle::InDownloadedModule);
        }
        (!is_inside(&own)).then_some(Obstacle::InOutsideModule)
    };
    let called = config.modules.iter().filter(|(path, _)| !path.is_root());
    Ok(called
        .filter_map(|(path, module)| Some((path.clone(), obstacle(&module.dir)?)))
        .collect())
}

/// The edits were proved together, so nothing is written unless every file is as it was and has its new
/// content beside it.
fn write(root: &Root, texts: &Texts) -> Result<()> {
    let mut files = Vec::new();
    for (original, draft) in texts.revisions() {
        let file = TextFile::read(Path::new(&original.name))?;
        if file.text != original.text {
            return Err(changed_meanwhile(&file.name)
                .detail("No file was edited.")
                .into());
        }
        files.push((file, draft));
    }
    let replacements = files.iter().map(|(file, draft)| file.prepare(&draft.text));
    let replacements = replacements.collect::<Result<Vec<_>>>()?;
    if root.environment.cancellation.interrupt.is_cancelled() {
        return Err(Diagnostic::interrupted()
            .detail("No file was edited.")
            .into());
    }
    replacements.into_iter().try_for_each(|it| it.commit())
}
